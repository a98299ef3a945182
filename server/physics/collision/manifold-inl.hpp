// The manifold of two convex outlines, for a float or a vector of them. An outline has `corner(i)`,
// `normal(i)`, `count` and `radius`, as in Convex. The guard is that of lanes-inl.hpp.
#if defined(WEFT_MANIFOLD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_MANIFOLD_INL
#undef WEFT_MANIFOLD_INL
#else
#define WEFT_MANIFOLD_INL
#endif

#include "physics/state/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {

constexpr float kFar = 1e30F;
// Two points nearer than this, in metres, are one.
constexpr float kLeastWidth = 1e-5F;

// A body that has sunk this far into what bears it still slides over a seam: a share of its size, up to 2 mm.
template <class V>
WEFT_INLINE V seam_tolerance(V size) {
  return lesser(size * Number<V>::all(0.05F), Number<V>::all(0.002F));
}

template <class Outline>
WEFT_INLINE auto end_of_edge(const Outline& outline, std::uint32_t i) {
  return outline.corner(i + 1 == outline.count ? 0 : i + 1);
}

// As in Manifold.
template <class V>
struct Touch {
  Pair<V> normal;
  Pair<V> arm_a;
  Pair<V> arm_b;
  V width;
  V first_gap;
  V second_gap;
  V distance;
};

template <class V>
struct Plane {
  Pair<V> normal;
  V gap;
};

template <class V>
WEFT_INLINE Plane<V> plane_from_point(Pair<V> offset, Pair<V> fallback) {
  const V size = root(dot(offset, offset));
  const V least = Number<V>::all(1e-9F);
  return {if_positive(size - least, offset * (Number<V>::all(1) / greater(size, least)), fallback), size};
}

// Of a point from a polygon, without its radius.
template <class V, class Outline>
WEFT_INLINE Plane<V> plane_from(const Outline& outline, Pair<V> point) {
  using Of = Number<V>;
  if (outline.count == 1) return plane_from_point(point - outline.corner(0), {Of::all(0), Of::all(1)});
  Plane<V> face{outline.normal(0), dot(outline.normal(0), point - outline.corner(0))};
  Pair<V> from = outline.corner(0);
  Pair<V> to = outline.corner(1);
  for (std::uint32_t i = 1; i < outline.count; ++i) {
    const V out = dot(outline.normal(i), point - outline.corner(i));
    const V better = out - face.gap;
    face = {if_positive(better, outline.normal(i), face.normal), greater(out, face.gap)};
    from = if_positive(better, outline.corner(i), from);
    to = if_positive(better, end_of_edge(outline, i), to);
  }
  const V past_end = dot(point - to, to - from);
  const V past_either =
      if_positive(Of::all(0) - face.gap, Of::all(0), greater(past_end, dot(from - point, to - from)));
  if (!any_positive(past_either)) return face;
  const Plane<V> corner = plane_from_point(point - if_positive(past_end, to, from), face.normal);
  return {if_positive(past_either, corner.normal, face.normal),
          if_positive(past_either, corner.gap, face.gap)};
}

// It walks along the travel as `first_touch` does.
template <class V, class Outline>
WEFT_INLINE Touch<V> collide_disc(Pair<V> centre, V radius, const Outline& other, Pair<V> offset,
                                  Pair<V> travel) {
  using Of = Number<V>;
  const V zero = Of::all(0);
  const V radii = radius + other.radius;
  Plane<V> plane = plane_from(other, centre + offset);
  plane.gap = plane.gap - radii;
  const V distance = plane.gap;
  V share = zero;
  V gap_there = distance;
  for (int look = 0; look < kMostLooks; ++look) {
    const V approach = zero - dot(plane.normal, travel);
    const V goes_on = lesser(gap_there - Of::all(kArrivedMetres), approach - greater(plane.gap, zero));
    if (!any_positive(goes_on)) break;
    share = share + if_positive(goes_on, gap_there, zero) / greater(approach, Of::all(kTiny));
    const Plane<V> there = plane_from(other, centre + offset + travel * share);
    gap_there = if_positive(goes_on, there.gap - radii, gap_there);
    plane = {if_positive(goes_on, there.normal, plane.normal),
             if_positive(goes_on, gap_there - dot(there.normal, travel) * share, plane.gap)};
  }
  const V gap = if_positive(distance, greater(plane.gap, zero), distance);
  const Pair<V> arm = centre - plane.normal * radius;
  return {plane.normal, arm, arm + offset - plane.normal * gap, zero, gap, gap, distance};
}

template <class V, class Outline>
WEFT_INLINE V least_along(const Outline& outline, Pair<V> direction) {
  V least = dot(direction, outline.corner(0));
  for (std::uint32_t i = 1; i < outline.count; ++i) least = lesser(least, dot(direction, outline.corner(i)));
  return least;
}

// The separating axis test. Any axis along which two shapes are apart keeps them apart, so of those it takes
// the one that is least in the way of their motion. The axis of the widest gap would make a box that slides
// over tiles, or falls past a ledge, hit a corner that it is going to miss.
template <class V>
struct AxisScores {
  WEFT_INLINE V of(V gap, V opening) const {
    return gap + if_positive(gap + tolerance, opening + lead, Number<V>::all(0));
  }

  V tolerance;
  // Puts every axis that separates ahead of all that do not.
  V lead;
};

// A face of one outline and the edge of another that faces it, about the first's origin.
template <class V>
struct Facing {
  V score;
  V widest_gap;
  Pair<V> normal;
  Pair<V> start;
  Pair<V> end;
  Pair<V> low;
  Pair<V> high;
};

template <class V, class Outline, class Other>
WEFT_INLINE Facing<V> best_face(const Outline& outline, const Other& other, Pair<V> offset, Pair<V> travel,
                                const AxisScores<V>& scores) {
  const V none = Number<V>::all(-kFar);
  Facing<V> best{none, none, offset, offset, offset, offset, offset};
  for (std::uint32_t i = 0; i < outline.count; ++i) {
    const Pair<V> normal = outline.normal(i);
    const V gap = least_along(other, normal) + dot(normal, offset - outline.corner(i)) -
                  (outline.radius + other.radius);
    const V score = scores.of(gap, dot(normal, travel));
    const V better = score - best.score;
    best.score = greater(score, best.score);
    best.widest_gap = greater(gap, best.widest_gap);
    best.normal = if_positive(better, normal, best.normal);
    best.start = if_positive(better, outline.corner(i), best.start);
    best.end = if_positive(better, end_of_edge(outline, i), best.end);
  }
  V least = Number<V>::all(kFar);
  for (std::uint32_t i = 0; i < other.count; ++i) {
    const V facing = dot(best.normal, other.normal(i));
    best.high = if_positive(least - facing, other.corner(i), best.high);
    best.low = if_positive(least - facing, end_of_edge(other, i), best.low);
    least = lesser(facing, least);
  }
  best.high = best.high + offset;
  best.low = best.low + offset;
  return best;
}

// Of two rounded shapes, whose nearest way may lead from corner to corner.
template <class V, class A, class B>
WEFT_INLINE Touch<V> between_nearest_corners(const A& a, const B& b, Pair<V> offset) {
  using Of = Number<V>;
  Pair<V> on_a = offset;
  Pair<V> on_b = offset;
  V least = Of::all(kFar);
  for (std::uint32_t i = 0; i < a.count; ++i) {
    for (std::uint32_t k = 0; k < b.count; ++k) {
      const Pair<V> way = a.corner(i) + offset - b.corner(k);
      const V squared = dot(way, way);
      on_a = if_positive(least - squared, a.corner(i), on_a);
      on_b = if_positive(least - squared, b.corner(k), on_b);
      least = lesser(squared, least);
    }
  }
  const Pair<V> normal = plane_from_point(on_a + offset - on_b, {Of::all(0), Of::all(1)}).normal;
  const V gap = least_along(a, normal) + least_along(b, normal * Of::all(-1)) + dot(normal, offset) -
                (a.radius + b.radius);
  return {normal, on_a - normal * a.radius, on_b + normal * b.radius, Of::all(0), gap, gap, gap};
}

template <class V, class A, class B>
WEFT_INLINE Touch<V> collide_polygons(const A& a, const B& b, Pair<V> offset, Pair<V> travel, V tolerance) {
  using Of = Number<V>;
  const V zero = Of::all(0);
  const V back = Of::all(-1);
  // Settles near ties, always the same way.
  const V handicap = tolerance * Of::all(0.02F);
  const AxisScores<V> scores{tolerance, root(dot(travel, travel)) + tolerance};
  const Facing<V> of_b = best_face(b, a, offset, travel, scores);
  const Facing<V> of_a = best_face(a, b, offset * back, travel * back, scores);
  const V is_a = of_a.score - handicap - of_b.score;

  // The facing edge is clipped to the length of the face. Here x is along the normal and y along the face.
  const Pair<V> normal = if_positive(is_a, of_a.normal, of_b.normal);
  const Pair<V> start = if_positive(is_a, of_a.start, of_b.start);
  const Pair<V> to_low = if_positive(is_a, of_a.low, of_b.low) - start;
  const Pair<V> to_high = if_positive(is_a, of_a.high, of_b.high) - start;
  const Pair<V> low{dot(normal, to_low), cross(normal, to_low)};
  const Pair<V> high{dot(normal, to_high), cross(normal, to_high)};
  const V slope = (high.x - low.x) / greater(high.y - low.y, Of::all(kLeastWidth));
  const V from = lesser(greater(low.y, zero), high.y);
  const V to = greater(lesser(high.y, cross(normal, if_positive(is_a, of_a.end, of_b.end) - start)), low.y);
  const V radii = a.radius + b.radius;
  const V first_gap = low.x + slope * greater(from - low.y, zero) - radii;
  const V second_gap = high.x - slope * greater(high.y - to, zero) - radii;
  const V is_wide = to - from - Of::all(kLeastWidth);
  const V gap = if_positive(is_wide, first_gap, lesser(first_gap, second_gap));
  const Pair<V> on_face =
      start + Pair<V>{zero - normal.y, normal.x} * from + normal * if_positive(is_a, a.radius, b.radius);
  const Pair<V> on_edge = on_face + normal * gap;
  const V sign = if_positive(is_a, back, Of::all(1));
  const Touch<V> clipped{normal * sign,
                         if_positive(is_a, on_face, on_edge - offset),
                         if_positive(is_a, on_edge + offset, on_face),
                         if_positive(is_wide, (to - from) * sign, zero),
                         gap,
                         if_positive(is_wide, second_gap, gap),
                         greater(of_a.widest_gap, of_b.widest_gap)};
  if (!any_positive(radii)) return clipped;

  const Touch<V> round = between_nearest_corners(a, b, offset);
  const V lead =
      scores.of(round.distance, dot(round.normal, travel)) - handicap - greater(of_a.score, of_b.score);
  const V is_round = lesser(radii, lead);
  return {if_positive(is_round, round.normal, clipped.normal),
          if_positive(is_round, round.arm_a, clipped.arm_a),
          if_positive(is_round, round.arm_b, clipped.arm_b),
          if_positive(is_round, zero, clipped.width),
          if_positive(is_round, round.distance, clipped.first_gap),
          if_positive(is_round, round.distance, clipped.second_gap),
          if_positive(radii, greater(round.distance, clipped.distance), clipped.distance)};
}

}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

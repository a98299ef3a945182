#include "physics/collision/compact_parts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/collision/compact_part_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/collision/manifold-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

template <std::uint32_t kCount>
struct WideOutline {
  WEFT_INLINE Pair<Wide> corner(std::uint32_t i) const { return corners[i]; }
  WEFT_INLINE Pair<Wide> normal(std::uint32_t i) const { return normals[i]; }

  static constexpr std::uint32_t count = kCount;
  std::array<Pair<Wide>, std::max(kCount, CornerQuads::kCount)> corners;
  std::array<Pair<Wide>, std::max(kCount, CornerQuads::kCount)> normals;
  Wide radius;
};

// The lanes' compact parts.
template <std::uint32_t kCount>
struct Side {
  WEFT_INLINE Side(const CompactPart* parts, const Offset& at)
      : Side(parts, at,
             gather_fields<Wide, offsetof(CompactPart, middle), offsetof(CompactPart, base),
                           offsetof(CompactPart, step)>(parts, at)) {}

  WEFT_INLINE Side(const CompactPart* parts, const Offset& at, const std::array<Quads<Wide>, 3>& quads)
      : outline{}, middle(quads[0]), place(quads[1]), motion(quads[2]) {
    outline.radius = middle.weight;
    outline.corners[0] = {middle.x, middle.y};
    if constexpr (kCount > 1) gather_corners(&parts->corners, at, 0);
    if constexpr (kCount > CornerQuads::kCount) gather_corners(&parts->more_corners, at, CornerQuads::kCount);
  }

  WEFT_INLINE void gather_corners(const CornerQuads* corners, const Offset& at, std::size_t first) {
    const auto [x, y, normal_x, normal_y] =
        gather_each<Wide>(at, &corners->x, &corners->y, &corners->normal_x, &corners->normal_y);
    pair_up(x, y, &outline.corners[first]);
    pair_up(normal_x, normal_y, &outline.normals[first]);
  }

  static WEFT_INLINE void pair_up(const Quads<Wide>& x, const Quads<Wide>& y, Pair<Wide>* pairs) {
    pairs[0] = {x.x, y.x};
    pairs[1] = {x.y, y.y};
    pairs[2] = {x.turn, y.turn};
    pairs[3] = {x.weight, y.weight};
  }

  // Of a place that is this far from its slot. A disc's outline does not move as it turns.
  WEFT_INLINE Pair<Wide> step_at(Pair<Wide> arm) const {
    if constexpr (kCount == 1) return {motion.x, motion.y};
    return {motion.x - arm.y * motion.turn, motion.y + arm.x * motion.turn};
  }

  WideOutline<kCount> outline;
  Quads<Wide> middle;
  Quads<Wide> place;
  Quads<Wide> motion;
};

// What only the contact needs, and not its manifold.
WEFT_INLINE std::array<Quads<Wide>, 3> gather_rest(const CompactPart* parts, const Offset& at) {
  return gather_fields<Wide, offsetof(CompactPart, reach), offsetof(CompactPart, surface),
                       offsetof(CompactPart, slot)>(parts, at);
}

WEFT_INLINE void put(Contact* contacts, Offset field, const Offset& at, const Quads<Wide>& quads) {
  scatter(&quad_at(contacts, field), at, quads);
}

// Where each lane's contact goes: the next place if it is kept, and else the spare one.
class Compaction {
 public:
  explicit Compaction(std::size_t pairs) : left_(pairs), spare_(offset_of<Contact>(pairs)) {}

  WEFT_INLINE const Offset& place(Wide is_dropped) {
    Lanes<float, kWidth> dropped;
    store(dropped[0], if_positive(is_dropped, Number<Wide>::all(1), Number<Wide>::all(0)));
    for (std::size_t lane = std::min(left_, kWidth); lane < kWidth; ++lane) dropped[lane] = 1;
    left_ -= std::min(left_, kWidth);
    for (std::size_t lane = 0; lane < kWidth; ++lane) {
      // All ones or all zeros: which are kept cannot be foreseen, so this has no branch.
      const Offset kept = static_cast<Offset>(dropped[lane]) - 1;
      places_[lane] = (next_ & kept) | (spare_ & ~kept);
      next_ += offset_of<Contact>(1) & kept;
    }
    return places_[0];
  }
  std::size_t kept() const { return next_ / sizeof(Contact); }

 private:
  std::size_t left_;
  Offset spare_;
  Offset next_ = 0;
  std::array<Offset, kWidth> places_{};
};

// It does for each lane what ContactFinder::Search::collide_convexes and NarrowPhase::measure do for other
// pairs.
template <std::uint32_t kCountA, std::uint32_t kCountB>
std::size_t make_form(const PairQueue& pairs, const CompactPart* parts, Lookahead ahead, Contact* contacts) {
  using Of = Number<Wide>;
  const Wide zero = Of::all(0);
  const Wide most = Of::all(std::numeric_limits<float>::max());
  const Wide substeps = Of::all(ahead.substeps);
  Compaction compaction(pairs.count);
  for (std::size_t i = 0; i < pairs.count; i += kWidth) {
    // The contacts are written last, by when their lines have come.
    prefetch(contacts + compaction.kept(), kWidth * sizeof(Contact) / kLineBytes + 1);
    const Side<kCountA> a(parts, pairs.a[i]);
    const Side<kCountB> b(parts, pairs.b[i]);
    Pair<Wide> offset{(a.place.x - b.place.x) + (a.place.turn - b.place.turn),
                      (a.place.y - b.place.y) + (a.place.weight - b.place.weight)};
    const Pair<Wide> middle_a = Pair<Wide>{a.middle.x, a.middle.y} + offset;
    const Pair<Wide> middle_b{b.middle.x, b.middle.y};
    if constexpr (kCountB == 1) {
      const Wide coincide = Of::all(kTiny) - dot(middle_a - middle_b, middle_a - middle_b);
      if (any_positive(coincide)) {
        const auto way = [&](const Offset& at) HWY_ATTR {
          const auto [x, y] = gather_each<Wide>(at, &parts->corners.normal_x, &parts->corners.normal_y);
          return Pair<Wide>{x.x, y.x};
        };
        const Pair<Wide> nudge = (way(pairs.a[i]) - way(pairs.b[i]) * Of::all(0.5F)) * Of::all(1e-7F);
        offset = if_positive(coincide, offset + nudge, offset);
      }
    }
    // They meet near the smaller of the two, and what counts is how each moves there.
    const Pair<Wide> near = if_positive(b.middle.turn - a.middle.turn, middle_a, middle_b);
    const Pair<Wide> travel = (a.step_at(near - offset) - b.step_at(near)) * substeps;
    const Wide size = lesser(magnitude(a.motion.weight), magnitude(b.motion.weight));
    Touch<Wide> touch{};
    if constexpr (kCountA == 1) {
      touch = collide_disc(a.outline.corner(0), a.outline.radius, b.outline, offset, travel);
    } else {
      touch = collide_polygons(a.outline, b.outline, offset, travel, seam_tolerance(size));
    }

    const auto [envelope_a, surface_a, who_a] = gather_rest(parts, pairs.a[i]);
    const auto [envelope_b, surface_b, who_b] = gather_rest(parts, pairs.b[i]);
    const auto [reach_a, margin_a, lever_a, key_a] = envelope_a;
    const auto [reach_b, margin_b, lever_b, key_b] = envelope_b;
    const Pair<Wide> step{a.motion.x - b.motion.x, a.motion.y - b.motion.y};
    const Wide closing = root(dot(step, step)) * substeps;
    const Wide whole_travel =
        closing + (lever_a * magnitude(a.motion.turn) + lever_b * magnitude(b.motion.turn)) * substeps;
    Wide range = reach_a + reach_b + closing * Of::all(0.5F);
    if (ahead.most_stopped_sizes > 0) {
      const Wide if_stopped = lesser((magnitude(a.motion.x) + magnitude(a.motion.y)) * substeps,
                                     size * Of::all(ahead.most_stopped_sizes));
      range = lesser(range, whole_travel + (margin_a + margin_b) + if_stopped);
    }
    const Pair<Wide> apart = middle_a - middle_b;
    const Wide distance = greater(touch.distance, root(dot(apart, apart)) - (a.middle.turn + b.middle.turn));
    const Offset& to = compaction.place(distance - range);

    put(contacts, offsetof(Contact, a), to, {who_a.x, who_b.x, zero, common_bits(who_a.turn, who_b.weight)});
    put(contacts, offsetof(Contact, part_a), to, {who_a.y, who_b.y, a.outline.radius, b.outline.radius});
    const Wide friction = surface_a.x * surface_b.x;
    put(contacts, offsetof(Contact, size), to,
        {size, greater(surface_a.turn, surface_b.turn), whole_travel, most});
    put(contacts, offsetof(Contact, friction), to,
        {friction, greater(surface_a.y * surface_b.y, friction), zero, zero});
    put(contacts, offsetof(Contact, last_gap), to, {most, zero, zero, zero});
    const Pair<Wide> arm_a = if_positive(a.motion.weight, touch.arm_a, Pair<Wide>{zero, zero});
    const Pair<Wide> arm_b = if_positive(b.motion.weight, touch.arm_b, Pair<Wide>{zero, zero});
    put(contacts, offsetof(Contact, manifold.normal), to, {touch.normal.x, touch.normal.y, arm_a.x, arm_a.y});
    put(contacts, offsetof(Contact, manifold.arm_b), to, {arm_b.x, arm_b.y, touch.width, zero});
    put(contacts, offsetof(Contact, manifold.gaps), to,
        {touch.first_gap, touch.second_gap, touch.distance, zero});
    put(contacts, offsetof(Contact, load.key), to, {key_a, key_b, zero, zero});
  }
  return compaction.kept();
}

template <std::size_t... kForms>
constexpr auto kernels_of(std::index_sequence<kForms...> /*forms*/) {
  return std::array{make_form<kPairForms[kForms].first, kPairForms[kForms].second>...};
}

std::size_t make_queued_contacts(const PairQueue& pairs, std::size_t form, const CompactPart* parts,
                                 Lookahead ahead, Contact* contacts) {
  static constexpr auto kKernels = kernels_of(std::make_index_sequence<kPairForms.size()>());
  return kKernels[form](pairs, parts, ahead, contacts);
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::kernels {

HWY_EXPORT(make_queued_contacts);

std::size_t make_contacts(const PairQueue& pairs, std::size_t form, const CompactPart* parts, Lookahead ahead,
                          Contact* contacts) {
  return HWY_DYNAMIC_DISPATCH(make_queued_contacts)(pairs, form, parts, ahead, contacts);
}

}  // namespace weft::physics::kernels
#endif

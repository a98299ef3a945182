// A cell maps each z at rest, a complex number, to `size z + shear conj(z)`. The direction of `size` is its
// rotation, and its area grows by |size|² - |shear|². Each of the two is a sum over two edges, times the
// cell's `gradients` or their conjugates.

#include "physics/deformable/soft_body_kernels.hpp"

#include "physics/state/quad_vector.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/deformable/soft_body_kernels.cpp"
#include <hwy/foreach_target.h>

#include "physics/state/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {
namespace {

using Of = Number<Wide>;
using Complex = Pair<Wide>;

// A cell that is crushed to a dot has no rotation to speak of.
constexpr float kLeastSize = 0.25F;
// Beyond this share of its area, a piece's pressure grows no more.
constexpr float kMostAreaError = 0.3F;

#if HWY_TARGET == HWY_SCALAR
WEFT_INLINE Wide load_unaligned(const float& from) { return from; }
WEFT_INLINE void store_unaligned(float& to, Wide value) { to = value; }
#else
WEFT_INLINE Wide load_unaligned(const float& from) { return hn::LoadU(Tag(), &from); }
WEFT_INLINE void store_unaligned(float& to, Wide value) { hn::StoreU(value, Tag(), &to); }
#endif

WEFT_INLINE Complex times(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
WEFT_INLINE Complex times_conjugate(Complex a, Complex b) { return {dot(a, b), cross(b, a)}; }
WEFT_INLINE Complex times_i(Complex a) { return {Of::all(0) - a.y, a.x}; }
WEFT_INLINE Complex everywhere(Vec2f v) { return {Of::all(v.x), Of::all(v.y)}; }
WEFT_INLINE Complex read(const CellVectors& from, std::size_t lane) {
  return {Of::load(from.x[lane]), Of::load(from.y[lane])};
}
WEFT_INLINE void write(CellVectors& to, std::size_t lane, Complex value) {
  store(to.x[lane], value.x);
  store(to.y[lane], value.y);
}

// Over cells. It is kept in four parts, so that it rounds alike at every width.
struct Sum {
  QuadVector parts{};

  WEFT_INLINE void add([[maybe_unused]] std::size_t cell, Wide terms) {
#if HWY_TARGET == HWY_SCALAR
    parts[cell % 4] += terms;
#else
    Lanes<float, kWidth> lanes;
    store(lanes[0], terms);
    for (std::size_t i = 0; i < kWidth; i += 4)
      parts += QuadVector{lanes[i], lanes[i + 1], lanes[i + 2], lanes[i + 3]};
#endif
  }
  WEFT_INLINE float total() const { return (parts[0] + parts[1]) + (parts[2] + parts[3]); }
};

struct ComplexSum {
  Sum x;
  Sum y;

  WEFT_INLINE void add(std::size_t cell, Complex terms) {
    x.add(cell, terms.x);
    y.add(cell, terms.y);
  }
  WEFT_INLINE Vec2f total() const { return {x.total(), y.total()}; }
};

struct Strain {
  Complex size;
  Complex shear;
  Complex size_rate;
  Complex shear_rate;
};

// In the world's axes.
WEFT_INLINE Strain strain_of(const SoftPiece::Cells& cells, std::size_t lane, const Quad* nodes) {
  const Quads<Wide> a = Of::gather(nodes, cells.corners[0][lane]);
  const Quads<Wide> b = Of::gather(nodes, cells.corners[1][lane]);
  const Quads<Wide> c = Of::gather(nodes, cells.corners[2][lane]);
  const Complex one{b.x - a.x, b.y - a.y};
  const Complex other{c.x - a.x, c.y - a.y};
  const Complex one_rate{b.turn - a.turn, b.weight - a.weight};
  const Complex other_rate{c.turn - a.turn, c.weight - a.weight};
  const Complex first = read(cells.gradients[0], lane);
  const Complex second = read(cells.gradients[1], lane);
  return {times(one, first) + times(other, second),
          times_conjugate(one, first) + times_conjugate(other, second),
          times(one_rate, first) + times(other_rate, second),
          times_conjugate(one_rate, first) + times_conjugate(other_rate, second)};
}

// Gives the strain in the axes of its own rotation.
WEFT_INLINE Strain turn_each(const Strain& strain, SoftWorkspace::Strains& kept, std::size_t lane) {
  const Wide size = root(dot(strain.size, strain.size) + Of::all(kTiny));
  const Wide inverse = Of::all(1) / size;
  const Complex axis = strain.size * inverse;
  const Wide inverse_size = lesser(inverse, size * Of::all(1 / (kLeastSize * kLeastSize)));
  write(kept.axis, lane, axis);
  store(kept.inverse_size[lane], inverse_size);
  const Complex shear = times_conjugate(strain.shear, axis);
  const Complex rate = times_conjugate(strain.size_rate, axis);
  return {{size, Of::all(0)},
          shear,
          {rate.x, Of::all(0)},
          times_conjugate(strain.shear_rate, axis) - times_i(shear) * (rate.y * inverse_size)};
}

// Cells that each have their own rotation could stay wound twice round a point. With one rotation for all,
// the shape at rest is the only least of the energy.
class OneRotation {
 public:
  OneRotation(const SoftPiece& piece, const Quad* nodes) {
    ComplexSum sizes;
    ComplexSum rates;
    for (std::size_t i = 0; i < piece.cell_count; i += kWidth) {
      const SoftPiece::Cells& cells = piece.cells[i / kBlock];
      const Strain strain = strain_of(cells, i % kBlock, nodes);
      sizes.add(i, strain.size * Of::load(cells.stiffness[i % kBlock]));
      rates.add(i, strain.size_rate * Of::load(cells.stiffness[i % kBlock]));
    }
    const Vec2f size = sizes.total() / piece.stiffness;
    axis_ = unit_or(size, {1, 0});
    spin_ = cross(size, rates.total() / piece.stiffness) /
            std::max(length_squared(size), kLeastSize * kLeastSize);
  }

  WEFT_INLINE Strain operator()(const Strain& strain, SoftWorkspace::Strains& kept, std::size_t lane) const {
    const Complex axis = everywhere(axis_);
    write(kept.axis, lane, axis);
    store(kept.inverse_size[lane], Of::all(0));
    const Complex size = times_conjugate(strain.size, axis);
    const Complex shear = times_conjugate(strain.shear, axis);
    return {size, shear, times_conjugate(strain.size_rate, axis) - times_i(size) * Of::all(spin_),
            times_conjugate(strain.shear_rate, axis) - times_i(shear) * Of::all(spin_)};
  }

 private:
  Vec2f axis_;
  float spin_ = 0;
};

WEFT_INLINE StrainSums sum_strains(const SoftPiece& piece, SoftWorkspace& work, const auto& turn) {
  std::array<ComplexSum, 4> sums;
  Sum squares;
  for (std::size_t i = 0; i < piece.cell_count; i += kWidth) {
    const SoftPiece::Cells& cells = piece.cells[i / kBlock];
    SoftWorkspace::Strains& kept = work.strains[i / kBlock];
    const std::size_t lane = i % kBlock;
    const Strain strain = turn(strain_of(cells, lane, work.nodes.data()), kept, lane);
    write(kept.size, lane, strain.size);
    write(kept.shear, lane, strain.shear);
    write(kept.size_rate, lane, strain.size_rate);
    write(kept.shear_rate, lane, strain.shear_rate);
    const Wide stiffness = Of::load(cells.stiffness[lane]);
    const Wide viscosity = Of::load(cells.viscosity[lane]);
    const Complex growth = strain.size - everywhere({1, 0});
    sums[0].add(i, growth * stiffness);
    sums[1].add(i, strain.shear * stiffness);
    sums[2].add(i, strain.size_rate * viscosity);
    sums[3].add(i, strain.shear_rate * viscosity);
    squares.add(i, (dot(growth, growth) + dot(strain.shear, strain.shear)) * stiffness);
  }
  return {{sums[0].total(), sums[1].total(), sums[2].total(), sums[3].total()}, squares.total()};
}

// How many of its first nodes can be taken in vectors: those of a body that is in one piece.
WEFT_INLINE std::size_t nodes_in_vectors(const SoftPiece& piece) {
  const std::size_t count = piece.nodes.size();
  return piece.nodes.back().slot - piece.nodes.front().slot + 1 == count ? count / kWidth * kWidth : 0;
}

StrainSums measure_piece(const SoftPiece& piece, const Points& points, SoftWorkspace& work) {
  const Slot first = piece.nodes[0].slot;
  const std::size_t vectored = nodes_in_vectors(piece);
  for (std::size_t i = 0; i < vectored; i += kWidth) {
    const auto from_first = [&](const FloatArray& array)
                                HWY_ATTR { return load_unaligned(array[first + i]) - Of::all(array[first]); };
    interleave(&work.nodes[i],
               {from_first(points.base.x) + from_first(points.moved.x),
                from_first(points.base.y) + from_first(points.moved.y),
                load_unaligned(points.step.x[first + i]), load_unaligned(points.step.y[first + i])});
  }
  for (std::size_t i = vectored; i < piece.nodes.size(); ++i) {
    const Slot slot = piece.nodes[i].slot;
    const Vec2f at = points.span(first, slot);
    work.nodes[i] = {at.x, at.y, points.step.x[slot], points.step.y[slot]};
  }
  return piece.is_tangled ? sum_strains(piece, work, OneRotation(piece, work.nodes.data()))
                          : sum_strains(piece, work, turn_each);
}

WEFT_INLINE QuadVector halves_swapped(QuadVector quad) {
  return __builtin_shufflevector(quad, quad, 2, 3, 0, 1);
}
WEFT_INLINE void add_to(Quad& quad, QuadVector change) {
  quad = std::bit_cast<Quad>(vector_of(quad) + change);
}

WEFT_INLINE void add_stresses(const SoftPiece& piece, const EvenStrain& goal, float relief,
                              SoftWorkspace& work) {
  for (std::size_t i = 0; i < piece.cell_count; i += kWidth) {
    const SoftPiece::Cells& cells = piece.cells[i / kBlock];
    const SoftWorkspace::Strains& strains = work.strains[i / kBlock];
    const std::size_t lane = i % kBlock;
    const Wide stiffness = Of::load(cells.stiffness[lane]) * Of::all(relief);
    const Wide viscosity = Of::load(cells.viscosity[lane]);
    const Complex shear = read(strains.shear, lane);
    Complex pressure = (read(strains.size, lane) - everywhere(goal.size)) * stiffness +
                       (read(strains.size_rate, lane) - everywhere(goal.size_rate)) * viscosity;
    Complex stress = (shear - everywhere(goal.shear)) * stiffness +
                     (read(strains.shear_rate, lane) - everywhere(goal.shear_rate)) * viscosity;
    // The shear's axes turn with the cell, which takes this torque.
    pressure.y = pressure.y + cross(stress, shear) * Of::load(strains.inverse_size[lane]);
    pressure = times(pressure, read(strains.axis, lane));
    stress = times(stress, read(strains.axis, lane));
    const Complex first = read(cells.gradients[0], lane);
    const Complex second = read(cells.gradients[1], lane);
    const Complex one = times_conjugate(pressure, first) + times(stress, first);
    const Complex other = times_conjugate(pressure, second) + times(stress, second);
    interleave(&work.pulls[i], {one.x, one.y, other.x, other.y});
  }
  Quad* const impulses = work.impulses.data();
  std::fill_n(impulses, piece.nodes.size(), Quad{});
  const Quad* pull = work.pulls.data();
  // Cells that fan out from a hub have it last. Its sum is kept apart, or each would wait for the one before.
  Offset hub = 0;
  QuadVector on_hub{};
  for (const SoftPiece::Cells& cells : piece.cells) {
    const auto left = piece.cell_count - static_cast<std::size_t>(pull - work.pulls.data());
    for (std::size_t lane = 0; lane < std::min<std::size_t>(left, kBlock); ++lane) {
      const QuadVector second = vector_of(*pull++);
      const QuadVector third = halves_swapped(second);
      add_to(quad_at(impulses, cells.corners[0][lane]), second + third);
      add_to(quad_at(impulses, cells.corners[1][lane]), -second);
      if (cells.corners[2][lane] != hub)
        add_to(quad_at(impulses, std::exchange(hub, cells.corners[2][lane])),
               std::exchange(on_hub, QuadVector{}));
      on_hub -= third;
    }
  }
  add_to(quad_at(impulses, hub), on_hub);
}

// An implicit spring, which is stable however stiff it is.
WEFT_INLINE void keep_area(const SoftPiece& piece, SoftWorkspace& work) {
  const Quad* const nodes = work.nodes.data();
  Quad* const impulses = work.impulses.data();
  Quad* outwards = work.outward.data();
  QuadVector area{};
  QuadVector inverse_mass{};
  QuadVector before = vector_of(nodes[piece.outline[piece.outline.size() - 2]]);
  std::size_t node = piece.outline.back();
  for (const std::size_t after : piece.outline) {
    // The gradient of the area is half the chord of the neighbours.
    const QuadVector chord = vector_of(nodes[after]) - before;
    const QuadVector outward = __builtin_shufflevector(chord, chord, 1, 0, 1, 0) * QuadVector{0.5F, -0.5F};
    const QuadVector state = before = vector_of(nodes[node]);
    const float own = piece.nodes[node].inverse_mass;
    area += outward * (state * 0.5F + halves_swapped(state) + vector_of(impulses[node]) * own);
    inverse_mass += outward * outward * own;
    *outwards++ = std::bit_cast<Quad>(outward);
    node = after;
  }
  const float most = kMostAreaError * piece.area;
  const float pressure = piece.area_stiffness * std::clamp(piece.area - (area[0] + area[1]), -most, most) /
                         (1 + piece.area_stiffness * (inverse_mass[0] + inverse_mass[1]));
  outwards = work.outward.data();
  for (const std::size_t after : piece.outline)
    add_to(impulses[std::exchange(node, after)], vector_of(*outwards++) * pressure);
}

void push_piece(const SoftPiece& piece, const EvenStrain& goal, float relief, SoftWorkspace& work,
                Points& points) {
  add_stresses(piece, goal, relief, work);
  keep_area(piece, work);
  const std::size_t vectored = nodes_in_vectors(piece);
  for (std::size_t i = 0; i < vectored; i += kWidth) {
    const std::size_t slot = piece.nodes[0].slot + i;
    const Quads<Wide> impulse = deinterleave(&work.impulses[i]);
    const Wide inverse_mass = load_unaligned(points.inverse_mass[slot]);
    store_unaligned(points.step.x[slot], load_unaligned(points.step.x[slot]) + impulse.x * inverse_mass);
    store_unaligned(points.step.y[slot], load_unaligned(points.step.y[slot]) + impulse.y * inverse_mass);
  }
  for (std::size_t i = vectored; i < piece.nodes.size(); ++i) {
    const Quad& impulse = work.impulses[i];
    points.step.add(piece.nodes[i].slot, Vec2f{impulse.x, impulse.y} * piece.nodes[i].inverse_mass);
  }
}

}  // namespace
}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics {

void SoftWorkspace::make_room(const SoftPiece& piece) {
  nodes.resize(std::max(nodes.size(), piece.nodes.size()));
  impulses.resize(nodes.size());
  outward.resize(std::max(outward.size(), piece.outline.size()));
  strains.resize(std::max(strains.size(), piece.cells.size()));
  pulls.resize(strains.size() * kBlock);
}

namespace kernels {

HWY_EXPORT(measure_piece);
HWY_EXPORT(push_piece);

StrainSums measure_cells(const SoftPiece& piece, const Points& points, SoftWorkspace& work) {
  return HWY_DYNAMIC_DISPATCH(measure_piece)(piece, points, work);
}

void push_cells(const SoftPiece& piece, const EvenStrain& goal, float relief, SoftWorkspace& work,
                Points& points) {
  HWY_DYNAMIC_DISPATCH(push_piece)(piece, goal, relief, work, points);
}

}  // namespace kernels
}  // namespace weft::physics
#endif

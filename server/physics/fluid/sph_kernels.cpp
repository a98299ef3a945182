#include "physics/fluid/sph.hpp"

#include <array>
#include <bit>

#include "physics/fluid/smoothing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fluid/sph_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::physics::sph::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kCluster>;
using IndexTag = hn::RebindToUnsigned<Tag>;
using LayerTag = hn::RebindToSigned<Tag>;
using Floats = hn::Vec<Tag>;
constexpr std::uint32_t kLanes = hn::MaxLanes(Tag());

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const FloatArray& from, std::size_t i) { return hn::Load(Tag(), &from[i]); }
HWY_INLINE void store(FloatArray& to, std::size_t i, Floats value) { hn::Store(value, Tag(), &to[i]); }
HWY_INLINE Floats positive(Floats value) { return hn::Max(value, all(0)); }
HWY_INLINE hn::Mask<Tag> is_used(Floats x) { return hn::Lt(x, all(ParticleArrays::kUnusedPlace / 2)); }

HWY_INLINE void cap(Floats& x, Floats& y, float most) {
  const Floats squared = x * x + y * y;
  const auto too_long = hn::Gt(squared, all(most * most));
  if (hn::AllFalse(Tag(), too_long)) return;
  const Floats share = hn::IfThenElse(too_long, all(most) / hn::Sqrt(squared), all(1));
  x = x * share;
  y = y * share;
}

HWY_INLINE void fit_axis(const FloatArray& places, std::size_t first, float& low, float& high) {
  Floats least = all(ParticleArrays::kUnusedPlace);
  Floats most = all(-ParticleArrays::kUnusedPlace);
  for (std::size_t i = first; i < first + kCluster; i += kLanes) {
    const Floats place = load(places, i);
    least = hn::Min(least, place);
    most = hn::Max(most, hn::IfThenElse(is_used(place), place, most));
  }
  low = hn::GetLane(hn::MinOfLanes(Tag(), least));
  high = hn::GetLane(hn::MaxOfLanes(Tag(), most));
}

void fit_all_boxes(const ParticleArrays& particles, const Band& band, std::span<ParticleColumns::Box> boxes) {
  for (std::size_t i = band.first_cluster; i < band.end_cluster; ++i) {
    fit_axis(particles.position.x, i * kCluster, boxes[i].min.x, boxes[i].max.x);
    fit_axis(particles.position.y, i * kCluster, boxes[i].min.y, boxes[i].max.y);
  }
}

// The numbers of each byte's set bits. Highway 1.0 copies its own such table to the stack at every
// `Compress`.
alignas(kCluster * sizeof(std::uint32_t)) constexpr auto kSetBits = [] {
  std::array<std::array<std::uint32_t, kCluster>, 1U << kCluster> table{};
  for (std::uint32_t bits = 0; bits < table.size(); ++bits) {
    for (std::uint32_t bit = 0, count = 0; bit < kCluster; ++bit) {
      if ((bits >> bit & 1U) != 0) table[bits][count++] = bit;
    }
  }
  return table;
}();

std::uint32_t sift_windows(const ParticleArrays& particles, const ParticleColumns::Box& box, float reach,
                           std::span<const ParticleColumns::Window> windows, std::uint32_t* out) {
  const float* xs = particles.position.x.data();
  const float* ys = particles.position.y.data();
  const Floats left = all(box.min.x);
  const Floats right = all(box.max.x);
  const Floats bottom = all(box.min.y);
  const Floats top = all(box.max.y);
  std::uint32_t count = 0;
  for (const ParticleColumns::Window& window : windows) {
    for (std::uint32_t i = window.from * kCluster, end = window.to * kCluster; i < end; i += kLanes) {
      const Floats x = hn::Load(Tag(), xs + i);
      const Floats y = hn::Load(Tag(), ys + i);
      const Floats dx = x - hn::Min(hn::Max(x, left), right);
      const Floats dy = y - hn::Min(hn::Max(y, bottom), top);
      std::array<std::uint8_t, kCluster> bits{};
      hn::StoreMaskBits(Tag(), hn::Lt(dx * dx + dy * dy, all(reach * reach)), bits.data());
      hn::StoreU(hn::Load(IndexTag(), kSetBits[bits[0]].data()) + hn::Set(IndexTag(), i), IndexTag(),
                 out + count);
      count += static_cast<std::uint32_t>(std::popcount(bits[0]));
    }
  }
  return count;
}

// Where all water is alike, lengths stay in metres, and their units are taken out of the sums.
struct Scales {
  explicit Scales(const ParticleArrays& particles)
      : per_width(1 / (smoothing::kWidthSquared * (particles.mixed ? 1 : particles.area_of(0)))),
        slope(smoothing::kSlopeScale / (particles.mixed ? 1 : particles.area_of(0))) {}

  // One over the kernel's width squared.
  float per_width;
  float slope;
};

// Some lanes of a cluster, with a value for each of its neighbours.
struct Pairs {
  std::uint32_t first = 0;
  std::span<const std::uint32_t> neighbours;
  // A cluster's lanes apart.
  float* values = nullptr;
};

// Gives the sum of the kernel's weights, and sets the values to its slopes. See smoothing.hpp.
template <bool kMixed>
HWY_INLINE Floats weigh(const ParticleArrays& particles, const Pairs& pairs, const Scales& scales) {
  const std::uint32_t i = pairs.first;
  const float* xs = particles.position.x.data();
  const float* ys = particles.position.y.data();
  const Floats x = hn::Load(Tag(), xs + i);
  const Floats y = hn::Load(Tag(), ys + i);
  const Floats per_width = all(scales.per_width);
  const Floats least = all(smoothing::kLeastBase);
  Floats weights = all(0);
  Floats tangents = all(0);
  float* value = pairs.values;
  for (const std::uint32_t j : pairs.neighbours) {
    const Floats dx = all(xs[j]) - x;
    const Floats dy = all(ys[j]) - y;
    Floats per_area = all(1);
    if constexpr (kMixed) {
      const Floats spacings = load(particles.spacing, i) + all(particles.spacing[j]);
      per_area = all(4) / (spacings * spacings);
    }
    const Floats base =
        hn::Max(all(1) - (dx * dx + dy * dy) * (kMixed ? per_width * per_area : per_width), least);
    const Floats square = base * base;
    const Floats fourth = square * square;
    Floats slope = (fourth * fourth) * (fourth * (square * base)) - all(smoothing::kLeastPower);
    Floats tangent = base - least;
    if constexpr (kMixed) {
      const auto shared =
          hn::And(hn::LoadU(LayerTag(), &particles.layers[i]), hn::Set(LayerTag(), particles.layers[j]));
      const Floats size = hn::IfThenElseZero(hn::RebindMask(Tag(), hn::Gt(shared, hn::Zero(LayerTag()))),
                                             per_area * all(particles.spacing[j] * particles.spacing[j]));
      slope = slope * size;
      tangent = tangent * size;
    }
    weights = weights + slope * base;
    tangents = tangents + tangent;
    hn::Store(kMixed ? slope * per_area : slope, Tag(), value);
    value += kCluster;
  }
  return (weights - tangents * all(15 * smoothing::kLeastPower)) * all(1 / smoothing::kLatticeSum);
}

template <bool kMixed>
HWY_INLINE void find_pressures(ParticleArrays& particles, const Pairs& pairs, const Material& material,
                               const Scales& scales) {
  // Pressure itself stiffens the particles, so it must level off, or an impact would be too much for the
  // steps.
  constexpr float kSoftening = 3;
  // Left to fade, it would become subnormal and slow.
  constexpr float kLeastStrain = 1e-9F;
  const std::uint32_t i = pairs.first;
  const Floats excess = load(particles.fullness, i) + weigh<kMixed>(particles, pairs, scales) - all(1);
  const Floats compression = excess / (all(1) + all(kSoftening) * positive(excess));
  const Floats rate = compression - load(particles.compression, i);
  const Floats strain = load(particles.strain, i);
  const Floats relaxed = strain + (positive(compression) - strain) * all(material.relaxing_rate);
  store(particles.pressure, i,
        positive(compression - strain * all(material.relaxing_share) + rate * all(material.bulk_viscosity)));
  store(particles.compression, i, compression);
  store(particles.strain, i, hn::IfThenElseZero(hn::Gt(relaxed, all(kLeastStrain)), relaxed));
}

// Pressure and viscosity both act along the line between two neighbours, so they keep angular momentum.
template <bool kMixed>
HWY_INLINE void add_forces(ParticleArrays& particles, const Pairs& pairs, const Material& material,
                           const Scales& scales) {
  const std::uint32_t i = pairs.first;
  const float* xs = particles.position.x.data();
  const float* ys = particles.position.y.data();
  const float* step_xs = particles.step.x.data();
  const float* step_ys = particles.step.y.data();
  const float* pressures = particles.pressure.data();
  const Floats x = hn::Load(Tag(), xs + i);
  const Floats y = hn::Load(Tag(), ys + i);
  const Floats step_x = hn::Load(Tag(), step_xs + i);
  const Floats step_y = hn::Load(Tag(), step_ys + i);
  const Floats pressure = hn::Load(Tag(), pressures + i);
  // In the units of pressure, of a viscosity of 1.
  const float thickest = material.shear_viscosity * (kMixed ? 1 : particles.density_of(0)) / material.modulus;
  const Floats most = all(thickest);
  const Floats common = all(thickest * particles.viscosity_of(0));
  const Floats eddies = all(thickest * material.eddy_viscosity);
  Floats sum_x = all(0);
  Floats sum_y = all(0);
  const float* slope = pairs.values;
  for (const std::uint32_t j : pairs.neighbours) {
    const Floats dx = all(xs[j]) - x;
    const Floats dy = all(ys[j]) - y;
    const Floats parting = dx * (all(step_xs[j]) - step_x) + dy * (all(step_ys[j]) - step_y);
    const Floats own =
        kMixed ? most * hn::Min(load(particles.viscosity, i), all(particles.viscosity[j])) : common;
    Floats viscosity = hn::Min(own + hn::Abs(parting) * eddies, most);
    if constexpr (kMixed)
      viscosity = viscosity * hn::Min(load(particles.density, i), all(particles.density[j]));
    const Floats force = hn::Load(Tag(), slope) * (pressure + all(pressures[j]) - parting * viscosity);
    sum_x = sum_x + force * dx;
    sum_y = sum_y + force * dy;
    slope += kCluster;
  }
  const Floats scale = all(scales.slope * material.modulus) /
                       (kMixed ? load(particles.density, i) : all(particles.density_of(0)));
  store(particles.push.x, i, load(particles.push.x, i) - sum_x * scale);
  store(particles.push.y, i, load(particles.push.y, i) - sum_y * scale);
}

HWY_INLINE Pairs pairs_of(BandNeighbours& lists, std::uint32_t cluster, std::uint32_t lane) {
  return {cluster * kCluster + lane, lists.of(cluster), lists.pair_values(cluster) + lane};
}

// A cluster is pushed as soon as all of its neighbours have their pressures, while its slopes are still in
// the cache.
template <bool kMixed>
HWY_INLINE void interact_inner(ParticleArrays& particles, BandNeighbours& lists, const Material& material) {
  const Scales scales(particles);
  std::uint32_t pushed = lists.first_inner();
  for (std::uint32_t cluster = lists.band().first_cluster; cluster < lists.band().end_cluster; ++cluster) {
    for (std::uint32_t lane = 0; lane < kCluster; lane += kLanes)
      find_pressures<kMixed>(particles, pairs_of(lists, cluster, lane), material, scales);
    for (; pushed < lists.end_inner() && lists.last_of(pushed) <= cluster; ++pushed) {
      for (std::uint32_t lane = 0; lane < kCluster; lane += kLanes)
        add_forces<kMixed>(particles, pairs_of(lists, pushed, lane), material, scales);
    }
  }
}

template <bool kMixed>
HWY_INLINE void interact_outer(ParticleArrays& particles, BandNeighbours& lists, const Material& material) {
  const Scales scales(particles);
  for (std::uint32_t cluster = lists.band().first_cluster; cluster < lists.band().end_cluster; ++cluster) {
    if (cluster >= lists.first_inner() && cluster < lists.end_inner()) continue;
    for (std::uint32_t lane = 0; lane < kCluster; lane += kLanes)
      add_forces<kMixed>(particles, pairs_of(lists, cluster, lane), material, scales);
  }
}

void interact_all_inner(ParticleArrays& particles, BandNeighbours& lists, const Material& material) {
  if (particles.mixed) return interact_inner<true>(particles, lists, material);
  interact_inner<false>(particles, lists, material);
}

void interact_all_outer(ParticleArrays& particles, BandNeighbours& lists, const Material& material) {
  if (particles.mixed) return interact_outer<true>(particles, lists, material);
  interact_outer<false>(particles, lists, material);
}

void accelerate_all(ParticleArrays& particles, const Band& band, const Motion& motion) {
  const Floats slow = all(motion.slow_step * motion.slow_step);
  for (std::uint32_t i = band.first_particle(), end = band.end_particle(); i < end; i += kLanes) {
    Floats x = load(particles.step.x, i);
    Floats y = load(particles.step.y, i);
    const Floats keep = all(1 - motion.loss) - all(motion.slow_loss) * slow / (slow + x * x + y * y);
    Floats gain_x = load(particles.push.x, i) + all(motion.gain.x);
    Floats gain_y = load(particles.push.y, i) + all(motion.gain.y);
    if (!particles.external.x.empty()) {
      gain_x = gain_x + load(particles.external.x, i);
      gain_y = gain_y + load(particles.external.y, i);
    }
    cap(gain_x, gain_y, motion.longest_push);
    x = x * keep + gain_x;
    y = y * keep + gain_y;
    cap(x, y, motion.longest_step);
    const auto used = is_used(load(particles.position.x, i));
    store(particles.step.x, i, hn::IfThenElseZero(used, x));
    store(particles.step.y, i, hn::IfThenElseZero(used, y));
    for (FloatArray* sum : {&particles.fullness, &particles.push.x, &particles.push.y})
      store(*sum, i, all(0));
  }
}

void advance_all(ParticleArrays& particles, const Band& band) {
  for (std::uint32_t i = band.first_particle(), end = band.end_particle(); i < end; i += kLanes) {
    store(particles.position.x, i, load(particles.position.x, i) + load(particles.step.x, i));
    store(particles.position.y, i, load(particles.position.y, i) + load(particles.step.y, i));
  }
}

float longest_of_steps(const ParticleArrays& particles, const Band& band) {
  Floats most = all(0);
  for (std::uint32_t i = band.first_particle(), end = band.end_particle(); i < end; i += kLanes) {
    const Floats x = load(particles.step.x, i);
    const Floats y = load(particles.step.y, i);
    most = hn::Max(most, x * x + y * y);
  }
  return std::sqrt(hn::GetLane(hn::MaxOfLanes(Tag(), most)));
}

}  // namespace
}  // namespace weft::physics::sph::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::physics::sph {

HWY_EXPORT(fit_all_boxes);
HWY_EXPORT(sift_windows);
HWY_EXPORT(interact_all_inner);
HWY_EXPORT(interact_all_outer);
HWY_EXPORT(accelerate_all);
HWY_EXPORT(advance_all);
HWY_EXPORT(longest_of_steps);

void fit_boxes(const ParticleArrays& particles, const Band& band, std::span<ParticleColumns::Box> boxes) {
  HWY_DYNAMIC_DISPATCH(fit_all_boxes)(particles, band, boxes);
}

std::uint32_t sift(const ParticleArrays& particles, const ParticleColumns::Box& box, float reach,
                   std::span<const ParticleColumns::Window> windows, std::uint32_t* out) {
  return HWY_DYNAMIC_DISPATCH(sift_windows)(particles, box, reach, windows, out);
}

void interact_within(ParticleArrays& particles, BandNeighbours& lists, const Material& material) {
  lists.make_room_for_pairs();
  HWY_DYNAMIC_DISPATCH(interact_all_inner)(particles, lists, material);
}

void interact_across(ParticleArrays& particles, BandNeighbours& lists, const Material& material) {
  HWY_DYNAMIC_DISPATCH(interact_all_outer)(particles, lists, material);
}

void accelerate(ParticleArrays& particles, const Band& band, const Motion& motion) {
  HWY_DYNAMIC_DISPATCH(accelerate_all)(particles, band, motion);
}

void advance(ParticleArrays& particles, const Band& band) {
  HWY_DYNAMIC_DISPATCH(advance_all)(particles, band);
}

float longest_step(const ParticleArrays& particles, const Band& band) {
  return HWY_DYNAMIC_DISPATCH(longest_of_steps)(particles, band);
}

}  // namespace weft::physics::sph
#endif

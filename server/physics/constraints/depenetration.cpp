#include "physics/constraints/depenetration.hpp"

#include "core/parallel_collect.hpp"

namespace weft::physics {
namespace {

float gap_left(const Contact& contact) { return std::max(contact.last_gap, 0.0F) - contact.edit_overlap; }

void connect_pushed(SolverData& data, std::span<const SingleContact> constraints) {
  for (const SingleContact& single : constraints) {
    if (single.batch.impulse[0] > 0)
      data.connect(data.owners[single.batch.a[0] / sizeof(Quad)],
                   data.owners[single.batch.b[0] / sizeof(Quad)]);
  }
}

// As far as the solids let it.
void shift_body(SolverData& data, const NarrowPhase& narrow_phase, Slot slot, const Quad& shift,
                TickMeter* meter) {
  // In m/s. Two that part do so at twice this.
  constexpr double kSpreadSpeed = 1.4;
  Points& points = data.points;
  const std::uint32_t owner = data.owners[slot];
  const Material& material = data.bodies[owner].material;
  Vec2 move = capped(Vec2{shift.x, shift.y}, kSpreadSpeed * kTickSeconds);
  const auto slide = [&](const Anchor& anchor, double radius) {
    const Vec2 from = points.position(anchor);
    move = data.model->solids.slide(from, from + move, radius, material.layers, meter) - from;
  };
  const std::uint32_t end = narrow_phase.first_part(owner + 1);
  if (narrow_phase.first_part(owner) == end) slide({slot}, material.radius);
  for (std::uint32_t i = narrow_phase.first_part(owner); i < end; ++i)
    slide({slot, narrow_phase.part(i).middle}, 0);
  points.moved.add(slot, narrow(move));
}

}  // namespace

std::size_t Depenetration::bytes() const {
  std::size_t sum = footprint::of(shifts_, places_, marked_, others_);
  for (const Section& region : regions_) sum += footprint::of(region.constraints, region.crossing);
  return sum;
}

void Depenetration::solve(SolverData& data, const ContactList& list, std::span<const LoneOverlap> overlaps,
                          const NarrowPhase& narrow_phase) {
  constexpr int kSweeps = 4;
  constexpr std::uint64_t kOverlapWork = 80;
  if (overlaps.empty()) return;
  choose(data.points, list, overlaps);
  std::size_t count = others_.size();
  for (std::uint32_t region = 0; region < list.regions.size(); ++region)
    count += regions_[region].constraints.size();
  data.meter->spend(Load::contacts, kOverlapWork * count);
  const QuadArrays slots{shifts_.data(), places_.data()};
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    list.regions.for_each(
        [&](std::uint32_t region) { kernels::solve_contacts(regions_[region].constraints, slots); });
    kernels::solve_contacts(others_, slots);
  }
  list.regions.for_each([&](std::uint32_t region) { connect_pushed(data, regions_[region].constraints); });
  connect_pushed(data, others_);
  move_bodies(data, narrow_phase);
}

// The other contacts of those that overlap take part too, so that they are not pushed into a third.
void Depenetration::choose(const Points& points, const ContactList& list,
                           std::span<const LoneOverlap> overlaps) {
  marked_.assign(points.count, 0);
  float deepest = 0;
  for (const LoneOverlap& overlap : overlaps) {
    deepest = std::max(deepest, overlap.depth);
    for (const Slot slot : {overlap.a, overlap.b}) marked_[slot] = points.inverse_mass[slot] > 0 ? 1 : 0;
  }
  const auto takes_part = [&](const Contact& contact) {
    return (marked_[contact.a] | marked_[contact.b]) != 0 && contact.is_lone() &&
           gap_left(contact) <= deepest;
  };

  shifts_.assign(points.count, {});
  places_.resize(points.count);
  if (regions_.size() < list.regions.size()) regions_.resize(list.regions.size());
  list.regions.for_each([&](std::uint32_t region) {
    Section& section = regions_[region];
    section.constraints.clear();
    section.crossing.clear();
    const ContactRange range = list.region_contacts[region];
    for (std::uint32_t i = range.first; i < range.end; ++i) {
      const Contact& contact = list.contacts[i];
      if (!takes_part(contact)) continue;
      if (list.regions.round(region, contact.a, contact.b) == 0) {
        add(points, contact, section.constraints);
      } else {
        section.crossing.push_back(i);
      }
    }
  });
  others_.clear();
  for (std::uint32_t region = 0; region < list.regions.size(); ++region) {
    for (const std::uint32_t i : regions_[region].crossing) add(points, list.contacts[i], others_);
  }
  for (const Contact& contact : list.others()) {
    if (takes_part(contact)) add(points, contact, others_);
  }
}

void Depenetration::add(const Points& points, const Contact& contact,
                        std::vector<SingleContact>& constraints) {
  SingleContact& single = constraints.emplace_back();
  single.most_impulse = contact.most_impulse;
  ContactBatch<1>& batch = single.batch;
  batch.a[0] = offset_of<Quad>(contact.a);
  batch.b[0] = offset_of<Quad>(contact.b);
  batch.normal_x[0] = contact.manifold.normal.x;
  batch.normal_y[0] = contact.manifold.normal.y;
  batch.gap[0] = gap_left(contact);
  batch.push[0] = 1;
  // The lighter one moves further, but by the true masses a light body could never lift a heavy one.
  for (const Slot slot : {contact.a, contact.b})
    shifts_[slot].weight = std::sqrt(std::sqrt(points.inverse_mass[slot]));
  batch.mass[0] = 1 / (shifts_[contact.a].weight + shifts_[contact.b].weight + kTiny);
}

void Depenetration::move_bodies(SolverData& data, const NarrowPhase& narrow_phase) const {
  constexpr std::size_t kShiftedSlots = 512;
  // Only these can take long, and only this thread may tell the meter.
  std::vector<Slot> near_solids;
  parallel_collect(data.ground, kShiftedSlots, near_solids, [&](Block block, std::vector<Slot>& left) {
    for (auto slot = static_cast<Slot>(block.begin); slot < block.end; ++slot) {
      if (shifts_[slot].x == 0 && shifts_[slot].y == 0) continue;
      if (data.bodies[data.owners[slot]].near_solid) {
        left.push_back(slot);
      } else {
        shift_body(data, narrow_phase, slot, shifts_[slot], nullptr);
      }
    }
  });
  for (const Slot slot : near_solids) shift_body(data, narrow_phase, slot, shifts_[slot], data.meter);
}

}  // namespace weft::physics

#include "physics/constraints/depenetration.hpp"

namespace weft::physics {

void Depenetration::solve(SolverData& data, const ContactList& list, std::span<const std::uint32_t> overlaps,
                          const NarrowPhase& narrow_phase) {
  constexpr int kSweeps = 4;
  // In m/s. Two that part do so at twice this.
  constexpr double kSpreadSpeed = 1.4;
  constexpr std::uint64_t kOverlapWork = 80;
  if (overlaps.empty()) return;
  Points& points = data.points;
  marked_.assign(points.count, 0);
  float deepest = 0;
  for (const std::uint32_t index : overlaps) {
    const Contact& contact = list.contacts[index];
    deepest = std::max(deepest, contact.edit_overlap);
    for (const Slot slot : {contact.a, contact.b}) marked_[slot] = points.inverse_mass[slot] > 0 ? 1 : 0;
  }

  // Their other contacts take part too, so that they are not pushed into a third.
  shifts_.assign(points.count, {});
  places_.resize(points.count);
  constraints_.clear();
  for (const Contact& contact : list.contacts) {
    if ((marked_[contact.a] | marked_[contact.b]) == 0 || !contact.is_lone()) continue;
    const Manifold& manifold = contact.manifold;
    const float gap = std::max(contact.last_gap, 0.0F) - contact.edit_overlap;
    if (gap > deepest) continue;
    SingleContact& single = constraints_.emplace_back();
    single.most_impulse = contact.most_impulse;
    ContactBatch<1>& batch = single.batch;
    batch.a[0] = offset_of<Quad>(contact.a);
    batch.b[0] = offset_of<Quad>(contact.b);
    batch.normal_x[0] = manifold.normal.x;
    batch.normal_y[0] = manifold.normal.y;
    batch.gap[0] = gap;
    batch.push[0] = 1;
    // The lighter one moves further, but by the true masses a light body could never lift a heavy one.
    for (const Slot slot : {contact.a, contact.b})
      shifts_[slot].weight = std::sqrt(std::sqrt(points.inverse_mass[slot]));
    batch.mass[0] = 1 / (shifts_[contact.a].weight + shifts_[contact.b].weight + kTiny);
  }
  data.meter->spend(Load::contacts, kOverlapWork * constraints_.size());
  for (int sweep = 0; sweep < kSweeps; ++sweep)
    kernels::solve_contacts(constraints_, {shifts_.data(), places_.data()});
  for (const SingleContact& single : constraints_) {
    if (single.batch.impulse[0] > 0)
      data.connect(data.owners[single.batch.a[0] / sizeof(Quad)],
                   data.owners[single.batch.b[0] / sizeof(Quad)]);
  }

  for (Slot slot = 0; slot < points.count; ++slot) {
    const Vec2 shift{shifts_[slot].x, shifts_[slot].y};
    if (shift == Vec2{}) continue;
    const std::uint32_t owner = data.owners[slot];
    const Material& material = data.bodies[owner].material;
    Vec2 move = capped(shift, kSpreadSpeed * kTickSeconds);
    const auto slide = [&](const Anchor& anchor, double radius) {
      const Vec2 from = points.position(anchor);
      move = data.model->solids.slide(from, from + move, radius, material.layers, data.meter) - from;
    };
    const std::uint32_t end = narrow_phase.first_part(owner + 1);
    if (narrow_phase.first_part(owner) == end) slide({slot}, material.radius);
    for (std::uint32_t i = narrow_phase.first_part(owner); i < end; ++i)
      slide({slot, narrow_phase.part(i).middle}, 0);
    points.moved.add(slot, narrow(move));
  }
}

}  // namespace weft::physics

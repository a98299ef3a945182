#include "physics/step/layout.hpp"

#include "core/random.hpp"
#include "physics/state/cloth_layout.hpp"

namespace weft::physics {
namespace {

float envelope_margin(const Body& body) {
  // Keeps the envelope of a small ball in a pile from reaching past the balls that it touches.
  constexpr double kMostShareOfRadius = 0.15;
  const StructureTraits traits = body.traits();
  return static_cast<float>(traits.is_disc
                                ? std::min(body.material.radius * kMostShareOfRadius, traits.envelope_margin)
                                : traits.envelope_margin);
}

void add_active_body(SolverData& data, Body& body) {
  const auto count = static_cast<std::uint32_t>(body.points.size());
  const auto first_slot = static_cast<Slot>(data.owners.size());
  data.bodies.push_back({.body = &body,
                         .first_point = static_cast<std::uint32_t>(data.slots.size()),
                         .first_slot = first_slot,
                         .material = body.material,
                         .lone = count == 1 && body.joints.empty(),
                         .inextensible = body.traits().inextensible,
                         .immovable = std::ranges::all_of(body.points, &Point::fixed),
                         .has_pins = std::ranges::any_of(body.points, &Point::pinned)});
  std::uint32_t taken = count;
  if (const auto* cloth = body.as<ClothDef>()) {
    const ClothLayout layout(body, *cloth);
    for (std::uint32_t i = 0; i < count; ++i) data.slots.push_back(first_slot + layout.offset(i));
    taken = ClothLayout::kSubgrids * layout.size;
  } else {
    for (std::uint32_t i = 0; i < count; ++i) data.slots.push_back(first_slot + i);
  }
  data.owners.resize(first_slot + taken, static_cast<std::uint32_t>(data.bodies.size() - 1));
}

void fill_slots(SolverData& data, const ActiveBody& active) {
  const Body& body = *active.body;
  const auto inverse_mass = static_cast<float>(1 / body.point_mass());
  const float margin = envelope_margin(body);
  const bool turns = body.material.inertia > 0;
  data.points.any_turns |= turns;
  for (std::size_t i = 0; i < body.points.size(); ++i) {
    const Slot slot = data.slots[active.first_point + i];
    data.points.inverse_mass[slot] = body.points[i].fixed() || body.material.fixed ? 0 : inverse_mass;
    data.points.inverse_inertia[slot] =
        turns && !body.material.fixed ? static_cast<float>(1 / body.inertia()) : 0;
    data.points.margin[slot] = margin;
    data.keys[slot] = Random(body.id, i).next();
  }
}

// A grabbed point weighs as much as all that is joined to it, so the other passes move the rest to the
// pointer rather than that point to the rest.
void add_grabbed_slots(SolverData& data) {
  data.grabbed_slots.clear();
  const Model& model = *data.model;
  if (model.grabs.empty()) return;
  std::vector<ActiveBody>& bodies = data.bodies;
  DisjointSets assemblies(bodies.size());
  for (const auto& [id, joint] : data.joints) {
    assemblies.join(data.owner_of(joint->definition.a.id), data.owner_of(joint->definition.b.id));
  }
  std::vector<double> masses(bodies.size());
  for (std::uint32_t i = 0; i < bodies.size(); ++i) masses[assemblies.find(i)] += bodies[i].material.mass;
  std::vector<bool> has_grab(bodies.size());
  for (const auto& [id, grab] : model.grabs) {
    if (model.point(grab.point).erased) continue;
    const std::uint32_t owner = data.owner_of(grab.point.id);
    const Slot slot = data.slot(grab.point);
    bodies[owner].grabbed = has_grab[assemblies.find(owner)] = true;
    bodies[owner].immovable = false;
    data.grabbed_slots.push_back(slot);
    data.points.inverse_mass[slot] = static_cast<float>(1 / masses[assemblies.find(owner)]);
  }
  for (std::uint32_t i = 0; i < bodies.size(); ++i) bodies[i].linked_to_grab = has_grab[assemblies.find(i)];
  std::ranges::sort(data.grabbed_slots);
}

}  // namespace

void lay_out_slots(SolverData& data, Model& model, std::span<Body* const> bodies) {
  data.model = &model;
  data.substeps = model.parameters.substeps;
  data.substep_seconds = kTickSeconds / data.substeps;
  data.bodies.clear();
  data.joints.clear();
  data.couplings.clear();
  data.slots.clear();
  data.owners.clear();
  data.points.resize(0);
  data.points.any_turns = false;
  for (Body* body : bodies) add_active_body(data, *body);
  data.points.count = whole_blocks(static_cast<std::uint32_t>(data.owners.size()));
  data.drop_corners();

  for (const ActiveBody& active : data.bodies) {
    fill_slots(data, active);
    for (const ObjectId id : active.body->joints) {
      Joint& joint = model.joints.at(id);
      if (joint.broken || joint.definition.a.id != active.body->id) continue;
      (joint.definition.is_link() ? data.joints : data.couplings).emplace_back(id, &joint);
    }
  }
  std::ranges::sort(data.joints);
  std::ranges::sort(data.couplings);
  add_grabbed_slots(data);
}

}  // namespace weft::physics

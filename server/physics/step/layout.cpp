#include "physics/step/layout.hpp"

#include "core/random.hpp"
#include "physics/state/cloth_layout.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

float extent_of(const Body& body) {
  if (!body.shape) return static_cast<float>(body.material.radius);
  return body.shape->lever + std::ranges::max(body.shape->parts, {}, &RigidShape::Part::radius).radius;
}

float envelope_margin(const ActiveBody& active) {
  // Keeps the envelope of a small body in a pile from reaching past those that it touches.
  constexpr float kMostShareOfExtent = 0.15F;
  const auto margin = static_cast<float>(active.body->traits().envelope_margin);
  return active.is_compact() ? std::min(active.extent * kMostShareOfExtent, margin) : margin;
}

// A ball that slides still turns where a joint, or a link off its centre, makes it.
bool turns(const Model& model, const Body& body) {
  const auto twists = [&](ObjectId id) {
    const JointDef& joint = model.joints.at(id).definition;
    return !joint.is_link() || (joint.a.id == body.id ? joint.a : joint.b).offset;
  };
  return body.material.inertia > 0 || (body.points.size() == 1 && std::ranges::any_of(body.joints, twists));
}

Freedom freedom_of(const Model& model, const Body& body) {
  if (body.points.size() != 1) return Freedom::deformable;
  Freedom freedom = body.rigid_pins.empty() ? Freedom::lone : Freedom::jointed;
  for (const ObjectId id : body.joints) {
    if (const Joint& joint = model.joints.at(id); !joint.broken)
      freedom = std::min(freedom, joint.definition.is_link() ? Freedom::linked : Freedom::jointed);
  }
  return freedom;
}

void add_active_body(SolverData& data, Body& body) {
  const auto count = static_cast<std::uint32_t>(body.points.size());
  // A cloth's kernels load whole cache lines.
  if (body.as<ClothDef>() != nullptr)
    data.owners.resize(whole_blocks(static_cast<Slot>(data.owners.size())), SolverData::kNoOwner);
  const auto first_slot = static_cast<Slot>(data.owners.size());
  data.compact_bodies += count == 1 ? 1 : 0;
  data.bodies.push_back(
      {.body = &body,
       .first_point = static_cast<std::uint32_t>(data.slots.size()),
       .first_slot = first_slot,
       .material = body.material,
       .extent = extent_of(body),
       .freedom = freedom_of(*data.model, body),
       .inextensible = body.traits().inextensible,
       .immovable = body.material.fixed ||
                    (std::ranges::all_of(body.points, &Point::fixed) && !turns(*data.model, body)),
       .has_pins = body.material.fixed || !body.rigid_pins.empty() ||
                   std::ranges::any_of(body.points, &Point::pinned)});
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
  const float margin = envelope_margin(active);
  for (std::uint32_t i = 0; i < body.points.size(); ++i) {
    const Slot slot = data.slots[active.first_point + i];
    const auto inverse_mass = static_cast<float>(1 / body.point_mass(i));
    data.points.inverse_mass[slot] = body.points[i].fixed() || body.material.fixed ? 0 : inverse_mass;
    data.points.margin[slot] = margin;
    data.point_indices[slot] = i;
    data.keys[slot] = Random(body.id, i).next();
  }
  if (!turns(*data.model, body) || body.points[0].erased) return;
  data.points.any_turns = true;
  data.points.inverse_inertia[active.first_slot] =
      body.material.fixed ? 0 : static_cast<float>(1 / body.inertia());
  data.points.lever[active.first_slot] = body.shape ? body.shape->lever : 0;
}

// A grabbed point weighs as much as all that is joined to it, so the other passes move the rest to the
// pointer rather than that point to the rest.
void add_grabbed_slots(SolverData& data) {
  data.grabbed_slots.clear();
  const Model& model = *data.model;
  if (model.grabs.empty()) return;
  std::vector<ActiveBody>& bodies = data.bodies;
  DisjointSets assemblies(bodies.size());
  for (const auto* joints : {&data.joints, &data.couplings}) {
    for (const auto& [id, joint] : *joints)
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
    const double mass = masses[assemblies.find(owner)];
    data.points.inverse_mass[slot] = static_cast<float>(1 / mass);
    if (const Body& body = *bodies[owner].body; data.points.inverse_inertia[slot] > 0)
      data.points.inverse_inertia[slot] = static_cast<float>(body.material.mass / (mass * body.inertia()));
  }
  for (std::uint32_t i = 0; i < bodies.size(); ++i) bodies[i].linked_to_grab = has_grab[assemblies.find(i)];
  std::ranges::sort(data.grabbed_slots);
}

void find_inner_points(SolverData& data) {
  data.inner.assign(data.points.count, 0);
  for (const ActiveBody& active : data.bodies) {
    if (active.body->as<ClothDef>() == nullptr) continue;
    const IntactGrid grid(*active.body);
    const std::span<const Slot> slots = data.slots_of(active);
    for (std::uint32_t i = grid.columns + 1; i < slots.size(); ++i) {
      if (grid.whole(i) && grid.whole(i - 1) && grid.whole(i - grid.columns) &&
          grid.whole(i - grid.columns - 1) && !active.body->points[i].pinned)
        data.inner[slots[i]] = 1;
    }
    for (const ObjectId id : active.body->joints) {
      const JointDef& joint = data.model->joints.at(id).definition;
      for (const PointRef& end : {joint.a, joint.b}) {
        if (end.id == active.body->id) data.inner[slots[end.index]] = 0;
      }
    }
  }
  for (const Slot slot : data.grabbed_slots) data.inner[slot] = 0;
}

}  // namespace

void lay_out_slots(SolverData& data, Model& model, std::span<Body* const> bodies) {
  data.model = &model;
  data.bodies.clear();
  data.joints.clear();
  data.couplings.clear();
  data.slots.clear();
  data.owners.clear();
  data.points.resize(0);
  data.compact_bodies = 0;
  for (Body* body : bodies) add_active_body(data, *body);
  data.ground = static_cast<Slot>(data.owners.size());
  data.movers = model.solids.movers().size();
  data.points.any_turns = data.movers > 0;
  data.points.count = whole_blocks(data.ground + 1 + static_cast<std::uint32_t>(data.movers));
  data.points.resize(data.points.count);
  data.owners.resize(data.points.count, SolverData::kNoOwner);
  data.point_indices.resize(data.points.count);
  data.keys.resize(data.points.count);
  std::fill(data.points.load_overlap.begin() + data.ground, data.points.load_overlap.end(),
            std::numeric_limits<float>::max());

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
  data.coupled_owners.clear();
  for (const auto& [id, joint] : data.couplings) {
    const JointDef& definition = joint->definition;
    const std::uint32_t owner = data.owner_of(definition.a.id);
    data.coupled_owners.emplace_back(owner, data.owner_of(definition.b.id));
    if (definition.coupling.ground || definition.type == JointType::pulley)
      data.coupled_owners.emplace_back(owner, SolverData::kNoOwner);
  }
  data.has_edges =
      data.compact_bodies < data.bodies.size() ||
      std::ranges::any_of(data.joints, [](const auto& joint) { return joint.second->definition.solid; });
  add_grabbed_slots(data);
  find_inner_points(data);
}

}  // namespace weft::physics

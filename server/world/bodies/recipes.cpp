#include "world/bodies/recipes.hpp"

#include "core/overloaded.hpp"
#include "core/refusal.hpp"
#include "world/bodies/builders.hpp"

namespace weft::world {
namespace {

template <class Value>
void keep_field(std::string_view field, const Value& before, const Value& after) {
  if (before == after) return;
  refuse(ErrorCode::invalid_params, "{} cannot change once the object exists; remove it and spawn another",
         field);
}

void change_kind(physics::Engine& engine, ObjectId id, const Rope& before, const Rope& after) {
  keep_field("from", before.from, after.from);
  keep_field("to", before.to, after.to);
  keep_field("points", before.points, after.points);
  keep_field("pin", before.pin, after.pin);
  engine.set_material(id, material_of(after));
}

void change_kind(physics::Engine& engine, ObjectId id, const Cloth& before, const Cloth& after) {
  keep_field("from", before.from, after.from);
  keep_field("to", before.to, after.to);
  keep_field("columns", before.columns, after.columns);
  keep_field("rows", before.rows, after.rows);
  keep_field("pin", before.pin, after.pin);
  keep_field("shear", before.shear, after.shear);
  engine.set_material(id, material_of(after));
}

void change_kind(physics::Engine& engine, ObjectId id, const SoftBody& before, const SoftBody& after) {
  keep_field("at", before.at, after.at);
  keep_field("shape", before.shape, after.shape);
  keep_field("radius", before.radius, after.radius);
  keep_field("size", before.size, after.size);
  engine.set_material(id, material_of(after));
  if (after.velocity != before.velocity) engine.set_velocity(id, after.velocity);
}

void change_kind(physics::Engine& engine, ObjectId id, const Ball& before, const Ball& after) {
  engine.set_material(id, material_of(after));
  if (after.pinned != before.pinned) engine.set_pinned({id}, after.pinned);
  if (after.at != before.at) engine.place({id}, after.at);
  if (after.velocity != before.velocity) engine.set_velocity(id, after.velocity);
}

void change_kind(physics::Engine& engine, ObjectId id, const Link& before, const Link& after) {
  keep_field("a", before.a, after.a);
  keep_field("b", before.b, after.b);
  if (after != before) engine.set_joint(id, build(after));
}

template <class Shape>
void change_kind(physics::Engine& engine, ObjectId id, const Shape& before, const Shape& after) {
  if (after != before) engine.set_shape(id, build(after));
}

}  // namespace

BodyCost body_cost(const BodyDefinition& definition) {
  return std::visit(
      [](const auto& kind) {
        if constexpr (requires { cost_of(kind); }) return cost_of(kind);
        return BodyCost{};
      },
      definition);
}

void add_body(physics::Engine& engine, ObjectId id, const BodyDefinition& definition) {
  const Overloaded add{[&](const physics::BodyDef& body) { engine.add_body(id, body); },
                       [&](const physics::ShapeDef& shape) { engine.set_shape(id, shape); },
                       [&](const physics::JointDef& joint) { engine.set_joint(id, joint); }};
  std::visit([&](const auto& kind) { add(build(kind)); }, definition);
}

void change_body(physics::Engine& engine, ObjectId id, const BodyDefinition& before,
                 const BodyDefinition& after) {
  std::visit([&]<class Kind>(const Kind& kind) { change_kind(engine, id, std::get<Kind>(before), kind); },
             after);
}

}  // namespace weft::world

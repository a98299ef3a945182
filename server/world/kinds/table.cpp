// A kind's optional members are found by name alone, so one with a wrong signature fails to compile and is
// not passed over.

#include "world/kinds/table.hpp"

#include "physics/queries.hpp"
#include "physics/water.hpp"
#include "world/check_fields.hpp"
#include "world/particles/systems.hpp"

namespace weft::world {
namespace {

template <class T, class Part>
concept Builds = requires(const T& kind) {
  { kind.build() } -> std::same_as<Part>;
};

template <class T>
concept HasSystem = requires { typename T::System; };

template <class Def>
constexpr bool kIsAttachment = std::is_same_v<decltype(Def::accepts), accepts::Attachment>;

template <class Def>
constexpr bool kIsAnchor = kIsAttachment<Def> || std::is_same_v<decltype(Def::accepts), accepts::Anchor>;

template <class T>
constexpr SolverPart solver_part() {
  if (Builds<T, physics::BodyDef>) return SolverPart::body;
  if (Builds<T, physics::ShapeDef>) return SolverPart::shape;
  if (Builds<T, physics::JointDef>) return SolverPart::joint;
  if (Builds<T, physics::WaterDef>) return SolverPart::water;
  if (Builds<T, physics::TapDef>) return SolverPart::tap;
  if (Builds<T, physics::DrainDef>) return SolverPart::drain;
  return Builds<T, physics::HeightMap> ? SolverPart::terrain : SolverPart::none;
}

template <class T>
Kind make_kind() {
  Kind kind{T::kInfo, T::kTag, T{}, {}, {}, {}, solver_part<T>(), HasSystem<T>};
  if constexpr (requires { T::kMostInWorld; }) kind.most_in_world = T::kMostInWorld;
  for_each_field<T>([&]<class Def>(const Def& each) {
    kind.fields.push_back(each.info);
    if (kIsAnchor<Def>) kind.anchor_fields.push_back(each.info.name);
    if (kIsAttachment<Def>) kind.attachment_fields.push_back(each.info.name);
  });
  return kind;
}

template <class... T>
std::vector<Kind> make_kinds(std::type_identity<std::variant<T...>> /*all*/) {
  return {make_kind<T>()...};
}

void use_anchor(auto& member, auto use) {
  if constexpr (requires { member.has_value(); }) {
    if (member) use(member->point);
  } else if constexpr (requires { member.is_point; }) {
    use(member.point);
  } else {
    use(member);
  }
}

void for_each_anchor(auto& definition, auto use) {
  if (!kind_of(definition).is_dependent()) return;
  std::visit(
      [&]<class T>(T& kind) {
        for_each_field<T>([&]<class Def>(const Def& each) {
          if constexpr (kIsAnchor<Def>) use_anchor(kind.*each.member, use);
        });
      },
      definition);
}

// Adds, changes or drops the object's system.
template <HasSystem T>
void set_system(const T& kind, ObjectId id, Systems& systems) {
  auto& list = systems.list<typename T::System>();
  if constexpr (requires { &T::needs_system; }) {
    if (!kind.needs_system()) return list.erase(id);
  }
  if (auto* system = list.find(id)) return system->change(kind);
  list.insert(typename T::System(id, kind));
}

void give_to_solver(physics::Engine& engine, ObjectId id, const physics::BodyDef& body) {
  engine.add_body(id, body);
}
void give_to_solver(physics::Engine& engine, ObjectId id, const physics::ShapeDef& shape) {
  engine.set_shape(id, shape);
}
void give_to_solver(physics::Engine& engine, ObjectId id, const physics::JointDef& joint) {
  engine.set_joint(id, joint);
}
void give_to_solver(physics::Engine& engine, ObjectId id, const physics::HeightMap& terrain) {
  engine.set_terrain(id, terrain);
}
void give_to_solver(physics::Engine& engine, ObjectId id, const physics::WaterDef& water) {
  physics::set_water(engine, id, water);
}
void give_to_solver(physics::Engine& engine, ObjectId id, const physics::TapDef& tap) {
  physics::set_tap(engine, id, tap);
}
void give_to_solver(physics::Engine& engine, ObjectId id, const physics::DrainDef& drain) {
  physics::set_drain(engine, id, drain);
}

}  // namespace

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> table = make_kinds(std::type_identity<Definition>{});
  return table;
}

std::vector<PointRef> anchors(const Definition& definition) {
  std::vector<PointRef> points;
  for_each_anchor(definition, [&](PointRef point) { points.push_back(point); });
  return points;
}

std::vector<PointRef*> mutable_anchors(Definition& definition) {
  std::vector<PointRef*> points;
  for_each_anchor(definition, [&](PointRef& point) { points.push_back(&point); });
  return points;
}

std::optional<Vec2> held_offset(const Definition& definition, const PointRef& anchor) {
  return std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (Builds<T, physics::JointDef>) {
          const physics::JointDef joint = kind.build();
          if (!anchor.offset && !joint.is_link()) return (joint.a.id == anchor.id ? joint.a : joint.b).offset;
        }
        return anchor.offset;
      },
      definition);
}

bool* pin_field(Definition& definition) {
  return std::visit(
      []<class T>(T& kind) -> bool* {
        if constexpr (requires { T::kPinField; }) return &(kind.*T::kPinField);
        return nullptr;
      },
      definition);
}

void follow(Definition& definition, const Definition& before, const GivenFields& given) {
  std::visit(
      [&]<class T>(T& kind) {
        if constexpr (requires { &T::follow; }) kind.follow(std::get<T>(before), given);
      },
      definition);
}

Definition complete(Definition definition, const physics::Engine& engine) {
  std::visit(
      [&]<class T>(T& kind) {
        check_fields(kind);
        if constexpr (requires { &T::complete; }) kind.complete(engine);
      },
      definition);
  return definition;
}

std::optional<IdleField> idle_field(const Definition& definition, const GivenFields& given) {
  return std::visit(
      [&]<class T>(const T& kind) -> std::optional<IdleField> {
        if constexpr (requires { &T::idle_field; }) return kind.idle_field(given);
        return std::nullopt;
      },
      definition);
}

std::optional<std::string_view> changed_fixed_field(const Definition& before, const Definition& after) {
  std::optional<std::string_view> name;
  std::visit(
      [&]<class T>(const T& kind) {
        for_each_field<T>([&](const auto& each) {
          if (!name && !each.info.live && kind.*each.member != std::get<T>(before).*each.member)
            name = each.info.name;
        });
      },
      after);
  return name;
}

void keep_old_values(Definition& listed, const Definition& stored, const GivenFields& given) {
  if (listed.index() != stored.index()) return;
  std::visit(
      [&]<class T>(T& kind) {
        for_each_field<T>([&](const auto& each) {
          if (each.old_value && *each.old_value == std::get<T>(stored).*each.member &&
              !given(each.info.name)) {
            kind.*each.member = *each.old_value;
          }
        });
      },
      listed);
}

void check_placement(const Definition& definition, const Rect& bounds) {
  std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (requires { &T::check_placement; }) kind.check_placement(bounds);
      },
      definition);
}

void check_change(const Definition& before, const Definition& after, const Rect& bounds) {
  std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (requires { &T::check_change; }) kind.check_change(std::get<T>(before), bounds);
      },
      after);
}

void check_start(const Definition& definition, const Definition* before, const physics::Engine& engine,
                 double time) {
  std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (requires { &T::check_start; }) kind.check_start(std::get_if<T>(before), engine, time);
      },
      definition);
}

Cost cost(const Definition& definition) {
  return std::visit(
      []<class T>(const T& kind) -> Cost {
        if constexpr (requires { &T::cost; }) return kind.cost();
        return {};
      },
      definition);
}

std::map<std::uint32_t, std::uint32_t> heirs_of_points(const Definition& before, const Definition& after) {
  return std::visit(
      [&]<class T>(const T& kind) -> std::map<std::uint32_t, std::uint32_t> {
        if constexpr (requires { &T::heirs_of_points; }) return kind.heirs_of_points(std::get<T>(before));
        return {};
      },
      after);
}

void add_object(const Definition& definition, ObjectId id, physics::Engine& engine, Systems& systems) {
  std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (HasSystem<T>) set_system(kind, id, systems);
        if constexpr (requires { &T::build; }) give_to_solver(engine, id, kind.build());
      },
      definition);
}

void change_object(const Definition& before, const Definition& after, ObjectId id, physics::Engine& engine,
                   Systems& systems) {
  std::visit(
      [&]<class T>(const T& kind) {
        const T& was = std::get<T>(before);
        if constexpr (Builds<T, physics::BodyDef>) {
          engine.set_material(id, kind.material());
        } else if constexpr (requires { &T::build; } && !Builds<T, physics::HeightMap>) {
          if (kind != was) give_to_solver(engine, id, kind.build());
        }
        if constexpr (requires { &T::change; }) kind.change(was, engine, id);
        if constexpr (HasSystem<T>) set_system(kind, id, systems);
      },
      after);
}

void repeat(const Definition& definition, ObjectId id, physics::Engine& engine, const Repeated& which) {
  std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (requires { &T::repeat; }) kind.repeat(engine, id, which);
        if constexpr (Builds<T, physics::ShapeDef>) put_shape_back(kind, engine, id, which);
      },
      definition);
}

bool overlaps(const Definition& definition, const LiveObject& live, const Rect& area) {
  return std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (requires { &T::overlaps; }) return kind.overlaps(live, area);
        return false;
      },
      definition);
}

std::optional<physics::Centre> moving_centre(const Definition& definition, ObjectId id,
                                             const physics::Engine& engine) {
  return std::visit(
      [&]<class T>(const T& kind) -> std::optional<physics::Centre> {
        if constexpr (Builds<T, physics::ShapeDef>) return moving_centre_of(kind, engine.centre(id));
        if constexpr (Builds<T, physics::WaterDef>) return physics::water_centre(engine, id);
        return std::nullopt;
      },
      definition);
}

std::optional<Filling> filling_of(const Definition& definition) {
  return std::visit(
      []<class T>(const T& kind) -> std::optional<Filling> {
        if constexpr (Builds<T, physics::WaterDef>) return Filling{kind.build(), kind.area()};
        return std::nullopt;
      },
      definition);
}

physics::HeightMap terrain_of(const Definition& definition) {
  return std::visit(
      []<class T>(const T& kind) -> physics::HeightMap {
        if constexpr (Builds<T, physics::HeightMap>) return kind.build();
        return {};
      },
      definition);
}

std::uint32_t grid_columns(const Definition& definition) {
  return std::visit(
      []<class T>(const T& kind) -> std::uint32_t {
        if constexpr (requires { &T::grid_columns; }) return kind.grid_columns();
        return 0;
      },
      definition);
}

std::optional<physics::ShapeDef> shape_of(const Definition& definition) {
  return std::visit(
      []<class T>(const T& kind) -> std::optional<physics::ShapeDef> {
        if constexpr (Builds<T, physics::ShapeDef>) return kind.build();
        return std::nullopt;
      },
      definition);
}

std::optional<Readings> readings(const Definition& definition, const LiveObject& live,
                                 const ReadingTime& when) {
  return std::visit(
      [&]<class T>(const T& kind) -> std::optional<Readings> {
        if constexpr (requires { &T::readings; }) return kind.readings(live, when);
        return std::nullopt;
      },
      definition);
}

void describe(const Definition& definition, const Appearance& appearance, Packer& out) {
  std::visit(
      [&]<class T>(const T& kind) {
        if constexpr (requires { &T::describe; }) kind.describe(out, appearance);
      },
      definition);
}

}  // namespace weft::world

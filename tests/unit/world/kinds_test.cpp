// What holds for every row of the table of kinds, those yet to come included.

#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "core/archive.hpp"
#include "world/world.hpp"

namespace weft::world {
namespace {

template <class Owner>
void expect_tags_without_gap() {
  std::vector<int> tags;
  for_each_field<Owner>([&]<class Value, class Accepts>(const FieldDef<Owner, Value, Accepts>& each) {
    tags.push_back(each.info.tag);
    if constexpr (std::is_same_v<Accepts, accepts::List>)
      expect_tags_without_gap<typename Value::value_type>();
  });
  std::vector<int> wanted(tags.size());
  std::iota(wanted.begin(), wanted.end(), 1);
  EXPECT_THAT(tags, ::testing::UnorderedElementsAreArray(wanted));
}

TEST(Kinds, NumberTheirFieldsFromOneWithNoGap) {
  expect_tags_without_gap<Settings>();
  for (const Kind& kind : kinds()) {
    SCOPED_TRACE(kind.name);
    std::visit([]<class T>(const T& /*blank*/) { expect_tags_without_gap<T>(); }, kind.blank);
  }
}

TEST(Kinds, KeepTheTagsThatWereReleased) {
  std::map<std::string_view, int> tags;
  for (const Kind& kind : kinds()) EXPECT_TRUE(tags.emplace(kind.name, kind.tag).second) << kind.name;
  const std::map<std::string_view, int> released{
      {"rope", 0}, {"cloth", 1}, {"soft_body", 2}, {"ball", 3},    {"circle", 4},    {"box", 5},
      {"ramp", 6}, {"link", 7},  {"emitter", 8},   {"volcano", 9}, {"particle", 10}, {"field", 11}};
  EXPECT_THAT(tags, ::testing::IsSupersetOf(released));
}

// One object of each kind, in a world where they all meet something. Dependents are last, after their
// anchors.
std::vector<Definition> one_of_each_kind() {
  return {Rope{.from = {-7, 1}, .to = {-5, 1}, .points = 6},
          Ball{.at = {-1, 1.5}, .velocity = {1, -2}},
          Cloth{.from = {-4, 1.5}, .to = {-3, 0.5}, .columns = 4, .rows = 4, .pin = ClothPins::none},
          SoftBody{.at = {1, 1.2}},
          Circle{.at = {-3.6, 0}, .radius = 0.3},
          Box{.at = {1.2, 0.3}, .size = {1, 0.4}},
          Ramp{.from = {-2, 1}, .to = {0, 0.5}},
          Emitter{.at = {0, 6}, .rate = 60},
          Volcano{.at = {4.8, 0}},
          Particle{.p0_fis = {0, 5, 0}, .fx = "t", .fy = "x", .fz = "1"},
          ForceField{.ax = "1", .ay = "x", .bounds = Rect{{-8, 0}, {1, 9}}},
          RigidBody{.at = {2.2, 2}, .size = {0.5, 0.25}, .velocity = {-1, 0}},
          Label{.at = {0, 8}, .text = "Text"},
          Link{.a = {1, 5}, .b = {2, 0}, .type = LinkType::spring, .k = 5},
          Joint{.a = {{12}}, .limits = Vec2{-10, 10}, .motor_speed = "20", .motor_max = 1},
          Force{.on = {2}, .fx = "m", .fy = "x", .torque = "1"},
          RigidBody{.at = {-6, 3}, .shape = BodyShape::polygon, .points = {{0, 0}, {1, 0}, {0, 1}}},
          Water{.from = {-3, 2.5}, .to = {-2.2, 3}, .spacing = 0.1},
          Tap{.at = {-2.6, 4}, .water = 18},
          Drain{.at = {-2.6, 0}}};
}

World world_of(const std::vector<Definition>& definitions) {
  World world;
  world.configure({.substeps = 4});
  for (const Definition& definition : definitions) world.spawn({definition});
  return world;
}

// Gives a field another value that it accepts.
template <class Value>
void alter(Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    value = !value;
  } else if constexpr (std::is_enum_v<Value>) {
    value = value == Value{} ? Value{1} : Value{};
  } else if constexpr (std::is_arithmetic_v<Value>) {
    value = static_cast<Value>(value == 0 ? 0.5 : value * 0.75);
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value += " + 1";
  } else if constexpr (std::is_same_v<Value, Vec2>) {
    value.x += 0.125;
  } else if constexpr (std::is_same_v<Value, Ring>) {
    alter(value.at(0));
  } else if constexpr (std::is_same_v<Value, std::vector<Ring>>) {
    value.push_back({{0.125, -1}, {0.125, 1}});
  } else if constexpr (std::is_same_v<Value, Rect>) {
    value.max.x -= 2;
  } else if constexpr (std::is_same_v<Value, Vec3>) {
    value[0] += 0.125;
  } else if constexpr (std::is_same_v<Value, std::vector<ParticleForce>>) {
    value.push_back({.vec = {"1", "2", "3"}});
  } else if constexpr (std::is_same_v<Value, std::vector<Trigger>>) {
    value.push_back({.conditions = {{.comparison = Condition::Comparison::greater}}});
  } else if constexpr (std::is_same_v<Value, Keys>) {
    value.forward = "d";
  } else if constexpr (requires { value.has_value(); }) {
    alter(value ? *value : value.emplace());
  } else {
    ADD_FAILURE() << "a live field of a type that this test cannot alter";
  }
}

std::uint64_t hash_after_a_second(World world) {
  while (world.tick() < kTicksPerSecond) world.step();
  return world.hash();
}

TEST(Kinds, ActOnAChangedLiveFieldAsIfItHadBeenSoFromTheStart) {
  const World start = world_of(one_of_each_kind());
  std::vector<Definition> completed;
  std::set<std::size_t> covered;
  for (const auto& [id, object] : start.objects()) {
    completed.push_back(object.definition);
    covered.insert(object.definition.index());
  }
  ASSERT_EQ(covered.size(), kinds().size()) << "add the new kind to one_of_each_kind";

  const auto check_fields_of = [&]<class T>(ObjectId id, const T& kind) {
    for_each_field<T>([&](const auto& each) {
      // Only a gear or a pulley has a ratio; joint_fields_test.cpp changes that.
      if (!each.info.live || (std::is_same_v<T, Joint> && each.info.name == "ratio")) return;
      // Only a polygon has points.
      if constexpr (std::is_same_v<decltype(each.member), Ring T::*>) {
        if ((kind.*each.member).empty()) return;
      }
      SCOPED_TRACE(fmt::format("{}.{}", T::kInfo.name, each.info.name));
      T altered = kind;
      alter(altered.*each.member);
      ASSERT_FALSE(altered == kind);
      World changed = start;
      changed.change(id, {altered});
      std::vector<Definition> definitions = completed;
      definitions[id - 1] = altered;
      EXPECT_EQ(hash_after_a_second(changed), hash_after_a_second(world_of(definitions)));
    });
  };
  for (const auto& each : start.objects()) {
    std::visit([&](const auto& kind) { check_fields_of(each.first, kind); }, each.second.definition);
  }
}

TEST(Kinds, AreStoredAndReadBack) {
  const World world = world_of(one_of_each_kind());
  for (const auto& [id, object] : world.objects()) {
    EXPECT_TRUE(unpack<Object>(pack(object)) == object) << kind_of(object.definition).name;
  }
}

}  // namespace
}  // namespace weft::world

// Making, refusing, removing and rebuilding joints and forces.

#include <gmock/gmock.h>

#include "commands/test_room.hpp"
#include "core/rotation.hpp"
#include "physics/joints.hpp"
#include "support/refusals.hpp"

namespace weft::commands {
namespace {

using testing::refuses;

class JointCommands : public ::testing::Test {
 protected:
  void SetUp() override {
    room.call("world.set", R"({"gravity": 0, "damping": 1})");
    room.spawn(R"({"kind": "body", "at": [-2, 4], "angle": 90, "velocity": [0, 1], "angular_velocity": 40})");
    room.spawn(R"({"kind": "body", "at": [2, 4], "velocity": [1, 0], "angular_velocity": -70})");
    room.spawn(R"({"kind": "ball", "at": [0, 7]})");
    room.spawn(R"({"kind": "rope", "from": [-6, 8], "to": [-4, 8], "points": 5})");
    room.spawn(R"({"kind": "box", "at": [6, 1], "size": [1, 1]})");
    room.spawn(R"({"kind": "label", "at": [0, 1], "text": "Text"})");
  }

  ObjectId add_joint(const char* fields) {
    Json params = parse_json(fields);
    params["kind"] = "joint";
    return room.call("spawn", params)["id"];
  }

  // One of each type, with ids 20 to 24, and a gear on the two hinges whose id is lower.
  void add_machine() {
    add_joint(
        R"({"id": 20, "a": 1, "at": [-2, 4.8], "limits": [-30, 60], "motor_speed": "9t", "motor_max": 2})");
    add_joint(R"({"id": 21, "a": 2, "b": 5})");
    add_joint(R"({"id": 22, "type": "slider", "a": 3, "b": 2, "axis": [1, 1]})");
    add_joint(R"({"id": 23, "type": "pulley", "a": 3, "b": 4, "over": [[0, 8.5], [-4, 8.5]], "ratio": 2})");
    add_joint(R"({"id": 24, "type": "weld", "a": 4, "b": 1, "at": [-4, 8], "break_force": 1e6})");
    add_joint(R"({"id": 10, "type": "gear", "a": 20, "b": 21, "ratio": 2})");
    room.spawn(R"({"kind": "force", "on": {"id": 1, "offset": [0.5, 0]}, "fx": "m", "local": true})");
  }

  // All that the solver was told of each joint.
  static Json solver_joints(const TestRoom& of) {
    Json all;
    for (const auto& [id, object] : of.world().objects()) {
      const physics::JointDef* joint = physics::find_joint(of.world().engine(), id);
      if (joint == nullptr) continue;
      const physics::Coupling& coupling = joint->coupling;
      all.push_back(
          Json::array({id, joint->a.id, joint->a.index, vector_json(joint->a.offset.value_or(Vec2{})),
                       joint->b.id, joint->b.index, vector_json(joint->b.offset.value_or(Vec2{})),
                       vector_json(coupling.ground.value_or(Vec2{})), vector_json(coupling.axis),
                       coupling.angle, coupling.origin, joint->length, coupling.hinges}));
    }
    return all;
  }

  const physics::JointDef& solver_joint(ObjectId id) const {
    return *physics::find_joint(room.world().engine(), id);
  }
  Vec2 place_of(const PointRef& point) const { return room.world().engine().position(point); }

  void expect_refused(const char* method, const std::string& params, const std::string& part,
                      ErrorCode code = ErrorCode::invalid_params) {
    const std::uint64_t before = room.hash();
    EXPECT_THAT([&] { room.call(method, params.c_str()); }, refuses(code, part)) << params;
    EXPECT_EQ(room.hash(), before) << params;
  }

  TestRoom room;
};

TEST_F(JointCommands, HoldBothThingsWhereTheyAreWhenItIsMade) {
  room.step(45);
  const ObjectId id = add_joint(R"({"type": "slider", "a": 1, "b": 2, "at": [0.5, 5], "axis": [0, 2]})");
  const physics::JointDef& slider = solver_joint(id);
  EXPECT_LT(distance(place_of(slider.a), {0.5, 5}), 1e-6);
  EXPECT_LT(distance(place_of(slider.b), {0.5, 5}), 1e-6);
  EXPECT_LT(distance(rotated(slider.coupling.axis, room.world().engine().pose(2).axis), {0, 1}), 1e-6);
  EXPECT_NEAR(room.get(id)["position"].get<double>(), 0, 1e-6);
  EXPECT_NEAR(room.get(add_joint(R"({"a": 1, "b": 2})"))["position"].get<double>(), 0, 1e-9);
}

TEST_F(JointCommands, GoWhereUsersExpectWithoutAt) {
  const auto made = [&](const char* fields, const char* name) { return room.get(add_joint(fields))[name]; };
  EXPECT_EQ(made(R"({"a": 1, "b": 2})", "at"), parse_json("[-2, 4]"));
  EXPECT_EQ(made(R"({"a": 1, "b": {"id": 3}})", "at"), parse_json("[0, 7]"));
  EXPECT_EQ(made(R"({"a": 1, "b": {"id": 4, "point": 2}})", "at"), parse_json("[-5, 8]"));
  EXPECT_EQ(made(R"({"a": {"id": 2, "offset": [0.5, 0]}})", "at"), parse_json("[2.5, 4]"));
  EXPECT_EQ(made(R"({"a": 1, "b": 4})", "b"), parse_json(R"({"id": 4, "point": 4})"));
  EXPECT_EQ(made(R"({"a": 4, "at": [-5.4, 8]})", "a"), parse_json(R"({"id": 4, "point": 1})"));

  const physics::JointDef pulley =
      solver_joint(add_joint(R"({"type": "pulley", "a": 1, "b": 2, "over": [[-2, 8], [2, 7]]})"));
  EXPECT_EQ(pulley.length, 7);
  EXPECT_EQ(solver_joint(add_joint(R"({"a": 3, "b": 5, "at": [6, 1]})")).coupling.ground, (Vec2{6, 1}));
}

TEST_F(JointCommands, ReadBackAsGivenAndAreNotCountedOrCutAsLinks) {
  const Json links = room.call("world.get")["counts"]["links"];
  const char* fields =
      R"({"a": 1, "b": 2, "at": [0, 4], "limits": [-5, 5], "motor_speed": 12.5, "keys": {"back": "a"}})";
  const ObjectId id = add_joint(fields);
  const Json given = parse_json(fields);
  for (const auto& each : given.items()) EXPECT_EQ(room.get(id)[each.key()], each.value());
  EXPECT_EQ(room.call("world.get")["counts"]["links"], links);
  EXPECT_EQ(room.call("tear", R"({"at": [0, 4], "radius": 0.5})")["torn"], 0);
  EXPECT_EQ(room.call("world.query", R"({"at": [0, 4]})")["objects"][0]["id"], id);
  room.call("object.remove", Json{{"id", id}});
  EXPECT_EQ(room.call("world.get")["counts"]["links"], links);
}

TEST_F(JointCommands, RefuseWhatCouldNotWorkAndChangeNothing) {
  add_joint(R"({"id": 20, "a": 1})");
  add_joint(R"({"id": 21, "a": 2, "type": "weld"})");
  add_joint(R"({"id": 22, "a": 3})");
  room.spawn(R"({"id": 23, "kind": "circle", "at": [6, 6], "radius": 0.5, "angular_velocity": 5})");
  const std::vector<std::pair<std::string, std::string>> faults{
      {R"("b": 1)", "a is missing"},
      {R"("a": 1, "b": 1)", "itself"},
      {R"("a": {"id": 1, "offset": [0.2, 0]}, "b": {"id": 1})", "itself"},
      {R"("a": {"id": 4, "point": 1}, "b": {"id": 4, "point": 1})", "itself"},
      {R"("a": 6)", "cannot be joined"},
      {R"("a": 1, "b": 20)", "cannot be joined"},
      {R"("a": 5, "b": 1)", "give it as b"},
      {R"("a": 1, "b": 23)", "a shape that moves"},
      {R"("a": "wheel")", "an object's id"},
      {R"("a": {"id": 4, "point": 5})", "points 0 to 4"},
      {R"("a": 1, "limits": [10, -10])", "the low one must come first"},
      {R"("a": 1, "type": "slider", "axis": [0, 0])", "axis"},
      {R"("a": 1, "axis": [0, 1])", "axis has no effect"},
      {R"("a": 1, "ratio": 2)", "ratio has no effect"},
      {R"("a": 1, "over": [[0, 1], [1, 1]])", "over has no effect"},
      {R"("a": 1, "type": "weld", "motor_max": 1)", "motor_max has no effect"},
      {R"("a": 1, "type": "weld", "limits": [0, 1])", "limits has no effect"},
      {R"("a": 4, "motor_max": 1)", "a point has no angle"},
      {R"("a": 1, "b": 2, "type": "pulley")", "over is missing"},
      {R"("a": 1, "type": "pulley", "over": [[0, 8], [1, 8]])", "b must be a second thing"},
      {R"("a": 1, "b": 2, "type": "pulley", "over": [[0, 8], [1, 8]], "ratio": -1)", "ratio is -1"},
      {R"("a": 20, "type": "gear")", "b is missing"},
      {R"("a": 20, "b": 20, "type": "gear")", "two different hinges"},
      {R"("a": 20, "b": 21, "type": "gear")", "id of a hinge"},
      {R"("a": 1, "b": 2, "type": "gear")", "id of a hinge"},
      {R"("a": 20, "b": 22, "type": "gear", "ratio": 0)", "ratio is 0"},
      {R"("a": 1, "motor_speed": "1/0")", "motor_speed is not finite"},
      {R"("a": 1, "motor_speed": "1/t")", "motor_speed is not finite at present"},
      {R"("a": 1, "motor_speed": "2m")", "'m' is unknown"},
      {R"("a": 1, "keys": {})", "keys names no key"},
      {R"("a": 1, "keys": {"forward": "d", "back": "KeyD"})", "the same key"},
  };
  for (const auto& [fields, part] : faults)
    expect_refused("spawn", R"({"kind": "joint", )" + fields + "}", part);
  expect_refused("spawn", R"({"kind": "joint", "a": 1, "b": 99})", "id 99", ErrorCode::not_found);
  expect_refused("spawn", R"({"kind": "force", "on": {"id": 5}})", "has no points");
  expect_refused("spawn", R"json({"kind": "force", "on": {"id": 1}, "fy": "log(0)"})json",
                 "fy is not finite");
  expect_refused("object.set", R"json({"id": 20, "motor_speed": "sqrt(t - 1)"})json", "not finite");
  expect_refused("object.set", R"({"id": 21, "motor_speed": 5})", "no effect");
  expect_refused("object.set", R"({"id": 20, "a": 2})", "a cannot change");
  expect_refused("object.push", R"({"id": 1})", "neither impulse nor force");
  expect_refused("object.push", R"({"id": 1, "impulse": [1, 0], "force": [1, 0]})", "both");
  expect_refused("object.push", R"({"id": 1, "impulse": [1, 0], "ticks": 2})", "ticks goes with force");
}

TEST_F(JointCommands, AreTheSameAfterEveryWayOfRebuildingThem) {
  room.step(45);
  add_machine();
  const Json made = solver_joints(room);
  ASSERT_EQ(made.size(), 6U);
  room.step(10);

  Json scene = room.call("scene.export");
  TestRoom exact;
  EXPECT_EQ(exact.load(scene)["warnings"], Json::array());
  scene.erase("state");
  TestRoom afresh;
  afresh.load(scene);
  EXPECT_EQ(solver_joints(exact), made);
  EXPECT_EQ(solver_joints(afresh), made);
  exact.step(30);
  room.step(30);
  EXPECT_EQ(exact.hash(), room.hash());

  for (const ObjectId id : {1, 2, 3, 4, 5, 10, 20, 22}) {
    room.call("object.remove", Json{{"id", id}});
    EXPECT_NE(solver_joints(room), made) << id;
    room.call("undo");
    EXPECT_EQ(solver_joints(room), made) << id;
  }
  room.call("world.reset", R"({"keep": true})");
  EXPECT_EQ(solver_joints(room), made);
}

TEST_F(JointCommands, TakeTheirGearsWithThem) {
  add_machine();
  room.call("object.remove", R"({"id": 1})");
  for (const ObjectId id : {10, 20, 24, 25}) EXPECT_FALSE(room.has(id)) << id;
  EXPECT_TRUE(room.has(21));

  // A gear stays away if its other hinge has gone since.
  room.as("second").call("object.remove", R"({"id": 21})");
  room.as("first").call("undo");
  for (const ObjectId id : {1, 20, 24, 25}) EXPECT_TRUE(room.has(id)) << id;
  EXPECT_FALSE(room.has(10));
}

TEST_F(JointCommands, GoWithAHingeThatWasMadeAnewWhenTheWorldRestarts) {
  add_machine();
  room.load(room.call("scene.export"));
  room.call("object.remove", R"({"id": 21})");
  add_joint(R"({"id": 21, "a": 3})");
  add_joint(R"({"id": 10, "type": "gear", "a": 20, "b": 21, "ratio": 2})");
  const Json made = solver_joints(room);
  room.call("world.reset", R"({"keep": true})");
  EXPECT_EQ(solver_joints(room), made);
}

TEST_F(JointCommands, ComeAlongWhenSomeoneUndoesAnEarlierLoad) {
  room.as("second").load(parse_json(R"({"objects": []})"));
  room.as("first").spawn(R"({"kind": "body", "at": [-2, 4]})");
  room.spawn(R"({"kind": "body", "at": [2, 4]})");
  add_joint(R"({"id": 4, "a": 1})");
  add_joint(R"({"id": 5, "a": 2})");
  add_joint(R"({"id": 3, "type": "gear", "a": 4, "b": 5})");
  room.as("second").call("undo");
  const Json gear = room.get(9);
  EXPECT_EQ(room.get(gear["a"].get<ObjectId>())["a"], 7);
  EXPECT_EQ(room.get(gear["b"].get<ObjectId>())["a"], 8);
}

TEST_F(JointCommands, HaveTheirLiveFieldsUndone) {
  const ObjectId id = add_joint(R"({"a": 1, "limits": [-5, 5]})");
  const world::Object before = room.world().object(id);
  Json changes = parse_json(
      R"({"limits": null, "motor_speed": "t", "motor_max": 3, "keys": {"forward": "w"}, "brake": true, "break_force": 9})");
  changes["id"] = id;
  room.call("object.set", changes);
  EXPECT_FALSE(solver_joint(id).coupling.limits);
  room.call("undo");
  EXPECT_TRUE(room.world().object(id) == before);
}

TEST_F(JointCommands, LetGoOfAnErasedPointUntilItComesBack) {
  const ObjectId id = add_joint(R"({"a": {"id": 4, "point": 4}, "b": 1})");
  room.spawn(R"({"kind": "force", "on": {"id": 4, "point": 4}, "fx": "1"})");
  room.call("tear", R"({"id": 4, "between": [2, 3]})");
  room.call("object.remove", R"({"id": 4, "point": 4})");
  room.step(2);
  EXPECT_EQ(room.get(id)["broken"], true);
  TestRoom loaded;
  loaded.load(room.call("scene.export"));
  EXPECT_EQ(loaded.hash(), room.hash());
  room.call("undo");
  EXPECT_EQ(room.get(id)["broken"], false);
}

}  // namespace
}  // namespace weft::commands

#include <numbers>

#include "commands/body_room.hpp"

namespace weft::commands {
namespace {

using std::numbers::pi;

Json round_points(std::size_t corners) {
  Json points = Json::array();
  for (std::size_t i = 0; i < corners; ++i)
    points.push_back(
        vector_json(exact::direction(2 * pi * static_cast<double>(i) / static_cast<double>(corners))));
  return points;
}

TEST(Body, HasTheMassAndInertiaOfItsShape) {
  const std::vector<std::tuple<const char*, double, double>> cases{
      {R"({"size": [2, 1]})", 10, 10 * 5.0 / 12},
      {R"({"shape": "disc", "radius": 1, "mass": 3})", 3, 1.5},
      {R"({"shape": "capsule", "size": [1, 1], "density": 4})", pi, pi / 8},
      {R"({"shape": "capsule", "size": [2, 4], "density": 1})", 4 + pi, 8.0 / 3 + 1.5 * pi + 8.0 / 3},
      {R"({"shape": "polygon", "points": [[0, 0], [3, 0], [0, 3]], "density": 2})", 9, 9},
      {R"({"shape": "polygon", "points": [[0, 0], [3, 0], [3, 3], [0, 3]], "density": 1,
           "holes": [[[1, 1], [2, 1], [2, 2], [1, 2]]]})",
       8, 80.0 / 6},
      {R"({"shape": "compound", "parts": [{"at": [1, 0]}, {"at": [3, 0], "angle": 30}]})", 10, 10 + 10.0 / 6},
      {R"({"shape": "disc", "mass": 2, "inertia": 0.5})", 2, 0.5}};
  for (const auto& [fields, mass, inertia] : cases) {
    BodyRoom room;
    const Json body = room.get(room.body(fields));
    EXPECT_NEAR(body["mass"], mass, 1e-9) << fields;
    EXPECT_NEAR(body["inertia"], inertia, 1e-9) << fields;
  }
}

TEST(Body, KeepsMassDensityAndInertiaInStep) {
  BodyRoom room;
  const ObjectId id = room.body(R"({"size": [3, 2]})");
  const auto three = [&] {
    const Json body = room.get(id);
    return std::vector<double>{body["mass"], body["density"], body["inertia"]};
  };
  const auto are = [](const std::vector<double>& values) {
    return ::testing::Pointwise(::testing::DoubleNear(1e-9), values);
  };
  EXPECT_THAT(three(), are({30, 5, 32.5}));
  room.set(id, R"({"mass": 12})");
  EXPECT_THAT(three(), are({12, 2, 13}));
  room.set(id, R"({"density": 4})");
  EXPECT_THAT(three(), are({24, 4, 26}));
  room.set(id, R"({"inertia": 7})");
  room.set(id, R"({"mass": 6})");
  EXPECT_THAT(three(), are({6, 1, 7}));
  room.set(id, R"({"inertia": null})");
  EXPECT_THAT(three(), are({6, 1, 6.5}));
  for (int i = 0; i < 4; ++i) room.call("undo");
  EXPECT_THAT(three(), are({12, 2, 13}));
  room.call("undo");
  EXPECT_THAT(three(), are({30, 5, 32.5}));

  const ObjectId copy = room.body(R"({"size": [3, 2], "mass": 30, "density": 5, "inertia": 32.5})");
  EXPECT_NEAR(room.set(copy, R"({"mass": 12})")["inertia"], 13, 1e-9);
}

TEST(Body, IsTheSameWhicheverWayItsOutlineIsWritten) {
  for (const char* points :
       {"[[0, 2], [1, 2], [1, 1], [2, 1], [2, 0], [0, 0]]",
        "[[1, 0], [2, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2], [0, 1], [0, 0], [1, 0]]"}) {
    BodyRoom room;
    const ObjectId id = room.body(Json{{"shape", "polygon"}, {"points", parse_json(points)}, {"angle", 90}});
    EXPECT_EQ(room.get(id)["points"], parse_json(points));
    EXPECT_NEAR(room.get(id)["mass"], 15, 1e-9);
    EXPECT_THAT(room.now(id)["at"], is_near(-5.0 / 6, 4 + 5.0 / 6));
    EXPECT_EQ(room.world().engine().rigid(id)->parts.size(), 2);
    EXPECT_EQ(room.call("world.query", R"({"at": [-0.5, 5.5]})")["objects"].size(), 1);
    EXPECT_EQ(room.call("world.query", R"({"at": [-1.5, 5.5]})")["objects"].size(), 0);
  }
}

TEST(Body, RefusesABadShapeByNameAndPlace) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"({"shape": "polygon"})", "points has no area"},
      {R"({"shape": "polygon", "points": [[0, 0], [1, 1], [2, 2], [1, 1]]})", "points has no area"},
      {R"({"shape": "polygon", "points": [[0, 0], [1, 0], [0.5, 0.00005]]})", "next to no area"},
      {R"({"shape": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]})",
       "points crosses itself at [1, 1]"},
      {R"({"shape": "polygon", "points": [[0, 0], [2, 0], [2, 2], [1, 0], [0, 2]]})", "itself at [1, 0]"},
      {R"({"shape": "polygon", "points": [[0, 0], [2, 0], [0, 2]], "holes": [[[1, 0.5], [3, 0.5], [1, 0.7]]]})",
       "holes[0] crosses points at [1.33333, 0.666667]"},
      {R"({"shape": "polygon", "points": [[0, 0], [1, 0], [0, 1]], "holes": [[[2, 2], [2, 3], [3, 2]]]})",
       "holes[0] is outside points"},
      {R"({"shape": "compound", "parts": [{}, {"shape": "polygon", "points": [[0, 0], [2, 2], [2, 0], [0, 2]]}]})",
       "parts[1].points crosses itself"},
      {R"({"shape": "compound"})", "parts is empty"},
      {R"({"shape": "compound", "parts": [{"shape": "compound"}]})", "parts[0].shape"},
      {R"({"shape": "compound", "parts": [{"radius": 1}]})", "parts[0].radius has no effect"},
      {R"({"points": [[0, 0], [1, 0], [0, 1]]})", "points has no effect"},
      {R"({"radius": 0.5})", "radius has no effect"},
      {R"({"mass": 2, "density": 3})", "give only one"},
      {R"({"size": [2, 2], "density": 1e6})", "makes its mass"},
      {R"({"size": [12, 1], "angle": 90})", "must fit in the bounds"},
      {R"({"at": [9, 4]})", "inside the bounds"},
      {R"({"layers": [17]})", "layers[0]"}};
  BodyRoom room;
  const std::uint64_t hash = room.hash();
  for (const auto& each : cases) EXPECT_THAT([&] { room.body(each.first); }, is_bad(each.second));
  EXPECT_EQ(room.hash(), hash);
}

TEST(Body, IsTakenUpToItsLimits) {
  BodyRoom room({.points = 600});
  const auto polygon = [](std::size_t corners) {
    return Json{{"shape", "polygon"}, {"points", round_points(corners)}};
  };
  const auto compound = [](std::size_t parts, const Json& part) {
    return Json{{"shape", "compound"}, {"parts", std::vector<Json>(parts, part)}};
  };
  const ObjectId id = room.body(polygon(limits::kMaxBodyCorners));
  room.body(compound(limits::kMaxCompoundParts, Json::object()));
  EXPECT_THAT([&] { room.body(polygon(limits::kMaxBodyCorners + 1)); }, is_bad("at most 512"));
  EXPECT_THAT([&] { room.body(compound(limits::kMaxCompoundParts + 1, Json::object())); },
              is_bad("at most 64"));
  EXPECT_THAT([&] { room.body(compound(57, polygon(9))); }, is_bad("513 corners"));
  EXPECT_THAT([&] { room.body(compound(27, Json::object())); },
              testing::refuses(ErrorCode::over_limit, "601 points"));

  const auto pin = [&](std::size_t i) {
    room.call("pin", Json{{"id", id}, {"offset", {0.01 * static_cast<double>(i), 0}}});
  };
  for (std::size_t i = 0; i < limits::kMaxBodyPins; ++i) pin(i);
  EXPECT_THAT([&] { pin(limits::kMaxBodyPins); }, testing::refuses(ErrorCode::over_limit, "32 pins"));
}

TEST(Body, IsPlacedTurnedAndThrownAgainAndUndoneToWhereItHadGot) {
  BodyRoom room;
  const ObjectId id = room.body(
      R"({"shape": "compound", "parts": [{"at": [1, 0]}], "velocity": [1, 0], "angular_velocity": 450})");
  room.step(60);
  const Json flown = room.now(id);
  EXPECT_THAT(flown["at"], is_near(2, 4, 1e-3));
  EXPECT_NEAR(flown["angle"], 450, 0.1);

  const Json again = room.set(id, R"({"at": [0, 4], "angle": 0})")["now"];
  EXPECT_THAT(again["at"], is_near(1, 4));
  EXPECT_EQ(again["angle"], 0);
  EXPECT_THAT(room.set(id, R"({"angle": 90, "angular_velocity": 0})")["now"]["at"], is_near(0, 5));
  room.call("undo");
  room.call("undo");
  EXPECT_EQ(room.now(id), flown);

  room.call("object.remove", Json{{"id", id}});
  room.call("undo");
  EXPECT_EQ(room.now(id), flown);
}

TEST(Body, ThatIsFixedKeepsOnlyTheMotionThatItIsGiven) {
  BodyRoom room;
  const ObjectId thrown = room.body(R"({"velocity": [3, 0]})");
  const ObjectId belt =
      room.body(R"({"at": [-4, 4], "fixed": true, "velocity": [0, 1], "angular_velocity": 30})");
  room.call("world.set", R"({"gravity": 9.81, "damping": 0.9})");
  room.set(thrown, R"({"fixed": true})");
  room.step(60);
  EXPECT_THAT(room.now(thrown)["at"], is_near(0, 4));
  EXPECT_THAT(room.now(belt)["at"], is_near(-4, 5, 1e-3));
  EXPECT_NEAR(room.now(belt)["angle"], 30, 0.01);
}

TEST(BodyPoint, IsFoundByPlaceOrByOffset) {
  BodyRoom room;
  const ObjectId id = room.body(R"({"size": [4, 1], "angle": 90})");
  EXPECT_THAT(room.call("grab", R"({"at": [0.25, 5.5]})")["offset"], is_near(1.5, -0.25));
  const ObjectId ball = room.spawn(R"({"kind": "ball", "at": [3, 5]})");
  const Json link = room.get(room.spawn(R"({"kind": "link", "a": {"at": [0, 5]}, "b": {"id": 2}})"));
  EXPECT_THAT(link["a"]["offset"], is_near(1, 0));
  EXPECT_NEAR(link["length"], 3, 1e-6);

  EXPECT_TRUE(room.call("pin", R"({"id": 1})")["pinned"]);
  EXPECT_TRUE(room.call("pin", R"({"id": 1, "offset": [1.1, 0]})")["pinned"]);
  EXPECT_EQ(room.get(id)["pins"], parse_json("[[0, 0], [1.1, 0]]"));
  EXPECT_FALSE(room.call("pin", R"({"id": 1, "offset": [0, 0]})")["pinned"]);
  EXPECT_FALSE(room.call("pin", R"({"at": [0.02, 5.1]})")["pinned"]);
  room.call("undo");
  EXPECT_EQ(room.get(id)["pins"], parse_json("[[1.1, 0]]"));

  EXPECT_TRUE(room.call("pin", Json{{"id", ball}, {"offset", {0.1, 0}}})["pinned"]);
  room.spawn(R"({"kind": "rope", "from": [-5, 5], "to": [-4, 5]})");
  EXPECT_THAT([&] { room.call("grab", R"({"id": 4, "offset": [0, 0]})"); },
              is_bad("offset is for a body or a ball"));
  EXPECT_THAT([&] { room.call("grab", R"({"at": [0, 4], "offset": [0, 0]})"); },
              is_bad("offset goes with id"));
}

TEST(Body, RestartsAsItWasPlacedWithThePinsThatItHasNow) {
  BodyRoom room;
  const ObjectId id = room.body(R"({"angle": 20, "velocity": [1, 0], "angular_velocity": 90})");
  room.call("pin", R"({"id": 1, "offset": [0.25, 0]})");
  room.call("scene.set_start");
  room.call("pin", R"({"id": 1, "offset": [0.25, 0]})");
  room.step(30);
  room.call("pin", R"({"id": 1, "offset": [0, 0.5]})");
  room.call("world.reset", R"({"keep": true})");
  EXPECT_THAT(room.now(id)["at"], is_near(0, 4));
  EXPECT_NEAR(room.now(id)["angle"], 20, 1e-9);
  EXPECT_EQ(room.get(id)["pins"], parse_json("[[0, 0.5]]"));
}

TEST(Body, IsExportedWithAndWithoutState) {
  BodyRoom room;
  room.body(R"({"shape": "disc", "mass": 2, "inertia": 0.5, "angular_velocity": 100, "layers": [2, 16]})");
  room.body(R"({"at": [3, 4], "shape": "compound", "density": 2, "static_friction": 0.9,
                "parts": [{"shape": "capsule", "size": [1, 0.2]}, {"shape": "polygon", "points": [[0, 0], [1, 0], [0, 1]]}]})");
  room.spawn(R"({"kind": "link", "type": "spring", "a": {"id": 1, "offset": [0.5, 0]}, "b": {"id": 2}})");
  room.step(20);
  Json file = room.call("scene.export");
  TestRoom other;
  EXPECT_EQ(other.load(file)["warnings"], Json::array());
  EXPECT_EQ(other.hash(), room.hash());
  file.erase("state");
  other.load(file);
  other.step(20);
  EXPECT_EQ(other.hash(), room.hash());
}

TEST(Ball, TurnsOnlyIfItRolls) {
  BodyRoom room;
  const ObjectId id = room.spawn(
      R"({"kind": "ball", "at": [0, 4], "radius": 0.5, "mass": 2, "rolls": true, "angular_velocity": 180})");
  room.step(29);
  EXPECT_NEAR(room.measure(R"({"quantity": "kinetic", "id": 1})"), 0.25 * pi * pi / 2, 1e-4);
  EXPECT_NEAR(room.now(id)["angle"], 90, 0.01);
  EXPECT_EQ(room.set(id, R"({"rolls": false})")["now"]["angular_velocity"], 0);
  EXPECT_THAT([&] { room.spawn(R"({"kind": "ball", "at": [2, 4], "angular_velocity": 9})"); },
              is_bad("rolls"));
}

TEST(Body, IsResizedAboutItsFrame) {
  BodyRoom room;
  const ObjectId id = room.body(R"({"shape": "polygon", "points": [[0, 0], [3, 0], [0, 3]], "angle": 90})");
  room.set(id, R"({"points": [[0, 0], [3, 0], [0, 1.5]]})");
  EXPECT_THAT(room.now(id)["at"], is_near(-0.5, 5));
  EXPECT_NEAR(room.get(id)["mass"].get<double>(), 5 * 2.25, 1e-9);
  EXPECT_THAT([&] { room.call("grab", R"({"at": [-2.5, 4.1], "radius": 0.1})"); },
              testing::refuses(ErrorCode::not_found, "no point"));
  EXPECT_EQ(world::World::load(room.world().save()).hash(), room.world().hash());

  EXPECT_THAT([&] { room.set(id, R"({"points": [[0, 0], [1, 1], [1, 0], [0, 1]]})"); }, is_bad("cross"));
  EXPECT_THAT([&] { room.set(id, R"({"points": [[0, 0], [30, 0], [0, 1]]})"); }, is_bad("bounds"));
  room.call("undo", "{}");
  EXPECT_THAT(room.now(id)["at"], is_near(-1, 5));
}

TEST(Shape, TellsWhereItHasMovedAndIsPutBackAndUndone) {
  BodyRoom room;
  const ObjectId id = room.spawn(
      R"({"kind": "box", "at": [0, 4], "size": [2, 1], "angle": 10, "velocity": [1, 0], "angular_velocity": 30})");
  room.step(59);
  EXPECT_NEAR(room.measure(R"({"quantity": "x", "id": 1})"), 1, 1e-9);
  const Json moved = room.now(id);
  EXPECT_NEAR(moved["angle"], 40, 1e-9);
  EXPECT_EQ(room.set(id, R"({"friction": 1})")["now"], moved);

  const Json back = room.set(id, R"({"at": [0, 4]})")["now"];
  EXPECT_THAT(back["at"], is_near(0, 4));
  EXPECT_EQ(back["angle"], moved["angle"]);
  EXPECT_EQ(room.set(id, R"({"at": [3, 3], "angle": 10})")["now"]["angle"], 10);
  room.call("undo");
  room.call("undo");
  EXPECT_EQ(room.now(id), moved);
  room.call("object.remove", Json{{"id", id}});
  room.call("undo");
  EXPECT_EQ(room.now(id), moved);
  room.call("world.reset", R"({"keep": true})");
  EXPECT_THAT(room.now(id)["at"], is_near(0, 4));
}

TEST(Shape, SweepsToANewPlaceUnlessItIsBeingArranged) {
  using Moves = std::vector<std::pair<const char*, const char*>>;
  // Of a ball that the shape would push.
  const auto speed_after = [](const Moves& moves) {
    BodyRoom room;
    room.spawn(R"({"kind": "box", "at": [0, 4], "size": [1, 1]})");
    room.spawn(R"({"kind": "ball", "at": [0.71, 4], "restitution": 1})");
    room.call("scene.set_start");
    for (const auto& [method, params] : moves) room.call(method, params);
    return room.measure(R"({"quantity": "vx", "id": 2})");
  };
  const std::pair pause{"world.pause", "{}"};
  const std::pair nudge{"object.set", R"({"id": 1, "at": [0.04, 4]})"};
  const std::pair shove{"object.set", R"({"id": 1, "at": [0.08, 4]})"};
  EXPECT_NEAR(speed_after({shove}), 2 * 4.8, 0.2);
  EXPECT_NEAR(speed_after({pause, nudge}), 2 * 2.4, 0.1);
  EXPECT_NEAR(speed_after({pause, shove}), 0, 0.1);
  EXPECT_NEAR(speed_after({pause, nudge, {"world.resume", "{}"}}), 0, 0.1);
  EXPECT_NEAR(speed_after({shove, {"world.reset", R"({"keep": true})"}}), 0, 0.1);
  EXPECT_NEAR(speed_after({pause, shove, {"undo", "{}"}, {"world.resume", "{}"}, {"redo", "{}"}}), 0, 0.1);
}

TEST(Layers, DecideWhatEachKindMeets) {
  for (const char* support :
       {R"({"kind": "box", "at": [0, 2], "size": [4, 1]})",
        R"({"kind": "circle", "at": [0, 1.5], "radius": 1})",
        R"({"kind": "ramp", "from": [-2, 2.5], "to": [2, 2.5]})", R"({"kind": "volcano", "at": [0, 0]})",
        R"({"kind": "ball", "at": [0, 1.5], "radius": 1, "pinned": true})",
        R"({"kind": "body", "at": [0, 2], "fixed": true})",
        R"({"kind": "soft_body", "at": [0, 1.25], "shape": "box", "size": [2.5, 2.5]})",
        R"({"kind": "rope", "from": [-1, 2.5], "to": [1, 2.5], "pin": "both"})",
        R"({"kind": "cloth", "from": [-1, 2.5], "to": [1, 2], "pin": "edge"})"}) {
    const auto height_on = [&](const char* layers) -> double {
      TestRoom room;
      room.call("object.set", Json{{"id", room.spawn(support)}, {"layers", parse_json(layers)}});
      room.spawn(R"({"kind": "body", "at": [0, 3.2], "size": [0.3, 0.3], "layers": [2, 16]})");
      room.step(70);
      return room.get(2)["now"]["at"][1];
    };
    EXPECT_GT(height_on("[3, 16]"), 2) << support;
    EXPECT_NEAR(height_on("[1, 3]"), 0.15, 0.01) << support;
  }
}

TEST(StaticFriction, OfTheBoundsHoldsWhatSlidingFrictionWouldNot) {
  TestRoom room;
  room.call("world.set", R"({"gravity": 10, "friction": 0.2, "static_friction": 0.6})");
  room.spawn(
      R"({"kind": "body", "at": [0, 0.1], "size": [1, 0.2], "friction": 0.2, "static_friction": 0.6})");
  room.step(10);
  room.call("world.set", R"({"wind": 5})");
  room.step(60);
  EXPECT_NEAR(room.get(1)["now"]["at"][0], 0, 1e-3);
  room.call("world.set", R"({"static_friction": null})");
  room.step(60);
  EXPECT_GT(room.get(1)["now"]["at"][0], 1);
}

TEST(Quantities, TellHowThingsTurnAndWhatTheyCarry) {
  BodyRoom room;
  room.body(R"({"shape": "disc", "radius": 1, "mass": 2, "velocity": [3, 0], "angular_velocity": 90})");
  room.spawn(R"({"kind": "ball", "at": [5, 1], "mass": 1, "velocity": [0, 2]})");
  room.spawn(R"({"p0_fis": [0, 1, 0], "v0_fis": [1, 0, 0], "mass": 4})");
  room.body(R"({"at": [-5, 4], "fixed": true, "velocity": [0, 1]})");
  EXPECT_NEAR(room.measure(R"({"quantity": "angle", "id": 1})"), 1.5, 1e-3);
  EXPECT_NEAR(room.measure(R"({"quantity": "y", "id": 1, "offset": [1, 0]})"), 4 + std::sin(3 * pi / 180),
              1e-4);
  EXPECT_NEAR(room.measure(R"({"quantity": "angular_velocity", "id": 1})"), 90, 1e-3);
  EXPECT_NEAR(room.measure(R"({"quantity": "momentum_x"})"), 10, 1e-4);
  EXPECT_NEAR(room.measure(R"({"quantity": "momentum_x", "id": 3})"), 4, 1e-4);
  EXPECT_NEAR(room.measure(R"({"quantity": "momentum_y"})"), 2, 1e-4);
  EXPECT_NEAR(room.measure(R"({"quantity": "angular_momentum", "id": 1})"), pi / 2 - 24, 1e-3);
  EXPECT_NEAR(room.measure(R"({"quantity": "angular_momentum"})"), pi / 2 - 24 + 10 - 4, 1e-3);
  EXPECT_NEAR(room.measure(R"({"quantity": "energy", "id": 1})"), 9 + pi * pi / 8, 1e-3);
  EXPECT_NEAR(room.measure(R"({"quantity": "kinetic", "id": 3})"), 2, 1e-6);
  EXPECT_THAT([&] { room.measure(R"({"quantity": "angle"})"); }, is_bad("id"));
  EXPECT_THAT([&] { room.measure(R"({"quantity": "angle", "id": 3})"); }, is_bad("particle"));
  EXPECT_THAT([&] { room.measure(R"({"quantity": "energy", "offset": [0, 0]})"); }, is_bad("offset"));
}

}  // namespace
}  // namespace weft::commands

#include <numbers>
#include <numeric>

#include "commands/body_room.hpp"
#include "core/random.hpp"

namespace weft::commands {
namespace {

constexpr const char* kCupFields = R"({"shape": "polygon", "density": 1,
  "points": [[-1.5, -1], [1.5, -1], [1.5, 2], [0.5, 2], [0.5, 0], [-0.5, 0], [-0.5, 2], [-1.5, 2]]})";
constexpr const char* kFrameFields = R"({"shape": "polygon", "density": 1,
  "points": [[-2, -2], [2, -2], [2, 2], [-2, 2]], "holes": [[[-1, -1], [1, -1], [1, 1], [-1, 1]]]})";

Json slice(TestRoom& room, Vec2 from, Vec2 to) {
  return room.call("tear", Json{{"from", vector_json(from)}, {"to", vector_json(to)}})
      .value("pieces", Json::array());
}

// As the page does it.
void slice_by_hand(TestRoom& room, const std::vector<Vec2>& corners) {
  constexpr std::uint32_t kStrokes = 37;
  Json trail = Json::array();
  for (std::size_t leg = 1; leg < corners.size(); ++leg) {
    for (std::uint32_t i = 0; i < kStrokes; ++i) {
      const auto place = [&](std::uint32_t k) {
        return vector_json(world::interpolate(corners[leg - 1], corners[leg], k, kStrokes));
      };
      room.call("tear",
                Json{{"from", place(i)}, {"to", place(i + 1)}, {"trail", trail}, {"gesture", "hand"}});
      trail.push_back(place(i));
    }
  }
}

std::vector<double> body_masses(TestRoom& room) {
  std::vector<double> masses;
  for (const auto& [id, object] : room.world().objects()) {
    if (room.get(id)["kind"] == "body") masses.push_back(room.get(id)["mass"]);
  }
  std::ranges::sort(masses);
  return masses;
}

auto weigh(const std::vector<double>& masses, double tolerance = 1e-6) {
  return ::testing::Pointwise(::testing::DoubleNear(tolerance), masses);
}

TEST(Slice, DividesEachShapeWhereItGoesRightThrough) {
  struct Case {
    const char* fields;
    Vec2 from;
    Vec2 to;
    std::vector<double> masses;
  };
  constexpr double kPi = std::numbers::pi;
  const char* const box = R"({"size": [2, 1], "density": 1})";
  const char* const bench = R"({"shape": "compound", "density": 1, "parts": [
    {"size": [3, 1]}, {"at": [-1, -1]}, {"at": [1, -1]}, {"at": [1, 1.1], "shape": "disc"}]})";
  const std::vector<Case> cases{
      {box, {0.5, 0}, {0.5, 9}, {0.5, 1.5}},
      {box, {-2, 3}, {2, 5}, {1, 1}},
      {box, {0, 4.5}, {0, 3.501}, {1, 1}},
      {box, {0, 9}, {0, 3.6}, {2}},
      {box, {0, 4.4}, {0, 0}, {2}},
      {box, {-3, 4.5}, {3, 4.5}, {2}},
      {box, {-3, 3.5}, {3, 3.5}, {2}},
      {box, {0.998, 0}, {0.998, 9}, {2}},
      {box, {0, 4}, {0, 4}, {2}},
      {R"({"size": [0.4, 0.002], "mass": 1})", {0.1, 3}, {0.1, 5}, {0.25, 0.75}},
      {R"({"shape": "disc", "radius": 1, "density": 2})", {-2, 2}, {2, 6}, {kPi, kPi}},
      {R"({"shape": "capsule", "size": [4, 2], "density": 1})", {-3, 3}, {3, 5}, {2 + kPi / 2, 2 + kPi / 2}},
      {kCupFields, {-3, 5}, {3, 5}, {1, 1, 5}},
      {kCupFields, {-3, 5}, {0, 5}, {1, 6}},
      {kCupFields, {-3, 5}, {1, 5}, {1, 6}},
      {kCupFields, {-3, 4}, {3, 4}, {2, 2, 3}},
      {kCupFields, {3, 4}, {-3, 4}, {2, 2, 3}},
      {kFrameFields, {-3, 4}, {3, 4}, {6, 6}},
      {kFrameFields, {-3, 4}, {0, 4}, {12}},
      {kFrameFields, {-3, 5.5}, {3, 5.5}, {2, 10}},
      {bench, {0, 0}, {0, 9}, {2.5, 2.5 + kPi / 4}},
      {bench, {-3, 3}, {3, 3}, {0.5, 0.5, 4 + kPi / 4}},
      {bench, {-3, 3.5}, {3, 3.5}, {1, 1, 3 + kPi / 4}},
      {bench, {-3, 4.55}, {3, 4.55}, {5 + kPi / 4}}};
  for (const Case& each : cases) {
    SCOPED_TRACE(&each - cases.data());
    BodyRoom room;
    room.body(each.fields);
    const Json pieces = slice(room, each.from, each.to);
    EXPECT_EQ(pieces.size(), each.masses.size() > 1 ? each.masses.size() : 0);
    EXPECT_THAT(body_masses(room), weigh(each.masses));
  }
}

TEST(Slice, KeepsMaterialPlaceAndMotion) {
  BodyRoom room;
  room.body(R"({"size": [3, 1], "mass": 6, "velocity": [1, 0.5], "angular_velocity": 4000, "color": "teal",
                "friction": 0.2, "static_friction": 0.3, "restitution": 0.7, "layers": [3]})");
  room.step(60);
  const physics::Momentum momentum = room.world().momentum();
  const double energy = room.world().energy().kinetic;
  const Json whole = room.get(1);
  const Json pieces = slice(room, {1.3, 0}, {1.2, 9});
  ASSERT_EQ(pieces.size(), 2);
  for (const ObjectId id : pieces) {
    const Json piece = room.get(id);
    EXPECT_EQ(piece["shape"], "polygon");
    EXPECT_NEAR(piece["density"], 2, 1e-9);
    EXPECT_EQ(piece["now"]["angle"], whole["now"]["angle"]);
    for (const char* field : {"color", "friction", "static_friction", "restitution", "layers"})
      EXPECT_EQ(piece[field], whole[field]);
  }
  EXPECT_NEAR(distance(room.world().momentum().linear, momentum.linear), 0, 1e-4);
  EXPECT_NEAR(room.world().momentum().angular, momentum.angular, 1e-3);
  EXPECT_NEAR(room.world().energy().kinetic, energy, 1e-6 * energy);
}

TEST(Slice, HandsLinksPinsAndGrabsToThePieceThatHoldsThemAndOneUndoHandsThemBack) {
  BodyRoom room;
  room.body(R"({"size": [4, 1]})");
  room.spawn(R"({"kind": "ball", "at": [0, 7], "pinned": true})");
  const ObjectId left = room.spawn(R"({"kind": "link", "a": {"id": 1}, "b": {"id": 2}})");
  const ObjectId right = room.spawn(R"({"kind": "link", "a": {"id": 2}, "b": {"id": 1, "offset": [2, 0]}})");
  room.call("pin", R"({"at": [1.5, 4]})");
  const Json grab = room.call("grab", R"({"at": [-1, 4]})");
  const Json whole = room.get(1);

  const Json result = room.call("tear", R"({"from": [1, 0], "to": [1, 6]})");
  EXPECT_EQ(result["torn"], 2);
  const Json larger = room.get(room.get(left)["a"]["id"]);
  const Json smaller = room.get(room.get(right)["b"]["id"]);
  EXPECT_THAT(larger["now"]["at"], is_near(-0.5, 4));
  EXPECT_THAT(smaller["now"]["at"], is_near(1.5, 4));
  EXPECT_EQ(room.get(left)["a"]["offset"], parse_json("[0, 0]"));
  EXPECT_EQ(smaller["pins"], parse_json("[[1.5, 0]]"));
  EXPECT_EQ(larger["pins"], Json::array());
  EXPECT_TRUE(room.get(right)["broken"]);
  room.call("release", Json{{"grab", grab["grab"]}, {"velocity", {0, 0}}});

  room.call("undo");
  EXPECT_EQ(room.get(1), whole);
  EXPECT_EQ(room.count(), 4);
  EXPECT_EQ(room.get(right)["b"]["id"], 1);
  EXPECT_FALSE(room.get(right)["broken"]);
  room.call("redo");
  EXPECT_EQ(room.get(smaller["id"]), smaller);
  EXPECT_EQ(room.get(left)["a"]["id"], larger["id"]);
}

TEST(Slice, HandsOverJointsWithTheirPositionsAndGearsAndForces) {
  BodyRoom room;
  room.body(R"({"size": [4, 1]})");
  room.body(R"({"at": [0, 7], "shape": "disc"})");
  const ObjectId hinge = room.spawn(R"({"kind": "joint", "a": 1, "at": [1.5, 4]})");
  const ObjectId axle = room.spawn(R"({"kind": "joint", "a": 2})");
  const ObjectId gear = room.spawn(R"({"kind": "joint", "type": "gear", "a": 3, "b": 4})");
  const ObjectId pulley =
      room.spawn(R"({"kind": "joint", "type": "pulley", "a": 1, "b": 2, "over": [[0, 8], [1, 8]]})");
  const ObjectId force = room.spawn(R"({"kind": "force", "on": {"at": [-1.5, 4]}, "fy": 1})");
  room.set(1, R"({"angle": 10})");
  const Json before = room.get(hinge);
  const Json pieces = slice(room, {1, 0}, {1, 6});
  ASSERT_EQ(pieces.size(), 2);

  const Json hinged = room.get(room.get(hinge)["a"]);
  const Json pushed = room.get(room.get(force)["on"]["id"]);
  EXPECT_LT(hinged["mass"], pushed["mass"]);
  EXPECT_EQ(room.get(hinge)["position"], before["position"]);
  EXPECT_EQ(room.get(pulley)["a"], (Json{{"id", pushed["id"]}, {"point", 0}, {"offset", {0, 0}}}));
  EXPECT_EQ(room.get(gear)["b"], axle);
  room.call("undo");
  EXPECT_EQ(room.get(hinge), before);
  EXPECT_EQ(room.count(), 7);

  const Json halves = slice(room, {-1, 0}, {-1, 6});
  const ObjectId weld =
      room.call("spawn", Json{{"kind", "joint"}, {"type", "weld"}, {"a", halves[0]}, {"b", halves[1]}})["id"];
  room.call("world.reset", R"({"keep": true})");
  EXPECT_FALSE(room.has(weld));
  EXPECT_EQ(room.count(), 7);
}

TEST(Slice, IsUndoneWithWhatOthersHaveCutFromItsPieces) {
  BodyRoom room;
  room.body(R"({"size": [2, 2]})");
  slice(room, {0, 0}, {0, 9});
  EXPECT_EQ(slice(room.as("second"), {-3, 4}, {3, 4}).size(), 4);
  room.as("first").call("undo");
  EXPECT_THAT(body_masses(room), weigh({20}));
  EXPECT_TRUE(room.as("second").call("undo")["skipped"]);
  room.as("first").call("redo");
  EXPECT_THAT(body_masses(room), weigh({5, 5, 5, 5}));
}

TEST(Slice, ByHandCutsFromWhereTheBladeWentIn) {
  BodyRoom stack;
  for (const double y : {3, 4, 5}) stack.body(Json{{"at", {0, y}}});
  slice_by_hand(stack, {{0.25, 6}, {0.25, 2}});
  EXPECT_THAT(body_masses(stack), weigh({1.25, 1.25, 1.25, 3.75, 3.75, 3.75}));
  stack.call("undo");
  EXPECT_THAT(body_masses(stack), weigh({5, 5, 5}));

  const auto after = [](const char* fields, const std::vector<Vec2>& corners) {
    BodyRoom room;
    room.body(fields);
    slice_by_hand(room, corners);
    return body_masses(room);
  };
  EXPECT_THAT(after(kCupFields, {{-3, 5}, {3, 5}}), weigh({1, 1, 5}));
  EXPECT_THAT(after(kFrameFields, {{-3, 4}, {3, 4}}), weigh({6, 6}));
  EXPECT_THAT(after("{}", {{-1, 4}, {0, 4}, {0, 5}}), weigh({0.625, 4.375}));
  EXPECT_THAT(after("{}", {{-1, 4}, {0, 4}, {-1, 4}}), weigh({5}));
  EXPECT_THAT(after("{}", {{-1, 4}, {-0.4, 4}, {-1, 4}, {0, 6}, {1, 4}, {0.4, 4}, {1, 4}}), weigh({5}));
}

TEST(Slice, IsMendedByARestartUnlessTheStartHasIt) {
  BodyRoom room;
  room.body(R"({"size": [4, 1], "velocity": [0, 1]})");
  room.spawn(R"({"kind": "ball", "at": [2, 8]})");
  room.step(30);
  const ObjectId link = room.spawn(R"({"kind": "link", "a": {"at": [2, 4.5]}, "b": {"id": 2}})");
  ASSERT_THAT(room.now(1)["at"], is_near(0, 4.5, 1e-3));
  slice(room, {0, 0}, {0, 9});
  slice(room, {1, 0}, {1, 9});
  room.call("pin", R"({"at": [-1.5, 4.5]})");
  BodyRoom loaded;
  loaded.load(room.call("scene.export"));

  room.call("world.reset", R"({"keep": true})");
  EXPECT_THAT(body_masses(room), weigh({20}));
  EXPECT_THAT(room.now(1)["at"], is_near(0, 4));
  EXPECT_THAT(room.get(1)["pins"][0], is_near(-1.5, 0, 1e-3));
  EXPECT_EQ(room.get(link)["a"]["id"], 1);

  slice(loaded, {-1, 0}, {-1, 9});
  loaded.call("world.reset", R"({"keep": true})");
  EXPECT_THAT(body_masses(loaded), weigh({5, 5, 10}));
}

TEST(Slice, AtRandomInATumblingHeapKeepsTheMassAndIsAllUndone) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    BodyRoom room;
    room.call("world.set", R"({"gravity": 9.81, "damping": 0.995, "bounds": [-4, 0, 4, 14]})");
    room.set(room.body(kCupFields), R"({"at": [-2, 7], "angular_velocity": 50})");
    room.set(room.body(kFrameFields), R"({"at": [1.8, 2.5]})");
    room.body(R"({"at": [-2, 1], "shape": "capsule", "size": [3, 1]})");
    room.body(R"({"at": [2, 7], "shape": "compound", "parts": [{"size": [3, 0.4]},
                  {"at": [-1, -0.3], "shape": "disc"}, {"at": [1, 0.5], "angle": 30}]})");
    room.spawn(R"({"kind": "link", "type": "string", "a": {"id": 1}, "b": {"id": 4}})");
    const std::vector<double> whole = body_masses(room);
    const auto total = [](const std::vector<double>& masses) {
      return std::accumulate(masses.begin(), masses.end(), 0.0);
    };
    for (int cut = 0; cut < 10; ++cut) {
      const auto place = [&] { return Json{random.between(-5, 5), random.between(-2, 8)}; };
      room.call("tear", Json{{"from", place()}, {"to", place()}, {"gesture", "all"}});
      room.step(8);
    }
    EXPECT_GT(room.count(), 5);
    EXPECT_NEAR(total(body_masses(room)), total(whole), 1e-3);

    world::World twin = world::World::load(room.world().save());
    room.step(1);
    twin.step();
    EXPECT_EQ(twin.hash(), room.hash());
    room.call("undo");
    EXPECT_EQ(body_masses(room), whole);
    EXPECT_EQ(room.get(5)["b"]["id"], 4);
  }
}

TEST(Slice, PastALimitIsRefusedAndChangesNothing) {
  BodyRoom room({.objects = 4});
  room.body();
  room.body(R"({"at": [0, 6]})");
  room.spawn(R"({"kind": "rope", "from": [-1, 2], "to": [1, 2]})");
  const std::uint64_t hash = room.hash();
  EXPECT_THAT([&] { slice(room, {0, 0}, {0, 9}); }, testing::refuses(ErrorCode::over_limit, "5 objects"));
  EXPECT_EQ(room.hash(), hash);
  EXPECT_EQ(slice(room, {0, 0}, {0, 5}).size(), 2);
}

}  // namespace
}  // namespace weft::commands

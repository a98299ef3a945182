#include <nlohmann/json.hpp>

#include "commands/test_room.hpp"
#include "physics/water.hpp"
#include "support/refusals.hpp"

namespace weft::commands {
namespace {

using ::testing::HasSubstr;
using testing::refuses;

// 200 particles.
constexpr const char* kPuddle = R"({"kind": "water", "from": [0, 0], "to": [2, 1], "spacing": 0.1})";

class WaterCommands : public ::testing::Test {
 protected:
  std::size_t all_water() const { return physics::water_particles(room.world().engine()); }

  // In an order of their own, since those that come back go to the end.
  Json sorted_places(ObjectId id) {
    Json places = room.get(id)["positions"];
    std::sort(places.begin(), places.end());
    return places;
  }

  void expect_refused(const char* method, const char* params, ErrorCode code, const std::string& part) {
    const std::uint64_t hash = room.hash();
    EXPECT_THAT([&] { room.call(method, params); }, refuses(code, part)) << method << params;
    EXPECT_EQ(room.hash(), hash);
  }

  TestRoom room;
};

TEST_F(WaterCommands, GiveAWatersStateAndCountItsParticles) {
  const Json water = room.get(room.spawn(kPuddle));
  EXPECT_EQ(water["count"], 200);
  EXPECT_EQ(water["positions"].size(), 200);
  EXPECT_EQ(water["velocities"].size(), 200);
  EXPECT_NEAR(water["now"]["at"][0].get<double>(), 1, 0.01);
  EXPECT_EQ(room.call("world.get")["counts"]["particles"], 200);
  EXPECT_FALSE(room.get(room.spawn(R"({"kind": "water", "from": [0, 0], "to": [0, 0]})")).contains("now"));
  EXPECT_EQ(room.get(room.spawn(R"({"kind": "tap", "at": [0, 3], "rate": 0})"))["status"], "off");
}

TEST_F(WaterCommands, RefuseAFillThatLeavesNoParticle) {
  constexpr ErrorCode kInvalid = ErrorCode::invalid_params;
  room.spawn(R"({"kind": "box", "at": [0, 2], "size": [3, 3]})");
  expect_refused("spawn", R"({"kind": "water", "from": [3, 1], "to": [5, 1.01]})", kInvalid, "no particle");
  expect_refused("spawn", R"({"kind": "water", "from": [3, 1], "to": [3, 2]})", kInvalid, "no particle");
  expect_refused("spawn", R"({"kind": "water", "from": [9, 1], "to": [10, 2]})", kInvalid, "bounds");
  expect_refused("spawn", R"({"kind": "water", "from": [-1, 1], "to": [1, 3]})", kInvalid, "is taken");
}

TEST_F(WaterCommands, RefuseWhatMakesNoSenseForWater) {
  constexpr ErrorCode kInvalid = ErrorCode::invalid_params;
  room.spawn(kPuddle);
  room.spawn(R"({"kind": "ball", "at": [0, 5]})");
  room.spawn(R"({"kind": "tap", "at": [3, 5]})");
  expect_refused("pin", R"({"id": 1})", kInvalid, "kind water, which has no points");
  expect_refused("object.push", R"({"id": 1, "impulse": [1, 0]})", kInvalid, "has no points");
  expect_refused("object.remove", R"({"id": 1, "point": 3})", kInvalid, "has no points");
  expect_refused("spawn", R"({"kind": "link", "a": {"id": 1}, "b": {"id": 2}})", kInvalid, "has no points");
  expect_refused("spawn", R"({"kind": "joint", "a": 2, "b": 1})", kInvalid, "b");
  expect_refused("grab", R"({"id": 1})", kInvalid, "give it with at");
  expect_refused("object.set", R"({"id": 1, "spacing": 0.2})", kInvalid, "cannot change");
  expect_refused("object.set", R"({"id": 3, "velocity": [30, 30]})", kInvalid, "at most 30");
  expect_refused("object.set", R"({"id": 3, "at": [0, -1]})", kInvalid, "inside the bounds");
  expect_refused("world.step", R"({"record": [{"quantity": "x", "id": 1, "point": 2}]})", kInvalid,
                 "no points");
}

TEST_F(WaterCommands, EraseAsOneStepAGesture) {
  const ObjectId id = room.spawn(kPuddle);
  const Json whole = sorted_places(id);
  std::size_t erased = 0;
  // More touches than one action holds.
  for (int i = 0; i < 40; ++i) {
    const Json touch{
        {"at", {0.05 + 0.1 * (i % 20), i < 20 ? 0.25 : 0.65}}, {"radius", 0.11}, {"gesture", "g"}};
    erased += room.call("water.erase", touch)["particles"].get<std::size_t>();
  }
  EXPECT_EQ(erased, 120);
  const Json left = sorted_places(id);
  EXPECT_EQ(left.size(), 80);

  const int edits = room.edits;
  EXPECT_EQ(room.call("water.erase", R"({"at": [5, 5]})")["particles"], 0);
  EXPECT_EQ(room.edits, edits);

  EXPECT_EQ(room.call("undo")["method"], "water.erase");
  EXPECT_EQ(sorted_places(id), whole);
  room.call("redo");
  EXPECT_EQ(sorted_places(id), left);
}

TEST_F(WaterCommands, SkipTheUndoOfAnErasureWhoseWaterHasGone) {
  room.spawn(kPuddle);
  room.call("water.erase", R"({"at": [1, 0.5]})");
  room.as("second").call("object.remove", R"({"id": 1})");
  room.spawn(R"({"kind": "water", "id": 1, "from": [0, 0], "to": [0, 0]})");
  EXPECT_EQ(room.as("first").call("undo")["skipped"], true);
  EXPECT_EQ(all_water(), 0);
}

TEST_F(WaterCommands, UndoARemovalWithTheParticlesAsTheyWereAndCountThem) {
  const ObjectId id = room.spawn(kPuddle);
  room.step(20);
  const Json before = room.get(id);
  room.call("object.remove", Json{{"id", id}});
  EXPECT_GT(room.undo_book().bytes(), 200 * limits::kSavedWaterParticleBytes);
  room.call("undo");
  EXPECT_EQ(room.get(id), before);
  room.call("undo");
  EXPECT_EQ(all_water(), 0);
  room.call("redo");
  EXPECT_EQ(room.get(id), before);
  room.call("water.erase", R"({"at": [0, 0], "radius": 20})");
  EXPECT_GT(room.undo_book().bytes(), 200 * sizeof(physics::WaterParticle));
}

TEST_F(WaterCommands, UndoAResetWithoutWhatTheTapHasPouredSince) {
  room.load(parse_json(R"({"objects": [{"kind": "tap", "at": [0, 3], "rate": 1}]})"));
  room.step(20);
  const std::uint64_t poured = room.hash();
  room.call("world.reset");
  EXPECT_EQ(all_water(), 0);
  room.step(10);
  room.call("undo");
  EXPECT_EQ(room.hash(), poured);
}

TEST_F(WaterCommands, StirWhereNoPointIsInReach) {
  const ObjectId ball = room.spawn(R"({"kind": "ball", "at": [0.3, 0.5], "radius": 0.1})");
  const ObjectId water = room.spawn(kPuddle);
  EXPECT_EQ(room.call("grab", R"({"at": [0.5, 0.5]})")["id"], ball);
  expect_refused("grab", R"({"at": [5, 5]})", ErrorCode::not_found, "no point");
  for (const char* params : {R"({"at": [1.5, 0.5], "gesture": "g"})", R"({"id": 2, "at": [0.5, 0.5]})"}) {
    const Json hand = room.call("grab", params);
    EXPECT_EQ(hand["id"], water);
    EXPECT_EQ(hand["stirs"], true);
    EXPECT_EQ(room.call("world.get")["counts"]["grabs"], 2);
    const Json drag{{"grab", hand["grab"]}, {"to", {1, 0.5}}};
    EXPECT_THAT([&] { room.as("second").call("drag", drag); }, refuses(ErrorCode::forbidden));
    room.as("first").call("drag", drag);
    room.call("release", Json{{"grab", hand["grab"]}});
    EXPECT_EQ(room.call("world.get")["counts"]["grabs"], 1);
  }
  EXPECT_EQ(room.call("undo")["method"], "spawn");
}

TEST_F(WaterCommands, FindWaterWhereItIsNow) {
  room.spawn(kPuddle);
  room.spawn(R"({"kind": "tap", "at": [4, 4]})");
  room.spawn(R"({"kind": "drain", "at": [-4, 1], "radius": 0.5})");
  const auto kinds_at = [&](double x, double y) {
    std::string found;
    const Json result = room.call("world.query", Json{{"at", {x, y}}});
    for (const Json& object : result["objects"]) found += object["kind"].get<std::string>();
    return found;
  };
  EXPECT_EQ(kinds_at(1, 0.5), "water");
  EXPECT_EQ(kinds_at(4, 4), "tap");
  EXPECT_EQ(kinds_at(-4.4, 1), "drain");
  EXPECT_EQ(kinds_at(-4.4, 1.4), "");
  room.call("water.erase", R"({"at": [1, 0.5]})");
  EXPECT_EQ(kinds_at(1, 0.5), "");
}

TEST_F(WaterCommands, MeasureAWaterByItsCentreOfMass) {
  room.call("world.set", R"({"damping": 1})");
  room.spawn(R"({"kind": "water", "from": [0, 6], "to": [2, 7], "spacing": 0.1})");
  room.spawn(R"({"kind": "water", "from": [0, 0], "to": [0, 0]})");
  const Json row = room.call("world.step", R"({"ticks": 30, "every": 30, "record": [
      {"quantity": "vy", "id": 1}, {"quantity": "momentum_y", "id": 1}, {"quantity": "x", "id": 1},
      {"quantity": "x", "id": 2}, {"quantity": "energy", "id": 2}]})")["series"]["rows"][0];
  EXPECT_NEAR(row[2].get<double>(), -9.81 / 2, 0.01);
  EXPECT_NEAR(row[3].get<double>(), 20 * row[2].get<double>(), 1e-6);
  EXPECT_NEAR(row[4].get<double>(), 1, 0.01);
  EXPECT_TRUE(row[5].is_null());
  EXPECT_EQ(row[6], 0);
}

TEST_F(WaterCommands, ExportWhatATapPouredWithStateAndAnEmptyWaterWithout) {
  room.spawn(R"({"kind": "tap", "at": [0, 3], "rate": 1})");
  room.step(20);
  const std::uint64_t hash = room.hash();
  Json file = room.call("scene.export");
  EXPECT_TRUE(room.load(file)["warnings"].empty());
  EXPECT_EQ(room.hash(), hash);

  file.erase("state");
  EXPECT_TRUE(room.load(file)["warnings"].empty());
  EXPECT_EQ(room.get(2)["count"], 0);
  room.step(20);
  EXPECT_EQ(room.hash(), hash);
}

TEST_F(WaterCommands, FillAFilesWaterRoundWhatIsListedAfterIt) {
  const Json water = parse_json(kPuddle);
  const Json box = parse_json(R"({"kind": "box", "at": [1, 0.25], "size": [1, 0.5]})");
  room.load({{"objects", {box, water}}});
  const Json places = sorted_places(2);
  EXPECT_LT(places.size(), 200);
  room.load({{"objects", {water, box}}});
  EXPECT_EQ(sorted_places(1), places);
}

TEST_F(WaterCommands, WarnOfAnExportedWaterThatTheBoundsHaveLeft) {
  room.spawn(kPuddle);
  room.call("world.set", R"({"bounds": [-8, 0, -1, 9]})");
  Json file = room.call("scene.export");
  file.erase("state");
  EXPECT_THAT(room.load(file)["warnings"].dump(), HasSubstr("objects[0] is empty"));
  EXPECT_EQ(room.get(1)["count"], 0);
  file.erase("format");
  EXPECT_THAT([&] { room.load(file); }, refuses(ErrorCode::invalid_params, "inside the bounds"));
}

}  // namespace
}  // namespace weft::commands

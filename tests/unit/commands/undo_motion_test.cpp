#include <gtest/gtest.h>

#include "commands/test_room.hpp"
#include "support/refusals.hpp"

namespace weft::commands {
namespace {

class UndoOfMotion : public ::testing::Test {
 protected:
  void spawn_cloth() {
    room.spawn(R"({"kind": "cloth", "from": [-1, 8], "to": [1, 6], "columns": 11, "rows": 11})");
    room.step(120);
  }
  Json undo() { return room.call("undo")["method"]; }
  Json motion(ObjectId id) {
    const Json object = room.get(id);
    return {object["positions"], object["velocities"], object["pins"]};
  }
  std::size_t links(ObjectId id) { return room.get(id)["links"].size(); }

  void pull(const char* grab_params, Vec2 to) {
    const Json grab = room.call("grab", grab_params)["grab"];
    room.call("drag", Json{{"grab", grab}, {"to", {to.x, to.y}}});
    room.step(60);
    room.call("release", Json{{"grab", grab}});
    room.step(10);
  }

  TestRoom room;
};

TEST_F(UndoOfMotion, PutsASetBallBackWhereItLay) {
  for (const char* change :
       {R"({"id": 1, "at": [0, 5]})", R"({"id": 1, "at": [3, 7]})", R"({"id": 1, "velocity": [0, 0]})",
        R"({"id": 1, "velocity": [4, 4]})", R"({"id": 1, "pinned": true})"}) {
    room.load(parse_json(R"({"objects": [{"kind": "ball", "at": [0, 5]}]})"));
    room.step(30);
    const Json before = room.get(1);
    room.call("object.set", change);
    room.step(10);
    const Json after = room.get(1);
    EXPECT_EQ(room.call("undo"), parse_json(R"({"method": "object.set"})")) << change;
    EXPECT_EQ(room.get(1), before) << change;
    room.call("redo");
    EXPECT_EQ(room.get(1), after) << change;
  }
}

TEST_F(UndoOfMotion, PutsAParticleBackInMidFlight) {
  room.spawn(R"({"p0_fis": [0, 5, 0], "v0_fis": [1, 0, 0]})");
  room.step(30);
  const Json before = room.get(1);
  room.call("object.set", R"({"id": 1, "p0_fis": [2, 2, 2]})");
  undo();
  EXPECT_EQ(room.get(1), before);
}

TEST_F(UndoOfMotion, LeavesABallWhereSomeoneElseHasPlacedItSince) {
  room.spawn(R"({"kind": "ball", "at": [0, 5]})");
  room.call("object.set", R"({"id": 1, "at": [1, 5]})");
  room.as("other").call("object.set", R"({"id": 1, "at": [2, 5]})");
  EXPECT_EQ(room.as("first").call("undo")["skipped"], true);
  EXPECT_EQ(room.get(1)["now"]["at"], parse_json("[2, 5]"));
}

TEST_F(UndoOfMotion, HangsAFallenClothUpWhereItHung) {
  spawn_cloth();
  const Json before = motion(1);
  const std::size_t whole = links(1);
  room.call("pin", R"({"id": 1, "point": 10})");
  room.step(180);
  EXPECT_EQ(undo(), "pin");
  EXPECT_EQ(motion(1), before);
  room.step(120);
  EXPECT_EQ(links(1), whole);
}

TEST_F(UndoOfMotion, MendsARipAndPutsTheClothBack) {
  spawn_cloth();
  const Json before = motion(1);
  const std::size_t whole = links(1);
  pull(R"({"id": 1, "point": 115, "gesture": "pull"})", {6, 1});
  const std::size_t ripped = links(1);
  ASSERT_LT(ripped, whole);

  EXPECT_EQ(undo(), "grab");
  EXPECT_EQ(motion(1), before);
  EXPECT_EQ(links(1), whole);
  room.call("redo");
  EXPECT_EQ(links(1), ripped);
  undo();
  room.step(120);
  EXPECT_EQ(links(1), whole);
}

TEST_F(UndoOfMotion, LeavesOthersTearsAndPins) {
  spawn_cloth();
  const std::size_t whole = links(1);
  pull(R"({"id": 1, "point": 115, "gesture": "pull"})", {6, 1});
  room.as("other").call("tear", R"({"id": 1, "between": [4, 5]})");
  room.call("pin", R"({"id": 1, "point": 33})");
  const Json pinned_at = room.get(1)["positions"][33];
  room.as("first").call("undo");
  EXPECT_EQ(links(1), whole - 1);
  EXPECT_EQ(room.get(1)["positions"][33], pinned_at);
}

TEST_F(UndoOfMotion, PutsBackWhatHangsFromTheGrabbedBallAndMendsItsLink) {
  room.load(parse_json(R"({"objects": [
    {"kind": "ball", "at": [0, 8], "pinned": true}, {"kind": "ball", "at": [0, 7]}, {"kind": "ball", "at": [0, 6]},
    {"kind": "link", "a": {"id": 1}, "b": {"id": 2}, "break_force": 50},
    {"kind": "link", "a": {"id": 2}, "b": {"id": 3}}]})"));
  const Json before{motion(2), motion(3)};
  pull(R"({"id": 3, "gesture": "pull"})", {5, 2});
  ASSERT_EQ(room.get(4)["broken"], true);
  undo();
  EXPECT_EQ((Json{motion(2), motion(3)}), before);
  EXPECT_EQ(room.get(4)["broken"], false);
}

TEST_F(UndoOfMotion, MakesAStepOfAScriptsDragOnlyIfItTears) {
  spawn_cloth();
  const std::size_t whole = links(1);
  pull(R"({"id": 1, "point": 115})", {0.1, 6.1});
  pull(R"({"id": 1, "point": 115})", {6, 1});
  EXPECT_EQ(undo(), "grab");
  EXPECT_EQ(links(1), whole);
  EXPECT_EQ(undo(), "spawn");
}

TEST_F(UndoOfMotion, GivesUpOnlyTheNamedGestureAndLeavesNoRedo) {
  spawn_cloth();
  const auto give_up = [&] { room.call("undo", R"({"gesture": "stroke"})"); };
  EXPECT_THAT(give_up, testing::refuses(ErrorCode::not_found));
  room.call("object.remove", R"({"id": 1, "gesture": "stroke"})");
  give_up();
  EXPECT_TRUE(room.has(1));
  EXPECT_THAT(give_up, testing::refuses(ErrorCode::not_found));
  EXPECT_THAT([&] { room.call("redo"); }, testing::refuses(ErrorCode::not_found));
}

TEST_F(UndoOfMotion, ErasesOnePieceAtATimeAndBringsEachBack) {
  room.spawn(R"({"kind": "rope", "from": [0, 5], "to": [5, 5], "points": 6})");
  room.call("tear", R"({"id": 1, "between": [2, 3]})");
  const Json before = room.get(1);
  room.call("object.remove", R"({"id": 1, "point": 4})");
  EXPECT_EQ(room.get(1)["erased"], parse_json("[3, 4, 5]"));
  EXPECT_THAT([&] { room.call("grab", R"({"id": 1, "point": 4})"); },
              testing::refuses(ErrorCode::not_found, "erased"));
  room.call("object.remove", R"({"id": 1, "point": 0})");
  EXPECT_FALSE(room.has(1));
  undo();
  undo();
  EXPECT_EQ(room.get(1), before);
}

}  // namespace
}  // namespace weft::commands

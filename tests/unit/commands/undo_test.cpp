#include <gtest/gtest.h>

#include "commands/test_room.hpp"
#include "support/refusals.hpp"

namespace weft::commands {
namespace {

class Undo : public ::testing::Test {
 protected:
  ObjectId spawn_ball() { return room.spawn(R"({"kind": "ball", "at": [5, 5]})"); }
  ObjectId spawn_rope() {
    return room.spawn(R"({"kind": "rope", "from": [0, 5], "to": [2, 5], "points": 5})");
  }
  Json undo() { return room.call("undo")["method"]; }
  Json redo() { return room.call("redo")["method"]; }
  const world::Settings& settings() { return room.world().settings(); }

  int undo_all() {
    for (int steps = 0;; ++steps) {
      try {
        undo();
      } catch (const Refusal&) {
        return steps;
      }
    }
  }

  TestRoom room;
};

TEST_F(Undo, WalksBackAndForthThroughEveryKindOfEdit) {
  const auto picture = [&] {
    Json all = room.call("world.set");
    for (const auto& [id, object] : room.world().objects()) all[std::to_string(id)] = room.get(id);
    return all;
  };
  const std::vector<std::pair<const char*, const char*>> edits{
      {"spawn", R"({"kind": "rope", "from": [0, 5], "to": [2, 5], "points": 5})"},
      {"spawn", R"({"kind": "ball", "at": [2, 4]})"},
      {"spawn", R"({"kind": "link", "a": {"id": 1, "point": 4}, "b": {"id": 2}})"},
      {"object.set", R"({"id": 3, "break_force": 9, "color": "red"})"},
      {"object.set", R"({"id": 2, "pinned": true, "radius": 0.3})"},
      {"pin", R"({"id": 1, "point": 2})"},
      {"tear", R"({"from": [0, 5.5], "to": [3, 4]})"},
      {"world.set", R"({"gravity": 3, "bounds": [-9, 0, 9, 9]})"},
      {"object.remove", R"({"id": 1})"},
      {"scene.load", R"({"name": "pendulums"})"},
      {"object.remove", R"({"id": 2})"},
      {"world.reset", "{}"},
  };
  std::vector<Json> pictures{picture()};
  for (const auto& [method, params] : edits) {
    room.call(method, params);
    pictures.push_back(picture());
  }
  for (int round = 0; round < 2; ++round) {
    for (std::size_t i = edits.size(); i-- > 0;) {
      ASSERT_EQ(room.call("undo"), (Json{{"method", edits[i].first}}));
      ASSERT_EQ(picture(), pictures[i]) << "after undoing edit " << i;
    }
    for (std::size_t i = 0; i < edits.size(); ++i) {
      ASSERT_EQ(room.call("redo"), (Json{{"method", edits[i].first}}));
      ASSERT_EQ(picture(), pictures[i + 1]) << "after redoing edit " << i;
    }
  }
}

TEST_F(Undo, BringsARemovedObjectBackInMidFlight) {
  spawn_rope();
  room.step(20);
  const Json before = room.get(1);
  room.call("object.remove", R"({"id": 1})");
  room.step(20);
  undo();
  EXPECT_EQ(room.get(1), before);
}

TEST_F(Undo, TakesBackOnlyTheCallersOwnSpawnAndTear) {
  spawn_rope();
  const ObjectId mine = spawn_ball();
  room.call("tear", R"({"id": 1, "between": [0, 1]})");
  room.as("other").call("tear", R"({"at": [1, 5], "radius": 2})");
  const ObjectId theirs = spawn_ball();

  room.as("first");
  EXPECT_EQ(undo(), "tear");
  EXPECT_EQ(room.get(1)["links"], parse_json("[[0, 1, 0.5]]"));
  EXPECT_EQ(undo(), "spawn");
  EXPECT_FALSE(room.has(mine));
  EXPECT_TRUE(room.has(theirs));
}

TEST_F(Undo, LeavesAFieldThatSomeoneElseHasSetSince) {
  spawn_ball();
  room.call("world.set", R"({"gravity": 1, "wind": 1})");
  room.call("object.set", R"({"id": 1, "friction": 1, "restitution": 1})");
  room.as("other").call("world.set", R"({"wind": 2, "gust": 2})");
  room.call("object.set", R"({"id": 1, "friction": 2})");

  room.as("first");
  undo();
  undo();
  EXPECT_EQ(room.get(1)["friction"], 2);
  EXPECT_EQ(room.get(1)["restitution"], world::Ball{}.restitution);
  EXPECT_EQ(settings(), (world::Settings{.wind = 2, .gust = 2}));
}

TEST_F(Undo, SaysSoWhenNothingIsLeftOfAStepAndGoesNoFurther) {
  spawn_rope();
  spawn_ball();
  room.as("other").call("object.remove", R"({"id": 2})");
  EXPECT_EQ(room.as("first").call("undo"), parse_json(R"({"method": "spawn", "skipped": true})"));
  EXPECT_TRUE(room.has(1));
}

TEST_F(Undo, SparesSomeoneElsesObjectThatTookTheSameId) {
  spawn_ball();
  room.as("other").call("object.remove", R"({"id": 1})");
  room.spawn(R"({"kind": "ball", "at": [1, 1], "id": 1})");
  room.as("first").call("undo");
  EXPECT_TRUE(room.has(1));
}

TEST_F(Undo, WaitsWhileSomeoneElsesLoadStands) {
  spawn_ball();
  room.as("other").call("scene.load", R"({"name": "pendulums"})");
  EXPECT_THAT([&] { room.as("first").call("undo"); }, testing::refuses(ErrorCode::not_found, "loaded"));
  room.as("other").call("undo");
  EXPECT_EQ(room.as("first").call("undo")["method"], "spawn");
  EXPECT_TRUE(room.world().objects().empty());
}

TEST_F(Undo, OfALoadRestoresTheExactWorldAndItsStart) {
  const std::uint64_t start = room.hash();
  spawn_rope();
  room.step(40);
  const std::uint64_t before = room.hash();
  room.call("scene.load", R"({"name": "cloth"})");
  room.step(5);
  undo();
  EXPECT_EQ(room.hash(), before);
  room.call("world.reset");
  EXPECT_EQ(room.hash(), start);
}

TEST_F(Undo, OfAResetKeepsWhatOthersBuiltAfterIt) {
  spawn_rope();
  room.call("world.reset");
  room.as("other").spawn(R"({"kind": "ball", "at": [4, 8], "pinned": true})");
  spawn_ball();
  room.spawn(R"({"kind": "link", "a": {"id": 1}, "b": {"id": 2}})");
  room.call("world.set", R"({"wind": 4})");

  room.as("first").call("undo");
  EXPECT_EQ(room.get(1)["kind"], "rope");
  EXPECT_EQ(room.get(2)["pinned"], true);
  EXPECT_EQ(room.get(4)["a"]["id"], 2);
  EXPECT_EQ(room.get(4)["b"]["id"], 3);
  EXPECT_EQ(settings().wind, 4);
}

TEST_F(Undo, TakesAGestureBackAsOneStep) {
  spawn_rope();
  for (int i = 0; i < 4; ++i)
    room.call("tear", Json{{"id", 1}, {"between", {i, i + 1}}, {"gesture", "slice"}});
  for (int i = 0; i < 1000; ++i) room.call("world.set", Json{{"gravity", i / 100.0}, {"gesture", "slide"}});
  room.call("world.set", R"({"gravity": 20, "gesture": "another"})");

  undo();
  EXPECT_EQ(settings().gravity, 9.99);
  undo();
  EXPECT_EQ(settings().gravity, 9.81);
  EXPECT_EQ(undo(), "tear");
  EXPECT_EQ(room.get(1)["pieces"], 1);
  redo();
  EXPECT_EQ(room.get(1)["pieces"], 5);
}

TEST_F(Undo, SplitsAGestureOfTooManyUnlikeEdits) {
  spawn_ball();
  for (std::size_t i = 0; i <= limits::kGestureEdits; ++i) room.call("pin", R"({"id": 1, "gesture": "g"})");
  EXPECT_EQ(undo_all(), 3);
}

TEST_F(Undo, ForgetsRedoAfterAnEditButNotAfterACommandThatChangedNothing) {
  spawn_ball();
  undo();
  room.call("tear", R"({"at": [0, 0]})");
  room.call("world.set", R"({"gravity": 9.81})");
  EXPECT_EQ(redo(), "spawn");
  undo();
  spawn_ball();
  EXPECT_THAT([&] { redo(); }, testing::refuses(ErrorCode::not_found));
}

TEST_F(Undo, KeepsAStepThatALimitRefuses) {
  TestRoom small({.objects = 1});
  small.spawn(R"({"kind": "ball", "at": [0, 1]})");
  small.call("object.remove", R"({"id": 1})");
  small.as("other").spawn(R"({"kind": "ball", "at": [0, 1]})");
  EXPECT_THAT([&] { small.as("first").call("undo"); }, testing::refuses(ErrorCode::over_limit));
  small.as("other").call("undo");
  small.as("first").call("undo");
  EXPECT_TRUE(small.has(1));
}

TEST_F(Undo, RemembersABoundedNumberOfStepsAndCallers) {
  for (std::size_t i = 0; i <= limits::kUndoSteps; ++i) room.call("world.set", Json{{"seed", i + 2}});
  EXPECT_EQ(undo_all(), limits::kUndoSteps);

  for (std::size_t i = 0; i <= limits::kUndoCallers; ++i)
    room.as(std::to_string(i)).call("world.set", Json{{"seed", i}});
  room.as("0");
  EXPECT_EQ(undo_all(), 0);
  room.as("1");
  EXPECT_EQ(undo_all(), 1);
}

TEST_F(Undo, StaysWithinItsMemoryAtTheCostOfWhoeverHoldsMost) {
  room.as("other").call("world.set", R"({"substeps": 8})");
  room.as("first").spawn(R"({"kind": "cloth", "from": [-5, 8], "to": [5, 1], "columns": 200, "rows": 200})");
  room.call("scene.set_start");
  const std::size_t resets = limits::kUndoBytes / room.world().save().size() + 2;
  ASSERT_LT(resets, limits::kUndoSteps);
  for (std::size_t i = 0; i < resets; ++i) room.call("world.reset");
  EXPECT_LE(room.undo_book().bytes(), limits::kUndoBytes);
  EXPECT_GT(room.undo_book().bytes(), limits::kUndoBytes / 2);
  EXPECT_THAT([&] { room.as("other").call("undo"); }, testing::refuses(ErrorCode::not_found, "reset"));
}

}  // namespace
}  // namespace weft::commands

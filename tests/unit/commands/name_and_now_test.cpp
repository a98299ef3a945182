#include <gtest/gtest.h>

#include "commands/test_room.hpp"
#include "support/refusals.hpp"

namespace weft::commands {
namespace {

TEST(Name, IsSetUndoneExportedAndListed) {
  TestRoom room;
  room.spawn(R"({"kind": "box", "at": [0, 1], "size": [1, 1], "name": "Shelf"})");
  room.call("object.set", R"({"id": 1, "name": "<b>棚</b>"})");

  TestRoom other;
  Json file = room.call("scene.export");
  file.erase("state");
  other.load(file);
  EXPECT_EQ(other.call("world.get", R"({"detail": true})")["objects"],
            parse_json(R"([{"id": 1, "kind": "box", "name": "<b>棚</b>"}])"));
  EXPECT_EQ(other.call("world.get")["objects"], parse_json(R"([{"id": 1, "kind": "box"}])"));

  room.call("undo");
  EXPECT_EQ(room.get(1)["name"], "Shelf");
}

TEST(Name, IsLimitedInCharactersAndNotInBytes) {
  TestRoom room;
  room.spawn(R"({"kind": "ball", "at": [0, 1]})");
  std::string name;
  for (std::size_t i = 0; i < limits::kObjectNameLength; ++i) name += "𠮷";
  const auto rename = [&] { room.call("object.set", Json{{"id", 1}, {"name", name}}); };
  rename();
  name += "a";
  EXPECT_THAT(rename, testing::refuses(ErrorCode::invalid_params, "100 characters"));
}

TEST(Now, FollowsTheMotionWhileTheFieldsStayAsPlaced) {
  TestRoom room;
  room.call("world.set", R"({"gravity": 0, "damping": 1})");
  room.spawn(R"({"kind": "ball", "at": [0, 5], "velocity": [2, 1]})");
  room.spawn(R"({"kind": "soft_body", "at": [-4, 2], "velocity": [2, 1]})");
  room.spawn(R"({"p0_fis": [1, 1, 1], "v0_fis": [2, 1, 0]})");
  room.step(60);

  const Json objects = room.call("world.get", R"({"detail": true})")["objects"];
  const std::array<Vec2, 3> expected{{{2, 6}, {-2, 3}, {3, 2}}};
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Json& now = objects[i]["now"];
    EXPECT_EQ(now, room.get(i + 1)["now"]);
    EXPECT_NEAR(now["at"][0], expected.at(i).x, 1e-3);
    EXPECT_NEAR(now["at"][1], expected.at(i).y, 1e-3);
    EXPECT_NEAR(now["velocity"][0], 2, 1e-3);
    EXPECT_NEAR(now["angle"], 0, 0.01);
  }
  EXPECT_EQ(room.get(1)["at"], parse_json("[0, 5]"));
  EXPECT_EQ(room.call("spawn", room.get(3))["id"], 4) << "a particle's result is still PData";
}

TEST(ObjectSet, ChecksANewRadiusAgainstTheBounds) {
  TestRoom room;
  room.spawn(R"({"kind": "ball", "at": [7, 8]})");
  room.call("world.set", R"({"bounds": [-2, 0, 2, 4]})");
  EXPECT_THAT([&] { room.call("object.set", R"({"id": 1, "radius": 2.1})"); },
              testing::refuses(ErrorCode::invalid_params, "must fit in the bounds"));
  EXPECT_EQ(room.call("object.set", R"({"id": 1, "radius": 1.9})")["radius"], 1.9);
}

}  // namespace
}  // namespace weft::commands

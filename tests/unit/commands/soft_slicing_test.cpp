#include <gmock/gmock.h>

#include "commands/test_room.hpp"

namespace weft::commands {
namespace {

class SoftSlicing : public ::testing::Test {
 protected:
  SoftSlicing() : blob(room.spawn(R"({"kind": "soft_body", "at": [0, 2]})")) {}

  int slice(double x = 0.1) { return room.call("tear", Json{{"from", {x, 0}}, {"to", {x, 4}}})["torn"]; }
  std::size_t pieces() { return room.get(blob)["pieces"]; }
  std::size_t points() { return room.get(blob)["positions"].size(); }

  // In square metres, of the smallest piece.
  double least_area() {
    const Json state = room.get(blob);
    double least = 1e9;
    for (const Json& outline : state["outlines"]) {
      world::Ring ring;
      for (const std::size_t point : outline)
        ring.push_back({state["positions"][point][0], state["positions"][point][1]});
      least = std::min(least, world::moments_of(ring).area);
    }
    EXPECT_EQ(state["outlines"].size(), state["pieces"]);
    return least;
  }

  TestRoom room;
  ObjectId blob;
};

TEST_F(SoftSlicing, KeepsTheIdAndThePointsAndUndoPutsAllBack) {
  const Json whole = room.get(blob);
  EXPECT_GT(slice(), 0);
  const Json cut = room.get(blob);
  EXPECT_EQ(cut["pieces"], 2);
  EXPECT_EQ(cut["outline"], whole["outline"]);
  for (std::size_t i = 0; i < 25; ++i) EXPECT_EQ(cut["positions"][i], whole["positions"][i]);
  room.step(90);
  const Json apart = room.get(blob);
  room.call("undo");
  EXPECT_EQ(room.get(blob), whole);
  EXPECT_EQ(room.world().engine().totals().points, 25U);
  EXPECT_EQ(room.world().engine().totals().intact_links, 48U);
  room.call("redo");
  EXPECT_EQ(room.get(blob)["positions"], apart["positions"]);
  EXPECT_EQ(pieces(), 2U);
}

TEST_F(SoftSlicing, InStrokesIsOneCutAndOneStepOfUndo) {
  TestRoom once;
  once.spawn(R"({"kind": "soft_body", "at": [0, 2]})");
  const int torn = once.call("tear", R"({"from": [0.1, 1], "to": [0.1, 3]})")["torn"];
  Json trail = Json::array();
  int sum = 0;
  for (int i = 0; i < 32; ++i) {
    const Json from{0.1, 1 + i / 16.0};
    sum += room.call("tear", Json{{"from", from},
                                  {"to", {0.1, 1 + (i + 1) / 16.0}},
                                  {"trail", trail},
                                  {"gesture", "g"}})["torn"]
               .get<int>();
    trail.push_back(from);
  }
  EXPECT_EQ(sum, torn);
  EXPECT_EQ(room.hash(), once.hash());
  room.call("undo");
  EXPECT_EQ(pieces(), 1U);
}

TEST_F(SoftSlicing, WithoutATrailNicksItAndThenCutsItCleanly) {
  EXPECT_GT(room.call("tear", R"({"from": [0.1, 1], "to": [0.1, 2]})")["torn"], 0);
  EXPECT_EQ(pieces(), 1U);
  EXPECT_LT(room.get(blob)["links"].size(), 48U);
  EXPECT_GT(room.call("tear", R"({"from": [0.1, 2], "to": [0.1, 3]})")["torn"], 0);
  EXPECT_EQ(pieces(), 2U);
  // The segment of a disc of radius 0.5 beyond 0.1 from its centre, less what a 24-gon lacks.
  EXPECT_NEAR(least_area(), 0.289, 0.002);
}

TEST_F(SoftSlicing, RoundAPlaceOrLinkByLinkLeavesFilledPiecesToo) {
  for (const char* params : {R"({"at": [0.5, 2], "radius": 0.3})", R"({"at": [0, 2], "radius": 0.3})",
                             R"({"at": [0, 2], "radius": 2})"}) {
    EXPECT_GT(room.call("tear", params)["torn"], 0);
    EXPECT_EQ(pieces(), 2U);
    EXPECT_GT(least_area(), 0.03);
    room.call("undo");
  }
  for (const int other : {2, 24, 4}) {
    EXPECT_EQ(pieces(), 1U);
    EXPECT_GT(room.call("tear", Json{{"id", blob}, {"between", {3, other}}})["torn"], 0);
  }
  EXPECT_EQ(pieces(), 2U);
  EXPECT_GT(least_area(), 0.3);
}

TEST_F(SoftSlicing, LetsAPieceBeErasedAndTheOtherCutAgain) {
  slice();
  room.call("object.remove", Json{{"id", blob}, {"point", 0}});
  EXPECT_EQ(pieces(), 1U);
  const Json erased = room.get(blob)["erased"];
  EXPECT_EQ(slice(0.3), 0);
  EXPECT_GT(slice(-0.2), 0);
  EXPECT_EQ(pieces(), 2U);
  EXPECT_EQ(room.get(blob)["erased"], erased);
  EXPECT_EQ(world::World::load(room.world().save()).hash(), room.hash());
  for (const std::size_t left : {1, 2, 1}) {
    room.call("undo");
    EXPECT_EQ(pieces(), left);
  }
  EXPECT_EQ(room.world().engine().totals().points, 25U);
  EXPECT_EQ(room.world().engine().totals().intact_links, 48U);
}

TEST_F(SoftSlicing, IsExportedWithALinkOnItsFace) {
  slice();
  const ObjectId ball = room.spawn(R"({"kind": "ball", "at": [2, 2]})");
  room.call("spawn",
            Json{{"kind", "link"}, {"a", {{"id", blob}, {"point", points() - 1}}}, {"b", {{"id", ball}}}});
  room.step(50);
  for (const bool state : {true, false}) {
    TestRoom other;
    Json scene = room.call("scene.export");
    if (!state) scene.erase("state");
    other.load(scene);
    EXPECT_EQ(other.get(blob)["pieces"], 2);
    EXPECT_EQ(other.hash() == room.hash(), state);
  }
}

TEST_F(SoftSlicing, IsUndoneByAResetThatKeepsWhatWasTiedToItsFace) {
  const Json whole = room.get(blob);
  slice();
  const ObjectId ball = room.spawn(R"({"kind": "ball", "at": [2, 2]})");
  const ObjectId link = room.call(
      "spawn",
      Json{{"kind", "link"}, {"a", {{"id", blob}, {"point", points() - 1}}}, {"b", {{"id", ball}}}})["id"];
  room.call("grab", Json{{"id", blob}, {"point", points() - 2}});
  room.call("object.push", Json{{"id", blob}, {"point", points() - 3}, {"force", {1, 0}}, {"ticks", 100}});
  room.step(20);
  room.call("world.reset", R"({"keep": true})");
  EXPECT_EQ(room.get(blob), whole);
  EXPECT_LT(room.get(link)["a"]["point"], 25);
  room.step(20);
}

TEST_F(SoftSlicing, FromBeforeTheStartOutlastsAReset) {
  slice();
  room.call("scene.set_start");
  const Json start = room.get(blob);
  slice(-0.2);
  room.step(30);
  room.call("world.reset", R"({"keep": true})");
  EXPECT_EQ(room.get(blob), start);
}

TEST_F(SoftSlicing, IsMendedBySettingItsCutsAndABadCutIsRefused) {
  slice();
  room.call("grab", Json{{"id", blob}, {"point", points() - 2}});
  room.step(60);
  const std::uint64_t hash = room.hash();
  for (const char* cuts : {"[[[2, 0], [2, 1]]]", "[[[0, 0]]]"}) {
    EXPECT_THAT(
        [&] {
          room.call("object.set", Json{{"id", blob}, {"cuts", parse_json(cuts)}});
        },
        ::testing::ThrowsMessage<Refusal>(::testing::HasSubstr("cuts[0]")));
  }
  EXPECT_EQ(room.hash(), hash);
  room.call("object.set", Json{{"id", blob}, {"cuts", Json::array()}});
  room.step(120);
  EXPECT_EQ(points(), 25U);
  EXPECT_NEAR(least_area(), 0.776, 0.005);
}

}  // namespace
}  // namespace weft::commands

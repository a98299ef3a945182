#include <gtest/gtest.h>

#include "commands/scenes.hpp"
#include "commands/test_room.hpp"
#include "support/refusals.hpp"

namespace weft::commands {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class SceneFiles : public ::testing::Test {
 protected:
  std::vector<std::string> load(const Json& scene) { return room.load(scene)["warnings"]; }

  // Every kind of object, in motion.
  Json export_busy_world() {
    load(R"({"name": "busy", "settings": {"wind": 0.5}, "objects": [
        {"kind": "rope", "from": [0, 8], "to": [2, 8], "color": "teal"},
        {"kind": "ball", "at": [2.5, 8], "radius": 0.2},
        {"kind": "link", "a": {"at": [2, 8]}, "b": {"id": 2}, "type": "spring", "k": 40, "break_force": 900},
        {"kind": "box", "at": [-3, 1], "size": [2, 0.4], "angle": 10},
        {"kind": "soft_body", "at": [-3, 2.2], "shape": "box", "size": [0.8, 0.6], "velocity": [0.1, -1]},
        {"kind": "cloth", "from": [4, 8], "to": [6, 6], "pin": 4},
        {"kind": "circle", "at": [5, 5.5], "radius": 0.7},
        {"kind": "ramp", "from": [-7, 5], "to": [-5, 4]},
        {"kind": "emitter", "at": [-5, 7]},
        {"kind": "volcano", "at": [3, 0]},
        {"p0_fis": [0, 3, 0], "fx": "random() * sin(t) / 2"},
        {"kind": "field", "ax": "0.1 * y", "ay": "0"}],
      "controls": [{"label": "Power", "id": 10, "field": "power", "min": 0.2, "max": 3}],
      "plots": [[{"quantity": "tension", "id": 3}]]})");
    room.call("tear", R"({"at": [5, 7]})");
    room.call("pin", R"({"id": 1, "point": 3})");
    room.step(25);
    return room.call("scene.export");
  }

  void expect_refused(const Json& scene, const std::string& message,
                      ErrorCode code = ErrorCode::invalid_params) {
    const int edits = room.edits;
    EXPECT_THAT([&] { room.load(scene); }, testing::refuses(code, message)) << excerpt(scene);
    EXPECT_EQ(room.edits, edits);
  }

  TestRoom room;
};

TEST_F(SceneFiles, AFileAsPeopleWriteItLoadsLikeACleanOne) {
  load(
      R"({"format": "weft-scene", "version": 1, "settings": {"gravity": -1.5, "substeps": 8, "sleep": false},
           "objects": [{"kind": "cloth", "id": 4, "from": [0, 5], "to": [1, 4], "pin": 2}]})");
  const std::uint64_t clean = room.hash();
  EXPECT_THAT(
      load("\xEF\xBB\xBF// Mine\r\n"
           R"({"version": "1", "settings": {"gravity": "−1.5", "substeps": " 8", "sleep": "False",},)"
           R"( "objects": [{"kind": "Cloth ", "id": "4", "from": ["0", "+5"], "to": [1, 4], "pin": "2"},]})"),
      ElementsAre());
  EXPECT_EQ(room.hash(), clean);
}

TEST_F(SceneFiles, IdsCountUpInOrderAndLinksMayComeFirst) {
  load(R"({"objects": [{"kind": "link", "a": {"id": 2}, "b": {"id": 3}}, {"kind": "ball", "at": [0, 1]},
                       {"kind": "ball", "at": [1, 1], "id": 2}, {"p0_fis": [0, 0, 0], "id": 2}]})");
  EXPECT_EQ(room.call("world.get")["objects"],
            parse_json(R"([{"id": 1, "kind": "link"}, {"id": 2, "kind": "ball"},
                                                              {"id": 3, "kind": "ball"}, {"id": 4, "kind": "particle"}])"));
  EXPECT_EQ(room.get(2)["at"], parse_json("[1, 1]"));
}

TEST_F(SceneFiles, AWrongOrAmbiguousFileIsRefusedWithCauseAndPlace) {
  expect_refused(R"({"format": "weft-scene", "version": 2, "layers": []})",
                 "version is 2; it must be 1: the file is from a newer");
  expect_refused(R"({"format": "other"})", R"(format is "other")");
  expect_refused("{}", "the scene is {}");
  expect_refused(R"({"settings": {"gravity": "9,81"}})",
                 R"(settings.gravity is "9,81"; it must be written without a comma)");
  expect_refused(R"({"settings": {"gravity": "nan"}})", "settings.gravity");
  expect_refused("{\"settings\": {\"wind\": 1,\n\"wind\": 2}}",
                 R"(line 2, column 6: the key "wind" comes twice)");
  expect_refused(R"({"settings": {"gravty": 1}})", R"("gravty" in settings; did you mean "gravity")");
  expect_refused(R"({"objects": {}})", "objects is {}");
  expect_refused(
      R"({"objects": [{"kind": "ball", "at": [0, 1]}, {"kind": "ball", "at": [0, 1], "radius": -1}]})",
      "objects[1].radius is -1");
  expect_refused(R"({"objects": [{"kind": "ball", "at": [99, 1]}]})", "objects[0]: ");
  expect_refused(
      R"({"objects": [{"kind": "ball", "at": [0, 1], "id": 3}, {"kind": "ball", "at": [0, 1], "id": 3}]})",
      "objects[1].id is 3; it must be unique, but objects[0] has it too");
  expect_refused(R"({"objects": [{"kind": "link", "a": {"id": 7}, "b": {"id": 8}}]})", "objects[0].a: ");
  expect_refused(R"({"objects": [], "state": "AAAA"})", "state cannot be loaded");
  expect_refused(R"({"objects": [], "state": "not base64!"})", "state cannot be loaded");
}

TEST_F(SceneFiles, AnExportRestoresTheExactStateAndExportsTheSameAgain) {
  const Json file = export_busy_world();
  TestRoom twin;
  EXPECT_EQ(twin.load(file), parse_json(R"({"tick": 25, "warnings": []})"));
  EXPECT_EQ(twin.call("scene.export"), file);
  room.step(60);
  twin.step(60);
  EXPECT_EQ(twin.hash(), room.hash());
}

TEST_F(SceneFiles, AnExportSavedWithItsReplyEnvelopeLoads) {
  const Json file = export_busy_world();
  EXPECT_EQ(TestRoom().load(Json{{"jsonrpc", "2.0"}, {"id", 1}, {"result", file}})["tick"], 25);
}

TEST_F(SceneFiles, AnExportWithoutItsStateStartsAfresh) {
  Json file = export_busy_world();
  room.call("world.reset");
  const std::uint64_t start = room.hash();
  file.erase("state");
  load(file);
  EXPECT_EQ(room.hash(), start);
}

TEST_F(SceneFiles, EditsToAnExportTakeEffectAndTheRestKeepsItsState) {
  Json file = export_busy_world();
  const Json rope_positions = room.get(1)["positions"];
  file["settings"]["gravity"] = 1.62;
  file["objects"][0]["mass"] = 5;
  file["objects"][1]["at"] = {3, 7};
  file["objects"][5]["columns"] = 3;
  file["objects"].erase(8);
  file["objects"].push_back(parse_json(R"({"kind": "ball", "at": [7, 1]})"));

  EXPECT_THAT(load(file), ElementsAre(HasSubstr("object 9"), HasSubstr("objects[0] differs"),
                                      HasSubstr("objects[1] differs"), HasSubstr("settings.gravity"),
                                      HasSubstr("objects[5] is new or differs"), HasSubstr("objects[11]")));
  EXPECT_EQ(room.world().settings().gravity, 1.62);
  EXPECT_EQ(room.get(1)["mass"], 5);
  EXPECT_EQ(room.get(1)["positions"], rope_positions);
  EXPECT_EQ(room.get(2)["positions"], parse_json("[[3, 7]]"));
  EXPECT_EQ(room.get(6)["columns"], 3);
  EXPECT_FALSE(room.has(9));
  EXPECT_EQ(room.get(13)["at"], parse_json("[7, 1]"));
}

TEST_F(SceneFiles, ABodyThatStartsAfreshKeepsItsLinks) {
  Json file = export_busy_world();
  file["objects"][0]["from"] = {0, 7};
  EXPECT_THAT(load(file), ElementsAre(HasSubstr("objects[0] is new"), HasSubstr("objects[2] is new")));
  EXPECT_EQ(room.get(1)["positions"][0], parse_json("[0, 7]"));
  EXPECT_EQ(room.get(3)["a"]["id"], 1);
}

TEST_F(SceneFiles, ABadEditToAnExportIsRefused) {
  Json file = export_busy_world();
  file["objects"][3]["size"] = {0, 1};
  expect_refused(file, "objects[3].size[0] is 0");
}

TEST_F(SceneFiles, AnExportLeavesOutGrabsAndWhatPointsAtRemovedObjects) {
  export_busy_world();
  room.call("object.remove", R"({"id": 10})");
  room.call("object.remove", R"({"id": 2})");
  room.call("grab", R"({"id": 1, "point": 5})");
  EXPECT_THAT(load(room.call("scene.export")), ElementsAre());
  EXPECT_EQ(presentation_json(room.world()), parse_json(R"({"controls": [], "plots": []})"));
  EXPECT_EQ(room.call("world.get")["counts"]["grabs"], 0);
}

TEST_F(SceneFiles, ASliderOrPlotWithNoTargetIsLeftOutWithAWarning) {
  EXPECT_THAT(load(R"({"objects": [{"kind": "ball", "at": [0, 1]}],
                       "controls": [{"label": "a", "id": 1, "field": "at", "min": 0, "max": 1},
                                    {"label": "b", "setting": "wind", "min": 0, "max": 1}],
                       "view": {"tracers": [{"id": 5}]}})"),
              ElementsAre(HasSubstr("controls[0].field"), HasSubstr("view.tracers[0]")));
  EXPECT_EQ(presentation_json(room.world())["controls"].size(), 1U);
}

TEST_F(SceneFiles, WarningsAreBounded) {
  for (std::size_t i = 0; i <= limits::kSceneWarnings; ++i) room.spawn(R"({"kind": "ball", "at": [0, 1]})");
  Json file = room.call("scene.export");
  file["objects"] = Json::array();
  const std::vector<std::string> warnings = load(file);
  EXPECT_EQ(warnings.size(), limits::kSceneWarnings);
  EXPECT_EQ(warnings.back(), "and 2 more warnings");
}

TEST_F(SceneFiles, AWorldPastTheServersLimitsIsRefused) {
  Json file = export_busy_world();
  TestRoom small({.points = 20});
  EXPECT_THAT([&] { small.load(file); }, testing::refuses(ErrorCode::over_limit, "points"));
  file.erase("state");
  EXPECT_THAT([&] { small.load(file); }, testing::refuses(ErrorCode::over_limit, "points"));
}

}  // namespace
}  // namespace weft::commands

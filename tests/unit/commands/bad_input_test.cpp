#include <gtest/gtest.h>

#include "commands/kind_json.hpp"
#include "commands/test_room.hpp"
#include "support/refusals.hpp"

namespace weft::commands {
namespace {

struct BadCall {
  const char* method;
  const char* params;
  const char* message;
  ErrorCode code = ErrorCode::invalid_params;
};

// Object 1 is a rope of five points, and object 2 a circle.
void expect_refused_without_effect(std::initializer_list<BadCall> calls) {
  TestRoom room;
  room.spawn(R"({"kind": "rope", "from": [0, 5], "to": [2, 5], "points": 5})");
  room.spawn(R"({"kind": "circle", "at": [4, 1], "radius": 1})");
  const std::uint64_t hash = room.hash();
  const int edits = room.edits;
  for (const BadCall& bad : calls) {
    SCOPED_TRACE(fmt::format("{} {}", bad.method, bad.params));
    EXPECT_THAT([&] { room.call(bad.method, bad.params); }, testing::refuses(bad.code, bad.message));
    EXPECT_EQ(room.hash(), hash);
    EXPECT_EQ(room.edits, edits);
  }
}

TEST(BadInput, WrongTypesAreNeverCoerced) {
  expect_refused_without_effect({
      {"world.set", R"({"gravity": "9"})", R"(gravity is "9"; it must be a number from -100 to 100)"},
      {"world.set", R"({"gravity": true})", "gravity is true"},
      {"world.set", R"({"gravity": null})", "gravity is null"},
      {"world.set", R"({"sleep": 1})", "sleep is 1; it must be true or false"},
      {"world.set", R"({"substeps": 1.9})", "substeps is 1.9; it must be a whole number from 1 to 64"},
      {"world.set", R"({"bounds": [0, 0, 1]})", "[xmin, ymin, xmax, ymax]"},
      {"world.set", R"({"particle_up": "x"})", "it must be y or z"},
      {"world.set", "[9.81]", "by name"},
      {"spawn", R"({"kind": "ball", "at": [0, "1"]})", R"(at[1] is "1")"},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "mass": null})", "mass is null"},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "color": "<script>"})", "CSS colour"},
      {"spawn", R"({"kind": "link", "a": 1, "b": {"id": 1}})", "a is 1; it must be a point"},
      {"spawn", R"({"kind": "cloth", "from": [0, 2], "to": [1, 1], "pin": "all"})",
       "corners, edge, none, left or a whole"},
      {"object.get", R"({"id": "1"})", R"(id is "1")"},
  });
}

TEST(BadInput, NumbersMustBeInRange) {
  expect_refused_without_effect({
      {"world.set", R"({"wind": 1, "substeps": 65})", "substeps is 65"},
      {"world.set", R"({"substeps": 4294967297})", "substeps is 4294967297"},
      {"world.set", R"({"gravity": 1e39})", "gravity is 1e+39"},
      {"world.set", R"({"seed": -1})", "seed is -1"},
      {"world.set", R"({"seed": 18446744073709551616})", "seed is"},
      {"world.set", R"({"tear_ratio": 0.5})", "0 (no tearing)"},
      {"world.set", R"({"bounds": [5, 0, -5, 9]})", "bounds"},
      {"world.step", R"({"ticks": 36001})", "from 1 to 36000"},
      {"world.step", R"({"ticks": 0})", "from 1 to 36000"},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "id": 0})", "id is 0"},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "id": 9000000000000001})", "id is"},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "velocity": [200, 200]})", "velocity"},
      {"spawn", R"({"kind": "cloth", "from": [0, 2], "to": [1, 1], "columns": 100000, "rows": 10000})",
       "columns"},
      {"spawn", R"({"kind": "cloth", "from": [0, 2], "to": [1, 1], "columns": 10000, "rows": 10000})",
       "points", ErrorCode::over_limit},
      {"pin", R"({"id": 1, "point": 5})", "points 0 to 4"},
  });
}

TEST(BadInput, UnknownNamesGiveAKnownOneIfItIsNear) {
  expect_refused_without_effect({
      {"world.set", R"({"gravty": 1})", R"(unknown field "gravty"; did you mean "gravity"?)"},
      {"world.set", R"({"windEnabled": true})", R"(did you mean "wind_enabled"?)"},
      {"world.step", R"({"tick": 1})", R"(did you mean "ticks"?)"},
      {"world.pause", R"({"x": 1})", "there are no fields"},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "raduis": 1})", R"(did you mean "radius"?)"},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "colour": "red"})", R"(did you mean "color"?)"},
      {"spawn", R"({"knid": "ball", "at": [0, 1]})", "kind is missing"},
      {"spawn", R"({"kind": "softbody", "at": [0, 1]})", R"(the nearest is "soft_body")"},
      {"spawn", R"({"kind": "link", "a": {"id": 1, "piont": 1}, "b": {"id": 1}})",
       R"(in a; did you mean "point"?)"},
      {"world.stpe", "{}", R"(did you mean "world.step"?)", ErrorCode::unknown_method},
      {"world.run", "{}", R"(method "world.run". rpc.discover lists them all)", ErrorCode::unknown_method},
      {"spawn", R"({"kind": "box", "at": [0, 1], "mass": 1})", R"(field "mass". The fields are at, )"},
      {"scene.load", R"({"name": "playgrund"})", R"(did you mean "playground"?)", ErrorCode::not_found},
      {"scene.load", R"({"name": "moonbase"})", R"("moonbase". The built-in ones are)", ErrorCode::not_found},
      {"world.step", R"({"format": "CSV"})", R"(the nearest is "csv")"},
      {"spawn", R"j({"kind": "field", "ax": "sqr(x)"})j", "'sqr' is unknown; did you mean 'sqrt'? Use t,"},
      {"spawn", R"({"kind": "field", "ax": "mass"})", "'mass' is unknown; use t,"},
  });
}

TEST(BadInput, MissingAndClashingFieldsAreNamed) {
  expect_refused_without_effect({
      {"spawn", R"({"kind": "rope", "from": [0, 1]})", "to is missing; it must be [x, y]"},
      {"spawn", R"({"kind": "soft_body", "at": [0, 1], "size": [1, 1]})", R"("shape": "box")"},
      {"spawn", R"({"kind": "link", "a": {"id": 1}, "b": {"id": 1, "point": 4}, "k": 5})",
       R"("type": "spring")"},
      {"object.set", R"({"radius": 1})", "id is missing"},
      {"object.set", R"({"id": 1, "points": 6})", "points cannot change"},
      {"object.set", R"({"id": 2, "kind": "box"})", "a kind cannot change"},
      {"grab", "{}", "neither id nor at"},
      {"grab", R"({"id": 1, "at": [0, 5]})", "both id and at"},
      {"grab", R"({"id": 2})", "has no points"},
      {"tear", R"({"from": [0, 0]})", "to is missing"},
      {"tear", R"({"from": [1, 0], "to": [1, 9], "at": [1, 5]})", "a mix"},
      {"tear", R"({"id": 1, "between": [0, 9]})", "between: "},
      {"scene.load", "{}", "neither name nor scene"},
      {"world.query", R"({"box": [1, 0, 0, 1]})", "minimum above its maximum"},
      {"world.step", R"({"record": [{"quantity": "x"}]})", "record[0].id is missing"},
      {"world.step", R"({"record": [{"quantity": "tension", "id": 1}]})", "a link's id"},
  });
}

TEST(BadInput, UnknownAndTakenIdsHaveTheirOwnCodes) {
  expect_refused_without_effect({
      {"object.get", R"({"id": 9})", "id 9", ErrorCode::not_found},
      {"object.set", R"({"id": 9, "radius": 1})", "id 9", ErrorCode::not_found},
      {"object.remove", R"({"id": 9})", "id 9", ErrorCode::not_found},
      {"spawn", R"({"kind": "link", "a": {"id": 1}, "b": {"id": 9}})", "b: there is no",
       ErrorCode::not_found},
      {"grab", R"({"at": [-5, 1]})", "no point within 0.3 m", ErrorCode::not_found},
      {"drag", R"({"grab": 7, "to": [0, 0]})", "grab 7", ErrorCode::not_found},
      {"release", R"({"grab": 7})", "grab 7", ErrorCode::not_found},
      {"scene.load", R"({"name": "nowhere"})", "playground", ErrorCode::not_found},
      {"redo", "{}", "nothing to redo", ErrorCode::not_found},
      {"spawn", R"({"kind": "ball", "at": [0, 1], "id": 2})", "taken", ErrorCode::already_exists},
  });
}

TEST(BadInput, EveryMethodRefusesAnUnknownField) {
  TestRoom room;
  room.spawn(R"({"kind": "ball", "at": [0, 1]})");
  for (const Method& method : room.methods()) {
    Json params{{"zzz", 1}};
    if (method.name == "spawn") params["kind"] = "ball";
    if (method.name == "object.set" || method.name == "object.rebuild") params["id"] = 1;
    EXPECT_THAT([&] { room.call(method.name, params); }, testing::refuses(ErrorCode::invalid_params, "zzz"))
        << method.name;
  }
}

TEST(Kinds, StandInTheOrderOfTheDefinitions) {
  ASSERT_EQ(world::kinds().size(), std::variant_size_v<world::Definition>);
  for (std::size_t i = 0; i < world::kinds().size(); ++i) EXPECT_EQ(world::kinds()[i].blank.index(), i);
}

}  // namespace
}  // namespace weft::commands

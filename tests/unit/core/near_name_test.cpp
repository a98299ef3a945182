#include "core/near_name.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace weft {
namespace {

struct NearCase {
  std::string_view given;
  // Empty if nothing is near.
  std::string_view expected;
};

void expect_near_names(const std::vector<std::string_view>& known, const std::vector<NearCase>& cases) {
  for (const NearCase& each : cases)
    EXPECT_EQ(near_name(each.given, known).value_or(""), each.expected) << "for " << each.given;
}

std::vector<std::string_view> some_field_names() {
  return {"at",    "id",    "x",      "vx",      "box",      "body",      "size",
          "color", "ticks", "radius", "density", "velocity", "soft_body", "angular_velocity"};
}

TEST(NearName, FindsTypingErrors) {
  expect_near_names(some_field_names(), {{"radis", "radius"},
                                         {"raduis", "radius"},
                                         {"radiuss", "radius"},
                                         {"colour", "color"},
                                         {"sise", "size"},
                                         {"velosty", "velocity"},
                                         {"ta", "at"},
                                         {"angular_velosity", "angular_velocity"}});
}

TEST(NearName, IgnoresCaseSeparatorsAndPlurals) {
  expect_near_names(some_field_names(), {{"RADIUS", "radius"},
                                         {"X", "x"},
                                         {"angularVelocity", "angular_velocity"},
                                         {"Soft-Body", "soft_body"},
                                         {"v_x", "vx"},
                                         {"ids", "id"},
                                         {"tick", "ticks"},
                                         {"boxes", "box"},
                                         {"softBodies", "soft_body"}});
}

TEST(NearName, OffersNothingForAnotherWord) {
  for (const char* given : {"mass", "", "_", "y", "vy", "to", "mat", "ate", "side_length", "radial", "speed",
                            "gravity", "velocity_of_it", "質量"})
    expect_near_names(some_field_names(), {{given, ""}});
  expect_near_names(some_field_names(), {{std::string(100'000, 'x'), ""}});
  expect_near_names({}, {{"radius", ""}});
}

TEST(NearName, TakesTheNearestOfSeveral) {
  expect_near_names({"point", "points", "joint"},
                    {{"Points", "points"}, {"Joint", "joint"}, {"pointz", "point"}});
}

TEST(NearName, CountsNoLikenessForAMethodsGroup) {
  expect_near_names({"world.get", "world.step", "object.remove", "room.set_saving"},
                    {{"world.stpe", "world.step"},
                     {"wrold.get", "world.get"},
                     {"world_get", "world.get"},
                     {"objects.remove", "object.remove"},
                     {"room.setSaving", "room.set_saving"},
                     {"world.go", ""},
                     {"world.", ""},
                     {"object.move", ""},
                     {"room.set_name", ""}});
}

}  // namespace
}  // namespace weft

#pragma once

#include <gmock/gmock.h>

#include "commands/test_room.hpp"
#include "support/refusals.hpp"

namespace weft::commands {

// A room with no gravity and no damping, and short forms for tests of rigid bodies.
class BodyRoom : public TestRoom {
 public:
  explicit BodyRoom(const limits::WorldLimits& limits = {}) : TestRoom(limits) {
    call("world.set", R"({"gravity": 0, "damping": 1})");
  }

  // At [0, 4], unless the fields say otherwise.
  ObjectId body(const Json& fields) {
    Json params{{"kind", "body"}, {"at", {0, 4}}};
    params.update(fields);
    return call("spawn", params)["id"];
  }
  ObjectId body(const char* fields = "{}") { return body(parse_json(fields)); }

  Json set(ObjectId id, const char* fields) {
    Json params = parse_json(fields);
    params["id"] = id;
    return call("object.set", params);
  }
  Json now(ObjectId id) { return get(id)["now"]; }
  std::size_t count() const { return world().objects().size(); }

  // Steps one tick.
  double measure(const char* quantity) {
    const Json params{{"ticks", 1}, {"record", Json::array({parse_json(quantity)})}};
    return call("world.step", params)["series"]["rows"][0][2];
  }
};

inline auto is_near(double x, double y, double tolerance = 1e-5) {
  return ::testing::ResultOf(
      [](const Json& vector) { return vector.get<std::vector<double>>(); },
      ::testing::ElementsAre(::testing::DoubleNear(x, tolerance), ::testing::DoubleNear(y, tolerance)));
}

inline auto is_bad(const std::string& part) { return testing::refuses(ErrorCode::invalid_params, part); }

}  // namespace weft::commands

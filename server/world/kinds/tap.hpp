#pragma once

#include "core/limits/water.hpp"
#include "physics/water_definitions.hpp"
#include "world/kinds/kind.hpp"

namespace weft::world {

struct Tap {
  static constexpr std::uint8_t kTag = 17;
  static constexpr KindInfo kInfo{.name = "tap", .summary = "Pours water, until the world has its limit."};

  // Each looks for room at its mouth in every tick.
  static constexpr CountLimit kMostInWorld{64, "taps"};

  Vec2 at;
  Vec2 velocity{0, -2};
  double rate = 0.2;
  std::optional<ObjectId> water;

  static void fields(auto list) {
    list(position_field(1, "at", &Tap::at, "The middle of its mouth.").live(),
         field(2, "velocity", &Tap::velocity, accepts::Vector{{-limits::kMaxTapSpeed, limits::kMaxTapSpeed}},
               "Of the water as it leaves.")
             .unit("m/s")
             .live(),
         field(3, "rate", &Tap::rate, accepts::Number{limits::kTapRate}, "How much it pours; 0 is off.")
             .unit("m²/s")
             .live(),
         field(4, "water", &Tap::water, accepts::Integer{{1, static_cast<double>(limits::kMaxObjectId)}},
               "The id of the water that it adds to. Without such a one it is the water with the lowest id, "
               "which the tap makes if the world has none.")
             .nullable()
             .live());
  }

  struct State {
    explicit State(const LiveObject& live);

    std::string status;

    static void outputs(auto list) {
      list(output("status", &State::status,
                  "`running`, `off`, `blocked` by what is at its mouth, or `at_limit` while the world may "
                  "have no more water."));
    }
  };

  void complete(const physics::Engine& engine) const;
  void check_placement(const Rect& bounds) const;
  void check_change(const Tap& before, const Rect& bounds) const;
  physics::TapDef build() const { return {at, velocity, rate, water.value_or(0)}; }
  bool overlaps(const LiveObject& live, const Rect& area) const;
  void describe(Packer& out, const Appearance& appearance) const;
  static Readings readings(const LiveObject& live, const ReadingTime& when);

  friend bool operator==(const Tap&, const Tap&) = default;
};

}  // namespace weft::world

#pragma once

#include <map>
#include <set>
#include <vector>

#include "physics/geometry.hpp"
#include "physics/water_definitions.hpp"

namespace weft::physics {

// One `water` object.
struct Liquid {
  WaterDef definition;
  std::vector<WaterParticle> particles;
};

struct Tap {
  TapDef definition;
  // The area that it has yet to pour, and how many particles it has poured, which tells the next one's place.
  double owed = 0;
  std::uint32_t poured = 0;
  TapState state = TapState::running;
};

// A hand that is to move through the water from `at` to `target` in the next tick.
struct Stir {
  Vec2 at;
  Vec2 target;

  WEFT_FIELDS(at, target)
};

// The part of the Model that is water. All of it wakes and sleeps together.
struct WaterState {
  static constexpr int kLeastSteps = 6;
  static constexpr int kMostSteps = 32;

  std::map<ObjectId, Liquid> liquids;
  std::map<ObjectId, Tap> taps;
  std::map<ObjectId, DrainDef> drains;
  std::map<GrabId, Stir> stirs;
  // Its speed of sound, as the steps that a tick needs to follow that.
  float steps = kLeastSteps;
  std::uint8_t still_ticks = 0;
  bool asleep = false;
  // For how long it has been slow with its centre near this place.
  Vec2 trembling_centre;
  std::uint32_t trembling_ticks = 0;
  // The bodies, links and solids that an edit has put among the water since the last tick; 0 for the bounds.
  std::set<ObjectId> placed;

  // These follow from the particles: `measure` works them out.
  Rect box = kNowhere;
  std::size_t count = 0;
  double top_speed = 0;
  double finest_spacing = 1;
  std::uint64_t revision = 0;
  std::size_t capacity = 0;

  void measure();
  double coarsest_spacing() const;
  // Whether something in this area may touch a particle.
  bool is_near(const Rect& area) const { return overlap(box, area); }
  void note_placed(ObjectId id, const Rect& area) {
    if (is_near(area)) placed.insert(id);
  }
  void fall_asleep();
  void wake() {
    asleep = false;
    still_ticks = 0;
    trembling_ticks = 0;
  }
};

}  // namespace weft::physics

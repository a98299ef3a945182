#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "snapshot/codec/snapshot.hpp"
#include "snapshot/load_sampler.hpp"
#include "snapshot/posed_object.hpp"
#include "snapshot/water_sampler.hpp"
#include "world/world_session.hpp"

namespace weft::snapshot {

// Takes the snapshots of one world session, which all of its streams share. It reads again only what may have
// changed.
class SnapshotBuilder {
 public:
  // `edited` tells that more than ticks have happened since the last snapshot. The snapshot's times are left
  // for the caller to fill in.
  Snapshot& take(const world::WorldSession& world_session, const Presence& presence, bool edited);

 private:
  // An object as it was described.
  struct Described {
    world::Object object;
    SharedBytes description;
    // Each kind has some of these.
    std::vector<std::uint32_t> link_order;
    BodySnapshot body;
    std::uint32_t topology_revision = 0;
    bool broken = false;
    std::string shown_color;
    world::RoundingGrid grid;
    std::uint64_t trail_appended = 0;
    std::optional<PosedObject> posed;
  };
  struct Posed {
    PosedObject* object = nullptr;
    // Null for a shape.
    const physics::BodyReading* reading = nullptr;
  };
  struct BodyOfPoints {
    Described* described = nullptr;
    const physics::BodyReading* reading = nullptr;
  };

  bool descriptions_hold(const world::World& world, bool edited) const;
  static bool description_holds(const world::World& world, ObjectId id, const Described& described);
  void build_catalog(const world::World& world);
  Described describe_object(const world::World& world, ObjectId id, const world::Object& object) const;
  // Each tells whether something moves.
  bool take_bodies(const physics::Engine& engine, bool disturbed);
  bool take_poses(const physics::Engine& engine);
  bool take_readings(const world::World& world);
  bool take_systems(const world::Systems& systems);
  // Tells whether they changed.
  bool take_people(const physics::Engine& engine, const Presence& presence);

  Snapshot snapshot_;
  std::uint64_t world_revision_ = 0;
  std::map<ObjectId, Described> described_;
  // The joints and the formula particles, whose descriptions a tick can change.
  std::vector<std::pair<ObjectId, const Described*>> changeable_;
  // It has the same bodies, in the same places, for as long as the catalog holds.
  std::vector<physics::BodyReading> body_readings_;
  // Those of `snapshot_.bodies`.
  std::vector<BodyOfPoints> bodies_;
  // Those of `snapshot_.poses` and `snapshot_.turns`.
  std::vector<Posed> posed_;
  LoadSampler loads_;
  WaterSampler water_;
};

}  // namespace weft::snapshot

#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "snapshot/codec/picture.hpp"
#include "world/stage.hpp"

namespace weft::snapshot {

// Takes the pictures of one stage, which all of its chains share. It reads again only what may have changed.
class Camera {
 public:
  // `edited` tells that more than ticks have happened since the last picture. The picture's times are left
  // for the caller to fill in.
  Picture& take(const world::Stage& stage, const Presence& presence, bool edited);

 private:
  // An object as it was described.
  struct Subject {
    world::Object object;
    SharedBytes description;
    // Each kind has some of these.
    std::vector<std::uint32_t> link_order;
    BodyPicture body;
    std::uint32_t topology_revision = 0;
    bool broken = false;
    std::string shown_color;
    Grid grid;
    std::uint64_t trail_appended = 0;
  };

  bool descriptions_hold(const world::World& world) const;
  bool description_holds(const world::World& world, ObjectId id, const Subject& subject) const;
  void catalogue(const world::World& world);
  Subject study(const world::World& world, ObjectId id, const world::Object& object) const;
  // Each tells whether something moves.
  bool take_bodies(const physics::Engine& engine, bool disturbed);
  bool take_systems(const world::Systems& systems);
  // Tells whether they changed.
  bool take_people(const physics::Engine& engine, const Presence& presence);

  Picture picture_;
  std::uint64_t world_revision_ = 0;
  std::map<ObjectId, Subject> subjects_;
  // Those of `picture_.bodies`.
  std::vector<Subject*> bodies_;
};

}  // namespace weft::snapshot

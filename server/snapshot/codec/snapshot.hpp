#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "core/ids.hpp"
#include "snapshot/codec/water_grid.hpp"
#include "snapshot/presence.hpp"
#include "world/kinds/kind.hpp"
#include "world/particles/emitter_kernel.hpp"
#include "world/particles/formula_particle.hpp"
#include "world/particles/volcano_system.hpp"

// What the encoder is given: a world at one moment, with no solver behind it. It may point into the world,
// and so lasts only until that changes.
namespace weft::snapshot {

struct Space {
  Rect bounds;
  // What positions are rounded to.
  double step = 1;
  bool z_up = false;
  bool ground = true;

  friend bool operator==(const Space&, const Space&) = default;
};

// A description is sent again when its pointer changes.
struct Entry {
  ObjectId id = 0;
  SharedBytes description;
};

// Every object, in id order.
using Catalog = std::vector<Entry>;

// Where a blade went through a link: from 1 at its lower point to 255 at its higher.
struct CutMark {
  std::uint32_t link = 0;
  std::uint8_t along = 0;

  friend bool operator==(const CutMark&, const CutMark&) = default;
};

// Each list of indices rises. Links go by their place in the description.
struct Marks {
  std::vector<std::uint32_t> pinned;
  std::vector<std::uint32_t> torn;
  std::vector<std::uint32_t> erased;
  // A soft body's outline, by piece. It is `split` unless that is the one whole outline.
  std::vector<std::vector<std::uint32_t>> pieces;
  bool split = false;
  std::vector<CutMark> cuts;

  friend bool operator==(const Marks&, const Marks&) = default;
};

struct BodySnapshot {
  ObjectId id = 0;
  std::uint32_t count = 0;
  // The space's step is halved this many times for this body.
  std::uint8_t fineness = 0;
  bool asleep = false;
  std::shared_ptr<const Marks> marks;
};

struct PoseSnapshot {
  ObjectId id = 0;
  world::PoseGrid grid;
  // Of mass, which moves more smoothly than any other place on what tumbles.
  Vec2 centre;
  // In radians, not wrapped.
  double angle = 0;
};

struct ReadingSnapshot {
  ObjectId id = 0;
  world::Readings values{};
};

// What a link or a joint carries, and what would break it. Both are levels; see codec/force_levels.hpp.
struct LoadSnapshot {
  ObjectId id = 0;
  std::int32_t force = 0;
  std::int32_t limit = 0;

  friend bool operator==(const LoadSnapshot&, const LoadSnapshot&) = default;
};

struct EmitterSnapshot {
  ObjectId id = 0;
  world::EmitterRule rule;
  std::uint64_t births = 0;
  std::span<const float> x;
  std::span<const float> y;
  std::span<const float> vx;
  std::span<const float> vy;
  std::function<Tick(std::size_t index)> age_ticks;
};

struct VolcanoSnapshot {
  ObjectId id = 0;
  double pressure = 0;
  bool erupting = false;
  std::span<const world::Lava> lava;
  std::span<const world::Ash> ash;
};

struct ParticleSnapshot {
  ObjectId id = 0;
  world::RoundingGrid grid;
  Vec3 position{};
  const world::Trail* trail = nullptr;
};

// Waters that are drawn as one, under the lowest of their ids. The grid is sent when its pointer changes.
struct PoolSnapshot {
  ObjectId id = 0;
  std::shared_ptr<const WaterGrid> grid;
};

struct GrabSnapshot {
  GrabId id = 0;
  std::uint32_t person = 0;
  PointRef point;

  friend bool operator==(const GrabSnapshot&, const GrabSnapshot&) = default;
};

// Every list is in id order.
struct Snapshot {
  Tick tick = 0;
  std::uint32_t epoch = 0;
  std::uint64_t time_us = 0;
  std::uint32_t step_us = 0;
  bool paused = false;
  // Nothing moves until somebody acts.
  bool resting = false;
  // Rises with every edit.
  std::uint64_t edits = 0;
  // Rises when there is more to show than a later tick.
  std::uint64_t revision = 0;

  Space space;
  std::shared_ptr<const Catalog> catalog;
  std::vector<BodySnapshot> bodies;
  // Of all bodies, one after the other.
  std::vector<Vec2f> points;
  // Of rigid bodies and moving shapes.
  std::vector<PoseSnapshot> poses;
  // Of balls that roll, whose centres are among the points.
  std::vector<PoseSnapshot> turns;
  std::vector<ReadingSnapshot> readings;
  std::vector<LoadSnapshot> loads;
  std::vector<EmitterSnapshot> emitters;
  std::vector<VolcanoSnapshot> volcanoes;
  std::vector<ParticleSnapshot> particles;
  std::vector<PoolSnapshot> pools;
  std::vector<Cursor> cursors;
  std::vector<GrabSnapshot> grabs;
};

}  // namespace weft::snapshot

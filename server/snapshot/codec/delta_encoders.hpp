#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "snapshot/codec/snapshot.hpp"
#include "snapshot/codec/tracks.hpp"

// Each encoder holds what a decoder holds of one kind of thing. `advance` writes how a snapshot differs from
// that and takes it on; `write_keyframe` writes all that is held. `fresh` are the ids described in this
// frame, rising.
namespace weft::snapshot {

// The contents of the sections that tell how bodies' Marks change.
struct MarkSections {
  Packer marks;
  Packer erased;
  Packer pieces;
  Packer cuts;
};

class BodyDeltaEncoder {
 public:
  // It comes before `advance`, and also in frames without one.
  MarkSections advance_marks(const Snapshot& snapshot, std::span<const ObjectId> fresh);
  void advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out);
  MarkSections keyframe_marks() const;
  void write_keyframe(Packer& out) const;

 private:
  void stage_points(const Snapshot& snapshot);

  std::vector<BodySnapshot> bodies_;
  Tracks tracks_{2};
};

// Tracks with one item for each of some objects. While there are none it writes nothing.
class ObjectTracks {
 public:
  void write_keyframe(Packer& out) const;

 protected:
  explicit ObjectTracks(std::size_t channels) : tracks_(channels) {}

  // The items' values have been staged.
  template <class Item>
  void advance_staged(const std::vector<Item>& items, std::span<const ObjectId> fresh, Packer& out);

  Tracks tracks_;

 private:
  struct Known {
    ObjectId id;
  };

  std::vector<Known> known_;
};

class PoseDeltaEncoder : public ObjectTracks {
 public:
  PoseDeltaEncoder() : ObjectTracks(3) {}
  void advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out);
};

class TurnDeltaEncoder : public ObjectTracks {
 public:
  TurnDeltaEncoder() : ObjectTracks(1) {}
  void advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out);
};

class ReadingDeltaEncoder : public ObjectTracks {
 public:
  ReadingDeltaEncoder() : ObjectTracks(std::tuple_size_v<world::Readings>) {}
  void advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out);
};

// Loads are too noisy to predict, and most stay on their level, so only those that change are sent.
class LoadDeltaEncoder {
 public:
  void advance(const Snapshot& snapshot, Packer& out);
  void write_keyframe(Packer& out) const;

 private:
  std::vector<LoadSnapshot> loads_;
};

// The decoder moves an emitter's particles by the emitter's own rule, so little but their births is sent.
class EmitterDeltaEncoder {
 public:
  void advance(const EmitterSnapshot& emitter, Tick tick, double tolerance, Packer& out);
  void write_keyframe(Packer& out) const;

 private:
  std::size_t survivors(const EmitterSnapshot& emitter, Tick tick) const;
  void write_corrections(const EmitterSnapshot& emitter, double tolerance, Packer& out);
  void write_newest(std::size_t count, Packer& out) const;

  Tick tick_ = 0;
  std::uint64_t births_ = 0;
  // x, y, vx and vy.
  std::array<std::vector<float>, 4> columns_;
  std::vector<Tick> born_;
};

class VolcanoDeltaEncoder {
 public:
  void advance(const VolcanoSnapshot& volcano, const Space& space, Packer& out);
  void write_keyframe(Packer& out) const;

 private:
  void write_gauge(Packer& out) const;

  float pressure_ = 0;
  bool erupting_ = false;
  std::vector<std::uint32_t> lava_serials_;
  std::vector<std::uint32_t> ash_serials_;
  Tracks lava_{3};
  Tracks ash_{4};
};

class ParticleDeltaEncoder {
 public:
  void advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out);
  // Trails are no part of the prediction, so they come from the snapshot.
  void write_keyframe(const Snapshot& snapshot, Packer& out) const;

 private:
  struct Known {
    ObjectId id;
    std::uint64_t appended;
  };

  void write_trails(const Snapshot& snapshot, std::span<const Word> added, Packer& out) const;

  std::vector<Known> known_;
  Tracks tracks_{3};
};

}  // namespace weft::snapshot

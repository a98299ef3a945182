#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "snapshot/codec/picture.hpp"
#include "snapshot/codec/tracks.hpp"

// Each mirror holds what a decoder holds of one kind of thing. `advance` writes how a picture differs from
// that and takes it on; `write_keyframe` writes all that is held. `fresh` are the ids described in this
// frame, rising.
namespace weft::snapshot {

class BodyMirror {
 public:
  // The pins and links that changed, and apart from them the erased points. It comes before `advance`, and
  // also in frames without one.
  void advance_marks(const Picture& picture, std::span<const ObjectId> fresh, Packer& out, Packer& erased);
  void advance(const Picture& picture, std::span<const ObjectId> fresh, Packer& out);
  void write_marks(Packer& out, Packer& erased) const;
  void write_keyframe(Packer& out) const;

 private:
  void stage_points(const Picture& picture);

  std::vector<BodyPicture> bodies_;
  Tracks tracks_{2};
};

// The decoder moves an emitter's particles by the emitter's own rule, so little but their births is sent.
class EmitterMirror {
 public:
  void advance(const EmitterPicture& emitter, Tick tick, double tolerance, Packer& out);
  void write_keyframe(Packer& out) const;

 private:
  std::size_t survivors(const EmitterPicture& emitter, Tick tick) const;
  void write_corrections(const EmitterPicture& emitter, double tolerance, Packer& out);
  void write_newest(std::size_t count, Packer& out) const;

  Tick tick_ = 0;
  std::uint64_t births_ = 0;
  // x, y, vx and vy.
  std::array<std::vector<float>, 4> columns_;
  std::vector<Tick> born_;
};

class VolcanoMirror {
 public:
  void advance(const VolcanoPicture& volcano, const Space& space, Packer& out);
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

class ParticleMirror {
 public:
  void advance(const Picture& picture, std::span<const ObjectId> fresh, Packer& out);
  // Trails are no part of the prediction, so they come from the picture.
  void write_keyframe(const Picture& picture, Packer& out) const;

 private:
  struct Known {
    ObjectId id;
    std::uint64_t appended;
  };

  void write_trails(const Picture& picture, std::span<const Word> added, Packer& out) const;

  std::vector<Known> known_;
  Tracks tracks_{3};
};

}  // namespace weft::snapshot

#pragma once

#include <map>
#include <memory>
#include <vector>

#include "snapshot/codec/delta_encoders.hpp"
#include "snapshot/codec/water_delta_encoder.hpp"

namespace weft::snapshot {

// Writes one stream of frames, as protocol/stream.md lays them out. Each frame tells how a snapshot differs
// from the one before, so a decoder must get them all, from a keyframe on.
class Encoder {
 public:
  // The next frame. It is a keyframe if it is the first, or if the epoch or the space has changed.
  Bytes encode(const Snapshot& snapshot);
  // Lets a decoder join the stream after the frame that `encode` has just made of this snapshot.
  Bytes keyframe(const Snapshot& snapshot) const;

 private:
  bool continues(const Snapshot& snapshot) const;
  Bytes difference(const Snapshot& snapshot);
  void write_motion(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out);
  void write_poses(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out);

  Tick tick_ = 0;
  std::uint32_t epoch_ = 0;
  std::uint64_t edits_ = 0;
  Space space_;
  std::shared_ptr<const Catalog> catalog_;
  BodyDeltaEncoder bodies_;
  PoseDeltaEncoder poses_;
  TurnDeltaEncoder turns_;
  ReadingDeltaEncoder readings_;
  LoadDeltaEncoder loads_;
  std::map<ObjectId, EmitterDeltaEncoder> emitters_;
  std::map<ObjectId, VolcanoDeltaEncoder> volcanoes_;
  ParticleDeltaEncoder particles_;
  WaterDeltaEncoder water_;
  std::vector<Cursor> cursors_;
  std::vector<GrabSnapshot> grabs_;
};

bool is_keyframe(BytesView frame);

}  // namespace weft::snapshot

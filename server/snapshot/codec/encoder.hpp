#pragma once

#include <map>
#include <memory>
#include <vector>

#include "snapshot/codec/mirrors.hpp"

namespace weft::snapshot {

// Writes one chain of frames, as protocol/stream.md lays them out. Each frame tells how a picture differs
// from the one before, so a decoder must get them all, from a keyframe on.
class Encoder {
 public:
  // The next frame. It is a keyframe if it is the first, or if the epoch or the space has changed.
  Bytes encode(const Picture& picture);
  // Lets a decoder join the chain after the frame that `encode` has just made of this picture.
  Bytes keyframe(const Picture& picture) const;

 private:
  bool continues(const Picture& picture) const;
  Bytes difference(const Picture& picture);
  void write_motion(const Picture& picture, std::span<const ObjectId> fresh, Packer& out);

  Tick tick_ = 0;
  std::uint32_t epoch_ = 0;
  std::uint64_t edits_ = 0;
  Space space_;
  std::shared_ptr<const Catalog> catalog_;
  BodyMirror bodies_;
  std::map<ObjectId, EmitterMirror> emitters_;
  std::map<ObjectId, VolcanoMirror> volcanoes_;
  ParticleMirror particles_;
  std::vector<Cursor> cursors_;
  std::vector<GrabPicture> grabs_;
};

bool is_keyframe(BytesView frame);

}  // namespace weft::snapshot

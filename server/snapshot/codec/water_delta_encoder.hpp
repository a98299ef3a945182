#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "snapshot/codec/snapshot.hpp"
#include "snapshot/codec/tracks.hpp"

namespace weft::snapshot {

// A tile as the decoder has it.
struct SentTile {
  std::uint32_t key = 0;
  std::array<std::uint8_t, kTileNodes> levels{};
  // The velocity's x and y, and the owner.
  std::array<Word, 3> values{};

  friend bool operator==(const SentTile&, const SentTile&) = default;
};

// Like those of delta_encoders.hpp. It writes only the pools that have changed, and of those only the nodes.
class WaterDeltaEncoder {
 public:
  // `ticks` have passed since the last call.
  void advance(const Snapshot& snapshot, Tick ticks, Packer& out);
  void write_keyframe(Packer& out) const;

 private:
  struct Pool {
    std::shared_ptr<const WaterGrid> grid;
    std::vector<SentTile> tiles;
    Tracks drops{2};
  };

  std::map<ObjectId, Pool> pools_;
};

}  // namespace weft::snapshot

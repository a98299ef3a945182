#pragma once

#include <cstdint>
#include <vector>

#include "snapshot/codec/snapshot.hpp"
#include "snapshot/water_rasteriser.hpp"
#include "world/world.hpp"

namespace weft::snapshot {

// Reads a world's water. Waters that are alike make one pool, or there would be seams where they meet.
class WaterSampler {
 public:
  // Leaves the pools alone while no particle has changed. Only `rebuilt` tells of other objects or another
  // world, which may repeat a revision. Tells whether the water moves.
  bool sample(const world::World& world, bool rebuilt, std::vector<PoolSnapshot>& pools);

 private:
  void group(const world::World& world);

  std::vector<ObjectId> waters_;
  // Each pool's places among those.
  std::vector<std::vector<std::uint32_t>> members_;
  std::uint64_t revision_ = 0;
  WaterRasteriser rasteriser_;
};

}  // namespace weft::snapshot

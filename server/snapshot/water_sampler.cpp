#include "snapshot/water_sampler.hpp"

#include <map>
#include <string>
#include <tuple>
#include <utility>

#include "physics/water.hpp"

namespace weft::snapshot {

bool WaterSampler::sample(const world::World& world, bool rebuilt, std::vector<PoolSnapshot>& pools) {
  const physics::Engine& engine = world.engine();
  const std::uint64_t revision = physics::water_revision(engine);
  if (rebuilt) group(world);
  if (std::exchange(revision_, revision) != revision || rebuilt) {
    pools.clear();
    for (const std::vector<std::uint32_t>& members : members_) {
      std::vector<WaterRasteriser::Source> sources;
      sources.reserve(members.size());
      for (const std::uint32_t member : members)
        sources.push_back({member, physics::particles_of(engine, waters_[member])});
      const ObjectId id = waters_[members.front()];
      WaterGrid grid =
          rasteriser_.rasterise(sources, world.settings().bounds, physics::water_of(engine, id).spacing);
      if (grid.particles > 0) pools.push_back({id, std::make_shared<const WaterGrid>(std::move(grid))});
    }
    if (!rebuilt) return true;
  }
  return !pools.empty() && !physics::water_asleep(engine);
}

void WaterSampler::group(const world::World& world) {
  waters_ = physics::waters_of(world.engine());
  members_.clear();
  std::map<std::tuple<double, double, physics::Layers, std::string>, std::size_t> places;
  for (std::uint32_t i = 0; i < waters_.size(); ++i) {
    const physics::WaterDef& water = physics::water_of(world.engine(), waters_[i]);
    const auto [place, is_new] = places.try_emplace(
        {water.spacing, water.density, water.layers, world.object(waters_[i]).color}, members_.size());
    if (is_new) members_.emplace_back();
    members_[place->second].push_back(i);
  }
}

}  // namespace weft::snapshot

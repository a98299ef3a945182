#pragma once

#include <vector>

#include "physics/fluid/sph.hpp"
#include "physics/fluid/wall_contact.hpp"

namespace weft::physics {

// Real water seeps into and out of any gap. Particles cannot enter a narrow one, and jam in rows in one of a
// few spacings: a light plank would stay on the bottom for ever, and a heavy one would stop short of it. So
// under a rigid body that has water on both sides, this makes up the difference to the pressure there. A dam
// feels none.
class Seepage {
 public:
  // A force on a wall, against its normal, in kilogram metres a step squared.
  struct Push {
    Wall wall;
    float force = 0;
  };

  // `gravity` is in metres a step squared.
  std::span<const Push> find(const SolverData& data, const ParticleArrays& particles,
                             const ParticleColumns& columns, const WallFinder& finder,
                             std::span<const WallContact* const> moving, const sph::Material& material,
                             Vec2f gravity);

 private:
  struct alignas(kLineBytes) BodyPushes {
    std::vector<Push> pushes;
    std::uint64_t work = 0;
  };

  // Those of each ball and rigid body that has a particle between it and something else. No other has a gap.
  std::vector<std::span<const Wall* const>> group_walls(const SolverData& data,
                                                        std::span<const WallContact* const> moving);

  std::vector<const Wall*> walls_;
  std::vector<const Wall*> spare_walls_;
  std::vector<BodyPushes> bodies_;
  std::vector<Push> pushes_;
};

}  // namespace weft::physics

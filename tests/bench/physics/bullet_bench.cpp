// The hanging cloth as a Bullet soft body. Prints one line of JSON.
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <string>

#include "timing.hpp"

int main() {
  constexpr int kSide = 100;
  constexpr int kSubsteps = 8;
  btSoftBodyRigidBodyCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher(&configuration);
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btSoftRigidDynamicsWorld world(&dispatcher, &broad_phase, &solver, &configuration);
  world.getWorldInfo().m_gravity = {0, -9.81F, 0};

  std::vector<btVector3> positions;
  std::vector<btScalar> masses;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      positions.emplace_back(0.1F * static_cast<float>(column), -0.1F * static_cast<float>(row), 0);
      masses.push_back(row == 0 ? 0 : 1);
    }
  }
  btSoftBody cloth(&world.getWorldInfo(), kSide * kSide, positions.data(), masses.data());
  for (int i = 0; i < kSide * kSide; ++i) {
    if (i % kSide + 1 < kSide) cloth.appendLink(i, i + 1);
    if (i + kSide < kSide * kSide) cloth.appendLink(i, i + kSide);
  }
  btSoftBodyHelpers::ReoptimizeLinkOrder(&cloth);
  cloth.m_cfg.piterations = 1;
  cloth.m_cfg.kDP = 1 - std::pow(0.995F, 1.0F / kSubsteps);
  cloth.setActivationState(DISABLE_DEACTIVATION);
  world.addSoftBody(&cloth);

  const auto tick = [&] {
    for (int i = 0; i < kSubsteps; ++i) world.stepSimulation(1.0F / 60 / kSubsteps, 0);
  };
  weft::bench::Stretch stretch;
  std::size_t ticks = 0;
  const std::string times = weft::bench::time_ticks(weft::bench::kClothTicks, tick, [&] {
    if (!weft::bench::samples_stretch(++ticks)) return;
    for (int i = 0; i < cloth.m_links.size(); ++i) {
      const btSoftBody::Link& link = cloth.m_links[i];
      stretch.add(link.m_n[0]->m_x.distance(link.m_n[1]->m_x), link.m_rl);
    }
  });
  fmt::print("{{{},{}}}\n", times, stretch.json());
  world.removeSoftBody(&cloth);
}

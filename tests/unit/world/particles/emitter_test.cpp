#include <cmath>

#include "core/limits/particles.hpp"
#include "world/particles/fixture.hpp"

namespace weft::world {
namespace {

class EmitterTest : public ParticleWorld {
 protected:
  static constexpr Vec2 kCenter{1, 4};

  struct Change {
    Vec2 offset;
    Vec2 velocity;
    Vec2 next_offset;
    Vec2 next_velocity;
  };

  const EmitterSystem& emitter() const { return world.systems().emitters().at(1); }
  Vec2 offset(std::size_t index) const { return Vec2{emitter().x()[index], emitter().y()[index]} - kCenter; }
  Vec2 velocity(std::size_t index) const { return {emitter().vx()[index], emitter().vy()[index]}; }

  // What one tick does to particles on both sides of the radius, which is 1.
  std::vector<Change> one_tick(double Emitter::*field, double value) {
    Emitter definition{.at = kCenter, .radius = 1, .speed = 4, .lifetime = 5, .rate = 610};
    definition.*field = value;
    spawn(definition);
    run(30);
    std::vector<Change> changes;
    for (std::size_t index = 0; index < emitter().count(); ++index)
      changes.push_back({offset(index), velocity(index)});
    run(1);
    int inside = 0;
    for (std::size_t index = 0; index < changes.size(); ++index) {
      changes[index].next_offset = offset(index);
      changes[index].next_velocity = velocity(index);
      inside += length(changes[index].offset) < 1 ? 1 : 0;
    }
    EXPECT_GT(inside, 30);
    EXPECT_LT(inside, 275);
    return changes;
  }

  static void expect_velocity(const Change& change, Vec2 expected) {
    EXPECT_LT(distance(change.next_velocity, expected), 1e-4);
    EXPECT_LT(distance(change.next_offset, change.offset + expected / 60.0), 1e-5);
  }

  static Vec2 outward_if_inside(Vec2 offset) { return length(offset) < 1 ? offset / length(offset) : Vec2{}; }
};

TEST_F(EmitterTest, ParticlesCoastWithoutForcesAndFeelNoGravityOrWind) {
  set(&Settings::wind, 5);
  for (const Change& change : one_tick(&Emitter::force, 0)) expect_velocity(change, change.velocity);
}

TEST_F(EmitterTest, ForceRepelsInsideTheRadiusOnly) {
  for (const Change& change : one_tick(&Emitter::force, 6)) {
    expect_velocity(change, change.velocity + outward_if_inside(change.offset) * 0.1);
  }
}

TEST_F(EmitterTest, NegativeForceAttracts) {
  for (const Change& change : one_tick(&Emitter::force, -3)) {
    expect_velocity(change, change.velocity - outward_if_inside(change.offset) * 0.05);
  }
}

TEST_F(EmitterTest, SpinningPushesCounterClockwiseInsideTheRadiusOnly) {
  for (const Change& change : one_tick(&Emitter::spinning, 6)) {
    expect_velocity(change, change.velocity + perpendicular(outward_if_inside(change.offset)) * 0.1);
  }
}

TEST_F(EmitterTest, FrictionTakesItsShareEveryTick) {
  for (const Change& change : one_tick(&Emitter::friction, 0.02))
    expect_velocity(change, change.velocity * 0.98);
}

TEST_F(EmitterTest, RotateTurnsVelocitiesCounterClockwiseEverywhere) {
  const double turn = std::acos(-1) / 180;
  for (const Change& change : one_tick(&Emitter::rotate, 60)) {
    expect_velocity(change,
                    change.velocity * std::cos(turn) + perpendicular(change.velocity) * std::sin(turn));
  }
}

TEST_F(EmitterTest, DistanceAndSpeedAtBirthAreUniform) {
  spawn(Emitter{.at = kCenter, .radius = 2, .speed = 6, .lifetime = 0.5, .rate = 200'000});
  run(1);
  const auto count = static_cast<double>(emitter().count());
  Vec2 means;
  Vec2 drift;
  for (std::size_t index = 0; index < emitter().count(); ++index) {
    ASSERT_LE(length(offset(index)), 2.0001);
    ASSERT_LE(length(velocity(index)), 6.0001);
    means += Vec2{length(offset(index)), length(velocity(index))} / count;
    drift += (offset(index) + velocity(index)) / count;
  }
  EXPECT_NEAR(means.x, 1, 0.04);
  EXPECT_NEAR(means.y, 3, 0.12);
  EXPECT_LT(length(drift), 0.2);
}

TEST_F(EmitterTest, FractionsOfABirthCarryOver) {
  spawn(Emitter{.lifetime = 100, .rate = 0.5});
  run(119);
  EXPECT_EQ(emitter().count(), 0);
  run(1081);
  EXPECT_EQ(emitter().count(), 10);
}

TEST_F(EmitterTest, ParticlesDieAtTheirLifetimeAlsoAfterAnEdit) {
  spawn(Emitter{.lifetime = 2, .rate = 600});
  run(500);
  EXPECT_EQ(emitter().count(), 1200);
  EXPECT_EQ(emitter().age_ticks(0), 119);
  const float newest = emitter().vx().back();
  change(1, Emitter{.lifetime = 1, .rate = 0});
  run(59);
  EXPECT_EQ(emitter().count(), 10);
  EXPECT_EQ(emitter().vx().back(), newest);
  run(1);
  EXPECT_EQ(emitter().count(), 0);
}

TEST_F(EmitterTest, AParticleOnTheVeryCentreStaysFinite) {
  spawn(Emitter{.at = kCenter, .radius = 1e-30, .speed = 0, .force = 1000, .spinning = 1000});
  run(10);
  EXPECT_EQ(offset(0), Vec2{});
}

TEST_F(EmitterTest, BirthsWaitWhileTooManyLinger) {
  const Emitter flood{.lifetime = 0.5, .rate = 200'000};
  for (int round = 0; round < 5; ++round) {
    const ObjectId id = spawn(flood);
    run(30);
    change(id, Emitter{.lifetime = 100, .rate = 0});
  }
  EXPECT_LE(world.systems().live_particles(),
            limits::kMaxLingeringParticles + EmitterSystem::capacity(flood) + 4000);
}

}  // namespace
}  // namespace weft::world

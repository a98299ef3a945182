#include "physics/step/attraction.hpp"

#include <numbers>

#include "core/random.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

Lab space_with_attraction(double constant) {
  return Lab({.gravity = 0, .damping = 1, .bounds = {{-100, -100}, {100, 100}}, .attraction = constant});
}

Vec2 momentum_of_all(const Lab& lab) {
  Vec2 sum;
  for (const auto& [id, object] : lab.objects()) sum += lab.velocity(id) * lab.engine().material(id).mass;
  return sum;
}

TEST(Attraction, ClosesAnEccentricOrbitOfTwoAndKeepsItsEnergy) {
  Lab lab = space_with_attraction(10);
  const ObjectId light = lab.add(Ball{.at = {2.25, 0}, .radius = 0.05, .velocity = {0, 1.5}, .mass = 1});
  const ObjectId heavy = lab.add(
      RigidBody{.at = {-0.75, 0}, .size = {0.2, 0.2}, .mass = 3, .density = {}, .velocity = {0, -0.5}});
  EXPECT_DOUBLE_EQ(lab.energy().potential, -10.0 * 1 * 3 / 3);

  const double energy = lab.total_energy();
  const double axis = 1 / (2.0 / 3 - 4.0 / 40);
  const double period = 2 * std::numbers::pi * std::sqrt(axis * axis * axis / 40);
  double worst = 0;
  lab.run(static_cast<int>(std::round(10 * period * kTicksPerSecond)),
          [&] { worst = std::max(worst, std::abs(lab.total_energy() / energy - 1)); });
  EXPECT_LT(distance(lab.at(light) - lab.at(heavy), {3, 0}), 0.03);
  EXPECT_LT(worst, 1e-3);
  EXPECT_LT(length(momentum_of_all(lab)), 1e-3);
}

TEST(Attraction, ComesFromWhatIsPinnedAndLeavesRopesAndSoftBodiesAlone) {
  Lab lab = space_with_attraction(1);
  const ObjectId sun = lab.add(Ball{.mass = 100, .pinned = true});
  const ObjectId planet = lab.add(Ball{.at = {4, 0}, .velocity = {0, 5}});
  const ObjectId blob = lab.add(SoftBody{.at = {0, 10}});
  lab.run(10 * kTicksPerSecond, [&] { ASSERT_NEAR(length(lab.at(planet)), 4, 0.004); });
  EXPECT_EQ(lab.at(sun), Vec2{});
  EXPECT_NEAR(lab.centre(blob).y, 10, 1e-3);
}

TEST(Attraction, WakesWhatSleepsAndIsNotTooWeakToKeepItAwake) {
  Lab lab = space_with_attraction(0);
  const ObjectId ball = lab.add(Ball{.at = {-1, 0}, .mass = 1});
  lab.add(Ball{.at = {1, 0}, .mass = 1});
  ASSERT_TRUE(lab.falls_asleep(2));
  lab.set([](Settings& settings) { settings.attraction = 1e-4; });
  lab.run(10 * kTicksPerSecond);
  EXPECT_NEAR(lab.velocity(ball).x, 1e-4 / 4 * 10, 2.5e-6);
}

TEST(Attraction, KeepsTheEnergyOfTwoThatPassThroughEachOther) {
  for (const double apart : {0.0, 2.0}) {
    Lab lab = space_with_attraction(10);
    lab.add(Ball{.mass = 1, .layers = 0});
    lab.add(Ball{.at = {apart, 0}, .mass = 1, .layers = 0});
    const double energy = lab.total_energy();
    double worst = 0;
    lab.run(10 * kTicksPerSecond,
            [&] { worst = std::max(worst, std::abs(lab.total_energy() / energy - 1)); });
    EXPECT_LT(worst, 0.002) << apart;
  }
}

TEST(Attraction, KeepsTheMomentumOfACloudAndGoesOnTheSameWhenLoaded) {
  Lab lab = space_with_attraction(0.5);
  Random random(1);
  for (int i = 0; i < 40; ++i) {
    lab.add(Ball{
        .at = {random.between(-5, 5), random.between(-5, 5)}, .mass = random.between(0.5, 3), .layers = 0});
  }
  lab.run(kTicksPerSecond);
  Lab loaded(World::load(lab.save()));
  lab.run(2 * kTicksPerSecond);
  loaded.run(2 * kTicksPerSecond);
  EXPECT_GT(lab.energy().kinetic, 10);
  EXPECT_LT(length(momentum_of_all(lab)), 1e-3);
  EXPECT_EQ(loaded.hash(), lab.hash());
}

TEST(Attraction, AmongManyIsNearTheSumOverAllPairs) {
  using physics::Attraction;
  for (const std::size_t count : {Attraction::kMostExact, Attraction::kMostExact + 1, std::size_t{2000}}) {
    Random random(count);
    std::vector<Attraction::Mass> masses;
    while (masses.size() < count)
      masses.push_back({{random.between(-9, 9), random.between(-3, 3)}, random.between(0.1, 5), 0.005});
    Attraction attraction;
    const std::span<const Attraction::Pull> pulls = attraction.solve(masses);

    Vec2 net;
    for (std::size_t i = 0; i < count; ++i) net += pulls[i].acceleration * masses[i].kilograms;
    EXPECT_LT(length(net), 1e-6);

    std::vector<double> errors;
    for (std::size_t i = 0; i < count; i += 10) {
      Attraction::Pull exact;
      for (const Attraction::Mass& other : masses) {
        const Vec2 span = other.at - masses[i].at;
        if (span == Vec2{}) continue;
        exact.acceleration += span * (other.kilograms / std::pow(std::max(length(span), 0.01), 3));
        const double near = length(span) / 0.01;
        exact.potential -= other.kilograms / 0.01 * (near < 1 ? (3 - near * near) / 2 : 1 / near);
      }
      errors.push_back(distance(pulls[i].acceleration, exact.acceleration) / length(exact.acceleration));
      EXPECT_NEAR(pulls[i].potential / exact.potential, 1, 0.015);
    }
    std::ranges::sort(errors);
    EXPECT_LT(errors[errors.size() / 2], count <= Attraction::kMostExact ? 1e-12 : 0.02) << count;
  }
}

TEST(Attraction, OfThousandsOnOneSpotIsNothing) {
  const std::vector<physics::Attraction::Mass> masses(20'000, {{1, 2}, 1, 0.1});
  physics::Attraction attraction;
  for (const physics::Attraction::Pull& pull : attraction.solve(masses)) {
    ASSERT_LT(length(pull.acceleration), 1e-6);
    ASSERT_NEAR(pull.potential, -19'999 * 1.5 / 0.2, 1e-3);
  }
}

}  // namespace
}  // namespace weft::world

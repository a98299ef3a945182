#include "physics/state/model.hpp"
#include "world/bodies/random_commands.hpp"
#include "world/bodies/seeds.hpp"

namespace weft::world {
namespace {

void check_points(const Lab& lab) {
  const std::vector<physics::ShapeDef> shapes = still_shapes_in(lab);
  for (const auto& [id, object] : lab.objects()) {
    if (!lab.engine().has_body(id)) continue;
    const std::vector<Vec2> places = lab.places(id);
    const std::vector<std::uint32_t> pins = lab.engine().pins(id);
    ASSERT_TRUE(std::isfinite(lab.energy().kinetic));
    for (const Vec2 place : places) ASSERT_TRUE(lab.settings().bounds.contains(place)) << "object " << id;
    // A rigid body's centre of mass need not be within it, and a joint may hold it in a shape.
    const physics::Body& body = lab.engine().model().bodies.at(id);
    const auto is_grounded = [&](ObjectId joint) {
      return lab.engine().model().joints.at(joint).definition.coupling.ground;
    };
    if (std::ranges::any_of(body.joints, [&](ObjectId joint) { return is_grounded(joint).has_value(); }))
      continue;
    if (body.shape && (body.shape->parts.size() > 1 || body.material.fixed || !body.joints.empty() ||
                       !body.rigid_pins.empty()))
      continue;
    for (const physics::ShapeDef& shape : shapes) {
      const auto is_inside = [&](Vec2 place) { return separation(shape, place, 0).gap < 0; };
      // A pin stays where it is put, and anchors its body in a shape.
      if (std::ranges::any_of(pins, [&](std::uint32_t pin) { return is_inside(places[pin]); })) continue;
      ASSERT_TRUE(std::ranges::none_of(places, is_inside)) << "object " << id;
    }
  }
}

// Whether a rod or a string is still on its way to the length that it was given.
bool any_link_reels(const Lab& lab) {
  return std::ranges::any_of(lab.objects(), [&](const auto& entry) {
    const auto* link = std::get_if<Link>(&entry.second.definition);
    if (link == nullptr || link->type == LinkType::spring || lab.engine().joint(entry.first).broken)
      return false;
    const double extra =
        distance(lab.engine().position(link->a), lab.engine().position(link->b)) - link->length.value();
    return (link->type == LinkType::rod ? std::abs(extra) : extra) > 0.01;
  });
}

// Takes out motors, forces and all that moves by itself, which do work.
void remove_drivers(Lab& lab) {
  std::vector<ObjectId> drivers;
  for (const auto& [id, object] : lab.objects()) {
    const auto* joint = std::get_if<Joint>(&object.definition);
    const auto* body = std::get_if<RigidBody>(&object.definition);
    const auto* box = std::get_if<Box>(&object.definition);
    if (std::holds_alternative<Force>(object.definition) || (joint != nullptr && joint->motor_max > 0) ||
        (body != nullptr && body->fixed && body->angular_velocity != 0) ||
        (box != nullptr && box->velocity != Vec2{}))
      drivers.push_back(id);
  }
  for (const ObjectId id : drivers) {
    if (lab.objects().contains(id)) lab.remove(id);
  }
}

TEST(RandomWorlds, StayFiniteInBoundsAndOutsideSolids) {
  for_each_seed(2, [](std::uint64_t seed) {
    Lab lab;
    RandomCommands commands(seed);
    for (int tick = 0; tick < 1000; ++tick) {
      if (commands.below(6) == 0) commands.apply_one(lab);
      lab.step();
      ASSERT_NO_FATAL_FAILURE(check_points(lab)) << "tick " << tick;
    }
  });
}

// Edits put energy in: they lift things out of each other, reel in links and wind up soft bodies. So each
// world is given time to work that off, and from then on, with no damping to hide a gain, may only pass
// energy back from what it squashes.
TEST(RandomWorlds, GetNoEnergyFromNowhere) {
  for_each_seed(4, [](std::uint64_t seed) {
    Lab lab;
    RandomCommands commands(seed);
    for (int i = 0; i < 40; ++i) commands.apply_one(lab);
    lab.drop_grabs();
    remove_drivers(lab);
    lab.set([](Settings& settings) {
      settings = {.substeps = settings.substeps, .stiffness = settings.stiffness, .bounds = settings.bounds};
    });
    while (lab.time() < 30 && any_link_reels(lab)) lab.step();
    lab.run(240);
    // What it takes to lift everything a metre.
    double weight = 0;
    for (const auto& [id, body] : lab.engine().model().bodies) weight += body.material.mass * 9.81;
    lab.set([](Settings& settings) { settings.damping = 1; });
    // What swings passes energy to and from strain, which the reading leaves out, so this takes it at its
    // most.
    double start = lab.total_energy();
    lab.run(120, [&] { start = std::max(start, lab.total_energy()); });
    for (int tick = 0; tick < 240; ++tick) {
      lab.step();
      ASSERT_LE(lab.total_energy(), start + 0.1 * weight)
          << "tick " << tick << ", substeps " << lab.settings().substeps;
    }
  });
}

void expect_to_fall_asleep(std::uint64_t seed) {
  Lab lab;
  RandomCommands commands(seed);
  for (std::uint32_t i = 2 + commands.below(3); i > 0; --i) {
    lab.add(commands.everyday_thing());
    lab.run(60 * static_cast<int>(commands.below(2)));
  }
  EXPECT_TRUE(lab.falls_asleep(80)) << seed;
}

TEST(RandomWorlds, OfThingsSpawnedThroughEachOtherFallAsleep) { for_each_seed(20, expect_to_fall_asleep); }

// Two have a ball that flutters on a cloth's hem, and one a taut rope at the edge of a body's reach.
TEST(RandomWorlds, ThatTrembleFallAsleep) {
  for (const std::uint64_t seed : {523, 2869, 2498}) expect_to_fall_asleep(seed);
}

TEST(RandomWorlds, GoOnBitForBitFromASaveOrACopy) {
  for_each_seed(1, [](std::uint64_t seed) {
    expect_twins_to_agree(Lab(), seed, [](Lab& world, RandomCommands& source) {
      source.apply_one(world);
      world.run(static_cast<int>(source.below(16)));
    });
  });
}

}  // namespace
}  // namespace weft::world

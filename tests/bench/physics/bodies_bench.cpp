// Usage: bodies_bench [THREADS] < SCENE. Times World::step in a scene that run.mjs wrote, and prints one line
// of JSON.
#include <iostream>
#include <numbers>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/exact_math.hpp"
#include "core/format.hpp"
#include "core/parallel.hpp"
#include "timing.hpp"
#include "world/world.hpp"

namespace {

using namespace weft;
using namespace weft::world;

template <class T = double>
T next() {
  T value{};
  if (!(std::cin >> value)) throw std::runtime_error("the scene stops short");
  return value;
}

Vec2 next_pair() { return {next(), next()}; }
double next_degrees() { return next() * 180 / std::numbers::pi; }

Definition next_body(double friction) {
  const auto shape = next<std::string>();
  const Vec2 at = next_pair();
  const double angle = next_degrees();
  const Vec2 size = next_pair();
  if (shape == "ball") return Ball{.at = at, .radius = size.x / 2, .restitution = 0, .friction = friction};
  RigidBody body{.at = at, .angle = angle, .size = size, .radius = size.x / 2, .friction = friction};
  if (shape.ends_with("-gon")) {
    const int corners = std::stoi(shape);
    body.shape = BodyShape::polygon;
    for (int i = 0; i < corners; ++i)
      body.points.push_back(exact::direction(2 * std::numbers::pi * i / corners) * body.radius);
    return body;
  }
  if (shape != "box") body.shape = shape == "disc" ? BodyShape::disc : BodyShape::capsule;
  return body;
}

Joint next_hinge(const std::vector<ObjectId>& bodies) {
  return {.a = {{bodies.at(next<std::size_t>())}},
          .b = ObjectOrPoint{{bodies.at(next<std::size_t>())}},
          .at = next_pair(),
          .limits = Vec2{next_degrees(), next_degrees()}};
}

RigidBody next_drum(double friction) {
  RigidBody drum{.at = next_pair(),
                 .shape = BodyShape::compound,
                 .angular_velocity = next_degrees(),
                 .friction = friction,
                 .fixed = true};
  drum.parts.resize(next<std::size_t>());
  for (BodyPart& part : drum.parts) part = {.at = next_pair(), .angle = next_degrees(), .size = next_pair()};
  return drum;
}

std::string poses(const physics::Engine& engine, const std::vector<ObjectId>& bodies) {
  std::string text;
  for (const ObjectId id : bodies) {
    const physics::Pose pose = engine.pose(id);
    text += fmt::format("{}[{},{},{},{}]", text.empty() ? "" : ",", pose.origin.x, pose.origin.y, pose.angle,
                        length(engine.velocity({id})));
  }
  return text;
}

}  // namespace

int main(int count, char** arguments) try {
  const std::size_t threads = count > 1 ? std::stoul(arguments[1]) : 1;
  set_thread_limits({.team = threads, .cores = threads});
  const int ticks = next<int>();
  const int ticks_between_samples = next<int>();
  const Vec2 bin = next_pair();
  const double friction = next();
  World world;
  world.configure({.bounds = {{0, 0}, bin}, .friction = friction, .sleep = false});
  std::vector<ObjectId> bodies(next<std::size_t>());
  for (ObjectId& id : bodies) id = world.spawn({next_body(friction)});
  for (int left = next<int>(); left > 0; --left) world.spawn({next_hinge(bodies)});
  for (int left = next<int>(); left > 0; --left) world.spawn({next_drum(friction)});

  std::string times;
  std::string samples;
  for (int tick = 1; tick <= ticks; ++tick) {
    const double ms = bench::ms_of([&] { world.step(); });
    times += fmt::format("{}{}", times.empty() ? "" : ",", ms);
    if (tick % ticks_between_samples == 0)
      samples += fmt::format("{}[{}]", samples.empty() ? "" : ",", poses(world.engine(), bodies));
  }
  fmt::print(R"({{"times":[{}],"samples":[{}],"hash":"{:016x}"}})", times, samples, world.hash());
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}

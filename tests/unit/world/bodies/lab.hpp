#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "physics/geometry.hpp"
#include "world/world.hpp"

namespace weft::world {

// A world, with short ways to set up an experiment and to measure it.
class Lab : public World {
 public:
  Lab() = default;
  explicit Lab(World world) : World(std::move(world)) {}
  explicit Lab(const Settings& settings) { configure(settings); }

  static Lab undamped(double gravity = 9.81) {
    return Lab({.gravity = gravity, .damping = 1, .friction = 0});
  }

  ObjectId add(const Definition& definition) { return spawn({definition}); }
  ObjectId add_anchor(Vec2 at) { return add(Ball{.at = at, .radius = 0.01, .pinned = true}); }

  template <class Change>
  void set(const Change& change) {
    Settings changed = settings();
    change(changed);
    configure(changed);
  }

  template <class Check>
  void run(int ticks, const Check& after_each) {
    for (int i = 0; i < ticks; ++i) {
      step();
      after_each();
    }
  }
  void run(int ticks) {
    run(ticks, [] {});
  }

  // Runs until every body sleeps, if they do in that time.
  bool falls_asleep(double seconds) {
    const auto is_awake = [&](const auto& entry) {
      return engine().has_body(entry.first) && !engine().asleep(entry.first);
    };
    for (const double end = time() + seconds; std::ranges::any_of(objects(), is_awake); step()) {
      if (time() >= end) return false;
    }
    return true;
  }

  Vec2 at(ObjectId id, std::uint32_t point = 0) const { return engine().position({id, point}); }
  Vec2 velocity(ObjectId id, std::uint32_t point = 0) const { return engine().velocity({id, point}); }
  std::uint32_t last(ObjectId id) const { return engine().point_count(id) - 1; }
  std::size_t torn() const { return engine().totals().links - engine().totals().intact_links; }
  double total_energy() const { return energy().kinetic + energy().potential; }

  std::vector<Vec2> places(ObjectId id) const {
    std::vector<Vec2> all(last(id) + 1);
    for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = at(id, i);
    return all;
  }

  std::vector<Vec2> outline(ObjectId id) const {
    std::vector<Vec2> ring = places(id);
    ring.resize(engine().outline(id).size());
    return ring;
  }

  Rect extent(ObjectId id) const {
    Rect box = physics::kNowhere;
    for (const Vec2 place : places(id)) box = physics::joined(box, {place, place});
    return box;
  }

  Vec2 centre(ObjectId id) const {
    Vec2 sum;
    for (const Vec2 place : places(id)) sum += place;
    return sum / (last(id) + 1);
  }

  double top_speed(ObjectId id) const {
    double fastest = 0;
    for (std::uint32_t i = 0; i <= last(id); ++i) fastest = std::max(fastest, length(velocity(id, i)));
    return fastest;
  }

  double rope_length(ObjectId id) const {
    double sum = 0;
    for (std::uint32_t i = 0; i < last(id); ++i) sum += distance(at(id, i), at(id, i + 1));
    return sum;
  }

  double area(ObjectId id) const {
    const std::vector<Vec2> ring = outline(id);
    double twice = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) twice += cross(ring[i], ring[(i + 1) % ring.size()]);
    return twice / 2;
  }

  // Whether a point of either body is inside the other, which are both soft.
  bool interpenetrate(ObjectId a, ObjectId b) const {
    const auto enters = [&](ObjectId body, const std::vector<Vec2>& ring) {
      return std::ranges::any_of(places(body), [&](Vec2 place) { return physics::encloses(ring, place); });
    };
    return enters(a, outline(b)) || enters(b, outline(a));
  }
};

}  // namespace weft::world

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/state/model.hpp"
#include "physics/tick_meter.hpp"

namespace weft::physics {

// Newton's gravity between balls and rigid bodies, for a G of 1. Two that are nearer than the sum of their
// radii pull as inside a uniform sphere, so the force falls to zero with their distance.
//
// Among few, every pair is summed. Among many, a far group acts as one mass (Barnes
// and Hut 1986).
class Attraction {
 public:
  // Up to here the pairs cost less than the tree.
  static constexpr std::size_t kMostExact = 400;

  struct Mass {
    Vec2 at;
    double kilograms = 0;
    double radius = 0;
  };
  // What all the others do to one mass, for each of its kilograms.
  struct Pull {
    Vec2 acceleration;
    double potential = 0;
  };

  static bool acts_on(const Body& body) { return body.points.size() == 1 && !body.points[0].erased; }
  static Mass mass_of(const Body& body);
  // Of one `solve`, in nanoseconds or so.
  static std::uint64_t work(std::size_t masses);

  // In the order of the masses, and good until the next call.
  std::span<const Pull> solve(std::span<const Mass> masses, TickMeter* meter = nullptr);

 private:
  // Its first child follows it.
  struct Node {
    Mass whole;
    // From its centre of mass, the square of the distance within which it must be opened.
    double opening = 0;
    // Its stretch of `order_`.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    // The node after all that are below it.
    std::uint32_t next = 0;
  };

  void sum_pairs(std::span<const Mass> masses);
  void cancel_net_force(std::span<const Mass> masses);
  void add_node(std::span<const Mass> masses, std::uint32_t first, std::uint32_t count);
  Pull pull_of_tree(std::span<const Mass> masses, std::uint32_t place) const;

  std::vector<Pull> pulls_;
  std::vector<std::uint32_t> order_;
  std::vector<Node> nodes_;
};

// In joules.
double attraction_energy(const Model& model);
// What attracts may move at any moment, so none of it sleeps.
void wake_attracted(Model& model);

}  // namespace weft::physics

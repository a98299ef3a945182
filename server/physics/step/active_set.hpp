#pragma once

#include <span>
#include <vector>

#include "physics/collision/box_tree.hpp"
#include "physics/state/model.hpp"

namespace weft::physics {

// Chooses the bodies of a tick: those awake, and the sleepers that they could reach. The sleepers take
// part on trial, and stay exactly as they were unless something awake touches them.
class ActiveSet {
 public:
  // In id order.
  std::span<Body* const> choose(Model& model, std::span<const Acceleration> accelerations, TickMeter& meter);

 private:
  void partition(Model& model);
  void add_sleepers(Model& model, TickMeter& meter);

  std::vector<Body*> awake_;
  std::vector<Body*> asleep_;
  std::vector<Body*> fixed_;
  BoxTree sleeper_tree_;
  std::vector<Body*> chosen_;
};

}  // namespace weft::physics

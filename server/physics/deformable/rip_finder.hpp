#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Chooses the links that give way in a cloth that is being pulled, as woven cloth does.
//
// By load alone the links of the held point would go first, and it would pop out. But a hand or a pin holds a
// patch, and a thread at the tip of a rip is weak. So one rip opens beside the patch, and runs along the
// weave.
class RipFinder {
 public:
  RipFinder(const SolverData& data, std::uint32_t owner);

  // `loads` has each link's as a share of what a link in whole cloth bears.
  std::vector<std::uint32_t> choose(std::span<const float> loads) const;

 private:
  // The last two are the diagonals of the cell below and to the right.
  enum Way : std::uint8_t { kAcross, kDown, kFalling, kRising, kWays };
  struct Thread {
    std::uint32_t point = 0;
    Way way = kAcross;
  };

  void hold_patch(std::uint32_t point);
  Thread thread_of(std::uint32_t link) const;
  // The parallel one on that side, 1 or -1. One that is off the grid has no link.
  Thread beside(Thread thread, int side) const;
  std::uint32_t link_of(Thread thread) const;
  bool is_torn(Thread thread) const;
  bool is_frayed(std::uint32_t cell) const;
  float strength(std::uint32_t link) const;
  void run(Thread tip, int side, std::vector<std::uint32_t>& torn) const;

  const Body* body_;
  std::uint32_t columns_;
  // By point.
  std::vector<std::array<std::uint32_t, kWays>> links_;
  std::vector<bool> held_;
  double spacing_;
};

}  // namespace weft::physics

#include "physics/state/solver_data.hpp"

#include <atomic>
#include <cassert>

namespace weft::physics {

std::uint32_t SolverData::owner_of(ObjectId id) const {
  const auto found =
      std::ranges::lower_bound(bodies, id, {}, [](const ActiveBody& active) { return active.body->id; });
  assert(found != bodies.end() && found->body->id == id);
  return static_cast<std::uint32_t>(found - bodies.begin());
}

void SolverData::connect(std::uint32_t a, std::uint32_t b) {
  const auto moves = [&](std::uint32_t i) { return i != kNoOwner && !bodies[i].immovable; };
  if (moves(a) && moves(b)) {
    islands.join_concurrently(a, b);
  } else if (moves(a) || moves(b)) {
    std::atomic_ref(bodies[moves(a) ? a : b].supported).store(true, std::memory_order_relaxed);
  }
}

}  // namespace weft::physics

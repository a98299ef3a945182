#include "physics/step/islands.hpp"

#include <atomic>

#include "physics/state/shares.hpp"

namespace weft::physics {
namespace {

// It writes only once, since every thread reads the flags of a large island.
void raise_flag(bool& flag) {
  const std::atomic_ref shared(flag);
  if (!shared.load(std::memory_order_relaxed)) shared.store(true, std::memory_order_relaxed);
}

}  // namespace

void start_islands(SolverData& data) {
  data.islands = DisjointSets(data.bodies.size());
  for (const auto& [id, joint] : data.joints) {
    data.connect(data.owner_of(joint->definition.a.id), data.owner_of(joint->definition.b.id));
  }
  for (const auto& [a, b] : data.coupled_owners) data.connect(a, b);
}

std::vector<BodyOutcome> finish_islands(SolverData& data) {
  std::vector<BodyOutcome> outcomes(data.bodies.size());
  for_each_share(outcomes.size(), kLeastSharedBodies, [&](Block share) {
    for (auto i = static_cast<std::uint32_t>(share.begin); i < share.end; ++i) {
      const ActiveBody& active = data.bodies[i];
      outcomes[i].island = data.islands.find_concurrently(i);
      BodyOutcome& first = outcomes[outcomes[i].island];
      // A sleeper may have been woken within the tick.
      if (!active.asleep || !active.body->asleep) raise_flag(first.awake);
      if (active.supported) raise_flag(first.supported);
    }
  });
  for_each_share(outcomes.size(), kLeastSharedBodies, [&](Block share) {
    for (std::size_t i = share.begin; i < share.end; ++i) {
      if (outcomes[i].island != i) outcomes[i] = outcomes[outcomes[i].island];
    }
  });
  return outcomes;
}

}  // namespace weft::physics

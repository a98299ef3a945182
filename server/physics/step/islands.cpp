#include "physics/step/islands.hpp"

namespace weft::physics {

void start_islands(SolverData& data) {
  data.islands = DisjointSets(data.bodies.size());
  for (const auto& [id, joint] : data.joints) {
    data.connect(data.owner_of(joint->definition.a.id), data.owner_of(joint->definition.b.id));
  }
  for (const auto& [a, b] : data.coupled_owners) data.connect(a, b);
}

std::vector<BodyOutcome> finish_islands(SolverData& data) {
  std::vector<BodyOutcome> outcomes(data.bodies.size());
  for (std::uint32_t i = 0; i < outcomes.size(); ++i) {
    outcomes[i].island = data.islands.find(i);
    BodyOutcome& first = outcomes[outcomes[i].island];
    first.awake = first.awake || !data.bodies[i].body->asleep;
    first.supported |= data.bodies[i].supported;
  }
  for (BodyOutcome& outcome : outcomes) outcome = outcomes[outcome.island];
  return outcomes;
}

}  // namespace weft::physics

#include "physics/constraints/elimination.hpp"

#include <algorithm>
#include <set>

#include "core/interruption.hpp"

namespace weft::physics {
namespace {

// From the leaves to the root, which adds no entries (Baraff 1996).
Elimination eliminate_tree(std::uint32_t nodes, std::span<const GraphEdge> edges) {
  Elimination plan;
  plan.pattern.rows.resize(edges.size());
  plan.pattern.updates = edges.size();
  for (const auto& [a, b] : edges) plan.pattern.rows[nodes - 1 - std::max(a, b)] = nodes - 1 - std::min(a, b);
  plan.pattern.starts.reserve(nodes + 1);
  for (std::uint32_t i = 0; i < nodes; ++i) {
    plan.columns.push_back(nodes - 1 - i);
    plan.pattern.starts.push_back(std::min(i + 1, nodes - 1));
  }
  return plan;
}

// Always the node with the fewest neighbours, which then all become each other's (Tinney and Walker 1967).
// Unlike a band, this also suits a wheel, whose hub has every other node for a neighbour.
std::optional<Elimination> eliminate_by_degree(std::uint32_t nodes, std::span<const GraphEdge> edges,
                                               std::uint64_t most_updates) {
  constexpr std::uint32_t kNodesBetweenInterruptions = 256;
  std::vector<std::set<std::uint32_t>> neighbours(nodes);
  for (const auto& [a, b] : edges) {
    neighbours[a].insert(b);
    neighbours[b].insert(a);
  }
  std::set<std::pair<std::size_t, std::uint32_t>> by_degree;
  for (std::uint32_t i = 0; i < nodes; ++i) by_degree.emplace(neighbours[i].size(), i);

  Elimination plan;
  SparsePattern& pattern = plan.pattern;
  plan.columns.resize(nodes);
  while (!by_degree.empty()) {
    const auto [degree, node] = by_degree.extract(by_degree.begin()).value();
    pattern.updates += degree * (degree + 1) / 2;
    if (pattern.updates > most_updates) return std::nullopt;
    if (pattern.size() % kNodesBetweenInterruptions == 0) interruption_point();
    const std::set<std::uint32_t> clique = std::move(neighbours[node]);
    for (const std::uint32_t other : clique) {
      std::set<std::uint32_t>& its = neighbours[other];
      by_degree.erase({its.size(), other});
      its.insert(clique.begin(), clique.end());
      its.erase(other);
      its.erase(node);
      by_degree.emplace(its.size(), other);
      pattern.rows.push_back(other);
    }
    plan.columns[node] = pattern.size();
    pattern.starts.push_back(static_cast<std::uint32_t>(pattern.rows.size()));
  }
  for (std::uint32_t& row : pattern.rows) row = plan.columns[row];
  for (std::uint32_t i = 0; i < nodes; ++i)
    std::sort(pattern.rows.begin() + pattern.starts[i], pattern.rows.begin() + pattern.starts[i + 1]);
  return plan;
}

}  // namespace

std::uint32_t SparsePattern::entry(std::uint32_t row, std::uint32_t column) const {
  return static_cast<std::uint32_t>(
      std::lower_bound(rows.begin() + starts[column], rows.begin() + starts[column + 1], row) - rows.begin());
}

std::optional<Elimination> plan_elimination(std::uint32_t nodes, std::span<const GraphEdge> edges,
                                            std::uint64_t most_updates) {
  if (edges.size() + 1 == nodes) return eliminate_tree(nodes, edges);
  return eliminate_by_degree(nodes, edges, most_updates);
}

}  // namespace weft::physics

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace weft::physics {

// Where the Cholesky factor of a sparse symmetric matrix has entries below its diagonal, column by column.
struct SparsePattern {
  // One more than there are columns.
  std::vector<std::uint32_t> starts{0};
  // In order within each column.
  std::vector<std::uint32_t> rows;
  // How many entries a factorisation changes, each time counted.
  std::uint64_t updates = 0;

  std::uint32_t size() const { return static_cast<std::uint32_t>(starts.size() - 1); }
  // An index into `rows`.
  std::uint32_t entry(std::uint32_t row, std::uint32_t column) const;
};

// An order in which to eliminate the nodes of a graph, and the pattern that it gives.
struct Elimination {
  // Each node's column.
  std::vector<std::uint32_t> columns;
  SparsePattern pattern;
};

using GraphEdge = std::pair<std::uint32_t, std::uint32_t>;

// The graph is connected, and its nodes are numbered breadth first. Gives nothing, and stops early, if a
// factorisation would take more than `most_updates`.
std::optional<Elimination> plan_elimination(std::uint32_t nodes, std::span<const GraphEdge> edges,
                                            std::uint64_t most_updates);

}  // namespace weft::physics

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "physics/constraints/elimination.hpp"

namespace weft::physics {

// Solves `(masses + stiffness) x = b` as L D Lᵀ, where `masses` is diagonal and positive, and `stiffness` is
// sparse in blocks of N by N and positive semi-definite. A block on the diagonal is factored and never
// inverted, which would square the rounding error of a stiff link on a light point.
template <std::size_t N>
class BlockCholesky {
 public:
  using Vector = std::array<double, N>;
  // By rows.
  using Block = std::array<Vector, N>;

  // Only the lower triangle of a diagonal block is read. `below` goes with the pattern's `rows`. Each array
  // has one more item at its end, which can be added to and has no effect.
  std::vector<Vector> masses;
  std::vector<Block> diagonal;
  std::vector<Block> below;
  // First b, and then the solution. Its last item ends as zero.
  std::vector<Vector> x;

  void resize(const SparsePattern& pattern) {
    if (masses.size() <= pattern.size()) {
      masses.resize(pattern.size() + 1);
      diagonal.resize(pattern.size() + 1);
      x.resize(pattern.size() + 1);
    }
    if (below.size() <= pattern.rows.size()) below.resize(pattern.rows.size() + 1);
  }
  void clear_stiffness(const SparsePattern& pattern) {
    std::fill_n(diagonal.begin(), pattern.size() + 1, Block{});
    std::fill_n(below.begin(), pattern.rows.size() + 1, Block{});
  }
  void clear_x(const SparsePattern& pattern) { std::fill_n(x.begin(), pattern.size() + 1, Vector{}); }

  void factor(const SparsePattern& pattern) {
    for (std::uint32_t column = 0; column < pattern.size(); ++column) {
      const Block own = diagonal[column] = factored(diagonal[column], masses[column]);
      const std::uint32_t first = pattern.starts[column];
      const std::uint32_t end = pattern.starts[column + 1];
      for (std::uint32_t i = first; i < end; ++i) {
        for (Vector& row : below[i]) row = forward(own, row);
      }
      for (std::uint32_t i = first; i < end; ++i) {
        Block scaled = below[i];
        for (Vector& row : scaled) row = divided(own, row);
        const std::uint32_t later = pattern.rows[i];
        subtract_product(diagonal[later], below[i], scaled);
        std::uint32_t target = pattern.starts[later];
        for (std::uint32_t k = i + 1; k < end; ++k) {
          while (pattern.rows[target] != pattern.rows[k]) ++target;
          subtract_product(below[target++], below[k], scaled);
        }
      }
    }
  }

  void solve(const SparsePattern& pattern) {
    for (std::uint32_t column = 0; column < pattern.size(); ++column) {
      const Vector z = forward(diagonal[column], x[column]);
      const Vector scaled = divided(diagonal[column], z);
      x[column] = z;
      for (std::uint32_t i = pattern.starts[column]; i < pattern.starts[column + 1]; ++i) {
        for (std::size_t r = 0; r < N; ++r) x[pattern.rows[i]][r] -= inner(below[i][r], scaled);
      }
    }
    for (std::uint32_t column = pattern.size(); column-- > 0;) {
      Vector z = x[column];
      for (std::uint32_t i = pattern.starts[column]; i < pattern.starts[column + 1]; ++i) {
        const Vector& later = x[pattern.rows[i]];
        for (std::size_t r = 0; r < N; ++r) {
          for (std::size_t c = 0; c < N; ++c) z[c] -= below[i][r][c] * later[r];
        }
      }
      z = divided(diagonal[column], z);
      for (std::size_t r = N; r-- > 1;) {
        for (std::size_t c = 0; c < r; ++c) z[c] -= diagonal[column][r][c] * z[r];
      }
      x[column] = z;
    }
    x[pattern.size()] = {};
  }

 private:
  // L below the diagonal, and the inverse of D on it.
  static Block factored(Block block, const Vector& mass) {
    for (std::size_t c = 0; c < N; ++c) {
      // Only rounding could make the stiffness negative.
      block[c][c] = 1 / (mass[c] + std::max(block[c][c], 0.0));
      for (std::size_t r = N; r-- > c + 1;) {
        const double multiplier = block[r][c] * block[c][c];
        for (std::size_t k = c + 1; k <= r; ++k) block[r][k] -= multiplier * block[k][c];
        block[r][c] = multiplier;
      }
    }
    return block;
  }
  static Vector forward(const Block& factors, Vector v) {
    for (std::size_t r = 1; r < N; ++r) {
      for (std::size_t c = 0; c < r; ++c) v[r] -= factors[r][c] * v[c];
    }
    return v;
  }
  static Vector divided(const Block& factors, Vector v) {
    for (std::size_t r = 0; r < N; ++r) v[r] *= factors[r][r];
    return v;
  }
  static double inner(const Vector& a, const Vector& b) {
    double sum = a[0] * b[0];
    for (std::size_t i = 1; i < N; ++i) sum += a[i] * b[i];
    return sum;
  }
  // Of `left` and the transpose of `right`.
  static void subtract_product(Block& from, const Block left, const Block& right) {
    for (std::size_t r = 0; r < N; ++r) {
      for (std::size_t c = 0; c < N; ++c) from[r][c] -= inner(left[r], right[c]);
    }
  }
};

}  // namespace weft::physics

#pragma once

#include <cstddef>

namespace weft::physics {

// Solves a symmetric, positive definite system by Gaussian elimination from both ends to the middle, which
// halves the wait for its divisions. `couplings[i]` is minus the entry between rows `i - 1` and `i`. The
// solution goes to `x`, and `diagonal` is used up.
inline void solve_tridiagonal(std::size_t rows, double* diagonal, const double* couplings,
                              const double* loads, double* x) {
  // What the rows so far take from the next one's diagonal, and add to its load.
  struct Front {
    double pivot = 0;
    double load = 0;
  };
  const auto eliminate = [&](Front front, std::size_t row, double onward) {
    const double inverse = 1 / (diagonal[row] - front.pivot);
    const double load = loads[row] + front.load;
    const double share = onward * inverse;
    diagonal[row] = share;
    x[row] = load * inverse;
    return Front{onward * onward * inverse, share * load};
  };
  const std::size_t middle = rows / 2;
  const std::size_t pairs = rows - 1 - middle;
  Front down;
  Front up;
  if (pairs < middle) down = eliminate(down, 0, couplings[1]);
  for (std::size_t i = pairs; i > 0; --i) {
    down = eliminate(down, middle - i, couplings[middle - i + 1]);
    up = eliminate(up, middle + i, couplings[middle + i]);
  }
  double earlier = (loads[middle] + down.load + up.load) / (diagonal[middle] - down.pivot - up.pivot);
  double later = x[middle] = earlier;
  for (std::size_t i = 1; i <= pairs; ++i) {
    earlier = x[middle - i] += diagonal[middle - i] * earlier;
    later = x[middle + i] += diagonal[middle + i] * later;
  }
  if (pairs < middle) x[0] += diagonal[0] * earlier;
}

}  // namespace weft::physics

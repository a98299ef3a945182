#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <random>
#include <vector>

namespace weft::world {

inline std::uint64_t number_from_environment(const char* name, std::uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text == nullptr ? otherwise : std::strtoull(text, nullptr, 10);
}

// WEFT_SEED is the first seed, and WEFT_RUNS how many to try. Unless WEFT_SEED or CI is set, as many fresh
// ones follow.
template <class Run>
void for_each_seed(std::uint64_t runs, const Run& run) {
  std::vector<std::uint64_t> firsts{number_from_environment("WEFT_SEED", 1)};
  if (std::getenv("WEFT_SEED") == nullptr && std::getenv("CI") == nullptr)
    firsts.push_back(std::random_device()());
  for (const std::uint64_t first : firsts) {
    const std::uint64_t end = first + number_from_environment("WEFT_RUNS", runs);
    std::cout << "seeds " << first << " to " << end - 1 << "\n";
    for (std::uint64_t seed = first; seed < end; ++seed) {
      SCOPED_TRACE(::testing::Message() << "WEFT_SEED=" << seed);
      run(seed);
    }
  }
}

}  // namespace weft::world

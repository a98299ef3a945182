#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formula/formula.hpp"
#include "world/particles/definitions.hpp"
#include "world/particles/motion.hpp"

namespace weft::world {

// All of a particle's force formulas, compiled.
class ForceLaw {
 public:
  // Refuses a formula that is wrong.
  explicit ForceLaw(const Particle& particle);

  // A formula that is not finite adds nothing; the first such is named in `culprit`, if that is still null.
  Vec3 sum(double time, const Motion& motion, Random& random, const std::string*& culprit) const;
  // About how many nanoseconds a sum takes.
  std::uint64_t cost() const;

 private:
  struct Term {
    formula::Formula formula;
    std::size_t axis;
    std::string field;
  };

  void add(const std::string& text, std::size_t axis, std::string field);

  std::vector<Term> terms_;
};

}  // namespace weft::world

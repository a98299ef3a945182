#include "world/particles/force_law.hpp"

#include <cmath>
#include <utility>

namespace weft::world {

ForceLaw::ForceLaw(const Particle& particle) {
  add(particle.fx, 0, "fx");
  add(particle.fy, 1, "fy");
  add(particle.fz, 2, "fz");
  for (std::size_t index = 0; index < particle.forces.size(); ++index) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      add(particle.forces[index].vec[axis], axis, fmt::format("forces[{}].vec[{}]", index, axis),
          !particle.is_driven());
    }
  }
}

void ForceLaw::add(const std::string& text, std::size_t axis, std::string field, bool acts) {
  formula::Formula formula(text, field);
  if (!acts || formula.is_zero()) return;
  if (!formula.is_of_time_alone()) of_time_alone_[axis] = false;
  terms_.push_back({std::move(formula), axis, std::move(field)});
}

Vec3 ForceLaw::sum(double time, const Motion& motion, Random& random, const std::string*& culprit) const {
  const auto& [p, v] = motion;
  const formula::Variables variables{time, p[0], p[1], p[2], v[0], v[1], v[2]};
  Vec3 total{};
  for (const Term& term : terms_) {
    const double force = term.formula(variables, random);
    if (std::isfinite(force)) {
      total[term.axis] += force;
    } else if (culprit == nullptr) {
      culprit = &term.field;
    }
  }
  return total;
}

std::uint64_t ForceLaw::cost() const {
  std::uint64_t total = 0;
  for (const Term& term : terms_) total += term.formula.cost();
  return total;
}

}  // namespace weft::world

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/limits/world.hpp"
#include "world/object.hpp"
#include "world/settings.hpp"

namespace weft::world {

// What a world's objects cost together, so that one too many is refused before it is built.
class Budget {
 public:
  explicit Budget(const limits::WorldLimits& limits) : limits_(limits) {}

  // These take completed objects.
  void add(const Object& object) { count(object, 1); }
  void remove(const Object& object) { count(object, -1); }
  // Particles of water, which come and go while their objects stay.
  void set_water(std::size_t particles) { water_ = static_cast<std::int64_t>(particles); }
  void add_water(std::size_t particles) { water_ += static_cast<std::int64_t>(particles); }
  // Refuses if the objects, under these settings, are past a limit.
  void check(const Settings& settings) const;
  // Refuses if the formulas are past their limit, and longer than in `before`. A world that was stored before
  // there was such a limit still opens.
  void check_formulas(const Budget& before) const;
  // Refuses if the server has no memory for what this has more than `before`.
  void reserve_growth(const Budget& before) const;

  // The heap that the objects take while they run, less their contacts.
  std::size_t bytes() const;
  std::size_t particles() const { return static_cast<std::size_t>(particles_); }
  // How many of the objects are such a part.
  std::size_t count(SolverPart part) const;
  bool has(SolverPart part) const { return count(part) > 0; }
  // The most particles of water that the limits allow beside the rest, and beside a new water if there is
  // none.
  std::size_t water_capacity(const Settings& settings) const;
  const limits::WorldLimits& limits() const { return limits_; }

 private:
  void count(const Object& object, std::int64_t sign);
  std::int64_t work_without_water(int substeps, int iterations) const;
  std::int64_t water_particle_work() const;

  limits::WorldLimits limits_;
  std::int64_t objects_ = 0;
  std::array<std::int64_t, std::variant_size_v<Definition>> of_each_kind_{};
  std::int64_t points_ = 0;
  std::int64_t links_ = 0;
  std::int64_t particles_ = 0;
  std::int64_t water_ = 0;
  std::int64_t fixed_work_ = 0;
  std::int64_t work_per_point_ = 0;
  std::int64_t bytes_ = 0;
  std::int64_t formula_characters_ = 0;
};

}  // namespace weft::world

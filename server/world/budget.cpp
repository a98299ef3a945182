#include "world/budget.hpp"

#include <algorithm>
#include <utility>

#include "core/limits/particles.hpp"
#include "core/limits/water.hpp"
#include "core/reserve_memory.hpp"

namespace weft::world {

void Budget::count(const Object& object, std::int64_t sign) {
  // An object's node in the map, and what the allocator adds to that and to its texts.
  constexpr std::size_t kObjectBytes = sizeof(Object) + 100;
  const Definition& definition = object.definition;
  const auto signed_amount = [sign](std::uint64_t amount) {
    return sign * static_cast<std::int64_t>(amount);
  };
  objects_ += sign;
  of_each_kind_.at(definition.index()) += sign;
  const Cost own = cost(definition);
  points_ += signed_amount(own.points);
  links_ += signed_amount(own.links);
  particles_ += signed_amount(own.particles);
  fixed_work_ += signed_amount(own.work);
  work_per_point_ += signed_amount(own.work_per_point);
  bytes_ += signed_amount(kObjectBytes + object.name.size() + object.color.size() + own.bytes);
  formula_characters_ += signed_amount(own.formula_characters);
}

std::size_t Budget::count(SolverPart part) const {
  const std::vector<Kind>& table = kinds();
  std::int64_t objects = 0;
  for (std::size_t i = 0; i < of_each_kind_.size(); ++i) {
    if (of_each_kind_.at(i) != 0 && table[i].part == part) objects += of_each_kind_.at(i);
  }
  return static_cast<std::size_t>(objects);
}

std::size_t Budget::bytes() const {
  return static_cast<std::size_t>(bytes_) +
         static_cast<std::size_t>(water_) * physics::footprint::kWaterParticle;
}

std::int64_t Budget::work_without_water(int substeps, int iterations) const {
  return (points_ + links_) * substeps * iterations + fixed_work_ + points_ * work_per_point_;
}

std::int64_t Budget::water_particle_work() const {
  return static_cast<std::int64_t>(limits::kWaterParticleWork) + work_per_point_;
}

std::size_t Budget::water_capacity(const Settings& settings) const {
  if (!has(SolverPart::water) && std::cmp_greater_equal(objects_, limits_.objects)) return 0;
  const int substeps = std::max(settings.substeps, limits::kLeastSubstepsInWater);
  const auto taken = static_cast<std::uint64_t>(work_without_water(substeps, settings.iterations));
  const std::uint64_t left = limits_.work - std::min(limits_.work, taken);
  return std::min<std::uint64_t>(limits_.water, left / static_cast<std::uint64_t>(water_particle_work()));
}

void Budget::check_formulas(const Budget& before) const {
  if (formula_characters_ <=
      std::max<std::int64_t>(before.formula_characters_, limits::kMaxFormulaCharacters))
    return;
  refuse(ErrorCode::over_limit, "the world's formulas would have {} characters; the limit is {}",
         formula_characters_, limits::kMaxFormulaCharacters);
}

void Budget::reserve_growth(const Budget& before) const {
  if (bytes() > before.bytes()) reserve_memory(bytes() - before.bytes());
  if (particles() > before.particles()) {
    reserve_memory((particles() - before.particles()) * limits::kSavedParticleBytes);
  }
  if (water_ > before.water_)
    reserve_memory(static_cast<std::size_t>(water_ - before.water_) * limits::kSavedWaterParticleBytes);
}

void Budget::check(const Settings& settings) const {
  const auto within = [](std::int64_t amount, std::uint64_t limit, std::string_view what) {
    if (std::cmp_less_equal(amount, limit)) return;
    refuse(ErrorCode::over_limit, "the world would have {} {}; the limit is {}", amount, what, limit);
  };
  within(objects_, limits_.objects, "objects");
  within(points_, limits_.points, "points");
  within(particles_, limits_.particles, "particles at once");
  within(water_, limits_.water, "particles of water");

  const int substeps =
      std::max(settings.substeps, has(SolverPart::water) ? limits::kLeastSubstepsInWater : 1);
  const std::int64_t work =
      work_without_water(substeps, settings.iterations) + water_ * water_particle_work();
  if (std::cmp_greater(work, limits_.work)) {
    refuse(ErrorCode::over_limit,
           "a tick would take {} units of work ({} points and {} links, times {} substeps and {} iterations, "
           "plus particles, water and fields); the limit is {}",
           work, points_, links_, substeps, settings.iterations, limits_.work);
  }
  for (std::size_t i = 0; i < of_each_kind_.size(); ++i) {
    if (const auto& most = kinds()[i].most_in_world) within(of_each_kind_.at(i), most->count, most->plural);
  }
}

}  // namespace weft::world

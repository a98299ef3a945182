#include "world/particles/volcano_system.hpp"

#include <algorithm>
#include <cmath>

#include "core/archive.hpp"
#include "physics/water.hpp"
#include "world/particles/ticks.hpp"

namespace weft::world {
namespace {

// The pressure climbs by 0.16 a second.
constexpr Tick kBuildUpTicks = 375;
// At power 1 and the default max_particles.
constexpr double kLavaPerSecond = 220;
constexpr double kAshPerSecond = 140;

// Keeps the order, which the stream relies on.
template <class Piece>
void advance_all(std::vector<Piece>& pieces, const Surroundings& surroundings) {
  auto kept = pieces.begin();
  for (Piece& piece : pieces) {
    if (advance(piece, surroundings)) *kept++ = piece;
  }
  pieces.erase(kept, pieces.end());
}

template <class Piece>
bool is_plausible(const std::vector<Piece>& pieces, std::uint32_t next_serial) {
  const auto in_range = [](const Piece& piece) {
    return length_squared(piece.position) < 1e10F && length_squared(piece.velocity) < 1e8F;
  };
  const auto seniority = [&](const Piece& piece) { return next_serial - piece.serial; };
  return std::ranges::all_of(pieces, in_range) &&
         std::ranges::adjacent_find(pieces, std::less_equal{}, seniority) == pieces.end();
}

}  // namespace

VolcanoSystem::VolcanoSystem(ObjectId id, const Volcano& definition) : id_(id), definition_(definition) {
  fit_to_cap();
}

void VolcanoSystem::change(const Volcano& definition) {
  const auto shift = static_cast<Vec2f>(definition.at - definition_.at);
  for (Lava& drop : lava_) drop.position += shift;
  for (Ash& flake : ash_) flake.position += shift;
  definition_ = definition;
  fit_to_cap();
}

double VolcanoSystem::pressure() const {
  return erupting() ? 1 : static_cast<double>(cycle_ticks_) / kBuildUpTicks;
}

bool VolcanoSystem::erupting() const { return cycle_ticks_ >= kBuildUpTicks; }

bool VolcanoSystem::step(const Surroundings& surroundings) {
  ++clock_;
  advance_all(lava_, surroundings);
  advance_all(ash_, surroundings);

  if (++cycle_ticks_ >= kBuildUpTicks + ticks_lasting(2 + 1.2 * definition_.power)) cycle_ticks_ = 0;
  if (erupting()) {
    Random random = chance(surroundings.settings.seed, id_, clock_);
    erupt(random);
  }
  return cycle_ticks_ == kBuildUpTicks;
}

void VolcanoSystem::quench(const physics::Engine& engine) {
  if (lava_.empty()) return;
  std::vector<Vec2f> places(lava_.size());
  std::ranges::transform(lava_, places.begin(), &Lava::position);
  const std::vector<bool> wet = physics::in_water(engine, places);
  for (std::size_t i = 0; i < lava_.size(); ++i) {
    if (wet[i]) quench_drop(lava_[i]);
  }
}

void VolcanoSystem::erupt(Random& random) {
  const double scale = definition_.power * definition_.max_particles / Volcano{}.max_particles * kTickSeconds;
  lava_owed_ += kLavaPerSecond * scale;
  ash_owed_ += kAshPerSecond * scale;

  // The two take turns in proportion, so that neither crowds the other out at the cap.
  while (lava_owed_ >= 1 || ash_owed_ >= 1) {
    const bool lava_next =
        ash_owed_ < 1 || (lava_owed_ >= 1 && random.unit() * (lava_owed_ + ash_owed_) < lava_owed_);
    (lava_next ? lava_owed_ : ash_owed_) -= 1;
    if (count() >= cap()) continue;
    if (lava_next) {
      lava_.push_back(new_lava(next_serial_++, definition_.at, definition_.power, random));
    } else {
      ash_.push_back(new_ash(next_serial_++, definition_.at, random));
    }
  }
}

void VolcanoSystem::fit_to_cap() {
  if (count() > cap()) {
    const std::size_t lava_kept = lava_.size() * cap() / count();
    const std::size_t ash_kept = std::min(ash_.size(), cap() - lava_kept);
    lava_.erase(lava_.begin(), lava_.end() - static_cast<std::ptrdiff_t>(lava_kept));
    ash_.erase(ash_.begin(), ash_.end() - static_cast<std::ptrdiff_t>(ash_kept));
  }
  if (lava_.capacity() > cap()) lava_.shrink_to_fit();
  if (ash_.capacity() > cap()) ash_.shrink_to_fit();
  lava_.reserve(cap());
  ash_.reserve(cap());
}

void VolcanoSystem::save(Writer& out) const {
  out(clock_, cycle_ticks_, next_serial_, lava_owed_, ash_owed_, lava_, ash_);
}

void VolcanoSystem::load(Reader& in) {
  in(clock_, cycle_ticks_, next_serial_, lava_owed_, ash_owed_, lava_, ash_);
  const auto is_fraction = [](double value) { return value >= 0 && value < 1; };
  Reader::require(is_fraction(lava_owed_) && is_fraction(ash_owed_) && count() <= cap(),
                  "a volcano's counts are out of range");
  Reader::require(is_plausible(lava_, next_serial_) && std::ranges::all_of(lava_, is_fraction, &Lava::cooled),
                  "a volcano's lava is out of range");
  const auto is_alive = [](const Ash& flake) {
    return flake.age_ticks < flake.lifetime_ticks && flake.lifetime_ticks <= ticks_lasting(Ash::kMaxSeconds);
  };
  Reader::require(is_plausible(ash_, next_serial_) && std::ranges::all_of(ash_, is_alive),
                  "a volcano's ash is out of range");
  fit_to_cap();
}

}  // namespace weft::world

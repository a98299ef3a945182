#include "core/archive.hpp"
#include "core/limits/bodies.hpp"
#include "core/limits/water.hpp"
#include "core/limits/world.hpp"
#include "physics/state/model.hpp"
#include "physics/water.hpp"

namespace weft::physics {
namespace {

// Each quantity on its own, which is quicker to copy and packs better.
struct SavedParticles {
  // x and y of each in turn.
  std::vector<double> positions;
  std::vector<float> velocities;
  std::vector<float> strains;

  WEFT_FIELDS(positions, velocities, strains)
};

struct SavedTap {
  double owed = 0;
  std::uint32_t poured = 0;
  TapState state = TapState::running;

  WEFT_FIELDS(owed, poured, state)
};

struct SavedWater {
  float steps = 0;
  std::uint8_t still_ticks = 0;
  bool asleep = false;
  std::vector<ObjectId> placed;
  Vec2 trembling_centre;
  std::uint32_t trembling_ticks = 0;

  WEFT_FIELDS(steps, still_ticks, asleep, placed, trembling_centre, trembling_ticks)
};

void write_particles(const Liquid& liquid, Writer& out) {
  const std::size_t count = liquid.particles.size();
  SavedParticles saved{std::vector<double>(2 * count), std::vector<float>(2 * count),
                       std::vector<float>(count)};
  for (std::size_t i = 0; i < count; ++i) {
    const WaterParticle& particle = liquid.particles[i];
    saved.positions[2 * i] = particle.position.x;
    saved.positions[2 * i + 1] = particle.position.y;
    saved.velocities[2 * i] = particle.velocity.x;
    saved.velocities[2 * i + 1] = particle.velocity.y;
    saved.strains[i] = particle.strain;
  }
  out(saved);
}

std::vector<WaterParticle> read_particles(Reader& in) {
  const auto saved = in.get<SavedParticles>();
  const std::size_t count = saved.strains.size();
  Reader::require(saved.positions.size() == 2 * count && saved.velocities.size() == 2 * count,
                  "a water's particles are incomplete");
  std::vector<WaterParticle> particles(count);
  for (std::size_t i = 0; i < count; ++i) {
    particles[i] = {{saved.positions[2 * i], saved.positions[2 * i + 1]},
                    {saved.velocities[2 * i], saved.velocities[2 * i + 1]},
                    saved.strains[i]};
  }
  Reader::require(std::ranges::all_of(particles, is_possible_particle), "a water's particle is out of range");
  return particles;
}

}  // namespace

bool is_possible_particle(const WaterParticle& particle) {
  return limits::kCoordinate.contains(particle.position.x) &&
         limits::kCoordinate.contains(particle.position.y) &&
         length(particle.velocity) <= 2 * limits::kMaxSpeed && limits::kShare.contains(particle.strain);
}

void save_water(const Engine& engine, Writer& out) {
  const WaterState& water = engine.model().water;
  out(SavedWater{water.steps,
                 water.still_ticks,
                 water.asleep,
                 {water.placed.begin(), water.placed.end()},
                 water.trembling_centre,
                 water.trembling_ticks});
  for (const auto& [id, liquid] : water.liquids) write_particles(liquid, out);
  for (const auto& [id, tap] : water.taps) out(SavedTap{tap.owed, tap.poured, tap.state});
}

void load_water(Engine& engine, Reader& in) {
  // A tap owes less than one particle.
  constexpr Range kOwed{0, limits::kWaterSpacing.max * limits::kWaterSpacing.max};
  const Parameters& parameters = engine.model().parameters;
  WaterState& water = engine.model().water;
  const auto saved = in.get<SavedWater>();
  Reader::require(saved.steps >= WaterState::kLeastSteps && saved.steps <= WaterState::kMostSteps,
                  "the water's steps are out of range");
  water.steps = saved.steps;
  water.still_ticks = std::min(saved.still_ticks, kTicksToSleep);
  water.asleep = saved.asleep && parameters.sleep;
  water.trembling_centre = saved.trembling_centre;
  water.trembling_ticks = saved.trembling_ticks;
  water.placed = {saved.placed.begin(), saved.placed.end()};
  for (auto& [id, liquid] : water.liquids) {
    liquid.particles = read_particles(in);
    // What bounds that shrank have left outside stays there until the next tick finds it a place.
    const auto is_inside = [&](const WaterParticle& each) {
      return parameters.bounds.contains(each.position);
    };
    if (water.placed.empty() && !std::ranges::all_of(liquid.particles, is_inside)) {
      water.placed.insert(0);
      water.wake();
    }
  }
  for (auto& [id, tap] : water.taps) {
    const auto [owed, poured, state] = in.get<SavedTap>();
    Reader::require(kOwed.contains(owed) && state <= TapState::at_limit, "a tap is out of range");
    tap = {tap.definition, owed, poured, state};
  }
  water.measure();
}

void save_particles(const Engine& engine, ObjectId id, Writer& out) {
  write_particles(engine.model().water.liquids.at(id), out);
}

void load_particles(Engine& engine, ObjectId id, Reader& in) {
  add_particles(engine, id, read_particles(in));
}

bool has_stirs(const Engine& engine) { return !engine.model().water.stirs.empty(); }

void save_stirs(const Engine& engine, Writer& out) { out(engine.model().water.stirs); }

void load_stirs(Engine& engine, Reader& in) {
  Model& model = engine.model();
  auto stirs = in.get<std::map<GrabId, Stir>>();
  Reader::require(stirs.size() + model.grabs.size() <= limits::kMaxGrabs, "it has too many grabs");
  const Rect reachable = around({}, limits::kPointer.max);
  for (const auto& [id, hand] : stirs) {
    Reader::require(
        reachable.contains(hand.at) && reachable.contains(hand.target) && !model.grabs.contains(id),
        "a grab is out of range");
  }
  model.water.stirs = std::move(stirs);
}

}  // namespace weft::physics

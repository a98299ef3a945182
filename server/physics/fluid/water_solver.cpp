#include "physics/fluid/water_solver.hpp"

#include "core/exact_math.hpp"
#include "core/limits/water.hpp"
#include "physics/fluid/filling.hpp"
#include "physics/fluid/smoothing.hpp"
#include "physics/fluid/stiffness.hpp"
#include "physics/fluid/taps.hpp"
#include "physics/fluid/water_sleep.hpp"

namespace weft::physics {
namespace {

// Particles are sorted again after so many steps.
constexpr int kStepsPerSort = 8;
// In spacings. It makes a cluster nearly square.
constexpr float kColumnWidth = 2.5F;

}  // namespace

std::vector<ObjectId> WaterSolver::prepare(Model& model, std::span<const Acceleration> fields,
                                           TickMeter& meter) {
  WaterState& water = model.water;
  steps_ = 0;
  wet_owners_.clear();
  meter.allow(limits::kTickWorkPerWaterParticle * water.count * static_cast<std::uint64_t>(steps_of(water)),
              limits::kTickBytesPerWaterParticle * water.count);
  if (!water.placed.empty()) {
    displace_buried(model, std::exchange(water.placed, {}), meter);
    water.measure();
  }
  const auto is_near = [&](const Acceleration& field) { return water.is_near(field.area); };
  const auto moves = [&](const auto& entry) { return entry.second.at != entry.second.target; };
  if (water.count > 0 && (std::ranges::any_of(fields, is_near) || std::ranges::any_of(water.stirs, moves)))
    water.wake();
  return run_taps(model, meter);
}

void WaterSolver::index(const WaterState& water) {
  if (indexed_ == water.revision) return;
  indexed_ = water.revision;
  gather_water(water, kTickSeconds / steps_of(water), particles_);
  coarsest_ = static_cast<float>(water.coarsest_spacing());
  columns_.sort(particles_, kColumnWidth * static_cast<float>(particles_.common.spacing),
                std::min(steps_of(water), kStepsPerSort) / 2.0F);
  columns_.fit(particles_);
}

bool WaterSolver::may_touch(const Model& model, const Body& body, TickMeter& meter) const {
  // What is struck can fly off at twice the striker's speed.
  constexpr double kStruckSpeedRatio = 2;
  const double reach = smoothing::kWallReach * coarsest_ + kStruckSpeedRatio * body.top_speed * kTickSeconds +
                       static_cast<double>(columns_.longest_step()) * steps_of(model.water);
  const Rect area = grown(model.reach_of(body), reach);
  if (!model.water.is_near(area)) return false;
  bool any = false;
  meter.pace(columns_.particles_in(particles_, area, [&](std::uint32_t i) {
    any = (particles_.layers_of(i) & body.material.layers) != 0 || !body.joints.empty();
    return !any;
  }));
  return any;
}

bool WaterSolver::wake(Model& model, std::span<Body* const> bodies, TickMeter& meter) {
  WaterState& water = model.water;
  const auto touches = [&](const Body* body) { return may_touch(model, *body, meter); };
  if (water.count == 0 || (water.asleep && bodies.empty())) return false;
  index(water);
  if (water.asleep && std::ranges::none_of(bodies, touches)) return false;
  water.asleep = false;
  steps_ = steps_of(water);
  bool any = false;
  for (auto& [id, body] : model.bodies) {
    if (!body.asleep || !touches(&body)) continue;
    model.wake(body);
    any = true;
  }
  return any;
}

void WaterSolver::begin_tick(SolverData& data, double time, std::span<const Acceleration> fields) {
  if (steps_ == 0) return;
  indexed_.reset();
  any_inside_ = false;
  substeps_per_step_ = data.substeps / steps_;
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    if (may_touch(*data.model, *data.bodies[owner].body, *data.meter)) wet_owners_.push_back(owner);
  }
  surfaces_.begin_tick(data);
  choose_material(data);
  sample_forces(data, time, fields);
}

void WaterSolver::choose_material(const SolverData& data) {
  // Of kRelaxingShare.
  constexpr double kRelaxingSeconds = 0.05;
  // It stills the shortest waves of sound. Thick water does that itself, and would be unstable with both.
  constexpr float kBulkViscosity = 0.24F;
  // For a whole tick.
  constexpr float kShearViscosity = 3.0F;
  // For two neighbours that part by a spacing in a tick.
  constexpr double kEddyViscosity = 1.0;
  // Slow water is damped this many times as much again, or a pool would rock for a minute.
  constexpr float kSlowDamping = 3.0F;
  constexpr double kSlowSpeed = 0.5;
  // In spacings a step.
  constexpr double kLongestPush = 1;
  const Parameters& parameters = data.parameters();
  const double seconds = kTickSeconds / steps_;
  const double spacing = particles_.common.spacing;
  const float thickest =
      particles_.mixed ? std::ranges::max(particles_.viscosity) : particles_.viscosity_of(0);
  const double sound = kSoundSpeed * spacing * data.model->water.steps / steps_;
  material_ = {.modulus = static_cast<float>(particles_.common.density * sound * sound),
               .relaxing_share = kRelaxingShare,
               .relaxing_rate = static_cast<float>(seconds / kRelaxingSeconds),
               .bulk_viscosity = kBulkViscosity * (1 - thickest),
               .shear_viscosity = kShearViscosity / static_cast<float>(steps_),
               .eddy_viscosity = static_cast<float>(kEddyViscosity * steps_ / (spacing * coarsest_))};
  const auto keep = static_cast<float>(exact::pow(parameters.damping, 1.0 / steps_));
  motion_ = {.gain = narrow(uniform_acceleration(parameters) * (seconds * seconds)),
             .loss = 1 - keep,
             .slow_loss = std::min(kSlowDamping * (1 - keep), keep),
             .slow_step = static_cast<float>(kSlowSpeed * seconds),
             .longest_push = static_cast<float>(kLongestPush * spacing),
             .longest_step = static_cast<float>(limits::kMaxWaterSpeed * seconds)};
}

// Once a tick, at its middle.
void WaterSolver::sample_forces(const SolverData& data, double time, std::span<const Acceleration> fields) {
  constexpr std::uint64_t kCallWork = 20;
  // Apart from the keys of bodies' points.
  constexpr std::uint64_t kFirstKey = 1ULL << 63U;
  const double gust = data.parameters().gust;
  if (fields.empty() && gust == 0) return;
  const double seconds = kTickSeconds / steps_;
  particles_.external.x.resize(particles_.size());
  particles_.external.y.resize(particles_.size());
  const auto sample = [&](std::uint32_t i) {
    const Vec2 velocity = wide(particles_.step[i]) / seconds;
    const PointSample point{time + kTickSeconds / 2, particles_.place(i) + velocity * (kTickSeconds / 2),
                            velocity, kFirstKey + particles_.source[i]};
    Vec2 sum{gust == 0 ? 0 : gust * exact::sin(time - point.position.y), 0};
    for (const Acceleration& field : fields) {
      data.meter->pace(kCallWork + field.work);
      if (field.area.contains(point.position)) sum += field.at(point);
    }
    return narrow(sum * (seconds * seconds));
  };
  // A field's formulas, and the meter, are for one thread.
  parallel_for(particles_.size(), fields.empty() ? kParticlesPerBlock : particles_.size(), [&](Block block) {
    for (auto i = static_cast<std::uint32_t>(block.begin); i < block.end; ++i)
      particles_.external.set(i, particles_.is_used(i) ? sample(i) : Vec2f{});
  });
}

// A hand draws the water round it towards its own velocity.
void WaterSolver::stir(const SolverData& data, int step) {
  constexpr double kHandMetres = 0.4;
  constexpr double kHandSpacings = 4;
  constexpr double kFastestHand = 12;
  // At its middle, in a second.
  constexpr double kGrip = 60;
  const double radius = std::max(kHandMetres, kHandSpacings * coarsest_);
  for (const auto& [id, hand] : data.model->water.stirs) {
    if (hand.at == hand.target) continue;
    const Vec2 at = hand.at + (hand.target - hand.at) * ((step + 0.5) / steps_);
    const Vec2f wanted =
        narrow(capped(hand.target - hand.at, kFastestHand * kTickSeconds) / static_cast<double>(steps_));
    data.meter->spend(
        Load::water, columns_.particles_in(particles_, around(at, radius), [&](std::uint32_t i) {
          const double hold = std::max(1 - length_squared(particles_.place(i) - at) / (radius * radius), 0.0);
          particles_.step.add(
              i, (wanted - particles_.step[i]) * static_cast<float>(hold * kGrip * kTickSeconds / steps_));
          return true;
        }));
  }
}

void WaterSolver::begin_substep(SolverData& data, int index) {
  if (steps_ == 0 || index % substeps_per_step_ != 0) return;
  const int step = index / substeps_per_step_;
  if (step > 0) {
    const auto spacing = static_cast<float>(particles_.common.spacing);
    if (step % kStepsPerSort == 0) columns_.sort(particles_, kColumnWidth * spacing, kStepsPerSort / 2.0F);
    columns_.fit(particles_);
  }
  stir(data, step);
  neighbours_.find(particles_, columns_, smoothing::kReach * coarsest_, *data.meter);
  surfaces_.find(data, particles_, columns_, substeps_per_step_, coarsest_, neighbours_.bytes());
  finder_.find(data, particles_, columns_, surfaces_, neighbours_.bytes() + surfaces_.bytes());
  walls_.add_fullness(data, particles_, columns_, neighbours_, finder_, material_, substeps_per_step_);
  interact(step);
  walls_.couple(data, particles_,
                seepage_.find(data, particles_, columns_, finder_, walls_.moving(), material_, motion_.gain));
}

// Each loop needs what the one before has left in the bands on either side, or would change what it reads.
void WaterSolver::interact(int step) {
  // The first step has no rate of compression to go by.
  sph::Material material = material_;
  if (step == 0) material.bulk_viscosity = 0;
  const std::span<const Band> bands = columns_.bands();
  for_each_band(bands,
                [&](const Band& band) { sph::interact_within(particles_, neighbours_.of(band), material); });
  for_each_band(bands,
                [&](const Band& band) { sph::interact_across(particles_, neighbours_.of(band), material); });
  walls_.take_back_pushes(particles_, material_);
  for_each_band(bands, [&](const Band& band) {
    walls_.add_pushes(band, particles_, material_);
    sph::accelerate(particles_, band, motion_);
  });
}

void WaterSolver::push_bodies(Points& points) const {
  if (steps_ > 0) walls_.push_bodies(points);
}

void WaterSolver::solve(Points& points) {
  if (steps_ > 0) walls_.solve(points, particles_);
}

void WaterSolver::end_substep(SolverData& data, int index) {
  if (steps_ == 0) return;
  walls_.follow(data.points);
  if ((index + 1) % substeps_per_step_ != 0) return;
  any_inside_ |= walls_.advance(particles_, columns_.bands());
}

std::vector<bool> WaterSolver::find_drained(const SolverData& data) {
  const WaterState& water = data.model->water;
  if (water.drains.empty()) return {};
  std::vector<bool> drained(water.count);
  const float way = columns_.longest_step() * static_cast<float>(steps_);
  columns_.fit(particles_);
  for (const auto& entry : water.drains) {
    const DrainDef& drain = entry.second;
    data.meter->spend(
        Load::water,
        columns_.particles_in(particles_, around(drain.at, drain.radius + way), [&](std::uint32_t i) {
          // What is fast may have crossed it.
          const Vec2 place = particles_.place(i);
          if (distance_to_segment(drain.at, place - wide(particles_.step[i]) * static_cast<double>(steps_),
                                  place) <= drain.radius)
            drained[particles_.source[i]] = true;
          return true;
        }));
  }
  return drained;
}

void WaterSolver::end_tick(SolverData& data) {
  Model& model = *data.model;
  WaterState& water = model.water;
  if (steps_ == 0) return;
  const std::size_t before = water.count;
  const WaterMotion motion = scatter_water(particles_, kTickSeconds / steps_, model.parameters.bounds,
                                           shifting_speed(model.parameters), find_drained(data), water);
  adapt_stiffness(water, motion.strain);
  count_still_ticks(water, model.parameters, motion);
  if (water.count != before) water.wake();
}

void WaterSolver::finish(Model& model, TickMeter& meter) {
  WaterState& water = model.water;
  for (auto& [id, hand] : water.stirs) hand.at = hand.target;
  if (steps_ == 0 || (!any_inside_ && water.placed.empty())) return;
  displace_buried(model, std::exchange(water.placed, {}), meter);
  water.measure();
}

}  // namespace weft::physics

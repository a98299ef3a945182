#include "snapshot/snapshot_builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/grabs.hpp"
#include "snapshot/codec/descriptions.hpp"
#include "snapshot/limits.hpp"

namespace weft::snapshot {
namespace {

// A small body costs little and is what people zoom in on, so it is rounded four times as finely.
constexpr std::uint32_t kMostPointsOfFineBody = 512;
constexpr std::uint8_t kFineBodyFineness = 2;
// Finer still, since the view may be fitted to a small figure.
constexpr double kParticleStepsPerStep = 16;
// A particle gets a new grid before it leaves the range of a word.
constexpr double kGridReachSteps = 1U << 28U;
constexpr double kStepsAcrossTrail = 1U << 20U;
// No body can wake and fall asleep again in so few ticks.
constexpr Tick kUnmissableTicks = 2;
constexpr int kCutPlaces = 255;

double farthest_axis(const Vec3& a, const Vec3& b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

world::RoundingGrid grid_around(const world::FormulaParticle& particle, const Space& space) {
  double reach = 0;
  for (std::size_t i = 0; i < particle.trail().size(); ++i) {
    reach = std::max(reach, farthest_axis(particle.trail()[i], particle.position()));
  }
  return {particle.position(), std::max(space.step / kParticleStepsPerStep, reach / kStepsAcrossTrail)};
}

// Rounding to 1/4096 of the longer side is off by 1/8192 at most, just inside the promised 1/8000. Far from
// the origin the points' own floats are too coarse for so thin a margin.
double step_for(const Rect& bounds) {
  const double side = std::max(bounds.size().x, bounds.size().y);
  const double farthest = std::max({-bounds.min.x, -bounds.min.y, bounds.max.x, bounds.max.y});
  return side / (farthest > 16 * side ? 16384 : 4096);
}

Space space_of(const world::Settings& settings) {
  const double step = step_for(settings.bounds);
  return {settings.bounds, std::min(step, settings.stream_step.value_or(step)),
          settings.particle_up == world::UpAxis::z, settings.particle_ground};
}

Marks read_marks(const physics::Engine& engine, ObjectId id, std::span<const std::uint32_t> order) {
  Marks marks{.pinned = engine.pins(id), .erased = engine.erased(id), .pieces = engine.piece_outlines(id)};
  const std::vector<std::uint32_t> outline = engine.outline(id);
  marks.split = !outline.empty() && (marks.pieces.size() != 1 || marks.pieces[0] != outline);
  std::ranges::sort(marks.pinned);
  const std::vector<physics::LinkState> links = engine.links(id);
  for (std::uint32_t place = 0; place < order.size(); ++place) {
    const physics::LinkState& link = links[order[place]];
    if (link.intact) continue;
    marks.torn.push_back(place);
    if (link.cut_along == 0) continue;
    // A description has each link's lower point first.
    const int along = link.a < link.b ? link.cut_along : kCutPlaces + 1 - link.cut_along;
    marks.cuts.push_back({place, static_cast<std::uint8_t>(along)});
  }
  return marks;
}

std::optional<world::Readings> readings_of(const world::World& world, ObjectId id,
                                           const world::Object& object) {
  return world::readings(object.definition, world.live(id), {world.time(), world.controls().keys()});
}

}  // namespace

Snapshot& SnapshotBuilder::take(const world::WorldSession& world_session, const Presence& presence,
                                bool edited) {
  const world::World& world = world_session.world();
  const Space space = space_of(world.settings());
  const bool replaced =
      !snapshot_.catalog || world_session.epoch() != snapshot_.epoch || space != snapshot_.space;
  if (replaced) described_.clear();
  snapshot_.space = space;
  physics::read_bodies(world.engine(), body_readings_);
  const bool rebuilt = replaced || world.revision() != world_revision_ || !descriptions_hold(world, edited);
  if (rebuilt) build_catalog(world);

  const Tick ticks = world.tick() - snapshot_.tick;
  const bool acted = rebuilt || edited || world_session.paused() != snapshot_.paused;
  const bool disturbed = acted || ticks > kUnmissableTicks;
  const bool bodies_move = take_bodies(world.engine(), disturbed);
  const bool poses_move = take_poses(world.engine());
  const bool readings_change = take_readings(world);
  const bool systems_move = take_systems(world.systems());
  const bool water_moves = water_.sample(world, rebuilt, snapshot_.pools);
  const bool moves = bodies_move || poses_move || readings_change || systems_move || water_moves;
  const bool people_changed = take_people(world.engine(), presence);

  const bool was_resting = snapshot_.resting;
  if (ticks > 0 || acted) snapshot_.resting = world_session.paused() || !moves;
  const bool tick_shows = ticks > 0 && (world_session.paused() || !was_resting || !snapshot_.resting);
  // What comes to rest is read once more, since no later frame would correct it.
  if (rebuilt || (snapshot_.resting && (disturbed || tick_shows))) {
    loads_.sample(world.engine(), snapshot_.loads);
  } else if (tick_shows) {
    loads_.follow(world.engine(), ticks, snapshot_.loads);
  }
  if (acted) ++snapshot_.edits;
  if (disturbed || tick_shows || people_changed) ++snapshot_.revision;
  snapshot_.tick = world.tick();
  snapshot_.epoch = world_session.epoch();
  snapshot_.paused = world_session.paused();
  return snapshot_;
}

bool SnapshotBuilder::descriptions_hold(const world::World& world, bool edited) const {
  const auto holds = [&](const auto& known) { return description_holds(world, known.first, *known.second); };
  const auto keeps_pins = [&](const Posed& posed) {
    const bool has_pins = posed.reading != nullptr && posed.reading->has_rigid_pins;
    return (!has_pins && !posed.object->has_pins()) || posed.object->has_same_pins(world.engine());
  };
  return std::ranges::all_of(changeable_, holds) && (!edited || std::ranges::all_of(posed_, keeps_pins));
}

// A link that breaks, a rigid body that is pinned, and a particle that is recoloured or flies far, change a
// description but not its object.
bool SnapshotBuilder::description_holds(const world::World& world, ObjectId id, const Described& described) {
  if (described.posed) return described.posed->has_same_pins(world.engine());
  const world::Kind& kind = world::kind_of(described.object.definition);
  if (kind.part == world::SolverPart::joint) return world.engine().joint(id).broken == described.broken;
  if (const auto* particle = kind.is_system ? world.systems().particles().find(id) : nullptr) {
    return world.shown_color(id) == described.shown_color &&
           farthest_axis(particle->position(), described.grid.origin) <=
               described.grid.step * kGridReachSteps;
  }
  return true;
}

void SnapshotBuilder::build_catalog(const world::World& world) {
  std::erase_if(described_, [&](const auto& known) { return !world.objects().contains(known.first); });
  Catalog catalog;
  changeable_.clear();
  bodies_.clear();
  posed_.clear();
  snapshot_.readings.clear();
  snapshot_.loads.clear();
  std::size_t points = 0;
  auto next_reading = body_readings_.begin();
  for (const auto& [id, object] : world.objects()) {
    Described& described = described_[id];
    if (!described.description || described.object != object || !description_holds(world, id, described)) {
      described = describe_object(world, id, object);
    }
    catalog.push_back({id, described.description});
    const bool has_body = next_reading != body_readings_.end() && next_reading->id == id;
    const physics::BodyReading* reading = has_body ? &*next_reading++ : nullptr;
    if (described.posed) posed_.push_back({&*described.posed, reading});
    if (world.has_joint(id) || world::kind_of(object.definition).is_system)
      changeable_.emplace_back(id, &described);
    if (readings_of(world, id, object)) snapshot_.readings.push_back({id});
    if (world.has_joint(id)) snapshot_.loads.push_back({id});
    if (described.body.count == 0) continue;
    // It may have been removed and spawned again, and then its revision tells nothing.
    described.body.marks = nullptr;
    bodies_.push_back({&described, reading});
    points += described.body.count;
  }
  snapshot_.catalog = std::make_shared<const Catalog>(std::move(catalog));
  snapshot_.bodies.resize(bodies_.size());
  snapshot_.points.resize(points);
  world_revision_ = world.revision();
}

SnapshotBuilder::Described SnapshotBuilder::describe_object(const world::World& world, ObjectId id,
                                                            const world::Object& object) const {
  const physics::Engine& engine = world.engine();
  Described described{.object = object, .shown_color = world.shown_color(id)};
  world::Appearance appearance{.terrain = world::terrain_of(object.definition)};
  described.posed = PosedObject::of(world, id, snapshot_.space.step);
  if (described.posed) described.posed->describe(appearance);
  if (engine.has_body(id) && !appearance.rigid) {
    appearance.points = engine.point_count(id);
    appearance.fineness = appearance.points <= kMostPointsOfFineBody ? kFineBodyFineness : 0;
    appearance.radius = engine.thickness(id);
    appearance.outline = engine.outline(id);
    const std::vector<physics::LinkState> links = engine.links(id);
    described.link_order = link_order(links);
    for (const std::uint32_t index : described.link_order) appearance.links.push_back(links[index]);
    described.body = {.id = id, .count = appearance.points, .fineness = appearance.fineness};
  } else if (world.has_joint(id)) {
    appearance.broken = described.broken = engine.joint(id).broken;
  } else if (const world::FormulaParticle* particle = world.systems().particles().find(id)) {
    appearance.grid = described.grid = grid_around(*particle, snapshot_.space);
  }
  world::Object shown = object;
  shown.color = described.shown_color;
  described.description = describe(shown, appearance);
  return described;
}

bool SnapshotBuilder::take_bodies(const physics::Engine& engine, bool disturbed) {
  bool awake = false;
  std::size_t first = 0;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    Described& described = *bodies_[i].described;
    const physics::BodyReading& reading = *bodies_[i].reading;
    BodySnapshot& body = described.body;
    const bool slept = std::exchange(body.asleep, reading.asleep);
    if (disturbed || !slept || !body.asleep) {
      if (body.count == 1) {
        snapshot_.points[first] = Vec2f(reading.pose.origin);
      } else {
        engine.positions(body.id, std::span(snapshot_.points).subspan(first, body.count));
      }
      const std::uint32_t revision = reading.topology_revision;
      if (std::exchange(described.topology_revision, revision) != revision || !body.marks) {
        body.marks = std::make_shared<const Marks>(read_marks(engine, body.id, described.link_order));
      }
      snapshot_.bodies[i] = body;
    }
    awake = awake || !body.asleep;
    first += body.count;
  }
  return awake;
}

bool SnapshotBuilder::take_poses(const physics::Engine& engine) {
  bool moves = false;
  snapshot_.poses.clear();
  snapshot_.turns.clear();
  for (const auto [object, reading] : posed_) {
    moves = (reading != nullptr ? object->follow_body(*reading) : object->follow_shape(engine)) || moves;
    (object->only_turns() ? snapshot_.turns : snapshot_.poses).push_back(object->pose());
  }
  return moves;
}

bool SnapshotBuilder::take_readings(const world::World& world) {
  bool changed = false;
  for (ReadingSnapshot& reading : snapshot_.readings) {
    const world::Readings now = readings_of(world, reading.id, world.object(reading.id)).value();
    changed = std::exchange(reading.values, now) != now || changed;
  }
  return changed;
}

bool SnapshotBuilder::take_systems(const world::Systems& systems) {
  bool moves = systems.volcanoes().size() > 0;
  snapshot_.emitters.clear();
  for (const world::EmitterSystem& emitter : systems.emitters()) {
    snapshot_.emitters.push_back({emitter.id(), emitter.rule(), emitter.births(), emitter.x(), emitter.y(),
                                  emitter.vx(), emitter.vy(),
                                  [&emitter](std::size_t index) { return emitter.age_ticks(index); }});
    moves = moves || emitter.count() > 0;
  }
  snapshot_.volcanoes.clear();
  for (const world::VolcanoSystem& volcano : systems.volcanoes()) {
    snapshot_.volcanoes.push_back(
        {volcano.id(), volcano.pressure(), volcano.erupting(), volcano.lava(), volcano.ash()});
  }
  snapshot_.particles.clear();
  for (const world::FormulaParticle& particle : systems.particles()) {
    Described& described = described_.at(particle.id());
    const world::Trail& trail = particle.trail();
    snapshot_.particles.push_back({particle.id(), described.grid, particle.position(), &trail});
    // One that has come to a stop is at rest once its trail has drawn in.
    const bool stepped = std::exchange(described.trail_appended, trail.appended()) != trail.appended();
    moves = moves || (stepped && (trail.size() < 2 || trail[0] != particle.position() ||
                                  trail[trail.size() - 2] != particle.position()));
  }
  return moves;
}

bool SnapshotBuilder::take_people(const physics::Engine& engine, const Presence& presence) {
  const auto shown =
      std::span(presence.cursors).first(std::min(presence.cursors.size(), limits::kMaxCursors));
  std::vector<GrabSnapshot> grabs;
  for (const physics::GrabState& grab : physics::grabs_of(engine)) {
    const auto owner = std::ranges::find(presence.grabs, grab.id, &GrabOwner::grab);
    grabs.push_back({grab.id, owner == presence.grabs.end() ? 0 : owner->person, grab.point});
  }
  if (grabs == snapshot_.grabs && std::ranges::equal(shown, snapshot_.cursors)) return false;
  snapshot_.grabs = std::move(grabs);
  snapshot_.cursors.assign(shown.begin(), shown.end());
  return true;
}

}  // namespace weft::snapshot

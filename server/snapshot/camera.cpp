#include "snapshot/camera.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/limits/stream.hpp"
#include "snapshot/codec/descriptions.hpp"
#include "world/particles/terrain.hpp"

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

double farthest_axis(const world::Vec3& a, const world::Vec3& b) {
  return std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
}

Grid grid_around(const world::FormulaParticle& particle, const Space& space) {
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
  return {settings.bounds, step_for(settings.bounds), settings.particle_up == world::UpAxis::z,
          settings.particle_ground};
}

Marks read_marks(const physics::Engine& engine, ObjectId id, std::span<const std::uint32_t> order) {
  Marks marks{.pinned = engine.pins(id), .erased = engine.erased(id)};
  std::ranges::sort(marks.pinned);
  const std::vector<physics::LinkState> links = engine.links(id);
  for (std::uint32_t place = 0; place < order.size(); ++place) {
    if (!links[order[place]].intact) marks.torn.push_back(place);
  }
  return marks;
}

}  // namespace

Picture& Camera::take(const world::Stage& stage, const Presence& presence, bool edited) {
  const world::World& world = stage.world();
  const Space space = space_of(world.settings());
  const bool replaced = !picture_.catalog || stage.epoch() != picture_.epoch || space != picture_.space;
  if (replaced) subjects_.clear();
  picture_.space = space;
  const bool rebuilt = replaced || world.revision() != world_revision_ || !descriptions_hold(world);
  if (rebuilt) catalogue(world);

  const Tick ticks = world.tick() - picture_.tick;
  const bool acted = rebuilt || edited || stage.paused() != picture_.paused;
  const bool disturbed = acted || ticks > kUnmissableTicks;
  const bool bodies_move = take_bodies(world.engine(), disturbed);
  const bool systems_move = take_systems(world.systems());
  const bool people_changed = take_people(world.engine(), presence);

  const bool was_resting = picture_.resting;
  if (ticks > 0 || acted) picture_.resting = stage.paused() || !(bodies_move || systems_move);
  const bool tick_shows = ticks > 0 && (stage.paused() || !was_resting || !picture_.resting);
  if (acted) ++picture_.edits;
  if (disturbed || tick_shows || people_changed) ++picture_.revision;
  picture_.tick = world.tick();
  picture_.epoch = stage.epoch();
  picture_.paused = stage.paused();
  return picture_;
}

bool Camera::descriptions_hold(const world::World& world) const {
  return std::ranges::all_of(
      subjects_, [&](const auto& known) { return description_holds(world, known.first, known.second); });
}

// A link that breaks, and a particle that is recoloured or flies far, change a description but not its
// object.
bool Camera::description_holds(const world::World& world, ObjectId id, const Subject& subject) const {
  if (std::holds_alternative<world::Link>(subject.object.definition)) {
    return world.engine().joint(id).broken == subject.broken;
  }
  if (std::holds_alternative<world::Particle>(subject.object.definition)) {
    const world::Vec3& position = world.systems().particles().at(id).position();
    return world.shown_color(id) == subject.shown_color &&
           farthest_axis(position, subject.grid.origin) <= subject.grid.step * kGridReachSteps;
  }
  return true;
}

void Camera::catalogue(const world::World& world) {
  std::erase_if(subjects_, [&](const auto& known) { return !world.objects().contains(known.first); });
  Catalog catalog;
  bodies_.clear();
  std::size_t points = 0;
  for (const auto& [id, object] : world.objects()) {
    Subject& subject = subjects_[id];
    if (!subject.description || subject.object != object || !description_holds(world, id, subject)) {
      subject = study(world, id, object);
    }
    catalog.push_back({id, subject.description});
    if (subject.body.count == 0) continue;
    // It may have been removed and spawned again, and then its revision tells nothing.
    subject.body.marks = nullptr;
    bodies_.push_back(&subject);
    points += subject.body.count;
  }
  picture_.catalog = std::make_shared<const Catalog>(std::move(catalog));
  picture_.bodies.resize(bodies_.size());
  picture_.points.resize(points);
  world_revision_ = world.revision();
}

Camera::Subject Camera::study(const world::World& world, ObjectId id, const world::Object& object) const {
  const physics::Engine& engine = world.engine();
  Subject subject{.object = object, .shown_color = world.shown_color(id)};
  Looks looks;
  if (engine.has_body(id)) {
    looks.points = engine.point_count(id);
    looks.fineness = looks.points <= kMostPointsOfFineBody ? kFineBodyFineness : 0;
    looks.radius = engine.thickness(id);
    looks.outline = engine.outline(id);
    const std::vector<physics::LinkState> links = engine.links(id);
    subject.link_order = link_order(links);
    for (const std::uint32_t index : subject.link_order) looks.links.push_back(links[index]);
    subject.body = {.id = id, .count = looks.points, .fineness = looks.fineness};
  } else if (std::holds_alternative<world::Link>(object.definition)) {
    looks.broken = subject.broken = engine.joint(id).broken;
  } else if (const auto* volcano = std::get_if<world::Volcano>(&object.definition)) {
    looks.terrain = world::terrain::height_map(volcano->at);
  } else if (const world::FormulaParticle* particle = world.systems().particles().find(id)) {
    looks.grid = subject.grid = grid_around(*particle, picture_.space);
  }
  world::Object shown = object;
  shown.color = subject.shown_color;
  subject.description = describe(shown, looks);
  return subject;
}

bool Camera::take_bodies(const physics::Engine& engine, bool disturbed) {
  bool awake = false;
  std::size_t first = 0;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    Subject& subject = *bodies_[i];
    BodyPicture& body = subject.body;
    const bool slept = std::exchange(body.asleep, engine.asleep(body.id));
    if (disturbed || !slept || !body.asleep) {
      engine.positions(body.id, std::span(picture_.points).subspan(first, body.count));
      const std::uint32_t revision = engine.topology_revision(body.id);
      if (std::exchange(subject.topology_revision, revision) != revision || !body.marks) {
        body.marks = std::make_shared<const Marks>(read_marks(engine, body.id, subject.link_order));
      }
      picture_.bodies[i] = body;
    }
    awake = awake || !body.asleep;
    first += body.count;
  }
  return awake;
}

bool Camera::take_systems(const world::Systems& systems) {
  bool moves = systems.volcanoes().size() > 0;
  picture_.emitters.clear();
  for (const world::EmitterSystem& emitter : systems.emitters()) {
    picture_.emitters.push_back({emitter.id(), emitter.rule(), emitter.births(), emitter.x(), emitter.y(),
                                 emitter.vx(), emitter.vy(),
                                 [&emitter](std::size_t index) { return emitter.age_ticks(index); }});
    moves = moves || emitter.count() > 0;
  }
  picture_.volcanoes.clear();
  for (const world::VolcanoSystem& volcano : systems.volcanoes()) {
    picture_.volcanoes.push_back(
        {volcano.id(), volcano.pressure(), volcano.erupting(), volcano.lava(), volcano.ash()});
  }
  picture_.particles.clear();
  for (const world::FormulaParticle& particle : systems.particles()) {
    Subject& subject = subjects_.at(particle.id());
    const world::Trail& trail = particle.trail();
    picture_.particles.push_back({particle.id(), subject.grid, particle.position(), &trail});
    // One that has come to a stop is at rest once its trail has drawn in.
    const bool stepped = std::exchange(subject.trail_appended, trail.appended()) != trail.appended();
    moves = moves || (stepped && (trail.size() < 2 || trail[0] != particle.position() ||
                                  trail[trail.size() - 2] != particle.position()));
  }
  return moves;
}

bool Camera::take_people(const physics::Engine& engine, const Presence& presence) {
  const auto shown =
      std::span(presence.cursors).first(std::min(presence.cursors.size(), limits::kMaxCursors));
  std::vector<GrabPicture> grabs;
  for (const physics::GrabState& grab : engine.grabs()) {
    const auto owner = std::ranges::find(presence.grabs, grab.id, &GrabOwner::grab);
    grabs.push_back({grab.id, owner == presence.grabs.end() ? 0 : owner->person, grab.point});
  }
  if (grabs == picture_.grabs && std::ranges::equal(shown, picture_.cursors)) return false;
  picture_.grabs = std::move(grabs);
  picture_.cursors.assign(shown.begin(), shown.end());
  return true;
}

}  // namespace weft::snapshot

#include "core/archive.hpp"
#include "core/limits/bodies.hpp"
#include "core/limits/world.hpp"
#include "physics/engine_state.hpp"
#include "physics/placement.hpp"

namespace weft::physics {
namespace {

struct SavedBody {
  // x and y of each point in turn.
  std::vector<double> positions;
  std::vector<Vec2f> velocities;
  std::vector<float> pressed;
  std::vector<std::uint32_t> pins;
  std::vector<std::uint32_t> torn;
  std::vector<Reel> reels;
  std::uint8_t still_ticks = 0;
  bool asleep = false;
  std::vector<Grip> grips;
  std::vector<Tangle> tangles;
  std::int32_t turns = 0;
  std::vector<std::uint32_t> erased;
  std::vector<std::uint32_t> erased_pins;
  std::vector<std::uint32_t> erased_links;
  double bulk_owed = 0;

  WEFT_FIELDS(positions, velocities, pressed, pins, torn, reels, still_ticks, asleep, grips, tangles, turns,
              erased, erased_pins, erased_links, bulk_owed)
};

struct SavedJoint {
  double extra = 0;
  double tension = 0;
  bool broken = false;
  bool detached = false;

  WEFT_FIELDS(extra, tension, broken, detached)
};

// No two points can be further apart, even of bodies that were defined outside the bounds.
constexpr double kFarthestMetres = 10 * limits::kCoordinate.max;

// Half of what the count holds, and a year of turning at the highest rate that ticks can show.
constexpr std::int64_t kMostTurns = std::int64_t{1} << 30U;

bool within(Vec2 v, double most) { return std::abs(v.x) <= most && std::abs(v.y) <= most; }

void save_body(const Body& body, Writer& out) {
  SavedBody saved{.pins = body.pins(),
                  .reels = body.reels,
                  .still_ticks = body.still_ticks,
                  .asleep = body.asleep,
                  .grips = body.grips,
                  .tangles = body.tangles,
                  .turns = body.turns,
                  .erased = body.erased(),
                  .erased_pins = {body.erased_pins.begin(), body.erased_pins.end()},
                  .erased_links = {body.erased_links.begin(), body.erased_links.end()},
                  .bulk_owed = body.bulk_owed};
  for (const Point& point : body.points) {
    saved.positions.insert(saved.positions.end(), {point.position.x, point.position.y});
    saved.velocities.push_back(point.velocity);
    saved.pressed.push_back(point.pressed);
  }
  for (std::uint32_t i = 0; i < body.intact.size(); ++i) {
    if (body.intact[i] == 0) saved.torn.push_back(i);
  }
  out(saved);
}

void load_points(Body& body, const SavedBody& saved) {
  const std::size_t count = body.points.size();
  Reader::require(saved.positions.size() == 2 * count && saved.velocities.size() == count &&
                      saved.pressed.size() == count,
                  "a body has the wrong number of points");
  for (std::size_t i = 0; i < count; ++i) {
    const Point point{
        {saved.positions[2 * i], saved.positions[2 * i + 1]}, saved.velocities[i], saved.pressed[i]};
    Reader::require(within(point.position, kFarthestMetres) &&
                        within(wide(point.velocity), 2 * limits::kMaxSpeed) && point.pressed >= 0 &&
                        point.pressed <= kFarthestMetres,
                    "a point is out of range");
    body.points[i] = point;
  }
  for (const std::uint32_t pin : saved.pins) {
    Reader::require(pin < count, "a pin is on no point");
    body.points[pin].pinned = true;
  }
}

void load_links(Model& model, Body& body, const SavedBody& saved) {
  for (std::uint32_t i = 0; i < body.intact.size(); ++i) model.set_intact(body, i, true);
  for (const std::uint32_t link : saved.torn) {
    Reader::require(link < body.intact.size(), "a torn link does not exist");
    model.set_intact(body, link, false);
  }
  std::uint32_t least = 0;
  for (const Reel& reel : saved.reels) {
    Reader::require(
        reel.link >= least && reel.link < body.intact.size() && std::abs(reel.extra) <= kFarthestMetres,
        "a link's length is out of range");
    least = reel.link + 1;
  }
  body.reels = saved.reels;
}

void load_erased(Body& body, const SavedBody& saved) {
  for (const std::uint32_t index : saved.erased) {
    Reader::require(index < body.points.size(), "an erased point does not exist");
    body.points[index] = {.position = body.points[index].position, .erased = true};
  }
  const auto is_erased = [&](std::uint32_t i) { return i < body.points.size() && body.points[i].erased; };
  const auto is_out = [&](std::uint32_t link) {
    return link < body.intact.size() && body.has_erased_end(link);
  };
  Reader::require(
      std::ranges::all_of(saved.erased_pins, is_erased) && std::ranges::all_of(saved.erased_links, is_out),
      "an erased pin or link has no erased point");
  for (std::uint32_t link = 0; link < body.intact.size(); ++link) {
    Reader::require(body.intact[link] == 0 || !is_out(link), "a link holds an erased point");
  }
  body.erased_pins = {saved.erased_pins.begin(), saved.erased_pins.end()};
  body.erased_links = {saved.erased_links.begin(), saved.erased_links.end()};
}

void load_body(Model& model, Body& body, Reader& in) {
  const auto saved = in.get<SavedBody>();
  model.totals.points += body.erased().size();
  load_points(body, saved);
  load_links(model, body, saved);
  load_erased(body, saved);
  model.totals.points -= body.erased().size();
  const auto is_small = [](const Grip& grip) { return std::abs(grip.slip) <= kFarthestMetres; };
  Reader::require(std::ranges::is_sorted(saved.grips) && std::ranges::all_of(saved.grips, is_small),
                  "a contact is out of range");
  body.grips = saved.grips;
  Reader::require(std::ranges::is_sorted(saved.tangles, {}, &Tangle::other), "the tangles are out of order");
  body.tangles = saved.tangles;
  body.still_ticks = std::min(saved.still_ticks, kTicksToSleep);
  body.asleep = saved.asleep && model.parameters.sleep;
  body.measure();
  Reader::require(std::abs(std::int64_t{saved.turns}) <= kMostTurns, "an angle is out of range");
  body.turns = saved.turns;
  body.bulk_owed = std::clamp(saved.bulk_owed, 0.0, body.material.bulk);
  ++body.revision;
  model.any_asleep |= body.asleep;
  model.restructured = model.roster_changed = true;
}

void save_joint(const Joint& joint, Writer& out) {
  out(SavedJoint{joint.extra, joint.tension, joint.broken, joint.detached});
}

void load_joint(Model& model, Joint& joint, Reader& in) {
  const auto saved = in.get<SavedJoint>();
  Reader::require(std::abs(saved.extra) <= kFarthestMetres, "a link's length is out of range");
  model.request_broken(joint, saved.broken && !saved.detached);
  joint.extra = saved.extra;
  joint.tension = saved.tension;
}

}  // namespace

void Engine::save_state(Writer& out) const {
  for (const auto& [id, body] : state_->model.bodies) save_body(body, out);
  for (const auto& [id, joint] : state_->model.joints) save_joint(joint, out);
}

void Engine::load_state(Reader& in) {
  Model& model = state_->model;
  for (auto& [id, body] : model.bodies) load_body(model, body, in);
  for (auto& [id, joint] : model.joints) load_joint(model, joint, in);
}

void Engine::save_grabs(Writer& out) const { out(state_->model.grabs); }

void Engine::load_grabs(Reader& in) {
  auto grabs = in.get<std::map<GrabId, Grab>>();
  Reader::require(grabs.size() <= limits::kMaxGrabs, "it has too many grabs");
  const auto reachable = [](Vec2 target) { return within(target, limits::kPointer.max); };
  for (const auto& [id, grab] : grabs) {
    Reader::require(has_body(grab.point.id) && grab.point.index < point_count(grab.point.id),
                    "a grab holds no point");
    Reader::require(reachable(grab.target) && !grab.trail.empty() && grab.trail.size() <= kTrailTicks &&
                        std::ranges::all_of(grab.trail, reachable),
                    "a grab is out of range");
  }
  state_->model.grabs = std::move(grabs);
  state_->model.restructured = true;
}

void Engine::save_object(ObjectId id, Writer& out) const {
  if (has_body(id)) return save_body(state_->model.bodies.at(id), out);
  save_joint(state_->model.joints.at(id), out);
}

// The world has moved on since, so the object cannot count on its support or on its ends' places.
void Engine::load_object(ObjectId id, Reader& in) {
  Model& model = state_->model;
  if (has_body(id)) {
    Body& body = model.bodies.at(id);
    load_body(model, body, in);
    model.disturb(body);
    fit_in_bounds(model, body);
  } else {
    Joint& joint = model.joints.at(id);
    load_joint(model, joint, in);
    model.reel_in(joint);
  }
}

}  // namespace weft::physics

#include "physics/saving.hpp"

#include "core/archive.hpp"
#include "core/limits/bodies.hpp"
#include "core/limits/world.hpp"
#include "physics/state/placement.hpp"
#include "physics/state/rest_offsets.hpp"

namespace weft::physics {
namespace {

// Weft 1.0 kept how far a contact had crept. It is read and dropped.
struct OldFrictionCache {
  std::uint64_t key = 0;
  float slip = 0;

  WEFT_FIELDS(key, slip)
};

struct SavedRotation {
  double angle = 0;
  Vec2 axis{1, 0};
  float spin = 0;

  WEFT_FIELDS(angle, axis, spin)
};

struct SavedBody {
  // x and y of each point in turn.
  std::vector<double> positions;
  std::vector<Vec2f> velocities;
  std::vector<float> load_overlap;
  std::vector<std::uint32_t> pins;
  std::vector<std::uint32_t> torn;
  std::vector<RestLengthOffset> rest_offsets;
  std::uint8_t still_ticks = 0;
  bool asleep = false;
  std::vector<OldFrictionCache> friction_caches;
  std::vector<Interpenetration> interpenetrations;
  std::int32_t turns = 0;
  std::vector<std::uint32_t> erased;
  std::vector<std::uint32_t> erased_pins;
  std::vector<std::uint32_t> erased_links;
  double pending_bulk = 0;
  // Of a rigid body or a ball that has turned.
  std::optional<SavedRotation> rotation;
  std::vector<RigidPin> rigid_pins;
  std::vector<ContactLoad> contact_loads;
  std::uint8_t driven_ticks = 0;
  float last_move = 0;
  Tremble tremble;
  std::vector<Wrap> wraps;
  std::map<std::uint32_t, std::uint8_t> cut_places;
  std::vector<Landing> landings;

  WEFT_FIELDS(positions, velocities, load_overlap, pins, torn, rest_offsets, still_ticks, asleep,
              friction_caches, interpenetrations, turns, erased, erased_pins, erased_links, pending_bulk,
              rotation, rigid_pins, contact_loads, driven_ticks, last_move, tremble, wraps, cut_places,
              landings)
};

struct SavedJoint {
  double extra = 0;
  double tension = 0;
  bool broken = false;
  bool detached = false;
  std::optional<JointLoad> load;
  Vec2 force;
  double torque = 0;
  std::optional<double> driven_length;

  WEFT_FIELDS(extra, tension, broken, detached, load, force, torque, driven_length)
};

// No two points can be further apart, even of bodies that were defined outside the bounds.
constexpr double kFarthestMetres = 10 * limits::kCoordinate.max;

// Half of what the count holds, and a year of turning at the highest rate that ticks can show.
constexpr std::int64_t kMostTurns = std::int64_t{1} << 30U;

// Years of turning at the highest rate.
constexpr double kMostRadians = 1e12;
// Far more than the heaviest body bears in the hardest blow, and far less than a float holds.
constexpr float kMostNewtons = 1e20F;

bool within(Vec2 v, double most) { return std::abs(v.x) <= most && std::abs(v.y) <= most; }

void save_body(const Body& body, Writer& out) {
  SavedBody saved{.pins = body.pins(),
                  .rest_offsets = body.rest_offsets,
                  .still_ticks = body.still_ticks,
                  .asleep = body.asleep,
                  .interpenetrations = body.interpenetrations,
                  .turns = body.turns,
                  .erased = body.erased(),
                  .erased_pins = {body.erased_pins.begin(), body.erased_pins.end()},
                  .erased_links = {body.erased_links.begin(), body.erased_links.end()},
                  .pending_bulk = body.pending_bulk,
                  .rigid_pins = body.rigid_pins,
                  .contact_loads = body.contact_loads,
                  .driven_ticks = body.driven_ticks,
                  .last_move = body.last_move,
                  .tremble = body.tremble,
                  .wraps = body.wraps,
                  .cut_places = body.cut_places,
                  .landings = body.landings};
  if (body.points.size() == 1 && (body.angle != 0 || body.spin != 0 || body.axis != Vec2{1, 0}))
    saved.rotation = {body.angle, body.axis, body.spin};
  for (const Point& point : body.points) {
    saved.positions.insert(saved.positions.end(), {point.position.x, point.position.y});
    saved.velocities.push_back(point.velocity);
    saved.load_overlap.push_back(point.load_overlap);
  }
  for (std::uint32_t i = 0; i < body.intact.size(); ++i) {
    if (body.intact[i] == 0) saved.torn.push_back(i);
  }
  out(saved);
}

void load_points(Body& body, const SavedBody& saved) {
  const std::size_t count = body.points.size();
  Reader::require(saved.positions.size() == 2 * count && saved.velocities.size() == count &&
                      saved.load_overlap.size() == count,
                  "a body has the wrong number of points");
  for (std::size_t i = 0; i < count; ++i) {
    const Point point{
        {saved.positions[2 * i], saved.positions[2 * i + 1]}, saved.velocities[i], saved.load_overlap[i]};
    Reader::require(within(point.position, kFarthestMetres) &&
                        within(wide(point.velocity), 2 * limits::kMaxSpeed) && point.load_overlap >= 0 &&
                        point.load_overlap <= kFarthestMetres,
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
  for (const RestLengthOffset& offset : saved.rest_offsets) {
    Reader::require(
        offset.link >= least && offset.link < body.intact.size() && std::abs(offset.extra) <= kFarthestMetres,
        "a link's length is out of range");
    least = offset.link + 1;
  }
  body.rest_offsets = saved.rest_offsets;
  for (const auto& [link, along] : saved.cut_places)
    Reader::require(link < body.intact.size() && body.intact[link] == 0, "a cut is on no torn link");
  body.cut_places = saved.cut_places;
}

void load_wraps(Body& body, const SavedBody& saved) {
  const auto is_possible = [&](const Wrap& wrap) {
    return body.as<RopeDef>() != nullptr && wrap.link < body.intact.size() && std::abs(wrap.side) == 1 &&
           within({wrap.angle, wrap.slip}, kFarthestMetres) && Range{0, kMostNewtons}.contains(wrap.newtons);
  };
  Reader::require(
      std::ranges::is_sorted(saved.wraps, {}, &Wrap::link) && std::ranges::all_of(saved.wraps, is_possible),
      "a rope's bend is out of range");
  body.wraps = saved.wraps;
}

void load_landings(Body& body, const SavedBody& saved) {
  const auto is_possible = [&](const Landing& landing) {
    return body.as<SoftBodyDef>() != nullptr && landing.point < body.points.size() &&
           std::abs(length(landing.normal) - 1) < 1e-6 && std::abs(landing.height) <= kFarthestMetres &&
           within({landing.approach, landing.parting}, 4 * limits::kMaxSpeed);
  };
  Reader::require(
      saved.landings.size() <= body.points.size() && std::ranges::all_of(saved.landings, is_possible),
      "a landing is out of range");
  body.landings = saved.landings;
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

bool is_bearable(const JointLoad& load) {
  return std::ranges::all_of(std::array{load.locked[0], load.locked[1], load.motor, load.limit},
                             [](float each) { return std::abs(each) <= kMostNewtons; });
}

void load_rotation(Body& body, const SavedBody& saved) {
  const SavedRotation rotation = saved.rotation.value_or(SavedRotation{});
  Reader::require(std::abs(rotation.angle) <= kMostRadians && std::abs(length(rotation.axis) - 1) < 1e-6 &&
                      std::abs(rotation.spin) <= 2 * limits::kMaxSpin &&
                      (!saved.rotation || body.points.size() == 1),
                  "a rotation is out of range");
  body.angle = rotation.angle;
  body.axis = rotation.axis;
  body.spin = rotation.spin;
  const auto fits = [&](const RigidPin& pin) {
    return body.shape && within(pin.offset.value_or(Vec2{}), kFarthestMetres) &&
           within(pin.place, kFarthestMetres) && is_bearable(pin.load);
  };
  Reader::require(std::ranges::all_of(saved.rigid_pins, fits), "a pin is out of range");
  body.rigid_pins = saved.rigid_pins;
}

void load_body(Model& model, Body& body, Reader& in) {
  const auto saved = in.get<SavedBody>();
  model.totals.points += body.erased().size();
  load_points(body, saved);
  load_links(model, body, saved);
  load_wraps(body, saved);
  load_landings(body, saved);
  load_erased(body, saved);
  load_rotation(body, saved);
  model.totals.points -= body.erased().size();
  const std::vector<ContactLoad>& loads = saved.contact_loads;
  const auto is_possible = [](const ContactLoad& load) {
    return load.normal >= 0 && load.overlap >= 0 && std::abs(load.slip) <= kFarthestMetres &&
           std::max(load.normal, std::abs(load.tangent)) <= kMostNewtons;
  };
  Reader::require((loads.size() < ContactLoad::kFewestInOrder || std::ranges::is_sorted(loads)) &&
                      std::ranges::all_of(loads, is_possible),
                  "a contact is out of range");
  body.contact_loads = loads;
  body.driven_ticks = saved.driven_ticks;
  body.last_move = saved.last_move;
  Reader::require(std::ranges::is_sorted(saved.interpenetrations, {}, &Interpenetration::other),
                  "the interpenetrations are out of order");
  body.interpenetrations = saved.interpenetrations;
  body.tremble = saved.tremble;
  body.still_ticks = std::min(saved.still_ticks, kTicksToSleep);
  body.asleep = saved.asleep && model.parameters.sleep;
  model.moved(body);
  Reader::require(std::abs(std::int64_t{saved.turns}) <= kMostTurns, "an angle is out of range");
  body.turns = saved.turns;
  body.pending_bulk = std::clamp(saved.pending_bulk, 0.0, body.material.bulk);
  ++body.revision;
  model.layout_stale = model.sleepers_changed = true;
}

void save_joint(const Joint& joint, Writer& out) {
  out(SavedJoint{joint.rest_offset, joint.tension, joint.broken, joint.detached,
                 joint.definition.is_link() ? std::nullopt : std::optional(joint.load), joint.force,
                 joint.torque, joint.driven_length});
}

void load_joint(Model& model, Joint& joint, Reader& in) {
  const auto saved = in.get<SavedJoint>();
  Reader::require(std::abs(saved.extra) <= kFarthestMetres &&
                      Range{0, kFarthestMetres}.contains(saved.driven_length.value_or(0)),
                  "a link's length is out of range");
  joint.driven_length = saved.driven_length;
  model.request_broken(joint, saved.broken && !saved.detached);
  joint.rest_offset = saved.extra;
  joint.tension = saved.tension;
  joint.load = saved.load.value_or(JointLoad{});
  Reader::require(is_bearable(joint.load), "a joint's load is out of range");
  joint.force = saved.force;
  joint.torque = saved.torque;
}

void load_motion(Model& model, ObjectId id, const ShapeMotion& motion) {
  const auto is_possible = [](const ShapeMotion::Place& place) {
    return within(place.centre, kFarthestMetres) && std::abs(length(place.axis) - 1) < 1e-6;
  };
  Reader::require(is_possible(motion.now) && is_possible(motion.sweep_from.value_or(motion.now)) &&
                      std::abs(motion.turned) <= kMostRadians && model.solids.set_motion(id, motion),
                  "a shape's motion is out of range");
}

}  // namespace

void save_state(const Engine& engine, Writer& out) {
  for (const auto& [id, body] : engine.model().bodies) save_body(body, out);
  for (const auto& [id, joint] : engine.model().joints) save_joint(joint, out);
  const Model& model = engine.model();
  out(model.solids.motions(), model.effort.level, model.effort.calm_ticks);
}

void load_state(Engine& engine, Reader& in) {
  Model& model = engine.model();
  for (auto& [id, body] : model.bodies) load_body(model, body, in);
  for (auto& [id, joint] : model.joints) load_joint(model, joint, in);
  // Weft 1.0 stored no more.
  if (in.layout() == Layout::bare || in.done()) return;
  for (const auto& [id, motion] : in.get<std::map<ObjectId, ShapeMotion>>()) load_motion(model, id, motion);
  in(model.effort.level, model.effort.calm_ticks);
  Reader::require(model.effort.level <= Effort::kTopLevel, "the solver's effort is out of range");
}

void save_grabs(const Engine& engine, Writer& out) { out(engine.model().grabs); }

void load_grabs(Engine& engine, Reader& in) {
  auto grabs = in.get<std::map<GrabId, Grab>>();
  Reader::require(grabs.size() <= limits::kMaxGrabs, "it has too many grabs");
  const auto reachable = [](Vec2 target) { return within(target, limits::kPointer.max); };
  for (const auto& [id, grab] : grabs) {
    Reader::require(engine.has_body(grab.point.id) && grab.point.index < engine.point_count(grab.point.id),
                    "a grab holds no point");
    Reader::require(within(grab.point.offset.value_or(Vec2{}), kFarthestMetres) &&
                        within(wide(grab.velocity), limits::kMaxSpeed),
                    "a grab is out of range");
    Reader::require(reachable(grab.target) && !grab.history.empty() &&
                        grab.history.size() <= kGrabHistoryTicks &&
                        std::ranges::all_of(grab.history, reachable),
                    "a grab is out of range");
  }
  engine.model().grabs = std::move(grabs);
  engine.model().layout_stale = true;
}

void save_object(const Engine& engine, ObjectId id, Writer& out) {
  if (engine.has_body(id)) return save_body(engine.model().bodies.at(id), out);
  if (!engine.model().joints.contains(id)) return out(engine.model().solids.motion(id));
  save_joint(engine.model().joints.at(id), out);
}

// The world has moved on since, so the object cannot count on its support or on its ends' positions.
void load_object(Engine& engine, ObjectId id, Reader& in) {
  Model& model = engine.model();
  if (engine.has_body(id)) {
    Body& body = model.bodies.at(id);
    load_body(model, body, in);
    model.wake_around(body);
    fit_in_bounds(model, body);
  } else if (!model.joints.contains(id)) {
    if (const auto motion = in.get<std::optional<ShapeMotion>>()) load_motion(model, id, *motion);
    model.wake_near(*model.solids.box(id));
  } else {
    Joint& joint = model.joints.at(id);
    load_joint(model, joint, in);
    start_rest_offset(model, joint);
  }
}

}  // namespace weft::physics

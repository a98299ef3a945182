#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/rotation.hpp"
#include "physics/collision/solids.hpp"
#include "physics/definitions.hpp"
#include "physics/readings.hpp"
#include "physics/state/box_index.hpp"
#include "physics/state/rigid_shape.hpp"
#include "physics/state/structure_traits.hpp"
#include "physics/state/water_state.hpp"

// The state that lasts from tick to tick, in public order. The solver copies what is awake into its own
// arrays for each tick, so results cannot depend on where anything lay before.
namespace weft::physics {

// Bodies fall asleep together once all have been still for this long.
inline constexpr std::uint8_t kTicksToSleep = 45;
// How many of a pointer's last positions a throw is taken from.
inline constexpr std::size_t kGrabHistoryTicks = 5;

// Of a link that is solid.
inline constexpr double kBeamRadius = 0.02;

// Gravity and wind.
inline Vec2 uniform_acceleration(const Parameters& parameters) {
  return {parameters.wind, -parameters.gravity};
}

struct Point {
  Vec2 position;
  Vec2f velocity;
  // The deepest overlap that load has pressed this point into. Overlap up to here pushes back like a
  // spring; any more was put there by an edit, and is eased out.
  float load_overlap = 0;
  bool pinned = false;
  bool erased = false;

  bool fixed() const { return pinned || erased; }
};

// An edit can leave a link at the wrong length. Correcting that in one substep would fling its ends away,
// so the difference is added to its rest length, and shrinks over some ticks. One that is too short is slack
// until something pulls it straight.
struct RestLengthOffset {
  std::uint32_t link = 0;
  float extra = 0;

  WEFT_FIELDS(link, extra)
};

// What a contact bore at the end of a tick, to start the next from. Forgotten, a pile would sink and tremble.
struct ContactLoad {
  // A body keeps so many or more in the order of their keys. For fewer, looking at each is quicker.
  static constexpr std::size_t kFewestInOrder = 12;

  // A hash of what touches.
  std::uint64_t key = 0;
  // In newtons.
  float normal = 0;
  float tangent = 0;
  // The normal force's torque on the first side, for each newton. It tells how two points share the force.
  float lever = 0;
  // For how many seconds static friction has been passed.
  float slipped = 0;
  // The overlap that the load had caused, times SolverData::stiffness. Any more was put there by an edit.
  float overlap = 0;
  // Where links act, how far it has crept while friction should hold it. That pulls back like a spring
  // (Cundall and Strack 1979).
  float slip = 0;

  WEFT_FIELDS(key, normal, tangent, lever, slipped, overlap, slip)
  friend auto operator<=>(const ContactLoad&, const ContactLoad&) = default;
};

// See step/effort.hpp.
struct Effort {
  static constexpr std::uint8_t kTopLevel = 9;

  std::uint8_t level = 0;
  std::uint8_t calm_ticks = 0;
};

// A later body, or a solid's corner, that is through this body; see `InterpenetrationSolver`.
struct Interpenetration {
  static constexpr ObjectId kSolids = 0;
  // After this long without progress the two stop colliding. Easing out needs only a few ticks to show some.
  static constexpr std::uint8_t kTicksToIgnore = 45;

  ObjectId other = kSolids;
  // The overlap when it last got somewhere, and the time since.
  float depth = 0;
  std::uint8_t ticks = 0;

  bool is_ignored() const { return ticks >= kTicksToIgnore; }
  WEFT_FIELDS(other, depth, ticks)
};

// What a joint's three rows bore at the end of a tick, in newtons and newton metres, to start the next from.
struct JointLoad {
  std::array<float, 2> locked{};
  float motor = 0;
  float limit = 0;

  WEFT_FIELDS(locked, motor, limit)
};

// Where one of a rope's links bends round a corner or a disc; see WrappedLink.
struct Wrap {
  std::uint32_t link = 0;
  // What the corner is known by in a ContactLoad, and where it was at the end of the tick.
  std::uint64_t key = 0;
  Vec2 centre;
  // 1 if the link turns left round it and -1 if right, and through how many radians.
  std::int8_t side = 0;
  float angle = 0;
  // The link's tension.
  float newtons = 0;
  // As in ContactLoad.
  float slip = 0;

  WEFT_FIELDS(link, key, centre, side, angle, newtons, slip)
};

// A piece of a soft body that has hit a solid and has yet to leave it; see deformable/landings.hpp.
struct Landing {
  // The piece's first.
  std::uint32_t point = 0;
  // The solid's. The next three are of the piece's centre of mass, along it.
  Vec2 normal;
  double approach = 0;
  double height = 0;
  double parting = 0;
  // In joules: what the whole body had before. The lowest number once the piece has reached its speed.
  double energy = 0;
  std::uint32_t ticks = 0;

  WEFT_FIELDS(point, normal, approach, height, parting, energy, ticks)
};

// A hinge between a rigid body and the world.
struct RigidPin {
  // As in PointRef.
  std::optional<Vec2> offset;
  Vec2 place;
  JointLoad load;

  WEFT_FIELDS(offset, place, load)
};

// How long a body has kept to one place without speeding up; see step/sleep.cpp.
struct Tremble {
  Vec2f place;
  // In a tick.
  float longest_move = 0;
  std::uint32_t ticks = 0;

  WEFT_FIELDS(place, longest_move, ticks)
};

// What a tick needs of every body comes first, in few cache lines.
struct Body {
  std::vector<Point> points;
  std::vector<ContactLoad> contact_loads;
  // In id order.
  std::vector<Interpenetration> interpenetrations;
  // In radians. That of a body of many points is the best fit to its form, from -pi to pi. A rigid body's or
  // a ball's is not wrapped, and has an `axis` that follows it and a `spin` in radians a second.
  double angle = 0;
  Vec2 axis{1, 0};
  float spin = 0;
  std::uint8_t still_ticks = 0;
  // For how many ticks it has moved without slowing down, and how far in the last.
  std::uint8_t driven_ticks = 0;
  bool asleep = false;
  float last_move = 0;
  // These three follow from the rest. The shape is null but for a rigid body.
  float top_speed = 0;
  Rect box;
  std::shared_ptr<const RigidShape> shape;
  Tremble tremble;

  std::shared_ptr<const Form> form;
  Material material;
  std::vector<std::uint8_t> intact;
  // In link order.
  std::vector<RestLengthOffset> rest_offsets;
  // In the order in which the rope passes them.
  std::vector<Wrap> wraps;
  // By link, as in CutPlace.
  std::map<std::uint32_t, std::uint8_t> cut_places;
  std::vector<Landing> landings;
  std::vector<RigidPin> rigid_pins;
  // Whole turns to add to `angle`.
  std::int32_t turns = 0;
  // The part of a raised bulk that has yet to take effect.
  double pending_bulk = 0;
  // The pins and intact links that went with erased points, and will come back with them.
  std::set<std::uint32_t> erased_pins;
  std::set<std::uint32_t> erased_links;

  // The rest follows from the above, or from the joints.
  ObjectId id = 0;
  std::vector<ObjectId> joints;
  std::uint32_t revision = 0;
  // Model::last_sleep when it last fell asleep. Only the Gauges read it.
  std::uint64_t sleep = 0;
  // Boxes round runs of its points and of its links. A search makes them, and `measure` drops them.
  mutable std::vector<Rect> point_runs;
  mutable std::vector<Rect> link_runs;

  StructureTraits traits() const {
    return std::visit([](const auto& structure) { return traits_of(structure); }, form->structure);
  }
  // Null for a body of another structure.
  template <class Def>
  const Def* as() const {
    return std::get_if<Def>(&form->structure);
  }
  // The point that is inside a soft body's outline. Other bodies have none.
  std::optional<std::uint32_t> hub() const {
    return as<SoftBodyDef>() != nullptr ? std::optional(as<SoftBodyDef>()->hub) : std::nullopt;
  }
  // The centre of mass in its own frame.
  Vec2 frame_centre() const { return shape ? as<RigidDef>()->centre : Vec2{}; }
  // From the centre of mass to the point with this offset, in the body's axes and in the world's.
  Vec2 local_arm(const std::optional<Vec2>& offset) const {
    return offset && points.size() == 1 ? *offset - frame_centre() : Vec2{};
  }
  Vec2 arm(const std::optional<Vec2>& offset) const { return rotated(local_arm(offset), axis); }
  // A ball that does not roll can still be turned by a joint, as a solid disc.
  double inertia() const {
    return material.inertia > 0 ? material.inertia : disc_inertia(material.mass, material.radius);
  }
  // The mean of its points, and that of one.
  double point_mass() const { return material.mass / static_cast<double>(points.size()); }
  double point_mass(std::size_t point) const { return point_mass() * weight(point); }
  // As in Form.
  double weight(std::size_t point) const { return form->weights.empty() ? 1 : form->weights[point]; }
  double link_length(std::uint32_t link) const {
    return distance(points[form->links[link].a].position, points[form->links[link].b].position);
  }
  std::vector<Vec2> positions() const;
  std::vector<std::uint32_t> pins() const;
  std::vector<std::uint32_t> erased() const;
  bool has_erased_end(std::uint32_t link) const {
    return points[form->links[link].a].erased || points[form->links[link].b].erased;
  }
  // Works out `box`, `top_speed` and `angle`, and counts the turns.
  void measure();
  // The same, given the box round the points that are not erased, and the square of their top speed.
  void measure(const Rect& extent, float fastest);
  // Keeps `top_speed` right.
  void set_velocity(std::uint32_t point, Vec2f velocity);
};

struct Joint {
  JointDef definition;
  // See RestLengthOffset.
  double rest_offset = 0;
  double tension = 0;
  bool broken = false;
  // It is broken only for as long as one of its ends is erased.
  bool detached = false;
  // These are of joints other than links; see JointState.
  JointLoad load;
  Vec2 force;
  double torque = 0;
  double motor_speed = 0;
  // Of a link that is driven: the length that it has got to, and those that it is to have in the middle and
  // at the end of this tick.
  std::optional<double> driven_length;
  std::optional<std::array<double, 2>> lengths_ahead;

  double length() const { return driven_length.value_or(definition.length); }
};

struct Grab {
  PointRef point;
  Vec2 target;
  // Where the target was at each of the last few ticks, oldest first.
  std::vector<Vec2> history;
  // Of a fixed body, which goes back to its own when it is let go.
  Vec2f velocity;

  WEFT_FIELDS(point, target, history, velocity)
};

struct Model {
  Parameters parameters;
  std::map<ObjectId, Body> bodies;
  std::map<ObjectId, Joint> joints;
  std::map<GrabId, Grab> grabs;
  Solids solids;
  WaterState water;
  // Those of the next tick alone.
  std::vector<AppliedForce> forces;
  Totals totals;
  Effort effort;
  // Rises each time that a body falls asleep. It is not saved.
  std::uint64_t last_sleep = 0;

  // What the solver has to catch up on: that bodies, links, pins, masses or grabs changed, and that
  // bodies woke or fell asleep.
  bool layout_stale = true;
  bool sleepers_changed = true;
  // For edits and queries. No result depends on what they hold.
  mutable BoxIndex body_index;
  mutable BoxIndex joint_index;
  BoxIndex sleeper_index;

  Point& point(PointRef ref) { return bodies.at(ref.id).points[ref.index]; }
  const Point& point(PointRef ref) const { return bodies.at(ref.id).points[ref.index]; }

  Vec2 position(const PointRef& ref) const {
    const Body& body = bodies.at(ref.id);
    return body.points[ref.index].position + body.arm(ref.offset);
  }
  Rect box_of(const JointDef& joint) const { return spanning(position(joint.a), position(joint.b)); }
  // Round a body and its solid links.
  Rect reach_of(const Body& body) const;
  // Of a joint other than a link; see JointState.
  double position_of(const JointDef& joint) const;

  // Measures a body whose points an edit has made, moved or resized.
  void moved(Body& body);
  void wake(Body& body);
  void wake_near(const Rect& area);
  void wake_ends(const JointDef& joint);
  // Wakes a body, and all that may rest on it or hang from it.
  void wake_around(Body& body);
  void set_intact(Body& body, std::uint32_t link, bool intact);
  void set_broken(Joint& joint, bool broken);
  // As `set_broken`, but a joint with an erased end is made whole only when that end comes back.
  void request_broken(Joint& joint, bool broken);
  // Whether a spring swings slowly enough, beside a substep, to be applied as a plain force.
  // `grabbed` is from `grabbed_points`.
  bool is_slow(const JointDef& spring, std::span<const PointRef> grabbed) const;
  // In order.
  std::vector<PointRef> grabbed_points() const;
};

}  // namespace weft::physics

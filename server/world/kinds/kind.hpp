#pragma once

// A kind of object is one struct in one header of this folder, listed in table.hpp. It must have:
//
//   kTag                   its number in stored data and in the stream, which never changes
//   kInfo                  a KindInfo
//   fields(list)           its fields, as world/fields.hpp describes; the members hold their defaults
//   operator==
//
// The rest is optional, and is found by name:
//
//   follow(before, given)          adjusts the fields that a command left out to those that it gave
//   complete(engine)               checks what no single range can, and fills in the fields left empty
//   idle_field(given)              names a given field that would have no effect
//   check_placement(bounds)        refuses a start outside the bounds
//   check_change(before, bounds)   refuses a command's change that does not fit them
//   check_start(before, engine, time)   refuses a command whose new formula is not finite at that moment
//   cost()                         a Cost. It must be quick, since it comes before the limits are checked
//   build()                        what it is to the solver: a BodyDef, ShapeDef, JointDef, HeightMap,
//                                  WaterDef, TapDef or DrainDef
//   area()                         of a water: what it fills when it is made
//   material()                     of a body. A change applies this anew, and builds all else but terrain
//   anew change(before, engine, id)     whatever else a change does heirs_of_points(before)        the points
//   that a change takes away, each with the one that stands in repeat(engine, id, which)      applies the
//   fields of its motion again, though they have not changed kPinField                      a member that
//   reads and sets whether its first point is pinned kMostInWorld                   a CountLimit, if a world
//   may have fewer of it than of objects System                         the class in world/particles that
//   moves it needs_system()                 whether this one has its System, if not all do State what
//   `object.get` adds: made from a LiveObject, with `outputs(list)` overlaps(live, area)           for
//   `world.query`, if the solver does not know its extent grid_columns()                 of a body whose
//   points are a grid describe(out, appearance)      what the stream sends to draw it by; see
//   protocol/stream.md readings(live, when)           numbers that it is drawn by and that change as it runs,
//   if it has any constants(add)                 numbers that the page needs before the object exists
//   kVersion                       of its stored chunk (1), to raise if a stored value changes its meaning

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/exact_math.hpp"
#include "core/ids.hpp"
#include "core/limits/bodies.hpp"
#include "core/limits/world.hpp"
#include "core/packer.hpp"
#include "physics/definitions.hpp"
#include "physics/engine.hpp"
#include "physics/footprint.hpp"
#include "world/fields.hpp"

namespace weft::world {

struct Settings;
class Systems;

struct KindInfo {
  std::string_view name;
  std::string_view summary;
  // Hot lava cuts its links.
  bool flammable = false;
  // For a kind that other programs write: the field by which one without a `kind` is known. Its id may then
  // be of any sort, and is replaced if it cannot be ours; and it may be spawned as `object.get` gives it.
  std::string_view foreign_key;
};

struct CountLimit {
  std::size_t count = 0;
  std::string_view plural;
};

struct Cost {
  std::size_t points = 0;
  std::size_t links = 0;
  // The most that can be alive at once.
  std::size_t particles = 0;
  // Of a tick, in units of one link solved once, which is about a nanosecond.
  std::uint64_t work = 0;
  // What it adds for each of the solver's points.
  std::uint64_t work_per_point = 0;
  // The heap that it takes while it runs, beyond what every object does. Particles count at their most.
  std::size_t bytes = 0;
  std::size_t formula_characters = 0;
};

// Tells whether the caller gave the field of this name.
using GivenFields = std::function<bool(std::string_view name)>;

struct IdleField {
  std::string_view name;
  // What it must come with.
  std::string_view needs;
};

// Which of the fields that set an object's motion are meant.
struct Repeated {
  bool at = false;
  bool velocity = false;
  bool angle = false;
  bool angular_velocity = false;
};

// An object where it is simulated.
struct LiveObject {
  ObjectId id = 0;
  const physics::Engine& engine;
  const Systems& systems;
  const Settings& settings;
};

// A member of a kind's State. One that is a std::optional is left out when it is empty.
template <class State, class Value>
struct StateOutput {
  std::string_view name;
  Value State::*member;
  std::string_view description;
};

template <class State, class Value>
StateOutput<State, Value> output(std::string_view name, Value State::*member, std::string_view description) {
  return {name, member, description};
}

// A member of a State that adds a flag to each item of a list field.
template <class State>
struct ItemFlags {
  std::string_view list;
  std::string_view name;
  std::vector<bool> State::*member;
};

// What moves outside the bounds is rounded on a grid of its own.
struct RoundingGrid {
  Vec3 origin{};
  double step = 1;
};

// How finely the stream rounds a pose.
struct PoseGrid {
  // Its step is halved this many times.
  std::uint8_t fineness = 0;
  // A whole turn has 2 to this power of steps.
  std::uint8_t angle_bits = 0;
};

// Numbers that show on the canvas and change from tick to tick.
using Readings = std::array<double, 4>;

// What readings depend on besides their object.
struct ReadingTime {
  double time = 0;
  // Sorted.
  std::span<const std::string> held_keys;
};

// What it takes to draw an object besides its fields. Each part is filled in for the kinds that have it.
struct Appearance {
  std::uint32_t points = 0;
  // The stream's step is halved this many times for these points.
  std::uint8_t fineness = 0;
  double radius = 0;
  std::vector<std::uint32_t> outline;
  // In the stream's order.
  std::vector<physics::LinkState> links;
  bool broken = false;
  physics::HeightMap terrain;
  RoundingGrid grid;
  // Of what turns, and of a shape that moves.
  std::optional<PoseGrid> pose;
  bool rigid = false;
  // A rigid body's centre of mass, in its own frame.
  Vec2 centre;
  std::vector<PointRef> rigid_pins;
};

inline void describe_place(Packer& out, Vec2 place) {
  out.f32(static_cast<float>(place.x));
  out.f32(static_cast<float>(place.y));
}

// It is exact, so that a command can name the same point.
inline void describe_offset(Packer& out, const PointRef& point) {
  out.flag(point.offset.has_value());
  if (point.offset) out.vec2(*point.offset);
}

inline void describe_anchor(Packer& out, const PointRef& point) {
  out.varint(point.id);
  out.varint(point.index);
  describe_offset(out, point);
}

// A line or a point has no width, and a query at a single point would never hit one.
inline constexpr double kHairlineMetres = 0.02;

// Fields that many kinds have.

template <class Kind>
auto position_field(std::uint8_t tag, std::string_view name, Vec2 Kind::*member,
                    std::string_view description) {
  return field(tag, name, member, accepts::Vector{limits::kCoordinate}, description).unit("m").required();
}

template <class Kind>
auto radius_field(std::uint8_t tag, double Kind::*member, std::string_view description) {
  return field(tag, "radius", member, accepts::Number{limits::kRadius}, description).unit("m");
}

template <class Kind>
auto size_field(std::uint8_t tag, Vec2 Kind::*member, std::string_view description) {
  return field(tag, "size", member, accepts::Vector{limits::kSize, "[width, height]"}, description).unit("m");
}

template <class Kind>
auto friction_field(std::uint8_t tag, double Kind::*member) {
  return field(tag, "friction", member, accepts::Number{limits::kFriction},
               "Friction coefficient. A contact has the geometric mean of its two sides.")
      .live();
}

template <class Kind>
auto static_friction_field(std::uint8_t tag, std::optional<double> Kind::*member) {
  return field(tag, "static_friction", member, accepts::Number{limits::kFriction},
               "The coefficient until it slips. The same as `friction` if left out or null.")
      .nullable()
      .live()
      .was(std::nullopt);
}

template <class Kind>
auto restitution_field(std::uint8_t tag, double Kind::*member) {
  return field(tag, "restitution", member, accepts::Number{limits::kShare},
               "Share of speed kept in a bounce. A contact has the greater of its two sides.")
      .live();
}

template <class Kind>
auto layers_field(std::uint8_t tag, physics::Layers Kind::*member) {
  return field(tag, "layers", member, accepts::LayerSet{},
               "Two objects collide if they share a layer. With none it meets only the bounds.")
      .live()
      .was(1);
}

// Ten turns each way, so that an angle need not be wrapped.
inline constexpr Range kAngle{-3600, 3600};
inline constexpr Range kAngularVelocity{-36'000, 36'000};
static_assert(exact::radians(kAngularVelocity.max) <= limits::kMaxSpin);

template <class Kind>
auto angle_field(std::uint8_t tag, double Kind::*member, std::string_view description) {
  return field(tag, "angle", member, accepts::Number{kAngle}, description).unit("°");
}

template <class Kind>
auto angular_velocity_field(
    std::uint8_t tag, double Kind::*member,
    std::string_view description = "Its spin at the start, or when it was last set.") {
  return field(tag, "angular_velocity", member, accepts::Number{kAngularVelocity}, description)
      .unit("°/s")
      .moves()
      .was(0);
}

}  // namespace weft::world

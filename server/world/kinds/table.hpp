#pragma once

// The table of kinds. All that is outside this folder asks it, and names no kind; kind.hpp says what a kind
// may have.

#include <map>
#include <optional>
#include <variant>

#include "world/kinds/ball.hpp"
#include "world/kinds/box.hpp"
#include "world/kinds/circle.hpp"
#include "world/kinds/cloth.hpp"
#include "world/kinds/drain.hpp"
#include "world/kinds/emitter.hpp"
#include "world/kinds/force.hpp"
#include "world/kinds/force_field.hpp"
#include "world/kinds/joint.hpp"
#include "world/kinds/label.hpp"
#include "world/kinds/link.hpp"
#include "world/kinds/particle.hpp"
#include "world/kinds/ramp.hpp"
#include "world/kinds/rigid_body.hpp"
#include "world/kinds/rope.hpp"
#include "world/kinds/soft_body.hpp"
#include "world/kinds/tap.hpp"
#include "world/kinds/volcano.hpp"
#include "world/kinds/water.hpp"

namespace weft::world {

// An object's kind and fields. The order is that of the command reference; stored data goes by `kTag`.
using Definition = std::variant<Rope, Cloth, SoftBody, Ball, RigidBody, Circle, Box, Ramp, Link, Joint, Force,
                                Water, Tap, Drain, Emitter, Volcano, Particle, ForceField, Label>;

// What a kind's `build` makes.
enum class SolverPart : std::uint8_t { none, body, shape, joint, terrain, water, tap, drain };

struct Kind : KindInfo {
  std::uint8_t tag = 0;
  // With every field at its default.
  Definition blank;
  std::vector<FieldInfo> fields;
  // The names of the fields that are points of other objects, and of those among them that take a bare id
  // too.
  std::vector<std::string_view> anchor_fields;
  std::vector<std::string_view> attachment_fields;
  SolverPart part = SolverPart::none;
  bool is_system = false;
  std::optional<CountLimit> most_in_world;

  bool is_foreign() const { return !foreign_key.empty(); }
  bool is_dependent() const { return !anchor_fields.empty(); }
};

// In the order of Definition.
const std::vector<Kind>& kinds();
inline const Kind& kind_of(const Definition& definition) { return kinds()[definition.index()]; }

// The points of other objects that it is tied to. One that has no points goes by its id alone.
std::vector<PointRef> anchors(const Definition& definition);
std::vector<PointRef*> mutable_anchors(Definition& definition);
// Where in its body's frame one of those is held, which a joint works out from its other fields. Empty for
// the centre of mass.
std::optional<Vec2> held_offset(const Definition& definition, const PointRef& anchor);
// Null if the kind has none.
bool* pin_field(Definition& definition);

// For a command that has set the `given` fields. `before` is the kind's blank for a new object.
void follow(Definition& definition, const Definition& before, const GivenFields& given);
// Checks every field, and fills in those that follow from the rest. Its anchors must exist.
Definition complete(Definition definition, const physics::Engine& engine);
std::optional<IdleField> idle_field(const Definition& definition, const GivenFields& given);
// The first field that differs and is not live. Both are of one kind.
std::optional<std::string_view> changed_fixed_field(const Definition& before, const Definition& after);
// For a file that is older than a field: where it gives none and `stored` has the old value, so does
// `listed`.
void keep_old_values(Definition& listed, const Definition& stored, const GivenFields& given);

// The rest take completed definitions.

void check_placement(const Definition& definition, const Rect& bounds);
void check_change(const Definition& before, const Definition& after, const Rect& bounds);
// `before` is null for a new object.
void check_start(const Definition& definition, const Definition* before, const physics::Engine& engine,
                 double time);
Cost cost(const Definition& definition);

// The points of a body that a change takes away, each with the one that stands in for it.
std::map<std::uint32_t, std::uint32_t> heirs_of_points(const Definition& before, const Definition& after);

void add_object(const Definition& definition, ObjectId id, physics::Engine& engine, Systems& systems);
// Applies the live fields.
void change_object(const Definition& before, const Definition& after, ObjectId id, physics::Engine& engine,
                   Systems& systems);
void repeat(const Definition& definition, ObjectId id, physics::Engine& engine, const Repeated& which);
bool overlaps(const Definition& definition, const LiveObject& live, const Rect& area);

// Of a shape that moves or is no longer where it was put, and of a water that is not empty.
std::optional<physics::Centre> moving_centre(const Definition& definition, ObjectId id,
                                             const physics::Engine& engine);

struct Filling {
  physics::WaterDef water;
  Rect area;
};

// Each is empty or 0 for a kind that has none.
std::optional<Filling> filling_of(const Definition& definition);
physics::HeightMap terrain_of(const Definition& definition);
std::uint32_t grid_columns(const Definition& definition);
std::optional<physics::ShapeDef> shape_of(const Definition& definition);
std::optional<Readings> readings(const Definition& definition, const LiveObject& live,
                                 const ReadingTime& when);
void describe(const Definition& definition, const Appearance& appearance, Packer& out);

}  // namespace weft::world

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/vec2.hpp"

namespace weft::physics {

struct BodyDef;
struct JointDef;
struct Material;
struct ShapeDef;

struct Parameters {
  double gravity = 0;
  double wind = 0;
  double gust = 0;
  double damping = 1;
  int substeps = 1;
  int iterations = 1;
  double stiffness = 1;
  double tear_ratio = 0;
  Rect bounds;
  double friction = 0;
  bool sleep = false;

  friend bool operator==(const Parameters&, const Parameters&) = default;
};

// Ground given by two or more evenly spaced heights over `base`, from `left` to `right`.
struct HeightMap {
  double left = 0;
  double right = 0;
  double base = 0;
  std::vector<float> heights;
  double friction = 0;
};

// An acceleration for the points inside `area`, asked for once a point a tick.
struct Acceleration {
  Rect area;
  std::function<Vec2(Vec2 position, Vec2 velocity)> at;
};

struct LinkState {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  float rest = 0;
  bool intact = true;
};

struct JointState {
  double tension = 0;
  bool broken = false;
};

struct GrabState {
  GrabId id = 0;
  PointRef point;
  Vec2 target;
};

struct Totals {
  std::size_t points = 0;
  // Bodies' links and joints that are whole.
  std::size_t intact_links = 0;
  // All of them, since a torn one still has its place in the solver.
  std::size_t links = 0;
};

struct Energy {
  double kinetic = 0;
  double potential = 0;
};

// A body's centre of mass, and how the body is turned about it.
struct Centre {
  Vec2 at;
  Vec2 velocity;
  // The rotation that best fits the placed shape to the present one, in degrees. It is not wrapped.
  double angle = 0;
  // Angular momentum over moment of inertia, in degrees a second.
  double angular_velocity = 0;
};

// What gave way by itself in one tick.
struct Breakage {
  std::vector<LinkRef> links;
  std::vector<ObjectId> joints;
};

// The solver. It knows points, links and shapes, and never asks what they are part of.
//
// Points and links go by their public indices here, whatever their order inside. Callers pass only ids and
// indices that exist. A copy is a twin: given the same calls it computes the same bits.
class Engine {
 public:
  Engine();
  Engine(const Engine& other);
  Engine(Engine&& other) noexcept;
  Engine& operator=(const Engine& other);
  Engine& operator=(Engine&& other) noexcept;
  ~Engine();

  void configure(const Parameters& parameters);
  Breakage step(double time, std::span<const Acceleration> accelerations);

  void add_body(ObjectId id, const BodyDef& body);
  // Each adds, or replaces what has that id.
  void set_shape(ObjectId id, const ShapeDef& shape);
  void set_terrain(ObjectId id, const HeightMap& terrain);
  void set_joint(ObjectId id, const JointDef& joint);
  // A body goes with its grabs; its joints must have been removed before.
  void remove(ObjectId id);

  // Cutting what is cut, or mending what is whole, does nothing.
  void set_intact(std::span<const LinkRef> links, bool intact);
  void set_joint_broken(ObjectId id, bool broken);
  void set_pinned(PointRef point, bool pinned);
  // Erased points keep their indices and places, and take part in nothing. Their links, pins and joints go
  // with them, and come back with them; their grabs end. A grab of an erased point does nothing.
  void set_erased(ObjectId id, std::span<const std::uint32_t> points, bool erased);
  void set_material(ObjectId id, const Material& material);
  // Of every point that is not pinned.
  void set_velocity(ObjectId id, Vec2 velocity);
  // Puts a point there, or as near as the bounds allow, whatever lies between.
  void place(PointRef point, Vec2 at);
  // Likewise all of a body's points, each with a velocity unless it is pinned or erased.
  void set_motion(ObjectId id, std::span<const Vec2> places, std::span<const Vec2f> velocities);

  // Ends any other grab of that point.
  void grab(GrabId id, PointRef point);
  // `at_once` moves the point now, as far as solids allow, for a world that is paused.
  void drag(GrabId id, Vec2 to, bool at_once);
  // Without a velocity, throws with the pointer's motion over the last few ticks.
  void release(GrabId id, std::optional<Vec2> velocity);
  // Ends every grab and leaves all else, and so the hash, as it is.
  void drop_grabs();
  std::vector<GrabState> grabs() const;

  bool has_body(ObjectId id) const;
  std::uint32_t point_count(ObjectId id) const;
  std::uint32_t link_count(ObjectId id) const;
  Vec2 position(PointRef point) const;
  std::vector<Vec2> places(ObjectId id) const;
  Vec2 velocity(PointRef point) const;
  bool pinned(PointRef point) const;
  // Each fills `out`, which has room for `point_count` items.
  void positions(ObjectId id, std::span<Vec2f> out) const;
  void velocities(ObjectId id, std::span<Vec2f> out) const;
  std::vector<std::uint32_t> pins(ObjectId id) const;
  bool erased(PointRef point) const;
  std::vector<std::uint32_t> erased(ObjectId id) const;
  // The points that the body's intact links join to this one, in order; none if it is erased.
  std::vector<std::uint32_t> piece(PointRef point) const;
  Centre centre(ObjectId id) const;
  std::vector<LinkState> links(ObjectId id) const;
  // A soft body's, counter-clockwise; empty for other bodies.
  std::vector<std::uint32_t> outline(ObjectId id) const;
  std::uint32_t pieces(ObjectId id) const;
  // The radius that the body's points collide with.
  double thickness(ObjectId id) const;
  bool asleep(ObjectId id) const;
  // Changes whenever the body's pins or intact links do.
  std::uint32_t topology_revision(ObjectId id) const;
  JointState joint(ObjectId id) const;
  // This body and those that a pull on it can reach through whole joints, in id order.
  std::vector<ObjectId> linked_bodies(ObjectId id) const;
  Totals totals() const;
  // Pinned points cannot rise or fall, so their weight is left out.
  Energy energy() const;

  std::optional<PointRef> nearest_point(Vec2 at, double radius) const;
  // Each gives intact links only.
  std::vector<LinkRef> links_crossing(Vec2 from, Vec2 to) const;
  std::vector<LinkRef> links_near(Vec2 at, double radius) const;
  // The bodies, shapes and terrains that overlap the area, in id order. The area may be a single point.
  std::vector<ObjectId> overlapping(const Rect& area) const;

  // Saved state leaves out what the definitions say, and it is the same whatever the layout inside. To
  // restore, configure a new engine, add the same objects in id order, then load.
  void save_state(Writer& out) const;
  void load_state(Reader& in);
  void save_grabs(Writer& out) const;
  void load_grabs(Reader& in);
  // The state of one body or joint, to bring it back after a removal.
  void save_object(ObjectId id, Writer& out) const;
  void load_object(ObjectId id, Reader& in);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weft::physics

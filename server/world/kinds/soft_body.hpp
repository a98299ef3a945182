#pragma once

#include <map>

#include "world/kinds/points.hpp"
#include "world/outlines/outline.hpp"

namespace weft::world {

class SoftMesh;

enum class SoftShape : std::uint8_t { blob, box, polygon };

struct SoftBody {
  static constexpr std::uint8_t kTag = 2;
  static constexpr KindInfo kInfo{
      .name = "soft_body",
      .summary = "A jelly that squashes, wobbles and comes back to shape. Its outline's points come first."};

  static constexpr double kKilogramsPerSquareMetre = 5;
  static constexpr double kPointRadius = 0.015;

  Vec2 at;
  SoftShape shape = SoftShape::blob;
  double radius = 0.5;
  Vec2 size{1, 1};
  Vec2 velocity;
  std::optional<double> mass;
  double friction = 0.5;
  std::optional<double> static_friction;
  physics::Layers layers = 1;
  double softness = 0.5;
  double restitution = 0.3;
  double angle = 0;
  Ring points;
  // Each has two points.
  std::vector<Ring> cuts;

  static void fields(auto list) {
    using B = SoftBody;
    list(position_field(1, "at", &B::at, "Its centre at the start, or the origin of its `points`."),
         angle_field(12, &B::angle, "Its turn about `at` at the start.").was(0),
         field(2, "shape", &B::shape, accepts::one_of("blob", "box", "polygon"), "Its shape."),
         radius_field(3, &B::radius, "A blob's radius."), size_field(4, &B::size, "A box's size."),
         field(13, "points", &B::points, accepts::Points{limits::kCoordinate, limits::kMaxSoftCorners},
               "A polygon's corners about `at`, either way round. Its edges must not cross.")
             .unit("m")
             .was({}),
         velocity_field(5, &B::velocity), mass_field(6, &B::mass),
         field(10, "softness", &B::softness, accepts::Number{limits::kShare},
               "From 0, firm rubber, to 1, a sloppy jelly.")
             .live()
             .was(0),
         field(11, "restitution", &B::restitution, accepts::Number{limits::kShare},
               "Share of speed kept in a bounce. With more it also wobbles for longer.")
             .live()
             .was(0),
         friction_field(7, &B::friction), static_friction_field(8, &B::static_friction),
         layers_field(9, &B::layers),
         field(14, "cuts", &B::cuts, accepts::PointLists{{limits::kOffset, 2}, limits::kMaxSoftCuts},
               "Where it is cut through: `[from, to]` of each cut, in its own frame. `tear` adds to them.")
             .unit("m")
             .moves()
             .was({}));
  }

  using State = PointsState;

  void complete(const physics::Engine& engine);
  std::optional<IdleField> idle_field(const GivenFields& given) const;
  void check_placement(const Rect& bounds) const;
  Cost cost() const;
  physics::Material material() const;
  physics::BodyDef build() const;
  void change(const SoftBody& before, physics::Engine& engine, ObjectId id) const;
  std::map<std::uint32_t, std::uint32_t> heirs_of_points(const SoftBody& before) const;
  void repeat(physics::Engine& engine, ObjectId id, const Repeated& which) const;
  void describe(Packer& out, const Appearance& appearance) const;

  // With so many of its cuts, or with all.
  SoftMesh mesh(std::size_t cut_count = limits::kMaxSoftCuts) const;

  friend bool operator==(const SoftBody&, const SoftBody&) = default;
};

}  // namespace weft::world

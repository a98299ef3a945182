#pragma once

#include <numbers>

#include "core/exact_math.hpp"
#include "world/kinds/points.hpp"

namespace weft::world {

enum class SoftShape : std::uint8_t { blob, box };

struct SoftBody {
  static constexpr std::uint8_t kTag = 2;
  static constexpr KindInfo kInfo{
      .name = "soft_body",
      .summary = "A blob or a box that squashes and comes back to shape. Its outline's points come first."};

  static constexpr double kKilogramsPerSquareMetre = 5;
  static constexpr double kPointRadius = 0.015;
  // Enough to look round. A box gets about as many: this many links along its width and height together.
  static constexpr std::uint32_t kBlobOutlinePoints = 24;
  static constexpr double kBoxHalfOutlineLinks = 10;
  // How fast a body one metre across wobbles, in radians a second. Boxes are firmer, so that they stack.
  static constexpr double kBlobWobble = 85;
  static constexpr double kBoxWobble = 135;

  Vec2 at;
  SoftShape shape = SoftShape::blob;
  double radius = 0.5;
  Vec2 size{1, 1};
  Vec2 velocity;
  std::optional<double> mass;
  double friction = 0.5;
  std::optional<double> static_friction;
  physics::Layers layers = 1;

  static void fields(auto list) {
    list(position_field(1, "at", &SoftBody::at, "Its centre at the start."),
         field(2, "shape", &SoftBody::shape, accepts::one_of("blob", "box"), "Its shape."),
         radius_field(3, &SoftBody::radius, "A blob's radius."),
         size_field(4, &SoftBody::size, "A box's size."), velocity_field(5, &SoftBody::velocity),
         mass_field(6, &SoftBody::mass), friction_field(7, &SoftBody::friction),
         static_friction_field(8, &SoftBody::static_friction), layers_field(9, &SoftBody::layers));
  }

  using State = PointsState;

  void complete(const physics::Engine& /*engine*/) {
    check_speed(velocity);
    const double area = is_blob() ? std::numbers::pi * radius * radius : size.x * size.y;
    complete_mass(mass, area * kKilogramsPerSquareMetre);
  }

  std::optional<IdleField> idle_field(const GivenFields& given) const {
    if (is_blob() && given("size") && !given("radius")) return IdleField{"size", R"("shape": "box")"};
    if (!is_blob() && given("radius") && !given("size")) return IdleField{"radius", R"("shape": "blob")"};
    return std::nullopt;
  }

  void check_placement(const Rect& bounds) const {
    check_inside("at", at, bounds);
    check_fits(is_blob() ? "radius" : "size", extent(), bounds);
  }

  Cost cost() const {
    const std::size_t outline =
        is_blob() ? kBlobOutlinePoints : 2 * (side_links(size.x) + side_links(size.y));
    return {.points = outline + 1, .links = 2 * outline, .bytes = physics::footprint::soft_body(outline + 1)};
  }

  physics::Material material() const {
    return {.mass = mass.value(),
            .radius = kPointRadius,
            .friction = friction,
            .static_friction = static_friction,
            .layers = layers};
  }

  physics::BodyDef build() const {
    // Wobbling faster when smaller, every size sags by the same share under its own weight.
    const double across = std::min(extent().x, extent().y);
    const physics::SoftBodyDef structure{(is_blob() ? kBlobWobble : kBoxWobble) / std::sqrt(across)};
    physics::BodyDef body{{structure, is_blob() ? blob_outline() : box_outline()}, material(), {}, velocity};
    const auto hub = static_cast<std::uint32_t>(body.form.points.size());
    body.form.points.push_back(at);
    for (std::uint32_t i = 0; i < hub; ++i) add_link(body.form, i, (i + 1) % hub);
    for (std::uint32_t i = 0; i < hub; ++i) add_link(body.form, i, hub);
    return body;
  }

  void change(const SoftBody& before, physics::Engine& engine, ObjectId id) const {
    repeat(engine, id, {.velocity = velocity != before.velocity});
  }

  void repeat(physics::Engine& engine, ObjectId id, const Repeated& which) const {
    if (which.velocity) engine.set_velocity(id, velocity);
  }

  friend bool operator==(const SoftBody&, const SoftBody&) = default;

 private:
  bool is_blob() const { return shape == SoftShape::blob; }
  Vec2 extent() const { return is_blob() ? Vec2{2 * radius, 2 * radius} : size; }

  std::uint32_t side_links(double side) const {
    const double spacing = (size.x + size.y) / kBoxHalfOutlineLinks;
    return static_cast<std::uint32_t>(std::max(1.0, std::round(side / spacing)));
  }

  std::vector<Vec2> blob_outline() const {
    std::vector<Vec2> outline;
    for (std::uint32_t i = 0; i < kBlobOutlinePoints; ++i) {
      // Half a step round, so that it lands on an edge instead of balancing on a point.
      const double angle = 2 * std::numbers::pi * (i + 0.5) / kBlobOutlinePoints;
      outline.push_back(at + exact::direction(angle) * radius);
    }
    return outline;
  }

  std::vector<Vec2> box_outline() const {
    const Vec2 half = size / 2;
    const std::array<Vec2, 4> corners{{-half, {half.x, -half.y}, half, {-half.x, half.y}}};
    std::vector<Vec2> outline;
    for (std::size_t side = 0; side < 4; ++side) {
      const std::uint32_t links = side_links(side % 2 == 0 ? size.x : size.y);
      for (std::uint32_t i = 0; i < links; ++i) {
        outline.push_back(at + interpolate(corners[side], corners[(side + 1) % 4], i, links));
      }
    }
    return outline;
  }
};

}  // namespace weft::world

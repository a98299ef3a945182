#include "physics/air/profile.hpp"

#include <array>
#include <numbers>
#include <span>

namespace weft::physics {
namespace {

// A panel is sampled this share of its length either side of its middle. That is the cube root of 1/32,
// which gives the exact torque on a plate that spins about its middle.
constexpr float kSampleOffset = 0.315F;
// So much more of the force is on the leading sample. It puts the centre of pressure of a plate at a shallow
// angle a quarter of the way along, as in thin aerofoil theory.
constexpr float kLeadingBias = 0.25F / kSampleOffset;
// The lift of the air that a turning plate carries round with it (rotational lift). With this much, a light
// plank falls like a leaf and a heavy one settles flat.
constexpr float kTurningLift = 0.4F;
// A rough surface's.
constexpr float kSkinFriction = 0.02F;

// A panel that is short beside its distance from the centre of mass moves much the same all along.
std::span<const float> sides_sampled(const Profile::Panel& panel) {
  static constexpr std::array<float, 2> kBothSides{-1, 1};
  static constexpr std::array<float, 1> kMiddle{0};
  if (4 * length_squared(panel.span) <= length_squared(panel.middle)) return kMiddle;
  return kBothSides;
}

}  // namespace

void Profile::face(Vec2f step) {
  const Vec2f direction = unit_or(step, {0, 1});
  // Of the edges' directions, each with its angle doubled.
  Vec2f grain;
  float perimeter = kTiny;
  float widths = kTiny;
  for (const Panel& panel : panels) {
    const float size = length(panel.span);
    grain += rotated(panel.span, panel.span) / (size + kTiny);
    perimeter += size + std::numbers::pi_v<float> * panel.girth;
    widths += std::abs(cross(panel.span, direction)) / 2 + panel.girth;
  }
  breadth_ = perimeter / 2;
  slenderness_ = length(grain) / perimeter;
  // A line that is met edge on has no width to compare.
  constexpr float kLeastWidthShare = 1e-4F;
  exposure_ = widths > kLeastWidthShare * breadth_ ? silhouette(direction) / widths : 1;
}

float Profile::silhouette(Vec2f direction) {
  shadows_.clear();
  for (const Panel& panel : panels) {
    const float middle = cross(panel.middle, direction);
    const float half = std::abs(cross(panel.span, direction)) / 2 + panel.radius;
    shadows_.emplace_back(middle - half, middle + half);
  }
  std::ranges::sort(shadows_);
  float width = 0;
  float reached = std::numeric_limits<float>::lowest();
  for (const auto& [from, to] : shadows_) {
    width += positive_part(to - greater(from, reached));
    reached = greater(reached, to);
  }
  return width;
}

Profile::Drag Profile::drag(float half_density, Vec2f step, float spin) const {
  Drag sum;
  for (const Panel& panel : panels) {
    const float size = length(panel.span);
    const std::span<const float> sides = sides_sampled(panel);
    const float weight = 1 / static_cast<float>(sides.size());
    for (const float side : sides) {
      const Vec2f arm = panel.middle + panel.span * (side * kSampleOffset);
      const Vec2f velocity = step + perpendicular(arm) * spin;
      const float speed = length(velocity);
      // A closed outline spans its width twice, so each edge counts half.
      const float across = cross(panel.span, velocity) / 2;
      const float along = dot(panel.span, velocity) / 2;
      const float whole = size * speed / 2;
      const float share = (1 + side * kLeadingBias * slenderness_ * along / (whole + kTiny)) * weight;
      const float drag = share * (std::abs(across) + panel.girth * speed);
      const float lift = share * slenderness_ * plate_lift(along, across, whole);
      const Vec2f force = perpendicular(velocity) * lift - velocity * drag;
      const float braking = 2 * drag + share * slenderness_ * kMostGlide * whole;
      sum.force += force;
      sum.torque += cross(arm, force);
      sum.braking += braking;
      sum.spin_braking += braking * length_squared(arm);
    }
  }
  const float scale = half_density * exposure_;
  const float circulation = half_density * kTurningLift * slenderness_ * breadth_ * breadth_ * spin;
  return {.force = sum.force * scale,
          .circulation = circulation,
          .torque = sum.torque * scale,
          .braking = sum.braking * scale + 2 * std::abs(circulation),
          .spin_braking = sum.spin_braking * scale};
}

float skin_braking(float half_density, float radius, float spin) {
  const float circumference = 2 * std::numbers::pi_v<float> * radius;
  return half_density * kSkinFriction * circumference * radius * radius * radius * std::abs(spin);
}

}  // namespace weft::physics

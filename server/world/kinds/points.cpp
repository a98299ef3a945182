#include "world/kinds/points.hpp"

namespace weft::world {

void complete_count(std::optional<int>& count, double span, double most) {
  if (!count) count = static_cast<int>(std::clamp(std::round(span / kPointSpacing) + 1, 2.0, most));
}

void complete_mass(std::optional<double>& mass, double from_size) {
  // Far above the least that may be asked for, so that a speck does not meet other things at a ratio of
  // masses that the solver finds hard.
  constexpr double kLeastKilograms = 0.01;
  if (!mass) mass = std::clamp(from_size, kLeastKilograms, limits::kMass.max);
}

void check_speed(Vec2 velocity) {
  if (length(velocity) <= limits::kMaxSpeed) return;
  refuse(ErrorCode::invalid_params, "velocity is {:.6g} m/s; it must be at most {}", length(velocity),
         limits::kMaxSpeed);
}

void check_inside(std::string_view name, Vec2 at, const Rect& bounds) {
  if (bounds.contains(at)) return;
  refuse(ErrorCode::invalid_params, "{} is [{}, {}]; it must be inside the bounds [{}, {}, {}, {}]", name,
         at.x, at.y, bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
}

void check_fits(std::string_view name, Vec2 size, const Rect& bounds) {
  if (size.x <= bounds.size().x && size.y <= bounds.size().y) return;
  refuse(ErrorCode::invalid_params,
         "{} makes it {:.6g} by {:.6g} m; it must fit in the bounds, which are {} by {} m", name, size.x,
         size.y, bounds.size().x, bounds.size().y);
}

double interpolate(double from, double to, std::uint32_t step, std::uint32_t steps) {
  return step == steps ? to : from + (to - from) * step / steps;
}

Vec2 interpolate(Vec2 from, Vec2 to, std::uint32_t step, std::uint32_t steps) {
  return {interpolate(from.x, to.x, step, steps), interpolate(from.y, to.y, step, steps)};
}

void add_link(physics::Form& form, std::uint32_t a, std::uint32_t b) {
  form.links.push_back({a, b, static_cast<float>(distance(form.points[a], form.points[b]))});
}

PointsState::PointsState(const LiveObject& live)
    : positions(live.engine.point_count(live.id)),
      velocities(positions.size()),
      pins(live.engine.pins(live.id)),
      erased(live.engine.erased(live.id)),
      links(live.engine.links(live.id)),
      pieces(live.engine.pieces(live.id)),
      asleep(live.engine.asleep(live.id)) {
  live.engine.positions(live.id, positions);
  live.engine.velocities(live.id, velocities);
  if (auto indices = live.engine.outline(live.id); !indices.empty()) outline = std::move(indices);
  if (outline) outlines = live.engine.piece_outlines(live.id);
}

}  // namespace weft::world

#include <numbers>

#include "core/limits/bodies.hpp"
#include "core/limits/world.hpp"
#include "core/overloaded.hpp"
#include "world/bodies/recipes.hpp"

namespace weft::world {
namespace {

constexpr double kPointSpacing = 0.15;
constexpr double kRopeKilogramsPerMetre = 0.5;
constexpr double kClothKilogramsPerSquareMetre = 1;
constexpr double kSoftKilogramsPerSquareMetre = 5;
constexpr double kBallKilogramsPerSquareMetre = 8;

// `most` widens the spacing of a very large body, which would otherwise be slow unasked.
void complete_count(std::optional<int>& count, std::string_view field, Range range, double span,
                    double most) {
  if (!count) count = static_cast<int>(std::clamp(std::round(span / kPointSpacing) + 1, 2.0, most));
  range.check(field, *count);
}

template <class Kind>
void complete_material(Kind& body, double usual_mass) {
  if (!body.mass) body.mass = std::clamp(usual_mass, 0.01, limits::kMass.max);
  limits::kMass.check("mass", *body.mass);
  limits::kFriction.check("friction", body.friction);
}

template <class Kind>
void check_ends(const Kind& body) {
  limits::kCoordinate.check("from", body.from);
  limits::kCoordinate.check("to", body.to);
}

void check_velocity(Vec2 velocity) {
  if (length(velocity) <= limits::kMaxSpeed) return;
  refuse(ErrorCode::invalid_params, "velocity is {:.6g} m/s; it must be at most {}", length(velocity),
         limits::kMaxSpeed);
}

template <class Choice>
void check_choice(Choice choice, Choice last, std::string_view field, std::string_view allowed) {
  if (choice > last) refuse(ErrorCode::invalid_params, "{} must be {}", field, allowed);
}

void complete_fields(Rope& rope) {
  check_ends(rope);
  check_choice(rope.pin, RopePins::none, "pin", "start, both or none");
  const double span = distance(rope.from, rope.to);
  complete_count(rope.points, "points", limits::kRopePoints, span, 400);
  complete_material(rope, span * kRopeKilogramsPerMetre);
}

void complete_fields(Cloth& cloth) {
  check_ends(cloth);
  limits::kBulk.check("bulk", cloth.bulk);
  if (const int* nth = std::get_if<int>(&cloth.pin)) {
    Range{1, limits::kClothSidePoints.max}.check("pin", *nth);
  } else {
    check_choice(std::get<ClothPins>(cloth.pin), ClothPins::none, "pin", "corners, edge, none or a number");
  }
  const Vec2 size{std::abs(cloth.to.x - cloth.from.x), std::abs(cloth.to.y - cloth.from.y)};
  complete_count(cloth.columns, "columns", limits::kClothSidePoints, size.x, 120);
  complete_count(cloth.rows, "rows", limits::kClothSidePoints, size.y, 120);
  complete_material(cloth, size.x * size.y * kClothKilogramsPerSquareMetre);
}

void complete_fields(SoftBody& soft) {
  limits::kCoordinate.check("at", soft.at);
  check_choice(soft.shape, SoftShape::box, "shape", "blob or box");
  limits::kRadius.check("radius", soft.radius);
  limits::kSize.check("size", soft.size);
  check_velocity(soft.velocity);
  const double area = soft.shape == SoftShape::blob ? std::numbers::pi * soft.radius * soft.radius
                                                    : soft.size.x * soft.size.y;
  complete_material(soft, area * kSoftKilogramsPerSquareMetre);
}

void complete_fields(Ball& ball) {
  limits::kCoordinate.check("at", ball.at);
  limits::kRadius.check("radius", ball.radius);
  limits::kRestitution.check("restitution", ball.restitution);
  check_velocity(ball.velocity);
  complete_material(ball, std::numbers::pi * ball.radius * ball.radius * kBallKilogramsPerSquareMetre);
}

void complete_fields(const Circle& circle) {
  limits::kCoordinate.check("at", circle.at);
  limits::kRadius.check("radius", circle.radius);
  limits::kFriction.check("friction", circle.friction);
}

void complete_fields(const Box& box) {
  limits::kCoordinate.check("at", box.at);
  limits::kSize.check("size", box.size);
  limits::kAngle.check("angle", box.angle);
  limits::kFriction.check("friction", box.friction);
}

void complete_fields(const Ramp& ramp) {
  check_ends(ramp);
  limits::kSize.check("thickness", ramp.thickness);
  limits::kFriction.check("friction", ramp.friction);
}

void check_link_end(std::string_view field, PointRef end, const physics::Engine& engine) {
  if (!engine.has_body(end.id)) {
    refuse(ErrorCode::not_found, "{}: there is no rope, cloth, soft_body or ball with id {}", field, end.id);
  }
  if (end.index >= engine.point_count(end.id)) {
    refuse(ErrorCode::invalid_params, "{}.point is {}; object {} has points 0 to {}", field, end.index,
           end.id, engine.point_count(end.id) - 1);
  }
}

void complete_link(Link& link, const physics::Engine& engine) {
  check_link_end("a", link.a, engine);
  check_link_end("b", link.b, engine);
  if (link.a == link.b) {
    refuse(ErrorCode::invalid_params, "a and b are both point {} of object {}; they must be different points",
           link.a.index, link.a.id);
  }
  check_choice(link.type, LinkType::spring, "type", "rod, string or spring");
  limits::kSpringRate.check("k", link.k);
  if (!link.length) link.length = distance(engine.position(link.a), engine.position(link.b));
  limits::kLinkLength.check("length", *link.length);
  if (link.break_force) limits::kBreakForce.check("break_force", *link.break_force);
}

void check_inside(std::string_view field, Vec2 place, const Rect& bounds) {
  if (bounds.contains(place)) return;
  refuse(ErrorCode::invalid_params, "{} is [{}, {}]; it must be inside the bounds [{}, {}, {}, {}]", field,
         place.x, place.y, bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
}

void check_fits(std::string_view field, Vec2 size, const Rect& bounds) {
  if (size.x <= bounds.size().x && size.y <= bounds.size().y) return;
  refuse(ErrorCode::invalid_params, "{} makes it {} by {} m; it must fit in the bounds, which are {} by {} m",
         field, size.x, size.y, bounds.size().x, bounds.size().y);
}

}  // namespace

BodyDefinition complete_body(const BodyDefinition& definition, const physics::Engine& engine) {
  BodyDefinition completed = definition;
  std::visit(
      Overloaded{[&](Link& link) { complete_link(link, engine); }, [](auto& kind) { complete_fields(kind); }},
      completed);
  return completed;
}

void check_placement(const BodyDefinition& definition, const Rect& bounds) {
  const auto check_span = [&](const auto& body) {
    check_inside("from", body.from, bounds);
    check_inside("to", body.to, bounds);
  };
  const auto check_round = [&](const auto& body) {
    check_inside("at", body.at, bounds);
    check_fits("radius", {2 * body.radius, 2 * body.radius}, bounds);
  };
  std::visit(
      Overloaded{[&](const Rope& rope) { check_span(rope); }, [&](const Cloth& cloth) { check_span(cloth); },
                 [&](const Ball& ball) { check_round(ball); },
                 [&](const SoftBody& soft) {
                   if (soft.shape == SoftShape::blob) return check_round(soft);
                   check_inside("at", soft.at, bounds);
                   check_fits("size", soft.size, bounds);
                 },
                 [](const auto& /*anywhere*/) {}},
      definition);
}

}  // namespace weft::world

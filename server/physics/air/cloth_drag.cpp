#include "physics/air/cloth_drag.hpp"

namespace weft::physics {
namespace {

ClothDrag::Sheet make_sheet(const SolverData& data, std::uint32_t owner, const ClothDef& cloth) {
  const ActiveBody& active = data.bodies[owner];
  const Body& body = *active.body;
  const ClothLayout layout(body, cloth);
  const FloatArray zeros(ClothLayout::kSubgrids * layout.size);
  const Vec2Array vectors{zeros, zeros};
  ClothDrag::Sheet sheet{owner, active.first_slot, layout, zeros, vectors, vectors, vectors};
  const auto rows = static_cast<double>(body.points.size()) / cloth.columns;
  sheet.surface_length = static_cast<float>(distance(body.form->points[0], body.form->points[1]) / rows);
  sheet.pieces = cloth_pieces(data, active);
  if (data.parameters().air_velocity != 0) sheet.flutter.emplace(body);
  return sheet;
}

// Gives the piece's mean step through the air.
Vec2f measure_width(ClothDrag::Sheet& sheet, const ClothPiece& piece, const SolverData& data,
                    const Flow& flow) {
  const Points& points = data.points;
  Vec2f sum;
  std::size_t moving = 0;
  for (const Slot slot : piece.slots) {
    sum += flow.step_of(points, slot);
    moving += points.inverse_mass[slot] > 0 ? 1 : 0;
  }
  const Vec2f direction = unit_or(sum, {0, 1});
  float low = 0;
  float high = 0;
  for (const Slot slot : piece.slots) {
    const float place = cross(points.span(piece.slots[0], slot), direction);
    low = lesser(low, place);
    high = greater(high, place);
  }
  const auto thickness = static_cast<float>(2 * data.bodies[sheet.owner].material.radius);
  const float share = greater(high - low, thickness) / static_cast<float>(std::max<std::size_t>(moving, 1));
  for (const Slot slot : piece.slots) sheet.width[slot - sheet.first_slot] = share;
  return sum / static_cast<float>(piece.slots.size());
}

void measure_surface(ClothDrag::Sheet& sheet, const ClothPiece& piece, const SolverData& data) {
  const auto rows = static_cast<float>(data.bodies[sheet.owner].body->points.size()) /
                    static_cast<float>(sheet.layout.columns);
  const float half_share = kFlexibleLift / (2 * rows);
  for (const Slot slot : piece.slots) sheet.surface.set(slot - sheet.first_slot, {});
  Vec2f sum;
  for (const ClothPiece::Link& link : piece.links) {
    const Vec2f span = data.points.span(link.a, link.b);
    sheet.surface.add(link.a - sheet.first_slot, span * half_share);
    sheet.surface.add(link.b - sheet.first_slot, span * half_share);
    sum += span;
  }
  const Vec2f chord =
      chord_direction(sum / rows, sheet.surface_length * static_cast<float>(piece.links.size()));
  for (const Slot slot : piece.slots) sheet.chord.set(slot - sheet.first_slot, chord);
}

}  // namespace

void ClothDrag::lay_out(const SolverData& data) {
  constexpr std::uint64_t kPointWork = 100;
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    const Body& body = *data.bodies[owner].body;
    if (body.as<ClothDef>() == nullptr) continue;
    data.meter->pace(kPointWork * body.points.size());
    sheets_.push_back(make_sheet(data, owner, *body.as<ClothDef>()));
  }
}

void ClothDrag::begin_tick(const SolverData& data, const Flow& flow, double time) {
  for (Sheet& sheet : sheets_) {
    if (sheet.flutter) sheet.flutter->begin_tick(data.parameters(), time);
    for (const ClothPiece& piece : sheet.pieces) {
      const Vec2f step = measure_width(sheet, piece, data, flow);
      measure_surface(sheet, piece, data);
      if (!sheet.flutter || !piece.is_held) continue;
      // What drifts with the air does not flutter, and flying through it adds nothing.
      const double speed = lesser(std::abs(step.x), std::abs(flow.step.x)) / data.substep_seconds;
      sheet.flutter->set_gains(data, piece, speed, sheet.first_slot, sheet.flutter_gains);
    }
  }
}

void ClothDrag::apply(const Points& points, const Flow& flow, AirGains& gains) const {
  for (const Sheet& sheet : sheets_)
    gains.added[sheet.owner] += wide(kernels::blow(sheet, points, flow, gains.of_slot));
}

}  // namespace weft::physics

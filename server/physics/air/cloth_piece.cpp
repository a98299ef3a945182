#include "physics/air/cloth_piece.hpp"

#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

// Its points that are pinned, grabbed or joined to something, in order.
std::vector<std::uint32_t> held_points(const SolverData& data, const ActiveBody& active) {
  const Body& body = *active.body;
  std::vector<std::uint32_t> held = body.pins();
  for (const ObjectId id : body.joints) {
    const Joint& joint = data.model->joints.at(id);
    for (const PointRef& end : {joint.definition.a, joint.definition.b}) {
      if (!joint.broken && end.id == body.id) held.push_back(end.index);
    }
  }
  for (const auto& [id, grab] : data.model->grabs) {
    if (grab.point.id == body.id) held.push_back(grab.point.index);
  }
  std::ranges::sort(held);
  return held;
}

// See ClothPiece. It is cubed, so that a curtain on slightly uneven pins is no flag.
double hoist_of(std::span<const std::uint32_t> piece, std::span<const std::uint32_t> held,
                std::uint32_t columns) {
  std::uint32_t first = columns;
  std::uint32_t last = 0;
  double sum = 0;
  double count = 0;
  for (const std::uint32_t point : piece) {
    first = std::min(first, point % columns);
    last = std::max(last, point % columns);
    if (!std::ranges::binary_search(held, point)) continue;
    sum += point % columns;
    ++count;
  }
  if (count == 0 || first == last) return 0;
  const double side = (first + last - 2 * sum / count) / (last - first);
  return side * side * side;
}

}  // namespace

std::vector<ClothPiece> cloth_pieces(const SolverData& data, const ActiveBody& active) {
  const IntactGrid grid(*active.body);
  const std::span<const Slot> slots = data.slots_of(active);
  const std::vector<std::uint32_t> held = held_points(data, active);
  std::vector<ClothPiece> pieces;
  for (const std::vector<std::uint32_t>& points : pieces_of(*active.body)) {
    ClothPiece piece{.hoist = hoist_of(points, held, grid.columns)};
    piece.slots.reserve(points.size());
    piece.links.reserve(points.size() - 1);
    for (const std::uint32_t point : points) {
      piece.slots.push_back(slots[point]);
      piece.is_held |= std::ranges::binary_search(held, point);
      if (!grid.across[point]) continue;
      piece.links.push_back({slots[point], slots[point + 1], static_cast<std::uint16_t>(point % grid.columns),
                             static_cast<std::uint16_t>(point / grid.columns)});
    }
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

bool is_blown_over(const Body& body, const Parameters& parameters) {
  // Less than this is no flag.
  constexpr double kLeastHoist = 0.9;
  if (parameters.air_density == 0 || parameters.air_velocity == 0) return false;
  const std::uint32_t columns = body.as<ClothDef>()->columns;
  // On less than two pins it swings round instead.
  const std::vector<std::uint32_t> held = body.pins();
  if (held.size() < 2) return false;
  const auto is_flag_blown_over = [&](const std::vector<std::uint32_t>& piece) {
    const double hoist = hoist_of(piece, held, columns);
    const double made = body.form->points[1].x - body.form->points[0].x;
    return std::abs(hoist) > kLeastHoist && hoist * made * parameters.air_velocity < 0;
  };
  return std::ranges::any_of(pieces_of(body), is_flag_blown_over);
}

}  // namespace weft::physics

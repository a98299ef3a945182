#include "physics/state/topology.hpp"

#include "physics/state/disjoint_sets.hpp"

namespace weft::physics {
namespace {

// Long lines are split, so that each contour's box fits it closely.
constexpr std::size_t kMaxContourPoints = 13;
// With less than this, in square metres, a ring's points are in a line and it has no inside.
constexpr double kLeastTwiceArea = 1e-10;

void trace_edge(std::vector<Contour>& contours, std::uint32_t a, std::uint32_t b) {
  if (contours.empty() || contours.back().points.back() != a ||
      contours.back().points.size() == kMaxContourPoints) {
    contours.push_back({{a}});
  }
  contours.back().points.push_back(b);
}

std::vector<Contour> trace(const Body& body, const BallDef& /*ball*/) {
  return std::vector<Contour>(body.points[0].erased ? 0 : 1, Contour{{0}});
}

std::vector<Contour> trace(const Body& /*body*/, const RigidDef& /*rigid*/) { return {}; }

std::vector<Contour> trace(const Body& body, const SoftBodyDef& /*soft_body*/) {
  std::vector<Contour> contours;
  for (const std::vector<std::uint32_t>& piece : pieces_of(body)) {
    contours.push_back(soft_body_contour(body, piece));
  }
  return contours;
}

std::vector<Contour> trace(const Body& body, const RopeDef& /*rope*/) {
  std::vector<Contour> contours;
  for (const std::vector<std::uint32_t>& piece : pieces_of(body)) {
    if (piece.size() == 1) contours.push_back({{piece.front()}});
    for (std::size_t i = 1; i < piece.size(); ++i) trace_edge(contours, piece[i - 1], piece[i]);
  }
  return contours;
}

// The links along rows and columns that lack a whole cell on one side: the border, and the rims of rips.
std::vector<Contour> trace(const Body& body, const ClothDef& cloth) {
  const std::uint32_t columns = cloth.columns;
  const auto count = static_cast<std::uint32_t>(body.points.size());
  const IntactGrid grid(body);
  std::vector<Contour> contours;
  for (std::uint32_t i = 0; i < count; ++i) {
    if (grid.across[i] && !(grid.whole(i) && grid.whole(i - columns))) trace_edge(contours, i, i + 1);
  }
  for (std::uint32_t column = 0; column < columns; ++column) {
    for (std::uint32_t i = column; i < count; i += columns) {
      if (grid.down[i] && !(grid.whole(i) && grid.whole(i - 1))) trace_edge(contours, i, i + columns);
    }
  }
  return contours;
}

}  // namespace

IntactGrid::IntactGrid(const Body& cloth)
    : columns(cloth.as<ClothDef>()->columns), across(cloth.points.size()), down(cloth.points.size()) {
  for (std::size_t i = 0; i < cloth.intact.size(); ++i) {
    const LinkDef& link = cloth.form->links[i];
    if (link.b == link.a + columns) down[link.a] = cloth.intact[i] != 0;
    if (link.b == link.a + 1 && link.b % columns != 0) across[link.a] = cloth.intact[i] != 0;
  }
}

std::vector<std::vector<std::uint32_t>> pieces_of(const Body& body) {
  DisjointSets sets(body.points.size());
  for (std::size_t i = 0; i < body.intact.size(); ++i) {
    if (body.intact[i] != 0) sets.join(body.form->links[i].a, body.form->links[i].b);
  }
  std::vector<std::vector<std::uint32_t>> pieces;
  std::vector<std::size_t> piece_of_root(body.points.size());
  for (std::uint32_t i = 0; i < body.points.size(); ++i) {
    if (body.points[i].erased) continue;
    const std::uint32_t root = sets.find(i);
    if (root == i) {
      piece_of_root[i] = pieces.size();
      pieces.emplace_back();
    }
    pieces[piece_of_root[root]].push_back(i);
  }
  return pieces;
}

const SoftBodyDef::Piece& made_piece(const Body& body, std::uint32_t point) {
  const std::vector<SoftBodyDef::Piece>& pieces = body.as<SoftBodyDef>()->pieces;
  const auto is_corner = [&](const Triangle& cell) { return std::ranges::count(cell, point) > 0; };
  return *std::find_if(pieces.begin(), pieces.end() - 1, [&](const SoftBodyDef::Piece& piece) {
    return std::ranges::count(piece.outline, point) > 0 ||
           (point == body.hub() && std::ranges::any_of(piece.cells, is_corner));
  });
}

Contour soft_body_contour(const Body& body, const std::vector<std::uint32_t>& piece) {
  const std::vector<Vec2>& rest = body.form->points;
  const std::uint32_t hub = body.hub().value();
  if (piece.size() < 3) return {piece};
  const auto is_in_piece = [&](std::uint32_t point) { return std::ranges::binary_search(piece, point); };
  std::vector<std::uint32_t> ring = made_piece(body, piece.front()).outline;
  if (std::erase_if(ring, std::not_fn(is_in_piece)) == 0) return {ring, true};

  // Torn links have parted it, as the cuts of Weft 1.0 did. Its outlines are convex, so any of their points
  // in order are too. The hub joins them if it lies outside.
  const bool has_hub = is_in_piece(hub) && std::ranges::count(ring, hub) == 0;
  for (std::size_t i = 0; has_hub && i < ring.size(); ++i) {
    const Vec2 from = rest[ring[(i + ring.size() - 1) % ring.size()]];
    const Vec2 to = rest[ring[i]];
    if (cross(to - from, rest[hub] - from) >= 0 ||
        ring[i] == (ring[(i + ring.size() - 1) % ring.size()] + 1) % hub) {
      continue;
    }
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(i), hub);
    break;
  }

  double twice_area = 0;
  for (std::size_t i = 2; i < ring.size(); ++i) {
    twice_area += cross(rest[ring[i - 1]] - rest[ring[0]], rest[ring[i]] - rest[ring[0]]);
  }
  return {ring, twice_area > kLeastTwiceArea};
}

std::vector<Contour> contours_of(const Body& body) {
  return std::visit([&](const auto& structure) { return trace(body, structure); }, body.form->structure);
}

}  // namespace weft::physics

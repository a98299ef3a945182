#pragma once

#include "world/bodies/lab.hpp"

namespace weft::world {

inline Ring star_points() {
  Ring points;
  for (int i = 0; i < 10; ++i)
    points.push_back(exact::direction(exact::radians(90 + 36 * i)) * (i % 2 == 0 ? 0.7 : 0.35));
  return points;
}

inline Ring cup_points() {
  return {{-0.8, -0.5}, {0.8, -0.5},  {0.8, 0.6},  {0.5, 0.6},
          {0.5, -0.2},  {-0.5, -0.2}, {-0.5, 0.6}, {-0.8, 0.6}};
}

inline SoftBody soft_polygon(Vec2 at, Ring points) {
  return {.at = at, .shape = SoftShape::polygon, .points = std::move(points)};
}

inline Ring ring_of(const Lab& lab, ObjectId id, const std::vector<std::uint32_t>& outline) {
  Ring ring(outline.size());
  std::ranges::transform(outline, ring.begin(), [&](std::uint32_t point) { return lab.at(id, point); });
  return ring;
}

inline std::vector<Ring> piece_rings(const Lab& lab, ObjectId id) {
  std::vector<Ring> rings;
  for (const std::vector<std::uint32_t>& outline : lab.engine().piece_outlines(id))
    rings.push_back(ring_of(lab, id, outline));
  return rings;
}

inline void slice(Lab& lab, ObjectId id, Vec2 from, Vec2 to) {
  const std::vector<Division> divisions = lab.divisions(std::array{from, to});
  EXPECT_EQ(std::ranges::count(divisions, id, &Division::id), 1);
  lab.divide(divisions);
}

}  // namespace weft::world

#pragma once

#include <functional>

#include "world/world.hpp"

// Worlds within the limits whose ticks are dear, for the tests and the benchmark of a tick's bounds.
namespace weft::testing {

inline world::World world_with_each(int count, const std::function<world::Definition(int)>& make,
                                    world::World world = world::World()) {
  for (int i = 0; i < count; ++i) world.spawn({make(i)});
  return world;
}

inline world::World empty_world(const world::Settings& settings) {
  world::World world;
  world.configure(settings);
  return world;
}

// The i-th place of a grid that is filled row by row, from the bottom left of the default bounds.
inline Vec2 grid_cell(int i, int columns, double spacing) {
  const int row = i / columns;
  return {-8 + spacing * (i % columns + 0.5), spacing * (row + 0.5)};
}

// A centimetre apart.
inline world::World close_ropes(int count, int points) {
  return world_with_each(count, [=](int i) {
    return world::Rope{{-7, 5 + 0.01 * i}, {7, 5 + 0.01 * i}, points};
  });
}

// Laid to and fro, half a centimetre higher each time.
inline world::World folded_rope(int points) {
  std::vector<Vec2> path;
  path.reserve(points / 50);
  for (int i = 0; i < points / 50; ++i) path.push_back({i % 2 * 7.0, 1 + 0.005 * i});
  return world_with_each(1, [&](int /*i*/) { return world::Rope{.points = points, .path = path}; });
}

inline world::World poured_rope(int points) {
  return world_with_each(1, [=](int /*i*/) {
    return world::Rope{{0, 0.1}, {0.05, 8.8}, points, world::RopePins::none};
  });
}

inline world::World overlapping_boxes(int count, Vec2 size) {
  return world_with_each(count, [=](int i) { return world::Box{{1e-4 * i, size.y / 2}, size}; });
}

inline world::World balls_on_boxes(int balls, int boxes) {
  const auto ball = [](int i) { return world::Ball{grid_cell(i, 2000, 0.008) + Vec2{0, 1.002}, 0.005}; };
  return world_with_each(balls, ball, overlapping_boxes(boxes, {16, 1}));
}

inline world::World cloth_in_boxes(int side, int boxes) {
  const auto cloth = [=](int /*i*/) {
    return world::Cloth{{-2, 4.5}, {2, 0.5}, side, side, world::ClothPins::none};
  };
  return world_with_each(1, cloth, overlapping_boxes(boxes, {5, 5}));
}

inline world::World blobs_on_one_spot(int count) {
  return world_with_each(count, [](int i) { return world::SoftBody{.at = {1e-5 * i, 4}}; });
}

inline world::World balls_on_one_spot(int count) {
  return world_with_each(count, [](int /*i*/) { return world::Ball{{0, 4}}; });
}

// A large ball takes every small one that it overlaps.
inline world::World balls_in_balls(int count) {
  return world_with_each(count, [](int i) { return world::Ball{{1e-5 * i, 4}, i % 10 == 0 ? 2 : 0.05}; });
}

inline world::World ball_pile(int count) {
  return world_with_each(count, [](int i) {
    return world::Ball{grid_cell(i, 200, 0.08) + Vec2{1e-4 * (i % 7), 0}, 0.039};
  });
}

// Short links between two ropes, each of which turns off the contacts near it.
inline world::World zipped_ropes(int points) {
  const auto link = [](int i) {
    const auto point = static_cast<std::uint32_t>(i);
    return world::Link{{1, point}, {2, point}};
  };
  return world_with_each(points, link, close_ropes(2, points));
}

}  // namespace weft::testing

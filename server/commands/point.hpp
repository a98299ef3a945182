#pragma once

#include <optional>

#include "commands/record.hpp"
#include "world/world.hpp"

namespace weft::commands {

// How far `at` reaches unless a radius is given, in metres.
inline constexpr double kDefaultReach = 0.3;

// A point as a caller names it: by object and index or offset, or as the nearest to a place.
struct PointChoice {
  std::optional<ObjectId> id;
  std::optional<std::uint32_t> point;
  std::optional<Vec2> at;
  std::optional<double> radius;
  std::optional<Vec2> offset;
};

const Record<PointChoice>& point_record();
Type<std::uint32_t> point_index_type();
// Reads only the form with `id`. Its schema has both, for callers that `find_point` first.
Type<PointRef> point_ref_type();

// Refuses a choice that mixes the two forms, or that finds no point.
PointRef find_point(const world::World& world, const PointChoice& choice, const JsonPath& path = {});
Json point_json(PointRef point);

}  // namespace weft::commands

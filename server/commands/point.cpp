#include "commands/point.hpp"
#include "physics/queries.hpp"

#include <limits>

namespace weft::commands {

Type<std::uint32_t> point_index_type() {
  return types::integer<std::uint32_t>({0, std::numeric_limits<std::uint32_t>::max()});
}

const Record<PointChoice>& point_record() {
  static const Record<PointChoice> record{
      field("id", &PointChoice::id, types::object_id(),
            "A rope, cloth, soft body, ball or body. Give this or `at`."),
      field("point", &PointChoice::point, point_index_type(), "With `id`: the point's index, 0 if left out."),
      field("offset", &PointChoice::offset, types::vector(limits::kOffset),
            "With the `id` of a body or a ball: a place in its own frame. Its centre of mass if left out.")
          .unit("m"),
      field("at", &PointChoice::at, types::vector(limits::kPointer),
            "Takes the point nearest to here, or this very place on a body.")
          .unit("m"),
      field("radius", &PointChoice::radius, types::number(limits::kReach),
            fmt::format("With `at`: how far to look, {} if left out.", kDefaultReach))
          .unit("m"),
  };
  return record;
}

Type<PointRef> point_ref_type() {
  Type<PointRef> type = convert<PointRef>(
      point_record().type(),
      [](const PointChoice& choice) {
        return PointRef{choice.id.value_or(0), choice.point.value_or(0), choice.offset};
      },
      [](PointRef point) {
        return PointChoice{.id = point.id, .point = point.index, .offset = point.offset};
      });
  type.allowed =
      R"(a point: {"id": OBJECT, "point": INDEX}, {"id": BODY, "offset": [x, y]} or {"at": [x, y]})";
  type.schema["x-format"] = "point";
  return type;
}

PointRef find_point(const world::World& world, const PointChoice& choice, const JsonPath& path) {
  if (choice.id.has_value() == choice.at.has_value()) {
    refuse(ErrorCode::invalid_params, "{} has {}; it must have either id, with an optional point, or at",
           path.name(), choice.id ? "both id and at" : "neither id nor at");
  }
  if (choice.id && choice.radius) {
    refuse(ErrorCode::invalid_params, "{} goes with at, not with id", (path / "radius").name());
  }
  if (choice.at && (choice.point || choice.offset)) {
    refuse(ErrorCode::invalid_params, "{} goes with id, not with at",
           (path / (choice.point ? "point" : "offset")).name());
  }
  if (choice.id) {
    const PointRef point{*choice.id, choice.point.value_or(0), choice.offset};
    within(path, [&] { world.check_point(point); });
    // A file lists the links that went with an erased piece.
    if (world.engine().erased(point) && !path.in_file()) {
      refuse(ErrorCode::not_found, "point {} of object {} has been erased", point.index, point.id);
    }
    return point;
  }
  const double radius = choice.radius.value_or(kDefaultReach);
  if (const auto nearest = physics::nearest_point(world.engine(), *choice.at, radius)) return *nearest;
  refuse(ErrorCode::not_found, "{}: there is no point within {} m of [{}, {}]", (path / "at").name(), radius,
         choice.at->x, choice.at->y);
}

Json point_json(PointRef point) {
  Json json{{"id", point.id}, {"point", point.index}};
  if (point.offset) json["offset"] = vector_json(*point.offset);
  return json;
}

}  // namespace weft::commands

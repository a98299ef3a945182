// `world.query`: what lies at a point or in a box.

#include <algorithm>

#include "commands/methods/rows.hpp"
#include "commands/objects.hpp"
#include "commands/point.hpp"
#include "physics/geometry.hpp"
#include "physics/queries.hpp"

namespace weft::commands {
namespace {

struct QueryParams {
  std::optional<Vec2> at;
  std::optional<double> radius;
  std::optional<Rect> box;
};

Rect query_area(const QueryParams& params) {
  if (params.at.has_value() == params.box.has_value() || (params.box && params.radius)) {
    refuse(ErrorCode::invalid_params, "params must have either at, with an optional radius, or box");
  }
  if (params.at) return physics::grown({*params.at, *params.at}, params.radius.value_or(0));
  if (params.box->min.x > params.box->max.x || params.box->min.y > params.box->max.y) {
    refuse(ErrorCode::invalid_params,
           "box has a minimum above its maximum; it must be [xmin, ymin, xmax, ymax]");
  }
  return *params.box;
}

Json query_world(Context& context, const QueryParams& params) {
  const world::World& world = context.world();
  const Rect area = query_area(params);
  const std::vector<ObjectId> solids = physics::overlapping(world.engine(), area);
  Json objects = Json::array();
  for (const auto& [id, object] : world.objects()) {
    if (std::ranges::binary_search(solids, id) || world::overlaps(object.definition, world.live(id), area)) {
      objects.push_back(object_label(world, id));
    }
  }
  Json result{{"objects", std::move(objects)}};
  if (!params.at) return result;
  if (const auto nearest =
          physics::nearest_point(world.engine(), *params.at, params.radius.value_or(kDefaultReach))) {
    result["point"] = point_json(*nearest);
  }
  return result;
}

}  // namespace

std::vector<Method> query_rows() {
  const Json point =
      output_schema({{"id", "integer", "Its object."},
                     {"point", "integer", "Its index."},
                     {"offset", array_schema("number"), "Its place in a body's frame.", false}});
  return {method(
      {"world.query", "What lies at a point or in a box.", Role::view, Effect::none,
       output_schema({{"objects", array_schema(object_label_schema()), "What is there, in id order."},
                      {"point", point, "With `at`: the point that `grab` would take.", false}})},
      Record<QueryParams>{
          field("at", &QueryParams::at, types::vector(limits::kPointer), "The point. Give this or `box`.")
              .unit("m"),
          field("radius", &QueryParams::radius, types::number(limits::kReach),
                "With `at`: also takes what is this near along both axes.")
              .unit("m"),
          field("box", &QueryParams::box, types::rect(limits::kPointer), "The box.").unit("m"),
      },
      query_world)};
}

}  // namespace weft::commands

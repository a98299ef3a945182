// Finding and severing a World's links.

#include "physics/queries.hpp"
#include "world/world.hpp"

namespace weft::world {

Cut World::crossing(Vec2 from, Vec2 to) const {
  Cut cut{physics::links_crossing(engine_, from, to), physics::joints_crossing(engine_, from, to)};
  for (const LinkRef link : cut.links) {
    const physics::LinkState ends = engine_.link(link);
    const auto away = [&](std::uint32_t end) {
      return std::abs(cross(to - from, engine_.position({link.id, end}) - from));
    };
    const double along = away(ends.a) / (away(ends.a) + away(ends.b));
    cut.places.push_back({link, static_cast<std::uint8_t>(1 + std::lround(254 * along))});
  }
  return cut;
}

Cut World::near(Vec2 at, double radius) const {
  return {physics::links_near(engine_, at, radius), physics::joints_near(engine_, at, radius)};
}

Cut World::between(ObjectId id, std::uint32_t a, std::uint32_t b) const {
  check_point({id, a});
  check_point({id, b});
  return {.links = physics::links_between(engine_, id, a, b)};
}

void World::set_intact(const Cut& cut, bool intact) {
  const auto check_link = [&](LinkRef link) {
    if (!engine_.has_body(link.id) || link.index >= engine_.link_count(link.id)) {
      refuse(ErrorCode::not_found, "object {} has no link {}", link.id, link.index);
    }
  };
  std::ranges::for_each(cut.links, check_link);
  std::ranges::for_each(cut.places, check_link, &physics::CutPlace::link);
  for (const ObjectId joint : cut.joints) {
    if (kind_of(object(joint).definition).part != SolverPart::joint) {
      refuse(ErrorCode::not_found, "object {} is not a link", joint);
    }
  }
  engine_.set_intact(cut.links, intact);
  engine_.set_cut_places(cut.places);
  for (const ObjectId joint : cut.joints) engine_.set_joint_broken(joint, !intact);
}

}  // namespace weft::world

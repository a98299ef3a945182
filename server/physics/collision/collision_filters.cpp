#include "physics/collision/collision_filters.hpp"

#include <limits>

namespace weft::physics {
namespace {

// What is tied to a place inside a body has to pass through that body.
bool is_inner(const Body& body, const PointRef& end) {
  // Deeper than a rope is thick.
  constexpr double kDepth = 0.03;
  if (!body.shape) return body.traits().is_surface || body.hub() == end.index;
  return std::ranges::all_of(
      std::array<Vec2, 4>{{{kDepth, 0}, {0, kDepth}, {-kDepth, 0}, {0, -kDepth}}},
      [&](Vec2 way) { return body.shape->distance_to(body.local_arm(end.offset) + way) == 0; });
}

}  // namespace

void CollisionFilters::lay_out(const SolverData& data) {
  filters_.clear();
  for (const auto& [id, joint] : data.joints) add(data, joint->definition);
  for (const auto& [id, joint] : data.couplings) add(data, joint->definition);
  std::ranges::stable_sort(filters_, {}, &Filter::owners);
  firsts_.assign(data.bodies.size() + 1, 0);
  for (const Filter& filter : filters_) ++firsts_[filter.owners.first + 1];
  for (std::size_t i = 1; i < firsts_.size(); ++i) firsts_[i] += firsts_[i - 1];
}

void CollisionFilters::add(const SolverData& data, const JointDef& joint) {
  // Both in sums of the two radii. Contacts would fight a link that is no longer than the first, and the
  // second takes in the points that such a link holds against the other body.
  constexpr double kTouchingLength = 1.05;
  constexpr double kFilterReach = 2;
  // Rigid bodies have no radius. A link between them that is as short as this is meant as a pivot.
  constexpr double kPivotLength = 0.005;
  if (joint.coupling.ground) return;
  const std::uint32_t a = data.owner_of(joint.a.id);
  const std::uint32_t b = data.owner_of(joint.b.id);
  const ActiveBody& one = data.bodies[a];
  const ActiveBody& other = data.bodies[b];
  const double touching = one.material.radius + other.material.radius;
  const auto passes = [](const ActiveBody& active, const PointRef& end, const ActiveBody& tied) {
    return (!active.body->shape || !tied.is_compact()) && is_inner(*active.body, end);
  };
  const bool through = passes(one, joint.a, other) || passes(other, joint.b, one);
  if (!through && joint.is_link() && joint.length > std::max(kTouchingLength * touching, kPivotLength))
    return;
  filters_.push_back({std::minmax(a, b), data.slot(joint.a), data.slot(joint.b),
                      through ? std::numeric_limits<double>::infinity() : kFilterReach * touching});
}

bool CollisionFilters::covers(std::span<const Filter> filters, Slot slot, const SolverData& data) {
  constexpr std::uint64_t kFilterWork = 4;
  return std::ranges::any_of(filters, [&](const Filter& filter) {
    data.meter->spend(Load::contacts, kFilterWork);
    const auto is_near = [&](Slot end) {
      return data.owners[end] == data.owners[slot] && length(data.points.span(end, slot)) <= filter.reach;
    };
    return is_near(filter.a) || is_near(filter.b);
  });
}

}  // namespace weft::physics

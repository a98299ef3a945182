#include "physics/deformable/cloth_bounds.hpp"

#include <atomic>

#include "physics/collision/contact.hpp"
#include "physics/deformable/cloth_kernels.hpp"
#include "physics/measuring/ledger.hpp"
#include "physics/state/cloth_layout.hpp"

namespace weft::physics {
namespace {

// Of the points from slot `first` on, which had the steps `before`.
void report_stops(const SolverData& data, Slot first, std::span<const Vec2f> before, const Rect& area) {
  // More than the rounding of a step.
  constexpr double kAtWallMetres = 1e-5;
  const Points& points = data.points;
  const Rect inside = grown(area, -kAtWallMetres);
  for (Slot slot = first; slot < first + before.size(); ++slot) {
    const Vec2 change = wide(points.step[slot] - before[slot - first]);
    if (change == Vec2{}) continue;
    const Vec2 impulse = change / double{points.inverse_mass[slot]};
    const Vec2 at = points.position(slot) + wide(points.step[slot]);
    const Vec2 inward = inside.clamp(at) - at;
    // In a corner both are normal, and else the other is friction.
    for (const Vec2 normal : {unit_or(Vec2{inward.x, 0}, {}), unit_or(Vec2{0, inward.y}, {})}) {
      if (normal == Vec2{}) continue;
      const double push = dot(normal, impulse);
      data.ledger->add_touch(data.ledger->party(slot), {kBounds},
                             {at, normal, push, inward.x * inward.y == 0 ? impulse - normal * push : Vec2{}});
    }
  }
}

}  // namespace

void stop_at_bounds(SolverData& data, std::uint32_t owner) {
  constexpr std::size_t kLanesPerBlock = 512;
  ActiveBody& active = data.bodies[owner];
  if (!active.near_bounds) return;
  const Parameters& parameters = data.parameters();
  const ClothLayout layout(*active.body, *active.body->as<ClothDef>());
  Contact terms;
  terms.set_surfaces(Surface(active.material),
                     Surface(parameters.friction, parameters.static_friction, 0, 0));
  const Slot first = active.first_slot;
  std::vector<Vec2f> before;
  if (const Ledger* ledger = data.ledger;
      ledger != nullptr && (ledger->watches(ledger->party(first)) || ledger->watches({kBounds}))) {
    for (Slot i = 0; i < ClothLayout::kSubgrids * layout.size; ++i)
      before.push_back(data.points.step[first + i]);
  }
  const kernels::Walls walls{grown(parameters.bounds, -active.material.radius), terms.friction,
                             terms.static_friction};
  std::atomic<bool> touched = false;
  parallel_for(layout.used, kLanesPerBlock, [&](Block block) {
    for (Slot subgrid = 0; subgrid < ClothLayout::kSubgrids; ++subgrid) {
      const Slot start = first + subgrid * layout.size + static_cast<Slot>(block.begin);
      if (kernels::keep_within(data.points, start,
                               std::span(data.inner).subspan(start, block.end - block.begin), walls))
        touched.store(true, std::memory_order_relaxed);
    }
  });
  if (!touched) return;
  active.supported = active.near_solid = true;
  report_stops(data, first, before, walls.area);
}

}  // namespace weft::physics

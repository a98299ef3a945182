// What the LinkSolver does for ropes alone: it wraps their links round corners, damps their bending and tears
// them.

#include "physics/constraints/breakage.hpp"
#include "physics/constraints/link_chain_kernels.hpp"
#include "physics/constraints/link_solver.hpp"
#include "physics/state/rest_offsets.hpp"
#include "physics/state/rope_material.hpp"

namespace weft::physics {
namespace {

// See TickMeter. These are of testing a corner against one stretch of a link, and of a wrap in a substep.
constexpr std::uint64_t kCornerTestWork = 30;
constexpr std::uint64_t kWrapWork = 300;

// Calls `visit(first slot, corners)` for each link of a rope that has any.
void for_each_link_near_corners(ActiveBody& rope, const auto& visit) {
  for (auto first = rope.corners.begin(); first != rope.corners.end();) {
    const auto last = std::ranges::upper_bound(first, rope.corners.end(), first->link(), {}, &Corner::link);
    visit(rope.first_slot + first->link(), std::span(first, last));
    first = last;
  }
}

std::span<Corner> wrapped_of(std::span<Corner> corners) {
  return {corners.begin(), std::ranges::partition_point(corners, &Corner::is_wrapped)};
}

}  // namespace

void LinkSolver::index_rope_links(const SolverData& data) {
  rope_links_.clear();
  ropes_.clear();
  for (Net& net : nets_) {
    for (Link& link : net.links) {
      if (link.body == nullptr) continue;
      if (rope_links_.empty()) rope_links_.resize(data.points.count);
      rope_links_[std::min(link.slots[0], link.slots[1])] = &link;
    }
  }
  for (std::uint32_t owner = 0; !rope_links_.empty() && owner < data.bodies.size(); ++owner) {
    const Body& body = *data.bodies[owner].body;
    if (body.as<RopeDef>() != nullptr && !body.intact.empty())
      ropes_.push_back({owner, std::ranges::min(body.form->links, {}, &LinkDef::rest).rest});
  }
}

// The links of a rope that lies against itself are seldom plain for long.
void LinkSolver::give_up_folded_chains(const SolverData& data, std::span<const Contact> contacts) {
  if (rope_links_.empty()) return;
  for (const Contact& contact : contacts) {
    if (!contact.is_edge() || data.owners[contact.a] != data.owners[contact.b]) continue;
    const Link* link = rope_links_[std::min(contact.b, contact.c)];
    if (link != nullptr && link->chain != nullptr) link->chain->give_up();
  }
}

void LinkSolver::update_all_wraps(SolverData& data, bool stepped) {
  for (const std::uint32_t owner : data.ropes_near_corners) {
    for_each_link_near_corners(data.bodies[owner], [&](Slot first, std::span<Corner> corners) {
      const std::size_t wrapped = wrapped_of(corners).size();
      data.meter->spend(Load::solids, kCornerTestWork * corners.size() * (wrapped + 1) + kWrapWork * wrapped);
      update_wraps(data.points, first, corners, stepped);
    });
  }
}

// A link that is found through a corner was put there by an edit. It is given the length to go round.
void LinkSolver::wrap_placed_links(SolverData& data) {
  data.corners_are_new = false;
  for (const std::uint32_t owner : data.ropes_near_corners) {
    Body& rope = *data.bodies[owner].body;
    std::vector<RestLengthOffset> lengths;
    for_each_link_near_corners(data.bodies[owner], [&](Slot first, std::span<Corner> corners) {
      const std::size_t before = wrapped_of(corners).size();
      update_wraps(data.points, first, corners, false);
      if (wrapped_of(corners).size() == before) return;
      const std::uint32_t link = corners.front().link();
      const double extra =
          wrapped_length(data.points, first, wrapped_of(corners)) - rope.form->links[link].rest;
      lengths.push_back({link, static_cast<float>(extra)});
    });
    lengthen_links(rope, lengths);
  }
}

void LinkSolver::begin_wraps(SolverData& data) {
  if (data.ropes_near_corners.empty() || rope_links_.empty()) return;
  if (std::exchange(data.corners_are_new, false)) update_all_wraps(data, false);
  wraps_on_.resize(data.bodies.size());
  const auto each_owner = [&](const auto& visit) {
    for (const std::uint32_t rope : data.ropes_near_corners) {
      for (const Corner& corner : data.bodies[rope].corners) {
        if (corner.is_wrapped()) visit(rope, data.owners[corner.anchor.slot]);
      }
    }
  };
  each_owner([&](std::uint32_t rope, std::uint32_t owner) {
    data.connect(rope, owner);
    if (owner != SolverData::kNoOwner) ++wraps_on_[owner];
  });
  for (const std::uint32_t owner : data.ropes_near_corners) {
    for_each_link_near_corners(data.bodies[owner], [&](Slot first, std::span<Corner> corners) {
      const Link* link = rope_links_[first];
      if (link == nullptr || link->broken || !corners.front().is_wrapped()) return;
      wrapped_.emplace_back(first, wrapped_of(corners)).begin_substep(data, wraps_on_);
    });
  }
  for (WrappedLink& each : wrapped_) {
    Link& link = *rope_links_[each.first()];
    link.wrapped = &each;
    if (link.chain != nullptr) link.chain->give_up();
  }
  each_owner([&](std::uint32_t /*rope*/, std::uint32_t owner) {
    if (owner != SolverData::kNoOwner) wraps_on_[owner] = 0;
  });
}

void LinkSolver::end_wraps(SolverData& data) {
  for (WrappedLink& each : wrapped_) {
    Link& link = *rope_links_[each.first()];
    each.end_substep(data, link.substep_impulse);
    link.wrapped = nullptr;
    link.driven_step = 0;
  }
  wrapped_.clear();
  update_all_wraps(data, true);
}

// Damps the turning of taut links against each other, and leaves a swing of the whole alone. It comes before
// the solve, which would show it moves that the contacts are yet to undo.
void LinkSolver::damp_bending(std::span<const Link> links, Points& points) {
  const auto each_taut = [&](const auto& visit) {
    for (const Link& link : links) {
      if (link.bend_damping == 0 || link.impulse <= 0 || link.is_pivot || link.wrapped != nullptr) continue;
      visit(link, std::min(link.bend_damping * link.impulse / link.length, link.reduced_mass),
            cross(link.direction, wide(points.step[link.slots[1]] - points.step[link.slots[0]])));
    }
  };
  double moment = 0;
  double inertia = 0;
  each_taut([&](const Link& link, double resistance, double swing) {
    moment += resistance * link.length * swing;
    inertia += resistance * link.length * link.length;
  });
  if (inertia == 0) return;
  const double turn = moment / inertia;
  each_taut([&](const Link& link, double resistance, double swing) {
    const auto [a, b] = link.slots;
    const Vec2f impulse = narrow(perpendicular(link.direction) * (resistance * (swing - turn * link.length)));
    points.step.add(b, impulse * -points.inverse_mass[b]);
    points.step.add(a, impulse * points.inverse_mass[a]);
  });
}

// Only where a rope is slack and near something: its swings and waves are left alone, and so is an ideal
// world.
void LinkSolver::damp_folds(SolverData& data) {
  // A link is slack if it bears no more than this length of its rope weighs on Earth.
  constexpr double kSlackMetres = 0.3;
  constexpr double kGravity = 9.81;
  if (data.parameters().damping == 1) return;
  const double seconds = data.substep_seconds;
  for (const Rope& each : ropes_) {
    const ActiveBody& rope = data.bodies[each.owner];
    if (!rope.near_solid && !rope.near_edge) continue;
    const double mass = rope.body->point_mass();
    const double most = mass * kGravity * kSlackMetres * seconds * seconds;
    const auto is_slack = [&](const Link* link) {
      return link != nullptr && !link->broken && !link->is_pivot && link->wrapped == nullptr &&
             link->impulse * link->rest <= most;
    };
    const auto links = std::span(rope_links_).subspan(rope.first_slot, rope.body->intact.size());
    const auto slot_of = [&](auto link) { return rope.first_slot + static_cast<Slot>(link - links.begin()); };
    for (auto first = std::ranges::find_if(links, is_slack); first != links.end();) {
      const auto last = std::find_if_not(first, links.end(), is_slack);
      if (last - first > 1) fold_damper_.damp(data.points, slot_of(first), slot_of(last), mass, seconds);
      first = std::find_if(last, links.end(), is_slack);
    }
  }
}

void LinkSolver::tear_ropes(SolverData& data) {
  if (data.parameters().tear_ratio == 0) return;
  const Points& points = data.points;
  for (const Rope& rope : ropes_) {
    const Slot first = data.bodies[rope.owner].first_slot;
    const auto count = static_cast<Slot>(data.bodies[rope.owner].body->intact.size());
    // A little short, for the rounding.
    const auto safe = static_cast<float>(0.99 * tearing_length(rope.shortest, data.parameters()));
    if (!kernels::any_link_longer(points, first, count, safe)) continue;
    for (Link* link : std::span(rope_links_).subspan(first, count)) {
      if (link == nullptr || link->broken) continue;
      const auto [a, b] = link->slots;
      const double longest = tearing_length(link->rest + link->rest_offset, data.parameters());
      if (length_squared(points.span(a, b) + (points.step[b] - points.step[a])) <= longest * longest)
        continue;
      link->broken = true;
      if (link->chain != nullptr) link->chain->give_up();
      tear_link(data, *link->body, link->index);
    }
  }
}

}  // namespace weft::physics

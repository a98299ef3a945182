#include "physics/constraints/link_solver.hpp"

#include <utility>

#include "physics/constraints/breakage.hpp"
#include "physics/constraints/spring_solver.hpp"
#include "physics/state/rope_material.hpp"

namespace weft::physics {
namespace {

constexpr std::uint32_t kNoColumn = std::numeric_limits<std::uint32_t>::max();

// A pin passes nothing on, so links that meet at one are not joined by it.
bool end_gives(const Link& link, std::size_t end, const Points& points) {
  return link.arms.empty() ? points.inverse_mass[link.slots[end]] > 0
                           : link.arms[end].end.inverse_mass(points) > 0;
}

}  // namespace

std::vector<Link> LinkSolver::links_of(const SolverData& data) {
  const Points& points = data.points;
  const double softness = 1 / data.parameters().stiffness - 1;
  std::vector<Link> links;
  const auto add = [&](Link link, double inverse_mass, double relative_softness) {
    if (inverse_mass == 0 || link.slots[0] == link.slots[1]) return;
    link.reduced_mass = 1 / inverse_mass;
    link.softness = relative_softness * inverse_mass;
    links.push_back(std::move(link));
    data.meter->pace(kLinkWork);
  };
  for (const ActiveBody& active : data.bodies) {
    Body& body = *active.body;
    if (body.as<RopeDef>() == nullptr) continue;
    const std::span<const Slot> slots = data.slots_of(active);
    const double rigidity = rigidity_of(body) * data.substep_seconds * data.substep_seconds;
    for (std::uint32_t i = 0; i < body.intact.size(); ++i) {
      const LinkDef& link = body.form->links[i];
      if (body.intact[i] == 0) continue;
      const Slot a = slots[link.a];
      const Slot b = slots[link.b];
      add({.slots = {a, b},
           .index = i,
           .body = &body,
           .rest = link.rest,
           .elasticity = link.rest / rigidity,
           .obeys_hooke = body.material.newtons_per_metre.has_value()},
          double{points.inverse_mass[a]} + points.inverse_mass[b], softness);
    }
  }
  const std::vector<PointRef> grabbed = data.model->grabbed_points();
  for (const auto& [id, joint] : data.joints) {
    const JointDef& definition = joint->definition;
    if (SpringSolver::applies(data, definition, grabbed)) continue;
    const LinkEnd a = LinkEnd::of(data, definition.a);
    const LinkEnd b = LinkEnd::of(data, definition.b);
    Link link{.slots = {a.slot, b.slot},
              .joint_id = id,
              .joint = joint,
              .is_string = definition.type == JointType::string,
              .obeys_hooke = true};
    if (a.has_arm() || b.has_arm()) link.arms = {LinkArm{a}, LinkArm{b}};
    add(std::move(link), a.inverse_mass(points) + b.inverse_mass(points),
        definition.type == JointType::spring ? 0 : softness);
  }
  return links;
}

// Each net's slots are in breadth-first order, and its links' columns are indices into them, or kNoColumn.
template <class Visit>
void LinkSolver::for_each_net(std::vector<Link> links, const SolverData& data, const Visit& visit) {
  struct End {
    Slot slot = 0;
    std::uint32_t link = 0;
    std::uint32_t side = 0;
  };
  std::vector<End> ends;
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    links[i].columns = {kNoColumn, kNoColumn};
    for (std::uint32_t side = 0; side < 2; ++side) {
      if (end_gives(links[i], side, data.points)) ends.push_back({links[i].slots[side], i, side});
    }
  }
  std::ranges::stable_sort(ends, {}, &End::slot);

  std::vector<bool> placed(links.size());
  std::vector<std::uint32_t> members;
  for (const End& root : ends) {
    if (placed[root.link]) continue;
    Net net;
    const auto ends_at = [&](Slot slot) { return std::ranges::equal_range(ends, slot, {}, &End::slot); };
    const auto reach = [&](Slot slot) {
      for (const End& end : ends_at(slot))
        links[end.link].columns[end.side] = static_cast<std::uint32_t>(net.slots.size());
      net.slots.push_back(slot);
    };
    members.clear();
    reach(root.slot);
    std::size_t visited = 0;
    while (visited < net.slots.size()) {
      for (const End& end : ends_at(net.slots[visited++])) {
        if (placed[end.link]) continue;
        placed[end.link] = true;
        members.push_back(end.link);
        data.meter->pace(kLinkWork);
        const Link& link = links[end.link];
        const std::uint32_t far = 1 - end.side;
        if (link.columns[far] == kNoColumn && end_gives(link, far, data.points)) reach(link.slots[far]);
      }
    }
    net.links.reserve(members.size());
    for (const std::uint32_t i : members) net.links.push_back(std::move(links[i]));
    visit(net);
  }
}

void LinkSolver::lay_out(const SolverData& data) {
  nets_.clear();
  for_each_net(links_of(data), data, [&](Net& net) {
    if (!add_net(net, data)) add_relaxed(std::move(net), data);
  });
  for (Net& net : nets_) {
    for (Link& link : net.links) {
      if (link.joint != nullptr) net.joints.push_back(&link);
    }
    if (!net.has_arms) net.chain = Chain::of(net.links, net.has_members ? net.load_mass : 0, data.points);
  }
  index_rope_links(data);
}

// Leaves the net as it is, and gives false, if it would cost too much.
bool LinkSolver::add_net(Net& net, const SolverData& data) {
  // With this many, a link of a truss costs about four times as much as one of a rope.
  constexpr std::uint64_t kMostUpdatesPerLink = 64;
  const auto count = static_cast<std::uint32_t>(net.slots.size());
  std::vector<GraphEdge> edges;
  for (const Link& link : net.links) {
    const auto [a, b] = link.columns;
    if (a != kNoColumn && b != kNoColumn) edges.emplace_back(a, b);
  }
  std::optional<Elimination> plan = plan_elimination(count, edges, kMostUpdatesPerLink * net.links.size());
  if (!plan) return false;
  net.pattern = std::move(plan->pattern);
  std::vector<Slot> slots(count);
  for (std::uint32_t i = 0; i < count; ++i) slots[plan->columns[i]] = net.slots[i];
  net.slots = std::move(slots);

  // A second link to what does not move closes a loop too.
  const bool has_loop = edges.size() >= count || net.links.size() > edges.size() + 1;
  double heaviest = 0;
  for (Link& link : net.links) {
    for (std::uint32_t& column : link.columns) column = column == kNoColumn ? count : plan->columns[column];
    if (link.columns[0] > link.columns[1]) {
      std::ranges::reverse(link.columns);
      std::ranges::reverse(link.slots);
      std::ranges::reverse(link.arms);
    }
    link.entry = link.columns[1] == count ? static_cast<std::uint32_t>(net.pattern.rows.size())
                                          : net.pattern.entry(link.columns[1], link.columns[0]);
    link.is_member = has_loop && link.joint != nullptr && link.joint->definition.type != JointType::spring;
    net.has_members |= link.is_member;
    net.has_arms |= !link.arms.empty();
  }
  // A link may carry its whole net, or the whole of a body that is tied to it.
  for (const Slot slot : net.slots) {
    if (data.points.inverse_mass[slot] > 0) net.load_mass += 1 / data.points.inverse_mass[slot];
    heaviest = std::max(heaviest, data.bodies[data.owners[slot]].material.mass);
  }
  net.load_mass = std::max(net.load_mass, heaviest);

  if (net.has_arms) {
    moves_and_turns_.resize(net.pattern);
  } else {
    moves_.resize(net.pattern);
  }
  nets_.push_back(std::move(net));
  return true;
}

// A spanning tree is solved directly, and then each other link by itself.
void LinkSolver::add_relaxed(Net net, const SolverData& data) {
  DisjointSets joined_up(net.slots.size());
  std::vector<std::vector<Link>> groups(1);
  for (Link& link : net.links) {
    const auto [a, b] = link.columns;
    const bool closes_loop = a != kNoColumn && b != kNoColumn && !joined_up.join(a, b);
    (closes_loop ? groups.emplace_back() : groups.front()).push_back(std::move(link));
  }
  for (std::vector<Link>& group : groups) {
    for_each_net(std::move(group), data, [&](Net& part) { add_net(part, data); });
    nets_.back().has_members = false;
    for (Link& link : nets_.back().links) link.is_member = false;
  }
}

void LinkSolver::begin_tick(SolverData& data, std::span<const Contact> contacts) {
  // Creep damps a rope's lengthwise vibration. But it would also keep the slight stretch that a contact,
  // solved after the links, leaves in every substep, and what lay on the rope would vibrate for ever. So near
  // anything its bending is damped instead, unless the world is ideal.
  constexpr double kCreepSeconds = 0.03;
  constexpr double kBendDampingSeconds = 0.006;
  // Times its ends' inverse masses. It keeps a taut line between two pins, whose tension would be infinite,
  // solvable. A member or a spring has its own stretch, and needs only to stay clear of a double's rounding.
  constexpr double kLeastCompliance = 1e-5;
  constexpr double kLeastElasticCompliance = 1e-10;
  const double creep = kCreepSeconds / (kCreepSeconds + data.substep_seconds);
  const auto touches = [&](const Link& link) {
    return std::ranges::any_of(link.slots, [&](Slot slot) {
      const ActiveBody& active = data.bodies[data.owners[slot]];
      return active.near_solid || active.near_edge || !active.corners.empty();
    });
  };
  substep_ = pass_ = 0;
  wrap_placed_links(data);
  for (Net& net : nets_) {
    data.meter->pace(kLinkWork * net.links.size());
    const bool any_touches = std::ranges::any_of(net.links, touches);
    for (Link& link : net.links) {
      link.total_impulse = link.substep_impulse = link.impulse = link.geometric_stiffness = 0;
      for (LinkArm& arm : link.arms) arm.geometric_stiffness = 0;
      link.yielding = false;
      if (link.joint != nullptr) {
        begin_joint(link, net, data);
      } else {
        const auto offset =
            std::ranges::lower_bound(link.body->rest_offsets, link.index, {}, &RestLengthOffset::link);
        link.stored_offset =
            offset != link.body->rest_offsets.end() && offset->link == link.index ? &*offset : nullptr;
        const double extra = link.stored_offset != nullptr ? link.stored_offset->extra : 0;
        link.breaking_impulse = std::numeric_limits<double>::infinity();
        link.creep = any_touches || link.obeys_hooke ? 0 : creep;
        link.bend_damping =
            any_touches && data.parameters().damping < 1 ? kBendDampingSeconds / data.substep_seconds : 0;
        link.is_string = extra < 0;
        link.rest_offset = std::max(extra, 0.0);
        link.compliance = (1 - link.creep) * link.elasticity;
      }
      link.compliance =
          link.softness + (link.obeys_hooke && link.elasticity > 0
                               ? std::max(link.compliance, kLeastElasticCompliance / link.reduced_mass)
                               : link.compliance + kLeastCompliance / link.reduced_mass);
    }
    if (net.chain) net.chain->begin_tick();
  }
  give_up_folded_chains(data, contacts);
}

void LinkSolver::begin_joint(Link& link, const Net& net, const SolverData& data) {
  // Redundant links share a load by their stiffness, so all of a net's are of one material and section. This
  // is the tension that would double one's length, as an acceleration of the net's mass: under 100 kg, about
  // that of a steel bar 12 cm square. Stiffer, the last digits of a `length` would set up large forces.
  constexpr double kMemberRigidity = 3e7;
  // Shorter members are as stiff as one of this length.
  constexpr double kShortestMember = 0.05;
  const JointDef& definition = link.joint->definition;
  const double seconds = data.substep_seconds;
  link.rest = link.joint->length();
  link.driven_step = link.overload = 0;
  link.rest_offset = link.joint->rest_offset;
  link.breaking_impulse = breaking_impulse_of(data, definition);
  if (definition.type == JointType::spring) {
    // Solved implicitly, a spring is its own damper of `rate`, which counts towards the one that it was
    // given.
    const double rate = definition.newtons_per_metre * seconds * seconds;
    const double damping = std::max(definition.newton_seconds_per_metre * seconds - rate, 0.0);
    link.elasticity = 1 / (rate + damping);
    link.creep = damping * link.elasticity;
  } else if (link.is_member) {
    link.elasticity = std::max(link.rest + link.rest_offset, kShortestMember) /
                      (kMemberRigidity * net.load_mass * seconds * seconds);
  }
  link.compliance = link.elasticity;
}

void LinkSolver::end_substep(SolverData& data) {
  ++substep_;
  pass_ = 0;
  end_wraps(data);
  tear_ropes(data);
}

void LinkSolver::end_tick(SolverData& data) {
  for (const Net& net : nets_) {
    for (const Link& link : net.links) {
      if (link.joint != nullptr) {
        if (std::exchange(link.joint->rest_offset, link.rest_offset) != link.rest_offset)
          data.model->wake_ends(link.joint->definition);
        report_joint(data, link.joint_id, *link.joint, link.total_impulse, link.broken);
      } else if (link.stored_offset != nullptr && link.stored_offset->extra > 0 && !link.broken) {
        const double before = std::exchange(link.stored_offset->extra, static_cast<float>(link.rest_offset));
        if (link.rest_offset != before) data.model->wake(*link.body);
        // Extra length is excused only while it shrinks.
        const double size = link.rest + link.rest_offset;
        if (link.rest_offset >= before && size > tearing_length(link.rest, data.parameters()))
          tear_link(data, *link.body, link.index);
      }
    }
  }
  for (const auto& [id, joint] : data.joints) {
    if (joint->lengths_ahead) joint->driven_length = joint->lengths_ahead->back();
    joint->lengths_ahead.reset();
  }
}

}  // namespace weft::physics

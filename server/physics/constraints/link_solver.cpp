#include "physics/constraints/link_solver.hpp"

#include "physics/state/rest_offsets.hpp"

namespace weft::physics {
namespace {

// A net is solved again when a link breaks, goes slack or taut, or needs more geometric stiffness. This
// bounds the work where two such changes undo each other.
constexpr int kMostNetSolves = 6;
// The most load for which a link still follows its rest offset or its drive, as an acceleration of its net:
// some fifty times its weight. At twice that it gives way.
constexpr double kWinchAcceleration = 500;
// A rope that is laid round a disc has offsets of up to this share of its links. They are not seen, and to
// take them up would jolt and lift what hangs from it.
constexpr double kSlightOffsetShare = 0.02;

// Of the second end, and the opposite for the first.
constexpr double sign_of_end(std::size_t end) { return end == 0 ? -1 : 1; }

}  // namespace

template <std::size_t N>
class LinkSolver::NetSolve {
 public:
  NetSolve(Net& net, BlockCholesky<N>& system, SolverData& data)
      : net_(net), system_(system), data_(data), points_(data.points) {}

  void run() {
    set_masses();
    for (Link& link : net_.links) linearise(link);
    bool revised = true;
    for (int round = 0; revised && round < kMostNetSolves; ++round) {
      data_.meter->pace(kLinkWork * net_.links.size() + kUpdateWork * net_.pattern.updates);
      system_.clear_stiffness(net_.pattern);
      for (Link& link : net_.links) add_stiffness(link);
      system_.factor(net_.pattern);
      substitute();
      revised = false;
      for (Link& link : net_.links) revised |= revise(link);
    }
    bool refined = false;
    for (Link& link : net_.links) refined |= !revised && link.joint != nullptr && refine(link);
    if (refined) {
      substitute();
      for (Link& link : net_.links) measure_pull(link);
    }
    const double share = kTurns || net_.has_members ? safe_share() : 1;
    for (std::size_t i = 0; i < net_.slots.size(); ++i) {
      const Vector& change = system_.x[i];
      points_.step.add(net_.slots[i], narrow(Vec2{change[0], change[1]} * share));
      if constexpr (kTurns) points_.spin[net_.slots[i]] += static_cast<float>(change[2] * share);
    }
    for (const Link& link : net_.links) {
      if (link.wrapped != nullptr)
        link.wrapped->react(data_, link.impulse, change_of(link, WrappedLink::kFriction), share);
    }
    if (data_.ledger != nullptr) report(share);
    if (share == 1) return;
    for (Link& link : net_.links) link.impulse *= share;
  }

 private:
  using Vector = typename BlockCholesky<N>::Vector;
  using Block = typename BlockCholesky<N>::Block;
  // How far an end moves for each of its slot's unknowns.
  using Jacobian = std::array<Vec2, N>;
  static constexpr bool kTurns = N == 3;

  void report(double share) const {
    for (const Link& link : net_.links) {
      if (link.joint != nullptr)
        link.report(data_, link.stiffness * (mismatch(link) + change_of(link)) * share);
    }
  }

  // An unknown that nothing moves is in no Jacobian, and any mass does for it.
  void set_masses() {
    const auto mass = [](double inverse) { return inverse > 0 ? 1 / inverse : 1; };
    for (std::size_t i = 0; i < net_.slots.size(); ++i) {
      system_.masses[i].fill(mass(points_.inverse_mass[net_.slots[i]]));
      if constexpr (kTurns) system_.masses[i][2] = mass(points_.inverse_inertia[net_.slots[i]]);
    }
  }

  Jacobian jacobian(const Link& link, std::size_t end) const
    requires kTurns
  {
    const double moves = points_.inverse_mass[link.slots[end]] > 0 ? 1 : 0;
    return {Vec2{moves, 0}, Vec2{0, moves}, link.arms.empty() ? Vec2{} : link.arms[end].lever};
  }

  // What the solve adds to the move of the second end against the first.
  Vec2 change_of(const Link& link) const {
    const Vector& first = system_.x[link.columns[0]];
    const Vector& second = system_.x[link.columns[1]];
    Vec2 change{second[0] - first[0], second[1] - first[1]};
    if constexpr (kTurns) {
      if (!link.arms.empty()) change += link.arms[1].lever * second[2] - link.arms[0].lever * first[2];
    }
    return change;
  }

  // A wrapped link's rows go by the rope's order, and its columns by the net's.
  static Vec2 jacobian_of(const Link& link, const WrappedLink::Row& row, std::size_t end) {
    return row.jacobian[link.slots[end] - link.wrapped->first()];
  }

  double change_of(const Link& link, WrappedLink::RowIndex row) const {
    double change = 0;
    for (std::size_t end = 0; end < 2; ++end) {
      const Vector& move = system_.x[link.columns[end]];
      change += dot(jacobian_of(link, link.wrapped->rows[row], end), Vec2{move[0], move[1]});
    }
    return change;
  }

  double change_of_length(const Link& link) const {
    return link.wrapped != nullptr ? change_of(link, WrappedLink::kLength)
                                   : dot(link.direction, change_of(link));
  }

  // Gives how far its end is about to move round the centre of mass.
  Vec2 linearise(LinkArm& arm) const {
    arm.arm = arm.end.arm(points_);
    arm.spin = points_.spin[arm.end.slot];
    const Vec2 after = rotated(arm.arm, turned({1, 0}, arm.spin));
    const bool turns = points_.inverse_inertia[arm.end.slot] > 0;
    arm.lever = turns ? perpendicular(std::abs(arm.spin) < Link::kMostSwing ? arm.arm : after) : Vec2{};
    return after - arm.arm;
  }

  void linearise(Link& link) const {
    if (link.wrapped != nullptr) return link.linearise_wrapped(data_);
    const auto [a, b] = link.slots;
    Vec2 start = points_.position(b) - points_.position(a);
    Vec2 step = wide(points_.step[b]) - wide(points_.step[a]);
    if (kTurns && !link.arms.empty()) {
      step += linearise(link.arms[1]) - linearise(link.arms[0]);
      start += link.arms[1].arm - link.arms[0].arm;
    }
    link.linearise(start, step);
  }

  void add_wrapped_stiffness(const Link& link) {
    auto& rows = link.wrapped->rows;
    const double firm = 1 / (link.compliance + link.wrapped->compliance());
    const double yielding = link.is_string ? 0 : std::min(firm, Link::kMostPush * link.reduced_mass);
    rows[WrappedLink::kLength].stiffness = link.yielding ? yielding : firm;
    rows[WrappedLink::kLength].mismatch = link.error;
    for (const WrappedLink::Row& row : rows) {
      const auto add = [&](Block& block, std::size_t row_end, std::size_t column_end) {
        const Vec2 left = jacobian_of(link, row, row_end) * row.stiffness;
        const Vec2 right = jacobian_of(link, row, column_end);
        block[0][0] += left.x * right.x;
        block[0][1] += left.x * right.y;
        block[1][0] += left.y * right.x;
        block[1][1] += left.y * right.y;
      };
      add(system_.diagonal[link.columns[0]], 0, 0);
      add(system_.diagonal[link.columns[1]], 1, 1);
      add(system_.below[link.entry], 1, 0);
    }
  }

  void add_wrapped_load(const Link& link) {
    for (const WrappedLink::Row& row : link.wrapped->rows) {
      for (std::size_t end = 0; end < 2; ++end) {
        const Vec2 impulse = jacobian_of(link, row, end) * (row.stiffness * row.mismatch);
        system_.x[link.columns[end]][0] -= impulse.x;
        system_.x[link.columns[end]][1] -= impulse.y;
      }
    }
  }

  void add_stiffness(Link& link) {
    if (link.wrapped != nullptr) return add_wrapped_stiffness(link);
    if (link.is_slack()) {
      link.stiffness = {};
      for (LinkArm& arm : link.arms) arm.geometric_stiffness = 0;
      return;
    }
    const Vec2 n = link.direction;
    const double lengthwise = link.lengthwise_stiffness();
    const double lateral = link.lateral_stiffness();
    const LinkStiffness k =
        link.stiffness = {lengthwise * n.x * n.x + lateral * n.y * n.y, (lengthwise - lateral) * n.x * n.y,
                          lengthwise * n.y * n.y + lateral * n.x * n.x};
    const auto add = [&](Block& block, std::size_t row_end, std::size_t column_end) {
      const double sign = row_end == column_end ? 1 : -1;
      if constexpr (kTurns) {
        const Jacobian rows = jacobian(link, row_end);
        const Jacobian columns = jacobian(link, column_end);
        for (std::size_t c = 0; c < N; ++c) {
          const Vec2 pull = k * columns[c] * sign;
          for (std::size_t r = 0; r < N; ++r) block[r][c] += dot(rows[r], pull);
        }
        if (row_end == column_end && !link.arms.empty())
          block[2][2] += link.arms[row_end].geometric_stiffness;
      } else {
        block = {Vector{block[0][0] + sign * k.xx, block[0][1] + sign * k.xy},
                 Vector{block[1][0] + sign * k.xy, block[1][1] + sign * k.yy}};
      }
    };
    add(system_.diagonal[link.columns[0]], 0, 0);
    add(system_.diagonal[link.columns[1]], 1, 1);
    add(system_.below[link.entry], 1, 0);
  }

  static Vec2 mismatch(const Link& link) {
    return link.direction * link.error + perpendicular(link.direction) * link.swing;
  }

  void substitute() {
    system_.clear_x(net_.pattern);
    for (const Link& link : net_.links) {
      if (link.wrapped != nullptr) {
        add_wrapped_load(link);
        continue;
      }
      const Vec2 pull = link.stiffness * mismatch(link);
      for (std::size_t end = 0; end < 2; ++end) {
        Vector& load = system_.x[link.columns[end]];
        const Vec2 impulse = pull * -sign_of_end(end);
        if constexpr (kTurns) {
          const Jacobian moves = jacobian(link, end);
          for (std::size_t i = 0; i < N; ++i) load[i] += dot(moves[i], impulse);
          if (!link.arms.empty()) load[2] -= link.arms[end].geometric_stiffness * link.arms[end].spin;
        } else {
          load = {load[0] + impulse.x, load[1] + impulse.y};
        }
      }
    }
    system_.solve(net_.pattern);
  }

  void measure_pull(Link& link) const {
    if (link.wrapped != nullptr) {
      link.impulse =
          link.wrapped->rows[WrappedLink::kLength].stiffness * (link.error + change_of_length(link));
      return;
    }
    const Vec2 pull = link.stiffness * (mismatch(link) + change_of(link));
    link.impulse = link.is_pivot ? length(pull) : dot(pull, link.direction);
  }

  bool revise(Link& link) const {
    measure_pull(link);
    return link.revise(link.yielding ? change_of_length(link) : 0, points_);
  }

  bool refine(Link& link) const {
    Vec2 missed;
    if constexpr (kTurns) {
      for (std::size_t end = 0; end < link.arms.size(); ++end) {
        const LinkArm& arm = link.arms[end];
        const double turn = system_.x[link.columns[end]][2];
        if (std::abs(arm.spin) + std::abs(turn) >= Link::kMostSwing) return false;
        const Vec2 arc = rotated(arm.arm, turned({1, 0}, arm.spin + turn) - turned({1, 0}, arm.spin));
        missed += (arc - perpendicular(arm.arm) * turn) * sign_of_end(end);
      }
    }
    return link.refine(change_of(link), missed);
  }

  // Links do no work, but a solve that is linear can: near a dead centre it would fling a heavy load to mend
  // a light point's small error. This gives the most of the solve that adds no more energy than it should.
  double safe_share() const {
    // Of the energy that it has, besides what Link::kSpareSpeed allows.
    constexpr double kSpareShare = 0.001;
    // For a share s, twice the energy is `before + 2 s mixed + s² own`.
    double before = 0;
    double mixed = 0;
    double own = 0;
    for (std::size_t i = 0; i < net_.slots.size(); ++i) {
      const Slot slot = net_.slots[i];
      const std::array<double, 3> step{points_.step.x[slot], points_.step.y[slot], points_.spin[slot]};
      for (std::size_t k = 0; k < N; ++k) {
        const double mass = system_.masses[i][k];
        before += mass * step[k] * step[k];
        mixed += mass * step[k] * system_.x[i][k];
        own += mass * system_.x[i][k] * system_.x[i][k];
      }
    }
    const double spare_step = Link::kSpareSpeed * data_.substep_seconds;
    double allowed = net_.load_mass * spare_step * spare_step + kSpareShare * before;
    if (2 * mixed + own <= allowed) return 1;
    for (const Link& link : net_.links) allowed += 2 * most_work(link);
    return std::min(1.0, (std::sqrt(mixed * mixed + own * allowed) - mixed) / own);
  }

  double most_work(const Link& link) const {
    double travel = std::abs(link.driven_step);
    if (link.rest_offset != 0)
      travel += std::abs(rest_offset_change(data_, link.rest_offset, link.slots[0], link.slots[1]));
    if (link.joint != nullptr && link.joint->definition.type == JointType::spring)
      travel += std::abs(link.stretch);
    for (std::size_t end = 0; end < 2; ++end) {
      if (points_.inverse_mass[link.slots[end]] == 0) travel += length(points_.step[link.slots[end]]);
      if (!link.arms.empty() && link.arms[end].lever == Vec2{})
        travel += length(link.arms[end].arm) * std::abs(link.arms[end].spin);
    }
    // It also puts back an end that a contact has moved. Beyond this share of its length that end is jammed,
    // and would pump energy into the load.
    constexpr double kMostDisplacement = 0.02;
    const double displaced =
        link.is_pivot ? link.stretch : std::min(std::abs(link.stretch), kMostDisplacement * link.length);
    return std::abs(link.impulse) * travel + link.reduced_mass * displaced * displaced;
  }

  Net& net_;
  BlockCholesky<N>& system_;
  SolverData& data_;
  Points& points_;
};

void LinkSolver::solve(SolverData& data) {
  if (pass_++ == 0) {
    begin_wraps(data);
    // Before the first solve of a tick, no tension is known.
    if (substep_ > 0) damp_folds(data);
  }
  for (Net& net : nets_) solve(net, data);
}

void LinkSolver::solve(Net& net, SolverData& data) {
  const bool is_first_pass = pass_ == 1;
  const auto note_impulse = [&](Link& link) {
    link.total_impulse += link.impulse;
    link.substep_impulse += link.impulse;
    if (link.rest_offset != 0) shrink_rest_offset(link, net, data);
  };
  for (Link* joint : net.joints) {
    if (is_first_pass) joint->substep_impulse = 0;
    if (joint->joint->lengths_ahead) drive(*joint, net, data);
  }
  if (net.chain && net.chain->is_plain()) {
    if (net.chain->solve(data, is_first_pass)) {
      for (Link* joint : net.joints) note_impulse(*joint);
      return;
    }
  } else {
    damp_bending(net.links, data.points);
  }
  if (is_first_pass) {
    for (Link& link : net.links) link.substep_impulse = 0;
  }
  if (net.has_arms) {
    NetSolve<3>(net, moves_and_turns_, data).run();
  } else {
    NetSolve<2>(net, moves_, data).run();
  }
  for (Link& link : net.links) note_impulse(link);
}

// A link that is held back stalls: what it does not follow of its drive becomes a rest offset.
void LinkSolver::drive(Link& link, const Net& net, const SolverData& data) const {
  // In momenta of the net at the drive's speed. The jolt of a sudden start or turn takes up to 2, and
  // stalling for it would make the next.
  constexpr double kMostJolt = 3;
  const double rest = length_in_tick(*link.joint, static_cast<double>(substep_ + 1) / data.substeps);
  const double shortening = std::exchange(link.rest, rest) - rest;
  link.driven_step = shortening;
  if (shortening == 0 || link.joint->definition.type == JointType::spring) return;
  const double way = shortening > 0 ? 1 : -1;
  const double squared_seconds = data.substep_seconds * data.substep_seconds;
  const double limit = net.load_mass * kWinchAcceleration * squared_seconds;
  const double jolt = kMostJolt * net.load_mass * std::abs(shortening);
  if (substep_ == 0) {
    link.overload = way * link.joint->tension * squared_seconds > limit ? jolt : 0;
  } else {
    link.overload = std::max(link.overload + way * link.impulse - 2 * limit, 0.0);
  }
  if (link.overload >= jolt) link.rest_offset += shortening;
}

// The offset shrinks while the link bears less than a limit, and grows again at twice that. If it never grew,
// a taut rope would get tighter with every swing.
void LinkSolver::shrink_rest_offset(Link& link, const Net& net, const SolverData& data) {
  const auto [a, b] = link.slots;
  const bool near_corners = link.body != nullptr && !data.bodies[data.owners[a]].corners.empty();
  if (near_corners && link.rest_offset < kSlightOffsetShare * link.rest) return;
  const double fastest = rest_offset_change(data, link.rest_offset, a, b);
  if (!link.is_member && data.is_grabbed(a, b)) {
    link.rest_offset -= fastest;
    return;
  }
  const Points& points = data.points;
  const double way = link.rest_offset > 0 ? 1 : -1;
  const double gain = kWinchAcceleration * data.substep_seconds * data.substep_seconds;
  const double share_of_limit = way * link.impulse / (net.load_mass * gain);
  // A stiff truss, or a rope that is taut round a corner, would be taken from below the limit to beyond twice
  // it in one go, and back, for ever.
  const double stretch_at_limit =
      link.is_member || near_corners ? link.compliance * net.load_mass * gain : gain;
  Vec2 span = wide(points.span(a, b));
  Vec2 step = wide(points.step[b] - points.step[a]);
  for (std::size_t end = 0; end < link.arms.size(); ++end) {
    const LinkArm& arm = link.arms[end];
    span += arm.arm * sign_of_end(end);
    step += perpendicular(arm.arm) * (sign_of_end(end) * points.spin[arm.end.slot]);
  }
  const double closing = std::max(-way * dot(unit_or(span, {}), step), 0.0);
  if (share_of_limit <= 1)
    link.rest_offset -= way * std::min(std::abs(fastest), closing + std::min(gain, stretch_at_limit) / 2);
  if (share_of_limit > 2)
    link.rest_offset += way * std::min({std::abs(fastest) + std::abs(link.driven_step), gain,
                                        (share_of_limit - 1) * stretch_at_limit});
}

}  // namespace weft::physics

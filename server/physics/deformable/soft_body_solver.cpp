#include "physics/deformable/soft_body_solver.hpp"

#include "physics/deformable/landings.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

// Like rubber, a piece is firm under a light load, gives past the first shear, and firms up again towards the
// second. So it stacks, squashes deeply under a blow, and is not flattened by a harder one.
constexpr float kGivingShear = 0.13F;
constexpr float kStiffeningShear = 0.9F;
// Beyond this mean strain the forces grow no more, so that one point carried far off pulls no harder.
constexpr float kMostStrain = 0.7F;
// All but a piece's rigid motion dies down at this rate, for each period of its wobble. The viscosity hardly
// damps the slow swing of a thin arm.
constexpr double kCalmingRate = 0.05;
// The share of its error that a strut corrects in a substep.
constexpr float kStrutShare = 0.1F;

// Whether the direction of its outline goes round other than once, counter-clockwise.
bool has_loop(const SoftPiece& piece, const Points& points) {
  const std::size_t count = piece.outline.size();
  const auto edge_to = [&](std::size_t i) {
    return points.span(piece.nodes[piece.outline[(i + count - 1) % count]].slot,
                       piece.nodes[piece.outline[i]].slot);
  };
  int half_turns = 0;
  Vec2f before = edge_to(count - 1);
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2f edge = edge_to(i);
    if ((before.y > 0) != (edge.y > 0)) half_turns += cross(before, edge) > 0 ? 1 : -1;
    before = edge;
  }
  return half_turns != 2;
}

// A damped spring from each point to the shape at rest, as that best fits (Müller et al. 2005).
void match_shape(const SoftPiece& piece, Points& points) {
  constexpr float kDampingRatio = 0.2F;
  const RigidMotion motion(piece, points);
  const auto arm_of = [&](const SoftPiece::Node& node) {
    return points.span(piece.nodes[0].slot, node.slot) - motion.centre;
  };
  Vec2f axis;
  float inertia = kTiny;
  float rest_inertia = 0;
  for (const SoftPiece::Node& node : piece.nodes) {
    axis += unrotated(arm_of(node), node.rest) * node.mass;
    inertia += length_squared(arm_of(node)) * node.mass;
    rest_inertia += length_squared(node.rest) * node.mass;
  }
  axis = unit_or(axis / inertia, {1, 0});
  motion.calm(piece, points, 2 * kDampingRatio * std::sqrt(piece.matching));
  // A piece that is drawn far out pulls no harder.
  const float pull = piece.matching * std::min(1.0F, 2 * std::sqrt(rest_inertia / inertia));
  for (const SoftPiece::Node& node : piece.nodes) {
    if (node.inverse_mass > 0) points.step.add(node.slot, (rotated(node.rest, axis) - arm_of(node)) * pull);
  }
}

void solve_struts(const SoftPiece& piece, Points& points) {
  for (const SoftPiece::Strut& strut : piece.struts) {
    const SoftPiece::Node& a = piece.nodes[strut.a];
    const SoftPiece::Node& b = piece.nodes[strut.b];
    const Vec2f span = points.span(a.slot, b.slot);
    const Vec2f way = unit_or(span, {1, 0});
    const float error = std::min(length(span) - strut.rest, strut.rest) * kStrutShare +
                        dot(way, points.step[b.slot] - points.step[a.slot]);
    const Vec2f impulse = way * (error / (a.inverse_mass + b.inverse_mass + kTiny));
    points.step.add(a.slot, impulse * a.inverse_mass);
    points.step.add(b.slot, impulse * -b.inverse_mass);
  }
}

struct StrainGoal {
  // What every cell of a piece is pulled towards.
  EvenStrain strain;
  // For the whole stiffness.
  float energy = 0;
};

// From the means over its cells. The even shear is neo-Hookean, and the size follows it so as to keep the
// area.
StrainGoal goal_for(const SoftPiece& piece, const EvenStrain& mean) {
  const float squared = length_squared(mean.shear);
  const float kept_size = std::sqrt(1 + squared);
  const Vec2f slope = mean.shear / kept_size;
  const float swelling = mean.size.x - kept_size;
  const float kept_rate = dot(slope, mean.shear_rate);
  const float stiffening = piece.shear_stiffness * squared / (kStiffeningShear * kStiffeningShear);
  const float giving = piece.shear_stiffness / std::sqrt(1 + squared / (kGivingShear * kGivingShear));
  const float stiffness = (giving + stiffening) / (1 + stiffening);
  const float viscosity =
      std::min(piece.shear_viscosity + piece.deep_viscosity * squared, 1.0F) +
      std::min(piece.friction_viscosity, piece.friction / (length(mean.shear_rate) + kTiny));
  return {
      .strain = {.size = {kept_size, 0},
                 .shear = mean.shear * (1 - stiffness) + slope * swelling,
                 .size_rate = {kept_rate, 0},
                 .shear_rate = mean.shear_rate * (1 - viscosity) + slope * (mean.size_rate.x - kept_rate)},
      .energy = (swelling * swelling + (piece.shear_stiffness + stiffness) / 2 * squared) / 2};
}

}  // namespace

void SoftBodySolver::lay_out(const SolverData& data) {
  pieces_.clear();
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    constexpr std::uint64_t kPointWork = 400;
    const Body& body = *data.bodies[owner].body;
    if (body.as<SoftBodyDef>() == nullptr) continue;
    data.meter->pace(kPointWork * body.points.size());
    for (const std::vector<std::uint32_t>& points : pieces_of(body)) {
      if (points.size() == 1) continue;
      work_.make_room(pieces_.emplace_back(data, owner, points));
    }
  }
}

void SoftBodySolver::begin_tick(SolverData& data) {
  for (SoftPiece& piece : pieces_) {
    if (piece.cells.empty()) continue;
    piece.is_tangled = has_loop(piece, data.points);
    const double share = std::min(kCalmingRate * kTickSeconds / piece.period_seconds, 1.0);
    RigidMotion(piece, data.points).calm(piece, data.points, static_cast<float>(share));
  }
}

void SoftBodySolver::solve(Points& points) {
  for (SoftPiece& piece : pieces_) {
    solve_struts(piece, points);
    if (piece.cells.empty()) continue;
    solve_cells(piece, points);
    if (piece.matching > 0) match_shape(piece, points);
  }
}

void SoftBodySolver::end_tick(SolverData& data, std::span<const BodyOutcome> outcomes) {
  follow_landings(data, pieces_, outcomes);
}

void SoftBodySolver::solve_cells(SoftPiece& piece, Points& points) {
  const auto [sums, squares] = kernels::measure_cells(piece, points, work_);
  const Vec2f growth = sums.size / piece.stiffness;
  const EvenStrain mean{growth + Vec2f{1, 0}, sums.shear / piece.stiffness, sums.size_rate / piece.viscosity,
                        sums.shear_rate / piece.viscosity};
  const StrainGoal goal = goal_for(piece, mean);
  const float variance = squares / piece.stiffness - length_squared(growth) - length_squared(mean.shear);
  const float energy = std::max(goal.energy + variance / 2, 0.0F);
  // As this depends on the energy alone, the forces still have a potential.
  const float relief = 2 * energy > kMostStrain * kMostStrain ? kMostStrain / std::sqrt(2 * energy) : 1;
  piece.strain_energy = piece.stiffness * energy;
  kernels::push_cells(piece, goal.strain, relief, work_, points);
}

}  // namespace weft::physics

// A cell maps each z at rest, a complex number, to `size z + shear conj(z)`. The direction of `size` is its
// rotation, and its area grows by |size|² - |shear|². Each of the two is a sum over two edges, times the
// cell's `gradients` or their conjugates.

#include "physics/deformable/soft_body_solver.hpp"

#include <utility>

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
// Likewise beyond this share of its area.
constexpr float kMostAreaError = 0.3F;
// A cell that is crushed to a dot has no rotation to speak of.
constexpr float kLeastSize = 0.25F;
// The share of its error that a strut corrects in a substep.
constexpr float kStrutShare = 0.1F;

float total(CellFloats lanes) { return (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]); }
Vec2f total(const CellVectors& lanes) { return {total(lanes.x), total(lanes.y)}; }
CellFloats in_all_lanes(float value) { return CellFloats{value, value, value, value}; }
CellVectors in_all_lanes(Vec2f v) { return {in_all_lanes(v.x), in_all_lanes(v.y)}; }

CellFloats roots(CellFloats lanes) {
  for (std::size_t i = 0; i < kCellLanes; ++i) lanes[i] = std::sqrt(lanes[i]);
  return lanes;
}

// One edge of each of four cells, and its change in a substep.
struct CellEdges {
  CellEdges(const SoftPiece::Cells& cells, const CellFloats* nodes, std::size_t corner) {
    const auto edge = [&](std::size_t lane) {
      return nodes[cells.corners[lane][corner]] - nodes[cells.corners[lane][0]];
    };
    const std::array spans{__builtin_shufflevector(edge(0), edge(1), 0, 4, 1, 5),
                           __builtin_shufflevector(edge(2), edge(3), 0, 4, 1, 5)};
    const std::array rates{__builtin_shufflevector(edge(0), edge(1), 2, 6, 3, 7),
                           __builtin_shufflevector(edge(2), edge(3), 2, 6, 3, 7)};
    span = {__builtin_shufflevector(spans[0], spans[1], 0, 1, 4, 5),
            __builtin_shufflevector(spans[0], spans[1], 2, 3, 6, 7)};
    rate = {__builtin_shufflevector(rates[0], rates[1], 0, 1, 4, 5),
            __builtin_shufflevector(rates[0], rates[1], 2, 3, 6, 7)};
  }

  CellVectors span;
  CellVectors rate;
};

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

// What every cell of a piece is pulled towards: its stress is its stiffness times its strain less these, and
// likewise for the rates.
struct StrainGoals {
  Vec2f size;
  Vec2f shear;
  Vec2f size_rate;
  Vec2f shear_rate;
  // For the whole stiffness.
  float energy = 0;
};

// From the means over its cells. The even shear is neo-Hookean, and the size follows it so as to keep the
// area.
StrainGoals goals_for(const SoftPiece& piece, const StrainGoals& mean) {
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
  return {.size = {kept_size, 0},
          .shear = mean.shear * (1 - stiffness) + slope * swelling,
          .size_rate = {kept_rate, 0},
          .shear_rate = mean.shear_rate * (1 - viscosity) + slope * (mean.size_rate.x - kept_rate),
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
      const SoftPiece& piece = pieces_.emplace_back(data, owner, points);
      nodes_.resize(std::max(nodes_.size(), piece.nodes.size()));
      strains_.resize(std::max(strains_.size(), piece.cells.size()));
    }
  }
  impulses_.resize(nodes_.size());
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
    const Slot first = piece.nodes[0].slot;
    for (std::size_t i = 0; i < piece.nodes.size(); ++i) {
      const Slot slot = piece.nodes[i].slot;
      const Vec2f at = points.span(first, slot);
      nodes_[i] = CellFloats{at.x, at.y, points.step.x[slot], points.step.y[slot]};
      impulses_[i] = {};
    }
    measure(piece);
    piece.is_tangled ? turn_as_one(piece) : turn_each(piece);
    push(piece);
    keep_area(piece);
    for (std::size_t i = 0; i < piece.nodes.size(); ++i)
      points.step.add(piece.nodes[i].slot, impulses_[i] * piece.nodes[i].inverse_mass);
    if (piece.matching > 0) match_shape(piece, points);
  }
}

void SoftBodySolver::end_tick(SolverData& data, std::span<const BodyOutcome> outcomes) {
  follow_landings(data, pieces_, outcomes);
}

// In the world's axes.
void SoftBodySolver::measure(const SoftPiece& piece) {
  for (std::size_t i = 0; i < piece.cells.size(); ++i) {
    const SoftPiece::Cells& cells = piece.cells[i];
    const CellEdges one(cells, nodes_.data(), 1);
    const CellEdges other(cells, nodes_.data(), 2);
    const auto& [first, second] = cells.gradients;
    Strains& strains = strains_[i];
    strains.size = rotated(one.span, first) + rotated(other.span, second);
    strains.shear = unrotated(one.span, first) + unrotated(other.span, second);
    strains.size_rate = rotated(one.rate, first) + rotated(other.rate, second);
    strains.shear_rate = unrotated(one.rate, first) + unrotated(other.rate, second);
  }
}

void SoftBodySolver::turn_each(const SoftPiece& piece) {
  for (Strains& strains : std::span(strains_).first(piece.cells.size())) {
    const CellFloats size = roots(length_squared(strains.size) + kTiny);
    const CellFloats inverse = 1 / size;
    strains.axis = strains.size * inverse;
    strains.inverse_size = size > kLeastSize ? inverse : size / (kLeastSize * kLeastSize);
    strains.size = {size, CellFloats{}};
    strains.shear = unrotated(strains.shear, strains.axis);
    const CellVectors rate = unrotated(strains.size_rate, strains.axis);
    strains.size_rate = {rate.x, CellFloats{}};
    strains.shear_rate = unrotated(strains.shear_rate, strains.axis) -
                         perpendicular(strains.shear) * (rate.y * strains.inverse_size);
  }
}

// Cells that each have their own rotation could stay wound twice round a point. With one rotation for all,
// the shape at rest is the only least of the energy.
void SoftBodySolver::turn_as_one(const SoftPiece& piece) {
  CellVectors size_sum;
  CellVectors rate_sum;
  for (std::size_t i = 0; i < piece.cells.size(); ++i) {
    size_sum += strains_[i].size * piece.cells[i].stiffness;
    rate_sum += strains_[i].size_rate * piece.cells[i].stiffness;
  }
  const Vec2f size = total(size_sum) / piece.stiffness;
  const CellVectors axis = in_all_lanes(unit_or(size, {1, 0}));
  const CellFloats spin = in_all_lanes(cross(size, total(rate_sum) / piece.stiffness) /
                                       std::max(length_squared(size), kLeastSize * kLeastSize));
  for (Strains& strains : std::span(strains_).first(piece.cells.size())) {
    strains.axis = axis;
    strains.inverse_size = CellFloats{};
    strains.size = unrotated(strains.size, axis);
    strains.shear = unrotated(strains.shear, axis);
    strains.size_rate = unrotated(strains.size_rate, axis) - perpendicular(strains.size) * spin;
    strains.shear_rate = unrotated(strains.shear_rate, axis) - perpendicular(strains.shear) * spin;
  }
}

void SoftBodySolver::push(SoftPiece& piece) {
  const CellVectors at_rest = in_all_lanes(Vec2f{1, 0});
  Strains sums{};
  CellFloats squares{};
  for (std::size_t i = 0; i < piece.cells.size(); ++i) {
    const SoftPiece::Cells& cells = piece.cells[i];
    const Strains& strains = strains_[i];
    sums.size += (strains.size - at_rest) * cells.stiffness;
    sums.shear += strains.shear * cells.stiffness;
    sums.size_rate += strains.size_rate * cells.viscosity;
    sums.shear_rate += strains.shear_rate * cells.viscosity;
    squares += (length_squared(strains.size - at_rest) + length_squared(strains.shear)) * cells.stiffness;
  }
  const Vec2f growth = total(sums.size) / piece.stiffness;
  const StrainGoals mean{growth + Vec2f{1, 0}, total(sums.shear) / piece.stiffness,
                         total(sums.size_rate) / piece.viscosity, total(sums.shear_rate) / piece.viscosity};
  const StrainGoals goals = goals_for(piece, mean);
  const float variance =
      total(squares) / piece.stiffness - length_squared(growth) - length_squared(mean.shear);
  const float energy = std::max(goals.energy + variance / 2, 0.0F);
  // As this depends on the energy alone, the forces still have a potential.
  const float relief = std::min(1.0F, kMostStrain / std::sqrt(2 * energy + kTiny));
  piece.strain_energy = piece.stiffness * energy;

  for (std::size_t i = 0; i < piece.cells.size(); ++i) {
    const SoftPiece::Cells& cells = piece.cells[i];
    const Strains& strains = strains_[i];
    const CellFloats stiffness = cells.stiffness * relief;
    CellVectors pressure = (strains.size - in_all_lanes(goals.size)) * stiffness +
                           (strains.size_rate - in_all_lanes(goals.size_rate)) * cells.viscosity;
    CellVectors stress = (strains.shear - in_all_lanes(goals.shear)) * stiffness +
                         (strains.shear_rate - in_all_lanes(goals.shear_rate)) * cells.viscosity;
    // The shear's axes turn with the cell, which takes this torque.
    pressure.y += cross(stress, strains.shear) * strains.inverse_size;
    pressure = rotated(pressure, strains.axis);
    stress = rotated(stress, strains.axis);
    const CellVectors one = unrotated(pressure, cells.gradients[0]) + rotated(stress, cells.gradients[0]);
    const CellVectors other = unrotated(pressure, cells.gradients[1]) + rotated(stress, cells.gradients[1]);
    for (std::size_t lane = 0; lane < kCellLanes; ++lane) {
      const Vec2f second{one.x[lane], one.y[lane]};
      const Vec2f third{other.x[lane], other.y[lane]};
      impulses_[cells.corners[lane][0]] += second + third;
      impulses_[cells.corners[lane][1]] -= second;
      impulses_[cells.corners[lane][2]] -= third;
    }
  }
}

// An implicit spring, which is stable however stiff it is.
void SoftBodySolver::keep_area(const SoftPiece& piece) {
  const std::vector<std::uint16_t>& outline = piece.outline;
  // Calls `visit(node, outward)` with the gradient of the area, which is half the chord of its neighbours.
  const auto each_corner = [&](const auto& visit) {
    std::uint16_t before = outline[outline.size() - 2];
    std::uint16_t node = outline.back();
    for (const std::uint16_t after : outline) {
      const CellFloats chord = (nodes_[after] - nodes_[before]) * 0.5F;
      visit(node, Vec2f{chord[1], -chord[0]});
      before = std::exchange(node, after);
    }
  };
  float area = 0;
  float inverse_mass = 0;
  each_corner([&](std::uint16_t node, Vec2f outward) {
    const CellFloats state = nodes_[node];
    const float own = piece.nodes[node].inverse_mass;
    area +=
        dot(outward, Vec2f{state[0], state[1]} * 0.5F + Vec2f{state[2], state[3]} + impulses_[node] * own);
    inverse_mass += length_squared(outward) * own;
  });
  const float most = kMostAreaError * piece.area;
  const float pressure = piece.area_stiffness * std::clamp(piece.area - area, -most, most) /
                         (1 + piece.area_stiffness * inverse_mass);
  each_corner([&](std::uint16_t node, Vec2f outward) { impulses_[node] += outward * pressure; });
}

}  // namespace weft::physics

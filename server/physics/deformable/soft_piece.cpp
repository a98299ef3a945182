#include "physics/deformable/soft_piece.hpp"

#include <numbers>

#include "core/exact_math.hpp"
#include "physics/state/topology.hpp"
#include "physics/state/triangulation.hpp"

namespace weft::physics {
namespace {

// The shear modulus over the density at a softness of a half, in m²/s² for each metre of the body's size. As
// it grows with the size, every body sags by the same share under its own weight. Past a metre that would be
// a long way, so it grows with the root of the size once more.
constexpr double kMiddleModulus = 125;
// A softness of 0 is this many times as stiff as one of 1.
constexpr double kModulusRange = 40;
// An uneven strain or a change of area is this many times as stiff as an even shear. So a body squashes as a
// whole, and a stack of them does not buckle.
constexpr double kUnevenStiffness = 16;
// The bulk modulus of a piece as a whole, over the shear modulus. A jelly hardly loses any area, and so it
// bulges.
constexpr double kBulkModulus = 50;
// Damping ratios: of the uneven strain, and of the wobble with no restitution and with all of it.
constexpr double kUnevenDamping = 0.1;
constexpr double kDeadDamping = 0.5;
constexpr double kLivelyDamping = 0.02;
// How fast the second gives way to the third as the restitution rises.
constexpr double kLiveliness = 10;
// What that ratio gains at a shear of 1, so that a deep squash does not swing on into a spindle.
constexpr double kDeepDamping = 0.4;
// Dry friction ends a small wobble, and the slow sway of a stack. It is as strong as the stiffness at this
// strain, and damps at most at this ratio.
constexpr double kFrictionStrain = 0.003;
constexpr double kFrictionDamping = 2;
// Symplectic Euler is stable while a mode's stiffness and twice its viscosity, each over its mass, add up to
// less than 4. Cells that would pass these two are made weaker.
constexpr double kMostStiffness = 1.2;
constexpr double kMostViscosity = 0.8;
constexpr double kMostFrictionViscosity = 0.15;
// Shape matching comes in where that leaves the cells less than so many times as stiff as the even shear.
constexpr double kMatchedStiffness = 2.5;
constexpr double kMostMatching = 0.5;
// What a pin weighs, in points: so much that the piece turns about it.
constexpr double kPinMass = 1000;

struct RestCell {
  std::array<std::uint16_t, 3> corners{};
  std::array<Vec2, 2> gradients{};
  double area = 0;
  // For each unit of its stiffness, a bound on what it adds to each corner's stiffness over its mass.
  std::array<double, 3> loads{};
};

std::vector<Triangle> cells_of(const Body& body, const std::vector<std::uint32_t>& points,
                               const Contour& contour) {
  if (!contour.closed) return {};
  const SoftBodyDef::Piece& made = made_piece(body, points.front());
  const auto is_in_piece = [&](std::uint32_t point) { return std::ranges::binary_search(points, point); };
  if (std::ranges::all_of(made.cells,
                          [&](const Triangle& cell) { return std::ranges::all_of(cell, is_in_piece); }))
    return made.cells;
  return triangulate(body.form->points, contour.points,
                     points.size() > contour.points.size() ? body.hub() : std::nullopt);
}

RestCell rest_cell(const SoftPiece& piece, const Body& body, std::array<std::uint16_t, 3> corners) {
  const auto place = [&](std::size_t corner) {
    return body.form->points[piece.nodes[corners[corner]].point];
  };
  const Vec2 first = place(1) - place(0);
  const Vec2 second = place(2) - place(0);
  const double area = cross(first, second) / 2;
  return {corners, {Vec2{second.y, second.x} / (4 * area), Vec2{first.y, first.x} / (-4 * area)}, area};
}

// By the Cauchy-Schwarz inequality, with weights that spare a corner which many cells share.
void bound_loads(const SoftPiece& piece, std::vector<RestCell>& cells) {
  std::vector<double> shared(piece.nodes.size());
  for (const RestCell& cell : cells) {
    for (const std::uint16_t node : cell.corners) shared[node] += piece.nodes[node].inverse_mass;
  }
  for (RestCell& cell : cells) {
    const std::array sizes{length(cell.gradients[0] + cell.gradients[1]), length(cell.gradients[0]),
                           length(cell.gradients[1])};
    double sum = 0;
    for (std::size_t i = 0; i < 3; ++i) sum += sizes[i] * std::sqrt(shared[cell.corners[i]]);
    for (std::size_t i = 0; i < 3; ++i) {
      const double inverse_mass = piece.nodes[cell.corners[i]].inverse_mass;
      if (inverse_mass > 0)
        cell.loads[i] = 2 * sum * sizes[i] * inverse_mass / std::sqrt(shared[cell.corners[i]]);
    }
  }
}

// Gives each cell `per_area` times its area, or less where a node's load would pass `most`.
std::vector<float> stable_gains(const std::vector<RestCell>& cells, std::size_t nodes, double per_area,
                                double most) {
  std::vector<double> loads(nodes, 0);
  std::vector<float> gains;
  // A thin cell is held back first, so that it does not weaken its neighbours.
  for (const RestCell& cell : cells) {
    const double gain = std::min(per_area * cell.area, most / (2 * std::ranges::max(cell.loads) + kTiny));
    gains.push_back(static_cast<float>(gain));
    for (std::size_t i = 0; i < 3; ++i) loads[cell.corners[i]] += gain * cell.loads[i];
  }
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto [a, b, c] = cells[i].corners;
    gains[i] *= static_cast<float>(most / std::max({most, loads[a], loads[b], loads[c]}));
  }
  return gains;
}

// About its centre of mass at rest, whatever holds it.
double rest_inertia(const SoftPiece& piece, const Body& body) {
  const std::vector<Vec2>& rest = body.form->points;
  double mass = 0;
  Vec2 moment;
  double squares = 0;
  for (const SoftPiece::Node& node : piece.nodes) {
    const Vec2 arm = rest[node.point] - rest[piece.nodes[0].point];
    mass += body.point_mass(node.point);
    moment += arm * body.point_mass(node.point);
    squares += length_squared(arm) * body.point_mass(node.point);
  }
  return squares - length_squared(moment) / mass;
}

void add_cells(SoftPiece& piece, const SolverData& data, const Body& body, std::vector<RestCell> cells) {
  const Material& material = body.material;
  const double size = std::sqrt(body.as<SoftBodyDef>()->area);
  const double modulus = material.mass / size * std::sqrt(std::max(size, 1.0)) * kMiddleModulus *
                         data.parameters().stiffness * exact::pow(kModulusRange, 0.5 - material.softness);
  // A shear e has an energy of 2 G e² for each unit of area.
  const double even = 4 * modulus * data.substep_seconds * data.substep_seconds;
  double area = 0;
  for (const RestCell& cell : cells) area += cell.area;
  const double inertia = rest_inertia(piece, body);
  // In radians a substep.
  const double frequency = std::sqrt(even * area / inertia);

  bound_loads(piece, cells);
  const std::vector<float> stiffness =
      stable_gains(cells, piece.nodes.size(), kUnevenStiffness * even, kMostStiffness);
  const std::vector<float> viscosity =
      stable_gains(cells, piece.nodes.size(),
                   2 * kUnevenDamping * std::sqrt(kUnevenStiffness) * even / frequency, kMostViscosity);
  piece.cell_count = cells.size();
  piece.cells.resize((cells.size() + kBlock - 1) / kBlock);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    SoftPiece::Cells& block = piece.cells[i / kBlock];
    const std::size_t lane = i % kBlock;
    for (std::size_t corner = 0; corner < 3; ++corner)
      block.corners[corner][lane] = offset_of<Quad>(cells[i].corners[corner]);
    for (std::size_t edge = 0; edge < 2; ++edge) {
      block.gradients[edge].x[lane] = static_cast<float>(cells[i].gradients[edge].x);
      block.gradients[edge].y[lane] = static_cast<float>(cells[i].gradients[edge].y);
    }
    block.stiffness[lane] = stiffness[i];
    block.viscosity[lane] = viscosity[i];
    piece.stiffness += stiffness[i];
    piece.viscosity += viscosity[i];
  }

  const double critical = 2 * inertia * frequency / piece.viscosity;
  const double damping =
      kLivelyDamping + (kDeadDamping - kLivelyDamping) * exact::exp(-kLiveliness * material.rebound);
  piece.shear_stiffness = static_cast<float>(std::min(even * area / piece.stiffness, 1.0));
  piece.shear_viscosity = static_cast<float>(std::min(damping * critical, 1.0));
  piece.deep_viscosity = static_cast<float>(kDeepDamping * critical);
  piece.friction =
      static_cast<float>(kFrictionStrain * piece.shear_stiffness * piece.stiffness / piece.viscosity);
  piece.friction_viscosity = static_cast<float>(
      std::min(kFrictionDamping * critical, kMostFrictionViscosity * inertia / piece.viscosity));
  piece.matching = static_cast<float>(
      std::clamp((kMatchedStiffness * even * area - piece.stiffness) / inertia, 0.0, kMostMatching));
  piece.area = static_cast<float>(area);
  piece.area_stiffness = static_cast<float>(kBulkModulus * even / (4 * area));
  piece.period_seconds = static_cast<float>(2 * std::numbers::pi * data.substep_seconds / frequency);
}

}  // namespace

SoftPiece::SoftPiece(const SolverData& data, std::uint32_t body_index,
                     const std::vector<std::uint32_t>& points)
    : owner(body_index) {
  const Body& body = *data.bodies[owner].body;
  const auto node_of = [&](std::uint32_t point) {
    return static_cast<std::uint16_t>(std::ranges::lower_bound(points, point) - points.begin());
  };
  nodes.reserve(points.size());
  for (const std::uint32_t point : points) {
    const Slot slot = data.slots_of(data.bodies[owner])[point];
    const float inverse_mass = data.points.inverse_mass[slot];
    nodes.push_back({slot, point,
                     inverse_mass > 0 ? 1 / inverse_mass : static_cast<float>(kPinMass * body.point_mass()),
                     inverse_mass});
  }
  const auto rest_of = [&](const Node& node) {
    return body.form->points[node.point] - body.form->points[points[0]];
  };
  double mass = 0;
  Vec2 moment;
  for (const Node& node : nodes) {
    mass += node.mass;
    moment += rest_of(node) * double{node.mass};
  }
  for (Node& node : nodes) node.rest = narrow(rest_of(node) - moment / mass);

  const Contour contour = soft_body_contour(body, points);
  std::ranges::transform(contour.points, std::back_inserter(outline), node_of);
  std::vector<RestCell> rest_cells;
  std::vector<bool> is_held(nodes.size());
  for (const Triangle& cell : cells_of(body, points, contour)) {
    const RestCell rest = rest_cell(*this, body, {node_of(cell[0]), node_of(cell[1]), node_of(cell[2])});
    if (rest.area <= 0) continue;
    rest_cells.push_back(rest);
    for (const std::uint16_t node : rest.corners) is_held[node] = true;
  }
  if (!rest_cells.empty()) add_cells(*this, data, body, std::move(rest_cells));

  if (std::ranges::count(is_held, false) == 0) return;
  for (std::size_t i = 0; i < body.intact.size(); ++i) {
    const LinkDef& link = body.form->links[i];
    if (body.intact[i] == 0 || !std::ranges::binary_search(points, link.a)) continue;
    if (!is_held[node_of(link.a)] || !is_held[node_of(link.b)])
      struts.push_back({node_of(link.a), node_of(link.b), link.rest});
  }
}

RigidMotion::RigidMotion(const SoftPiece& piece, const Points& points) {
  const Slot first = piece.nodes[0].slot;
  for (const SoftPiece::Node& node : piece.nodes) {
    mass += node.mass;
    centre += points.span(first, node.slot) * node.mass;
    // From the first node's, so that a steady flight is not rounded.
    step += (points.step[node.slot] - points.step[first]) * node.mass;
  }
  centre = centre / mass;
  step = points.step[first] + step / mass;
  float inertia = kTiny;
  for (const SoftPiece::Node& node : piece.nodes) {
    const Vec2f arm = points.span(first, node.slot) - centre;
    spin += cross(arm, points.step[node.slot] - step) * node.mass;
    inertia += length_squared(arm) * node.mass;
    wobble_energy += length_squared(points.step[node.slot] - step) * node.mass / 2;
  }
  spin /= inertia;
  wobble_energy = std::max(wobble_energy - inertia * spin * spin / 2, 0.0F);
}

void RigidMotion::calm(const SoftPiece& piece, Points& points, float share) const {
  for (const SoftPiece::Node& node : piece.nodes) {
    if (node.inverse_mass == 0) continue;
    const Vec2f arm = points.span(piece.nodes[0].slot, node.slot) - centre;
    points.step.add(node.slot, (step - points.step[node.slot] + perpendicular(arm) * spin) * share);
  }
}

}  // namespace weft::physics

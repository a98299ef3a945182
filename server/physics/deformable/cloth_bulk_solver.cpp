#include "physics/deformable/cloth_bulk_solver.hpp"

#include <utility>

#include "physics/air/cloth_piece.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

// A cloth with no cell near its limit, and nothing to crush it, is looked at only this often.
constexpr int kQuietSubsteps = 8;
// A cell that is to keep less than this is lost in the rounding of floats.
constexpr double kLeastSquareMetres = 1e-10;
// How fast a raised bulk takes effect. All at once, it would throw a flat cloth into the air.
constexpr double kSwellPerSecond = 0.4;
// How fast a crushed cell opens, in m/s. That also bounds its force, which must still bear this many points
// when substeps are long.
constexpr double kRecoverySpeed = 1;
constexpr double kLeastPointsBorne = 40;
// A cell is bunched within this share of the way from its limit to its whole area: most of it where a
// cloth lies on something and is to come to rest, and little where it hangs and is to flutter.
constexpr double kBunchedShareLying = 0.9;
constexpr double kBunchedShareHanging = 0.1;
// A bunched cell's friction under no pressure, in weights of a point. It stops a draped end from swinging.
constexpr double kCohesionWeights = 0.7;

// Positive for a cloth whose rows run right and whose columns run up.
double signed_cell_area(const Body& body) {
  const std::vector<Vec2>& rest = body.form->points;
  return cross(rest[1] - rest[0], rest[body.as<ClothDef>()->columns] - rest[0]);
}

}  // namespace

void ClothBulkSolver::lay_out(const SolverData& data) {
  cloths_.clear();
  for (std::uint32_t i = 0; i < data.bodies.size(); ++i) {
    const Body& body = *data.bodies[i].body;
    if (body.as<ClothDef>() == nullptr) continue;
    if (std::abs(signed_cell_area(body)) * body.material.bulk < kLeastSquareMetres) continue;
    // Its cells have to turn over.
    if (is_blown_over(body, data.parameters())) continue;
    cloths_.push_back({.owner = i});
    find_whole(data, cloths_.back());
  }
}

void ClothBulkSolver::find_whole(const SolverData& data, Cells& cells) {
  const ActiveBody& active = data.bodies[cells.owner];
  const Body& body = *active.body;
  const ClothLayout layout(body, *body.as<ClothDef>());
  const std::uint32_t columns = layout.columns;
  const std::span<const Slot> slots = data.slots_of(active);
  const std::uint32_t second = signed_cell_area(body) > 0 ? 1 : columns;
  const IntactGrid grid(body);
  cells.revision = body.revision;
  cells.colours = {};
  for (std::uint32_t cell = 0; cell < slots.size(); ++cell) {
    if (!grid.whole(cell)) continue;
    const std::uint32_t lane = layout.offset(cell) % layout.size;
    Colour& colour = cells.colours.at(layout.offset(cell) / layout.size);
    if (colour.whole.empty()) {
      colour = {{slots[cell] - lane, slots[cell + second] - lane, slots[cell + columns + 1] - lane,
                 slots[cell + columns + 1 - second] - lane},
                FloatArray(layout.used)};
    }
    colour.whole[lane] = 1;
  }
}

void ClothBulkSolver::begin_tick(const SolverData& data) {
  const Parameters& parameters = data.parameters();
  const double seconds = data.substep_seconds;
  // What gravity adds to a step.
  const double fall = std::abs(parameters.gravity) * seconds * seconds;
  const double recovery =
      std::max(kRecoverySpeed * seconds, kLeastPointsBorne * fall) / parameters.iterations;
  for (Cells& cells : cloths_) {
    const ActiveBody& active = data.bodies[cells.owner];
    const double bunched_share = active.near_solid ? kBunchedShareLying : kBunchedShareHanging;
    Body& body = *active.body;
    if (body.pending_bulk > 0) data.model->wake(body);
    body.pending_bulk = std::max(0.0, body.pending_bulk - kSwellPerSecond * kTickSeconds);
    const double area = std::abs(signed_cell_area(body));
    const double least = area * (body.material.bulk - body.pending_bulk);
    cells.limit = {static_cast<float>(least), static_cast<float>(least + (area - least) * bunched_share),
                   static_cast<float>(recovery),
                   static_cast<float>(kCohesionWeights * fall / parameters.iterations)};
  }
}

void ClothBulkSolver::begin_substep(const SolverData& data, int substep) {
  for (Cells& cells : cloths_) {
    const ActiveBody& active = data.bodies[cells.owner];
    if (cells.revision != active.body->revision) find_whole(data, cells);
    cells.watched |= substep % kQuietSubsteps == 0 || active.near_solid;
  }
}

void ClothBulkSolver::solve(SolverData& data) {
  for (Cells& cells : cloths_) {
    if (!std::exchange(cells.watched, false)) continue;
    for (const Colour& colour : cells.colours) {
      const kernels::CellRun run{colour.corners, static_cast<std::uint32_t>(colour.whole.size()),
                                 colour.whole.data()};
      cells.watched |= kernels::keep_areas(data.points, run, cells.limit);
    }
  }
}

}  // namespace weft::physics

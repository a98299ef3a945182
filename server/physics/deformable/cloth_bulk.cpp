#include "physics/deformable/cloth_bulk.hpp"

#include "physics/air/cloth_piece.hpp"
#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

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

ClothBulk::ClothBulk(const SolverData& data, std::uint32_t owner) : owner_(owner) {
  const ActiveBody& active = data.bodies[owner];
  const Body& body = *active.body;
  if (std::abs(signed_cell_area(body)) * body.material.bulk < kLeastSquareMetres) return;
  // Its cells have to turn over.
  if (is_blown_over(body, data.parameters())) return;
  const ClothLayout layout(body, *body.as<ClothDef>());
  const std::uint32_t across = signed_cell_area(body) > 0 ? 1 : 0;
  for (std::uint32_t subgrid = 0; subgrid < ClothLayout::kSubgrids; ++subgrid) {
    const auto slot = [&](std::uint32_t down, std::uint32_t right) {
      return active.first_slot + layout.offset(subgrid / 2 + down, subgrid % 2 + right);
    };
    colours_.push_back({{slot(0, 0), slot(1 - across, across), slot(1, 1), slot(across, 1 - across)},
                        FloatArray(layout.used)});
  }
  find_whole(body);
}

void ClothBulk::find_whole(const Body& body) {
  const ClothLayout layout(body, *body.as<ClothDef>());
  const IntactGrid grid(body);
  revision_ = body.revision;
  parallel_for(body.points.size() / layout.columns, [&](std::size_t index) {
    const auto row = static_cast<std::uint32_t>(index);
    for (std::uint32_t column = 0; column < layout.columns; ++column) {
      colours_[ClothLayout::subgrid(row, column)].whole[layout.lane(row, column)] =
          grid.whole(row * layout.columns + column) ? 1 : 0;
    }
  });
}

void ClothBulk::follow_tears(const SolverData& data) {
  if (const Body& body = *data.bodies[owner_].body; !colours_.empty() && revision_ != body.revision)
    find_whole(body);
}

void ClothBulk::begin_tick(const SolverData& data) {
  if (colours_.empty()) return;
  const Parameters& parameters = data.parameters();
  const double seconds = data.substep_seconds;
  // What gravity adds to a step.
  const double fall = std::abs(parameters.gravity) * seconds * seconds;
  const ActiveBody& active = data.bodies[owner_];
  passes_ = active.near_solid || active.near_edge ? parameters.iterations : 1;
  const double recovery = std::max(kRecoverySpeed * seconds, kLeastPointsBorne * fall) / passes_;
  const double bunched_share = active.near_solid ? kBunchedShareLying : kBunchedShareHanging;
  Body& body = *active.body;
  if (body.pending_bulk > 0) data.model->wake(body);
  body.pending_bulk = std::max(0.0, body.pending_bulk - kSwellPerSecond * kTickSeconds);
  const double area = std::abs(signed_cell_area(body));
  const double least = area * (body.material.bulk - body.pending_bulk);
  limit_ = {static_cast<float>(least), static_cast<float>(least + (area - least) * bunched_share),
            static_cast<float>(recovery), static_cast<float>(kCohesionWeights * fall / passes_)};
}

}  // namespace weft::physics

#include "world/soft/recut.hpp"

#include "core/rotation.hpp"
#include "physics/geometry.hpp"
#include "physics/reshape.hpp"

namespace weft::world {
namespace {

// Lays a piece's shape where it best fits its points, with their mean velocity. It stays on its pins.
void put_together(const physics::Engine& engine, ObjectId id, const SoftMesh& mesh, std::size_t piece,
                  std::vector<physics::PointStart>& starts) {
  constexpr double kPinWeight = 1e6;
  const SoftMesh::Indices points = mesh.points_of(piece);
  if (std::ranges::all_of(points, [&](std::uint32_t point) { return starts[point].erased; })) return;
  const auto weight_of = [&](std::uint32_t point) {
    return engine.pinned({id, point}) ? kPinWeight : static_cast<double>(!starts[point].erased);
  };
  double total = 0;
  for (const std::uint32_t point : points) total += weight_of(point);
  Vec2 rest_centre;
  Vec2 centre;
  Vec2 velocity;
  for (const std::uint32_t point : points) {
    const double share = weight_of(point) / total;
    rest_centre += mesh.points()[point] * share;
    centre += starts[point].position * share;
    velocity += physics::wide(starts[point].velocity) * share;
  }
  Vec2 axis;
  for (const std::uint32_t point : points)
    axis += unrotated(starts[point].position - centre, mesh.points()[point] - rest_centre) * weight_of(point);
  axis = physics::unit_or(axis, {1, 0});
  for (const std::uint32_t point : points) {
    if (engine.pinned({id, point})) continue;
    starts[point] = {centre + rotated(mesh.points()[point] - rest_centre, axis), physics::narrow(velocity)};
  }
}

}  // namespace

void recut(physics::Engine& engine, ObjectId id, const Recutting& change, physics::Form form) {
  const std::size_t kept = change.shared.points().size();
  std::vector<physics::PointStart> starts(change.after.points().size());
  for (std::uint32_t i = 0; i < kept; ++i)
    starts[i] = {engine.position({id, i}), physics::narrow(engine.velocity({id, i})),
                 engine.erased(PointRef{id, i})};

  for (std::size_t piece = 0; change.mends && piece < change.shared.outlines().size(); ++piece) {
    const SoftMesh::Indices points = change.shared.points_of(piece);
    const std::vector<std::uint32_t> now = engine.piece({id, points.front()});
    if (!std::ranges::is_permutation(now, points)) put_together(engine, id, change.shared, piece, starts);
  }
  for (const SoftMesh::Origin& origin :
       std::span(change.after.origins()).subspan(change.shared.origins().size())) {
    if (origin.point < kept && engine.pinned({id, origin.point})) continue;
    const physics::PointStart& from = starts[origin.from];
    const physics::PointStart& to = starts[origin.to];
    starts[origin.point] = {from.position + (to.position - from.position) * origin.share,
                            from.velocity + (to.velocity - from.velocity) * static_cast<float>(origin.share),
                            from.erased};
  }
  physics::reshape(engine, id, std::move(form), starts, kept);
}

}  // namespace weft::world

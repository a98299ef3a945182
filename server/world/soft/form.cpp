#include "world/soft/form.hpp"

#include <set>

#include "core/rotation.hpp"
#include "physics/state/triangulation.hpp"
#include "world/kinds/points.hpp"

namespace weft::world {
namespace {

// Shares out a piece's area among its points, as evenly as leaves their centre of mass at the centre of that
// area: the least-squares answer is linear in the place. Masses lumped from the cells would be as true, but a
// contact is only as stiff as its lightest point.
void add_areas(const SoftMesh& mesh, std::size_t piece, std::vector<double>& areas) {
  constexpr double kLeastWeight = 0.25;
  const SoftMesh::Indices points = mesh.points_of(piece);
  const auto count = static_cast<double>(points.size());
  Vec2 mean;
  for (const std::uint32_t point : points) mean += mesh.points()[point] / count;
  Vec2 row_x;
  Vec2 row_y;
  for (const std::uint32_t point : points) {
    const Vec2 arm = mesh.points()[point] - mean;
    row_x += arm * (arm.x / count);
    row_y += arm * (arm.y / count);
  }
  const Moments moments = moments_of(mesh.ring(piece));
  const Vec2 shift = moments.centre() - mean;
  const double determinant = cross(row_x, row_y);
  const Vec2 slope = determinant > 0 ? Vec2{cross(shift, row_y), cross(row_x, shift)} / determinant : Vec2{};
  double sum = 0;
  for (const std::uint32_t point : points)
    sum += areas[point] = std::max(1 + dot(slope, mesh.points()[point] - mean), kLeastWeight);
  for (const std::uint32_t point : points) areas[point] *= moments.area / sum;
}

void add_cell_edges(physics::Form& form, const physics::SoftBodyDef::Piece& piece) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  const auto add_ring = [&](const auto& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      edges.insert(std::minmax(ring[i], ring[(i + 1) % ring.size()]));
  };
  add_ring(piece.outline);
  std::ranges::for_each(piece.cells, add_ring);
  for (const auto& [a, b] : edges) add_link(form, a, b);
}

}  // namespace

physics::Form soft_form(const SoftMesh& mesh, Vec2 at, double degrees, bool has_spokes) {
  physics::Form form;
  const Vec2 axis = exact::direction(exact::radians(degrees));
  for (const Vec2 point : mesh.points()) form.points.push_back(at + rotated(point, axis));
  // As `recut` does it, so that a body which starts cut has the bits of one that is cut at its start.
  for (const auto& [point, from, to, share] : mesh.origins())
    form.points[point] = form.points[from] + (form.points[to] - form.points[from]) * share;

  physics::SoftBodyDef structure{.hub = mesh.hub(), .angle = degrees};
  for (std::size_t piece = 0; piece < mesh.outlines().size(); ++piece) {
    const SoftMesh::Indices& outline = mesh.outlines()[piece];
    const auto inner = mesh.hub_holder() == piece ? std::optional(mesh.hub()) : std::nullopt;
    structure.pieces.push_back({outline, physics::triangulate(mesh.points(), outline, inner)});
    structure.area += moments_of(mesh.ring(piece)).area;
  }

  if (has_spokes) {
    for (std::uint32_t i = 0; i < mesh.hub(); ++i) add_link(form, i, (i + 1) % mesh.hub());
    for (std::uint32_t i = 0; i < mesh.hub(); ++i) add_link(form, i, mesh.hub());
  } else {
    form.weights.resize(form.points.size());
    for (std::size_t piece = 0; piece < structure.pieces.size(); ++piece) {
      add_cell_edges(form, structure.pieces[piece]);
      add_areas(mesh, piece, form.weights);
    }
    for (double& weight : form.weights) weight *= static_cast<double>(form.points.size()) / structure.area;
  }
  form.structure = std::move(structure);
  return form;
}

}  // namespace weft::world

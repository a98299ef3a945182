#include "physics/air/soft_body_drag.hpp"

#include "physics/state/topology.hpp"

namespace weft::physics {
namespace {

// An area and its first moment.
struct Displacement {
  double area = 0;
  Vec2 moment;
};

// The tangent of the angle by which an outline turns, where that is gentle enough to stand for a curve.
double gentle_turn(Vec2 before, Vec2 after) {
  constexpr double kMostTangent = 0.4;
  const double sine = cross(before, after);
  const double cosine = dot(before, after);
  return std::abs(sine) < kMostTangent * cosine ? sine / cosine : 0;
}

// Of a closed contour at rest. An edge between two gentle turns is the chord of an arc, so a blob displaces
// its whole circle.
void add_displacement(Displacement& sum, const std::vector<Vec2>& rest, const Contour& contour) {
  const std::size_t count = contour.points.size();
  const auto corner = [&](std::size_t i) { return rest[contour.points[i % count]] - rest[0]; };
  for (std::size_t i = 0; i < count; ++i) {
    const Vec2 from = corner(i + 1);
    const Vec2 to = corner(i + 2);
    const double first = gentle_turn(from - corner(i), to - from);
    const double second = gentle_turn(to - from, corner(i + 3) - to);
    const double turn = std::clamp(first, std::min(second, 0.0), std::max(second, 0.0));
    const double triangle = cross(from, to) / 2;
    const double segment = length_squared(to - from) * turn / 12;
    sum.area += triangle + segment;
    sum.moment += (from + to) * (triangle / 3 + segment / 2);
  }
}

// Shares an area among points, in proportion to a linear function of their places, so that its centroid
// stays where it is. The mean of the points need not be there.
std::vector<double> shares_of(const Displacement& whole, const std::vector<Vec2>& rest,
                              const std::vector<std::uint32_t>& points) {
  const auto count = static_cast<double>(points.size());
  Vec2 mean;
  for (const std::uint32_t point : points) mean += (rest[point] - rest[0]) / count;
  // The rows of their scatter matrix.
  Vec2 upper;
  Vec2 lower;
  for (const std::uint32_t point : points) {
    const Vec2 arm = rest[point] - rest[0] - mean;
    upper += arm * arm.x;
    lower += arm * arm.y;
  }
  const Vec2 moment = whole.moment - mean * whole.area;
  const double determinant = cross(upper, lower);
  const Vec2 slope =
      determinant > 0 ? Vec2{cross(moment, lower), cross(upper, moment)} / determinant : Vec2{};
  std::vector<double> shares;
  shares.reserve(points.size());
  for (const std::uint32_t point : points)
    shares.push_back(whole.area / count + dot(slope, rest[point] - rest[0] - mean));
  return shares;
}

}  // namespace

void SoftBodyDrag::lay_out(const SolverData& data, std::span<double> areas) {
  constexpr std::uint64_t kPointWork = 200;
  for (std::uint32_t owner = 0; owner < data.bodies.size(); ++owner) {
    const Body& body = *data.bodies[owner].body;
    if (body.as<SoftBodyDef>() == nullptr) continue;
    data.meter->pace(kPointWork * body.points.size());
    const std::vector<Contour> contours = contours_of(body);
    for (const std::vector<std::uint32_t>& points : pieces_of(body)) {
      Piece piece{.owner = owner, .point_mass = static_cast<float>(body.point_mass(points.front()))};
      Displacement displaced;
      for (const Contour& contour : contours) {
        if (contour.points.empty() || !std::ranges::binary_search(points, contour.points[0])) continue;
        std::vector<std::uint32_t> nodes = contour.points;
        for (std::uint32_t& node : nodes)
          node = static_cast<std::uint32_t>(std::ranges::lower_bound(points, node) - points.begin());
        add_contour(piece, nodes, contour.closed, static_cast<float>(body.material.radius));
        if (contour.closed) add_displacement(displaced, body.form->points, contour);
      }
      const std::vector<double> shares = shares_of(displaced, body.form->points, points);
      for (std::size_t i = 0; i < points.size(); ++i)
        piece.nodes.push_back({data.slots_of(data.bodies[owner])[points[i]], static_cast<float>(shares[i])});
      areas[owner] += displaced.area;
      pieces_.push_back(std::move(piece));
    }
  }
}

// A scrap with no inside is as thick as its points.
void SoftBodyDrag::add_contour(Piece& piece, const std::vector<std::uint32_t>& nodes, bool closed,
                               float radius) {
  const float rounding = closed ? 0 : radius;
  std::uint32_t from = nodes.back();
  for (const std::uint32_t to : nodes) {
    piece.edges.emplace_back(from, to);
    piece.profile.panels.push_back(
        {.radius = rounding, .girth = 2 * rounding / static_cast<float>(nodes.size())});
    from = to;
  }
}

SoftBodyDrag::Motion SoftBodyDrag::follow(Piece& piece, const Points& points, const Flow& flow) {
  const auto count = static_cast<float>(piece.nodes.size());
  Motion motion;
  Vec2f centre;
  for (Node& node : piece.nodes) {
    node.arm = points.span(piece.nodes[0].slot, node.slot);
    centre += node.arm;
    motion.step += flow.step_of(points, node.slot);
  }
  centre = centre / count;
  motion.step = motion.step / count;
  float squares = kTiny;
  for (Node& node : piece.nodes) {
    node.arm -= centre;
    squares += length_squared(node.arm);
    motion.spin += cross(node.arm, flow.step_of(points, node.slot) - motion.step);
  }
  motion.spin /= squares;
  motion.inertia = squares * piece.point_mass;
  for (std::size_t i = 0; i < piece.edges.size(); ++i) {
    const Vec2f from = piece.nodes[piece.edges[i].first].arm;
    const Vec2f to = piece.nodes[piece.edges[i].second].arm;
    piece.profile.panels[i].middle = (from + to) / 2.0F;
    piece.profile.panels[i].span = to - from;
  }
  return motion;
}

void SoftBodyDrag::begin_tick(const Points& points, const Flow& flow) {
  for (Piece& piece : pieces_) piece.profile.face(follow(piece, points, flow).step);
}

void SoftBodyDrag::apply(const Points& points, const Flow& flow, AirGains& gains) {
  for (Piece& piece : pieces_) {
    const Motion motion = follow(piece, points, flow);
    const Profile::Drag drag = piece.profile.drag(flow.half_density, motion.step, motion.spin);
    const auto count = static_cast<float>(piece.nodes.size());
    const float inverse_mass = 1 / (piece.point_mass * count);
    const Vec2f lift = flow.buoyancy / piece.point_mass;
    Vec2f steady;
    for (const Node& node : piece.nodes) steady += points.external[node.slot] + lift * node.area;
    const float share =
        1 / implicit_divisor(drag.braking * inverse_mass,
                             flow.half_density * piece.profile.breadth() * inverse_mass, steady / count);
    const Vec2f turn = turning(motion.step, drag.circulation * inverse_mass * share);
    const float spin_gain = drag.torque / greater(motion.inertia, drag.spin_braking);
    for (const Node& node : piece.nodes) {
      if (points.inverse_mass[node.slot] == 0) continue;
      const Vec2f gain = points.external[node.slot] + lift * node.area + drag.force * inverse_mass;
      gains.set(points, piece.owner, node.slot, gain * share + turn + perpendicular(node.arm) * spin_gain);
    }
  }
}

}  // namespace weft::physics

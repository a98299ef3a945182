#include "physics/fluid/wall_dampers.hpp"

#include "physics/measuring/ledger.hpp"

namespace weft::physics {

void WallDampers::clear(const Points& points) {
  for (const Node& node : nodes_) node_numbers_[node.slot] = 0;
  node_numbers_.resize(points.count);
  nodes_.clear();
  dampers_.clear();
}

void WallDampers::add(const ParticleArrays& particles, const Wall& wall, Slot slot, Vec2f shares) {
  if (shares.x <= 0 && shares.y <= 0) return;
  if (node_numbers_[slot] == 0) {
    nodes_.push_back({slot});
    node_numbers_[slot] = static_cast<std::uint32_t>(nodes_.size());
  }
  // The particle gives way too.
  const Vec2f implicit{shares.x / (1 + shares.x), shares.y / (1 + shares.y)};
  const float mass = particles.mass_of(wall.particle);
  const std::uint32_t node = node_numbers_[slot] - 1;
  dampers_.push_back({wall.particle, node, wall.normal, {wall.lever, wall.tangent_lever}, implicit, mass});
  const Triple across{wall.normal.x, wall.normal.y, wall.lever};
  const Triple along{wall.tangent().x, wall.tangent().y, wall.tangent_lever};
  const Vec2 masses = wide(implicit * mass);
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j)
      nodes_[node].matrix[i][j] += masses.x * across[i] * across[j] + masses.y * along[i] * along[j];
  }
}

// With W for the inverse masses, which may be 0, and C for the sum: W (1 + C W)⁻¹, by cofactors.
void WallDampers::factor(const Points& points) {
  for (Node& node : nodes_) {
    const Triple inverse{points.inverse_mass[node.slot], points.inverse_mass[node.slot],
                         points.inverse_inertia[node.slot]};
    Matrix a{};
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j) a[i][j] = (i == j ? 1 : 0) + node.matrix[i][j] * inverse[j];
    }
    const auto cofactor = [&](std::size_t i, std::size_t j) {
      return a[(i + 1) % 3][(j + 1) % 3] * a[(i + 2) % 3][(j + 2) % 3] -
             a[(i + 1) % 3][(j + 2) % 3] * a[(i + 2) % 3][(j + 1) % 3];
    };
    // It is at least 1, but for rounding.
    const double determinant =
        std::max(a[0][0] * cofactor(0, 0) + a[0][1] * cofactor(0, 1) + a[0][2] * cofactor(0, 2), 1.0);
    for (std::size_t i = 0; i < 3; ++i) {
      for (std::size_t j = 0; j < 3; ++j) node.matrix[i][j] = inverse[i] * cofactor(j, i) / determinant;
    }
  }
}

void WallDampers::solve(Points& points, ParticleArrays& particles, float substeps, Ledger* ledger) {
  const float per_substep = 1 / substeps;
  for (Node& node : nodes_) node.values = {};
  for (Damper& damper : dampers_) {
    Node& node = nodes_[damper.node];
    damper.parting = damper.along(particles.step[damper.particle] * per_substep - points.step[node.slot],
                                  -points.spin[node.slot]);
    const Vec2f impulses = damper.taken(damper.parting) * damper.mass;
    const Vec2f impulse = rotated(impulses, damper.normal);
    node.values[0] += impulse.x;
    node.values[1] += impulse.y;
    node.values[2] += dot(impulses, damper.levers);
  }
  for (Node& node : nodes_) {
    const auto [x, y, turn] = node.values;
    for (std::size_t i = 0; i < 3; ++i)
      node.values[i] =
          static_cast<float>(node.matrix[i][0] * x + node.matrix[i][1] * y + node.matrix[i][2] * turn);
    points.step.add(node.slot, {node.values[0], node.values[1]});
    points.spin[node.slot] += node.values[2];
  }
  for (const Damper& damper : dampers_) {
    const auto [x, y, turn] = nodes_[damper.node].values;
    const Vec2f taken = rotated(damper.taken(damper.parting - damper.along({x, y}, turn)), damper.normal);
    particles.step.add(damper.particle, taken * -substeps);
    if (ledger == nullptr) continue;
    ledger->add_water(ledger->party(nodes_[damper.node].slot), particles.source[damper.particle],
                      wide(damper.normal), wide(taken * damper.mass), particles.place(damper.particle));
  }
}

}  // namespace weft::physics

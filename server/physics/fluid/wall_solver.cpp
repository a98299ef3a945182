#include "physics/fluid/wall_solver.hpp"

#include "physics/fluid/smoothing.hpp"
#include "physics/measuring/ledger.hpp"

namespace weft::physics {
namespace {

// A unit vector, and the torque on a wall's slot of a unit force along it.
struct Way {
  Vec2f unit;
  float lever = 0;
};

Way normal_of(const Wall& wall) { return {wall.normal, wall.lever}; }

float surface_step(const Points& points, const Wall& wall, Way way) {
  return dot(way.unit, points.step[wall.a] * (1 - wall.along) + points.step[wall.b] * wall.along) +
         way.lever * points.spin[wall.a];
}

float surface_inverse_mass(const Points& points, const Wall& wall, Way way) {
  return points.inverse_mass[wall.a] * (1 - wall.along) * (1 - wall.along) +
         points.inverse_mass[wall.b] * wall.along * wall.along +
         points.inverse_inertia[wall.a] * way.lever * way.lever;
}

void push_surface(Points& points, const Wall& wall, Vec2f impulse, float torque) {
  points.step.add(wall.a, impulse * (points.inverse_mass[wall.a] * (1 - wall.along)));
  points.step.add(wall.b, impulse * (points.inverse_mass[wall.b] * wall.along));
  points.spin[wall.a] += torque * points.inverse_inertia[wall.a];
}

// Coulomb friction of a drop that lies on a wall. Without it one would slide down the least slope for ever.
constexpr float kDropFriction = 0.1F;

}  // namespace

void WallSolver::add_fullness(const SolverData& data, ParticleArrays& particles,
                              const ParticleColumns& columns, const NeighbourLists& neighbours,
                              const WallFinder& finder, const sph::Material& material, int substeps) {
  constexpr std::uint64_t kWallWork = 20;
  substeps_ = static_cast<float>(substeps);
  ledger_ = data.ledger;
  ground_ = data.ground;
  bands_.resize(columns.bands().size());
  for_each_band(columns.bands(), [&](const Band& band) {
    BandContacts& own = bands_[band.index];
    make_contacts(own, finder.walls(band), particles, material);
    find_parted_pairs(particles, neighbours.of(band), finder, material, own.parted);
  });
  moving_.clear();
  for (const BandContacts& own : bands_) {
    data.meter->pace(kWallWork * own.all.size() * static_cast<std::uint64_t>(substeps));
    moving_.insert(moving_.end(), own.moving.begin(), own.moving.end());
    for (const PartedPair& pair : own.parted) pair.take_back(particles);
  }
}

void WallSolver::make_contacts(BandContacts& own, std::span<const Wall> walls, ParticleArrays& particles,
                               const sph::Material& material) const {
  own.all.clear();
  for (const Wall& wall : walls) {
    const std::uint32_t i = wall.particle;
    particles.fullness[i] += wall.weight;
    own.all.push_back({wall, 1 / particles.mass_of(i), smoothing::kSkin * particles.spacing_of(i),
                       particles.position[i],
                       wall.weight * material.shear_viscosity * particles.viscosity_of(i)});
  }
  own.moving.clear();
  for (const Contact& contact : own.all) {
    if (!is_still(contact)) own.moving.push_back(&contact);
  }
}

void WallSolver::take_back_pushes(ParticleArrays& particles, const sph::Material& material) {
  for (const BandContacts& band : bands_) {
    for (const PartedPair& pair : band.parted) {
      Contact& first = bands_[pair.a.band].all[pair.a.wall];
      Contact& second = bands_[pair.b.band].all[pair.b.wall];
      const float pressure =
          material.modulus * (particles.pressure[first.particle] + particles.pressure[second.particle]);
      const auto take_back = [&](Contact& own, const Contact& other, Vec2f slope) {
        const float scale = pressure * particles.area_of(other.particle) / particles.density_of(own.particle);
        particles.push.add(own.particle, slope * scale);
        own.tangent_push -= scale * pair.fading * own.curvature * dot(own.tangent(), other.normal);
      };
      take_back(first, second, -pair.slope);
      take_back(second, first, pair.slope);
    }
  }
}

void WallSolver::add_pushes(const Band& band, ParticleArrays& particles, const sph::Material& material) {
  for (Contact& contact : bands_[band.index].all) {
    const float stiffness = material.modulus / particles.density_of(contact.particle);
    const float pressure = stiffness * particles.pressure[contact.particle];
    contact.tangent_push += pressure * contact.tangent_slope;
    contact.push = pressure * contact.slope;
    particles.push.add(contact.particle,
                       contact.normal * contact.push + contact.tangent() * contact.tangent_push);
    // Half of the stiffness, and the explicit damping, would just hold them. Much more would act as glue.
    constexpr float kLeastDamping = 0.6F;
    if (contact.push != 0)
      contact.damping = stiffness * contact.slope * contact.slope * (kLeastDamping + material.bulk_viscosity);

    const float per_push = 1 / (contact.inverse_particle_mass * substeps_ * substeps_);
    contact.impulse = contact.push * per_push;
    contact.tangent_impulse = contact.tangent_push * per_push;
  }
}

void WallSolver::couple(SolverData& data, const ParticleArrays& particles,
                        std::span<const Seepage::Push> seepage) {
  slots_.clear(data.points);
  dampers_.clear(data.points);
  for (const auto& [wall, force] : seepage) {
    const float impulse = force / (substeps_ * substeps_);
    slots_.add(wall, wall.normal * -impulse, -wall.lever * impulse);
  }
  for (const Contact* each : moving_) {
    const Contact& contact = *each;
    slots_.add(
        contact, contact.normal * -contact.impulse - contact.tangent() * contact.tangent_impulse,
        -contact.lever * contact.impulse -
            (contact.a == contact.b ? contact.tangent_lever + contact.gap : 0) * contact.tangent_impulse);
    if (contact.push != 0 || contact.gap <= 2 * contact.skin) add_dampers(data, particles, contact);
  }
  dampers_.factor(data.points);
  if (ledger_ != nullptr) report_pushes(data, particles, seepage);
}

void WallSolver::add_dampers(SolverData& data, const ParticleArrays& particles, const Contact& contact) {
  const float sideways =
      contact.damping *
      lesser(contact.tangent_push * contact.tangent_push / (contact.push * contact.push + kTiny), 1);
  const auto add = [&](Slot slot, float weight) {
    data.connect(data.owners[slot], SolverData::kNoOwner);
    dampers_.add(particles, contact, slot,
                 Vec2f{contact.damping, contact.friction + sideways} * (weight / substeps_));
  };
  add(contact.a, 1 - contact.along);
  if (contact.b != contact.a) add(contact.b, contact.along);
}

void WallSolver::report(const Contact& contact, const ParticleArrays& particles, Vec2f impulse) const {
  const Vec2 at = particles.origin + wide(contact.start) - wide(contact.normal * contact.gap);
  for (const auto& [slot, share] :
       {std::pair(contact.a, 1 - contact.along), std::pair(contact.b, contact.along)}) {
    Party party = ledger_->party(slot);
    if (party.owner == SolverData::kNoOwner) party.id = contact.id;
    ledger_->add_water(party, particles.source[contact.particle], wide(contact.normal), wide(impulse * share),
                       at);
  }
}

void WallSolver::report_stops(const ParticleArrays& particles) const {
  for (const BandContacts& band : bands_) {
    for (const Contact& contact : band.all) {
      if (is_still(contact))
        report(contact, particles, contact.stopped / (contact.inverse_particle_mass * substeps_));
    }
  }
}

void WallSolver::report_pushes(const SolverData& data, const ParticleArrays& particles,
                               std::span<const Seepage::Push> seepage) const {
  for (const BandContacts& band : bands_) {
    for (const Contact& contact : band.all)
      report(contact, particles,
             (contact.normal * contact.impulse + contact.tangent() * contact.tangent_impulse) * -substeps_);
  }
  for (const auto& [wall, force] : seepage) {
    ledger_->add_water(ledger_->party(wall.a), particles.source[wall.particle], wide(wall.normal),
                       wide(wall.normal * (-force / substeps_)),
                       data.points.position(wall.a) - wide(wall.tangent() * wall.lever));
  }
}

void WallSolver::solve(Points& points, ParticleArrays& particles) {
  const float per_substep = 1 / substeps_;
  dampers_.solve(points, particles, substeps_, ledger_);
  bool any_struck = false;
  for (const Contact* each : moving_) {
    const Contact& contact = *each;
    const auto closing = [&](Way way) {
      return surface_step(points, contact, way) -
             dot(way.unit, particles.step[contact.particle]) * per_substep;
    };
    const auto stop = [&](Way way, float speed, float most) {
      const float both = contact.inverse_particle_mass + surface_inverse_mass(points, contact, way);
      const float impulse = std::clamp(speed / both, -most, most);
      particles.step.add(contact.particle, way.unit * (impulse * contact.inverse_particle_mass * substeps_));
      push_surface(points, contact, way.unit * -impulse, -way.lever * impulse);
      if (ledger_ != nullptr) report(contact, particles, way.unit * -impulse);
      return impulse;
    };
    const float excess = closing(normal_of(contact)) - greater(contact.gap - contact.skin, 0) * per_substep;
    if (excess <= 0) continue;
    any_struck |= surface_inverse_mass(points, contact, normal_of(contact)) > contact.inverse_particle_mass;
    const float impulse = stop(normal_of(contact), excess, std::numeric_limits<float>::max());
    const Way tangent{contact.tangent(), contact.tangent_lever};
    stop(tangent, closing(tangent), kDropFriction * impulse);
  }
  // What is lighter than a particle must not keep all that it got.
  if (any_struck) dampers_.solve(points, particles, substeps_, ledger_);
}

void WallSolver::stop_at_solid(Contact& contact, ParticleArrays& particles) {
  const Vec2f step = particles.step[contact.particle];
  const float approach = -dot(contact.normal, step) / (1 + contact.damping);
  const float stopped = positive_part(approach - positive_part(contact.gap - contact.skin));
  const float sliding = dot(contact.tangent(), step) * (1 - contact.friction);
  const float held = std::clamp(sliding, -kDropFriction * stopped, kDropFriction * stopped);
  particles.step.set(contact.particle,
                     contact.tangent() * (sliding - held) - contact.normal * (approach - stopped));
  contact.stopped = step - particles.step[contact.particle];
}

// For the contacts of one particle. Solids come last, so what is crushed against one goes into the other
// thing.
bool WallSolver::keep_out(std::span<const Contact> contacts, ParticleArrays& particles) const {
  // In skins a step. What starts too near is eased out, and gains no speed by it.
  constexpr float kEasing = 0.1F;
  constexpr int kMostSweeps = 3;
  const auto gap_now = [&](const Contact& contact) {
    return contact.gap - contact.travel +
           dot(contact.normal, particles.position[contact.particle] - contact.start);
  };
  const auto lack_of = [&](const Contact& contact) {
    return lesser(contact.skin, greater(contact.gap, 0) + kEasing * contact.skin) - gap_now(contact);
  };
  bool pinched = std::ranges::any_of(contacts, [&](const Contact& contact) { return lack_of(contact) > 0; });
  for (int sweep = 0; pinched && sweep < kMostSweeps; ++sweep) {
    pinched = false;
    for (const bool still : {false, true}) {
      for (const Contact& contact : contacts) {
        const float lack = lack_of(contact);
        if (is_still(contact) != still || lack <= 0) continue;
        particles.position.add(contact.particle, contact.normal * lack);
        pinched |= lack > kEasing * contact.skin;
      }
    }
  }
  return std::ranges::any_of(
      contacts, [&](const Contact& contact) { return contact.is_behind || gap_now(contact) < 0; });
}

bool WallSolver::advance(ParticleArrays& particles, std::span<const Band> bands) {
  for_each_band(bands, [&](const Band& band) {
    BandContacts& own = bands_[band.index];
    for (Contact& contact : own.all) {
      if (is_still(contact)) {
        stop_at_solid(contact, particles);
      } else {
        contact.travel = slots_.travel(contact);
      }
    }
    sph::advance(particles, band);
    own.any_inside = false;
    for (auto first = own.all.begin(); first != own.all.end();) {
      const auto end = std::find_if(first, own.all.end(),
                                    [&](const Contact& next) { return next.particle != first->particle; });
      own.any_inside |= keep_out({first, end}, particles);
      first = end;
    }
  });
  if (ledger_ != nullptr) report_stops(particles);
  return std::ranges::any_of(bands_, &BandContacts::any_inside);
}

}  // namespace weft::physics

#pragma once

#include <vector>

#include "physics/fluid/parted_pairs.hpp"
#include "physics/fluid/seepage.hpp"
#include "physics/fluid/wall_dampers.hpp"
#include "physics/fluid/wall_slots.hpp"

namespace weft::physics {

// What passes between water and all else. A wall fills part of a particle's surroundings (Koschier and Bender
// 2017), so the particle's pressure pushes on it. That force is explicit, and would throw a light body about.
// So each wall that can move also has an implicit damper, which makes it stable at any mass.
//
// The calls of a step come in the order below. One that takes a band comes for each, on any thread. Those
// that take the points come once in each of the step's substeps.
class WallSolver {
 public:
  void add_fullness(const SolverData& data, ParticleArrays& particles, const ParticleColumns& columns,
                    const NeighbourLists& neighbours, const WallFinder& finder, const sph::Material& material,
                    int substeps);
  // Those that are not with a solid that is still, in the order of their particles.
  std::span<const WallContact* const> moving() const { return moving_; }
  // These two need the pressures.
  void take_back_pushes(ParticleArrays& particles, const sph::Material& material);
  void add_pushes(const Band& band, ParticleArrays& particles, const sph::Material& material);
  void couple(SolverData& data, const ParticleArrays& particles, std::span<const Seepage::Push> seepage);
  void push_bodies(Points& points) const { slots_.push(points); }
  void solve(Points& points, ParticleArrays& particles);
  void follow(const Points& points) { slots_.follow(points); }
  // Moves the particles, and keeps them out of their walls. Tells whether any may be left inside something.
  bool advance(ParticleArrays& particles, std::span<const Band> bands);

 private:
  using Contact = WallContact;

  struct alignas(kLineBytes) BandContacts {
    // In the order of the finder's walls.
    std::vector<Contact> all;
    std::vector<const Contact*> moving;
    std::vector<PartedPair> parted;
    bool any_inside = false;
  };

  bool is_still(const Contact& contact) const { return contact.a == ground_; }
  void make_contacts(BandContacts& own, std::span<const Wall> walls, ParticleArrays& particles,
                     const sph::Material& material) const;
  void add_dampers(SolverData& data, const ParticleArrays& particles, const Contact& contact);
  static void stop_at_solid(Contact& contact, ParticleArrays& particles);
  bool keep_out(std::span<const Contact> contacts, ParticleArrays& particles) const;

  // Each tells the Ledger: of an impulse on a wall, of the pressure's in a whole step, and of the solids'.
  void report(const Contact& contact, const ParticleArrays& particles, Vec2f impulse) const;
  void report_pushes(const SolverData& data, const ParticleArrays& particles,
                     std::span<const Seepage::Push> seepage) const;
  void report_stops(const ParticleArrays& particles) const;

  Ledger* ledger_ = nullptr;
  Slot ground_ = 0;
  float substeps_ = 1;
  std::vector<BandContacts> bands_;
  // Of all bands.
  std::vector<const Contact*> moving_;
  WallSlots slots_;
  WallDampers dampers_;
};

}  // namespace weft::physics

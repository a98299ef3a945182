#pragma once

#include <vector>

#include "physics/collision/narrow_phase.hpp"
#include "physics/constraints/contact_batches.hpp"
#include "physics/constraints/contact_lanes.hpp"
#include "physics/constraints/depenetration.hpp"
#include "physics/constraints/edge_contacts.hpp"
#include "physics/constraints/impacts.hpp"
#include "physics/constraints/load_finder.hpp"
#include "physics/constraints/slot_quads.hpp"

namespace weft::physics {

// Solves all contacts, as soft constraints whose impulses are kept from substep to substep and from tick to
// tick.
//
// A *steady* contact hardly changes within the tick. It is measured once, and solved in a batch of its
// colour. A *moving* one is measured again in each substep in which it is close, and solved on its own by the
// same kernel or by EdgeContacts.
//
// Where links act on a side, as in ropes, cloth and soft bodies, each substep starts from no impulse. Their
// solvers take back in full whatever a contact did, and against that a stored impulse would build up and
// ring.
//
// Threads share the steady contacts of a crowd's Regions. The leader solves all others, after those.
class ContactSolver {
 public:
  ContactSolver(ContactList& list, NarrowPhase& narrow_phase, SlotQuads& quads)
      : list_(list), narrow_phase_(narrow_phase), quads_(quads) {}

  // Takes up a new list, with the loads that its contacts last had.
  void prepare(SolverData& data, int substeps_left);
  // Takes up the contacts that have been added to it since.
  void take_new(const SolverData& data);

  // Measures the moving contacts, lets those bounce that are about to hit, and makes constraints of the close
  // ones.
  void begin_substep(SolverData& data, int substep);
  // Before a substep's first sweep. Tells whether it applied any stored impulse.
  bool prepare_moving(const SolverData& data, QuadArrays slots);
  // Each is of the contacts that links act on, or of the others.
  bool any(bool linked) const;
  void sweep(SolverData& data, QuadArrays slots, bool linked);

  // For the Ledger: after `prepare`, and after each substep's last sweep.
  void choose_reported(const SolverData& data, bool starts_tick);
  void report(const SolverData& data) const;

  // Notes who touched and how hard, before the list is replaced.
  void store_results(SolverData& data);
  // After that: the contacts of lone bodies that overlap by more than their load explains.
  std::span<const LoneOverlap> lone_overlaps() const { return others_.lone_overlaps; }

  std::size_t bytes() const;

 private:
  // Solids are solved last, so that a point ends outside them.
  enum Group : std::uint8_t { kCompact, kLinked, kCompactSolid, kLinkedSolid, kGroups };

  // What is made of the contacts of one region, or of all the others. The groups of a region's batches are
  // its rounds.
  struct alignas(kLineBytes) Section {
    ContactBatches batches;
    // The second is for the contacts with solids, or with other regions.
    std::array<Colouring, 2> colourings;
    // Those that are in no batch.
    std::vector<std::uint32_t> moving;
    std::vector<std::uint32_t> uncoloured;
    bool any_restitution = false;
    Strain strain;
    std::vector<LoneOverlap> lone_overlaps;

    std::size_t bytes() const {
      return batches.bytes() + colourings[0].bytes() + colourings[1].bytes() +
             footprint::of(moving, uncoloured, lone_overlaps);
    }
  };
  struct Constraints {
    // First the steady ones that no colour was left for, then the moving ones that are close.
    std::vector<SingleContact> singles;
    std::vector<std::uint32_t> single_contacts;
    std::size_t steady_singles = 0;
  };
  struct Moving {
    std::uint32_t contact = 0;
    std::array<Slot, 3> slots{};
    // The gap is at least this, so it need not be measured until that is used up.
    float clearance = 0;
    // How much further apart than usual they may be, and still take part in a substep.
    float leeway = 0;
  };

  static std::array<Group, 2> groups_of(bool linked) {
    return linked ? std::array{kLinked, kLinkedSolid} : std::array{kCompact, kCompactSolid};
  }
  static Group group_of(const Contact& contact);
  void find_pressed_slots(const SolverData& data);
  void add_moving(const SolverData& data, std::uint32_t contact);
  template <class PlaceOf>
  void fill_section(const SolverData& data, ContactRange range, float substeps, Section& section,
                    const PlaceOf& place_of);
  template <class PlaceOf>
  void sort_contacts(const SolverData& data, ContactRange range, float substeps, Section& section,
                     const PlaceOf& place_of);
  void take_unbatched(const SolverData& data, const Section& section);
  // Calls `visit(batches, round)` for the regions, round by round.
  template <class Visit>
  void for_each_round(const Visit& visit);
  // That of a contact that is in one.
  static auto& batch_of(auto& self, std::uint32_t contact) {
    std::uint32_t region = contact < self.list_.first_other ? 0 : self.list_.regions.size();
    while (region < self.list_.regions.size() && contact >= self.list_.region_contacts[region].end) ++region;
    auto& section = region < self.list_.regions.size() ? self.regions_[region] : self.others_;
    return section.batches.batch_of(self.lanes_[contact]);
  }
  void add_single(const ContactLanes& lanes, std::uint32_t contact);
  void make_moving(const SolverData& data, std::uint32_t contact);
  void retire_moving(const SolverData& data);
  void store_section(SolverData& data, ContactRange range, Section& section);
  void note_linked_touch(SolverData& data, Contact& contact);
  void keep_load(SolverData& data, const Contact& contact) const;
  kernels::ContactSource source(const SolverData& data) const;

  ContactList& list_;
  NarrowPhase& narrow_phase_;
  SlotQuads& quads_;
  TermsTable terms_;
  LoadFinder loads_;
  // There may be more of these than the list has regions.
  std::vector<Section> regions_;
  Section others_;
  // In the regions' batches.
  std::size_t region_lanes_ = 0;
  std::array<Constraints, kGroups> groups_;
  // By slot, whether a contact on which links act presses on it. It is empty where there are no links.
  std::vector<bool> is_pressed_;
  // Of each contact in a batch, its lane among those of its section.
  std::vector<std::uint32_t> lanes_;
  std::vector<Moving> moving_;
  // Of each contact, its index in `moving_` if it has one.
  std::vector<std::uint32_t> moving_indices_;
  std::vector<std::uint32_t> close_;
  // Its contacts count as of the group kLinked.
  EdgeContacts edges_;
  // By contact, whether the Ledger wants it; and those of them that are in batches.
  std::vector<bool> is_reported_;
  std::vector<std::uint32_t> reported_lanes_;
  Impacts impacts_;
  float newtons_per_impulse_ = 0;
  bool any_restitution_ = false;
};

}  // namespace weft::physics

#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/constraints/contact_lanes.hpp"

namespace weft::physics {

// The constraints of one substep between points and the edges of other ropes, cloths and soft bodies. They
// are most of the moving contacts, and need little of the general kernel: they have one point, start from no
// impulse and do not give, and the edge's ends do not turn.
class EdgeContacts {
 public:
  // One contact, with its slots as SlotQuads knows them.
  struct Row {
    Offset a;
    Offset b;
    Offset c;
    std::uint32_t contact;
    Vec2f normal;
    // How far along the edge the point is, and what an impulse of one does to the step of each end.
    float fraction;
    float share_b;
    float share_c;
    // As in ContactBatch and SingleContact.
    float gap;
    float mass;
    float tangent_mass;
    float friction;
    float slip;
    float most_impulse;
    float impulse;
    float tangent_impulse;
    float last_gap;
    // Of the point's body. The last is 0 unless the contact turns it.
    float lever;
    float tangent_lever;
    float inverse_inertia;
  };

  static bool takes(const SolverData& data, const Contact& contact) {
    return contact.is_edge() && !contact.turns_b && data.owners[contact.a] != data.owners[contact.b];
  }

  std::span<const Row> rows() const { return rows_; }
  std::size_t bytes() const { return footprint::of(chosen_[0], chosen_[1], rows_); }
  void clear() { rows_.clear(); }

  // Each that is to take part in the substep is chosen once it has been measured. Then they all start.
  void choose(const SolverData& data, const Contact& contact, std::uint32_t index) {
    chosen_[data.point_indices[contact.b] % chosen_.size()].push_back(index);
  }
  void start(const SolverData& data, const ContactList& list, SlotQuads& quads);
  void sweep(Quad* steps);
  // Gives the contacts their loads, and clears the rows.
  void retire(const SolverData& data, ContactList& list);

 private:
  // Those of even edges are solved before those of odd ones, so that few wait for the one before.
  std::array<std::vector<std::uint32_t>, 2> chosen_;
  std::vector<Row, UnfilledAllocator<Row>> rows_;
};

}  // namespace weft::physics

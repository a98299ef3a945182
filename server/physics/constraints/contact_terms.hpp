#pragma once

#include <array>

#include "physics/collision/contact.hpp"

namespace weft::physics {

// Where links act, a contact removes all of its approach but only this share of its overlap. Removing all of
// both would make it an undamped spring.
inline constexpr float kLinkedPush = 0.5F;

// The terms of each sort of contact in a tick.
class TermsTable {
 public:
  void fill(const SolverData& data);

  const ContactTerms& of(const Contact& contact) const {
    return terms_[index(contact.pairing, contact.freedom, contact.near_links)];
  }

 private:
  static constexpr std::size_t index(Pairing pairing, Freedom freedom, bool near_links) {
    return 8 * static_cast<std::size_t>(pairing) + 2 * static_cast<std::size_t>(freedom) +
           static_cast<std::size_t>(near_links);
  }

  std::array<ContactTerms, 40> terms_;
};

}  // namespace weft::physics

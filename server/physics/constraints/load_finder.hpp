#pragma once

#include <vector>

#include "physics/collision/contact.hpp"
#include "physics/state/shares.hpp"

namespace weft::physics {

// The owner that stores a contact's load. Solids have the last slots.
inline std::uint32_t keeper_of(const Contact& contact, const SolverData& data) {
  return data.owners[std::min(contact.a, contact.b)];
}

// Loads lie scattered over the heap, so those of the contact so much further on are fetched.
inline constexpr std::size_t kContactsAhead = 24;

// Gives contacts the loads that they last had. Most come in the order that their keeper stored them in.
class LoadFinder {
 public:
  // Those from `first` to `end`. Threads may do this at once for contacts of different keepers.
  void recall(const SolverData& data, std::span<Contact> contacts, std::size_t first, std::size_t end) {
    static constexpr ContactLoad kNone;
    const auto impulse_per_newton = static_cast<float>(data.substep_seconds * data.substep_seconds);
    const float per_stiffness = 1 / data.stiffness;
    for (std::size_t i = first; i < end; ++i) {
      if (i + kContactsAhead < contacts.size())
        prefetch(ahead_[keeper_of(contacts[i + kContactsAhead], data)].next, 2);
      Contact& contact = contacts[i];
      const std::uint32_t keeper = keeper_of(contact, data);
      const std::uint64_t key = contact.load.key;
      Ahead& ahead = ahead_[keeper];
      const ContactLoad* found = ahead.next;
      if (found != ahead.end && found->key == key) {
        ++ahead.next;
      } else {
        const std::span<const ContactLoad> loads = data.last_loads[keeper];
        const auto at = loads.size() < ContactLoad::kFewestInOrder
                            ? std::ranges::find(loads, key, &ContactLoad::key)
                            : std::ranges::lower_bound(loads, key, {}, &ContactLoad::key);
        const bool is_there = at != loads.end() && at->key == key;
        found = is_there ? &*at : &kNone;
        if (is_there) ahead.next = found + 1;
      }
      contact.load = {key,
                      found->normal * impulse_per_newton,
                      found->tangent * impulse_per_newton,
                      found->lever,
                      found->slipped,
                      found->overlap * per_stiffness,
                      found->slip};
    }
  }

  // Before the contacts of a new list.
  void rewind(const SolverData& data) {
    ahead_.resize(data.last_loads.size());
    for_each_share(ahead_.size(), kLeastSharedBodies, [&](Block share) {
      for (std::size_t i = share.begin; i < share.end; ++i)
        ahead_[i] = {data.last_loads[i].data(), data.last_loads[i].data() + data.last_loads[i].size()};
    });
  }

 private:
  // A keeper's loads that come after the last that was found.
  struct Ahead {
    const ContactLoad* next = nullptr;
    const ContactLoad* end = nullptr;
  };

  std::vector<Ahead> ahead_;
};

}  // namespace weft::physics

#pragma once

#include <array>
#include <vector>

#include "physics/constraints/batches.hpp"
#include "physics/constraints/colouring.hpp"

namespace weft::physics {

// Steady contacts, in batches of one group, colour and form. The caller says what a group is, and has each
// solved when it likes.
class ContactBatches {
 public:
  using Batch = ContactBatch<kBlock>;
  static constexpr std::uint32_t kMostGroups = Regions::kMost;

  // A contact, with its slots as its batch is to have them.
  struct alignas(16) Entry {
    std::uint32_t contact;
    Offset a;
    Offset b;
  };

  void clear();
  [[gnu::always_inline]] void add(std::uint32_t group, std::uint32_t colour, ContactForm form,
                                  const Entry& entry) {
    const auto run =
        static_cast<RunIndex>(group * kRunsPerGroup + colour * kBatchForms + static_cast<std::size_t>(form));
    std::vector<Entry>& entries = entries_[run];
    if (entries.size() % kBlock == 0) begin_batch(run);
    entries.push_back(entry);
  }
  // Notes each contact's lane in `lanes`. The lanes that are left over hold the `idle` quad against itself.
  void lay_out(Offset idle, std::span<std::uint32_t> lanes);

  // Of the groups from `first` to `end`.
  void prepare(std::uint32_t first, std::uint32_t end, kernels::ContactSource source, QuadArrays slots);
  void solve(std::uint32_t group, QuadArrays slots);

  std::size_t contacts(std::uint32_t group) const { return groups_[group].contacts; }
  std::span<Batch> batches(std::uint32_t group) {
    return std::span(batches_).subspan(groups_[group].first_batch, groups_[group].batches);
  }
  Batch& batch_of(std::uint32_t lane) { return batches_[lane / kBlock]; }
  const Batch& batch_of(std::uint32_t lane) const { return batches_[lane / kBlock]; }

  std::size_t bytes() const;

 private:
  // A run is the batches of one group, colour and form.
  using RunIndex = std::uint16_t;
  static constexpr std::size_t kRunsPerGroup = Colouring::kColours * kBatchForms;

  struct Group {
    std::uint32_t contacts = 0;
    // In `runs_` and in `batches_`.
    std::uint32_t first_run = 0;
    std::uint32_t runs = 0;
    std::uint32_t first_batch = 0;
    std::uint32_t batches = 0;
  };

  static ContactForm form_of_run(RunIndex run) { return static_cast<ContactForm>(run % kBatchForms); }
  void begin_batch(RunIndex run);

  // Each is by run.
  std::array<std::vector<Entry>, kMostGroups * kRunsPerGroup> entries_;
  std::array<std::uint32_t, kMostGroups * kRunsPerGroup> next_batches_{};
  // Those that have any contact.
  std::vector<RunIndex> runs_;
  // The run of each batch, in the order in which they were begun, which is about that of their contacts.
  std::vector<RunIndex> begun_;
  std::array<Group, kMostGroups> groups_;
  std::vector<Batch> batches_;
  std::size_t entry_bytes_ = 0;
};

}  // namespace weft::physics

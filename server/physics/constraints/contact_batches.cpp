#include "physics/constraints/contact_batches.hpp"

#include "physics/footprint.hpp"

namespace weft::physics {

std::size_t ContactBatches::bytes() const { return footprint::of(batches_, begun_) + entry_bytes_; }

void ContactBatches::clear() {
  for (const RunIndex run : runs_) entries_[run].clear();
  runs_.clear();
  begun_.clear();
  groups_ = {};
}

void ContactBatches::begin_batch(RunIndex run) {
  std::vector<Entry>& entries = entries_[run];
  if (entries.empty()) runs_.push_back(run);
  begun_.push_back(run);
  if (const std::size_t room = entries.capacity(); entries.size() == room) {
    entries.reserve(std::max<std::size_t>(2 * room, kBlock));
    entry_bytes_ += (entries.capacity() - room) * sizeof(Entry);
  }
}

void ContactBatches::lay_out(Offset idle, std::span<std::uint32_t> lanes) {
  if (batches_.size() < begun_.size()) batches_.resize(begun_.size());
  std::ranges::sort(runs_);
  std::uint32_t lane = 0;
  const auto put = [&](const Entry& entry) {
    Batch& batch = batch_of(lane);
    batch.a[lane % kBlock] = entry.a;
    batch.b[lane % kBlock] = entry.b;
    batch.source[lane % kBlock] = offset_of<Contact>(entry.contact);
    ++lane;
  };
  for (std::uint32_t i = 0; i < runs_.size(); ++i) {
    const std::vector<Entry>& entries = entries_[runs_[i]];
    Group& group = groups_[runs_[i] / kRunsPerGroup];
    if (group.runs == 0) group = {.first_run = i, .first_batch = lane / kBlock};
    next_batches_[runs_[i]] = lane / kBlock;
    for (const Entry& entry : entries) {
      lanes[entry.contact] = lane;
      put(entry);
    }
    while (lane % kBlock != 0) put({entries.back().contact, idle, idle});
    ++group.runs;
    group.contacts += static_cast<std::uint32_t>(entries.size());
    group.batches = lane / kBlock - group.first_batch;
  }
}

void ContactBatches::prepare(std::uint32_t first, std::uint32_t end, kernels::ContactSource source,
                             QuadArrays slots) {
  for (const RunIndex run : begun_) {
    if (run >= first * kRunsPerGroup && run < end * kRunsPerGroup)
      kernels::prepare_contacts(batches_[next_batches_[run]++], form_of_run(run), source, slots);
  }
}

void ContactBatches::solve(std::uint32_t group, QuadArrays slots) {
  std::span<Batch> left = batches(group);
  for (const RunIndex run : std::span(runs_).subspan(groups_[group].first_run, groups_[group].runs)) {
    const std::size_t count = block_count(entries_[run].size(), kBlock);
    kernels::solve_contacts(left.first(count), form_of_run(run), slots);
    left = left.subspan(count);
  }
}

}  // namespace weft::physics

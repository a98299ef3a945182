#include "rooms/storage/disk_budget.hpp"

#include <spdlog/spdlog.h>

#include "core/refusal.hpp"

namespace weft::rooms {

bool DiskBudget::has_room(Use use, std::uint64_t bytes) const {
  return used() + bytes < (use == Use::new_data ? limit_ - limit_ / 8 : limit_);
}

void DiskBudget::check(Use use, std::uint64_t bytes) const {
  if (has_room(use, bytes)) return;
  refuse(ErrorCode::over_limit,
         "the server's limit of {} MB of storage (--disk-mb) has no room for {}; scene.delete and "
         "room.delete make some",
         limit_ >> 20U, use == Use::new_data ? "another room or save" : "this change");
}

void DiskBudget::measure(store::Store& store) {
  const std::scoped_lock lock(measuring_);
  try {
    stored_ = store.size();
  } catch (const store::Error& error) {
    spdlog::debug("the store's size is not known: {}", error.what());
  }
}

}  // namespace weft::rooms

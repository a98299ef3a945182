#include "rooms/storage/tenancy.hpp"

#include <spdlog/spdlog.h>

namespace weft::rooms {

Standing Tenancy::standing() const {
  if (ended_) return Standing::lost;
  if (std::chrono::steady_clock::now() < valid_until_.load())
    return trouble() ? Standing::down : Standing::ok;
  return store_trouble_->cause() ? Standing::frozen : Standing::unsure;
}

std::optional<std::string> Tenancy::trouble() const {
  auto cause = store_trouble_->cause();
  return cause ? cause : own_trouble_.cause();
}

void Tenancy::set_trouble(const std::optional<std::string>& cause) {
  if (!own_trouble_.set(cause)) return;
  if (cause) {
    spdlog::error("room {} cannot be saved: {}", lease_.room, *cause);
  } else {
    spdlog::info("room {} is being saved again", lease_.room);
  }
}

void Tenancy::lose() {
  if (!ended_.exchange(true)) spdlog::warn("room {} has passed to another server", lease_.room);
}

}  // namespace weft::rooms

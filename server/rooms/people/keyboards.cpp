#include "rooms/people/keyboards.hpp"

#include <set>

#include "rooms/limits/server.hpp"

namespace weft::rooms {

void Keyboards::set(const std::shared_ptr<Client>& client, std::vector<std::string> keys, Time now) {
  std::erase_if(holders_, [&](const Holder& holder) {
    const Client& other = *holder.client;
    return other.over_http ? client->over_http && other.person->handle == client->person->handle
                           : &other == client.get();
  });
  if (keys.empty()) return;
  holders_.push_back({client, std::move(keys), client->over_http ? now + limits::kHttpGrabTime : kNever});
}

void Keyboards::abandon(const Client& client) {
  for (Holder& holder : holders_) {
    if (holder.client.get() == &client) holder.expires = Time::min();
  }
}

bool Keyboards::drop_abandoned(const std::function<bool(const Person&)>& may_hold, Time now) {
  return std::erase_if(holders_, [&](const Holder& holder) {
           const bool gone = !holder.client->over_http && !holder.client->socket;
           return gone || holder.expires <= now || !may_hold(*holder.client->person);
         }) > 0;
}

std::vector<std::string> Keyboards::held() const {
  std::set<std::string> all;
  for (const Holder& holder : holders_) all.insert(holder.keys.begin(), holder.keys.end());
  return {all.begin(), all.end()};
}

}  // namespace weft::rooms

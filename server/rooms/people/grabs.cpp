#include "rooms/people/grabs.hpp"

namespace weft::rooms {

void Grabs::observe(const world::Edit& edit, const std::shared_ptr<Client>& client, Time now) {
  // Whoever drags a grab takes it along, so that it outlives the dead socket of someone who has reconnected.
  const Owner owner{client, client->over_http ? now + limits::kHttpGrabTime : kNever};
  if (const auto* grab = std::get_if<world::edit::Grab>(&edit)) owners_[grab->grab] = owner;
  if (const auto* stir = std::get_if<world::edit::Stir>(&edit)) owners_[stir->grab] = owner;
  if (const auto* drag = std::get_if<world::edit::Drag>(&edit)) owners_[drag->grab] = owner;
}

bool Grabs::held_by(GrabId grab, const Person& person) const {
  const auto found = owners_.find(grab);
  return found != owners_.end() && found->second.client->person->handle == person.handle;
}

void Grabs::abandon(const Client& client) {
  for (auto& [grab, owner] : owners_) {
    if (owner.client.get() == &client) owner.expires = Time::min();
  }
}

std::vector<GrabId> Grabs::find_abandoned(const world::World& world,
                                          const std::function<bool(const Person&)>& may_hold, Time now) {
  std::erase_if(owners_, [&](const auto& entry) { return !world.has_grab(entry.first); });
  std::vector<GrabId> abandoned;
  for (const auto& [grab, owner] : owners_) {
    const bool gone = !owner.client->over_http && !owner.client->socket;
    if (gone || owner.expires <= now || !may_hold(*owner.client->person)) abandoned.push_back(grab);
  }
  return abandoned;
}

std::vector<snapshot::GrabOwner> Grabs::owners() const {
  std::vector<snapshot::GrabOwner> owners;
  owners.reserve(owners_.size());
  for (const auto& [grab, owner] : owners_) owners.push_back({grab, owner.client->person->id});
  return owners;
}

}  // namespace weft::rooms

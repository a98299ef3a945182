#include "rooms/people/grabs.hpp"

namespace weft::rooms {

void Grabs::observe(const world::Edit& edit, const std::shared_ptr<Session>& session, Time now) {
  // Whoever drags a grab takes it along, so that it outlives the dead socket of someone who has reconnected.
  const Hold hold{session, session->over_http ? now + limits::kHttpGrabTime : kNever};
  if (const auto* grab = std::get_if<world::edit::Grab>(&edit)) holds_[grab->grab] = hold;
  if (const auto* drag = std::get_if<world::edit::Drag>(&edit)) holds_[drag->grab] = hold;
}

bool Grabs::held_by(GrabId grab, const Person& person) const {
  const auto found = holds_.find(grab);
  return found != holds_.end() && found->second.session->person->handle == person.handle;
}

void Grabs::abandon(const Session& session) {
  for (auto& [grab, hold] : holds_) {
    if (hold.session.get() == &session) hold.expires = Time::min();
  }
}

std::vector<GrabId> Grabs::sweep(const world::World& world,
                                 const std::function<bool(const Person&)>& may_hold, Time now) {
  std::erase_if(holds_, [&](const auto& entry) { return !world.has_grab(entry.first); });
  std::vector<GrabId> abandoned;
  for (const auto& [grab, hold] : holds_) {
    const bool gone = !hold.session->over_http && !hold.session->socket;
    if (gone || hold.expires <= now || !may_hold(*hold.session->person)) abandoned.push_back(grab);
  }
  return abandoned;
}

std::vector<snapshot::GrabOwner> Grabs::owners() const {
  std::vector<snapshot::GrabOwner> owners;
  owners.reserve(holds_.size());
  for (const auto& [grab, hold] : holds_) owners.push_back({grab, hold.session->person->id});
  return owners;
}

}  // namespace weft::rooms

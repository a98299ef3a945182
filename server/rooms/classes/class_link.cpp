#include "rooms/classes/class_link.hpp"

#include "commands/method.hpp"
#include "rooms/room.hpp"

namespace weft::rooms {

ClassLink::ClassLink(std::string room, std::shared_ptr<Room> lesson)
    : lesson_(std::move(lesson)), classroom_(lesson_->classroom()), listed_{.room = std::move(room)} {}

ClassLink::~ClassLink() {
  if (listed_.state != ListedCopy::State::loaded) return;
  listed_.state = ListedCopy::State::unloaded;
  listed_.people = 0;
  classroom_->update(listed_);
}

void ClassLink::report(const People& people, const ConnectedClients& clients) {
  const std::pair revisions(people.revision(), clients.revision());
  const std::optional<CopyOrigin>& origin = people.access().origin;
  if (!origin || std::exchange(revisions_, revisions) == revisions) return;
  std::set<PersonId> present;
  for (const auto& [id, client] : clients.all()) {
    const Person& person = *client->person;
    if (people.role_of(person) >= Role::view && !people.hosts_lesson(person)) present.insert(person.id);
  }
  listed_ = {listed_.room, origin->name, origin->maker, ListedCopy::State::loaded, present.size()};
  classroom_->update(listed_);
}

void ClassLink::leave() {
  listed_.state = ListedCopy::State::unloaded;
  classroom_->remove(listed_.room);
}

}  // namespace weft::rooms

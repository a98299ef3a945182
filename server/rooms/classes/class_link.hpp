#pragma once

#include <memory>
#include <string>
#include <utility>

#include "rooms/people/connected_clients.hpp"
#include "rooms/people/people.hpp"

namespace weft::rooms {

class Room;

// A loaded copy's tie to its lesson, which it keeps loaded. It brings the lesson's rules in, and the copy's
// name and number of people out.
class ClassLink {
 public:
  ClassLink(std::string room, std::shared_ptr<Room> lesson);
  ClassLink(const ClassLink&) = delete;
  ClassLink& operator=(const ClassLink&) = delete;
  ~ClassLink();

  Classroom& classroom() const { return *classroom_; }
  void report(const People& people, const ConnectedClients& clients);
  // Takes the copy off the lesson's list for good.
  void leave();

 private:
  std::shared_ptr<Room> lesson_;
  std::shared_ptr<Classroom> classroom_;
  ListedCopy listed_;
  // Of the people and of the clients, when they were last reported.
  std::optional<std::pair<std::uint64_t, std::uint64_t>> revisions_;
};

}  // namespace weft::rooms

#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "rooms/people/client.hpp"

namespace weft::rooms {

// Who holds which keys of the keyboard. The world knows only that a key is held by somebody.
class Keyboards {
 public:
  // Replaces what this socket holds, or over HTTP what this person does.
  void set(const std::shared_ptr<Client>& client, std::vector<std::string> keys, Time now);
  // Its keys count as abandoned from now on.
  void abandon(const Client& client);
  // Lets go of the keys that nobody is behind any more, and tells whether there were any.
  bool drop_abandoned(const std::function<bool(const Person&)>& may_hold, Time now);
  void clear() { holders_.clear(); }

  // Sorted, and each once.
  std::vector<std::string> held() const;

 private:
  struct Holder {
    std::shared_ptr<Client> client;
    std::vector<std::string> keys;
    Time expires = kNever;
  };

  std::vector<Holder> holders_;
};

}  // namespace weft::rooms

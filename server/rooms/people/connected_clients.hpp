#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string_view>

#include "commands/json.hpp"
#include "rooms/people/client.hpp"
#include "snapshot/broadcast.hpp"

namespace weft::rooms {

SharedBytes notification(std::string_view method, const commands::Json& params);
SharedBytes notification_of_text(std::string_view method, std::string_view params);

// A room's clients that have a socket, and the stream of snapshots to those that asked for it.
class ConnectedClients {
 public:
  using ById = std::map<ClientId, std::shared_ptr<Client>>;

  void join(const std::shared_ptr<Client>& client);
  void leave(Client& client);

  void start_stream(const Client& client, int rate);
  void stop_stream(const Client& client);
  void notify_viewers(const SharedBytes& text) const;
  // Nothing hides it.
  void set_cursor(const Client& client, std::optional<Vec2> at);
  // Keeps it until the socket closes or holds another. Over the room's budget, other sockets lose theirs.
  void hold(Client& client, ForkSource source);
  void drop_held(Client& client);
  std::size_t held_bytes() const { return held_bytes_; }

  const ById& all() const { return all_; }
  // Those that stream.
  const ById& viewers() const { return viewers_; }
  // One a person.
  std::vector<snapshot::Cursor> cursors() const;
  // Sockets are dealt to the network threads in turn, so one viewer's stands for all.
  Clock::duration write_delay() const;
  snapshot::Broadcast& broadcast() { return broadcast_; }
  // Rises when a socket comes or goes, or starts its stream.
  std::uint64_t revision() const { return revision_; }

 private:
  ById all_;
  ById viewers_;
  std::map<ClientId, snapshot::Cursor> cursors_;
  snapshot::Broadcast broadcast_;
  std::size_t held_bytes_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace weft::rooms

#pragma once

#include <map>
#include <memory>
#include <string_view>

#include "commands/json.hpp"
#include "rooms/people/session.hpp"
#include "snapshot/broadcast.hpp"

namespace weft::rooms {

SharedBytes notification(std::string_view method, const commands::Json& params);

// A room's sockets, and the stream of snapshots to those that asked for it.
class Audience {
 public:
  using Sessions = std::map<SessionId, std::shared_ptr<Session>>;

  void join(const std::shared_ptr<Session>& session);
  void leave(Session& session);

  void start_stream(const Session& session, int rate);
  void stop_stream(const Session& session);
  void notify_viewers(const SharedBytes& text) const;
  // Keeps it until the socket closes or holds another. Over the room's budget, other sockets lose theirs.
  void hold(Session& session, Moment moment);

  const Sessions& sockets() const { return sockets_; }
  // The sockets that stream.
  const Sessions& viewers() const { return viewers_; }
  // One a person.
  std::vector<snapshot::Cursor> cursors() const;
  snapshot::Broadcast& broadcast() { return broadcast_; }
  // Rises when a socket comes or goes, or starts its stream.
  std::uint64_t revision() const { return revision_; }

 private:
  Sessions sockets_;
  Sessions viewers_;
  snapshot::Broadcast broadcast_;
  std::uint64_t revision_ = 0;
};

}  // namespace weft::rooms

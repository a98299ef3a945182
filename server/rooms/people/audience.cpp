#include "rooms/people/audience.hpp"

#include <algorithm>

#include "core/limits/access.hpp"
#include "core/limits/stream.hpp"

namespace weft::rooms {

SharedBytes notification(std::string_view method, const commands::Json& params) {
  return share(
      fmt::format(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", method, commands::dump_json(params)));
}

void Audience::join(const std::shared_ptr<Session>& session) {
  sockets_.emplace(session->id, session);
  ++revision_;
}

void Audience::leave(Session& session) {
  broadcast_.forget(session.id);
  session.socket.reset();
  session.held.reset();
  viewers_.erase(session.id);
  sockets_.erase(session.id);
  ++revision_;
}

void Audience::start_stream(const Session& session, int rate) {
  broadcast_.start(session.id, rate,
                   [socket = session.socket](const SharedBytes& frame) { socket->send_snapshot(frame); });
  viewers_.emplace(session.id, sockets_.at(session.id));
  ++revision_;
}

void Audience::stop_stream(const Session& session) {
  broadcast_.stop(session.id);
  viewers_.erase(session.id);
}

void Audience::notify_viewers(const SharedBytes& text) const {
  for (const auto& [id, viewer] : viewers_) viewer->socket->send_notification(text);
}

void Audience::hold(Session& session, Moment moment) {
  const auto size = [](const Moment& each) { return each.world->size() + each.start->size(); };
  std::size_t total = size(moment);
  session.held.reset();
  for (const auto& [id, other] : sockets_) {
    if (!other->held) continue;
    if (total + size(*other->held) > limits::kHeldMomentBytes) {
      other->held.reset();
    } else {
      total += size(*other->held);
    }
  }
  session.held = std::move(moment);
}

std::vector<snapshot::Cursor> Audience::cursors() const {
  std::vector<snapshot::Cursor> cursors;
  for (const auto& [id, session] : sockets_) {
    if (cursors.size() == limits::kMaxCursors) break;
    if (!session->cursor) continue;
    const PersonId person = session->person->id;
    if (std::ranges::count(cursors, person, &snapshot::Cursor::person) == 0) {
      cursors.push_back({person, *session->cursor});
    }
  }
  return cursors;
}

}  // namespace weft::rooms

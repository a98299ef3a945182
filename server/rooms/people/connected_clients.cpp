#include "rooms/people/connected_clients.hpp"

#include <algorithm>

#include "rooms/limits/access.hpp"
#include "snapshot/limits.hpp"

namespace weft::rooms {

SharedBytes notification(std::string_view method, const commands::Json& params) {
  return notification_of_text(method, commands::dump_json(params));
}

SharedBytes notification_of_text(std::string_view method, std::string_view params) {
  return share(fmt::format(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", method, params));
}

void ConnectedClients::join(const std::shared_ptr<Client>& client) {
  all_.emplace(client->id, client);
  ++revision_;
}

void ConnectedClients::leave(Client& client) {
  broadcast_.forget(client.id);
  client.socket.reset();
  drop_held(client);
  cursors_.erase(client.id);
  viewers_.erase(client.id);
  all_.erase(client.id);
  ++revision_;
}

void ConnectedClients::start_stream(const Client& client, int rate) {
  broadcast_.start(client.id, rate,
                   [socket = client.socket](const SharedBytes& bytes) { socket->send_snapshot(bytes); });
  viewers_.emplace(client.id, all_.at(client.id));
  ++revision_;
}

void ConnectedClients::stop_stream(const Client& client) {
  broadcast_.stop(client.id);
  viewers_.erase(client.id);
}

void ConnectedClients::notify_viewers(const SharedBytes& text) const {
  for (const auto& [id, viewer] : viewers_) viewer->socket->send_notification(text);
}

void ConnectedClients::set_cursor(const Client& client, std::optional<Vec2> at) {
  if (at && all_.contains(client.id)) {
    cursors_[client.id] = {client.person->id, *at};
  } else {
    cursors_.erase(client.id);
  }
}

void ConnectedClients::hold(Client& client, ForkSource source) {
  drop_held(client);
  held_bytes_ += source.bytes();
  for (auto other = all_.rbegin(); other != all_.rend() && held_bytes_ > limits::kHeldMomentBytes; ++other) {
    drop_held(*other->second);
  }
  client.held = std::move(source);
}

void ConnectedClients::drop_held(Client& client) {
  if (client.held) held_bytes_ -= client.held->bytes();
  client.held.reset();
}

Clock::duration ConnectedClients::write_delay() const {
  return viewers_.empty() ? Clock::duration() : viewers_.begin()->second->socket->write_delay();
}

std::vector<snapshot::Cursor> ConnectedClients::cursors() const {
  std::vector<snapshot::Cursor> cursors;
  for (const auto& [id, cursor] : cursors_) {
    if (cursors.size() == limits::kMaxCursors) break;
    if (std::ranges::count(cursors, cursor.person, &snapshot::Cursor::person) == 0) cursors.push_back(cursor);
  }
  return cursors;
}

}  // namespace weft::rooms

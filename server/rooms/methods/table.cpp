#include "rooms/methods/table.hpp"

#include <algorithm>
#include <initializer_list>
#include <iterator>

#include "rooms/limits/storage.hpp"
#include "rooms/methods/room_context.hpp"
#include "rooms/replacing.hpp"

namespace weft::rooms {
namespace {

bool is_one_of(const commands::Method& method, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, method.name) != names.end();
}

}  // namespace

const std::vector<commands::Method>& method_table() {
  static const std::vector<commands::Method> table = [] {
    std::vector<commands::Method> rows;
    for (const auto part : {commands::world_methods, time_rows, access_rows, role_rows, admin_rows,
                            storage_rows, copy_rows, presence_rows, stream_rows}) {
      std::ranges::move(part(), std::back_inserter(rows));
    }
    return rows;
  }();
  return table;
}

const commands::Method& find_method(std::string_view name) {
  return commands::find_method(method_table(), name);
}

bool interrupts_step(const commands::Method& method) {
  return is_one_of(method, {"world.pause", "world.reset", "scene.load", "history.seek"});
}

bool is_out_of_band(const commands::Method& method) {
  return is_one_of(method, {"ping", "cursor.move", "stream.ack"});
}

bool shows_key(const commands::Method& method) { return method.name == "auth"; }

bool gives_new_keys(const commands::Method& method) {
  return is_one_of(method, {"room.create", "room.replace_keys"});
}

bool replaces_world(const commands::Method& method) {
  return is_one_of(method, {"world.reset", "scene.load", "history.seek", "undo"});
}

bool needs_no_space(const commands::Method& method) {
  return method.role == Role::host ||
         is_one_of(method, {"world.pause", "world.resume", "world.step", "object.remove", "scene.delete"});
}

bool replies_at_once(const commands::Method& method) {
  return method.effect == commands::Effect::motion || is_out_of_band(method);
}

Client& RoomContext::socket_client() {
  if (client_->socket) return *client_;
  refuse(ErrorCode::invalid_request, "this method works only over a WebSocket: connect to /r/{}/ws",
         room_.name);
}

void RoomContext::apply(world::Edit edit) {
  room_.apply(edit);
  room_.grabs.observe(edit, client_, Clock::now());
}

void RoomContext::replace(world::edit::Replace edit, commands::Replacement cause) {
  replace_and_keep(room_, edit, cause, person());
}

std::vector<std::string> RoomContext::saved_scene_names() const {
  return room_.simulation.journal().save_names();
}

std::vector<commands::ReplacedWorld> RoomContext::replaced_worlds() const {
  std::vector<commands::ReplacedWorld> worlds;
  std::ranges::transform(room_.simulation.journal().automatic_saves().newest_first(),
                         std::back_inserter(worlds), &AutomaticSave::about);
  return worlds;
}

commands::SavedScene RoomContext::saved_scene(std::string_view name) const {
  const Journal& journal = room_.simulation.journal();
  if (std::optional<Bytes> saved = journal.read_save(std::string(name))) return {share(std::move(*saved))};
  const AutomaticSave* save = journal.automatic_saves().find(name);
  if (save == nullptr) return {};
  return {share(decompress(*save->world, limits::kMaxRecordBytes)),
          share(decompress(*save->start, limits::kMaxRecordBytes))};
}

const std::vector<commands::Method>& RoomContext::methods() const { return method_table(); }

}  // namespace weft::rooms

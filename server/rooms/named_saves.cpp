#include "rooms/named_saves.hpp"

#include <nlohmann/json.hpp>

namespace weft::rooms {

void write_named_save(RoomState& room, const std::string& name, SharedBytes compressed) {
  Journal& journal = room.simulation.journal();
  if (journal.saves().size() >= limits::kSaves && !journal.saves().contains(name)) {
    refuse(ErrorCode::over_limit, "a room may have {} saves; scene.delete one first", limits::kSaves);
  }
  if (journal.save_bytes() + compressed->size() > limits::kSaveBytes) {
    refuse(ErrorCode::over_limit, "a room's saves may take {} bytes together; scene.delete one first",
           limits::kSaveBytes);
  }
  journal.disk().check(DiskBudget::Use::new_data, compressed->size());
  journal.write_save(name, std::move(compressed), room.simulation.world_session());
  announce_saves(room);
}

void save_world_as(RoomState& room, const std::string& name) {
  reserve_memory(room.simulation.world().memory_bytes());
  world::World saved = room.simulation.world();
  saved.drop_grabs();
  saved.set_scene({name, saved.scene().presentation});
  write_named_save(room, name, share(compress(saved.save())));
}

void announce_saves(const RoomState& room) {
  room.clients.notify_viewers(notification("scenes.changed", commands::Json::object()));
}

}  // namespace weft::rooms

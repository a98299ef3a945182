// Deleting and listing rooms.

#include "rooms/directory.hpp"
#include "rooms/methods/vocabulary.hpp"

namespace weft::rooms {
namespace {

struct ListParams {
  std::string after;
  int limit = limits::kListedRooms;
};

Json delete_room(RoomContext& context, const NoParams& /*params*/) {
  context.room().erase();
  return Json::object();
}

Json rooms_json(const Services& services, const ListParams& params) {
  const auto most = static_cast<std::size_t>(params.limit);
  std::map<std::string, Json> rooms;
  const auto entry = [&](const std::string& name) -> Json& {
    return rooms.try_emplace(name, Json{{"room", name}, {"bytes", 0}, {"loaded", false}, {"sockets", 0}})
        .first->second;
  };
  for (const store::RoomInfo& stored : services.storage.list(params.after, most + 1)) {
    entry(stored.name).update({{"bytes", stored.bytes}, {"used", stored.used}});
  }
  for (const auto& [name, load] : services.directory.loaded()) {
    if (name <= params.after) continue;
    entry(name).update({{"loaded", true}, {"sockets", load.sockets}, {"memory", load.memory_bytes}});
  }

  Json result{{"rooms", Json::array()}};
  for (auto& [name, room] : rooms) {
    if (result["rooms"].size() == most) {
      result["next"] = Json(result["rooms"].back()["room"]);
      break;
    }
    result["rooms"].push_back(std::move(room));
  }
  return result;
}

commands::Deferred list_rooms(RoomContext& context, const ListParams& params) {
  if (!context.person().grants.admin) {
    refuse(ErrorCode::forbidden, "room.list needs the server's admin key (--admin-key)");
  }
  return [&services = context.room().services, params] {
    return commands::dump_json(rooms_json(services, params));
  };
}

Json list_schema() {
  const Json room = output_schema(
      {{"room", "string", "Its name."},
       {"bytes", "integer", "What it takes in the store; 0 if it was never edited."},
       {"loaded", "boolean", "Whether this server has it in memory."},
       {"sockets", "integer", "Its open sockets on this server."},
       {"used", "integer", "When it was last stored or unloaded, in seconds since 1970.", false},
       {"memory", "integer", "The bytes that it counts for while it is loaded.", false}});
  return output_schema({{"rooms", commands::array_schema(room), "By name."},
                        {"next", "string", "If there are more: `after` for the next call.", false}});
}

}  // namespace

std::vector<Method> admin_rows() {
  return {
      method({"room.delete", "Deletes this room for good, with its saves and keys, and closes its sockets.",
              Role::host, Effect::edit, output_schema({})},
             Record<NoParams>{}, delete_room),
      method({"room.list", "The server's rooms, stored or loaded. For the admin alone, from any room.",
              Role::host, Effect::none, list_schema()},
             Record<ListParams>{field("after", &ListParams::after, types::text(limits::kRoomNameBytes),
                                      "Begins after this name."),
                                field("limit", &ListParams::limit, types::integer({1, limits::kListedRooms}),
                                      "How many at most.")},
             list_rooms),
  };
}

}  // namespace weft::rooms

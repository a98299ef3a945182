#include "rooms/directory.hpp"
#include "rooms/limits/access.hpp"
#include "rooms/methods/vocabulary.hpp"

namespace weft::rooms {
namespace {

struct AuthParams {
  std::string key;
};

struct CheckParams {
  std::vector<std::string> keys;
};

struct AccessParams {
  AccessMode access = AccessMode::open;
};

struct EditingParams {
  Editing editing = Editing::all;
};

struct ForkParams {
  std::string to;
  std::optional<Tick> tick;
  std::optional<AccessMode> access;
  bool held = false;
};

struct HoldParams {
  std::optional<Tick> tick;
};

Json keys_json(const Keys& keys) {
  return {{"host_key", keys.host}, {"edit_key", keys.guest.edit}, {"view_key", keys.guest.view}};
}

Json authenticate(RoomContext& context, const AuthParams& params) {
  if (!context.room().people.present_key(context.client(), params.key)) {
    refuse(ErrorCode::forbidden, "that key is not one of this room's; its host may have replaced the keys");
  }
  context.client().wrong_key = false;
  return {{"role", commands::role_name(context.room().role_of(context.person()))}};
}

std::string_view key_kind(const Grants& grants) {
  if (grants.admin) return "admin";
  return commands::role_name(grants.lesson_key_hash.empty() ? grants.by_key : Role::host);
}

Json check_access(RoomContext& context, const CheckParams& params) {
  const RoomState& room = context.room();
  const Role role = room.role_of(context.person());
  Json result{{"role", commands::role_name(role)}, {"keys", Json::array()}};
  for (const std::string& key : params.keys)
    result["keys"].push_back(key_kind(room.people.grants_of_key(key)));
  if (role != Role::none) return result;
  if (room.reserved()) {
    result["reason"] = "reserved";
  } else {
    result["reason"] = context.person().grants.by_host ? "removed" : "private";
  }
  return result;
}

Json make_caller_host(RoomContext& context, const Keys& keys) {
  // In a copy the caller is host through the lesson, and must not stay one without it.
  if (context.room().people.origin() == nullptr) {
    context.person().grants.by_key = Role::host;
    context.client().secret = keys.host;
  }
  context.room().clients.notify_viewers(notification("keys.changed", Json::object()));
  return keys_json(keys);
}

Json create_room(RoomContext& context, const AccessParams& params) {
  context.room().check_claimable(context.person().grants.admin);
  const Keys keys = Keys::make();
  context.room().people.start_over(params.access, keys);
  return make_caller_host(context, keys);
}

Json replace_keys(RoomContext& context, const NoParams& /*params*/) {
  const Keys keys = Keys::make();
  context.room().people.set_keys(keys);
  return make_caller_host(context, keys);
}

Json get_keys(RoomContext& context, const NoParams& /*params*/) {
  const GuestKeys keys = context.room().people.guest_keys(context.client());
  return {{"edit_key", keys.edit}, {"view_key", keys.view}};
}

Json set_access(RoomContext& context, const AccessParams& params) {
  context.room().people.set_mode(params.access);
  return {{"access", kAccessNames.at(static_cast<std::size_t>(params.access))}};
}

Json set_editing(RoomContext& context, const EditingParams& params) {
  context.room().people.set_editing(params.editing);
  return {{"editing", kEditingNames.at(static_cast<std::size_t>(params.editing))}};
}

ForkSource fork_source_at(RoomContext& context, std::optional<Tick> tick) {
  const world::WorldSession& world_session = context.world_session();
  const Timeline& timeline = context.room().simulation.timeline();
  return {timeline.moment(tick.value_or(world_session.world().tick()), world_session), world_session.start()};
}

Json hold_fork_source(RoomContext& context, const HoldParams& params) {
  Client& client = context.socket_client();
  context.room().clients.drop_held(client);
  reserve_memory(context.world().memory_bytes());
  context.room().clients.hold(client, fork_source_at(context, params.tick));
  context.room().count_memory();
  return {{"tick", params.tick.value_or(context.world().tick())}};
}

ForkSource fork_source(RoomContext& context, const ForkParams& params) {
  if (!params.held) return fork_source_at(context, params.tick);
  if (params.tick) refuse(ErrorCode::invalid_params, "give tick or held, not both");
  const std::optional<ForkSource>& held = context.client().held;
  if (!held) refuse(ErrorCode::not_found, "this socket holds no moment; room.hold keeps one");
  return *held;
}

Json fork_room(RoomContext& context, const ForkParams& params) {
  RoomState& room = context.room();
  if (params.to == room.name) {
    refuse(ErrorCode::already_exists, "the room {} is this one; choose another name", room.name);
  }
  const bool by_admin = context.person().grants.admin;
  check_name_is_claimable(params.to, by_admin, room.services.policy);
  room.simulation.journal().disk().check(DiskBudget::Use::new_data);
  MemoryCharge memory = context.forker().reserve(context.world());
  ForkSource source = fork_source(context, params);
  memory.set(std::max(memory.bytes(), source.bytes()));
  Fork fork{.to = params.to,
            .start = source.start,
            .access = params.access.value_or(room.people.access().mode),
            .by_admin = by_admin};

  Json result{{"room", params.to}};
  const bool has_keys = fork.access != AccessMode::open || room.people.access().has_host();
  if (has_keys) result.update(keys_json(fork.keys.emplace(Keys::make())));
  context.forker().add(
      [&services = room.services, fork, moment = std::move(source.moment),
       text = commands::dump_json(result)] {
        const ChangeOutcome outcome = make_fork(services, fork, moment);
        if (outcome.refusal) throw *outcome.refusal;
        if (!outcome.store_failure) return text;
        if (!fork.keys) throw *outcome.store_failure;
        return with_unsaved_warning(text, *outcome.store_failure);
      },
      std::move(memory), context.answer_later());
  return {};
}

commands::Type<AccessMode> access_type() {
  return types::choice<AccessMode>({kAccessNames.begin(), kAccessNames.end()});
}

Json keys_schema(bool always) {
  return output_schema({{"host_key", "string", "Makes its holder a host.", always},
                        {"edit_key", "string", "Lets its holder edit.", always},
                        {"view_key", "string", "Lets its holder look, plot and export.", always},
                        {"warning", "string",
                         "If the keys could not be stored. They work, but a crash would undo this.", false}});
}

Json guest_keys_schema() {
  return output_schema({{"edit_key", "string", "Lets its holder edit."},
                        {"view_key", "string", "Lets its holder look, plot and export."}});
}

Json check_schema() {
  return output_schema(
      {{"role", "string", "The caller's role."},
       {"keys", commands::array_schema({{"type", "string"}}),
        "For each key: none, view, edit, host or admin."},
       {"reason", "string", "Why the role is none: private, removed, or reserved for the admin.", false}});
}

Json fork_schema() {
  Json schema = output_schema({{"room", "string", "The new room's name."}});
  schema["properties"].update(keys_schema(false)["properties"]);
  return schema;
}

Record<ForkParams> fork_record() {
  return {field("to", &ForkParams::to, room_name_type(), "The new room's name.").required(),
          field("tick", &ForkParams::tick, types::integer<Tick>(kTickRange),
                "A moment of the history. Without it, now."),
          field("access", &ForkParams::access, access_type(), "Without it, this room's."),
          field("held", &ForkParams::held, types::boolean(), "Copies the moment that `room.hold` kept.")};
}

}  // namespace

commands::Type<std::string> room_name_type() {
  commands::Type<std::string> type = types::text(limits::kRoomNameBytes);
  type.allowed = kRoomNameRule;
  type.schema["pattern"] = "^[A-Za-z0-9_-]+$";
  type.read = [](const Json& value, const commands::JsonPath& path) {
    const auto name = value.is_string() ? fold_room_name(value.get_ref<const std::string&>()) : std::nullopt;
    if (!name) path.reject(value, kRoomNameRule);
    return *name;
  };
  return type;
}

std::vector<Method> access_rows() {
  const Record<AccessParams> access{field("access", &AccessParams::access, access_type(),
                                          "open: anyone edits. watch: anyone looks, and key holders edit. "
                                          "private: only key holders look or edit.")
                                        .required()};
  return {
      method({"auth", "Shows a key. Over HTTP, send `Authorization: Bearer KEY`.", Role::none, Effect::none,
              output_schema({{"role", "string", "The caller's role now."}})},
             Record<AuthParams>{field("key", &AuthParams::key, types::text(limits::kKeyBytes),
                                      "One of the room's keys, or the admin key.")
                                    .required()},
             authenticate),
      method({"access.check", "Says what keys would give, without using them, and why a caller is shut out.",
              Role::none, Effect::none, check_schema()},
             Record<CheckParams>{field("keys", &CheckParams::keys,
                                       types::list(types::text(limits::kKeyBytes), limits::kCheckedKeys),
                                       "The keys to check.")},
             check_access),
      method({"room.create", "Makes the caller the host of this room, if nobody has edited it or hosts it.",
              Role::none, Effect::edit, keys_schema(true)},
             access, create_room),
      method({"room.fork",
              "Copies a moment into a new, paused room. It has keys unless it is open and hostless.",
              Role::view, Effect::none, fork_schema()},
             fork_record(), fork_room),
      method({"room.hold", "Keeps a moment for `room.fork`, whatever happens to the room. Sockets only.",
              Role::view, Effect::none, output_schema({{"tick", "integer", "The moment that is held."}})},
             Record<HoldParams>{field("tick", &HoldParams::tick, types::integer<Tick>(kTickRange),
                                      "A moment of the history. Without it, now.")},
             hold_fork_source),
      method({"room.set_access", "Changes what people without a key may do.", Role::host, Effect::edit,
              output_schema({{"access", "string", "As it is now."}})},
             access, set_access),
      method(
          {"room.set_editing",
           "Chooses what editors may do. Copies follow, unless they have their own choice.", Role::host,
           Effect::edit, output_schema({{"editing", "string", "As it is now."}})},
          Record<EditingParams>{field("editing", &EditingParams::editing,
                                      types::choice<Editing>({kEditingNames.begin(), kEditingNames.end()}),
                                      "all: everything. play: only play, grab and use the lesson's sliders.")
                                    .required()},
          set_editing),
      method({"room.get_keys", "Keys to hand out. They are the same each time for one host key or token.",
              Role::host, Effect::edit, guest_keys_schema()},
             Record<NoParams>{}, get_keys),
      method({"room.replace_keys", "Makes new keys. Everyone but the caller loses what the old ones gave.",
              Role::host, Effect::edit, keys_schema(true)},
             Record<NoParams>{}, replace_keys),
  };
}

}  // namespace weft::rooms

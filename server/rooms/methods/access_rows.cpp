#include "rooms/bulletin.hpp"
#include "rooms/directory.hpp"
#include "rooms/methods/vocabulary.hpp"

namespace weft::rooms {
namespace {

struct AuthParams {
  std::string key;
};

struct AccessParams {
  AccessMode access = AccessMode::open;
};

struct ForkParams {
  std::string to;
  std::optional<Tick> tick;
  std::optional<AccessMode> access;
};

struct RoleParams {
  PersonId person = 0;
  Role role = Role::none;
};

Json keys_json(const Keys& keys) {
  return {{"host_key", keys.host}, {"edit_key", keys.edit}, {"view_key", keys.view}};
}

Json authenticate(RoomContext& context, const AuthParams& params) {
  if (!context.room().people.present_key(context.person(), params.key)) {
    refuse(ErrorCode::forbidden, "that key is not one of this room's; its host may have replaced the keys");
  }
  context.session().wrong_key = false;
  return {{"role", commands::role_name(context.room().role_of(context.person()))}};
}

Json create_room(RoomContext& context, const AccessParams& params) {
  context.room().check_claimable(context.person().grants.admin);
  const Keys keys = Keys::make();
  context.room().people.start_over(params.access, keys);
  context.person().grants.by_key = Role::host;
  return keys_json(keys);
}

Json replace_keys(RoomContext& context, const NoParams& /*params*/) {
  const Keys keys = Keys::make();
  context.room().people.set_keys(keys);
  context.person().grants.by_key = Role::host;
  return keys_json(keys);
}

Json set_access(RoomContext& context, const AccessParams& params) {
  context.room().people.set_mode(params.access);
  return {{"access", kAccessNames.at(static_cast<std::size_t>(params.access))}};
}

Person& find_person(const RoomState& room, PersonId id) {
  for (const auto& [session_id, session] : room.audience.sockets()) {
    if (session->person->id == id) return *session->person;
  }
  if (Person* person = room.people.find_remembered(id)) return *person;
  refuse(ErrorCode::not_found, "there is no person {} in this room; room.get lists them", id);
}

Json set_role(RoomContext& context, const RoleParams& params) {
  RoomState& room = context.room();
  Person& person = find_person(room, params.person);
  if (params.role != Role::host && (person.grants.admin || person.grants.by_key == Role::host)) {
    refuse(ErrorCode::forbidden, "person {} holds {}", person.id,
           person.grants.admin ? "the admin key" : "the host key; room.replace_keys takes it back");
  }
  person.grants.by_host = params.role;
  room.people.touch();
  return describe_person(room, person);
}

Json kick(RoomContext& context, const RoleParams& params) {
  Json person = set_role(context, {params.person, Role::none});
  for (const auto& [id, session] : context.room().audience.sockets()) {
    if (session->person->id != params.person) continue;
    session->socket->close(Farewell::removed, "the host has removed you from this room");
  }
  return person;
}

// Runs once the target is open, on any thread.
void hand_over(const Entrance& entrance, Fork fork, const RoomContext::Later& later, std::string result) {
  if (const auto* refusal = std::get_if<Refusal>(&entrance)) return later(*refusal);
  const auto* target = std::get_if<Visit>(&entrance);
  if (target == nullptr) {
    return later(
        Refusal(ErrorCode::already_exists, "that room is in use on another server; choose another name"));
  }
  (*target)->adopt(std::move(fork), [visit = *target, later,
                                     result = std::move(result)](const std::optional<Refusal>& refusal) {
    later(refusal ? Outcome(*refusal) : Outcome(result));
  });
}

Json fork_room(RoomContext& context, const ForkParams& params) {
  RoomState& room = context.room();
  if (params.to == room.name) {
    refuse(ErrorCode::already_exists, "the room {} is this one; choose another name", room.name);
  }
  const world::Stage& stage = context.stage();
  const Tick tick = params.tick.value_or(stage.world().tick());
  Fork fork{.world = {share(room.simulation.timeline().world_at(tick, stage).save()), stage.start(), true},
            .access = params.access.value_or(room.people.access().mode),
            .by_admin = context.person().grants.admin};

  Json result{{"room", params.to}};
  if (fork.access != AccessMode::open || room.people.access().has_host()) {
    result.update(keys_json(fork.keys.emplace(Keys::make())));
  }
  room.services.directory.enter(params.to,
                                [fork, later = context.answer_later(), text = commands::dump_json(result)](
                                    const Entrance& entrance) { hand_over(entrance, fork, later, text); });
  return {};
}

commands::Type<std::string> room_name_type() {
  commands::Type<std::string> type = types::text(limits::kRoomNameBytes);
  type.allowed = kRoomNameRule;
  type.schema["pattern"] = "^[A-Za-z0-9_-]+$";
  type.read = [](const Json& value, const commands::Place& place) {
    const auto name = value.is_string() ? fold_room_name(value.get_ref<const std::string&>()) : std::nullopt;
    if (!name) place.reject(value, kRoomNameRule);
    return *name;
  };
  return type;
}

commands::Type<AccessMode> access_type() {
  return types::choice<AccessMode>({kAccessNames.begin(), kAccessNames.end()});
}

Json keys_schema(bool always) {
  return output_schema({{"host_key", "string", "Makes its holder a host.", always},
                        {"edit_key", "string", "Lets its holder edit.", always},
                        {"view_key", "string", "Lets its holder look, plot and export.", always}});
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
          field("access", &ForkParams::access, access_type(), "Without it, this room's.")};
}

}  // namespace

std::vector<Method> access_rows() {
  const Record<AccessParams> access{
      field("access", &AccessParams::access, access_type(),
            "open: anyone edits. watch: anyone looks, and key holders edit. private: all needs a key.")
          .required()};
  const commands::Field<RoleParams> person =
      field("person", &RoleParams::person,
            types::integer<PersonId>({1, std::numeric_limits<PersonId>::max()}), "As `room.get` lists them.")
          .required();
  const commands::Field<RoleParams> role =
      field("role", &RoleParams::role, types::choice<Role>({"none", "view", "edit", "host"}),
            "It holds whatever the room's access, and over an edit or view key.")
          .required();
  return {
      method({"auth", "Shows a key. Over HTTP, send `Authorization: Bearer KEY`.", Role::none, Effect::none,
              output_schema({{"role", "string", "The caller's role now."}})},
             Record<AuthParams>{field("key", &AuthParams::key, types::text(limits::kKeyBytes),
                                      "One of the room's keys, or the admin key.")
                                    .required()},
             authenticate),
      method({"room.create", "Makes the caller the host of this room, if nobody has edited it or hosts it.",
              Role::none, Effect::edit, keys_schema(true)},
             access, create_room),
      method({"room.fork",
              "Copies a moment into a new, paused room. It has keys unless it is open and hostless.",
              Role::view, Effect::none, fork_schema()},
             fork_record(), fork_room),
      method({"room.set_access", "Changes what people without a key may do.", Role::host, Effect::edit,
              output_schema({{"access", "string", "As it is now."}})},
             access, set_access),
      method({"room.set_role", "Promotes or demotes a person.", Role::host, Effect::edit, person_schema()},
             Record<RoleParams>{person, role}, set_role),
      method({"room.kick", "Closes a person's sockets, and refuses their token from now on.", Role::host,
              Effect::edit, person_schema()},
             Record<RoleParams>{person}, kick),
      method({"room.replace_keys", "Makes new keys. Everyone but the caller loses what the old ones gave.",
              Role::host, Effect::edit, keys_schema(true)},
             Record<NoParams>{}, replace_keys),
  };
}

}  // namespace weft::rooms

#include "rooms/methods/vocabulary.hpp"
#include "rooms/status_notifier.hpp"

namespace weft::rooms {
namespace {

struct RoleParams {
  PersonId person = 0;
  Role role = Role::none;
};

Person& find_person(const RoomState& room, PersonId id) {
  for (const auto& [client_id, client] : room.clients.all()) {
    if (client->person->id == id) return *client->person;
  }
  if (Person* person = room.people.find_remembered(id)) return *person;
  refuse(ErrorCode::not_found, "there is no person {} in this room; room.get lists them", id);
}

Json announce_role(RoomState& room, const Person& person) {
  room.people.mark_changed();
  const SharedBytes text = notification("roles.changed", Json::object());
  for (const auto& [id, viewer] : room.clients.viewers()) {
    if (room.role_of(*viewer->person) == Role::host) viewer->socket->send_notification(text);
  }
  return describe_person(room, person);
}

Json set_role(RoomContext& context, const RoleParams& params) {
  RoomState& room = context.room();
  Person& person = find_person(room, params.person);
  if (params.role != Role::host && (person.grants.admin || person.grants.by_key == Role::host)) {
    refuse(ErrorCode::forbidden, "person {} holds {}", person.id,
           person.grants.admin ? "the admin key" : "the host key; room.replace_keys takes it back");
  }
  if (params.role == Role::host && room.people.origin() != nullptr)
    refuse(ErrorCode::forbidden, "a copy's hosts are those of its lesson; make them a host there");
  if (room.people.hosts_lesson(person))
    refuse(ErrorCode::forbidden, "person {} is a host of this copy's lesson", person.id);
  person.grants.by_host = params.role;
  return announce_role(room, person);
}

Json kick(RoomContext& context, const RoleParams& params) {
  Json person = set_role(context, {params.person, Role::none});
  for (const auto& [id, client] : context.room().clients.all()) {
    if (client->person->id != params.person) continue;
    client->socket->close(CloseCode::removed, "the host has removed you from this room");
  }
  return person;
}

Json readmit(RoomContext& context, const RoleParams& params) {
  RoomState& room = context.room();
  Person& person = find_person(room, params.person);
  if (person.grants.by_host == Role::none) {
    person.grants.by_host.reset();
    if (room.people.role_of(person) == Role::none) person.grants.by_host = Role::view;
  }
  return announce_role(room, person);
}

Json get_roles(RoomContext& context, const NoParams& /*params*/) {
  Json people = Json::array();
  for (const Person* person : context.room().people.with_assigned_roles()) {
    people.push_back(describe_person(context.room(), *person));
  }
  return {{"people", std::move(people)}};
}

}  // namespace

std::vector<Method> role_rows() {
  const commands::Field<RoleParams> person =
      field("person", &RoleParams::person,
            types::integer<PersonId>({1, std::numeric_limits<PersonId>::max()}), "As `room.get` lists them.")
          .required();
  const commands::Field<RoleParams> role =
      field("role", &RoleParams::role, types::choice<Role>({"none", "view", "edit", "host"}),
            "It holds whatever the room's access, and over an edit or view key.")
          .required();
  return {
      method({"room.set_role", "Promotes or demotes a person.", Role::host, Effect::edit, person_schema()},
             Record<RoleParams>{person, role}, set_role),
      method({"room.kick", "Closes a person's sockets, and refuses their token until `room.readmit`.",
              Role::host, Effect::edit, person_schema()},
             Record<RoleParams>{person}, kick),
      method(
          {"room.readmit", "Gives a removed person what the access or their key allows, and at least view.",
           Role::host, Effect::edit, person_schema()},
          Record<RoleParams>{person}, readmit),
      method({"room.get_roles", "Everyone whom a host has promoted, demoted or removed, here or away.",
              Role::host, Effect::none,
              output_schema(
                  {{"people", commands::array_schema(person_schema()), "The removed have the role none."}})},
             Record<NoParams>{}, get_roles),
  };
}

}  // namespace weft::rooms

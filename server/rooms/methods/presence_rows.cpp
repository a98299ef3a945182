#include <qrencode.h>

#include <algorithm>

#include "core/limits/forces.hpp"
#include "rooms/methods/vocabulary.hpp"
#include "rooms/status_notifier.hpp"

namespace weft::rooms {
namespace {

struct PersonParams {
  std::optional<std::string> name;
  std::optional<std::string> color;
};

struct CursorParams {
  std::optional<Vec2> at;
};

struct HeldKeysParams {
  std::vector<std::string> keys;
};

struct QrParams {
  std::string text;
};

Json get_room(RoomContext& context, const NoParams& /*params*/) {
  return describe_room(context.room(), context.person());
}

Json set_person(RoomContext& context, const PersonParams& params) {
  Person& person = context.person();
  if (params.name) context.room().people.rename(person, *params.name);
  if (params.color && !params.color->empty()) person.color = *params.color;
  context.room().people.mark_changed();
  return describe_person(context.room(), person);
}

Json move_cursor(RoomContext& context, const CursorParams& params) {
  context.room().clients.set_cursor(context.socket_client(), params.at);
  return Json::object();
}

Json hold_keys(RoomContext& context, const HeldKeysParams& params) {
  std::vector<std::string> names;
  for (const std::string& key : params.keys) {
    if (!key.empty()) names.push_back(world::key_name(key));
  }
  Keyboards keyboards = context.room().keyboards;
  keyboards.set(context.shared_client(), std::move(names), Clock::now());
  context.room().set_keyboards(std::move(keyboards));
  return {{"held", context.world().controls().keys()}};
}

Json answer_ping(RoomContext& /*context*/, const NoParams& /*params*/) { return Json::object(); }

std::string qr_code_text(const std::string& text) {
  const std::unique_ptr<QRcode, decltype(&QRcode_free)> code(
      QRcode_encodeString8bit(text.c_str(), 0, QR_ECLEVEL_M), QRcode_free);
  if (!code) throw std::bad_alloc();
  const auto size = static_cast<std::size_t>(code->width);
  std::vector<std::string> rows(size);
  for (std::size_t module = 0; module < size * size; ++module) {
    rows[module / size] += (code->data[module] & 1U) != 0 ? '1' : '0';
  }
  return commands::dump_json({{"size", size}, {"rows", rows}});
}

commands::Deferred draw_qr_code(RoomContext& /*context*/, const QrParams& params) {
  if (params.text.size() > limits::kQrTextBytes) {
    refuse(ErrorCode::invalid_params, "text takes {} bytes; a code holds at most {}", params.text.size(),
           limits::kQrTextBytes);
  }
  return [text = params.text] { return qr_code_text(text); };
}

Json room_schema() {
  return output_schema({
      {"room", "string", "Its name."},
      {"you", person_schema(), "The caller."},
      {"access", "string", "open, watch or private."},
      {"editing", "string", "What editors may do: all, or play."},
      {"has_host", "boolean", "Whether it has keys."},
      {"paused", "boolean", "Whether it is paused."},
      {"speed", "number", "Below 1 in slow motion."},
      {"scene", "string", "The name of the scene that was loaded last."},
      {"presentation", "object", "The scene's description, instructions, controls, view and plots."},
      {"settings", "object", "As `world.set` gives them."},
      {"slow", "boolean", "It is too heavy for real time, or in a long `world.step`."},
      {"storage", "string", "ok, down (edits are refused) or off (changes are in memory only)."},
      {"halted", "string", "Why the room gave up a tick and paused itself, or else empty."},
      {"locked", commands::array_schema("integer"), "The ids of the objects that only a host may change."},
      {"urls", commands::array_schema({{"type", "string"}}), "Where others can reach this server."},
      {"origins", commands::array_schema({{"type", "string"}}),
       "The other sites that may frame and call it."},
      {"people", commands::array_schema(person_schema()), "Who has a socket here and may look."},
      {"copy",
       output_schema({{"lesson", "string", "The room that it was made from."},
                      {"name", "string", "Of its pupil or group."}}),
       "Only in a copy of a lesson.", false},
  });
}

}  // namespace

commands::Type<std::string> name_type(std::size_t max_length) {
  commands::Type<std::string> type = types::text(max_length);
  type.allowed =
      fmt::format("text of 1 to {} characters, not blank and with no control characters", max_length);
  type.schema["minLength"] = 1;
  type.read = [read = type.read, allowed = type.allowed](const Json& value, const commands::JsonPath& path) {
    std::string text = read(value, path);
    const bool has_control = std::ranges::any_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; });
    if (has_control || text.find_first_not_of(' ') == std::string::npos) path.reject(value, allowed);
    return text;
  };
  return type;
}

Json person_schema() {
  return output_schema({{"person", "integer", "A public number; 0 for HTTP callers without a token."},
                        {"name", "string", "What others see."},
                        {"color", "string", "A CSS colour."},
                        {"role", "string", "none, view, edit or host."}});
}

std::vector<Method> presence_rows() {
  const Record<NoParams> none;
  return {
      method({"room.get", "The room's access, people and status. `room.changed` tells viewers of changes.",
              Role::view, Effect::none, room_schema()},
             none, get_room),
      method(
          {"person.set", "Changes the caller's name or colour.", Role::view, Effect::none, person_schema()},
          Record<PersonParams>{
              field("name", &PersonParams::name, name_type(limits::kPersonNameLength), "What others see."),
              field("color", &PersonParams::color, types::color(), "Of the cursor and of held points.")},
          set_person),
      method({"cursor.move", "Shows the caller's pointer to the others. Sockets only.", Role::view,
              Effect::none, output_schema({})},
             Record<CursorParams>{field("at", &CursorParams::at, types::vector(limits::kPointer),
                                        "Without it, the cursor is hidden.")
                                      .unit("m")},
             move_cursor),
      method(
          {"keyboard.set",
           "Tells which keys the caller holds, for the `keys` of joints and forces. They are let go with the "
           "socket, or over HTTP after 10 s, and when the world is replaced.",
           Role::edit, Effect::motion,
           output_schema({{"held", commands::array_schema("string"), "All that anybody holds now."}})},
          Record<HeldKeysParams>{
              field("keys", &HeldKeysParams::keys,
                    types::list(types::text(world::kKeyNameLength), limits::kMaxKeysOfPerson),
                    "Their names. `[]` lets go of all.")
                  .required()},
          hold_keys),
      method(
          {"share.qr", "Draws a QR code.", Role::view, Effect::none,
           output_schema({{"size", "integer", "Modules a side, without the quiet border."},
                          {"rows", commands::array_schema({{"type", "string"}}),
                           "From the top; 1 is a dark module and 0 a light one."}})},
          Record<QrParams>{
              field("text", &QrParams::text, name_type(limits::kQrTextBytes), "Usually a link.").required()},
          draw_qr_code),
      method({"ping", "Does nothing, for timing a round trip.", Role::none, Effect::none, output_schema({})},
             none, answer_ping),
  };
}

}  // namespace weft::rooms

// Handing a lesson out in copies.

#include <algorithm>
#include <charconv>

#include "rooms/classes/copies.hpp"
#include "rooms/limits/classes.hpp"
#include "rooms/methods/vocabulary.hpp"
#include "rooms/people/secrets.hpp"
#include "rooms/replacing.hpp"

namespace weft::rooms {
namespace {

struct CreateCopyParams {
  std::optional<std::string> name;
  bool another = false;
};

struct ChosenCopiesParams {
  std::optional<std::vector<std::string>> rooms;
};

struct ClassParams {
  bool shared = false;
};

// It follows from the maker's token, so that it can be given again although only its hash is kept.
std::string group_key(std::string_view token, const std::string& room) {
  return derive_key(token, "copy " + room);
}

Json own_copy_json(const ListedCopy& copy, std::string_view token) {
  return {{"room", copy.room}, {"name", copy.name}, {"edit_key", group_key(token, copy.room)}};
}

void check_may_copy(const RoomState& lesson) {
  if (const CopyOrigin* origin = lesson.people.origin()) {
    refuse(ErrorCode::forbidden, "this room is itself a copy; ask its lesson, {}, for another",
           origin->lesson);
  }
  if (lesson.people.access().has_host() && !lesson.simulation.journal().saving()) {
    refuse(ErrorCode::forbidden, "this lesson is not being saved, so it could not keep a list of its copies");
  }
}

// The one that the caller has, or a new one, which a lesson with a host lists.
ListedCopy choose_copy(RoomContext& context, const CreateCopyParams& params) {
  RoomState& lesson = context.room();
  const Person& caller = context.person();
  Classroom& classroom = *lesson.people.classroom();
  if (caller.has_token && !params.another) {
    const std::vector<ListedCopy> listed = classroom.record().copies;
    const auto own = std::ranges::find(listed, caller.handle, &ListedCopy::maker);
    if (own != listed.end()) return *own;
  }
  ListedCopy copy{new_copy_name(lesson.name), params.name.value_or(caller.name),
                  caller.has_token ? caller.handle : Bytes()};
  check_name_is_claimable(copy.room, caller.grants.admin, lesson.services.policy);
  lesson.simulation.journal().disk().check(DiskBudget::Use::new_data);
  if (lesson.people.access().has_host()) classroom.add(copy);
  return copy;
}

Json create_copy(RoomContext& context, const CreateCopyParams& params) {
  RoomState& lesson = context.room();
  check_may_copy(lesson);
  MemoryCharge memory = context.forker().reserve(context.world());
  const ListedCopy listed = choose_copy(context, params);
  const std::shared_ptr<Classroom> classroom = lesson.people.classroom();
  const std::string token = context.person().has_token ? context.client().token : new_key();

  NewCopy copy{
      .room = listed.room,
      .keys = Keys::make(),
      .maker = {
          .handle = listed.maker, .name = listed.name, .grants = {.admin = context.person().grants.admin}}};
  copy.keys.guest.edit = group_key(token, copy.room);
  Json result = own_copy_json(listed, token);
  if (lesson.people.access().has_host()) {
    copy.origin = {lesson.name, classroom->id(), listed.name, params.name.has_value(), listed.maker};
  } else {
    result["host_key"] = copy.keys.host;
  }
  context.forker().add(
      [&services = lesson.services, classroom, copy, handout = Handout::of(lesson), result] {
        try {
          make_copy(services, copy, handout);
        } catch (const std::exception&) {
          classroom->remove(copy.room, ListedCopy::State::being_made);
          throw;
        }
        return commands::dump_json(result);
      },
      std::move(memory), context.answer_later());
  return {};
}

commands::Deferred find_own_copies(RoomContext& context, const NoParams& /*params*/) {
  RoomState& lesson = context.room();
  return [&services = lesson.services, name = lesson.name, classroom = lesson.people.classroom(),
          handle = context.person().handle, token = context.client().token] {
    Json own = Json::array();
    for (const ListedCopy& copy : existing_copies(services, name, *classroom)) {
      if (copy.maker == handle) own.push_back(own_copy_json(copy, token));
    }
    return commands::dump_json({{"copies", std::move(own)}});
  };
}

commands::Deferred list_copies(RoomContext& context, const NoParams& /*params*/) {
  RoomState& lesson = context.room();
  return [&services = lesson.services, name = lesson.name, classroom = lesson.people.classroom()] {
    Json copies = Json::array();
    for (const ListedCopy& copy : existing_copies(services, name, *classroom))
      copies.push_back({{"room", copy.room}, {"name", copy.name}, {"people", copy.people}});
    return commands::dump_json({{"copies", std::move(copies)}, {"shared", classroom->record().shared}});
  };
}

Json list_peers(RoomContext& context, const NoParams& /*params*/) {
  const RoomState& room = context.room();
  const ClassRecord record = room.class_link ? room.class_link->classroom().record() : ClassRecord{};
  Json copies = Json::array();
  for (const ListedCopy& copy : record.copies) {
    if (record.shared && copy.room != room.name && copy.state != ListedCopy::State::being_made)
      copies.push_back({{"room", copy.room}, {"name", copy.name}});
  }
  return {{"copies", std::move(copies)}};
}

// Each once, oldest first. Refuses a room that is not this lesson's copy.
std::vector<std::string> chosen_copies(const RoomState& lesson, const ChosenCopiesParams& params) {
  std::vector<std::string> chosen;
  for (const ListedCopy& copy : lesson.people.classroom()->record().copies) {
    if (copy.state == ListedCopy::State::being_made) continue;
    if (!params.rooms || std::ranges::count(*params.rooms, copy.room) > 0) chosen.push_back(copy.room);
  }
  for (const std::string& room : params.rooms.value_or(chosen)) {
    if (std::ranges::count(chosen, room) == 0)
      refuse(ErrorCode::not_found, "{} is not a copy of this room; room.copies lists them", room);
  }
  return chosen;
}

// One that fails keeps no other from its turn.
std::string act_on_each(const std::vector<std::string>& rooms, std::string_view done_name,
                        const std::function<void(const std::string&)>& act) {
  Json done = Json::array();
  Json failed = Json::array();
  for (const std::string& room : rooms) {
    try {
      act(room);
      done.push_back(room);
    } catch (const std::exception&) {
      failed.push_back({{"room", room}, {"message", current_refusal().what()}});
    }
  }
  return commands::dump_json({{done_name, std::move(done)}, {"failed", std::move(failed)}});
}

Json send_to_copies(RoomContext& context, const ChosenCopiesParams& params) {
  RoomState& lesson = context.room();
  std::vector<std::string> rooms = chosen_copies(lesson, params);
  MemoryCharge memory = context.forker().reserve(context.world());
  context.forker().add(
      [&services = lesson.services, classroom = lesson.people.classroom(), rooms = std::move(rooms),
       handout = Handout::of(lesson), sender = context.person().name]() mutable {
        handout.digest();
        return act_on_each(rooms, "sent", [&](const std::string& room) {
          send_lesson(services, *classroom, room, handout, sender);
        });
      },
      std::move(memory), context.answer_later());
  return {};
}

Json delete_copies(RoomContext& context, const ChosenCopiesParams& params) {
  RoomState& lesson = context.room();
  std::vector<std::string> rooms = chosen_copies(lesson, params);
  context.forker().add(
      [&services = lesson.services, classroom = lesson.people.classroom(), rooms = std::move(rooms)] {
        return act_on_each(rooms, "deleted",
                           [&](const std::string& room) { delete_copy(services, *classroom, room); });
      },
      {}, context.answer_later());
  return {};
}

Json set_class(RoomContext& context, const ClassParams& params) {
  context.room().people.classroom()->set_shared(params.shared);
  return {{"shared", params.shared}};
}

commands::Deferred describe_start(RoomContext& context, const NoParams& /*params*/) {
  reserve_memory(2 * context.world().memory_bytes());
  return [now = std::make_shared<world::World>(context.world()), saved = context.world_session().start()] {
    const world::World start = world::World::load(*saved, now->limits());
    now->drop_grabs();
    // Within one tick, what has moved was moved by hand.
    const bool differs =
        !is_built_alike(start, *now) || (start.tick() == now->tick() && start.hash() != now->hash());
    return commands::dump_json({{"scene", start.scene().name},
                                {"tick", start.tick()},
                                {"objects", start.objects().size()},
                                {"differs", differs}});
  };
}

// The double with the float's shortest digits, so that 0.1 is not written as 0.10000000149.
Json float_json(float value) {
  const std::string digits = fmt::format("{}", value);
  double widened = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), widened);
  return commands::number_json(widened);
}

Json run_json(const PlotLog::Run& run) {
  Json all = Json::array();
  for (const PlotLog::Series& series : run.series) {
    if (series.ticks.empty()) continue;
    Json values = Json::array();
    for (const float value : series.values) values.push_back(float_json(value));
    all.push_back({{"quantity", Json::parse(series.quantity)},
                   {"column", series.column},
                   {"name", series.object_name},
                   {"ticks", series.ticks},
                   {"values", std::move(values)}});
  }
  return {{"run", run.number}, {"scene", run.scene}, {"series", std::move(all)}};
}

commands::Deferred get_plots(RoomContext& context, const NoParams& /*params*/) {
  const PlotLog& log = context.room().plot_log;
  reserve_memory(2 * log.memory_bytes());
  return [runs = log.runs()] {
    Json list = Json::array();
    for (const PlotLog::Run& run : runs) {
      if (Json each = run_json(run); !each["series"].empty()) list.push_back(std::move(each));
    }
    return commands::dump_json({{"runs", std::move(list)}});
  };
}

Json copy_schema(const std::vector<commands::Output>& more = {}) {
  std::vector<commands::Output> members{{"room", "string", "The copy's room."},
                                        {"name", "string", "Of its pupil or group."}};
  members.insert(members.end(), more.begin(), more.end());
  return output_schema(members);
}

commands::Output copies_output(const std::vector<commands::Output>& more = {}) {
  return {"copies", commands::array_schema(copy_schema(more)), "Oldest first."};
}

Json each_copy_schema(std::string_view done_name) {
  const Json failure =
      output_schema({{"room", "string", "The copy's room."}, {"message", "string", "Why it failed."}});
  return output_schema({{done_name, commands::array_schema("string"), "The rooms for which it worked."},
                        {"failed", commands::array_schema(failure), "The others."}});
}

Json plots_schema() {
  const Json series =
      output_schema({{"quantity", commands::quantity_record().schema(), "As `subscribe` takes it."},
                     {"column", "string", "Its name, as in `columns`."},
                     {"name", "string", "Its object's name, or empty."},
                     {"ticks", commands::array_schema("integer"), "Rising. A long run has only every n-th."},
                     {"values", commands::array_schema("number"), "One for each tick, to seven digits."}});
  const Json run = output_schema({{"run", "integer", "From 1. A reset, a load or a rewind begins the next."},
                                  {"scene", "string", "The name of the scene that ran."},
                                  {"series", commands::array_schema(series), "One for each quantity."}});
  return output_schema({{"runs", commands::array_schema(run), "Oldest first."}});
}

Json start_schema() {
  return output_schema(
      {{"scene", "string", "Its scene's name."},
       {"tick", "integer", "How far it had run."},
       {"objects", "integer", "How many objects it has."},
       {"differs", "boolean", "Whether the world has been built on or set otherwise since."}});
}

}  // namespace

std::vector<Method> copy_rows() {
  const Record<NoParams> none;
  const commands::Output edit_key{"edit_key", "string", "Lets the rest of a group edit it."};
  const commands::Output shared{"shared", "boolean", "Whether pupils may look at each other's copies."};
  const Record<ChosenCopiesParams> chosen{field("rooms", &ChosenCopiesParams::rooms,
                                                types::list(room_name_type(), limits::kCopies),
                                                "From `room.copies`. Without it, all.")};
  return {
      method({"copy.create",
              "Gives the caller a private, paused room made from this one's start, with its named saves. A "
              "token that has one gets the same again.",
              Role::view, Effect::edit,
              copy_schema({edit_key, {"host_key", "string", "Only if this room has no host.", false}})},
             Record<CreateCopyParams>{
                 field("name", &CreateCopyParams::name, name_type(limits::kPersonNameLength),
                       "Of the pupil or the group. Without it, the caller's."),
                 field("another", &CreateCopyParams::another, types::boolean(),
                       "Makes a new one even if the caller's token has one.")},
             create_copy),
      method({"copy.find", "The copies of this room that the caller's token has made.", Role::view,
              Effect::none, output_schema({copies_output({edit_key})})},
             none, find_own_copies),
      method({"copy.peers", "In a copy: the lesson's other copies, if its host shares them.", Role::view,
              Effect::none, output_schema({copies_output()})},
             none, list_peers),
      method(
          {"room.copies", "The copies of this room. Its hosts are hosts in each.", Role::host, Effect::none,
           output_schema(
               {copies_output({{"people", "integer", "How many are in it now, but for this room's hosts."}}),
                shared})},
          none, list_copies),
      method({"copies.send",
              "Gives copies this room's start and named saves, paused. What each had stays in it as a save.",
              Role::host, Effect::none, each_copy_schema("sent")},
             chosen, send_to_copies),
      method({"copies.delete", "Deletes copies of this room for good.", Role::host, Effect::none,
              each_copy_schema("deleted")},
             chosen, delete_copies),
      method({"copies.set", "Lets pupils look at each other's copies of this room, or not.", Role::host,
              Effect::edit, output_schema({shared})},
             Record<ClassParams>{field("shared", &ClassParams::shared, types::boolean(),
                                       "True lets anyone who has a copy's link look at it.")
                                     .required()},
             set_class),
      method({"scene.get_start", "The world that Reset comes back to, and that copies are made from.",
              Role::view, Effect::none, start_schema()},
             none, describe_start),
      method(
          {"plots.get", "In a copy: the samples of the lesson's plots, and of all that its pupils plotted.",
           Role::view, Effect::none, plots_schema()},
          none, get_plots),
  };
}

}  // namespace weft::rooms

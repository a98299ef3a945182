#include "rooms/replacing.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

#include "commands/scenes.hpp"
#include "rooms/named_saves.hpp"

namespace weft::rooms {
namespace {

using commands::Replacement;

// What a world is built from, as opposed to how it has moved.
struct Build {
  // Each with its pins.
  std::map<ObjectId, std::pair<world::Object, std::vector<std::uint32_t>>> objects;
  world::Settings settings;
  std::string presentation;

  explicit Build(const world::World& world)
      : settings(world.settings()), presentation(world.scene().presentation) {
    for (const auto& [id, object] : world.objects()) {
      if (object == world::water_for_taps()) continue;
      objects[id].first = object;
      if (world.engine().has_body(id)) objects[id].second = world.engine().pins(id);
    }
  }
  friend bool operator==(const Build&, const Build&) = default;
};

bool is_built_in(const Build& build, const std::string& scene, const limits::WorldLimits& limits) {
  try {
    return build == Build(commands::builtin_scene(scene, limits));
  } catch (const Refusal&) {
    return false;
  }
}

// What had been done to the replaced world that its successor lacks.
commands::Json dropped_json(const Build& replaced, const Build& successor) {
  std::size_t added = 0;
  std::size_t changed = 0;
  for (const auto& [id, object] : replaced.objects) {
    const auto kept = successor.objects.find(id);
    if (kept == successor.objects.end()) {
      ++added;
    } else if (kept->second != object) {
      ++changed;
    }
  }
  commands::Json dropped{{"added", added},
                         {"changed", changed},
                         {"removed", successor.objects.size() + added - replaced.objects.size()},
                         {"settings", replaced.settings != successor.settings}};
  if (replaced.presentation != successor.presentation) dropped["presentation"] = true;
  return dropped;
}

// Nothing if the edit loses nothing. A scrub loses only the end of the timeline, when it leaves it.
std::optional<AutomaticSave> save_before(Simulation& simulation, const world::edit::Replace& edit,
                                         Replacement cause, const Person& by) {
  const world::WorldSession& world_session = simulation.world_session();
  const world::World& world = world_session.world();
  if (cause == Replacement::rewind && world.tick() != simulation.timeline().last()) return std::nullopt;
  const Bytes saved = world.save();
  if (saved == *edit.world && (!edit.start || *edit.start == *world_session.start())) return std::nullopt;

  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return AutomaticSave{.about = {.cause = cause,
                                 .by = by.name,
                                 .time = std::chrono::duration_cast<std::chrono::seconds>(now).count(),
                                 .scene = world.scene().name,
                                 .tick = world.tick(),
                                 .objects = world.objects().size()},
                       .world = share(compress(saved)),
                       .start = share(compress(*world_session.start()))};
}

// The newest automatic save, which is this one unless it had the same world already.
const AutomaticSave& keep(Simulation& simulation, AutomaticSave save) {
  const std::deque<AutomaticSave>& saves = simulation.journal().automatic_saves().newest_first();
  const bool is_kept = !saves.empty() && *saves.front().world == *save.world &&
                       *saves.front().start == *save.start &&
                       (saves.front().about.holds_work || !save.about.holds_work);
  if (!is_kept) simulation.journal().write_automatic_save(std::move(save), simulation.world_session());
  return saves.front();
}

}  // namespace

bool is_built_alike(const world::World& a, const world::World& b) { return Build(a) == Build(b); }

void replace_and_keep(RoomState& room, const world::edit::Replace& edit, Replacement cause, const Person& by,
                      ReplacedFrom from) {
  Simulation& simulation = room.simulation;
  commands::Json params{{"cause", commands::kReplacementNames.at(static_cast<std::size_t>(cause))},
                        {"by", {{"person", by.id}, {"name", by.name}}}};
  if (from == ReplacedFrom::lesson) params["from_lesson"] = true;
  std::optional<AutomaticSave> save = save_before(simulation, edit, cause, by);
  if (save) {
    const Build replaced(simulation.world());
    simulation.apply(edit, [&] {
      const Build successor(simulation.world());
      save->about.holds_work = cause == Replacement::rewind
                                   ? simulation.built_within_timeline()
                                   : replaced != successor && !is_built_in(replaced, save->about.scene,
                                                                           simulation.world().limits());
      params["holds_work"] = save->about.holds_work;
      params["dropped"] = dropped_json(replaced, successor);
      params["save"] = keep(simulation, std::move(*save)).about.name;
    });
    announce_saves(room);
  } else {
    simulation.apply(edit);
  }
  room.edited = true;
  room.halt.reset();
  room.keyboards.clear();
  params["scene"] = simulation.world().scene().name;
  params["tick"] = simulation.world().tick();
  room.clients.notify_viewers(notification("world.replaced", params));
}

}  // namespace weft::rooms

// A saved World is a u32 format and then the chunks below, in their order. Format 1 has their content bare.

#include "core/archive.hpp"
#include "core/reserve_memory.hpp"
#include "physics/saving.hpp"
#include "physics/water.hpp"
#include "world/world.hpp"

namespace weft::world {
namespace {

constexpr std::uint32_t kSavedWorldFormat = 2;

constexpr ChunkType kSceneChunk{.tag = 1};
// The tick and the next id.
constexpr ChunkType kCountersChunk{.tag = 2};
constexpr ChunkType kSettingsChunk{.tag = 3};
// By id. Each has its fields in a chunk with its kind's tag.
constexpr ChunkType kObjectsChunk{.tag = 4};
// The state of the bodies, then of the joints, then of the shapes that have moved, each in id order. An
// ObjectImage has that of one.
constexpr ChunkType kSolverChunk{.tag = 5};
// A chunk of state for each particle system, in id order.
constexpr ChunkType kSystemsChunk{.tag = 6};
// The particles and the taps. It is there if a water, a tap or a drain is. An ObjectImage has one water's.
constexpr ChunkType kWaterChunk{.tag = 13};
constexpr ChunkType kGrabsChunk{.tag = 7};
// These two are there only while a key is held or a push is under way.
constexpr ChunkType kKeysChunk{.tag = 8};
constexpr ChunkType kPushesChunk{.tag = 9};
// Each of these is left out if it would be empty.
constexpr ChunkType kAncestriesChunk{.tag = 12};
constexpr ChunkType kStirsChunk{.tag = 14};
constexpr ChunkType kTapCeilingChunk{.tag = 15};

bool has_solver_state(const Kind& kind) {
  return kind.part == SolverPart::body || kind.part == SolverPart::joint;
}

}  // namespace

bool World::has_water_state() const {
  return budget_.has(SolverPart::water) || budget_.has(SolverPart::tap) || budget_.has(SolverPart::drain);
}

void World::save_simulation(Writer& out) const {
  out.chunk(kCountersChunk, [&] { out(tick_, next_id_); });
  out.chunk(kSettingsChunk, [&] { out(settings_); });
  out.chunk(kObjectsChunk, [&] { out(objects_); });
  out.chunk(kSolverChunk, [&] { physics::save_state(engine_, out); });
  out.chunk(kSystemsChunk, [&] {
    for (const auto& [id, object] : objects_) {
      if (kind_of(object.definition).is_system) systems_.save_object(id, out);
    }
  });
  if (has_water_state()) out.chunk(kWaterChunk, [&] { physics::save_water(engine_, out); });
}

std::uint64_t World::hash() const {
  Writer out(Writer::Purpose::hash);
  save_simulation(out);
  if (!controls_.pushes().empty()) out.chunk(kPushesChunk, [&] { out(controls_.pushes()); });
  return checksum(out.take());
}

Bytes World::save() const {
  Writer out;
  out(kSavedWorldFormat);
  out.chunk(kSceneChunk, [&] { out(scene_); });
  save_simulation(out);
  out.chunk(kGrabsChunk, [&] { physics::save_grabs(engine_, out); });
  if (!controls_.keys().empty() || !controls_.pushes().empty()) {
    out.chunk(kKeysChunk, [&] { out(controls_.keys()); });
    out.chunk(kPushesChunk, [&] { out(controls_.pushes()); });
  }
  if (!ancestries_.empty()) out.chunk(kAncestriesChunk, [&] { out(ancestries_); });
  if (physics::has_stirs(engine_)) out.chunk(kStirsChunk, [&] { physics::save_stirs(engine_, out); });
  if (tap_ceiling_) out.chunk(kTapCeilingChunk, [&] { out(*tap_ceiling_); });
  return out.take();
}

World World::load(BytesView saved, const limits::WorldLimits& limits, Source source) {
  const auto format = Reader(saved).get<std::uint32_t>();
  if (format == 0 || format > kSavedWorldFormat) {
    refuse(ErrorCode::invalid_params,
           "the saved world has format {}; this version of Weft reads formats up to {}", format,
           kSavedWorldFormat);
  }

  // Each part is unpacked before it is put in its place. The objects reserve their own.
  reserve_memory(saved.size());
  Reader in(saved.substr(sizeof format), format == 1 ? Layout::bare : Layout::chunks);
  World world(limits);
  in.chunk(kSceneChunk, [&] { in(world.scene_); });
  in.chunk(kCountersChunk, [&] { in(world.tick_, world.next_id_); });
  Reader::require(world.next_id_ >= 1 && world.next_id_ <= limits::kMaxObjectId + 1,
                  "the next id is out of range");
  in.chunk(kSettingsChunk, [&] { world.configure(in.get<Settings>()); });
  in.chunk(kObjectsChunk, [&] {
    // Unpacked, an object takes many times its stored size, so the count is checked first.
    if (const auto count = Reader(in).get<std::uint32_t>(); count > limits.objects) {
      refuse(ErrorCode::over_limit, "the world would have {} objects; the limit is {}", count,
             limits.objects);
    }
    world.insert_missing(in.get<std::map<ObjectId, Object>>(), source);
  });
  in.chunk(kSolverChunk, [&] { physics::load_state(world.engine_, in); });
  in.chunk(kSystemsChunk, [&] {
    for (const auto& [id, object] : world.objects_) {
      if (kind_of(object.definition).is_system) world.systems_.load_object(id, in);
    }
  });
  if (world.has_water_state()) {
    // The particles are unpacked, and put in their places, before they can be counted.
    reserve_memory(saved.size());
    in.chunk(kWaterChunk, [&] { physics::load_water(world.engine_, in); });
    world.check_room_for_water(physics::water_particles(world.engine_));
    world.count_water();
  }
  in.chunk(kGrabsChunk, [&] { physics::load_grabs(world.engine_, in); });
  const auto is_next = [&](ChunkType type) {
    return format > 1 && !in.done() && Reader(in).get<std::uint8_t>() == type.tag;
  };
  if (is_next(kKeysChunk)) {
    in.chunk(kKeysChunk, [&] { world.set_keys(in.get<std::vector<std::string>>()); });
    in.chunk(kPushesChunk, [&] {
      for (const Push& push : in.get<std::vector<Push>>()) world.start_push(push);
    });
  }
  if (is_next(kAncestriesChunk)) {
    in.chunk(kAncestriesChunk, [&] {
      for (const auto& [id, ancestry] : in.get<std::map<ObjectId, Ancestry>>())
        world.set_ancestry(id, ancestry);
    });
  }
  if (is_next(kStirsChunk)) in.chunk(kStirsChunk, [&] { physics::load_stirs(world.engine_, in); });
  if (is_next(kTapCeilingChunk)) in.chunk(kTapCeilingChunk, [&] { in(world.tap_ceiling_.emplace()); });
  Reader::require(in.done(), "it goes on past its end");
  return world;
}

void World::save_state_of(ObjectId id, Writer& out) const {
  const Kind& kind = kind_of(objects_.at(id).definition);
  if (kind.is_system) systems_.save_object(id, out);
  if (has_solver_state(kind) || kind.part == SolverPart::shape)
    out.chunk(kSolverChunk, [&] { physics::save_object(engine_, id, out); });
  if (kind.part == SolverPart::water)
    out.chunk(kWaterChunk, [&] { physics::save_particles(engine_, id, out); });
}

void World::load_state_of(ObjectId id, Reader& in) {
  const Kind& kind = kind_of(objects_.at(id).definition);
  if (kind.is_system) systems_.load_object(id, in);
  // Weft 1.0 stored nothing of a shape.
  if (has_solver_state(kind) || (kind.part == SolverPart::shape && !in.done()))
    in.chunk(kSolverChunk, [&] { physics::load_object(engine_, id, in); });
  // A water with no state is empty.
  if (kind.part == SolverPart::water && !in.done())
    in.chunk(kWaterChunk, [&] { physics::load_particles(engine_, id, in); });
}

}  // namespace weft::world

// A frame:
//
//   u32 tick, u32 epoch, u8 flags, varint time, varint step time
//   then sections to its end, in rising order of type: u8 type, varint length, content
//
// A decoder skips the sections, the kinds of object and the trailing fields that it does not know.

#include "snapshot/codec/encoder.hpp"

#include "snapshot/codec/pairing.hpp"

namespace weft::snapshot {
namespace {

constexpr std::size_t kFlagsOffset = 8;
constexpr unsigned kKeyframeFlag = 1;
constexpr unsigned kMovedFlag = 2;
constexpr unsigned kPausedFlag = 4;
constexpr unsigned kRestingFlag = 8;

enum class Section : std::uint8_t {
  space = 1,
  removed = 2,
  described = 3,
  marks = 4,
  points = 5,
  emitters = 6,
  volcanoes = 7,
  particles = 8,
  cursors = 9,
  grabs = 10,
  erased = 11,
  pieces = 12,
  poses = 13,
  turns = 14,
  readings = 15,
  cuts = 16,
  loads = 17,
  water = 18,
};

// Leaves out a section that is empty.
void write_section(Packer& out, Section type, const Packer& content) {
  if (content.view().empty()) return;
  out.u8(static_cast<std::uint8_t>(type));
  out.sized(content.view());
}

void write_section(Packer& out, Section type, std::invocable<Packer&> auto fill) {
  Packer content;
  fill(content);
  write_section(out, type, content);
}

void write_header(Packer& out, const Snapshot& snapshot, unsigned flags) {
  out.u32(snapshot.tick);
  out.u32(snapshot.epoch);
  out.u8(static_cast<std::uint8_t>(flags | (snapshot.paused ? kPausedFlag : 0) |
                                   (snapshot.resting ? kRestingFlag : 0)));
  out.varint(snapshot.time_us / 100);
  out.varint(snapshot.step_us / 10);
}

void write_space(Packer& out, const Space& space) {
  out.rect(space.bounds);
  out.f64(space.step);
  out.flag(space.z_up);
  out.flag(space.ground);
}

void write_entry(Packer& out, const Entry& entry) {
  out.varint(entry.id);
  out.sized(*entry.description);
}

// Returns the ids that it described.
std::vector<ObjectId> write_catalog_changes(Packer& out, const Catalog& before, const Catalog& after) {
  std::vector<ObjectId> removed;
  std::vector<ObjectId> fresh;
  Packer described;
  pair_by_id(
      before, after, {}, [&](const Entry& gone) { removed.push_back(gone.id); },
      [&](const Entry* old, const Entry& entry) {
        if (old != nullptr && old->description == entry.description) return;
        fresh.push_back(entry.id);
        write_entry(described, entry);
      });
  write_section(out, Section::removed, [&](Packer& content) {
    for (const ObjectId id : removed) content.varint(id);
  });
  write_section(out, Section::described, described);
  return fresh;
}

void write_cursors(Packer& out, std::span<const Cursor> cursors) {
  write_section(out, Section::cursors, [&](Packer& content) {
    content.varint(cursors.size());
    for (const Cursor& cursor : cursors) {
      content.varint(cursor.person);
      content.f32(static_cast<float>(cursor.at.x));
      content.f32(static_cast<float>(cursor.at.y));
    }
  });
}

void write_grabs(Packer& out, std::span<const GrabSnapshot> grabs) {
  write_section(out, Section::grabs, [&](Packer& content) {
    content.varint(grabs.size());
    for (const GrabSnapshot& grab : grabs) {
      content.varint(grab.id);
      content.varint(grab.person);
      content.varint(grab.point.id);
      content.varint(grab.point.index);
    }
    if (std::ranges::none_of(grabs, [](const GrabSnapshot& grab) { return grab.point.offset.has_value(); }))
      return;
    for (const GrabSnapshot& grab : grabs) world::describe_offset(content, grab.point);
  });
}

// Forgets the encoders of systems that have gone.
template <class DeltaEncoder, class System, class Advance>
void advance_systems(Packer& out, Section type, std::map<ObjectId, DeltaEncoder>& encoders,
                     const std::vector<System>& systems, Advance advance_one) {
  std::erase_if(encoders, [&](const auto& known) {
    return !std::ranges::binary_search(systems, known.first, {}, &System::id);
  });
  write_section(out, type, [&](Packer& content) {
    for (const System& system : systems) {
      content.varint(system.id);
      advance_one(encoders[system.id], system, content);
    }
  });
}

template <class DeltaEncoder>
void write_systems_keyframe(Packer& out, Section type, const std::map<ObjectId, DeltaEncoder>& encoders) {
  write_section(out, type, [&](Packer& content) {
    for (const auto& [id, encoder] : encoders) {
      content.varint(id);
      encoder.write_keyframe(content);
    }
  });
}

}  // namespace

Bytes Encoder::encode(const Snapshot& snapshot) {
  if (continues(snapshot)) return difference(snapshot);
  *this = {};
  difference(snapshot);
  return keyframe(snapshot);
}

Bytes Encoder::keyframe(const Snapshot& snapshot) const {
  Packer out;
  write_header(out, snapshot, kKeyframeFlag | kMovedFlag);
  write_section(out, Section::space, [&](Packer& content) { write_space(content, space_); });
  write_catalog_changes(out, {}, *catalog_);
  const MarkSections changes = bodies_.keyframe_marks();
  write_section(out, Section::marks, changes.marks);
  write_section(out, Section::points, [&](Packer& content) { bodies_.write_keyframe(content); });
  write_systems_keyframe(out, Section::emitters, emitters_);
  write_systems_keyframe(out, Section::volcanoes, volcanoes_);
  if (!snapshot.particles.empty()) {
    write_section(out, Section::particles,
                  [&](Packer& content) { particles_.write_keyframe(snapshot, content); });
  }
  if (!cursors_.empty()) write_cursors(out, cursors_);
  if (!grabs_.empty()) write_grabs(out, grabs_);
  write_section(out, Section::erased, changes.erased);
  write_section(out, Section::pieces, changes.pieces);
  write_section(out, Section::poses, [&](Packer& content) { poses_.write_keyframe(content); });
  write_section(out, Section::turns, [&](Packer& content) { turns_.write_keyframe(content); });
  write_section(out, Section::readings, [&](Packer& content) { readings_.write_keyframe(content); });
  write_section(out, Section::cuts, changes.cuts);
  write_section(out, Section::loads, [&](Packer& content) { loads_.write_keyframe(content); });
  write_section(out, Section::water, [&](Packer& content) { water_.write_keyframe(content); });
  return out.take();
}

bool Encoder::continues(const Snapshot& snapshot) const {
  return catalog_ != nullptr && snapshot.epoch == epoch_ && snapshot.space == space_;
}

Bytes Encoder::difference(const Snapshot& snapshot) {
  // In slow motion, cursors move between ticks. Such frames leave the motion, and so its prediction, alone.
  const bool moved =
      snapshot.tick != tick_ || snapshot.catalog != catalog_ || (snapshot.paused && snapshot.edits != edits_);
  Packer out;
  write_header(out, snapshot, moved ? kMovedFlag : 0);

  std::vector<ObjectId> fresh;
  if (snapshot.catalog != catalog_) {
    const Catalog none;
    fresh = write_catalog_changes(out, catalog_ ? *catalog_ : none, *snapshot.catalog);
  }
  const MarkSections changes = bodies_.advance_marks(snapshot, fresh);
  write_section(out, Section::marks, changes.marks);
  if (moved) write_motion(snapshot, fresh, out);
  if (snapshot.cursors != cursors_) write_cursors(out, cursors_ = snapshot.cursors);
  if (snapshot.grabs != grabs_) write_grabs(out, grabs_ = snapshot.grabs);
  write_section(out, Section::erased, changes.erased);
  write_section(out, Section::pieces, changes.pieces);
  if (moved) write_poses(snapshot, fresh, out);
  write_section(out, Section::cuts, changes.cuts);
  write_section(out, Section::loads, [&](Packer& content) { loads_.advance(snapshot, content); });
  if (moved) {
    write_section(out, Section::water,
                  [&](Packer& content) { water_.advance(snapshot, snapshot.tick - tick_, content); });
  }

  tick_ = snapshot.tick;
  epoch_ = snapshot.epoch;
  space_ = snapshot.space;
  catalog_ = snapshot.catalog;
  return out.take();
}

void Encoder::write_motion(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out) {
  edits_ = snapshot.edits;
  write_section(out, Section::points, [&](Packer& content) { bodies_.advance(snapshot, fresh, content); });
  advance_systems(out, Section::emitters, emitters_, snapshot.emitters,
                  [&](EmitterDeltaEncoder& encoder, const EmitterSnapshot& emitter, Packer& content) {
                    encoder.advance(emitter, snapshot.tick, snapshot.space.step / 2, content);
                  });
  advance_systems(out, Section::volcanoes, volcanoes_, snapshot.volcanoes,
                  [&](VolcanoDeltaEncoder& encoder, const VolcanoSnapshot& volcano, Packer& content) {
                    encoder.advance(volcano, snapshot.space, content);
                  });
  if (snapshot.particles.empty()) {
    particles_ = {};
  } else {
    write_section(out, Section::particles,
                  [&](Packer& content) { particles_.advance(snapshot, fresh, content); });
  }
}

void Encoder::write_poses(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out) {
  write_section(out, Section::poses, [&](Packer& content) { poses_.advance(snapshot, fresh, content); });
  write_section(out, Section::turns, [&](Packer& content) { turns_.advance(snapshot, fresh, content); });
  write_section(out, Section::readings,
                [&](Packer& content) { readings_.advance(snapshot, fresh, content); });
}

bool is_keyframe(BytesView frame) {
  return (static_cast<std::uint8_t>(frame[kFlagsOffset]) & kKeyframeFlag) != 0;
}

}  // namespace weft::snapshot

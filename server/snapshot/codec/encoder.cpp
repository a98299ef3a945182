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
};

// Leaves out a section that comes out empty.
template <class Fill>
void write_section(Packer& out, Section type, Fill fill) {
  Packer content;
  fill(content);
  if (content.view().empty()) return;
  out.u8(static_cast<std::uint8_t>(type));
  out.sized(content.view());
}

void write_header(Packer& out, const Picture& picture, unsigned flags) {
  out.u32(picture.tick);
  out.u32(picture.epoch);
  out.u8(static_cast<std::uint8_t>(flags | (picture.paused ? kPausedFlag : 0) |
                                   (picture.resting ? kRestingFlag : 0)));
  out.varint(picture.time_us / 100);
  out.varint(picture.step_us / 10);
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
  write_section(out, Section::described, [&](Packer& content) { content.raw(described.view()); });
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

void write_grabs(Packer& out, std::span<const GrabPicture> grabs) {
  write_section(out, Section::grabs, [&](Packer& content) {
    content.varint(grabs.size());
    for (const GrabPicture& grab : grabs) {
      content.varint(grab.id);
      content.varint(grab.person);
      content.varint(grab.point.id);
      content.varint(grab.point.index);
    }
  });
}

// Forgets the mirrors of systems that have gone.
template <class Mirror, class System, class Advance>
void advance_systems(Packer& out, Section type, std::map<ObjectId, Mirror>& mirrors,
                     const std::vector<System>& systems, Advance advance_one) {
  std::erase_if(mirrors, [&](const auto& known) {
    return !std::ranges::binary_search(systems, known.first, {}, &System::id);
  });
  write_section(out, type, [&](Packer& content) {
    for (const System& system : systems) {
      content.varint(system.id);
      advance_one(mirrors[system.id], system, content);
    }
  });
}

template <class Mirror>
void write_systems_keyframe(Packer& out, Section type, const std::map<ObjectId, Mirror>& mirrors) {
  write_section(out, type, [&](Packer& content) {
    for (const auto& [id, mirror] : mirrors) {
      content.varint(id);
      mirror.write_keyframe(content);
    }
  });
}

}  // namespace

Bytes Encoder::encode(const Picture& picture) {
  if (continues(picture)) return difference(picture);
  *this = {};
  difference(picture);
  return keyframe(picture);
}

Bytes Encoder::keyframe(const Picture& picture) const {
  Packer out;
  write_header(out, picture, kKeyframeFlag | kMovedFlag);
  write_section(out, Section::space, [&](Packer& content) { write_space(content, space_); });
  write_catalog_changes(out, {}, *catalog_);
  Packer erased;
  write_section(out, Section::marks, [&](Packer& content) { bodies_.write_marks(content, erased); });
  write_section(out, Section::points, [&](Packer& content) { bodies_.write_keyframe(content); });
  write_systems_keyframe(out, Section::emitters, emitters_);
  write_systems_keyframe(out, Section::volcanoes, volcanoes_);
  if (!picture.particles.empty()) {
    write_section(out, Section::particles,
                  [&](Packer& content) { particles_.write_keyframe(picture, content); });
  }
  if (!cursors_.empty()) write_cursors(out, cursors_);
  if (!grabs_.empty()) write_grabs(out, grabs_);
  write_section(out, Section::erased, [&](Packer& content) { content.raw(erased.view()); });
  return out.take();
}

bool Encoder::continues(const Picture& picture) const {
  return catalog_ != nullptr && picture.epoch == epoch_ && picture.space == space_;
}

Bytes Encoder::difference(const Picture& picture) {
  // In slow motion, cursors move between ticks. Such frames leave the motion, and so its prediction, alone.
  const bool moved =
      picture.tick != tick_ || picture.catalog != catalog_ || (picture.paused && picture.edits != edits_);
  Packer out;
  write_header(out, picture, moved ? kMovedFlag : 0);

  std::vector<ObjectId> fresh;
  if (picture.catalog != catalog_) {
    const Catalog none;
    fresh = write_catalog_changes(out, catalog_ ? *catalog_ : none, *picture.catalog);
  }
  Packer erased;
  write_section(out, Section::marks,
                [&](Packer& content) { bodies_.advance_marks(picture, fresh, content, erased); });
  if (moved) write_motion(picture, fresh, out);
  if (picture.cursors != cursors_) write_cursors(out, cursors_ = picture.cursors);
  if (picture.grabs != grabs_) write_grabs(out, grabs_ = picture.grabs);
  write_section(out, Section::erased, [&](Packer& content) { content.raw(erased.view()); });

  tick_ = picture.tick;
  epoch_ = picture.epoch;
  space_ = picture.space;
  catalog_ = picture.catalog;
  return out.take();
}

void Encoder::write_motion(const Picture& picture, std::span<const ObjectId> fresh, Packer& out) {
  edits_ = picture.edits;
  write_section(out, Section::points, [&](Packer& content) { bodies_.advance(picture, fresh, content); });
  advance_systems(out, Section::emitters, emitters_, picture.emitters,
                  [&](EmitterMirror& mirror, const EmitterPicture& emitter, Packer& content) {
                    mirror.advance(emitter, picture.tick, picture.space.step / 2, content);
                  });
  advance_systems(out, Section::volcanoes, volcanoes_, picture.volcanoes,
                  [&](VolcanoMirror& mirror, const VolcanoPicture& volcano, Packer& content) {
                    mirror.advance(volcano, picture.space, content);
                  });
  if (picture.particles.empty()) {
    particles_ = {};
  } else {
    write_section(out, Section::particles,
                  [&](Packer& content) { particles_.advance(picture, fresh, content); });
  }
}

bool is_keyframe(BytesView frame) {
  return (static_cast<std::uint8_t>(frame[kFlagsOffset]) & kKeyframeFlag) != 0;
}

}  // namespace weft::snapshot

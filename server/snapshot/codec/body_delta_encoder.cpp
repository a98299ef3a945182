#include <iterator>
#include <map>

#include "core/parallel.hpp"
#include "snapshot/codec/delta_encoders.hpp"
#include "snapshot/codec/pairing.hpp"

namespace weft::snapshot {
namespace {

std::vector<std::uint32_t> toggled(std::span<const std::uint32_t> before,
                                   std::span<const std::uint32_t> after) {
  std::vector<std::uint32_t> indices;
  std::ranges::set_symmetric_difference(before, after, std::back_inserter(indices));
  return indices;
}

void write_cut_changes(std::span<const CutMark> before, std::span<const CutMark> after, Packer& out) {
  std::map<std::uint32_t, std::uint8_t> changed;
  for (const CutMark& cut : before) changed.emplace_hint(changed.end(), cut.link, 0);
  auto old = before.begin();
  for (const CutMark& cut : after) {
    while (old != before.end() && old->link < cut.link) ++old;
    if (old != before.end() && *old == cut) {
      changed.erase(cut.link);
    } else {
      changed[cut.link] = cut.along;
    }
  }
  std::vector<std::uint32_t> links;
  links.reserve(changed.size());
  for (const auto& [link, along] : changed) links.push_back(link);
  out.indices(links);
  for (const auto& [link, along] : changed) out.u8(along);
}

void write_changes(ObjectId id, const Marks& before, const Marks& after, MarkSections& out) {
  if (before.pinned != after.pinned || before.torn != after.torn) {
    out.marks.varint(id);
    out.marks.indices(toggled(before.pinned, after.pinned));
    out.marks.indices(toggled(before.torn, after.torn));
  }
  if (before.erased != after.erased) {
    out.erased.varint(id);
    out.erased.indices(toggled(before.erased, after.erased));
  }
  if (before.split != after.split || (after.split && before.pieces != after.pieces)) {
    out.pieces.varint(id);
    out.pieces.varint(after.pieces.size());
    for (const std::vector<std::uint32_t>& outline : after.pieces) {
      out.pieces.varint(outline.size());
      for (const std::uint32_t point : outline) out.pieces.varint(point);
    }
  }
  if (before.cuts != after.cuts) {
    out.cuts.varint(id);
    write_cut_changes(before.cuts, after.cuts, out.cuts);
  }
}

}  // namespace

MarkSections BodyDeltaEncoder::advance_marks(const Snapshot& snapshot, std::span<const ObjectId> fresh) {
  MarkSections out;
  pair_by_id(
      bodies_, snapshot.bodies, fresh, [](const BodySnapshot& /*gone*/) {},
      [&](BodySnapshot* old, const BodySnapshot& body) {
        if (old == nullptr) {
          write_changes(body.id, {}, *body.marks, out);
        } else if (old->marks != body.marks) {
          write_changes(body.id, *old->marks, *body.marks, out);
          old->marks = body.marks;
        }
      });
  return out;
}

void BodyDeltaEncoder::advance(const Snapshot& snapshot, std::span<const ObjectId> fresh, Packer& out) {
  stage_points(snapshot);
  Plan plan;
  std::size_t before = 0;
  std::size_t now = 0;
  pair_by_id(
      bodies_, snapshot.bodies, fresh,
      [&](const BodySnapshot& gone) {
        plan.append(Plan::Action::drop, gone.count);
        before += gone.count;
      },
      [&](const BodySnapshot* old, const BodySnapshot& body) {
        if (old == nullptr) {
          plan.append(Plan::Action::add, body.count);
        } else {
          const bool stays = body.asleep && tracks_.unchanged(before, now, body.count);
          plan.append(stays ? Plan::Action::stay : Plan::Action::move, body.count);
          before += body.count;
        }
        now += body.count;
      });
  tracks_.advance(plan, out);
  bodies_ = snapshot.bodies;
}

void BodyDeltaEncoder::stage_points(const Snapshot& snapshot) {
  constexpr std::size_t kPointsPerBlock = 8192;
  const std::span<Word> x = tracks_.stage(0, snapshot.points.size());
  const std::span<Word> y = tracks_.stage(1, snapshot.points.size());
  const Vec2 origin = snapshot.space.bounds.min;
  const double steps_per_metre = 1 / snapshot.space.step;
  std::size_t at = 0;
  for (const BodySnapshot& body : snapshot.bodies) {
    const double scale = steps_per_metre * (1U << body.fineness);
    parallel_for(body.count, kPointsPerBlock, [&](Block block) {
      for (std::size_t i = at + block.begin; i < at + block.end; ++i) {
        x[i] = quantise((snapshot.points[i].x - origin.x) * scale);
        y[i] = quantise((snapshot.points[i].y - origin.y) * scale);
      }
    });
    at += body.count;
  }
}

MarkSections BodyDeltaEncoder::keyframe_marks() const {
  MarkSections out;
  for (const BodySnapshot& body : bodies_) write_changes(body.id, {}, *body.marks, out);
  return out;
}

void BodyDeltaEncoder::write_keyframe(Packer& out) const { tracks_.write_keyframe(out); }

}  // namespace weft::snapshot

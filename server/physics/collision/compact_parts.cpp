#include "physics/collision/compact_parts.hpp"

namespace weft::physics {
namespace {

// Gives the box round them.
[[gnu::always_inline]] inline std::pair<Vec2f, Vec2f> turn_corners(const CornerQuads local, Vec2f axis,
                                                                   CornerQuads& turned) {
  CornerQuads::Floats x;
  CornerQuads::Floats y;
  for (std::size_t i = 0; i < CornerQuads::kCount; ++i) {
    x[i] = local.x[i] * axis.x - local.y[i] * axis.y;
    y[i] = local.x[i] * axis.y + local.y[i] * axis.x;
    turned.normal_x[i] = local.normal_x[i] * axis.x - local.normal_y[i] * axis.y;
    turned.normal_y[i] = local.normal_x[i] * axis.y + local.normal_y[i] * axis.x;
  }
  turned.x = x;
  turned.y = y;
  const auto least = [](const auto& all) { return lesser(lesser(all[0], all[1]), lesser(all[2], all[3])); };
  const auto most = [](const auto& all) { return greater(greater(all[0], all[1]), greater(all[2], all[3])); };
  return {{least(x), least(y)}, {most(x), most(y)}};
}

}  // namespace

std::uint32_t CompactParts::add(const CompactPart& part, std::span<const Vec2f> corners,
                                std::span<const Vec2f> normals) {
  const auto quads_from = [&](std::size_t first) {
    CornerQuads quads;
    for (std::size_t i = 0; i < CornerQuads::kCount; ++i) {
      const std::size_t from = (first + i) % corners.size();
      const Vec2f normal = corners.size() == 1 ? parting_way(part.slot) : normals[from];
      quads.x[i] = corners[from].x;
      quads.y[i] = corners[from].y;
      quads.normal_x[i] = normal.x;
      quads.normal_y[i] = normal.y;
    }
    return quads;
  };
  outlines_.push_back({.corners = quads_from(0), .middle = part.middle});
  if (corners.size() > CornerQuads::kCount) {
    outlines_.back().more = static_cast<std::uint32_t>(more_corners_.size());
    more_corners_.push_back(quads_from(CornerQuads::kCount));
  }
  parts_.push_back(part);
  return static_cast<std::uint32_t>(parts_.size() - 1);
}

Rect CompactParts::pose(std::uint32_t index, const Points& points) {
  const Outline& outline = outlines_[index];
  CompactPart& part = parts_[index];
  const Slot slot = part.slot;
  const Vec2f axis = points.axis[slot];
  const Vec2 centre = points.envelope_centre(slot);
  part.base = points.base[slot];
  part.moved = points.moved[slot];
  part.step = points.step[slot];
  part.spin = points.spin[slot];
  part.reach = points.reach[slot];
  part.middle = rotated(outline.middle, axis);
  auto [low, high] = turn_corners(outline.corners, axis, part.corners);
  if (outline.more != kNoIndex) {
    const auto [more_low, more_high] = turn_corners(more_corners_[outline.more], axis, part.more_corners);
    low = {lesser(low.x, more_low.x), lesser(low.y, more_low.y)};
    high = {greater(high.x, more_high.x), greater(high.y, more_high.y)};
  }
  return grown({centre + wide(low), centre + wide(high)}, part.radius + part.reach);
}

std::size_t PairQueues::size(std::size_t least) const {
  std::size_t pairs = 0;
  for (const PairQueue& queue : queues_) pairs += queue.count >= least ? queue.count : 0;
  return pairs;
}

std::size_t PairQueues::make_contacts(const CompactParts& parts, std::size_t least, Lookahead ahead,
                                      Contact* contacts) {
  std::size_t made = 0;
  for (std::size_t form = 0; form < queues_.size(); ++form) {
    PairQueue& queue = queues_[form];
    if (queue.count < least) continue;
    // The lanes that are left over repeat the first.
    for (std::size_t i = queue.count; i % kBlock != 0; ++i) {
      queue.a[i] = queue.a[0];
      queue.b[i] = queue.b[0];
    }
    made += kernels::make_contacts(queue, form, parts.data(), ahead, contacts + made);
    queue.count = 0;
  }
  return made;
}

}  // namespace weft::physics

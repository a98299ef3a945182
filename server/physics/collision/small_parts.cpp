#include "physics/collision/small_parts.hpp"

namespace weft::physics {

std::uint32_t SmallParts::add(std::span<const Vec2f> corners, std::span<const Vec2f> normals,
                              float outer_radius, float radius, float size, bool turns) {
  Outline& outline = outlines_.emplace_back();
  counts_.push_back(static_cast<std::uint8_t>(corners.size()));
  for (std::size_t i = 0; i < SmallPart::kCorners; ++i) {
    const std::size_t from = i % corners.size();
    outline.corners[0][i] = corners[from].x;
    outline.corners[1][i] = corners[from].y;
    outline.normals[0][i] = normals[from].x;
    outline.normals[1][i] = normals[from].y;
  }
  parts_.push_back(
      {.outer_radius = outer_radius, .radius = radius, .size = turns ? std::max(size, kTiny) : -size});
  return static_cast<std::uint32_t>(parts_.size() - 1);
}

std::pair<Vec2f, Vec2f> SmallParts::pose(std::uint32_t index, const Points& points, const Anchor& middle) {
  const Outline outline = outlines_[index];
  SmallPart& part = parts_[index];
  const Slot slot = middle.slot;
  const Vec2f axis = points.axis[slot];
  part.middle = rotated(middle.arm, axis);
  part.base = points.base[slot];
  part.moved = points.moved[slot];
  part.step = points.step[slot];
  part.spin = points.spin[slot];
  Lanes<float, SmallPart::kCorners> x;
  Lanes<float, SmallPart::kCorners> y;
  for (std::size_t i = 0; i < SmallPart::kCorners; ++i) {
    x[i] = outline.corners[0][i] * axis.x - outline.corners[1][i] * axis.y;
    y[i] = outline.corners[0][i] * axis.y + outline.corners[1][i] * axis.x;
    part.normals_x[i] = outline.normals[0][i] * axis.x - outline.normals[1][i] * axis.y;
    part.normals_y[i] = outline.normals[0][i] * axis.y + outline.normals[1][i] * axis.x;
  }
  part.corners_x = x;
  part.corners_y = y;
  const auto least = [](const auto& all) {
    return std::min(std::min(all[0], all[1]), std::min(all[2], all[3]));
  };
  const auto most = [](const auto& all) {
    return std::max(std::max(all[0], all[1]), std::max(all[2], all[3]));
  };
  return {{least(x), least(y)}, {most(x), most(y)}};
}

void SmallParts::measure(ContactList& list, float substeps) {
  for (std::size_t form = 0; form < queues_.size(); ++form) {
    auto& [batches, count] = queues_[form];
    if (count == 0) continue;
    for (auto* indices : {&batches.back().a, &batches.back().b, &batches.back().manifold})
      std::fill(indices->begin() + static_cast<std::ptrdiff_t>((count - 1) % kBlock + 1), indices->end(),
                indices->front());
    kernels::collide(batches, static_cast<PairForm>(form), parts_.data(), substeps,
                     &list.contacts.front().manifold);
    batches.clear();
    count = 0;
  }
}

std::size_t SmallParts::bytes() const {
  std::size_t sum = 0;
  for (const Queue& queue : queues_) sum += footprint::of(queue.batches);
  return sum;
}

}  // namespace weft::physics

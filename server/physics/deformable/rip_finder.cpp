#include "physics/deformable/rip_finder.hpp"

namespace weft::physics {
namespace {

constexpr std::uint32_t kNoLink = std::numeric_limits<std::uint32_t>::max();
// A patch reaches this far each way, but over no fewer and no more cells than these, nor over more than a
// quarter of the cloth.
constexpr double kPatchMetres = 0.3;
constexpr Range kPatchCells{2, 8};
// Against that of a link in whole cloth.
constexpr float kPatchStrength = 4;
constexpr float kTipStrength = 0.3F;
// How far a rip runs in a tick, however fine the cloth.
constexpr double kRunMetres = 0.15;

}  // namespace

RipFinder::RipFinder(const SolverData& data, std::uint32_t owner)
    : body_(data.bodies[owner].body),
      columns_(body_->as<ClothDef>()->columns),
      links_(body_->points.size(), {kNoLink, kNoLink, kNoLink, kNoLink}),
      held_(links_.size()),
      spacing_(std::max({body_->form->links[0].rest, body_->form->links[1].rest, kTiny})) {
  for (std::uint32_t link = 0; link < body_->intact.size(); ++link) {
    const Thread thread = thread_of(link);
    links_[thread.point][thread.way] = link;
  }
  const std::span<const Slot> slots = data.slots_of(data.bodies[owner]);
  for (std::uint32_t point = 0; point < slots.size(); ++point) {
    if (body_->points[point].pinned || data.is_grabbed(slots[point])) hold_patch(point);
  }
  for (const ObjectId id : body_->joints) {
    const Joint& joint = data.model->joints.at(id);
    for (const PointRef& end : {joint.definition.a, joint.definition.b}) {
      if (!joint.broken && end.id == body_->id) hold_patch(end.index);
    }
  }
}

void RipFinder::hold_patch(std::uint32_t point) {
  const auto rows = static_cast<std::uint32_t>(links_.size() / columns_);
  const auto cells =
      static_cast<std::uint32_t>(std::clamp(kPatchMetres / spacing_, kPatchCells.min, kPatchCells.max));
  const auto stretch = [&](std::uint32_t middle, std::uint32_t count) {
    const std::uint32_t reach = std::min(cells, count / 4);
    return std::pair(middle - std::min(middle, reach), std::min(middle + reach + 1, count));
  };
  const auto [left, right] = stretch(point % columns_, columns_);
  const auto [top, bottom] = stretch(point / columns_, rows);
  for (std::uint32_t row = top; row < bottom; ++row) {
    for (std::uint32_t column = left; column < right; ++column) held_[row * columns_ + column] = true;
  }
}

RipFinder::Thread RipFinder::thread_of(std::uint32_t link) const {
  const auto [a, b, rest] = body_->form->links[link];
  if (a / columns_ == b / columns_) return {a, kAcross};
  if (b == a + columns_) return {a, kDown};
  return b > a + columns_ ? Thread{a, kFalling} : Thread{a - 1, kRising};
}

RipFinder::Thread RipFinder::beside(Thread thread, int side) const {
  const std::uint32_t point =
      thread.point + static_cast<std::uint32_t>(side) * (thread.way == kDown ? 1 : columns_);
  return {thread.way == kDown && point / columns_ != thread.point / columns_ ? kNoLink : point, thread.way};
}

std::uint32_t RipFinder::link_of(Thread thread) const {
  return thread.point < links_.size() ? links_[thread.point][thread.way] : kNoLink;
}

bool RipFinder::is_torn(Thread thread) const {
  const std::uint32_t link = link_of(thread);
  return link != kNoLink && body_->intact[link] == 0;
}

bool RipFinder::is_frayed(std::uint32_t cell) const {
  return is_torn({cell, kAcross}) || is_torn({cell, kDown}) || is_torn({cell + 1, kDown}) ||
         is_torn({cell + columns_, kAcross});
}

float RipFinder::strength(std::uint32_t link) const {
  const LinkDef& ends = body_->form->links[link];
  return held_[ends.a] && held_[ends.b] ? kPatchStrength : 1;
}

// Tears the tip and those ahead of it, with the diagonals of each cell that it has passed.
void RipFinder::run(Thread tip, int side, std::vector<std::uint32_t>& torn) const {
  const auto count = static_cast<int>(std::clamp(std::round(kRunMetres / spacing_), 1.0, kPatchCells.max));
  for (int i = 0; i < count && link_of(tip) != kNoLink; ++i, tip = beside(tip, side)) {
    const std::uint32_t cell = std::min(tip.point, beside(tip, -side).point);
    torn.insert(torn.end(), {link_of(tip), links_[cell][kFalling], links_[cell][kRising]});
  }
}

std::vector<std::uint32_t> RipFinder::choose(std::span<const float> loads) const {
  std::vector<std::uint32_t> torn;
  // Where a new rip would start. A diagonal is hidden, so any overloaded thread comes before it.
  std::uint32_t weakest = kNoLink;
  std::pair<bool, float> worst{false, 1};
  for (std::uint32_t link = 0; link < loads.size(); ++link) {
    if (loads[link] <= kTipStrength || body_->intact[link] == 0) continue;
    const float load = loads[link] / strength(link);
    if (load <= kTipStrength) continue;
    const Thread thread = thread_of(link);
    const bool is_diagonal = thread.way >= kFalling;
    if (is_diagonal && is_frayed(thread.point)) torn.push_back(link);
    for (const int side : {1, -1}) {
      if (!is_diagonal && is_torn(beside(thread, -side))) run(thread, side, torn);
    }
    if (const std::pair rank{!is_diagonal, load}; load > 1 && rank > worst) {
      worst = rank;
      weakest = link;
    }
  }
  if (torn.empty()) torn.push_back(weakest);
  std::erase_if(torn, [&](std::uint32_t link) { return link == kNoLink || body_->intact[link] == 0; });
  std::ranges::sort(torn);
  torn.erase(std::unique(torn.begin(), torn.end()), torn.end());
  return torn;
}

}  // namespace weft::physics

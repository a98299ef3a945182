#include "physics/solver/pile.hpp"

#include <bit>
#include <utility>

namespace weft::physics {
namespace {

// Two points' x and y, each pair as one number.
using TwoPoints = double __attribute__((vector_size(2 * sizeof(double))));

template <class Floats>
Floats positive_parts(Floats values) {
  return values > 0 ? values : 0;
}

}  // namespace

inline Pile::Vectors Pile::fetch(const Vec2f* from, const Ends& ends) {
  const auto two = [&](std::uint32_t i, std::uint32_t j) {
    return std::bit_cast<Floats>(TwoPoints{std::bit_cast<double>(from[i]), std::bit_cast<double>(from[j])});
  };
  const Floats low = two(ends[0], ends[1]);
  const Floats high = two(ends[2], ends[3]);
  return {__builtin_shufflevector(low, high, 0, 2, 4, 6), __builtin_shufflevector(low, high, 1, 3, 5, 7)};
}

inline void Pile::put(Vec2f* to, const Ends& ends, Vectors values) {
  const auto two = [&](std::uint32_t i, std::uint32_t j, Floats both) {
    const auto pairs = std::bit_cast<TwoPoints>(both);
    to[i] = std::bit_cast<Vec2f>(pairs[0]);
    to[j] = std::bit_cast<Vec2f>(pairs[1]);
  };
  two(ends[0], ends[1], __builtin_shufflevector(values.x, values.y, 0, 4, 1, 5));
  two(ends[2], ends[3], __builtin_shufflevector(values.x, values.y, 2, 6, 3, 7));
}

void Pile::copy_in(const Vec2Array& from) {
  for (std::size_t i = 0; i + 1 < copy_.size(); ++i) copy_[i] = {from.x[first_ + i], from.y[first_ + i]};
}

void Pile::copy_out(Vec2Array& to) const {
  for (std::size_t i = 0; i + 1 < copy_.size(); ++i) {
    to.x[first_ + i] = copy_[i].x;
    to.y[first_ + i] = copy_[i].y;
  }
}

// A touch goes in the first round after all the earlier ones that share a point with it. The result is that
// of solving them one by one; colouring would need fewer rounds, but an order that changes makes a pile
// tremble.
std::uint32_t Pile::deal_lanes(std::span<const Touch<PointEnds>> touches) {
  std::vector<std::uint32_t> next_rounds(copy_.size());
  std::vector<std::uint32_t> rounds;
  lanes_.clear();
  for (const Touch<PointEnds>& touch : touches) {
    std::uint32_t& after_a = next_rounds[touch.ends.a - first_];
    std::uint32_t& after_b = next_rounds[touch.ends.b - first_];
    const std::uint32_t round = std::max(after_a, after_b);
    after_a = after_b = round + 1;
    if (round == rounds.size()) rounds.push_back(0);
    ++rounds[round];
    lanes_.push_back(round);
  }
  // Each round's size becomes its first lane.
  std::uint32_t batches = 0;
  for (std::uint32_t& round : rounds)
    batches += (std::exchange(round, batches * kLanes) + kLanes - 1) / kLanes;
  for (std::uint32_t& lane : lanes_) lane = rounds[lane]++;
  return batches;
}

void Pile::lay_out(std::span<const Touch<PointEnds>> touches, const Points& points) {
  Slot end = 0;
  first_ = touches.empty() ? 0 : points.count;
  for (const Touch<PointEnds>& touch : touches) {
    first_ = std::min({first_, touch.ends.a, touch.ends.b});
    end = std::max({end, touch.ends.a + 1, touch.ends.b + 1});
  }
  copy_.assign(end - first_ + 1, {});

  Batch idle{};
  idle.a.fill(end - first_);
  idle.b = idle.a;
  batches_.assign(deal_lanes(touches), idle);
  frictions_.assign(batches_.size(), Friction{});
  gaps_.assign(batches_.size(), Floats{});
  for (std::size_t i = 0; i < touches.size(); ++i) {
    const Touch<PointEnds>& touch = touches[i];
    const PointEnds& ends = touch.ends;
    const std::uint32_t index = lanes_[i] / kLanes;
    const std::uint32_t lane = lanes_[i] % kLanes;
    Batch& batch = batches_[index];
    batch.a[lane] = ends.a - first_;
    batch.b[lane] = ends.b - first_;
    batch.normal.x[lane] = touch.normal.x;
    batch.normal.y[lane] = touch.normal.y;
    batch.share_a[lane] = ends.share_a;
    batch.share_b[lane] = ends.share_b;
    frictions_[index].coefficient[lane] = touch.friction;
    frictions_[index].slip[lane] = touch.slip;
    gaps_[index][lane] = touch.room - dot(touch.normal, points.moved[ends.a] - points.moved[ends.b]);
  }
}

void Pile::measure(const Points& points) {
  copy_in(points.moved);
  const Floats* gaps = gaps_.data();
  for (Batch& batch : batches_) {
    const Vectors a = fetch(copy_.data(), batch.a);
    const Vectors b = fetch(copy_.data(), batch.b);
    const Floats gap = *gaps++ + (batch.normal.x * (a.x - b.x) + batch.normal.y * (a.y - b.y));
    batch.room = gap + (1 - kOverlapShare) * positive_parts(-gap);
    batch.pushed = Floats{};
  }
}

template <bool kFriction>
void Pile::solve() {
  Vec2f* steps = copy_.data();
  Friction* friction = frictions_.data();
  for (Batch& batch : batches_) {
    const Vectors a = fetch(steps, batch.a);
    const Vectors b = fetch(steps, batch.b);
    const Vectors step{a.x - b.x, a.y - b.y};
    const Vectors normal = batch.normal;
    const Floats pushed = positive_parts(batch.pushed - batch.room - (normal.x * step.x + normal.y * step.y));
    const Floats push = pushed - std::exchange(batch.pushed, pushed);
    Vectors change{normal.x * push, normal.y * push};
    if constexpr (kFriction) {
      const Floats most = friction->coefficient * pushed;
      Floats rubbed =
          friction->rubbed - kOverlapShare * friction->slip - (normal.x * step.y - normal.y * step.x);
      rubbed = rubbed > -most ? rubbed : -most;
      rubbed = rubbed < most ? rubbed : most;
      const Floats rub = rubbed - std::exchange(friction->rubbed, rubbed);
      change = {change.x - normal.y * rub, change.y + normal.x * rub};
      ++friction;
    }
    put(steps, batch.a, {a.x + change.x * batch.share_a, a.y + change.y * batch.share_a});
    put(steps, batch.b, {b.x - change.x * batch.share_b, b.y - change.y * batch.share_b});
  }
}

void Pile::sweep(Points& points, bool with_friction) {
  copy_in(points.step);
  with_friction ? solve<true>() : solve<false>();
  copy_out(points.step);
}

void Pile::track_slip(const Points& points) {
  copy_in(points.step);
  for (std::size_t i = 0; i < batches_.size(); ++i) {
    const Batch& batch = batches_[i];
    Friction& friction = frictions_[i];
    const Vectors a = fetch(copy_.data(), batch.a);
    const Vectors b = fetch(copy_.data(), batch.b);
    const Floats most = friction.coefficient * batch.pushed;
    const Floats slip = friction.slip + (batch.normal.x * (a.y - b.y) - batch.normal.y * (a.x - b.x));
    friction.slip = ((-most < friction.rubbed) & (friction.rubbed < most)) ? slip : 0;
    friction.rubbed = Floats{};
  }
}

}  // namespace weft::physics

#include "physics/constraints/fold_damper.hpp"

#include <utility>

namespace weft::physics {
namespace {

// In m⁴/s: a wave of number k dies at this times k⁴. That leaves folds of some decimetres.
constexpr double kBendingViscosity = 0.025;
// Added to a link's squared length, which may be zero.
constexpr double kTinySquareMetres = 1e-8;
// Blank bends before the first and after the last spare the loops their special cases.
constexpr std::size_t kBlanks = 2;

}  // namespace

void FoldDamper::damp(Points& points, Slot first, Slot last, double point_mass, double seconds) {
  const std::size_t count = last - first - 1;
  bends_.assign(count + 2 * kBlanks, {});
  const auto slot_of = [&](std::size_t bend) { return static_cast<Slot>(first + 1 + bend - kBlanks); };
  const auto weight = [&](Slot slot) { return double{points.inverse_mass[slot]}; };
  const auto turning = [](Vec2 span) {
    return perpendicular(span) / (length_squared(span) + kTinySquareMetres);
  };

  Vec2 before = turning(wide(points.span(first, first + 1)));
  for (std::size_t i = kBlanks; i < count + kBlanks; ++i) {
    const Slot slot = slot_of(i);
    const Vec2 span = wide(points.span(slot, slot + 1));
    const Bend& near = bends_[i - 1];
    const Bend& far = bends_[i - 2];
    Bend& bend = bends_[i];
    bend.after = turning(span);
    bend.before = std::exchange(before, bend.after);

    const double with_far = weight(slot - 1) * dot(bend.before, far.after);
    const double with_near = weight(slot - 1) * dot(bend.before, near.own()) +
                             weight(slot) * dot(bend.own(), near.after) - with_far * near.near;
    const double compliance =
        (length_squared(span) + kTinySquareMetres) / (point_mass * kBendingViscosity * seconds);
    const double own = weight(slot - 1) * length_squared(bend.before) +
                       weight(slot) * length_squared(bend.own()) +
                       weight(slot + 1) * length_squared(bend.after);
    bend.far = with_far * far.inverse;
    bend.near = with_near * near.inverse;
    bend.inverse = 1 / (compliance + std::max(own - with_far * bend.far - with_near * bend.near, 0.0));
    const double turn = dot(bend.before, wide(points.step[slot - 1] - points.step[slot])) +
                        dot(bend.after, wide(points.step[slot + 1] - points.step[slot]));
    bend.moment = -turn - bend.near * near.moment - bend.far * far.moment;
  }
  for (std::size_t i = count + kBlanks; i-- > kBlanks;) {
    Bend& bend = bends_[i];
    bend.moment = bend.moment * bend.inverse - bends_[i + 1].near * bends_[i + 1].moment -
                  bends_[i + 2].far * bends_[i + 2].moment;
  }
  for (std::size_t i = kBlanks - 1; i <= count + kBlanks; ++i) {
    const Vec2 impulse = bends_[i - 1].after * bends_[i - 1].moment + bends_[i].own() * bends_[i].moment +
                         bends_[i + 1].before * bends_[i + 1].moment;
    points.step.add(slot_of(i), narrow(impulse * weight(slot_of(i))));
  }
}

}  // namespace weft::physics

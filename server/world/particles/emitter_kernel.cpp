#include "world/particles/emitter_kernel.hpp"

#include "core/exact_math.hpp"
#include "core/ids.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/particles/emitter_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace weft::world::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Tag>
HWY_INLINE void advance_lanes(Tag tag, const EmitterRule& rule, const EmitterColumns& particles,
                              std::size_t at) {
  const auto x = hn::LoadU(tag, particles.x + at);
  const auto y = hn::LoadU(tag, particles.y + at);
  const auto old_vx = hn::LoadU(tag, particles.vx + at);
  const auto old_vy = hn::LoadU(tag, particles.vy + at);

  const auto turn_cos = hn::Set(tag, rule.turn_cos);
  const auto turn_sin = hn::Set(tag, rule.turn_sin);
  auto vx = hn::Sub(hn::Mul(old_vx, turn_cos), hn::Mul(old_vy, turn_sin));
  auto vy = hn::Add(hn::Mul(old_vx, turn_sin), hn::Mul(old_vy, turn_cos));

  const auto dx = hn::Sub(x, hn::Set(tag, rule.center.x));
  const auto dy = hn::Sub(y, hn::Set(tag, rule.center.y));
  const auto distance = hn::Sqrt(hn::Add(hn::Mul(dx, dx), hn::Mul(dy, dy)));
  const auto inside = hn::And(hn::Gt(distance, hn::Zero(tag)), hn::Lt(distance, hn::Set(tag, rule.radius)));
  const auto scale = hn::Div(hn::Set(tag, 1.0F), distance);
  const auto push = hn::Set(tag, rule.push);
  const auto spin = hn::Set(tag, rule.spin);
  vx = hn::IfThenElse(inside, hn::Add(vx, hn::Mul(hn::Sub(hn::Mul(dx, push), hn::Mul(dy, spin)), scale)), vx);
  vy = hn::IfThenElse(inside, hn::Add(vy, hn::Mul(hn::Add(hn::Mul(dy, push), hn::Mul(dx, spin)), scale)), vy);

  vx = hn::Mul(vx, hn::Set(tag, rule.keep));
  vy = hn::Mul(vy, hn::Set(tag, rule.keep));
  vx = hn::IfThenZeroElse(hn::Lt(hn::Abs(vx), hn::Set(tag, EmitterRule::kStill)), vx);
  vy = hn::IfThenZeroElse(hn::Lt(hn::Abs(vy), hn::Set(tag, EmitterRule::kStill)), vy);

  hn::StoreU(vx, tag, particles.vx + at);
  hn::StoreU(vy, tag, particles.vy + at);
  hn::StoreU(hn::Add(x, hn::Mul(vx, hn::Set(tag, EmitterRule::kSeconds))), tag, particles.x + at);
  hn::StoreU(hn::Add(y, hn::Mul(vy, hn::Set(tag, EmitterRule::kSeconds))), tag, particles.y + at);
}

// The arguments are copies, which the stores cannot alias, so they stay in registers.
void advance_particles(EmitterRule rule, EmitterColumns particles, std::size_t count) {
  const hn::ScalableTag<float> wide;
  const hn::CappedTag<float, 1> single;
  std::size_t at = 0;
  for (; at + hn::Lanes(wide) <= count; at += hn::Lanes(wide)) advance_lanes(wide, rule, particles, at);
  for (; at < count; ++at) advance_lanes(single, rule, particles, at);
}

}  // namespace weft::world::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace weft::world {

HWY_EXPORT(advance_particles);

EmitterRule::EmitterRule(const Emitter& emitter)
    : center(static_cast<Vec2f>(emitter.at)),
      radius(static_cast<float>(emitter.radius)),
      turn_cos(static_cast<float>(exact::cos(exact::radians(emitter.rotate) * kTickSeconds))),
      turn_sin(static_cast<float>(exact::sin(exact::radians(emitter.rotate) * kTickSeconds))),
      push(static_cast<float>(emitter.force * kTickSeconds)),
      spin(static_cast<float>(emitter.spinning * kTickSeconds)),
      keep(static_cast<float>(1 - emitter.friction)) {}

void advance(const EmitterRule& rule, const EmitterColumns& particles, std::size_t count) {
  HWY_DYNAMIC_DISPATCH(advance_particles)(rule, particles, count);
}

}  // namespace weft::world
#endif

// What the kernels over slots share. Highway includes this once for each target, so it has the guard that
// Highway prescribes.
#if defined(WEFT_POINT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_POINT_LANES_INL
#undef WEFT_POINT_LANES_INL
#else
#define WEFT_POINT_LANES_INL
#endif

#include <hwy/highway.h>

#include "physics/state/points.hpp"

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE::point_lanes {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, kBlock>;
using Floats = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(float* to, Floats value) { hn::StoreU(value, Tag(), to); }
HWY_INLINE void store_if(hn::Mask<Tag> chosen, float* to, Floats value) {
  store(to, hn::IfThenElse(chosen, value, load(to)));
}
HWY_INLINE bool any(hn::Mask<Tag> mask) { return !hn::AllFalse(Tag(), mask); }
HWY_INLINE Floats norm(Floats x, Floats y) { return hn::Sqrt(x * x + y * y); }

}  // namespace weft::physics::kernels::HWY_NAMESPACE::point_lanes
HWY_AFTER_NAMESPACE();

#endif

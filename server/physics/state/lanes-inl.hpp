// What lets a kernel be written once, for a number `V` that is a float or a vector of them. Every width gives
// the same bits. Highway includes this once for each target, so it has the guard that Highway prescribes.
#if defined(WEFT_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WEFT_LANES_INL
#undef WEFT_LANES_INL
#else
#define WEFT_LANES_INL
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>
#include <utility>

#include "physics/state/lanes.hpp"
#include "physics/state/points.hpp"

// With a sanitizer's checks, a kernel that is forced into one function takes a quarter of an hour to compile.
#if HWY_IS_ASAN || HWY_IS_TSAN
#define WEFT_INLINE inline
#else
#define WEFT_INLINE HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace weft::physics::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class V>
struct Quads {
  V x;
  V y;
  V turn;
  V weight;
};

using physics::greater;
using physics::lesser;
WEFT_INLINE float magnitude(float a) { return std::abs(a); }
// For lanes that carry whole numbers or flags.
WEFT_INLINE float common_bits(float a, float b) {
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(a) & std::bit_cast<std::uint32_t>(b));
}
WEFT_INLINE float root(float a) { return std::sqrt(a); }
WEFT_INLINE float if_positive(float test, float yes, float no) { return test > 0 ? yes : no; }
WEFT_INLINE bool any_positive(float test) { return test > 0; }
WEFT_INLINE void store(float& to, float value) { to = value; }
WEFT_INLINE void scatter(Quad* to, const Offset& at, const Quads<float>& quad) {
  std::memcpy(static_cast<void*>(&quad_at(to, at)), &quad, sizeof(Quad));
}

template <class V>
struct Number;

template <>
struct Number<float> {
  static WEFT_INLINE float all(float value) { return value; }
  static WEFT_INLINE float load(const float& from) { return from; }
  static WEFT_INLINE Quads<float> gather(const void* from, const Offset& at) {
    Quads<float> quad;
    std::memcpy(&quad, &quad_at(from, at), sizeof(Quad));
    return quad;
  }
};

#if HWY_TARGET == HWY_SCALAR
using Wide = float;
constexpr std::size_t kWidth = 1;

WEFT_INLINE void interleave(Quad* to, const Quads<float>& quad) {
  *to = {quad.x, quad.y, quad.turn, quad.weight};
}
WEFT_INLINE Quads<float> deinterleave(const Quad* from) { return Number<float>::gather(from, 0); }
#else
using Tag = hn::CappedTag<float, kBlock>;
using Wide = hn::Vec<Tag>;
constexpr std::size_t kWidth = hn::MaxLanes(Tag());

WEFT_INLINE Wide greater(Wide a, Wide b) { return hn::Max(a, b); }
WEFT_INLINE Wide lesser(Wide a, Wide b) { return hn::Min(a, b); }
WEFT_INLINE Wide magnitude(Wide a) { return hn::Abs(a); }
WEFT_INLINE Wide common_bits(Wide a, Wide b) { return hn::And(a, b); }
WEFT_INLINE Wide root(Wide a) { return hn::Sqrt(a); }
WEFT_INLINE Wide if_positive(Wide test, Wide yes, Wide no) {
  return hn::IfThenElse(hn::Gt(test, hn::Zero(Tag())), yes, no);
}
WEFT_INLINE bool any_positive(Wide test) { return !hn::AllFalse(Tag(), hn::Gt(test, hn::Zero(Tag()))); }
WEFT_INLINE void store(float& to, Wide value) { hn::Store(value, Tag(), &to); }

// A processor's own gathers are slower than loading whole quads and transposing them. Each 128 bits of a
// vector take the quad of every fourth lane.
template <class D>
WEFT_INLINE hn::Vec<D> load_quads(D d, const void* from, const Offset* at) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::Load(d, &quad_at(from, *at).x);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_quads(half, from, at + hn::MaxLanes(half)), load_quads(half, from, at));
  }
}

template <class D>
WEFT_INLINE void store_quads(D d, hn::Vec<D> quads, Quad* to, const Offset* at) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::Store(quads, d, &quad_at(to, *at).x);
  } else {
    const hn::Half<D> half;
    store_quads(half, hn::LowerHalf(half, quads), to, at);
    store_quads(half, hn::UpperHalf(half, quads), to, at + hn::MaxLanes(half));
  }
}

WEFT_INLINE Quads<Wide> transposed(const Quads<Wide>& rows) {
  const Tag d;
  const Wide first = hn::InterleaveLower(d, rows.x, rows.turn);
  const Wide second = hn::InterleaveLower(d, rows.y, rows.weight);
  const Wide third = hn::InterleaveUpper(d, rows.x, rows.turn);
  const Wide fourth = hn::InterleaveUpper(d, rows.y, rows.weight);
  return {hn::InterleaveLower(d, first, second), hn::InterleaveUpper(d, first, second),
          hn::InterleaveLower(d, third, fourth), hn::InterleaveUpper(d, third, fourth)};
}

// Not a loop over an empty array: GCC compiles an implicit constructor without the target's options, and
// NEON's vectors cannot be made there.
template <std::size_t... kIndices>
WEFT_INLINE std::array<Quads<Wide>, sizeof...(kIndices)> each_transposed(
    const std::array<std::array<Wide, sizeof...(kIndices)>, 4>& rows,
    std::index_sequence<kIndices...> /*all*/) {
  return {transposed({rows[0][kIndices], rows[1][kIndices], rows[2][kIndices], rows[3][kIndices]})...};
}

template <>
struct Number<Wide> {
  static WEFT_INLINE Wide all(float value) { return hn::Set(Tag(), value); }
  static WEFT_INLINE Wide load(const float& from) { return hn::Load(Tag(), &from); }
  static WEFT_INLINE Quads<Wide> gather(const void* from, const Offset& at) {
    const Tag d;
    return transposed({load_quads(d, from, &at), load_quads(d, from, &at + 1), load_quads(d, from, &at + 2),
                       load_quads(d, from, &at + 3)});
  }
};

WEFT_INLINE void scatter(Quad* to, const Offset& at, const Quads<Wide>& quads) {
  const Quads<Wide> rows = transposed(quads);
  store_quads(Tag(), rows.x, to, &at);
  store_quads(Tag(), rows.y, to, &at + 1);
  store_quads(Tag(), rows.turn, to, &at + 2);
  store_quads(Tag(), rows.weight, to, &at + 3);
}

WEFT_INLINE void interleave(Quad* to, const Quads<Wide>& quads) {
  hn::StoreInterleaved4(quads.x, quads.y, quads.turn, quads.weight, Tag(), &to->x);
}

WEFT_INLINE Quads<Wide> deinterleave(const Quad* from) {
  Quads<Wide> quads{};
  hn::LoadInterleaved4(Tag(), &from->x, quads.x, quads.y, quads.turn, quads.weight);
  return quads;
}
#endif

// The quads at one offset from several starts. Going through all for a few lanes at a time, it has to read
// each offset only once, and to keep few in registers.
template <class V, class... Starts>
WEFT_INLINE std::array<Quads<V>, sizeof...(Starts)> gather_each(const Offset& at, const Starts*... starts) {
#if HWY_TARGET != HWY_SCALAR
  if constexpr (!std::is_same_v<V, float>) {
    const std::array<std::array<V, sizeof...(Starts)>, 4> rows{{{load_quads(Tag(), starts, &at)...},
                                                                {load_quads(Tag(), starts, &at + 1)...},
                                                                {load_quads(Tag(), starts, &at + 2)...},
                                                                {load_quads(Tag(), starts, &at + 3)...}}};
    return each_transposed(rows, std::index_sequence_for<Starts...>());
  } else
#endif
    return {Number<V>::gather(starts, at)...};
}

// The quads that start at these offsets in each lane's element of an array.
template <class V, std::size_t... kFields>
WEFT_INLINE std::array<Quads<V>, sizeof...(kFields)> gather_fields(const void* array, const Offset& at) {
  return gather_each<V>(at, &quad_at(array, kFields)...);
}

template <class V>
struct Pair {
  V x;
  V y;
};

template <class V>
WEFT_INLINE Pair<V> operator+(Pair<V> a, Pair<V> b) {
  return {a.x + b.x, a.y + b.y};
}

template <class V>
WEFT_INLINE Pair<V> operator-(Pair<V> a, Pair<V> b) {
  return {a.x - b.x, a.y - b.y};
}

template <class V>
WEFT_INLINE Pair<V> operator*(Pair<V> a, V scale) {
  return {a.x * scale, a.y * scale};
}

template <class V>
WEFT_INLINE Pair<V> if_positive(V test, Pair<V> yes, Pair<V> no) {
  return {if_positive(test, yes.x, no.x), if_positive(test, yes.y, no.y)};
}

template <class V>
WEFT_INLINE V dot(Pair<V> a, Pair<V> b) {
  return a.x * b.x + a.y * b.y;
}

template <class V>
WEFT_INLINE V cross(Pair<V> a, Pair<V> b) {
  return a.x * b.y - a.y * b.x;
}

template <class V>
WEFT_INLINE Pair<V> rotated(Pair<V> v, const Quads<V>& axis) {
  return {v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x};
}

// Keeps a value within `most` of zero.
template <class V>
WEFT_INLINE V limited(V value, V most) {
  return lesser(greater(value, Number<V>::all(0) - most), most);
}

// All of a gap may close in a substep, but only a share of an overlap is pushed out.
template <class V>
WEFT_INLINE V allowance(V gap, V push) {
  return greater(gap, gap * push);
}

}  // namespace weft::physics::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/solver/contact.hpp"

namespace weft::physics {

// Points that rest on each other. They hardly turn within a tick, so each contact's plane is found only once,
// and the substeps work on four contacts at a time.
class Pile {
 public:
  // Each touch's `room` is its gap now.
  void lay_out(std::span<const Touch<PointEnds>> touches, const Points& points);

  // The passes of a substep, in order.
  void measure(const Points& points);
  void sweep(Points& points, bool with_friction);
  void track_slip(const Points& points);

  // By the index that the touch had in `lay_out`.
  std::size_t size() const { return lanes_.size(); }
  float room(std::size_t touch) const {
    return batches_[lanes_[touch] / kLanes].room[lanes_[touch] % kLanes];
  }
  float slip(std::size_t touch) const {
    return frictions_[lanes_[touch] / kLanes].slip[lanes_[touch] % kLanes];
  }

 private:
  // Fetching the points is most of the work, so wider vectors and Highway's gathers gain nothing here.
  static constexpr std::uint32_t kLanes = 4;
  using Floats = float __attribute__((vector_size(kLanes * sizeof(float))));
  // Indices into `copy_`.
  using Ends = std::array<std::uint32_t, kLanes>;
  struct Vectors {
    Floats x;
    Floats y;
  };

  // The fields of touches that share no point.
  struct Batch {
    Ends a;
    Ends b;
    Vectors normal;
    Floats share_a;
    Floats share_b;
    Floats room;
    Floats pushed;
  };
  struct Friction {
    Floats coefficient;
    Floats slip;
    Floats rubbed;
  };

  std::uint32_t deal_lanes(std::span<const Touch<PointEnds>> touches);
  template <bool kFriction>
  void solve();
  void copy_in(const Vec2Array& from);
  void copy_out(Vec2Array& to) const;
  static Vectors fetch(const Vec2f* from, const Ends& ends);
  static void put(Vec2f* to, const Ends& ends, Vectors values);

  std::vector<Batch> batches_;
  std::vector<Friction> frictions_;
  // Each batch's gaps, less what `moved` adds to them.
  std::vector<Floats> gaps_;
  std::vector<std::uint32_t> lanes_;
  // The slots from `first_` on with x beside y, so that one load fetches both. The last is for idle lanes.
  Slot first_ = 0;
  std::vector<Vec2f> copy_{1};
};

}  // namespace weft::physics

#pragma once

#include <vector>

#include "physics/air/cloth_piece.hpp"

namespace weft::physics {

// What moving air does to a flag. A real one is spread and waved by pressure across its thickness, which a
// sheet in the plane does not have. So this is a model of the look: the two ends of each link along a row are
// pulled apart in the direction of the air, and that direction swings in a wave that runs down the flag. The
// pulls cancel, and so add nothing to its drag.
class Flutter {
 public:
  explicit Flutter(const Body& cloth);

  void begin_tick(const Parameters& parameters, double time);
  // Sets what it adds to the piece's steps, by slot from `first_slot`. The air passes at `speed`, in m/s.
  void set_gains(const SolverData& data, const ClothPiece& piece, double speed, Slot first_slot,
                 Vec2Array& gains) const;

 private:
  // Of the flag's whole height, and the pull of all its rows together, in newtons.
  double drag(const Parameters& parameters, double speed) const;
  double pull(const Parameters& parameters, double speed) const;

  Vec2 size_;
  double mass_ = 0;
  // In periods. Two flags do not wave in step.
  double head_start_ = 0;
  // By link from the hoist: the wave's slope in the first row, and a quarter of a period later.
  std::vector<Vec2f> slopes_;
  // By row, the cosine and sine of how far its wave lags.
  std::vector<Vec2f> lags_;
};

}  // namespace weft::physics

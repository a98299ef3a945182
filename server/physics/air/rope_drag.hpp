#pragma once

#include <span>

#include "physics/air/flow.hpp"

namespace weft::physics {

// The air's forces on ropes. Each point meets it with half of each of its links, as flat plates.
class RopeDrag {
 public:
  // Comes once. Puts the area that each displaces in `areas`, by owner.
  void lay_out(const SolverData& data, std::span<double> areas);
  void apply(const Points& points, const Flow& flow, AirGains& gains) const;

 private:
  struct Piece {
    std::uint32_t owner = 0;
    // Of its points, in order.
    std::vector<Slot> slots;
    float rest_length = 0;
    float diameter = 0;
    // What each point displaces.
    float point_area = 0;
  };

  static void blow(const Piece& piece, const Points& points, const Flow& flow, AirGains& gains);

  std::vector<Piece> pieces_;
};

}  // namespace weft::physics

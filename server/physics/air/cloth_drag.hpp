#pragma once

#include <optional>
#include <vector>

#include "physics/air/flow.hpp"
#include "physics/air/flutter.hpp"
#include "physics/state/cloth_layout.hpp"

namespace weft::physics {

// The air's forces on cloth. The drag of each piece's width is shared equally among its points, as skin
// friction. Its rows share the lift of one plate, which holds a canopy open. Moving air adds `Flutter`.
class ClothDrag {
 public:
  // One cloth. The arrays go by slot, from its first, and last a tick.
  struct Sheet {
    std::uint32_t owner = 0;
    Slot first_slot = 0;
    ClothLayout layout;
    // Each point's part of its piece's width.
    FloatArray width;
    // Its part of the plate that has the piece's lift, from its links along its row.
    Vec2Array surface;
    // Its piece's; see `chord_direction`.
    Vec2Array chord;
    // What flutter adds to its step.
    Vec2Array flutter_gains;
    // A link's length over the count of rows.
    float surface_length = 0;
    std::vector<ClothPiece> pieces;
    // Only in moving air.
    std::optional<Flutter> flutter;
  };

  void lay_out(const SolverData& data);
  void begin_tick(const SolverData& data, const Flow& flow, double time);
  void apply(const Points& points, const Flow& flow, AirGains& gains) const;

 private:
  std::vector<Sheet> sheets_;
};

namespace kernels {

// Sets the gain of each of its slots, and gives the sum of what the air adds to them.
Vec2f blow(const ClothDrag::Sheet& sheet, const Points& points, const Flow& flow, Vec2Array& gains);

}  // namespace kernels
}  // namespace weft::physics

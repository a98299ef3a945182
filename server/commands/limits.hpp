#pragma once

#include <cstddef>
#include <cstdint>

#include "core/range.hpp"

namespace weft::limits {

// How much one JSON text may hold. Parsed, a value takes 16 bytes or more, however short its text.
inline constexpr std::size_t kJsonDepth = 32;
inline constexpr std::size_t kJsonMembers = 100;
inline constexpr std::size_t kJsonValues = 2'000'000;

// The largest scene file: room for the most points, particles and trails that a world may have by default.
inline constexpr std::size_t kSceneFileBytes = 64U << 20U;
// The length of a text is in characters, so that every script has as many.
inline constexpr std::size_t kSceneNameLength = 100;
inline constexpr std::size_t kSceneDescriptionLength = 2000;
inline constexpr std::size_t kSceneInstructionsLength = 10'000;
inline constexpr std::size_t kSceneControls = 32;
// A slider makes a call for each of them.
inline constexpr std::size_t kSliderObjects = 64;
inline constexpr std::size_t kScenePlots = 8;
inline constexpr std::size_t kSceneTracers = 32;
// The page asks for each one's forces as the world runs, and shows no more than this.
inline constexpr std::size_t kSceneForceArrows = 12;
inline constexpr std::size_t kSceneWarnings = 50;
inline constexpr std::size_t kLabelLength = 100;

inline constexpr Range kStepTicks{1, 36'000};
inline constexpr std::size_t kQuantities = 32;
// The earlier points of a slice. Each is tested against every edge of a body that the slice leaves.
inline constexpr std::size_t kSliceTrailPoints = 256;
// The columns or the rows of one paste.
inline constexpr Range kPasteSide{1, 1000};
inline constexpr Range kReach{0, 3000};

// Steps that one caller can undo; callers that a room remembers; and what all their steps may hold.
inline constexpr std::size_t kUndoSteps = 200;
inline constexpr std::size_t kUndoCallers = 256;
inline constexpr std::size_t kUndoBytes = 32U << 20U;
// A gesture that makes more unlike edits than this goes on as a new step.
inline constexpr std::size_t kGestureEdits = 256;
// Touches of the water eraser that count as one such edit. To redo each passes over all particles.
inline constexpr std::size_t kErasuresAsOne = 32;
inline constexpr std::size_t kGestureLength = 64;
// What a body loses this soon after it was let go or unpinned was torn by that.
inline constexpr std::uint64_t kAftermathTicks = 120;

}  // namespace weft::limits

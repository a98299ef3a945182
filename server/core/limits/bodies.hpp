#pragma once

#include <cstddef>

#include "core/range.hpp"

namespace weft::limits {

inline constexpr double kMaxSpeed = 250;
inline constexpr std::size_t kMaxGrabs = 1024;

inline constexpr Range kMass{1e-4, 1e6};
inline constexpr Range kRestitution{0, 1};
inline constexpr Range kBulk{0, 1};
inline constexpr Range kRadius{0.005, 500};
inline constexpr Range kSize{0.001, 4000};
inline constexpr Range kAngle{-3600, 3600};
inline constexpr Range kRopePoints{2, 10'000};
inline constexpr Range kClothSidePoints{2, 10'000};
inline constexpr Range kLinkLength{0, 3000};
inline constexpr Range kSpringRate{1e-3, 1e7};
inline constexpr Range kBreakForce{1e-6, 1e9};

}  // namespace weft::limits

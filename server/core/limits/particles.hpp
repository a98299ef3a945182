#pragma once

#include <cstddef>

#include "core/range.hpp"

namespace weft::limits {

// In one world.
inline constexpr std::size_t kMaxEmitters = 1000;
inline constexpr std::size_t kMaxVolcanoes = 8;
inline constexpr std::size_t kMaxFormulaParticles = 4000;
inline constexpr std::size_t kMaxFields = 64;

inline constexpr Range kEmitterRadius{0, 500};
inline constexpr Range kEmitterSpeed{0, 250};
inline constexpr Range kEmitterLifetime{0.01, 120};
inline constexpr Range kEmitterRate{0, 200'000};
inline constexpr Range kEmitterRotate{-10'800, 10'800};
inline constexpr Range kEmitterForce{-1000, 1000};
inline constexpr Range kShare{0, 1};
// Lowering an emitter's rate frees its budget at once, though its particles live on. Births wait while the
// world holds this many more than its emitters account for.
inline constexpr std::size_t kMaxLingeringParticles = 200'000;

inline constexpr Range kVolcanoPower{0.2, 3};
inline constexpr Range kVolcanoParticles{1, 20'000};

inline constexpr std::size_t kMaxFormulaLength = 1000;
// Of one formula particle.
inline constexpr std::size_t kMaxForces = 16;
inline constexpr std::size_t kMaxEvents = 16;
inline constexpr std::size_t kTrailPoints = 240;
// Of one event.
inline constexpr std::size_t kMaxConditions = 8;
inline constexpr std::size_t kMaxActions = 8;
// An event's name, and the id of a force or an event.
inline constexpr std::size_t kMaxLabelBytes = 200;

// From an electron to a star.
inline constexpr Range kParticleMass{1e-32, 1e32};
// Each part of a start position, start velocity or constant acceleration.
inline constexpr Range kParticleStart{-1e12, 1e12};
// A particle whose position or velocity leaves this range is stopped, long before its energy overflows.
inline constexpr Range kParticleReach{-1e15, 1e15};

// Each part of a field's acceleration is held to this.
inline constexpr double kMaxFieldAcceleration = 10'000;

}  // namespace weft::limits

#pragma once

#include <optional>
#include <vector>

#include "physics/engine.hpp"

// Searches through all that an engine holds. They find no erased point, torn link or broken joint. They keep
// indices in the engine, so two threads must not search the same one.
namespace weft::physics {

std::optional<PointRef> nearest_point(const Engine& engine, Vec2 at, double radius);
std::vector<LinkRef> links_crossing(const Engine& engine, Vec2 from, Vec2 to);
// Those whose middle is within the radius.
std::vector<LinkRef> links_near(const Engine& engine, Vec2 at, double radius);
std::vector<LinkRef> links_between(const Engine& engine, ObjectId id, std::uint32_t a, std::uint32_t b);
// The same of joints, in id order.
std::vector<ObjectId> joints_crossing(const Engine& engine, Vec2 from, Vec2 to);
std::vector<ObjectId> joints_near(const Engine& engine, Vec2 at, double radius);
// The bodies, shapes and terrains that overlap the area, in id order. The area may be a single point.
std::vector<ObjectId> overlapping(const Engine& engine, const Rect& area);
// The furthest that this shape, or else any, has to sweep in the next tick; see Engine::end_sweeps.
double longest_sweep(const Engine& engine, std::optional<ObjectId> id = {});
// This body and those that a pull on it can reach through joints, in id order.
std::vector<ObjectId> linked_bodies(const Engine& engine, ObjectId id);
// Of a water, unless it is empty. Its angle is 0.
std::optional<Centre> water_centre(const Engine& engine, ObjectId id);
// What this tap is set to pour, or else all together, in m²/s.
double tap_rate(const Engine& engine, std::optional<ObjectId> id = {});

}  // namespace weft::physics

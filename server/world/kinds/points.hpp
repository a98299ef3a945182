#pragma once

// What the kinds that are made of the solver's points have in common.

#include <optional>

#include "core/limits/bodies.hpp"
#include "world/kinds/kind.hpp"

namespace weft::world {

// Strengths are given in multiples of a body's weight on Earth, as an acceleration of its mass.
inline constexpr double kOwnWeight = 9.81;
// Between the points of a rope or a cloth whose number of points is left out.
inline constexpr double kPointSpacing = 0.15;

template <class Kind>
auto mass_field(std::uint8_t tag, std::optional<double> Kind::*member) {
  return field(tag, "mass", member, accepts::Number{limits::kMass},
               "The whole object's. Follows from its size if left out.")
      .unit("kg")
      .live();
}

template <class Kind>
auto velocity_field(std::uint8_t tag, Vec2 Kind::*member) {
  return field(tag, "velocity", member, accepts::Vector{{-limits::kMaxSpeed, limits::kMaxSpeed}},
               "Its velocity at the start, or when it was last set.")
      .unit("m/s")
      .moves();
}

// Each fills in a field that was left out. `most` widens the spacing of a very large body, which would
// otherwise be slow unasked.
void complete_count(std::optional<int>& count, double span, double most);
void complete_mass(std::optional<double>& mass, double from_size);

void check_speed(Vec2 velocity);
void check_inside(std::string_view name, Vec2 at, const Rect& bounds);
// `name` is the field that gives it this size.
void check_fits(std::string_view name, Vec2 size, const Rect& bounds);

// Ends exactly on `to`.
double interpolate(double from, double to, std::uint32_t step, std::uint32_t steps);
Vec2 interpolate(Vec2 from, Vec2 to, std::uint32_t step, std::uint32_t steps);
// Its rest length is the distance between its points.
void add_link(physics::Form& form, std::uint32_t a, std::uint32_t b);

struct PointsState {
  static constexpr std::string_view kNow =
      "`{at, velocity, angle, angular_velocity}` of its centre of mass at present.";

  explicit PointsState(const LiveObject& live);

  std::vector<Vec2f> positions;
  std::vector<Vec2f> velocities;
  std::vector<std::uint32_t> pins;
  std::vector<std::uint32_t> erased;
  std::vector<physics::LinkState> links;
  std::size_t pieces = 0;
  bool asleep = false;
  std::optional<std::vector<std::uint32_t>> outline;
  std::optional<std::vector<std::vector<std::uint32_t>>> outlines;

  static void outputs(auto list) {
    using S = PointsState;
    list(output("positions", &S::positions, "`[x, y]` of each point, by index."),
         output("velocities", &S::velocities, "`[vx, vy]` of each point."),
         output("pins", &S::pins, "Indices of the pinned points."),
         output("erased", &S::erased, "Indices of the erased points, which take part in nothing."),
         output("links", &S::links, "`[i, j, rest length]` of each intact link."),
         output("pieces", &S::pieces, "How many connected parts it is in."),
         output("asleep", &S::asleep, "Whether it rests, and costs nothing."),
         output("outline", &S::outline, "A soft body's outline before any cut: indices, counter-clockwise."),
         output("outlines", &S::outlines, "Likewise that of each of its pieces, with their cut faces."));
  }
};

}  // namespace weft::world

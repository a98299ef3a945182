#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

#include "core/ids.hpp"
#include "core/vec2.hpp"

// The objects that the solver moves or collides with, as users describe them. An empty optional follows from
// the other fields when the object is spawned.
namespace weft::world {

enum class RopePins : std::uint8_t { start, both, none };

struct Rope {
  Vec2 from;
  Vec2 to;
  std::optional<int> points;
  RopePins pin = RopePins::start;
  std::optional<double> mass;
  double friction = 0.5;

  WEFT_FIELDS(from, to, points, pin, mass, friction)
  friend bool operator==(const Rope&, const Rope&) = default;
};

enum class ClothPins : std::uint8_t { corners, edge, none };

struct Cloth {
  Vec2 from;
  Vec2 to;
  std::optional<int> columns;
  std::optional<int> rows;
  // A number pins every n-th top point.
  std::variant<ClothPins, int> pin = ClothPins::corners;
  bool shear = true;
  std::optional<double> mass;
  double friction = 0.5;
  double bulk = 0.2;

  WEFT_FIELDS(from, to, columns, rows, pin, shear, mass, friction, bulk)
  // Cloth that was stored without a bulk had none, and may be lying flat or folded over.
  void upgrade(std::size_t stored_fields) {
    if (stored_fields < 9) bulk = 0;
  }
  friend bool operator==(const Cloth&, const Cloth&) = default;
};

enum class SoftShape : std::uint8_t { blob, box };

struct SoftBody {
  Vec2 at;
  SoftShape shape = SoftShape::blob;
  double radius = 0.5;
  Vec2 size{1, 1};
  Vec2 velocity;
  std::optional<double> mass;
  double friction = 0.5;

  WEFT_FIELDS(at, shape, radius, size, velocity, mass, friction)
  friend bool operator==(const SoftBody&, const SoftBody&) = default;
};

struct Ball {
  Vec2 at;
  double radius = 0.2;
  Vec2 velocity;
  std::optional<double> mass;
  double restitution = 0.4;
  double friction = 0.5;
  bool pinned = false;

  WEFT_FIELDS(at, radius, velocity, mass, restitution, friction, pinned)
  friend bool operator==(const Ball&, const Ball&) = default;
};

struct Circle {
  Vec2 at;
  double radius = 1;
  double friction = 0.5;

  WEFT_FIELDS(at, radius, friction)
  friend bool operator==(const Circle&, const Circle&) = default;
};

struct Box {
  Vec2 at;
  Vec2 size{1, 1};
  double angle = 0;
  double friction = 0.5;

  WEFT_FIELDS(at, size, angle, friction)
  friend bool operator==(const Box&, const Box&) = default;
};

struct Ramp {
  Vec2 from;
  Vec2 to;
  double thickness = 0.1;
  double friction = 0.5;

  WEFT_FIELDS(from, to, thickness, friction)
  friend bool operator==(const Ramp&, const Ramp&) = default;
};

enum class LinkType : std::uint8_t { rod, string, spring };

struct Link {
  PointRef a;
  PointRef b;
  LinkType type = LinkType::rod;
  double k = 100;
  std::optional<double> length;
  std::optional<double> break_force;

  WEFT_FIELDS(a, b, type, k, length, break_force)
  friend bool operator==(const Link&, const Link&) = default;
};

}  // namespace weft::world

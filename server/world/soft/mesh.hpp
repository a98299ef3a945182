#pragma once

#include <optional>
#include <span>

#include "world/soft/chords.hpp"
#include "world/soft/skins.hpp"

namespace weft::world {

// A soft body at rest in its own frame: its points, and the outline of each piece. A cut only adds points, so
// every index keeps its meaning.
class SoftMesh {
 public:
  using Indices = std::vector<std::uint32_t>;

  // A cut has put a point `share` of the way from one earlier point to another.
  struct Origin {
    std::uint32_t point = 0;
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    double share = 0;
  };

  explicit SoftMesh(Skin skin);

  // Divides the pieces along those chords of this line whose middles lie between its two points. False if
  // there is none, or none that leaves more than a sliver. Refuses too many points.
  bool cut(Vec2 from, Vec2 to);

  const std::vector<Vec2>& points() const { return points_; }
  const std::vector<Indices>& outlines() const { return outlines_; }
  // In the order in which they were made.
  const std::vector<Origin>& origins() const { return origins_; }
  // Where it is drawn sharp, in order.
  Indices corners() const;
  // Inside a piece, or on a cut face.
  std::uint32_t hub() const { return hub_; }
  // The index of the outline that has the hub inside it, if one has.
  std::optional<std::size_t> hub_holder() const { return hub_holder_; }
  // An outline with the hub, if that is inside it.
  Indices points_of(std::size_t piece) const;
  Ring ring(std::size_t piece) const { return ring(piece, points_); }
  Ring ring(std::size_t piece, std::span<const Vec2> places) const;

 private:
  bool divide(std::size_t piece, const Chord& chord);
  Indices side(const Indices& outline, const RingPlace& from, const RingPlace& to, bool keeps_ends);
  void add_face(Indices& outline, bool takes_hub);
  std::uint32_t add_point(std::uint32_t from, std::uint32_t to, double share);

  std::vector<Vec2> points_;
  std::vector<Indices> outlines_;
  std::vector<Origin> origins_;
  Indices corners_;
  std::uint32_t hub_;
  std::optional<std::size_t> hub_holder_ = 0;
  // The mean length of the skin's links, and the least thickness of a piece.
  double spacing_ = 0;
  double sliver_ = 0;
};

}  // namespace weft::world

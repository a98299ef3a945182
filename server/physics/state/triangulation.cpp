// Ear clipping, or a fan round the inner point if that sees the whole ring. Then edges are flipped until no
// cell's circle holds its neighbour's far point (Lawson 1977).

#include "physics/state/triangulation.hpp"

#include <algorithm>
#include <numeric>

namespace weft::physics {
namespace {

// The sine of an angle that counts as none. Points along a straight side are off it only by rounding.
constexpr double kFlatSine = 1e-7;

class Triangulator {
 public:
  Triangulator(std::vector<Vec2> places, std::uint32_t ring_size)
      : places_(std::move(places)), ring_size_(ring_size), apexes_(places_.size() * places_.size(), kNone) {}

  std::vector<Triangle> run() {
    if (!make_fan()) {
      clip_ears();
      if (places_.size() > ring_size_) insert(ring_size_);
    }
    flip_edges();
    std::vector<Triangle> all = cells();
    std::erase_if(all, [&](const Triangle& cell) { return turn(cell[0], cell[1], cell[2]) <= 0; });
    return all;
  }

 private:
  static constexpr std::uint16_t kNone = 0xFFFF;

  // The third point of the cell to the left of an edge.
  std::uint16_t& apex(std::uint32_t a, std::uint32_t b) { return apexes_[a * places_.size() + b]; }

  // 1 if they run counter-clockwise, -1 if clockwise, and 0 if they are in a line.
  int turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const Vec2 one = places_[b] - places_[a];
    const Vec2 other = places_[c] - places_[a];
    const double flat = kFlatSine * std::max(length_squared(one), length_squared(other));
    return static_cast<int>(cross(one, other) > flat) - static_cast<int>(cross(one, other) < -flat);
  }

  bool covers(const Triangle& cell, std::uint32_t point) const {
    return turn(cell[0], cell[1], point) >= 0 && turn(cell[1], cell[2], point) >= 0 &&
           turn(cell[2], cell[0], point) >= 0;
  }

  void add(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    apex(a, b) = static_cast<std::uint16_t>(c);
    apex(b, c) = static_cast<std::uint16_t>(a);
    apex(c, a) = static_cast<std::uint16_t>(b);
  }

  std::vector<Triangle> cells() {
    std::vector<Triangle> all;
    for (std::uint32_t a = 0; a < places_.size(); ++a) {
      for (std::uint32_t b = a + 1; b < places_.size(); ++b) {
        if (apex(a, b) != kNone && apex(a, b) > a) all.push_back({a, b, apex(a, b)});
      }
    }
    return all;
  }

  bool make_fan() {
    if (places_.size() == ring_size_) return false;
    for (std::uint32_t i = 0; i < ring_size_; ++i) {
      if (turn(i, (i + 1) % ring_size_, ring_size_) <= 0) return false;
    }
    for (std::uint32_t i = 0; i < ring_size_; ++i) add(i, (i + 1) % ring_size_, ring_size_);
    return true;
  }

  void clip_ears() {
    std::vector<std::uint32_t> left(ring_size_);
    std::iota(left.begin(), left.end(), 0U);
    for (std::size_t i = 0, tries = 0; left.size() >= 3 && tries < left.size(); i %= left.size()) {
      const Triangle ear{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]};
      const auto blocks = [&](std::uint32_t point) {
        return std::ranges::count(ear, point) == 0 && covers(ear, point);
      };
      if (turn(ear[0], ear[1], ear[2]) <= 0 || std::ranges::any_of(left, blocks)) {
        ++i;
        ++tries;
        continue;
      }
      add(ear[0], ear[1], ear[2]);
      left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
      tries = 0;
    }
  }

  // On an edge it makes a flat cell, which the first flip removes.
  void insert(std::uint32_t point) {
    for (const Triangle& cell : cells()) {
      if (!covers(cell, point)) continue;
      for (std::size_t i = 0; i < 3; ++i) add(cell[i], cell[(i + 1) % 3], point);
      return;
    }
  }

  // Whether the two angles that face the edge add up to over half a turn. A tie leaves it as it is.
  bool should_flip(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) const {
    if (turn(c, a, d) <= 0 || turn(d, b, c) <= 0) return false;
    const auto angle_at = [&](std::uint32_t at, std::uint32_t from, std::uint32_t to) {
      const Vec2 one = places_[from] - places_[at];
      const Vec2 other = places_[to] - places_[at];
      return Vec2{dot(one, other), cross(one, other)};
    };
    const Vec2 left = angle_at(c, a, b);
    const Vec2 right = angle_at(d, b, a);
    return left.y * right.x + left.x * right.y < -kFlatSine * length(left) * length(right);
  }

  void flip_edges() {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> open;
    for (const Triangle& cell : cells())
      open.insert(open.end(), {{cell[0], cell[1]}, {cell[1], cell[2]}, {cell[2], cell[0]}});
    // An edge that has gone never comes back, so there cannot be more flips than this.
    for (std::size_t flips = 0; !open.empty() && flips < apexes_.size();) {
      const auto [a, b] = open.back();
      open.pop_back();
      const std::uint32_t c = apex(a, b);
      const std::uint32_t d = apex(b, a);
      if (c == kNone || d == kNone || !should_flip(a, b, c, d)) continue;
      apex(a, b) = apex(b, a) = kNone;
      add(c, a, d);
      add(d, b, c);
      open.insert(open.end(), {{c, a}, {a, d}, {d, b}, {b, c}});
      ++flips;
    }
  }

  // The ring's, and then the inner one.
  std::vector<Vec2> places_;
  std::uint32_t ring_size_;
  std::vector<std::uint16_t> apexes_;
};

}  // namespace

std::vector<Triangle> triangulate(std::span<const Vec2> points, std::span<const std::uint32_t> ring,
                                  std::optional<std::uint32_t> inner) {
  std::vector<std::uint32_t> indices(ring.begin(), ring.end());
  if (inner) indices.push_back(*inner);
  std::vector<Vec2> places(indices.size());
  std::ranges::transform(indices, places.begin(), [&](std::uint32_t point) { return points[point]; });
  std::vector<Triangle> cells =
      Triangulator(std::move(places), static_cast<std::uint32_t>(ring.size())).run();
  for (Triangle& cell : cells) {
    for (std::uint32_t& point : cell) point = indices[point];
  }
  return cells;
}

}  // namespace weft::physics

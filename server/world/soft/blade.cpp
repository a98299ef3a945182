#include "world/soft/blade.hpp"

#include <numbers>

#include "core/exact_math.hpp"
#include "physics/geometry.hpp"

namespace weft::world {
namespace {

// A stroke that ends this near to the outline is through. That is the skin's thickness, and a little more.
constexpr double kThroughMetres = 0.016;

bool has_length(Vec2 from, Vec2 to) { return distance(from, to) >= kSamePlaceMetres; }

// Where the blade last went into the ring, before the last stroke.
std::optional<Vec2> entry_of(const Ring& ring, std::span<const Vec2> path) {
  for (std::size_t end = path.size() - 2; end > 0; --end) {
    if (!has_length(path[end - 1], path[end])) continue;
    const Line stroke(path[end - 1], path[end]);
    std::optional<Vec2> entry;
    for (const Chord& chord : chords_of(ring, stroke)) {
      if (Range{-kThroughMetres, stroke.length}.contains(chord.from.along)) entry = chord.from.on(ring);
    }
    if (entry) return entry;
  }
  return std::nullopt;
}

// Those that lie wholly between two places.
void add_chords_between(const Ring& ring, Vec2 from, Vec2 to, std::vector<Chord>& chords) {
  if (!has_length(from, to)) return;
  const Line line(from, to);
  for (const Chord& chord : chords_of(ring, line)) {
    if (chord.from.along >= -kThroughMetres && chord.to.along <= line.length + kThroughMetres)
      chords.push_back(chord);
  }
}

std::vector<Chord> shortest_chord(const Ring& ring, Vec2 through) {
  constexpr int kDirections = 12;
  std::vector<Chord> all;
  for (int i = 0; i < kDirections; ++i) {
    // Upright first, so that the halves of a round piece fall apart.
    const Vec2 way = perpendicular(exact::direction(std::numbers::pi * i / kDirections));
    for (const Chord& chord : chords_of(ring, Line(through, through + way))) {
      if (Range{chord.from.along, chord.to.along}.contains(0)) all.push_back(chord);
    }
  }
  if (all.empty()) return {};
  return {std::ranges::min(all, {}, [](const Chord& chord) { return chord.to.along - chord.from.along; })};
}

}  // namespace

std::vector<Chord> sliced_chords(const Ring& ring, std::span<const Vec2> path) {
  if (!has_length(path[path.size() - 2], path.back())) return {};
  const Line stroke(path[path.size() - 2], path.back());
  std::vector<Chord> chords;
  for (const Chord& chord : chords_of(ring, stroke)) {
    if (chord.to.along <= 0 || chord.to.along > stroke.length + kThroughMetres) continue;
    if (chord.from.along >= -kThroughMetres) {
      chords.push_back(chord);
    } else if (const std::optional<Vec2> entry = entry_of(ring, path)) {
      add_chords_between(ring, *entry, chord.to.on(ring), chords);
    }
  }
  return chords;
}

std::vector<Chord> reached_chords(const Ring& ring, Vec2 from, Vec2 to) {
  if (!has_length(from, to)) return {};
  const Line line(from, to);
  std::vector<Chord> chords = chords_of(ring, line);
  std::erase_if(chords,
                [&](const Chord& chord) { return chord.to.along < 0 || chord.from.along > line.length; });
  return chords;
}

std::vector<Chord> bitten_chords(const Ring& ring, Vec2 at, double radius) {
  // The outline goes into the disc and out of it by turns.
  std::vector<Vec2> crossings;
  for_each_edge(ring, [&](Vec2 a, Vec2 b) {
    const double foot = physics::along(at - a, b - a);
    const double squared = radius * radius - length_squared(a + (b - a) * foot - at);
    if (squared <= 0 || !has_length(a, b)) return;
    const double half = std::sqrt(squared) / distance(a, b);
    for (const double share : {foot - half, foot + half}) {
      if (share >= 0 && share < 1) crossings.push_back(a + (b - a) * share);
    }
  });
  if (crossings.empty()) return shortest_chord(ring, at);
  if (distance(ring[0], at) < radius) std::ranges::rotate(crossings, crossings.begin() + 1);

  // Each chord goes from where the outline leaves the disc to where it comes back.
  std::vector<Chord> chords;
  for (std::size_t i = 1; i < crossings.size(); i += 2)
    add_chords_between(ring, crossings[i], crossings[(i + 1) % crossings.size()], chords);
  return chords;
}

std::vector<Chord> cleaving_chords(const Ring& ring, Vec2 at, double radius) {
  double least = physics::encloses(ring, at) ? radius : radius / 2;
  std::vector<Chord> chords;
  for_each_edge(ring, [&](Vec2 a, Vec2 b) {
    const Vec2 foot = a + (b - a) * std::clamp(physics::along(at - a, b - a), 0.0, 1.0);
    if (distance(foot, at) >= least) return;
    least = distance(foot, at);
    chords = reached_chords(ring, foot, foot + physics::unit_or(perpendicular(b - a), {}) * kThroughMetres);
  });
  return chords;
}

}  // namespace weft::world

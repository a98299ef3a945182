#include "world/soft/chords.hpp"

#include "physics/geometry.hpp"

namespace weft::world {
namespace {

bool runs_inside(const Ring& ring, const Chord& chord) {
  const std::size_t count = ring.size();
  const auto lies_on = [&](const RingPlace& place, std::size_t edge) {
    return place.edge == edge || (place.share == 0 && place.edge == (edge + 1) % count);
  };
  const Vec2 from = chord.from.on(ring);
  const Vec2 to = chord.to.on(ring);
  for (std::size_t edge = 0; edge < count; ++edge) {
    const bool has_from = lies_on(chord.from, edge);
    const bool has_to = lies_on(chord.to, edge);
    if (has_from && has_to) return false;
    if (!has_from && !has_to && physics::crosses(ring[edge], ring[(edge + 1) % count], from, to))
      return false;
  }
  return physics::encloses(ring, (from + to) / 2);
}

}  // namespace

std::vector<Chord> chords_of(const Ring& ring, const Line& line, double snap) {
  const auto aside = [&](std::size_t i) { return cross(line.direction, ring[i % ring.size()] - line.from); };
  std::vector<RingPlace> places;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    if (std::abs(aside(i)) <= snap) {
      places.push_back({i});
    } else if (std::abs(aside(i + 1)) > snap && (aside(i) > 0) != (aside(i + 1) > 0)) {
      places.push_back({i, aside(i) / (aside(i) - aside(i + 1))});
    }
  }
  for (RingPlace& place : places) place.along = dot(line.direction, place.on(ring) - line.from);
  std::ranges::stable_sort(places, {}, &RingPlace::along);

  std::vector<Chord> chords;
  for (std::size_t i = 1; i < places.size(); ++i) {
    if (runs_inside(ring, {places[i - 1], places[i]})) chords.push_back({places[i - 1], places[i]});
  }
  return chords;
}

}  // namespace weft::world

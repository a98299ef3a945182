// The rings are rejoined along each chord of the cut, and then traced (Weiler and Atherton 1977).

#include "world/outlines/split.hpp"

#include <limits>
#include <optional>

#include "physics/geometry.hpp"

namespace weft::world {
namespace {

// A corner this near to the line is on it. Counting all of those to one side leaves no special cases.
constexpr double kOnLineMetres = 1e-6;

// Rings as linked lists, with two nodes where the line crosses an edge: the first arrives, the second leaves.
struct CrossedRings {
  struct Crossing {
    double along = 0;
    // Where it would be if the line lay off by the bias. It orders two crossings at one corner.
    double order = 0;
    std::size_t arrives = 0;
  };
  struct Chord {
    Crossing enters;
    Crossing exits;
  };

  CrossedRings(const Outline& outline, const Line& line, double bias) {
    std::vector<Crossing> crossings;
    for (const Ring& ring : outline) {
      const std::size_t first = places.size();
      for_each_edge(ring, [&](Vec2 a, Vec2 b) {
        places.push_back(a);
        const double off_a = cross(line.direction, a - line.from);
        const double off_b = cross(line.direction, b - line.from);
        if ((off_a > bias) == (off_b > bias)) return;
        const auto where = [&](double off) {
          return a + (b - a) * std::clamp((off - off_a) / (off_b - off_a), 0.0, 1.0);
        };
        crossings.push_back({dot(line.direction, where(0) - line.from),
                             dot(line.direction, where(bias) - line.from), places.size()});
        places.insert(places.end(), 2, where(0));
      });
      while (next.size() < places.size()) next.push_back(next.size() + 1);
      next.back() = first;
    }
    std::ranges::stable_sort(crossings, {}, &Crossing::order);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
      chords.push_back({crossings[i], crossings[i + 1]});
  }

  std::vector<Vec2> places;
  std::vector<std::size_t> next;
  std::vector<Chord> chords;
};

struct TracedLoops {
  explicit TracedLoops(const CrossedRings& crossed) : loop_of(crossed.places.size(), kUntraced) {
    std::vector<std::size_t> next = crossed.next;
    for (const auto& [enters, exits] : crossed.chords) std::swap(next[enters.arrives], next[exits.arrives]);
    for (std::size_t start = 0; start < next.size(); ++start) {
      if (loop_of[start] != kUntraced) continue;
      Ring ring;
      for (std::size_t node = start; loop_of[node] == kUntraced; node = next[node]) {
        loop_of[node] = loops.size();
        ring.push_back(crossed.places[node]);
      }
      loops.push_back(std::move(ring));
    }
  }

  static constexpr std::size_t kUntraced = std::numeric_limits<std::size_t>::max();
  std::vector<Ring> loops;
  std::vector<std::size_t> loop_of;
};

// Gives up the chords that have one loop on both sides, and one chord of each sliver. False if none is such.
bool drop_idle_chords(CrossedRings& crossed, const TracedLoops& traced, double least_thickness) {
  using Chord = CrossedRings::Chord;
  const auto left_of = [&](const Chord& chord) { return traced.loop_of[chord.enters.arrives]; };
  const auto right_of = [&](const Chord& chord) { return traced.loop_of[chord.exits.arrives]; };
  if (std::erase_if(crossed.chords, [&](const Chord& chord) { return left_of(chord) == right_of(chord); }) >
      0)
    return true;
  std::vector<bool> thin(traced.loops.size());
  for (std::size_t i = 0; i < thin.size(); ++i) thin[i] = thickness_of({traced.loops[i]}) < least_thickness;
  const auto drops = [&](const Chord& chord) {
    if (!thin[left_of(chord)] && !thin[right_of(chord)]) return false;
    thin[left_of(chord)] = thin[right_of(chord)] = false;
    return true;
  };
  return std::erase_if(crossed.chords, drops) > 0;
}

// Empty if a piece touches itself, which a corner on the line can bring about.
std::optional<std::vector<Outline>> pieces_from(const std::vector<Ring>& loops) {
  std::vector<Outline> pieces;
  for (const Ring& loop : loops) {
    if (moments_of(loop).area > 0) pieces.push_back(tidy_outline(loop, {}));
  }
  for (const Ring& loop : loops) {
    if (moments_of(loop).area > 0) continue;
    const auto holder = std::ranges::find_if(pieces, [&](const Outline& piece) {
      return !piece[0].empty() && physics::encloses(piece[0], loop[0]);
    });
    if (holder == pieces.end()) return std::nullopt;
    holder->push_back(tidy_outline({}, {&loop, 1})[1]);
  }
  try {
    for (const Outline& piece : pieces) check_outline(piece, "");
  } catch (const Refusal&) {
    return std::nullopt;
  }
  return pieces;
}

std::optional<std::vector<Outline>> try_split(CrossedRings crossed, Range stretch, double least_thickness) {
  std::erase_if(crossed.chords, [&](const CrossedRings::Chord& chord) {
    return !stretch.contains(chord.enters.along) || !stretch.contains(chord.exits.along);
  });
  while (!crossed.chords.empty()) {
    const TracedLoops traced(crossed);
    if (!drop_idle_chords(crossed, traced, least_thickness)) return pieces_from(traced.loops);
  }
  return std::vector<Outline>{};
}

}  // namespace

std::vector<Range> spans_inside(std::span<const Outline> outlines, const Line& line) {
  std::vector<Range> all;
  for (const Outline& outline : outlines) {
    const CrossedRings crossed(outline, line, kOnLineMetres);
    for (const auto& [enters, exits] : crossed.chords) all.push_back({enters.along, exits.along});
  }
  std::ranges::sort(all, {}, &Range::min);
  std::vector<Range> spans;
  for (const Range span : all) {
    if (spans.empty() || span.min > spans.back().max + kSamePlaceMetres) spans.push_back(span);
    spans.back().max = std::max(spans.back().max, span.max);
  }
  return spans;
}

std::vector<Outline> split(const Outline& outline, const Line& line, Range stretch, double least_thickness) {
  // Corners on the line go to one side or else to the other. If neither will do, the line moves past them.
  constexpr double kAsideMetres = 2e-4;
  for (const double aside : {0.0, kAsideMetres, -kAsideMetres}) {
    Line moved = line;
    moved.from += perpendicular(line.direction) * aside;
    for (const double bias : {kOnLineMetres, -kOnLineMetres}) {
      if (auto pieces = try_split(CrossedRings(outline, moved, bias), stretch, least_thickness))
        return *pieces;
    }
  }
  return {};
}

}  // namespace weft::world

#include "world/soft/mesh.hpp"

#include <numeric>

#include "core/limits/bodies.hpp"
#include "core/refusal.hpp"
#include "physics/geometry.hpp"

namespace weft::world {
namespace {

// These are shares of the spacing. A cut goes through a point of the outline that is this near, since a much
// shorter link would hardly bear a load.
constexpr double kSnapShare = 0.04;
// A hub this near to a cut moves onto it.
constexpr double kHubSnapShare = 0.2;
// Each face lies this far back from the cut, so that contacts can tell which side is which.
constexpr double kKerfShare = 0.001;
// A piece must be as thick as the first share of the spacing, or as the second of the whole body's thickness.
constexpr double kSliverOfSpacing = 0.2;
constexpr double kSliverOfWhole = 0.25;

}  // namespace

SoftMesh::SoftMesh(Skin skin)
    : points_(std::move(skin.ring)),
      outlines_{Indices(points_.size())},
      corners_(std::move(skin.corners)),
      hub_(static_cast<std::uint32_t>(points_.size())) {
  std::iota(outlines_[0].begin(), outlines_[0].end(), 0U);
  for_each_edge(points_, [&](Vec2 a, Vec2 b) { spacing_ += distance(a, b) / hub_; });
  sliver_ = std::min(kSliverOfSpacing * spacing_, kSliverOfWhole * thickness_of({points_}));
  points_.push_back(skin.hub);
}

SoftMesh::Indices SoftMesh::corners() const {
  Indices sorted = corners_;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  return sorted;
}

SoftMesh::Indices SoftMesh::points_of(std::size_t piece) const {
  Indices all = outlines_[piece];
  if (hub_holder_ == piece) all.push_back(hub_);
  return all;
}

Ring SoftMesh::ring(std::size_t piece, std::span<const Vec2> places) const {
  Ring ring(outlines_[piece].size());
  std::ranges::transform(outlines_[piece], ring.begin(), [&](std::uint32_t point) { return places[point]; });
  return ring;
}

bool SoftMesh::cut(Vec2 from, Vec2 to) {
  if (distance(from, to) < kSamePlaceMetres) return false;
  const Line line(from, to);
  const double snap = std::min(kSnapShare * spacing_, sliver_ / 2);
  const std::size_t before = outlines_.size();
  // What a division leaves is looked at again, since the line may run through it once more.
  for (std::size_t piece = 0; piece < outlines_.size();) {
    const auto divides = [&](const Chord& chord) {
      return Range{0, line.length}.contains((chord.from.along + chord.to.along) / 2) && divide(piece, chord);
    };
    if (std::ranges::none_of(chords_of(ring(piece), line, snap), divides)) ++piece;
    if (points_.size() > limits::kMaxSoftPoints) {
      refuse(ErrorCode::over_limit, "cuts would give a soft body more than {} points, which is the limit",
             limits::kMaxSoftPoints);
    }
  }
  return outlines_.size() > before;
}

bool SoftMesh::divide(std::size_t piece, const Chord& chord) {
  const Ring whole = ring(piece);
  const bool hub_is_on_it =
      hub_holder_ == piece && physics::distance_to_segment(points_[hub_], chord.from.on(whole),
                                                           chord.to.on(whole)) < kHubSnapShare * spacing_;
  const std::size_t point_count = points_.size();
  const std::size_t origin_count = origins_.size();
  std::array sides{side(outlines_[piece], chord.from, chord.to, true),
                   side(outlines_[piece], chord.to, chord.from, false)};
  const auto is_sliver = [&](const Indices& outline) {
    Ring places;
    for (const std::uint32_t point : outline) places.push_back(points_[point]);
    return thickness_of({places}) < sliver_;
  };
  if (std::ranges::any_of(sides, is_sliver)) {
    points_.resize(point_count);
    origins_.resize(origin_count);
    return false;
  }

  for (const Indices& outline : sides) corners_.insert(corners_.end(), {outline.front(), outline.back()});
  add_face(sides[0], hub_is_on_it);
  add_face(sides[1], false);
  outlines_[piece] = std::move(sides[0]);
  outlines_.push_back(std::move(sides[1]));
  if (hub_is_on_it) hub_holder_.reset();
  if (hub_holder_ == piece && !physics::encloses(ring(piece), points_[hub_]))
    hub_holder_ = outlines_.size() - 1;
  return true;
}

// The part of an outline from one place round to another. Where a place is a point of the outline, one side
// keeps that point and the other gets its twin.
SoftMesh::Indices SoftMesh::side(const Indices& outline, const RingPlace& from, const RingPlace& to,
                                 bool keeps_ends) {
  const std::size_t count = outline.size();
  // Adds a point on an edge, `share` of the way along it and a kerf further to its end or its start.
  const auto add_on = [&](std::size_t edge, double share, double way) {
    const std::uint32_t a = outline[edge % count];
    const std::uint32_t b = outline[(edge + 1) % count];
    const double kerf = kKerfShare * spacing_ / distance(points_[a], points_[b]);
    return add_point(a, b, share + way * std::min(kerf, (way > 0 ? 1 - share : share) / 4));
  };
  Indices part{from.share == 0 && keeps_ends ? outline[from.edge] : add_on(from.edge, from.share, 1)};
  for (std::size_t i = (from.edge + 1) % count; i != to.edge; i = (i + 1) % count) part.push_back(outline[i]);
  if (to.share > 0 || keeps_ends) part.push_back(outline[to.edge]);
  if (to.share > 0) {
    part.push_back(add_on(to.edge, to.share, -1));
  } else if (!keeps_ends) {
    part.push_back(add_on(to.edge + count - 1, 1, -1));
  }
  return part;
}

// Closes an outline with a row of points in a straight line.
void SoftMesh::add_face(Indices& outline, bool takes_hub) {
  const std::uint32_t from = outline.back();
  const std::uint32_t to = outline.front();
  const Vec2 face = points_[to] - points_[from];
  const auto add_row = [&](double first, double last) {
    const auto links = static_cast<int>(std::round((last - first) * length(face) / spacing_));
    for (int i = 1; i < links; ++i)
      outline.push_back(add_point(from, to, first + (last - first) * i / links));
  };
  if (!takes_hub) return add_row(0, 1);
  // Clear of the face's ends.
  constexpr double kLeastShare = 0.05;
  const double share =
      std::clamp(physics::along(points_[hub_] - points_[from], face), kLeastShare, 1 - kLeastShare);
  add_row(0, share);
  points_[hub_] = points_[from] + face * share;
  origins_.push_back({hub_, from, to, share});
  outline.push_back(hub_);
  add_row(share, 1);
}

std::uint32_t SoftMesh::add_point(std::uint32_t from, std::uint32_t to, double share) {
  const auto point = static_cast<std::uint32_t>(points_.size());
  points_.push_back(points_[from] + (points_[to] - points_[from]) * share);
  origins_.push_back({point, from, to, share});
  return point;
}

}  // namespace weft::world

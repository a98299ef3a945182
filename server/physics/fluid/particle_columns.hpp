#pragma once

#include <span>
#include <vector>

#include "physics/fluid/band.hpp"
#include "physics/fluid/column_sort.hpp"

namespace weft::physics {

// Finds particles by place. They are sorted into columns and, along each, into clusters whose boxes are
// fitted anew in every step, as in GROMACS (Páll and Hess 2013). So no neighbour is missed however they move,
// and sorting again only keeps the boxes small. Water is seldom as deep as it is wide, so a few columns stay
// in the cache where rows would not.
class ParticleColumns {
 public:
  struct Box {
    Vec2f min;
    Vec2f max;
  };
  // Of an item along one axis: no earlier item reaches past `high`, and no later one starts before `low`.
  struct Bound {
    float low = 0;
    float high = 0;
  };
  // Some clusters of a column, and the end of that column.
  struct Window {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t end = 0;
  };

  // See ColumnSort.
  void sort(ParticleArrays& particles, float width, float steps_ahead);
  void fit(const ParticleArrays& particles);

  std::span<const Band> bands() const { return bands_; }
  std::uint32_t first_cluster(std::uint32_t column) const { return column_starts_[column]; }
  // These are as of the last fit. The first is round all particles, in the world's coordinates.
  const Rect& box() const { return whole_.box; }
  float longest_step() const { return whole_.longest_step; }
  const Box& box_of(std::uint32_t cluster) const { return boxes_[cluster]; }

  // Sets an empty window at the foot of each column that may be within reach of this one.
  void open_windows(std::uint32_t column, float reach, std::vector<Window>& windows) const;
  // Slides them up to the clusters that may be within reach of this one, and tells how many those are.
  std::size_t slide_windows(std::uint32_t cluster, float reach, std::span<Window> windows) const {
    const Bound span{bounds_[cluster].low - reach, bounds_[cluster].high + reach};
    std::size_t clusters = 0;
    for (Window& window : windows) {
      while (window.to < window.end && bounds_[window.to].low <= span.high) ++window.to;
      while (window.from < window.to && bounds_[window.from].high < span.low) ++window.from;
      clusters += window.to - window.from;
    }
    return clusters;
  }

  // Calls `visit(cluster, box)` for each of the band whose box overlaps the area, in order, until it returns
  // false. Gives the work of the search, which adds up to the same however the bands are cut.
  template <class Visit>
  std::size_t query(const Band& band, const Box& area, const Visit& visit) const {
    std::size_t work = 0;
    if (column_bounds_[band.first_column].low > area.max.x) return work;
    for (std::uint32_t column =
             first_reaching(column_bounds_, band.first_column, band.end_column, area.min.x);
         column < band.end_column && column_bounds_[column].low <= area.max.x; ++column) {
      const std::uint32_t end = column_starts_[column + 1];
      work += kColumnWork;
      for (std::uint32_t i = first_reaching(bounds_, column_starts_[column], end, area.min.y);
           i < end && bounds_[i].low <= area.max.y; ++i) {
        const Box& box = boxes_[i];
        const bool apart = box.min.y > area.max.y || box.max.y < area.min.y || box.min.x > area.max.x ||
                           box.max.x < area.min.x;
        ++work;
        if (!apart && !visit(i, box)) return work;
      }
    }
    return work;
  }
  // Likewise for all bands.
  template <class Visit>
  std::size_t query(const Box& area, const Visit& visit) const {
    return kColumnWork + query({.end_column = columns()}, area, visit);
  }
  // Likewise `visit(particle)` for each in the area, which is in the world's coordinates.
  template <class Visit>
  std::size_t particles_in(const ParticleArrays& particles, const Rect& area, const Visit& visit) const {
    return query(local_box(particles, area), [&](std::uint32_t cluster, const Box& /*box*/) {
      for (std::uint32_t i = cluster * kCluster; i < (cluster + 1) * kCluster; ++i) {
        if (area.contains(particles.place(i)) && !visit(i)) return false;
      }
      return true;
    });
  }
  static Box local_box(const ParticleArrays& particles, const Rect& area) {
    return {narrow(area.min - particles.origin), narrow(area.max - particles.origin)};
  }

 private:
  static constexpr std::size_t kColumnWork = 20;

  struct Extent {
    Rect box = kNowhere;
    float longest_step = 0;
  };

  static std::uint32_t first_reaching(const std::vector<Bound>& bounds, std::uint32_t from, std::uint32_t to,
                                      float place) {
    return static_cast<std::uint32_t>(
        std::ranges::lower_bound(bounds.begin() + from, bounds.begin() + to, place, {}, &Bound::high) -
        bounds.begin());
  }
  std::uint32_t columns() const { return static_cast<std::uint32_t>(column_starts_.size() - 1); }
  void cut_bands();
  Extent fit(const ParticleArrays& particles, const Band& band);

  ColumnSort sort_;
  // In clusters.
  std::vector<std::uint32_t> column_starts_{0};
  std::vector<Band> bands_;
  std::vector<Box> boxes_;
  // Along y within each column, and of the columns along x.
  std::vector<Bound> bounds_;
  std::vector<Bound> column_bounds_;
  // What each column itself covers along x.
  std::vector<Bound> column_spans_;
  // By band, and of them all.
  std::vector<Extent> extents_;
  Extent whole_;
};

}  // namespace weft::physics

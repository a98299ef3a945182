#pragma once

#include <span>
#include <vector>

#include "physics/fluid/particle_arrays.hpp"
#include "physics/tick_meter.hpp"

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

  // Sorts by where the particles will be in so many steps. `particles` may have unused lanes, and gains some.
  void sort(ParticleArrays& particles, float width, float steps_ahead);
  void fit(const ParticleArrays& particles);
  // Lists the particles within `reach` of each cluster's box, in order.
  void find_neighbours(const ParticleArrays& particles, float reach, TickMeter& meter);

  // Round all particles, in the world's coordinates.
  Rect box(const ParticleArrays& particles) const;
  std::size_t list_bytes() const {
    return kNeighbourBytes * list_starts_.back() + 2 * sizeof(float) * kCluster * ring_size_;
  }
  std::span<const std::uint32_t> neighbours(std::uint32_t cluster) const {
    return {&neighbours_[list_starts_[cluster]], list_starts_[cluster + 1] - list_starts_[cluster]};
  }

  // The cluster that the last of them is in.
  std::uint32_t last_neighbour(std::uint32_t cluster) const { return neighbours(cluster).back() / kCluster; }
  // Room for a float for each neighbour and lane. It is a ring, so it lasts only until clusters after the
  // last neighbour of this and all earlier ones use theirs.
  float* pair_values(std::uint32_t cluster) {
    return &pair_values_[std::size_t{list_starts_[cluster] % ring_size_} * kCluster];
  }

  // Calls `visit(cluster, box)` for each whose box overlaps the area, in order, until it returns false. Gives
  // the work of the search.
  template <class Visit>
  std::size_t query(const Box& area, const Visit& visit) const {
    constexpr std::size_t kColumnWork = 20;
    std::size_t work = kColumnWork;
    for (std::uint32_t column = first_reaching(column_bounds_, 0, columns(), area.min.x);
         column < columns() && column_bounds_[column].low <= area.max.x; ++column) {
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
  // With the room that the list has to grow.
  static constexpr std::size_t kNeighbourBytes = 6;

  struct Entry {
    std::uint64_t key = 0;
    std::uint32_t particle = 0;
  };

  static std::uint32_t first_reaching(const std::vector<Bound>& bounds, std::uint32_t from, std::uint32_t to,
                                      float place) {
    return static_cast<std::uint32_t>(
        std::ranges::lower_bound(bounds.begin() + from, bounds.begin() + to, place, {}, &Bound::high) -
        bounds.begin());
  }
  std::uint32_t columns() const { return static_cast<std::uint32_t>(column_bounds_.size()); }
  // Gives the bits of a key that are its level.
  int make_entries(const ParticleArrays& particles, float width, float steps_ahead);
  void size_ring(TickMeter& meter);
  void sort_entries();
  void reorder(ParticleArrays& particles);

  std::vector<Entry> entries_;
  std::vector<Entry> spare_entries_;
  std::uint64_t highest_key_ = 0;
  // Where each lane's particle was before the sort.
  std::vector<std::uint32_t> order_;
  FloatArray spare_floats_;

  // In clusters.
  std::vector<std::uint32_t> column_starts_{0};
  std::vector<Box> boxes_;
  // Along y within each column, and of the columns along x.
  std::vector<Bound> bounds_;
  std::vector<Bound> column_bounds_;
  std::vector<std::uint32_t> list_starts_;
  std::vector<std::uint32_t> neighbours_;
  FloatArray pair_values_;
  // In neighbours.
  std::uint32_t ring_size_ = 1;
};

}  // namespace weft::physics

#pragma once

#include <vector>

#include "physics/collision/box_tree.hpp"
#include "physics/fluid/obstacle.hpp"

namespace weft::physics {

// What the solids and bodies of a model take up within an area, between ticks.
class Occupancy {
 public:
  struct Taker {
    ObjectId id = 0;
    // The place is among a cloth's cells, which water can cross where the cloth folds over its own outline.
    bool is_cloth_cell = false;
  };

  Occupancy(const Model& model, const Rect& area, TickMeter* meter = nullptr);

  // Calls `visit(taker)` for each that is nearer to the place than `margin`, until it returns false.
  template <class Visit>
  void takers(Vec2 place, double margin, Layers layers, const Visit& visit) const {
    const std::size_t work = tree_.query_while(around(place, margin), [&](std::uint32_t i) {
      const Item& item = items_[i];
      return (item.layers & layers) == 0 || !takes(item, place, margin) || visit(item.taker);
    });
    if (meter_ != nullptr) meter_->spend(Load::water, work);
  }
  // Whether nothing is, nor a side of the bounds. What `ignored` takes does not count.
  bool is_clear(Vec2 place, double margin, Layers layers, ObjectId ignored = 0) const;

 private:
  // An outline grown by a radius, or the ground of a terrain.
  struct Item {
    Taker taker;
    Layers layers = 0;
    bool is_terrain = false;
    // Its stretch of `corners_`.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    double radius = 0;
  };

  void add(Item item, std::span<const Vec2> corners);
  void add(const Obstacle& obstacle, ObjectId id, Layers layers);
  void add_body(const Body& body);
  bool takes(const Item& item, Vec2 place, double margin) const;

  const Model& model_;
  Rect area_;
  TickMeter* meter_;
  std::vector<Item> items_;
  std::vector<Vec2> corners_;
  std::vector<Rect> boxes_;
  BoxTree tree_;
};

}  // namespace weft::physics

#include "physics/fluid/free_places.hpp"

#include <deque>
#include <unordered_set>

namespace weft::physics {
namespace {

// In spacings. A row that lies on a wall is half of one from it, but for rounding.
constexpr double kFreeMargin = 0.45;

class PlaceSearch {
 public:
  PlaceSearch(const Occupancy& occupancy, ParticleHash& others, const Rect& area, const WaterDef& water,
              std::size_t& cells_left, TickMeter* meter)
      : occupancy_(occupancy),
        others_(others),
        area_(area),
        water_(water),
        cells_left_(cells_left),
        meter_(meter) {}

  // They are of one water and one burier, and were at `places`.
  void rehouse(std::span<const Homeless> group, std::span<const Vec2> places) {
    origin_ = area_.clamp(places.front());
    for (const Vec2 place : places) {
      const Vec2 offset = (area_.clamp(place) - origin_) / water_.spacing;
      reach(
          {static_cast<std::int32_t>(std::round(offset.x)), static_cast<std::int32_t>(std::round(offset.y))});
    }
    std::size_t sources = open_.size();
    bool through_walls = false;
    for (std::size_t housed = 0; housed < group.size() && cells_left_ > 0; --cells_left_) {
      if (open_.empty()) {
        if (std::exchange(through_walls, true) || blocked_.empty()) return;
        open_.swap(blocked_);
      }
      const Cell cell = open_.front();
      open_.pop_front();
      constexpr std::uint64_t kCellWork = 400;
      if (meter_ != nullptr) meter_->pace(kCellWork);
      const Vec2 place = place_of(cell);
      if (sources > 0) {
        --sources;
      } else if (!through_walls &&
                 !occupancy_.is_clear(place, water_.spacing / 2, water_.layers, group.front().burier)) {
        blocked_.push_back(cell);
        continue;
      }
      if (is_free(place, water_, occupancy_, others_)) {
        others_.add(place, water_);
        const Homeless& particle = group[housed++];
        particle.liquid->particles[particle.index] = {place};
      }
      for (const auto [x, y] : {Cell{0, 1}, Cell{-1, 0}, Cell{1, 0}, Cell{0, -1}})
        reach({cell.x + x, cell.y + y});
    }
  }

 private:
  using Cell = Vector2<std::int32_t>;

  Vec2 place_of(Cell cell) const { return origin_ + static_cast<Vec2>(cell) * water_.spacing; }

  void reach(Cell cell) {
    if (area_.contains(place_of(cell)) && seen_.insert(std::bit_cast<std::uint64_t>(cell)).second)
      open_.push_back(cell);
  }

  const Occupancy& occupancy_;
  ParticleHash& others_;
  Rect area_;
  const WaterDef& water_;
  std::size_t& cells_left_;
  TickMeter* meter_;
  Vec2 origin_;
  std::deque<Cell> open_;
  std::deque<Cell> blocked_;
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace

bool is_free(Vec2 place, const WaterDef& water, const Occupancy& occupancy, const ParticleHash& others) {
  // The next row on water at rest finds its surroundings 0.19 full, and 0.34 beside the row's last particle.
  constexpr double kFreeFullness = 0.4;
  return occupancy.is_clear(place, kFreeMargin * water.spacing, water.layers) &&
         others.fullness(place, water) < kFreeFullness;
}

void move_to_free_places(Model& model, std::span<Homeless> homeless, TickMeter* meter) {
  // Each search may cross all of the water, so with more buriers than this they share one.
  constexpr std::size_t kMostBuriers = 16;
  // In spacings, how much further than the root of their number it looks.
  constexpr double kSpareReach = 200;
  // All searches together look at no more than this.
  constexpr std::size_t kCells = 250'000;
  constexpr std::size_t kCellsEach = 5;
  std::size_t cells_left = kCells + kCellsEach * (homeless.size() + model.water.count);
  if (homeless.empty()) return;
  std::set<ObjectId> buriers;
  for (const Homeless& each : homeless) buriers.insert(each.burier);
  for (Homeless& each : homeless) each.burier = buriers.size() > kMostBuriers ? 0 : each.burier;
  // They come by water, which a stable sort keeps.
  std::ranges::stable_sort(homeless, {}, &Homeless::burier);

  const Rect& bounds = model.parameters.bounds;
  const double spacing = model.water.coarsest_spacing();
  std::vector<Vec2> places;
  Rect area = kNowhere;
  for (const Homeless& each : homeless) {
    Vec2& position = each.liquid->particles[each.index].position;
    places.push_back(bounds.clamp(std::exchange(position, kNowhere.min)));
    area = joined(area, around(places.back(), spacing * (2 * std::sqrt(homeless.size()) + kSpareReach)));
  }
  area = {bounds.clamp(area.min), bounds.clamp(area.max)};
  ParticleHash others(model.water, area, spacing, homeless.size());
  const Occupancy occupancy(model, grown(area, spacing), meter);
  for (std::size_t i = 0; i < homeless.size(); ++i)
    homeless[i].liquid->particles[homeless[i].index].position = places[i];

  for (std::size_t first = 0, end = 0; first < homeless.size(); first = end) {
    const Homeless& leader = homeless[first];
    while (end < homeless.size() && homeless[end].liquid == leader.liquid &&
           homeless[end].burier == leader.burier)
      ++end;
    const WaterDef& water = leader.liquid->definition;
    const double margin = kFreeMargin * std::min({water.spacing, area.size().x, area.size().y});
    PlaceSearch(occupancy, others, grown(area, -margin), water, cells_left, meter)
        .rehouse(homeless.subspan(first, end - first), std::span(places).subspan(first, end - first));
  }
}

}  // namespace weft::physics

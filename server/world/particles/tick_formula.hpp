#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formula/formula.hpp"
#include "physics/engine.hpp"
#include "world/event.hpp"

namespace weft::world {

// What a system's `before_tick` is lent.
struct TickStart {
  physics::Engine& engine;
  double time = 0;
  std::uint64_t seed = 0;
  // Sorted.
  std::span<const std::string> held_keys;
  std::vector<Event>& events;
};

// A formula that gives the engine one number before each tick, such as a motor's speed. Its variables are
// those of a point.
class TickFormula {
 public:
  // Refuses a formula that is wrong. `name` must outlive it, as a literal does.
  TickFormula(std::string_view text, std::string_view name) : formula_(text, name), name_(name) {}

  // Refuses a formula that is not finite at this moment.
  void check_now(const physics::Engine& engine, const PointRef& point, double time) const;
  // Its value when this share of the tick has passed. Nothing if it is not finite then or at the tick's
  // start; the first time, object `id` has an event that ends with `consequence`.
  std::optional<double> value(const TickStart& tick, ObjectId id, const PointRef& point, double share,
                              std::string_view consequence);

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  formula::Formula formula_;
  std::string_view name_;
  bool reported_ = false;
};

}  // namespace weft::world

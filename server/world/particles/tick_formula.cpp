#include "world/particles/tick_formula.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "core/archive.hpp"
#include "world/particles/ticks.hpp"

namespace weft::world {
namespace {

double value_at_point(const formula::Formula& formula, const physics::Engine& engine, const PointRef& point,
                      double time, Random random) {
  if (formula.is_of_time_alone()) return formula({time}, random);
  const Vec2 position = engine.position(point);
  const Vec2 velocity = engine.velocity(point);
  return formula({time, position.x, position.y, 0, velocity.x, velocity.y}, random);
}

}  // namespace

void TickFormula::check_now(const physics::Engine& engine, const PointRef& point, double time) const {
  if (std::isfinite(value_at_point(formula_, engine, point, time, Random()))) return;
  refuse(ErrorCode::invalid_params, "{} is not finite at present, when t = {:.6g}", name_, time);
}

std::optional<double> TickFormula::value(const TickStart& tick, ObjectId id, const PointRef& point,
                                         double share, std::string_view consequence) {
  const Random random = chance(tick.seed, id, std::bit_cast<std::uint64_t>(tick.time));
  double found = 0;
  for (const double time : {tick.time, tick.time + share * kTickSeconds}) {
    found = value_at_point(formula_, tick.engine, point, time, random);
    if (std::isfinite(found)) continue;
    if (!std::exchange(reported_, true)) {
      tick.events.push_back(
          {id, FormulaFailed{fmt::format("{} is not finite at t = {:.6g}, {}", name_, time, consequence)}});
    }
    return std::nullopt;
  }
  return found;
}

void TickFormula::save(Writer& out) const { out(reported_); }
void TickFormula::load(Reader& in) { in(reported_); }

}  // namespace weft::world

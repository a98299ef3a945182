// The shapes of Solids that move: steadily, or in one sweep to where an edit has put them.

#include "core/limits/world.hpp"
#include "core/random.hpp"
#include "core/rotation.hpp"
#include "physics/collision/solids.hpp"

namespace weft::physics {
namespace {

// No part of a shape sweeps further than this, in metres: 30 m/s. A longer move is a jump.
constexpr double kLongestSweep = 0.5;
// A shape that has moved this far from the origin is far outside any bounds, and goes no further.
constexpr double kFarthestShape = 5 * limits::kCoordinate.max;

// The way that the farthest part of a shape has to go. A circle's outline stays where it is as it turns.
double sweep_length(const ShapeMotion::Place& from, const ShapeDef& to) {
  return distance(from.centre, to.centre) + distance(from.axis, to.axis) * length(to.half_size);
}

}  // namespace

void Solids::set(ObjectId id, const ShapeDef& shape) {
  Solid solid{{shape}, {}, {shape.centre, shape.axis}};
  ShapeDef& now = solid.shapes.front();
  const auto old = solids_.find(id);
  if (old != solids_.end()) {
    // What the edit did not change stays where it has got to.
    const ShapeDef& was = old->second.shapes.front();
    if (shape.centre == old->second.defined.centre) now.centre = was.centre;
    if (shape.axis == old->second.defined.axis) {
      now.axis = was.axis;
      solid.turned = old->second.turned;
    }
    const ShapeMotion::Place from = old->second.sweep_from.value_or(ShapeMotion::Place{was.centre, was.axis});
    const double way = sweep_length(from, now);
    // A ramp's size follows from its ends, with rounding.
    const bool same_size = distance(was.half_size, now.half_size) < 1e-6 && was.radius == now.radius;
    if (way > 0 && way <= kLongestSweep && same_size && dot(from.axis, now.axis) > 0) solid.sweep_from = from;
  }
  solid.box = box_of(now);
  index_stale_ |= !moving_.contains(id);
  note_motion(id, solids_[id] = std::move(solid));
}

void Solids::note_motion(ObjectId id, const Solid& solid) {
  const ShapeDef& shape = solid.shapes.front();
  const bool moves = shape.velocity != Vec2{} || shape.spin != 0 || solid.sweep_from;
  index_stale_ |= moves ? moving_.insert(id).second : moving_.erase(id) > 0;
  movers_stale_ = true;
}

std::optional<ShapeMotion> Solids::motion(ObjectId id) const {
  if (terrains_.contains(id)) return std::nullopt;
  const Solid& solid = solids_.at(id);
  const ShapeDef& shape = solid.shapes.front();
  if (shape.centre == solid.defined.centre && shape.axis == solid.defined.axis && solid.turned == 0 &&
      !solid.sweep_from)
    return std::nullopt;
  return ShapeMotion{{shape.centre, shape.axis}, solid.turned, solid.sweep_from};
}

std::map<ObjectId, ShapeMotion> Solids::motions() const {
  std::map<ObjectId, ShapeMotion> all;
  for (const auto& [id, solid] : solids_) {
    if (const auto moved = motion(id)) all.emplace(id, *moved);
  }
  return all;
}

bool Solids::set_motion(ObjectId id, const ShapeMotion& motion) {
  const auto found = solids_.find(id);
  if (found == solids_.end() || terrains_.contains(id)) return false;
  Solid& solid = found->second;
  ShapeDef& shape = solid.shapes.front();
  shape.centre = motion.now.centre;
  shape.axis = motion.now.axis;
  solid.box = box_of(shape);
  solid.turned = motion.turned;
  solid.sweep_from = motion.sweep_from;
  if (solid.sweep_from && sweep_length(*solid.sweep_from, shape) > kLongestSweep) solid.sweep_from.reset();
  index_stale_ = true;
  note_motion(id, solid);
  return true;
}

double Solids::longest_sweep(std::optional<ObjectId> id) const {
  const auto sweep_of = [&](ObjectId each) {
    const Solid& solid = solids_.at(each);
    return solid.sweep_from ? sweep_length(*solid.sweep_from, solid.shapes.front()) : 0;
  };
  if (id) return moving_.contains(*id) ? sweep_of(*id) : 0;
  double longest = 0;
  for (const ObjectId each : moving_) longest = std::max(longest, sweep_of(each));
  return longest;
}

void Solids::end_sweeps(double metres) {
  for (const ObjectId id : std::vector(moving_.begin(), moving_.end())) {
    Solid& solid = solids_.at(id);
    if (!solid.sweep_from || sweep_length(*solid.sweep_from, solid.shapes.front()) <= metres) continue;
    solid.sweep_from.reset();
    note_motion(id, solid);
  }
}

void Solids::index_movers() {
  movers_stale_ = false;
  movers_.clear();
  mover_paths_.clear();
  for (const ObjectId id : moving_) {
    const Solid& solid = solids_.at(id);
    movers_.push_back(
        {solid.shapes.front(), Random(id).next(), id, static_cast<std::uint32_t>(movers_.size())});
    mover_paths_.push_back(solid.box);
  }
  mover_tree_.build(mover_paths_);
}

void Solids::begin_tick() {
  index();
  if (movers_.empty()) return;
  movers_stale_ = true;
  for (SolidPiece& mover : movers_) {
    if (const auto& from = solids_.at(mover.id).sweep_from) {
      const Vec2 turn = unrotated(mover.axis, from->axis);
      mover.velocity += (mover.centre - from->centre) / kTickSeconds;
      mover.spin += exact::atan2(turn.y, turn.x) / kTickSeconds;
      mover.centre = from->centre;
      mover.axis = from->axis;
    }
    const Rect start =
        grown(box_of(mover), std::min(std::abs(mover.spin) * kTickSeconds, 1.0) * length(mover.half_size));
    const Vec2 way = mover.velocity * kTickSeconds;
    mover_paths_[mover.mover] = joined(start, {start.min + way, start.max + way});
  }
  mover_tree_.build(mover_paths_);
}

void Solids::end_tick() {
  for (const SolidPiece& mover : movers_) {
    Solid& solid = solids_.at(mover.id);
    ShapeDef& shape = solid.shapes.front();
    shape.centre = around({}, kFarthestShape).clamp(shape.centre + shape.velocity * kTickSeconds);
    if (shape.spin != 0) shape.axis = turned(shape.axis, shape.spin * kTickSeconds);
    solid.turned += shape.spin * kTickSeconds;
    solid.box = box_of(shape);
    solid.sweep_from.reset();
    note_motion(mover.id, solid);
  }
}

}  // namespace weft::physics

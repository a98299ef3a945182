#include "physics/collision/solid_sweep.hpp"

#include <atomic>
#include <bit>

#include "core/parallel_collect.hpp"
#include "physics/measuring/ledger.hpp"
#include "physics/state/placement.hpp"

namespace weft::physics {
namespace {

// See TickMeter. These are of passing over a point, and of sweeping it against one solid.
constexpr std::uint64_t kPointPassWork = 4;
constexpr std::uint64_t kSolidWork = 7;
// Contacts hold a rigid body off the solids. The sweep is only for one that is rammed in, and stops this
// share of each part's inner disc.
constexpr float kCoreShare = 0.25F;

[[gnu::always_inline]] inline bool any_solid_near(const SolverData& data, const Rect& area) {
  bool any = false;
  data.meter->spend(Load::solids, data.model->solids.near_while(area, [&](const ShapeDef& /*shape*/) {
    any = true;
    return false;
  }));
  return any;
}

bool any_shape_near(const SolverData& data, const Rect& area) {
  bool any = false;
  data.meter->spend(Load::solids, data.model->solids.near_while(area, [&](const SolidPiece& solid) {
    any = solid.id != 0;
    return false;
  }));
  return any;
}

Rect box_of_envelopes(const SolverData& data, std::size_t owner) {
  const Points& points = data.points;
  const ActiveBody& active = data.bodies[owner];
  const Slot first = active.first_slot;
  if (active.is_compact()) return around(points.envelope_centre(first), points.reach[first] + active.extent);
  const Slot end = owner + 1 < data.bodies.size() ? data.bodies[owner + 1].first_slot : data.ground;
  // How far any envelope reaches from where its point began the tick. Positive floats are in the order of
  // their bits, whose greatest the compiler may find in vectors.
  std::int32_t furthest = 0;
  for (std::size_t i = first; i < end; ++i) {
    const float reach = std::abs(points.centre.x[i]) + std::abs(points.centre.y[i]) + points.reach[i];
    furthest = std::max(furthest, std::bit_cast<std::int32_t>(reach));
  }
  return grown(active.body->box, std::bit_cast<float>(furthest) + 1e-4);
}

void report_stop(const SolverData& data, const SolidSweep::Disc& disc, const SolidPiece& solid, Vec2 normal,
                 double depth) {
  const Slot slot = disc.anchor.slot;
  data.ledger->add_soft_touch(data.ledger->party(slot), {solid.id},
                              {data.points.position(disc.anchor) - normal * double{disc.radius}, normal,
                               depth / data.points.inverse_mass[slot]});
}

}  // namespace

// The search for the points or parts of one body.
class SolidSweep::BodySearch {
 public:
  BodySearch(SolidSweep& all, SolverData& data, const NarrowPhase& parts, std::uint32_t owner)
      : all_(all), data_(data), parts_(parts), owner_(owner), active_(data.bodies[owner]) {}

  // Tells whether the point, or a part that is fixed to it, is inside a solid.
  bool find(std::uint32_t point) {
    const Points& points = data_.points;
    const Slot slot = data_.slots[active_.first_point + point];
    if (points.inverse_mass[slot] == 0) return false;
    const Vec2 centre = points.envelope_centre(slot);
    if (!active_.body->shape) {
      const auto radius = static_cast<float>(active_.material.radius);
      return find({{slot}, radius}, point, centre, radius + points.reach[slot]);
    }
    bool inside = false;
    for (std::uint32_t i = parts_.first_part(owner_); i < parts_.first_part(owner_ + 1); ++i) {
      const NarrowPhase::Part& part = parts_.part(i);
      const Anchor middle{slot, part.middle};
      inside |= find({middle, kCoreShare * part.inner_radius, i}, point, centre + wide(points.arm(middle)),
                     part.outer_radius + points.reach[slot]);
    }
    return inside && active_.is_lone();
  }

 private:
  bool is_exempt(std::uint32_t point, const SolidPiece& solid) {
    if (solid.id == 0) return false;
    if (!embedded_) embedded_.emplace(*data_.model, *active_.body, *data_.meter);
    return embedded_->exempt(point, solid);
  }

  bool find(const Disc& disc, std::uint32_t point, Vec2 centre, double reach) {
    TickMeter& meter = *data_.meter;
    const Slot slot = disc.anchor.slot;
    std::uint32_t& index = all_.disc_indices_[disc.part == kNoIndex ? slot : data_.points.count + disc.part];
    const std::uint32_t known = index == kNoIndex ? kNoIndex : all_.discs_[index].last;
    const auto is_known = [&](const SolidPiece& solid) {
      for (std::uint32_t i = known; i != kNoIndex; i = all_.meetings_[i].earlier) {
        meter.spend(Load::solids, 1);
        if (all_.meetings_[i].solid == &solid) return true;
      }
      return false;
    };
    bool inside = false;
    const std::size_t work = data_.model->solids.near(around(centre, reach), [&](const SolidPiece& solid) {
      // The bounds come last. Only between them and a shape does an inner point need the sweep.
      if (solid.id == 0 && index == kNoIndex && active_.near_bounds && data_.inner[slot] != 0) return;
      const bool is_still = solid.mover == SolidPiece::kStill;
      if (!solid.meets(active_.material.layers) || (is_still && separation(solid, centre, reach).gap > 0) ||
          is_exempt(point, solid) || is_known(solid)) {
        return;
      }
      if (index == kNoIndex) {
        index = static_cast<std::uint32_t>(all_.discs_.size());
        all_.discs_.push_back(disc);
      }
      Disc& kept = all_.discs_[index];
      kept.clearance = 0;
      all_.meetings_.push_back(
          {index, std::exchange(kept.last, static_cast<std::uint32_t>(all_.meetings_.size())), &solid});
      active_.near_solid = true;
      inside |= separation(solid, data_.points.position(disc.anchor), disc.radius).gap < -kSolidSlopMetres;
    });
    meter.suspect(Load::solids, work, active_.body->id);
    meter.spend(Load::solids, work);
    meter.pace(kPointPassWork);
    meter.hold(Load::solids, kMeetingBytes * all_.meetings_.size());
    return inside;
  }

  SolidSweep& all_;
  SolverData& data_;
  const NarrowPhase& parts_;
  std::uint32_t owner_;
  ActiveBody& active_;
  std::optional<EmbeddedPins> embedded_;
};

void SolidSweep::find_near_bodies(SolverData& data) {
  constexpr std::size_t kSearchedBodies = 256;
  const Rect& bounds = data.parameters().bounds;
  std::atomic<std::uint64_t> all_work = 0;
  near_bodies_.clear();
  parallel_collect(data.bodies.size(), kSearchedBodies, near_bodies_, [&](Block block, auto& found) {
    std::uint64_t work = 0;
    for (auto owner = static_cast<std::uint32_t>(block.begin); owner < block.end; ++owner) {
      ActiveBody& active = data.bodies[owner];
      const Rect area = box_of_envelopes(data, owner);
      active.near_bounds = !bounds.contains(area.min) || !bounds.contains(area.max);
      work += data.model->solids.near_while(area, [&](const ShapeDef& /*shape*/) {
        found.emplace_back(owner, area);
        return false;
      });
    }
    all_work += work;
  });
  data.meter->pace(kPointPassWork * data.slots.size());
  data.meter->spend(Load::solids, all_work);
}

void SolidSweep::find(SolverData& data, const NarrowPhase& parts, bool until_inside) {
  const Points& points = data.points;
  const auto owners = static_cast<std::uint32_t>(data.bodies.size());
  discs_.clear();
  meetings_.clear();
  inside_.clear();
  disc_indices_.assign(points.count + parts.first_part(owners), kNoIndex);
  find_near_bodies(data);
  for (const auto& [owner, area] : near_bodies_) {
    const ActiveBody& active = data.bodies[owner];
    const std::span<const Slot> slots = data.slots_of(active);
    const bool skips_inner = !active.is_compact() && active.near_bounds && !any_shape_near(data, area);
    BodySearch search(*this, data, parts, owner);
    for (std::uint32_t point = 0; point < slots.size(); ++point) {
      if (skips_inner && data.inner[slots[point]] != 0) continue;
      if (!search.find(point) || !until_inside || active.body->asleep) continue;
      inside_.push_back(owner);
      break;
    }
  }
}

std::vector<Body*> SolidSweep::find_inside_solids(SolverData& data, const NarrowPhase& parts) {
  find(data, parts, true);
  const Solids& solids = data.model->solids;
  for (std::uint32_t owner = 0; solids.has_terrain() && owner < data.bodies.size(); ++owner) {
    const ActiveBody& active = data.bodies[owner];
    const Body& body = *active.body;
    if (body.asleep || (body.shape && (!active.is_lone() || active.immovable)) ||
        !solids.terrain_near(body.box))
      continue;
    const Vec2 arm = body.shape ? rotated(wide(body.shape->parts[0].middle), body.axis) : Vec2{};
    const auto underground = [&](const Point& point) {
      return !point.fixed() && solids.ground_over(point.position + arm, body.material.layers);
    };
    if (std::ranges::any_of(body.points, underground)) inside_.push_back(owner);
  }
  std::ranges::sort(inside_);
  inside_.erase(std::unique(inside_.begin(), inside_.end()), inside_.end());
  std::vector<Body*> bodies(inside_.size());
  std::ranges::transform(inside_, bodies.begin(),
                         [&](std::uint32_t owner) { return data.bodies[owner].body; });
  return bodies;
}

void SolidSweep::find_more(SolverData& data, const NarrowPhase& parts, std::span<const Slot> slots) {
  const Points& points = data.points;
  std::optional<BodySearch> search;
  std::uint32_t searched = SolverData::kNoOwner;
  for (const Slot slot : slots) {
    const std::uint32_t owner = data.owners[slot];
    if (points.inverse_mass[slot] == 0) continue;
    if (!any_solid_near(data,
                        around(points.envelope_centre(slot), points.reach[slot] + data.bodies[owner].extent)))
      continue;
    if (std::exchange(searched, owner) != owner) search.emplace(*this, data, parts, owner);
    search->find(data.point_indices[slot]);
  }
}

void SolidSweep::sweep(SolverData& data) {
  const Points& points = data.points;
  data.meter->pace(kPointPassWork * discs_.size());
  for (Disc& disc : discs_) {
    const Vec2f step = points.step_of(disc.anchor);
    disc.clearance -= std::abs(step.x) + std::abs(step.y);
    if (disc.clearance <= 0) stop(data, disc);
  }
}

void SolidSweep::stop(SolverData& data, Disc& disc) const {
  constexpr int kMostRounds = 6;
  // What the rounding of a contact's floats leaves.
  constexpr double kLeastDepthMetres = 1e-9;
  Points& points = data.points;
  const Vec2 position = points.position(disc.anchor);
  const Vec2 wanted = wide(points.step_of(disc.anchor));
  Vec2 step = wanted;
  double clearance = std::numeric_limits<float>::max();
  bool settled = false;
  // What a moving shape crushes has nowhere to go, and in the later rounds only those that are still hold it.
  for (int round = 0; round < 2 * kMostRounds && !settled; ++round) {
    settled = true;
    for (std::uint32_t i = disc.last; i != kNoIndex; i = meetings_[i].earlier) {
      const SolidPiece& solid = *meetings_[i].solid;
      const bool moves = solid.mover != SolidPiece::kStill;
      if (moves && round >= kMostRounds) continue;
      data.meter->spend(Load::solids, kSolidWork);
      const Vec2 relative = step - (solid.velocity + perpendicular(position - solid.centre) * solid.spin) *
                                       data.substep_seconds;
      const Separation<double> plane = sweep_disc(solid, position, disc.radius, relative);
      clearance = std::min(clearance, moves ? 0 : plane.gap);
      const double depth = -dot(plane.normal, relative) - std::max(plane.gap, 0.0);
      if (depth <= kLeastDepthMetres) continue;
      step += plane.normal * depth;
      if (data.ledger != nullptr) report_stop(data, disc, solid, plane.normal, depth);
      settled = meetings_[disc.last].earlier == kNoIndex;
    }
  }
  // Wedged between solids, it stays where it is known to be outside them all.
  if (!settled) step = {};
  disc.clearance = static_cast<float>(clearance - length(step));
  if (step == wanted) return;
  const Slot slot = disc.anchor.slot;
  points.step.set(slot, narrow(step) - perpendicular(points.arm(disc.anchor)) * points.spin[slot]);
  data.bodies[data.owners[slot]].supported = true;
}

}  // namespace weft::physics

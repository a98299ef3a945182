#include "physics/fluid/seepage.hpp"

#include <numbers>

#include "physics/fluid/smoothing.hpp"
#include "physics/radix_sort.hpp"

namespace weft::physics {
namespace {

// The gap under one ball or rigid body.
class Gap {
 public:
  Gap(const SolverData& data, const ParticleArrays& particles, const ParticleColumns& columns,
      const WallFinder& finder, const sph::Material& material, Vec2f gravity)
      : data_(data),
        particles_(particles),
        columns_(columns),
        finder_(finder),
        material_(material),
        gravity_(gravity) {}

  void add_pushes(std::span<const Wall* const> walls, std::vector<Seepage::Push>& pushes) {
    // The pressure is known to some percent, and the body has to get going whichever way that errs.
    constexpr float kMargin = 0.1F;
    // Of that pressure: enough to press out a row.
    constexpr float kMostPress = 3;
    if (pry_loose(walls, pushes) || !find_feet(walls)) return;
    const Slot slot = walls.front()->a;
    const float left = along_bed(*feet_[0].body);
    const float right = along_bed(*feet_[1].body);
    const float uplift = std::min(pressure_at(*feet_[0].body), pressure_at(*feet_[1].body)) * (right - left);
    if (left >= right || uplift <= 0) return;

    float borne = 0;
    for (const Wall* wall : walls) {
      if (const float place = along_bed(*wall); place >= left && place <= right) {
        borne += lasting_force(*wall) * positive_part(-dot(wall->normal, up_));
      }
    }
    const float force =
        rises(walls, uplift)
            ? positive_part((1 + kMargin) * uplift - borne) * restraint(slot, up_)
            : -std::clamp(borne - (1 - kMargin) * uplift, 0.0F, kMostPress * uplift) * jam(walls);
    const Vec2f arm = narrow(wide(perpendicular(up_)) * ((left + right) / 2.0));
    pushes.push_back({{.normal = -up_, .a = slot, .b = slot, .lever = cross(arm, -up_)}, force});
    for (const Foot& foot : feet_) pushes.push_back({*foot.bed, force / 2});
  }

  std::uint64_t work() const { return work_; }

 private:
  // The cosine between two normals of one bed.
  static constexpr float kSameBed = 0.9F;

  // The two walls of a particle at an end of the gap.
  struct Foot {
    const Wall* body = nullptr;
    const Wall* bed = nullptr;
  };

  Vec2 place_of(const Wall& wall) const {
    return particles_.place(wall.particle) - wide(wall.normal * wall.gap);
  }
  float along_bed(const Wall& wall) const {
    return cross(up_, narrow(place_of(wall) - data_.points.position(wall.a)));
  }
  // Without the sound in it, which a force that followed it would feed.
  float lasting_pressure(std::uint32_t i) const {
    return material_.modulus * (1 - material_.relaxing_share) * particles_.strain[i];
  }

  float lasting_force(const Wall& wall) const {
    return lasting_pressure(wall.particle) * wall.slope * particles_.area_of(wall.particle);
  }

  // The bed is what faces furthest up, of all that is near the body.
  bool find_feet(std::span<const Wall* const> walls) {
    const auto for_each_foot = [&](const auto& visit) {
      for (const Wall* body : walls) {
        for (const Wall& bed : finder_.walls_of(body->particle)) {
          if (bed.id != body->id && bed.curvature == 0) visit(Foot{body, &bed});
        }
      }
    };
    up_ = {};
    for_each_foot([&](const Foot& foot) {
      if (dot(foot.bed->normal, gravity_) < dot(up_, gravity_)) up_ = foot.bed->normal;
    });
    feet_ = {};
    for_each_foot([&](const Foot& foot) {
      if (dot(foot.bed->normal, up_) < kSameBed) return;
      if (feet_[0].body == nullptr) feet_ = {foot, foot};
      if (along_bed(*foot.body) < along_bed(*feet_[0].body)) feet_[0] = foot;
      if (along_bed(*foot.body) > along_bed(*feet_[1].body)) feet_[1] = foot;
    });
    return feet_[0].body != nullptr;
  }

  // From the particles round it. Those of the first rows on a wall have more or less than the true pressure.
  float pressure_at(const Wall& wall) {
    constexpr double kSpacings = 6;
    const Vec2 place = place_of(wall);
    float sum = 0;
    int count = 0;
    const auto add = [&](std::uint32_t i) {
      if (finder_.has_walls(i)) return true;
      sum +=
          lasting_pressure(i) + particles_.density_of(i) * dot(gravity_, narrow(place - particles_.place(i)));
      ++count;
      return true;
    };
    work_ += columns_.particles_in(particles_,
                                   around(place, kSpacings * particles_.spacing_of(wall.particle)), add);
    return count == 0 ? 0 : sum / static_cast<float>(count);
  }

  // 1 while two rows are in the gap, and 0 with one. That row cannot be pressed out, and would only rattle.
  float jam(std::span<const Wall* const> walls) const {
    constexpr float kOneRow = 1.15F;
    constexpr float kMoreRows = 1.5F;
    float sum = 0;
    int count = 0;
    for (const Wall* wall : walls) {
      for (const Wall& bed : finder_.walls_of(wall->particle)) {
        if (dot(bed.normal, up_) < kSameBed || -dot(wall->normal, up_) < kSameBed) continue;
        sum += (wall->gap + bed.gap) / particles_.spacing_of(wall->particle);
        ++count;
      }
    }
    return count == 0 ? 0
                      : smoothing::fade((sum / static_cast<float>(count) - kOneRow) / (kMoreRows - kOneRow));
  }

  const Body& body_of(const Wall& wall) const { return *data_.bodies[data_.owners[wall.a]].body; }

  // The mass of water that it displaces, if that reaches its top. Until then a hull displaces more than its
  // area.
  std::optional<double> submerged_displacement(std::span<const Wall* const> walls) const {
    const Body& body = body_of(*walls.front());
    const double rim = gravity_.y < 0 ? body.box.max.y : body.box.min.y;
    const auto top = std::ranges::find_if(walls, [&](const Wall* wall) {
      return particles_.strain[wall->particle] > 0 &&
             std::abs(place_of(*wall).y - rim) < particles_.spacing_of(wall->particle);
    });
    if (top == walls.end()) return std::nullopt;
    const double radius = body.material.radius;
    return particles_.density_of((*top)->particle) *
           (body.shape ? area_of(*body.shape) : std::numbers::pi * radius * radius);
  }

  bool rises(std::span<const Wall* const> walls, float uplift) const {
    const double mass = body_of(*walls.front()).material.mass;
    const std::optional<double> displaced = submerged_displacement(walls);
    return displaced ? *displaced > mass : uplift > -dot(gravity_, up_) * mass;
  }

  // Water seeps slowly. Lifted faster than that, a body would leave a vacuum, whose collapse would throw it.
  float restraint(Slot slot, Vec2f up) const {
    constexpr double kMetresPerSecond = 0.4;
    const double speed = dot(data_.points.step[slot], up) / data_.substep_seconds;
    return smoothing::fade(static_cast<float>(1 - speed / kMetresPerSecond));
  }

  // In a tight pile, water may reach only the top and one side of a light body, and press it into the pile.
  // Until it is loose, this leaves it with half of the lift that it should have to spare, and no other force.
  bool pry_loose(std::span<const Wall* const> walls, std::vector<Seepage::Push>& pushes) const {
    const Slot slot = walls.front()->a;
    Vec2f force;
    for (const Wall* wall : walls) force -= wall->normal * lasting_force(*wall);
    if (!data_.bodies[data_.owners[slot]].is_lone()) return false;
    const double mass = body_of(*walls.front()).material.mass;
    const double displaced = submerged_displacement(walls).value_or(0);
    const Vec2f lack = gravity_ * static_cast<float>(-(mass + displaced) / 2) - force;
    if (displaced <= mass || dot(lack, gravity_) >= 0) return false;
    const Vec2f way = unit_or(lack, {0, 1});
    pushes.push_back({{.normal = -way, .a = slot, .b = slot}, length(lack) * restraint(slot, way)});
    return true;
  }

  const SolverData& data_;
  const ParticleArrays& particles_;
  const ParticleColumns& columns_;
  const WallFinder& finder_;
  const sph::Material& material_;
  Vec2f gravity_;
  // The bed's normal.
  Vec2f up_;
  std::array<Foot, 2> feet_;
  std::uint64_t work_ = 0;
};

}  // namespace

std::span<const Seepage::Push> Seepage::find(const SolverData& data, const ParticleArrays& particles,
                                             const ParticleColumns& columns, const WallFinder& finder,
                                             std::span<const WallContact* const> moving,
                                             const sph::Material& material, Vec2f gravity) {
  pushes_.clear();
  if (length_squared(gravity) == 0) return {};
  const std::vector<std::span<const Wall* const>> groups = group_walls(data, moving);
  bodies_.resize(groups.size());
  parallel_for(groups.size(), [&](std::size_t index) {
    Gap gap(data, particles, columns, finder, material, gravity);
    bodies_[index].pushes.clear();
    gap.add_pushes(groups[index], bodies_[index].pushes);
    bodies_[index].work = gap.work();
  });
  for (const BodyPushes& body : bodies_) {
    data.meter->spend(Load::water, body.work);
    pushes_.insert(pushes_.end(), body.pushes.begin(), body.pushes.end());
  }
  return pushes_;
}

std::vector<std::span<const Wall* const>> Seepage::group_walls(const SolverData& data,
                                                               std::span<const WallContact* const> moving) {
  std::vector<bool> has_gap;
  for (const Wall* wall : moving) {
    if (!wall->is_hemmed_in || data.points.inverse_mass[wall->a] <= 0 ||
        !data.bodies[data.owners[wall->a]].is_compact() || wall->a != wall->b)
      continue;
    has_gap.resize(data.points.count);
    has_gap[wall->a] = true;
  }
  if (has_gap.empty()) return {};
  walls_.clear();
  std::ranges::copy_if(moving, std::back_inserter(walls_),
                       [&](const Wall* wall) { return wall->a == wall->b && has_gap[wall->a]; });
  radix_sort(walls_, spare_walls_, data.points.count, [](const Wall* wall) { return wall->a; });
  std::vector<std::span<const Wall* const>> groups;
  for (auto first = walls_.begin(); first != walls_.end();) {
    const auto end = std::ranges::upper_bound(first, walls_.end(), (*first)->a, {}, &Wall::a);
    groups.emplace_back(first, end);
    first = end;
  }
  return groups;
}

}  // namespace weft::physics

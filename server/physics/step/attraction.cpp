#include "physics/step/attraction.hpp"

#include <bit>
#include <numeric>

namespace weft::physics {
namespace {

constexpr std::uint32_t kMassesInLeaf = 4;
// A group acts as one from further away than this many times its own reach, for errors of about 1%.
constexpr double kOpeningRatio = 3;

// What a kilogram at `other` does to `own`.
Attraction::Pull unit_pull(const Attraction::Mass& own, const Attraction::Mass& other) {
  const Vec2 span = other.at - own.at;
  const double squared = length_squared(span);
  const double touching = own.radius + other.radius;
  const double inverse = 1 / std::sqrt(std::max(squared, touching * touching));
  const double inverse_squared = inverse * inverse;
  return {span * (inverse * inverse_squared), inverse * (std::min(squared * inverse_squared, 1.0) - 3) / 2};
}

void add_pull(Attraction::Pull& sum, const Attraction::Pull& unit, double kilograms) {
  sum.acceleration += unit.acceleration * kilograms;
  sum.potential += unit.potential * kilograms;
}

}  // namespace

Attraction::Mass Attraction::mass_of(const Body& body) {
  // That of the smallest ball, so that two thin bodies do not pull without bound.
  constexpr double kLeastRadius = 0.005;
  double radius = body.material.radius;
  if (body.shape) {
    const Vec2 size = body.shape->box({1, 0}).size();
    radius = std::min(size.x, size.y) / 2;
  }
  return {body.points[0].position, body.material.mass, std::max(radius, kLeastRadius)};
}

std::uint64_t Attraction::work(std::size_t masses) {
  constexpr std::uint64_t kExactWork = 10;
  constexpr std::uint64_t kLevelWork = 200;
  return masses <= kMostExact ? kExactWork * masses * masses / 2
                              : kLevelWork * masses * std::bit_width(masses);
}

std::span<const Attraction::Pull> Attraction::solve(std::span<const Mass> masses, TickMeter* meter) {
  const auto count = static_cast<std::uint32_t>(masses.size());
  pulls_.assign(count, {});
  if (count <= kMostExact) {
    if (meter != nullptr) meter->pace(work(count));
    sum_pairs(masses);
    return pulls_;
  }
  order_.resize(count);
  std::iota(order_.begin(), order_.end(), 0U);
  nodes_.clear();
  add_node(masses, 0, count);
  const std::uint64_t each_work = work(count) / count;
  for (std::uint32_t place = 0; place < count; ++place) {
    if (meter != nullptr) meter->pace(each_work);
    pulls_[order_[place]] = pull_of_tree(masses, place);
  }
  cancel_net_force(masses);
  return pulls_;
}

void Attraction::sum_pairs(std::span<const Mass> masses) {
  for (std::size_t i = 0; i < masses.size(); ++i) {
    Pull sum;
    for (std::size_t j = 0; j < i; ++j) {
      const Pull unit = unit_pull(masses[i], masses[j]);
      add_pull(sum, unit, masses[j].kilograms);
      add_pull(pulls_[j], {-unit.acceleration, unit.potential}, masses[i].kilograms);
    }
    pulls_[i] = sum;
  }
}

// The tree's errors are not equal and opposite, and would set a whole cloud drifting.
void Attraction::cancel_net_force(std::span<const Mass> masses) {
  Vec2 force;
  for (std::size_t i = 0; i < masses.size(); ++i) force += pulls_[i].acceleration * masses[i].kilograms;
  const Vec2 drift = force / nodes_.front().whole.kilograms;
  for (Pull& pull : pulls_) pull.acceleration -= drift;
}

// Splits at the median, so the depth is bounded however the masses lie. Leaves are sorted and sums are taken
// from the children, so no result depends on the order that the library's `nth_element` leaves.
void Attraction::add_node(std::span<const Mass> masses, std::uint32_t first, std::uint32_t count) {
  const std::span<std::uint32_t> own = std::span(order_).subspan(first, count);
  Rect box = kNowhere;
  for (const std::uint32_t i : own) box = joined(box, {masses[i].at, masses[i].at});

  const std::size_t index = nodes_.size();
  nodes_.emplace_back();
  Mass sum;
  const auto add = [&sum](const Mass& part) {
    sum.at += part.at * part.kilograms;
    sum.radius += part.radius * part.kilograms;
    sum.kilograms += part.kilograms;
  };
  if (count <= kMassesInLeaf) {
    std::ranges::sort(own);
    for (const std::uint32_t i : own) add(masses[i]);
  } else {
    const auto side = box.size().x >= box.size().y ? &Vec2::x : &Vec2::y;
    const std::uint32_t half = count / 2;
    std::ranges::nth_element(own, own.begin() + half, {},
                             [&](std::uint32_t i) { return std::pair(masses[i].at.*side, i); });
    add_node(masses, first, half);
    add_node(masses, first + half, count - half);
    add(nodes_[index + 1].whole);
    add(nodes_[nodes_[index + 1].next].whole);
  }

  const Vec2 centre = sum.at / sum.kilograms;
  const Vec2 reach{std::max(centre.x - box.min.x, box.max.x - centre.x),
                   std::max(centre.y - box.min.y, box.max.y - centre.y)};
  nodes_[index] = {{centre, sum.kilograms, sum.radius / sum.kilograms},
                   kOpeningRatio * kOpeningRatio * length_squared(reach),
                   first,
                   count,
                   static_cast<std::uint32_t>(nodes_.size())};
}

Attraction::Pull Attraction::pull_of_tree(std::span<const Mass> masses, std::uint32_t place) const {
  const Mass& own = masses[order_[place]];
  Pull sum;
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    // The force is linear within touching distance, so a crowd on one spot need not be opened either.
    const double touching = own.radius + node.whole.radius;
    const bool is_far = std::max(length_squared(node.whole.at - own.at), touching * touching) > node.opening;
    if (is_far && (place < node.first || place >= node.first + node.count)) {
      add_pull(sum, unit_pull(own, node.whole), node.whole.kilograms);
    } else if (node.count > kMassesInLeaf) {
      ++index;
      continue;
    } else {
      for (std::uint32_t other = node.first; other < node.first + node.count; ++other) {
        const Mass& mass = masses[order_[other]];
        if (other != place) add_pull(sum, unit_pull(own, mass), mass.kilograms);
      }
    }
    index = node.next;
  }
  return sum;
}

double attraction_energy(const Model& model) {
  if (model.parameters.attraction == 0) return 0;
  std::vector<Attraction::Mass> masses;
  for (const auto& [id, body] : model.bodies) {
    if (Attraction::acts_on(body)) masses.push_back(Attraction::mass_of(body));
  }
  Attraction attraction;
  const std::span<const Attraction::Pull> pulls = attraction.solve(masses);
  double twice = 0;
  for (std::size_t i = 0; i < masses.size(); ++i) twice += masses[i].kilograms * pulls[i].potential;
  return model.parameters.attraction * twice / 2;
}

void wake_attracted(Model& model) {
  if (model.parameters.attraction == 0) return;
  for (auto& [id, body] : model.bodies) {
    if (Attraction::acts_on(body)) model.wake(body);
  }
}

}  // namespace weft::physics

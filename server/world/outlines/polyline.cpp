#include "world/outlines/polyline.hpp"

#include <algorithm>
#include <cmath>

#include "physics/geometry.hpp"

namespace weft::world {
namespace {

// Where the line along a path turns by more than 30 degrees.
constexpr double kSharpCosine = 0.866;
constexpr int kHalvings = 48;

// Finds where a rising function passes zero.
double bisect(double low, double high, const auto& function) {
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (low + high) / 2;
    (function(middle) < 0 ? low : high) = middle;
  }
  return (low + high) / 2;
}

class MeasuredPath {
 public:
  explicit MeasuredPath(std::span<const Vec2> path) : path_(path), metres_(path.size()) {
    for (std::size_t i = 1; i < path.size(); ++i)
      metres_[i] = metres_[i - 1] + distance(path[i - 1], path[i]);
  }

  std::span<const double> metres() const { return metres_; }

  Vec2 at(double metres) const {
    if (metres <= 0) return path_.front();
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(metres_, metres) - metres_.begin());
    if (next == path_.size()) return path_.back();
    const double share = (metres - metres_[next - 1]) / (metres_[next] - metres_[next - 1]);
    return path_[next - 1] + (path_[next] - path_[next - 1]) * share;
  }

  // Judged over `reach` each way, so that the tremor of a hand is no corner.
  double turn_cosine(double metres, double reach) const {
    const Vec2 corner = at(metres);
    return dot(physics::unit_or(corner - at(metres - reach), {}),
               physics::unit_or(at(metres + reach) - corner, {}));
  }

 private:
  std::span<const Vec2> path_;
  std::vector<double> metres_;
};

// The discrete catenary. In weights of one point, every link pulls with the same `pull.x`, and each with one
// more upwards than the last. One that bears next to nothing counts as shorter, which keeps this smooth.
double smooth_tension(Vec2 pull, std::uint32_t link) {
  constexpr double kSlackWeights = 0.01;
  return std::sqrt(length_squared(Vec2{pull.x, pull.y + link}) + kSlackWeights * kSlackWeights);
}

Vec2 link_direction(Vec2 pull, std::uint32_t link) {
  return Vec2{pull.x, pull.y + link} / smooth_tension(pull, link);
}

Vec2 chain_span(Vec2 pull, std::uint32_t links) {
  Vec2 sum;
  for (std::uint32_t i = 0; i < links; ++i) sum += link_direction(pull, i);
  return sum;
}

// The first link's pull, for a span in link lengths that leads right. Newton's method finds the least of the
// chain's complementary energy, which is convex, and a search along each step keeps it from overshooting.
Vec2 first_pull(Vec2 span, std::uint32_t links) {
  constexpr int kMostSteps = 40;
  constexpr double kNearEnough = 1e-9;
  Vec2 pull{span.x / 2 + 1, (1.0 - links) / 2};
  for (int step = 0; step < kMostSteps; ++step) {
    const Vec2 miss = span - chain_span(pull, links);
    if (length(miss) < kNearEnough * links) break;
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (std::uint32_t i = 0; i < links; ++i) {
      const Vec2 way = link_direction(pull, i);
      const double slackness = 1 / smooth_tension(pull, i);
      xx += (1 - way.x * way.x) * slackness;
      xy -= way.x * way.y * slackness;
      yy += (1 - way.y * way.y) * slackness;
    }
    const double determinant = xx * yy - xy * xy;
    if (determinant <= 0) break;
    const Vec2 change = Vec2{yy * miss.x - xy * miss.y, xx * miss.y - xy * miss.x} / determinant;
    const auto slope = [&](double share) {
      return dot(change, chain_span(pull + change * share, links) - span);
    };
    pull += change * (slope(1) <= 0 ? 1 : bisect(0, 1, slope));
  }
  return pull;
}

}  // namespace

double polyline_length(std::span<const Vec2> path) { return MeasuredPath(path).metres().back(); }

std::vector<Vec2> points_along(std::span<const Vec2> path, std::uint32_t links) {
  const MeasuredPath measured(path);
  const double total = measured.metres().back();
  const double spacing = total / links;
  // Each point but the ends goes to the sharpest corner that it is the nearest to, if there is one.
  std::vector<double> metres(links + 1, -1);
  std::vector<double> cosines(links + 1, kSharpCosine);
  for (const double corner : measured.metres()) {
    const auto point = static_cast<std::size_t>(total > 0 ? std::lround(corner / spacing) : 0);
    const double cosine = measured.turn_cosine(corner, spacing / 2);
    if (cosine >= cosines[point]) continue;
    cosines[point] = cosine;
    metres[point] = corner;
  }
  metres.back() = total;
  metres.front() = 0;

  std::vector<Vec2> points{path.front()};
  for (std::uint32_t last = 0, next = 1; next <= links; ++next) {
    if (metres[next] < 0) continue;
    for (std::uint32_t i = last + 1; i < next; ++i)
      points.push_back(
          measured.at(metres[last] + (metres[next] - metres[last]) * (i - last) / (next - last)));
    points.push_back(measured.at(metres[next]));
    last = next;
  }
  return points;
}

std::vector<Vec2> hanging_chain(Vec2 from, Vec2 to, double length, std::uint32_t links) {
  // Nearer than this, the two sides would hang inside each other. So the first one leans out, by this sine.
  constexpr double kLeastWidthMetres = 0.06;
  constexpr double kLean = 0.1;
  const double link = length / links;
  const double way = to.x < from.x ? -1 : 1;
  std::vector<Vec2> points{from};
  const auto links_left = [&] { return links + 1 - static_cast<std::uint32_t>(points.size()); };
  while (way * (to.x - points.back().x) < kLeastWidthMetres && links_left() > 2) {
    const Vec2 aside = points.back() - Vec2{way * kLean, std::sqrt(1 - kLean * kLean)} * link;
    if (distance(aside, to) >= link * (links_left() - 1)) break;
    points.push_back(aside);
  }

  const std::uint32_t left = links_left();
  const Vec2 span = (to - points.back()) / link;
  const Vec2 pull = first_pull({way * span.x, span.y}, left);
  const auto step = [&](std::uint32_t i) {
    const Vec2 direction = physics::unit_or(link_direction(pull, i), {});
    return Vec2{way * direction.x, direction.y} * link;
  };
  // Laid from both ends, so that what is amiss falls to the link that bears least.
  const auto lowest = static_cast<std::uint32_t>(std::clamp(std::round(-pull.y), 0.0, left - 1.0));
  for (std::uint32_t i = 0; i < lowest; ++i) points.push_back(points.back() + step(i));
  std::vector<Vec2> from_end{to};
  for (std::uint32_t i = left - 1; i > lowest; --i) from_end.push_back(from_end.back() - step(i));
  points.insert(points.end(), from_end.rbegin(), from_end.rend());
  return points;
}

}  // namespace weft::world

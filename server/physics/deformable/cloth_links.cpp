#include "physics/deformable/cloth_links.hpp"

#include "core/parallel_collect.hpp"
#include "physics/constraints/breakage.hpp"
#include "physics/state/cloth_layout.hpp"
#include "physics/state/rest_offsets.hpp"

namespace weft::physics {
namespace {

// A rest length that no two points reach.
constexpr float kNeverTaut = 1e12F;
// Four directions, each from every subgrid.
constexpr std::uint32_t kLinkColours = 4 * ClothLayout::kSubgrids;
constexpr std::size_t kLinksPerBlock = 4096;

// The order of solving: across, down, then the two diagonals; of each, the links from even columns or
// rows before those from odd ones. Solved from top to bottom instead, a hanging cloth rips off its pins.
std::uint32_t link_colour(const LinkDef& link, std::uint32_t columns, std::uint32_t subgrid) {
  const std::uint32_t row = subgrid / 2;
  const std::uint32_t column = subgrid % 2;
  // With two columns, the next point may also be down and to the left.
  if (link.b == link.a + 1 && (columns > 2 || column == 0)) return column * 2 + row;
  const std::uint32_t direction = link.b == link.a + columns ? 1 : (link.b > link.a + columns ? 2 : 3);
  return direction * ClothLayout::kSubgrids + subgrid;
}

}  // namespace

ClothLinks::ClothLinks(const SolverData& data, std::uint32_t owner)
    : owner_(owner),
      tear_ratio_(static_cast<float>(data.parameters().tear_ratio)),
      tear_allowance_(static_cast<float>(data.bodies[owner].body->as<ClothDef>()->tear_allowance)),
      colours_(kLinkColours),
      link_lanes_(data.bodies[owner].body->intact.size()) {
  const ActiveBody& active = data.bodies[owner];
  const Body& body = *active.body;
  const ClothLayout layout(body, *body.as<ClothDef>());
  const std::span<const Slot> slots = data.slots_of(active);
  if (active.linked_to_grab && tear_ratio_ != 0) rips_.emplace(data, owner);
  for (std::uint32_t i = 0; i < link_lanes_.size(); ++i) {
    const LinkDef& link = body.form->links[i];
    const Slot a = slots[link.a];
    const Slot b = slots[link.b];
    const LinkLane at{link_colour(link, layout.columns, (a - active.first_slot) / layout.size),
                      (a - active.first_slot) % layout.size};
    Colour& colour = colours_[at.colour];
    if (colour.rest_squared.empty()) {
      // The links of a colour are equally long.
      const float tear = tear_ratio_ + tear_allowance_ / (link.rest + kTiny);
      colour = {.ends = {a - at.lane, b - at.lane},
                .rest_squared = FloatArray(layout.used, kNeverTaut * kNeverTaut),
                .tear_squared = tear_ratio_ == 0 ? kNeverTaut : std::min(tear * tear, kNeverTaut),
                .impulse = FloatArray(rips_ ? layout.used : 0)};
    }
    link_lanes_[i] = at;
    if (body.intact[i] != 0) set_rest(i, link.rest);
    const FloatArray& inverse_mass = data.points.inverse_mass;
    const bool is_even = !rips_ && inverse_mass[a] == inverse_mass[b] && inverse_mass[a] > 0;
    const std::uint32_t block = at.lane / kBlock * kBlock;
    if (!is_even && (colour.uneven.empty() || colour.uneven.back() != block)) colour.uneven.push_back(block);
  }
}

void ClothLinks::set_rest(std::uint32_t link, float metres) {
  colours_[link_lanes_[link].colour].rest_squared[link_lanes_[link].lane] = metres * metres + kTiny;
}

void ClothLinks::begin_tick() {
  for (Colour& colour : colours_) std::ranges::fill(colour.impulse, 0.0F);
}

void ClothLinks::shrink_rest_offsets(const SolverData& data) {
  const ActiveBody& active = data.bodies[owner_];
  const std::span<const Slot> slots = data.slots_of(active);
  for (RestLengthOffset& offset : active.body->rest_offsets) {
    if (active.body->intact[offset.link] == 0) continue;
    const LinkDef& link = active.body->form->links[offset.link];
    const Slot a = slots[link.a];
    const Slot b = slots[link.b];
    const double lag = length(data.points.span(a, b)) - link.rest - offset.extra;
    const double most_lag = data.stall_distance() / data.parameters().stiffness;
    if (offset.extra != 0 && (lag <= most_lag || data.is_grabbed(a, b))) {
      offset.extra -= static_cast<float>(rest_offset_change(data, offset.extra, a, b));
      data.model->wake(*active.body);
    }
    set_rest(offset.link, link.rest + std::max(0.0F, offset.extra));
  }
}

float ClothLinks::stretch_share(const Points& points, std::uint32_t link) const {
  const auto [index, lane] = link_lanes_[link];
  const Colour& colour = colours_[index];
  const Slot a = colour.ends[0] + lane;
  const Slot b = colour.ends[1] + lane;
  const float rest = std::sqrt(colour.rest_squared[lane]);
  return (length(points.span(a, b) + (points.step[b] - points.step[a])) - rest) /
         (rest * (tear_ratio_ - 1) + tear_allowance_ + kTiny);
}

void ClothLinks::sever(SolverData& data, std::uint32_t link) {
  set_rest(link, kNeverTaut);
  tear_link(data, *data.bodies[owner_].body, link);
}

void ClothLinks::tear_overstretched(SolverData& data) {
  std::vector<std::uint32_t> torn;
  parallel_collect(link_lanes_.size(), kLinksPerBlock, torn,
                   [&](Block block, std::vector<std::uint32_t>& found) {
                     for (auto link = static_cast<std::uint32_t>(block.begin); link < block.end; ++link) {
                       if (stretch_share(data.points, link) > 1) found.push_back(link);
                     }
                   });
  for (const std::uint32_t link : torn) sever(data, link);
}

// A stiff link hardly stretches, so a hard pull also tears by its mean force over the tick.
void ClothLinks::rip(SolverData& data) {
  if (!rips_) return;
  const ActiveBody& active = data.bodies[owner_];
  const double newtons = active.body->as<ClothDef>()->strength * active.material.mass * (tear_ratio_ - 1);
  const auto per_impulse = static_cast<float>(1 / tick_impulse(data, newtons));
  const FloatArray& inverse_mass = data.points.inverse_mass;
  std::vector<float> loads(link_lanes_.size());
  parallel_for(loads.size(), kLinksPerBlock, [&](Block block) {
    for (auto link = static_cast<std::uint32_t>(block.begin); link < block.end; ++link) {
      const auto [index, lane] = link_lanes_[link];
      const Colour& colour = colours_[index];
      const bool gives = inverse_mass[colour.ends[0] + lane] + inverse_mass[colour.ends[1] + lane] > 0;
      loads[link] =
          std::max(stretch_share(data.points, link), gives ? colour.impulse[lane] * per_impulse : 0);
    }
  });
  for (const std::uint32_t link : rips_->choose(loads)) sever(data, link);
}

}  // namespace weft::physics

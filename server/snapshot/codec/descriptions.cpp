#include "snapshot/codec/descriptions.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/packer.hpp"

namespace weft::snapshot {
namespace {

struct LinkKey {
  std::uint32_t stride;
  std::uint32_t rest_bits;
  std::uint32_t first;

  friend auto operator<=>(const LinkKey&, const LinkKey&) = default;
};

// Rest lengths keep 13 bits, so that those which differ only by rounding fall together.
LinkKey key_of(const physics::LinkState& link) {
  const auto [first, second] = std::minmax(link.a, link.b);
  return {second - first, (std::bit_cast<std::uint32_t>(link.rest) + 0x400U) & ~0x7FFU, first};
}

void write_link_runs(Packer& out, std::span<const physics::LinkState> links) {
  out.varint(links.size());
  for (std::size_t at = 0; at < links.size();) {
    const LinkKey start = key_of(links[at]);
    std::uint32_t count = 1;
    while (at + count < links.size() &&
           key_of(links[at + count]) == LinkKey{start.stride, start.rest_bits, start.first + count}) {
      ++count;
    }
    out.varint(count);
    out.varint(start.first);
    out.varint(start.stride);
    out.u32(start.rest_bits);
    at += count;
  }
}

void write_points(Packer& out, const world::Appearance& appearance, std::uint32_t columns) {
  out.varint(appearance.points);
  out.u8(appearance.fineness);
  out.f32(static_cast<float>(appearance.radius));
  out.varint(columns);
  out.varint(appearance.outline.size());
  for (const std::uint32_t point : appearance.outline) out.varint(point);
  write_link_runs(out, appearance.links);
}

void write_grid(Packer& out, const world::PoseGrid& grid) {
  out.u8(grid.fineness);
  out.u8(grid.angle_bits);
}

void write_rigid(Packer& out, const world::Appearance& appearance) {
  write_grid(out, appearance.pose.value());
  world::describe_place(out, appearance.centre);
  out.varint(appearance.rigid_pins.size());
  for (const PointRef& pin : appearance.rigid_pins) world::describe_offset(out, pin);
}

}  // namespace

std::vector<std::uint32_t> link_order(std::span<const physics::LinkState> links) {
  std::vector<LinkKey> keys(links.size());
  std::ranges::transform(links, keys.begin(), key_of);
  std::vector<std::uint32_t> order(links.size());
  std::iota(order.begin(), order.end(), 0U);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
  return order;
}

SharedBytes describe(const world::Object& object, const world::Appearance& appearance) {
  const world::Kind& kind = world::kind_of(object.definition);
  Packer out;
  out.u8(kind.tag);
  out.sized(object.color);
  if (appearance.rigid) {
    write_rigid(out, appearance);
  } else if (kind.part == world::SolverPart::body) {
    write_points(out, appearance, world::grid_columns(object.definition));
  }
  world::describe(object.definition, appearance, out);
  // Balls and shapes are older than poses, so theirs comes last.
  if (appearance.pose && !appearance.rigid) write_grid(out, *appearance.pose);
  return share(out.take());
}

}  // namespace weft::snapshot

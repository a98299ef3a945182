#include "physics/state/rest_offsets.hpp"

namespace weft::physics {
namespace {

// Less than this, the solver corrects unnoticed.
constexpr double kLeastOffsetMetres = 1e-5;
// An offset decays at this rate a second, so that the link's ends arrive slowly.
constexpr double kOffsetDecayRate = 12;
// The bounds of its speed, in m/s: the least makes the decay end, and the most keeps a long one from
// flinging.
constexpr double kLeastOffsetSpeed = 0.012;
constexpr double kMostOffsetSpeed = 4;
// A link to a grabbed point follows fast, as if the world had been running during the drag.
constexpr double kGrabbedOffsetSpeed = 15;

}  // namespace

void start_rest_offsets(Body& body, std::span<const std::uint32_t> links) {
  const StructureTraits traits = body.traits();
  // Other links are soft enough as they are.
  if (!traits.inextensible) return;
  std::erase_if(body.rest_offsets, [&](const RestLengthOffset& offset) {
    return std::ranges::binary_search(links, offset.link);
  });
  std::erase_if(body.wraps, [&](const Wrap& wrap) { return std::ranges::binary_search(links, wrap.link); });
  const std::ptrdiff_t kept = std::ssize(body.rest_offsets);
  for (const std::uint32_t link : links) {
    const double extra = body.link_length(link) - body.form->links[link].rest;
    if (body.intact[link] == 0 || (traits.goes_slack ? extra : std::abs(extra)) < kLeastOffsetMetres)
      continue;
    if (extra > 0 && body.material.newtons_per_metre) continue;
    body.rest_offsets.push_back({link, static_cast<float>(extra)});
  }
  std::ranges::inplace_merge(body.rest_offsets, body.rest_offsets.begin() + kept, {},
                             &RestLengthOffset::link);
}

void start_slack_links(Body& body) {
  if (body.as<RopeDef>() == nullptr) return;
  std::vector<std::uint32_t> slack;
  for (std::uint32_t link = 0; link < body.intact.size(); ++link) {
    if (body.link_length(link) < kTautShare * body.form->links[link].rest) slack.push_back(link);
  }
  start_rest_offsets(body, slack);
}

void lengthen_links(Body& rope, std::span<const RestLengthOffset> offsets) {
  if (rope.material.newtons_per_metre) return;
  std::vector<RestLengthOffset>& all = rope.rest_offsets;
  const std::ptrdiff_t old = std::ssize(all);
  for (const RestLengthOffset offset : offsets) {
    if (offset.extra < kLeastOffsetMetres) continue;
    const auto known =
        std::ranges::equal_range(all.begin(), all.begin() + old, offset.link, {}, &RestLengthOffset::link);
    if (known.empty()) {
      all.push_back(offset);
    } else {
      known.front().extra = std::max(known.front().extra, offset.extra);
    }
  }
  std::ranges::inplace_merge(all, all.begin() + old, {}, &RestLengthOffset::link);
}

void start_rest_offset(const Model& model, Joint& joint) {
  const JointDef& definition = joint.definition;
  if (!definition.is_link()) return;
  const double extra = distance(model.position(definition.a), model.position(definition.b)) - joint.length();
  const double wrong_by = definition.type == JointType::string ? extra : std::abs(extra);
  joint.rest_offset = definition.type == JointType::spring || wrong_by < kLeastOffsetMetres ? 0 : extra;
}

void start_drive(Model& model, Joint& joint, std::array<double, 3> lengths) {
  // A length that changes faster than this, in m/s and m/s², is taken to jump.
  constexpr double kMostSpeed = 50;
  constexpr double kMostAcceleration = 300;
  // More than the rounding of a formula's time.
  constexpr double kSameMetres = 1e-9;
  auto& [start, middle, end] = lengths;
  if (std::abs(end - start) > kMostSpeed * kTickSeconds ||
      4 * std::abs(start - 2 * middle + end) > kMostAcceleration * kTickSeconds * kTickSeconds) {
    start = middle = end;
  }
  const bool jumps = std::abs(start - joint.length()) > kSameMetres;
  if (jumps) {
    joint.driven_length = start;
    start_rest_offset(model, joint);
  }
  const bool changes = !joint.broken && (middle != start || end != start);
  joint.lengths_ahead = changes ? std::optional(std::array{middle, end}) : std::nullopt;
  if (changes || (jumps && !joint.broken)) model.wake_ends(joint.definition);
}

double rest_offset_change(const SolverData& data, double offset, Slot a, Slot b) {
  const double speed = data.is_grabbed(a, b) ? kGrabbedOffsetSpeed
                                             : std::clamp(kOffsetDecayRate * std::abs(offset),
                                                          kLeastOffsetSpeed, kMostOffsetSpeed);
  const double most = speed * data.substep_seconds / data.parameters().iterations;
  return std::clamp(offset, -most, most);
}

void prune_rest_offsets(Body& body) {
  for (RestLengthOffset& offset : body.rest_offsets) {
    if (offset.extra >= 0) continue;
    const double lack = kTautShare * body.form->links[offset.link].rest - body.link_length(offset.link);
    offset.extra = static_cast<float>(std::min(-lack, 0.0));
  }
  std::erase_if(body.rest_offsets, [&](const RestLengthOffset& offset) {
    return offset.extra == 0 || body.intact[offset.link] == 0;
  });
}

}  // namespace weft::physics

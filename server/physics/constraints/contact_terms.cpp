#include "physics/constraints/contact_terms.hpp"

namespace weft::physics {
namespace {

constexpr float kSolidGiveShare = 0.5F;
// How fast overlap from an edit is pushed out, in metres a second. Lone bodies are moved apart instead.
constexpr float kLinkedEaseSpeed = 1;
constexpr float kJointedEaseSpeed = 0.3F;
constexpr float kLoneEaseSpeed = 0.002F;

ContactTerms terms_for(const SolverData& data, Pairing pairing, Freedom freedom, bool near_links) {
  const auto seconds = static_cast<float>(data.substep_seconds);
  const bool is_rigid = pairing == Pairing::point_solid;
  if (freedom < Freedom::jointed)
    return is_rigid ? ContactTerms{}
                    : ContactTerms{.push = kLinkedPush, .ease = seconds * kLinkedEaseSpeed / kLinkedPush};
  // A crowd of rigid bodies may sink in further than one of balls.
  const float allowed_share =
      pairing == Pairing::points ? 0.02F + 0.008F * data.crowd : 0.01F + 0.25F * data.crowd;
  if (is_rigid) return {.allowed_share = allowed_share};
  const Softness softness = near_links ? data.link_softness : data.softness;
  return {.push = softness.push,
          .give = softness.give * (pairing == Pairing::convex_solid && !near_links ? kSolidGiveShare : 1),
          .ease = seconds * (freedom == Freedom::lone ? kLoneEaseSpeed : kJointedEaseSpeed) / softness.push,
          .allowed_share = allowed_share};
}

}  // namespace

void TermsTable::fill(const SolverData& data) {
  using enum Freedom;
  using enum Pairing;
  for (const Pairing pairing : {convexes, points, convex_solid, point_solid, point_edge}) {
    for (const Freedom freedom : {deformable, linked, jointed, lone}) {
      for (const bool near_links : {false, true})
        terms_[index(pairing, freedom, near_links)] = terms_for(data, pairing, freedom, near_links);
    }
  }
}

}  // namespace weft::physics

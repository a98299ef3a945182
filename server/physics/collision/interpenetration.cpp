#include "physics/collision/interpenetration.hpp"

namespace weft::physics {
namespace {

// An interpenetration begins at the first overlap, if no load explains it, and ends below the second.
constexpr float kBeginMetres = 0.01F;
constexpr float kClearMetres = 0.002F;
// An overlap that shrinks by this much is getting somewhere.
constexpr float kProgressMetres = 0.05F;
// The push, as an acceleration of the heavier body: some for a world without forces, in m/s², and this many
// times the forces, which is enough to lift it off the other.
constexpr double kLeastPushApart = 20;
constexpr double kPushApartWeights = 3;

ObjectId id_of(const SolverData& data, std::uint32_t owner) {
  return owner == SolverData::kNoOwner ? Interpenetration::kSolids : data.bodies[owner].body->id;
}

// What the two were before this tick; null if they were clear.
const Interpenetration* known(const SolverData& data, std::pair<std::uint32_t, std::uint32_t> pair) {
  const std::vector<Interpenetration>& interpenetrations = data.bodies[pair.first].body->interpenetrations;
  if (interpenetrations.empty()) return nullptr;
  const auto found =
      std::ranges::equal_range(interpenetrations, id_of(data, pair.second), {}, &Interpenetration::other);
  return found.empty() ? nullptr : &found.front();
}

bool keeps_shape(const SolverData& data, std::uint32_t owner) {
  return owner != SolverData::kNoOwner && data.bodies[owner].body->traits().keeps_shape;
}

// The impulse of that push in a substep.
float most_impulse(const SolverData& data, const Contact& contact) {
  double mass = 0;
  for (const Slot slot : {contact.a, contact.b}) {
    if (data.owners[slot] == SolverData::kNoOwner) continue;
    const ActiveBody& active = data.bodies[data.owners[slot]];
    if (!active.immovable) mass = std::max(mass, active.material.mass);
  }
  const double newtons =
      mass * (kLeastPushApart + kPushApartWeights * length(uniform_acceleration(data.parameters())));
  return static_cast<float>(newtons * data.substep_seconds * data.substep_seconds);
}

// Lone points, and what meets a solid as a whole, have one way to part. One crossing in a heap of rope must
// not let all of it fall through itself.
bool can_tangle(const SolverData& data, const Contact& contact) {
  if (data.owners[contact.a] == data.owners[contact.b]) return false;
  return contact.is_edge() || (contact.is_deformable() && !contact.is_solid() && contact.part_b != kNoIndex);
}

}  // namespace

void InterpenetrationSolver::limit_contacts(const SolverData& data, ContactList& contacts) {
  constexpr std::uint64_t kLookUpWork = 15;
  const auto pair_of = [&](Slot a, Slot b) -> Pair {
    data.meter->spend(Load::contacts, kLookUpWork);
    return std::minmax(data.owners[a], data.owners[b]);
  };
  if (!data.has_edges) return;
  for (const Crossing& crossing : contacts.crossings) {
    const Pair pair = pair_of(crossing.a, crossing.b);
    if (!crossing.pressed || known(data, pair) != nullptr) depths_.try_emplace(pair);
  }
  for (const Contact& contact : contacts.others()) {
    const float depth = contact.manifold.depth();
    if (depth <= kClearMetres || !can_tangle(data, contact)) continue;
    const Pair pair = pair_of(contact.a, contact.b);
    const bool begins = contact.edit_overlap > kBeginMetres &&
                        !(keeps_shape(data, pair.first) && keeps_shape(data, pair.second));
    if (begins || known(data, pair) != nullptr) depths_[pair] = std::max(depths_[pair], depth);
  }
  if (depths_.empty()) return;

  const auto ignored = std::ranges::remove_if(contacts.others(), [&](const Contact& contact) {
    if (!can_tangle(data, contact)) return false;
    const Pair pair = pair_of(contact.a, contact.b);
    const Interpenetration* interpenetration = known(data, pair);
    return interpenetration != nullptr && interpenetration->is_ignored() && depths_.contains(pair);
  });
  contacts.contacts.resize(contacts.contacts.size() - ignored.size());
  for (Contact& contact : contacts.others()) {
    if (!can_tangle(data, contact) || !depths_.contains(pair_of(contact.a, contact.b))) continue;
    contact.edit_overlap = contact.manifold.depth();
    contact.most_impulse = most_impulse(data, contact);
  }
}

void InterpenetrationSolver::end_tick(SolverData& data) {
  if (!data.any_interpenetration && depths_.empty()) return;
  const auto was_left_out = [&](const Interpenetration& interpenetration) {
    return interpenetration.other != Interpenetration::kSolids &&
           !std::ranges::binary_search(data.bodies, interpenetration.other, {},
                                       [](const ActiveBody& active) { return active.body->id; });
  };
  auto found = depths_.begin();
  for (std::uint32_t i = 0; i < data.bodies.size(); ++i) {
    Body& body = *data.bodies[i].body;
    std::vector<Interpenetration> interpenetrations;
    // What is near an awake body is always in the tick, but a sleeper's partner need not be.
    if (body.asleep)
      std::ranges::copy_if(body.interpenetrations, std::back_inserter(interpenetrations), was_left_out);
    for (; found != depths_.end() && found->first.first == i; ++found) {
      const auto& [pair, depth] = *found;
      const Interpenetration* before = known(data, pair);
      const bool goes_on =
          before != nullptr && (before->is_ignored() || depth > before->depth - kProgressMetres);
      Interpenetration& interpenetration = interpenetrations.emplace_back(
          goes_on ? *before : Interpenetration{id_of(data, pair.second), depth});
      if (interpenetration.is_ignored()) continue;
      ++interpenetration.ticks;
      data.model->wake(body);
      if (pair.second != SolverData::kNoOwner) data.model->wake(*data.bodies[pair.second].body);
    }
    std::ranges::sort(interpenetrations, {}, &Interpenetration::other);
    body.interpenetrations = std::move(interpenetrations);
  }
  depths_.clear();
}

}  // namespace weft::physics

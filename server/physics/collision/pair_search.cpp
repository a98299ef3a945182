// The search's way through the broad phase's pairs.
#include "physics/collision/contact_search.hpp"
#include "physics/state/shares.hpp"

namespace weft::physics {
namespace {

// Of making the contact of two compact parts; see TickMeter.
constexpr std::uint64_t kCompactPairWork = 40;

}  // namespace

// Tells whether one of the queues is full.
[[gnu::always_inline]] inline bool ContactFinder::Search::queue(const Brief& a, const Brief& b,
                                                                PairQueues& queues) const {
  return (a.layers & b.layers) != 0 && a.owner != b.owner && (a.yields || b.yields) &&
         !(a.is_jointed && b.is_jointed && all_.filters_.any_between(a.owner, b.owner)) &&
         queues.add(all_.compact_parts_, a.compact, a.corners, b.compact, b.corners);
}

void ContactFinder::Search::collide_all(std::span<const BroadPhase::Pair> pairs) {
  pair_bytes_ = BroadPhase::kPairBytes * pairs.size();
  if (data_.compact_bodies >= kLeastSharedBodies && Regions::count_for(pairs.size()) > 0) {
    collide_by_regions(pairs);
  } else {
    collide_in_order(pairs);
  }
}

void ContactFinder::Search::collide_in_order(std::span<const BroadPhase::Pair> pairs) {
  // Telling the meter takes as long as a simple pair does.
  constexpr std::uint64_t kWorkBetweenReports = 1000;
  if (pairs.empty()) return;
  PairQueues& queues = all_.queues_;
  queues.clear();
  const auto make_queued = [&](std::size_t least, BroadPhase::Pair latest) {
    const std::size_t first = list_.contacts.size();
    const std::size_t queued = queues.size(least);
    list_.contacts.resize(first + queued + 1);
    list_.contacts.resize(first +
                          queues.make_contacts(all_.compact_parts_, least, ahead_, &list_.contacts[first]));
    work_ += kCompactPairWork * queued;
    settle(Load::contacts, latest.low(), latest.high());
  };
  const Brief* briefs = all_.briefs_.data();
  for (const BroadPhase::Pair pair : pairs) {
    const Brief& a = briefs[pair.low()];
    const Brief& b = briefs[pair.high()];
    if (a.corners == 0 || b.corners == 0) {
      collide(pair.low(), pair.high());
      if (work_ > kWorkBetweenReports) settle(Load::contacts, pair.low(), pair.high());
    } else if (queue(a, b, queues)) {
      make_queued(PairQueue::kMost, pair);
    }
  }
  make_queued(1, pairs.back());
}

void ContactFinder::Search::collide_by_regions(std::span<const BroadPhase::Pair> pairs) {
  const auto id_of = [&](std::uint32_t part) { return data_.bodies[all_.briefs_[part].owner].body->id; };
  TickMeter& meter = *data_.meter;
  const BroadPhase::Pair middle = pairs[pairs.size() / 2];
  meter.suspect(Load::contacts, kCompactPairWork * PairQueue::kMost, id_of(middle.low()),
                id_of(middle.high()));
  meter.spend(Load::contacts, kCompactPairWork * pairs.size());
  meter.hold(Load::contacts, pair_bytes_ + sizeof(Contact) * pairs.size());

  const auto of_regions = cut_regions(pairs);
  std::array<std::vector<BroadPhase::Pair>, Regions::kMost> others;
  list_.regions.for_each([&](std::uint32_t region) {
    others[region] = collide_compact(of_regions[region], list_.region_contacts[region]);
  });
  found_ = list_.size();
  meter.hold(Load::contacts, pair_bytes_ + kContactBytes * found_);
  for (const std::vector<BroadPhase::Pair>& each : others) collide_in_order(each);
}

// Each region has about as many pairs, and room in the list for one contact more than that.
std::array<std::span<const BroadPhase::Pair>, Regions::kMost> ContactFinder::Search::cut_regions(
    std::span<const BroadPhase::Pair> pairs) {
  // Solid links are the last parts. The others are in the order of their owners, as slots are.
  const auto first_slot = [&](BroadPhase::Pair pair) {
    const Part& part = all_.parts_[pair.low()];
    return part.is_beam() ? data_.ground : data_.bodies[part.owner].first_slot;
  };
  std::array<std::span<const BroadPhase::Pair>, Regions::kMost> of_regions;
  const std::uint32_t count = Regions::count_for(pairs.size());
  auto begin = pairs.begin();
  for (std::uint32_t region = 0; region < count; ++region) {
    const Slot end_slot =
        region + 1 < count ? first_slot(pairs[pairs.size() * (region + 1) / count]) : data_.points.count;
    const auto end = std::ranges::lower_bound(pairs, end_slot, {}, first_slot);
    of_regions[region] = {std::exchange(begin, end), end};
    list_.regions.add(end_slot);
    list_.region_contacts[region] = {list_.first_other, list_.first_other};
    list_.first_other += static_cast<std::uint32_t>(of_regions[region].size() + 1);
  }
  // An empty vector would grow to just this size, and so again in nearly every tick.
  if (list_.contacts.capacity() < list_.first_other)
    list_.contacts.reserve(std::size_t{list_.first_other} * 3 / 2);
  list_.contacts.resize(list_.first_other);
  return of_regions;
}

std::vector<BroadPhase::Pair> ContactFinder::Search::collide_compact(std::span<const BroadPhase::Pair> pairs,
                                                                     ContactRange& made) const {
  std::vector<BroadPhase::Pair> others;
  PairQueues queues;
  std::size_t end = made.end;
  const auto make_queued = [&](std::size_t least) {
    end += queues.make_contacts(all_.compact_parts_, least, ahead_, &list_.contacts[end]);
  };
  const Brief* briefs = all_.briefs_.data();
  for (const BroadPhase::Pair pair : pairs) {
    const Brief& a = briefs[pair.low()];
    const Brief& b = briefs[pair.high()];
    if (a.corners == 0 || b.corners == 0) {
      others.push_back(pair);
    } else if (queue(a, b, queues)) {
      make_queued(PairQueue::kMost);
    }
  }
  make_queued(1);
  made.end = static_cast<std::uint32_t>(end);
  return others;
}

}  // namespace weft::physics

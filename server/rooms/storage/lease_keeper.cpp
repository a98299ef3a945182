#include "rooms/storage/lease_keeper.hpp"

#include <spdlog/spdlog.h>

#include "core/limits/storage.hpp"

namespace weft::rooms {
namespace {

constexpr auto kTrustedLeaseTime = limits::kLeaseTime - limits::kLeaseMargin;

}  // namespace

LeaseKeeper::LeaseKeeper(store::Store& store, const Committer& committer)
    : store_(store), committer_(committer) {
  if (store_.shared()) thread_ = std::thread([this] { run(); });
}

std::shared_ptr<Tenancy> LeaseKeeper::begin_tenancy(store::Lease lease, Tenancy::Time asked) const {
  const auto valid_until = store_.shared() ? asked + kTrustedLeaseTime : Tenancy::Time::max();
  return std::make_shared<Tenancy>(std::move(lease), valid_until, trouble_);
}

bool LeaseKeeper::has_lapsed(const std::string& address, Tenancy::Time since) const {
  const std::scoped_lock lock(mutex_);
  return owners_time_ > since && !owners_.contains(address);
}

void LeaseKeeper::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    wake_.notify_one();
  }
  if (thread_.joinable()) thread_.join();
}

void LeaseKeeper::run() {
  for (;;) {
    const auto asked = std::chrono::steady_clock::now();
    try {
      renew(asked);
    } catch (const store::Error& error) {
      if (trouble_->set(error.what())) spdlog::error("the store is down: {}", error.what());
    }
    std::unique_lock lock(mutex_);
    if (wake_.wait_until(lock, asked + limits::kLeaseRenewalTime, [this] { return stopping_; })) return;
  }
}

void LeaseKeeper::renew(Tenancy::Time asked) {
  const auto tenancies = committer_.tenancies();
  std::vector<store::Lease> leases;
  leases.reserve(tenancies.size());
  for (const auto& tenancy : tenancies) leases.push_back(tenancy->lease());

  store::Renewal renewal = store_.renew(leases);
  for (const auto& tenancy : tenancies) {
    if (renewal.held.contains(tenancy->lease().epoch)) {
      tenancy->extend(asked + kTrustedLeaseTime);
    } else {
      tenancy->lose();
    }
  }

  if (trouble_->set(std::nullopt)) {
    // The other servers may not have renewed yet, so their absence means nothing.
    spdlog::info("the store is back");
    return;
  }
  const std::scoped_lock lock(mutex_);
  owners_ = std::move(renewal.owners);
  owners_time_ = asked;
}

}  // namespace weft::rooms

#include "rooms/storage/committer.hpp"

#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "core/limits/storage.hpp"

namespace weft::rooms {
namespace {

Refusal unknown_outcome(std::string_view cause) {
  return {ErrorCode::unavailable,
          fmt::format("the change could not be saved, so its outcome is unknown: {}", cause)};
}

Refusal unknown_after_leaving() { return unknown_outcome("the room has left this server"); }

}  // namespace

Committer::Committer(std::shared_ptr<store::Store> store, std::function<void(const std::string&)> closed)
    : store_(std::move(store)), closed_(std::move(closed)), thread_([this] { run(); }) {}

void Committer::admit(std::shared_ptr<Tenancy> tenancy) {
  const std::scoped_lock lock(mutex_);
  Account& account = accounts_[tenancy->lease().epoch];
  account.tenancy = std::move(tenancy);
}

void Committer::add(const Tenancy& tenancy, Changes changes, Pace pace) {
  const std::scoped_lock lock(mutex_);
  const auto found = accounts_.find(tenancy.lease().epoch);
  if (found == accounts_.end()) return;
  Batch& pending = found->second.pending;
  pending.changes.append(std::move(changes));
  if (pace == Pace::at_once && !std::exchange(pending.urgent, true)) wake_.notify_one();
}

void Committer::when_stored(const Tenancy& tenancy, Journal::Done done) {
  std::unique_lock lock(mutex_);
  const auto found = accounts_.find(tenancy.lease().epoch);
  if (found == accounts_.end() || tenancy.standing() == Standing::lost) {
    lock.unlock();
    done(unknown_after_leaving());
    return;
  }
  for (Batch* batch : {&found->second.pending, &found->second.writing}) {
    if (!batch->urgent) continue;
    batch->waiting.push_back(std::move(done));
    return;
  }
  lock.unlock();
  done(std::nullopt);
}

void Committer::close(const Tenancy& tenancy) {
  const std::scoped_lock lock(mutex_);
  const auto found = accounts_.find(tenancy.lease().epoch);
  if (found != accounts_.end()) found->second.closing = true;
  wake_.notify_one();
}

void Committer::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    for (auto& [epoch, account] : accounts_) account.closing = true;
    wake_.notify_one();
  }
  if (thread_.joinable()) thread_.join();
}

std::vector<std::shared_ptr<Tenancy>> Committer::tenancies() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Tenancy>> all;
  all.reserve(accounts_.size());
  for (const auto& [epoch, account] : accounts_) all.push_back(account.tenancy);
  return all;
}

void Committer::run() {
  for (std::vector<Attempt> round = next_round(); !round.empty(); round = next_round()) {
    write(round);
    for (const Attempt& attempt : round) conclude(attempt);
    std::erase_if(round, [](const Attempt& attempt) { return !attempt.last; });
    if (!round.empty()) release(round);
  }
}

// Waits for work. Empty only when it is time to stop.
std::vector<Committer::Attempt> Committer::next_round() {
  std::unique_lock lock(mutex_);
  for (;;) {
    const auto now = Clock::now();
    const bool flush = now >= flush_time_;
    if (flush) flush_time_ = now + limits::kMotionFlushTime;

    std::vector<Attempt> round;
    for (auto& [epoch, account] : accounts_) {
      const bool wanted = account.pending.urgent || (flush && !account.pending.changes.empty());
      if (!account.closing && !(wanted && now >= account.retry_time)) continue;
      account.writing = std::exchange(account.pending, {});
      round.push_back({.account = &account, .last = account.closing});
    }
    if (!round.empty() || stopping_) return round;
    wake_.wait_until(lock, flush_time_);
  }
}

void Committer::write(std::span<Attempt> attempts) {
  try {
    std::vector<store::Write> writes;
    for (const Attempt& attempt : attempts) {
      const Account& account = *attempt.account;
      if (account.writing.changes.empty()) continue;
      writes.push_back(account.writing.changes.encode(account.tenancy->lease(), account.page_number));
    }
    const store::Held held = writes.empty() ? store::Held() : store_->commit(writes);
    for (const Attempt& attempt : attempts) {
      Tenancy& tenancy = *attempt.account->tenancy;
      if (!attempt.account->writing.changes.empty() && !held.contains(tenancy.lease().epoch)) tenancy.lose();
    }
  } catch (const store::Error& error) {
    // The fault may be one room's: a damaged page, or a world larger than what is left of the disk.
    const bool try_apart = attempts.size() > 1 && error.kind() != store::Error::Kind::unreachable;
    for (Attempt& attempt : attempts) {
      if (try_apart) {
        write({&attempt, 1});
      } else {
        attempt.error = error;
      }
    }
  }
}

void Committer::conclude(const Attempt& attempt) {
  Account& account = *attempt.account;
  // Before anyone hears of the outcome, so that their next edit finds the room as the answer implies.
  account.tenancy->set_trouble(attempt.error ? std::optional(attempt.error->what()) : std::nullopt);

  std::unique_lock lock(mutex_);
  Batch written = std::exchange(account.writing, {});
  std::optional<Refusal> failure;
  if (attempt.error) {
    failure = unknown_outcome(attempt.error->what());
    // The room has these changes, so they are tried again, with what has come since.
    written.changes.append(std::move(account.pending.changes));
    std::ranges::move(account.pending.waiting, std::back_inserter(written.waiting));
    account.pending = {.changes = std::move(written.changes), .urgent = true};
    account.retry_time = Clock::now() + limits::kStoreRetryTime;
  } else {
    if (account.tenancy->standing() == Standing::lost) failure = unknown_after_leaving();
    account.page_number = written.changes.page_number_after(account.page_number);
  }
  lock.unlock();
  for (const Journal::Done& done : written.waiting) done(failure);
}

void Committer::release(std::span<const Attempt> attempts) {
  std::vector<store::Lease> leases;
  std::vector<Journal::Done> latecomers;
  bool reachable = true;
  {
    const std::scoped_lock lock(mutex_);
    for (const Attempt& attempt : attempts) {
      if (attempt.error && attempt.error->kind() == store::Error::Kind::unreachable) reachable = false;
      attempt.account->tenancy->end();
      leases.push_back(attempt.account->tenancy->lease());
      std::ranges::move(attempt.account->pending.waiting, std::back_inserter(latecomers));
      accounts_.erase(leases.back().epoch);
    }
  }
  for (const Journal::Done& done : latecomers) done(unknown_after_leaving());
  try {
    if (reachable) store_->release(leases);
  } catch (const store::Error& error) {
    spdlog::warn("{} leases are left to run out: {}", leases.size(), error.what());
  }
  for (const store::Lease& lease : leases) closed_(lease.room);
}

}  // namespace weft::rooms

#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <set>
#include <thread>

#include "rooms/storage/committer.hpp"

namespace weft::rooms {

// Renews the leases of all the committer's rooms, on a thread of its own. That is also how a server learns
// that the store is away, and that it is back.
class LeaseKeeper {
 public:
  LeaseKeeper(store::Store& store, const Committer& committer);
  LeaseKeeper(const LeaseKeeper&) = delete;
  LeaseKeeper& operator=(const LeaseKeeper&) = delete;
  ~LeaseKeeper() { stop(); }

  // Takes the time from before the claim was sent, which is the only one sure not to be too late.
  std::shared_ptr<Tenancy> begin_tenancy(store::Lease lease, Tenancy::Time asked) const;
  std::optional<std::string> trouble() const { return trouble_->cause(); }
  bool has_lapsed(const std::string& address, Tenancy::Time since) const;
  void stop();

 private:
  void run();
  void renew(Tenancy::Time asked);

  store::Store& store_;
  const Committer& committer_;
  std::shared_ptr<Trouble> trouble_ = std::make_shared<Trouble>();
  mutable std::mutex mutex_;
  std::condition_variable wake_;
  std::set<std::string> owners_;
  Tenancy::Time owners_time_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace weft::rooms

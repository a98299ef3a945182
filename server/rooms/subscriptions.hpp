#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "commands/events.hpp"
#include "commands/measure.hpp"
#include "rooms/limits/turns.hpp"
#include "rooms/people/client.hpp"
#include "world/world_session.hpp"

namespace weft::rooms {

using SubscriptionId = std::uint64_t;

struct SubscriptionParams {
  std::vector<commands::Quantity> quantities;
  Tick every = 1;
  std::vector<commands::EventType> events;
  bool check = true;
  bool from_start = false;
};

// The quantities and events that sockets follow.
class Subscriptions {
 public:
  using MayEdit = std::function<bool(const Person&)>;

  SubscriptionId add(const Client& client, SubscriptionParams params,
                     const world::WorldSession& world_session);
  // Refuses one that is not this client's.
  void remove(const Client& client, SubscriptionId id);
  void remove_all(const Client& client) { revision_ += subscribers_.erase(client.id); }

  // Takes the samples that are due at the world's tick. They wait for `flush`. Those who may not edit share
  // limits::kWatcherSampleTime a tick, and miss rows in turn when they ask for more.
  void sample(const world::WorldSession& world_session, const MayEdit& may_edit);
  // Likewise those of `from_start`, after an edit that has replaced the world or has come before the tick
  // that follows their row.
  void sample_starts(const world::WorldSession& world_session, const MayEdit& may_edit);
  // Has the next tick measure what is followed.
  void watch(const world::World& world) const;
  void flush();
  // Of the world that was last sampled.
  std::uint32_t epoch() const { return epoch_; }
  std::vector<Socket*> subscribers_of(commands::EventType type) const;
  // All that those who pass the test follow.
  std::vector<commands::Quantity> quantities_of(const MayEdit& test) const;
  // Rises when a subscription begins or ends.
  std::uint64_t revision() const { return revision_; }

 private:
  struct Subscription {
    SubscriptionParams params;
    // JSON, with commas between and no brackets round all.
    std::string rows;
    // The epoch and the tick of its last row for `from_start`, and that row.
    std::pair<std::uint32_t, Tick> start;
    std::string start_row;

    void add_row(std::string_view row);
  };
  struct Subscriber {
    std::shared_ptr<Socket> socket;
    std::shared_ptr<const Person> person;
    std::map<SubscriptionId, Subscription> subscriptions;
  };

  static bool is_due(const SubscriptionParams& params, Tick tick) { return tick % params.every == 0; }
  static void take_sample(Subscription& subscription, const world::World& world);
  static void take_start(Subscription& subscription, const world::WorldSession& world_session);
  void take_samples(const world::WorldSession& world_session, const MayEdit& may_edit, bool starts);
  void begin_epoch(std::uint32_t epoch);

  std::map<ClientId, Subscriber> subscribers_;
  // What is left for the watchers; below zero after a costly sample. The next turn begins at that client.
  Clock::duration watcher_time_ = limits::kWatcherBurstTime;
  ClientId next_watcher_ = 0;
  SubscriptionId last_id_ = 0;
  std::uint64_t revision_ = 0;
  // Of the rows that wait.
  std::uint32_t epoch_ = 0;
};

}  // namespace weft::rooms

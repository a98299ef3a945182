#include "rooms/subscriptions.hpp"

#include <algorithm>

#include "rooms/people/connected_clients.hpp"

namespace weft::rooms {

SubscriptionId Subscriptions::add(const Client& client, SubscriptionParams params,
                                  const world::WorldSession& world_session) {
  Subscriber& subscriber = subscribers_[client.id];
  if (subscriber.subscriptions.size() >= limits::kSubscriptions) {
    refuse(ErrorCode::over_limit, "a socket may have {} subscriptions; unsubscribe from one first",
           limits::kSubscriptions);
  }
  subscriber.socket = client.socket;
  subscriber.person = client.person;
  Subscription& subscription = subscriber.subscriptions[++last_id_];
  subscription.params = std::move(params);
  begin_epoch(world_session.epoch());
  take_start(subscription, world_session);
  ++revision_;
  return last_id_;
}

void Subscriptions::remove(const Client& client, SubscriptionId id) {
  const auto subscriber = subscribers_.find(client.id);
  if (subscriber == subscribers_.end() || subscriber->second.subscriptions.erase(id) == 0) {
    refuse(ErrorCode::not_found, "this socket has no subscription {}", id);
  }
  ++revision_;
}

void Subscriptions::begin_epoch(std::uint32_t epoch) {
  if (epoch_ != epoch) flush();
  epoch_ = epoch;
}

void Subscriptions::watch(const world::World& world) const {
  for (const auto& [client, subscriber] : subscribers_) {
    for (const auto& [id, subscription] : subscriber.subscriptions) {
      const SubscriptionParams& params = subscription.params;
      if (is_due(params, world.tick() + 1)) commands::watch_quantities(world, params.quantities);
      if (std::ranges::count(params.events, commands::EventType::contact) > 0) world.watch_contacts();
    }
  }
}

void Subscriptions::sample(const world::WorldSession& world_session, const MayEdit& may_edit) {
  take_samples(world_session, may_edit, false);
}

void Subscriptions::sample_starts(const world::WorldSession& world_session, const MayEdit& may_edit) {
  take_samples(world_session, may_edit, true);
}

void Subscriptions::take_samples(const world::WorldSession& world_session, const MayEdit& may_edit,
                                 bool starts) {
  begin_epoch(world_session.epoch());
  watcher_time_ =
      std::min<Clock::duration>(watcher_time_ + limits::kWatcherSampleTime, limits::kWatcherBurstTime);

  auto each = subscribers_.lower_bound(next_watcher_);
  for (std::size_t left = subscribers_.size(); left > 0; --left, ++each) {
    if (each == subscribers_.end()) each = subscribers_.begin();
    const bool is_watcher = !may_edit(*each->second.person);
    for (auto& [id, subscription] : each->second.subscriptions) {
      if (is_watcher && watcher_time_ <= Clock::duration::zero()) break;
      const Time began = Clock::now();
      starts ? take_start(subscription, world_session) : take_sample(subscription, world_session.world());
      if (!is_watcher) continue;
      watcher_time_ -= Clock::now() - began;
      next_watcher_ = each->first + 1;
    }
  }
}

void Subscriptions::Subscription::add_row(std::string_view row) {
  if (!rows.empty()) rows += ',';
  rows += row;
}

void Subscriptions::take_sample(Subscription& subscription, const world::World& world) {
  const SubscriptionParams& params = subscription.params;
  if (params.quantities.empty() || !is_due(params, world.tick())) return;
  subscription.add_row(commands::dump_json(commands::sample_json(world, params.quantities)));
}

void Subscriptions::take_start(Subscription& subscription, const world::WorldSession& world_session) {
  const SubscriptionParams& params = subscription.params;
  const world::World& world = world_session.world();
  const bool is_new_world = subscription.start.first != world_session.epoch();
  if (!params.from_start || params.quantities.empty() ||
      (!is_new_world && subscription.start.second != world.tick()))
    return;
  std::string row = commands::dump_json(commands::sample_json(world, params.quantities));
  if (is_new_world || row != subscription.start_row) subscription.add_row(row);
  subscription.start = {world_session.epoch(), world.tick()};
  subscription.start_row = std::move(row);
}

void Subscriptions::flush() {
  for (auto& [client, subscriber] : subscribers_) {
    for (auto& [id, subscription] : subscriber.subscriptions) {
      if (subscription.rows.empty()) continue;
      subscriber.socket->send_notification(
          notification_of_text("samples", fmt::format(R"({{"subscription":{},"epoch":{},"rows":[{}]}})", id,
                                                      epoch_, std::exchange(subscription.rows, {}))));
    }
  }
}

std::vector<Socket*> Subscriptions::subscribers_of(commands::EventType type) const {
  const auto follows = [type](const auto& entry) {
    return std::ranges::count(entry.second.params.events, type) > 0;
  };
  std::vector<Socket*> sockets;
  for (const auto& [client, subscriber] : subscribers_) {
    if (std::ranges::any_of(subscriber.subscriptions, follows)) sockets.push_back(subscriber.socket.get());
  }
  return sockets;
}

std::vector<commands::Quantity> Subscriptions::quantities_of(const MayEdit& test) const {
  std::vector<commands::Quantity> quantities;
  for (const auto& [client, subscriber] : subscribers_) {
    if (!test(*subscriber.person)) continue;
    for (const auto& [id, subscription] : subscriber.subscriptions)
      std::ranges::copy(subscription.params.quantities, std::back_inserter(quantities));
  }
  return quantities;
}

}  // namespace weft::rooms

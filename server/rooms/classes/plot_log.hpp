#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "commands/measure.hpp"
#include "rooms/storage/journal.hpp"
#include "rooms/subscriptions.hpp"

namespace weft::rooms {

// The samples of a copy's plots, which outlast the pupils' pages so that the lesson's host can collect them.
class PlotLog {
 public:
  struct Series {
    // As JSON, without its name.
    std::string quantity;
    std::string column;
    std::string object_name;
    // It takes the ticks that are a multiple of this.
    Tick stride = 1;
    std::vector<Tick> ticks;
    std::vector<float> values;

    WEFT_FIELDS(quantity, column, object_name, stride, ticks, values)
  };
  // From one reset, load or rewind to the next.
  struct Run {
    std::uint32_t number = 0;
    std::string scene;
    Tick last_tick = 0;
    // Its world has not been replaced, so it may go on after the room was unloaded.
    bool is_current = true;
    std::vector<Series> series;

    WEFT_FIELDS(number, scene, last_tick, is_current, series)
  };

  // Damaged plots are left out, since they are no reason to keep a pupil from the world.
  explicit PlotLog(const Journal& journal);

  // Follows the scene's plots and the subscriptions of those who pass the test.
  void before_tick(const world::WorldSession& world_session, const Subscriptions& subscriptions,
                   const Subscriptions::MayEdit& is_pupil);
  void after_tick(const world::World& world);

  // Hands what is new to the journal, if that was not done within `interval`.
  void store(const world::WorldSession& world_session, Journal& journal, Clock::duration interval);

  // Oldest first.
  const std::vector<Run>& runs() const { return runs_; }
  std::size_t memory_bytes() const;

 private:
  void end_replaced_run(const world::WorldSession& world_session);
  void begin_run(const world::World& world);
  void follow(const world::World& world, std::vector<commands::Quantity> quantities);
  void thin_longest();

  std::vector<Run> runs_;
  std::size_t samples_ = 0;
  // Of the world that the room has. It opens with the first.
  std::uint32_t epoch_ = 1;
  // What the followed quantities were taken from; nothing until they are chosen for this run.
  std::optional<std::uint64_t> subscriptions_revision_;
  std::string presentation_;
  std::vector<commands::Quantity> followed_;
  // For each of them, its place in the last run.
  std::vector<std::size_t> places_;
  bool has_unstored_ = false;
  Time stored_at_ = Clock::now();
};

}  // namespace weft::rooms

#pragma once

// One press of Undo, and a caller's list of them.

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "commands/undo/action.hpp"

namespace weft::commands {

// Stands for one world from its start to its replacement. Unlike an epoch, it returns when that world does,
// and lasts through a rewind and a restart.
using Lineage = std::uint64_t;

struct UndoStep {
  std::string_view method;
  std::string gesture;
  // Unique in the room.
  std::uint64_t number = 0;
  Lineage lineage = 0;
  // When it began; 0 if that was before the present timeline.
  Tick tick = 0;
  // For a step that brings a world back.
  std::optional<Lineage> leads_to;
  // To be performed last to first.
  std::vector<UndoAction> actions;
  std::size_t bytes = 0;

  // A drag sends hundreds of like edits, and one action takes them all back.
  void add(UndoAction action);
  // Mending comes last, when the links' ends are back in their places.
  void add_mending(const world::Cut& cut);
  // Gives the step that takes it back.
  UndoStep perform(Context& context) const;
};

// Oldest first.
class StepStack {
 public:
  void push(UndoStep step);
  UndoStep take(std::size_t index);
  // Of that world, and begun by that tick.
  std::optional<std::size_t> newest_of(Lineage lineage, Tick latest) const;
  // Does nothing if the step has gone.
  void add_mending(std::uint64_t number, const world::Cut& cut);

  void forget_object(Lineage lineage, ObjectId id);
  void forget_after(Tick tick);
  void begin_timeline();

  const std::deque<UndoStep>& steps() const { return steps_; }
  std::size_t bytes() const { return bytes_; }

 private:
  std::deque<UndoStep> steps_;
  std::size_t bytes_ = 0;
};

}  // namespace weft::commands

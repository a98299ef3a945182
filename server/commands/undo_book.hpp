#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "commands/context.hpp"

namespace weft::commands {

struct UndoAction;

// Every caller's undo and redo lists in one room, within one memory budget. A step belongs to the world in
// which it was made: once that is reset or loaded over, the step waits until an undo brings it back.
class UndoBook {
 public:
  enum class Direction : std::uint8_t { undo, redo };

  struct Outcome {
    std::string_view method;
    // False if other people's edits had left nothing of the step to do.
    bool changed = false;
  };

  // Bodies that the caller has just grabbed or unpinned.
  struct Pull {
    std::vector<ObjectId> bodies;
    std::optional<GrabId> grab;
    // Whether that is the caller's last step. If not, the first tear makes one.
    bool has_step = false;
  };

  UndoBook();
  ~UndoBook();

  // Notes how to take back what the caller just did. The edits of one gesture, in a row, become one step.
  // `method` must outlive the book, as a literal does.
  void record(const Context& context, std::string_view method, std::string_view gesture,
              std::optional<UndoAction> back);
  // Likewise for a command that made several edits, in this order.
  void record_all(const Context& context, std::string_view method, std::string_view gesture,
                  std::vector<UndoAction> backs);
  // Replaces the world, as a step of the caller's.
  void replace(Context& context, std::string_view method, world::edit::Replace replacement,
               Replacement cause);
  // Goes to another tick of the same world. Later steps wait, and go when the future does: `scrubbing` says
  // that it has not since the last rewind.
  void rewind(Context& context, world::edit::Replace sought, bool scrubbing);
  // The caller gave this id to a new object, so other people's steps no longer mean the object that has it.
  void reuse_id(const Context& context, ObjectId id);

  // What tears or breaks in those bodies, during the grab and shortly after, is part of the caller's step.
  void watch_for_tears(const Context& context, const Pull& pull);
  void let_go(const world::World& world, GrabId grab);
  void after_tick(const world::WorldSession& world_session, std::span<const world::Event> events);

  // Each refuses if the caller has no such step.
  Outcome reverse(Context& context, Direction direction);
  // Undoes the caller's last steps if they are of this gesture, with no way to redo them.
  Outcome give_up(Context& context, std::string_view gesture);

  // What the steps hold, which is at most limits::kUndoBytes over all callers.
  std::size_t bytes() const;
  // That, and the lists themselves.
  std::size_t memory_bytes() const;

 private:
  class Lists;
  std::unique_ptr<Lists> lists_;
};

}  // namespace weft::commands

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "commands/context.hpp"

namespace weft::commands {

struct UndoAction;

// Every caller's undo and redo lists in one room, within one memory budget. A step belongs to the world in
// which it was made: once that is reset, loaded over or rewound, the step waits until an undo brings it back.
class UndoBook {
 public:
  enum class Direction : std::uint8_t { undo, redo };

  struct Outcome {
    std::string_view method;
    // False if other people's edits had left nothing of the step to do.
    bool changed = false;
  };

  UndoBook();
  ~UndoBook();

  // Notes how to take back what the caller just did. The edits of one gesture, in a row, become one step.
  // `method` must outlive the book, as a literal does.
  void record(const Context& context, std::string_view method, std::string_view gesture,
              std::optional<UndoAction> back);
  // Replaces the world, as a step of the caller's.
  void replace(Context& context, std::string_view method, world::edit::Replace replacement);
  // The caller gave this id to a new object, so other people's steps no longer mean the object that has it.
  void reuse_id(const Context& context, ObjectId id);

  // Refuses if the caller has no such step.
  Outcome reverse(Context& context, Direction direction);

  std::size_t bytes() const;

 private:
  class Lists;
  std::unique_ptr<Lists> lists_;
};

}  // namespace weft::commands

#include "commands/undo_book.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "commands/undo/action.hpp"

namespace weft::commands {

// Stands for one world from its start to its replacement. Unlike an epoch, it returns when that world does.
using Lineage = std::uint64_t;

struct UndoStep {
  std::string_view method;
  std::string gesture;
  Lineage lineage = 0;
  // For a step that brings a world back.
  std::optional<Lineage> leads_to;
  // To be performed last to first.
  std::vector<UndoAction> actions;
  std::size_t bytes = 0;
};

// Oldest first.
class StepStack {
 public:
  void push(UndoStep step) {
    bytes_ += step.bytes;
    steps_.push_back(std::move(step));
    if (steps_.size() > limits::kUndoSteps) take(0);
  }

  UndoStep take(std::size_t index) {
    UndoStep step = std::move(steps_[index]);
    steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(index));
    bytes_ -= step.bytes;
    return step;
  }

  std::optional<std::size_t> newest_of(Lineage lineage) const {
    for (std::size_t index = steps_.size(); index-- > 0;) {
      if (steps_[index].lineage == lineage) return index;
    }
    return std::nullopt;
  }

  void forget(Lineage lineage, ObjectId id) {
    for (UndoStep& step : steps_) {
      if (step.lineage != lineage) continue;
      std::vector<UndoAction> kept;
      for (UndoAction& action : step.actions) {
        if (!action.forget(id)) kept.push_back(std::move(action));
      }
      step.actions = std::move(kept);
    }
  }

  const std::deque<UndoStep>& steps() const { return steps_; }
  std::size_t bytes() const { return bytes_; }

 private:
  std::deque<UndoStep> steps_;
  std::size_t bytes_ = 0;
};

struct CallerSteps {
  StepStack undo;
  StepStack redo;
  std::uint64_t last_use = 0;

  std::size_t bytes() const { return undo.bytes() + redo.bytes(); }
};

namespace {

bool continues_gesture(const UndoStep& step, std::string_view gesture, Lineage lineage) {
  return !gesture.empty() && step.gesture == gesture && step.lineage == lineage &&
         step.actions.size() < limits::kGestureEdits && step.bytes < limits::kUndoBytes / 4;
}

void add_action(UndoStep& step, UndoAction action) {
  step.bytes += action.bytes();
  step.actions.push_back(std::move(action));
}

// A drag sends hundreds of like edits, and one action takes them all back.
void continue_gesture(UndoStep& step, UndoAction action) {
  if (!step.actions.empty()) {
    UndoAction& last = step.actions.back();
    const std::size_t others = step.bytes - last.bytes();
    if (last.absorb(action)) {
      step.bytes = others + last.bytes();
      return;
    }
  }
  add_action(step, std::move(action));
}

// An action that no longer fits the world is passed over. One that a limit or the store refuses may work
// later, so it refuses the whole step, as long as that has changed nothing yet.
UndoStep perform_step(const UndoStep& step, Context& context) {
  UndoStep inverse{.method = step.method};
  for (std::size_t left = step.actions.size(); left-- > 0;) {
    try {
      if (auto back = step.actions[left].perform(context)) add_action(inverse, std::move(*back));
    } catch (const Refusal& refusal) {
      const bool may_pass =
          refusal.code() == ErrorCode::over_limit || refusal.code() == ErrorCode::unavailable;
      if (may_pass && inverse.actions.empty()) throw;
    }
  }
  return inverse;
}

}  // namespace

class UndoBook::Lists {
 public:
  Lineage lineage(const Context& context) {
    if (context.stage().epoch() != epoch_) enter(++last_lineage_, context);
    return lineage_;
  }

  void enter(Lineage lineage, const Context& context) {
    lineage_ = lineage;
    epoch_ = context.stage().epoch();
  }

  CallerSteps* find(const Context& context) {
    const auto found = callers_.find(context.caller_key());
    if (found == callers_.end()) return nullptr;
    found->second.last_use = ++uses_;
    return &found->second;
  }

  // For a new edit, after which there is nothing to redo.
  StepStack& undo_stack_for_edit(const Context& context) {
    CallerSteps& caller = callers_[context.caller_key()];
    caller.last_use = ++uses_;
    if (!caller.redo.steps().empty()) caller.redo = {};
    return caller.undo;
  }

  void forget_for_others(const Context& context, ObjectId id) {
    const std::string own = context.caller_key();
    for (auto& [key, caller] : callers_) {
      if (key == own) continue;
      caller.undo.forget(lineage(context), id);
      caller.redo.forget(lineage(context), id);
    }
  }

  // Whoever holds the most gives up their oldest step, so that one caller cannot flush the lists of all.
  void trim() {
    if (callers_.size() > limits::kUndoCallers) {
      callers_.erase(
          std::ranges::min_element(callers_, {}, [](const auto& each) { return each.second.last_use; }));
    }
    while (bytes() > limits::kUndoBytes) {
      CallerSteps& largest = std::ranges::max_element(callers_, {}, [](const auto& each) {
                               return each.second.bytes();
                             })->second;
      (largest.undo.bytes() >= largest.redo.bytes() ? largest.undo : largest.redo).take(0);
    }
  }

  std::size_t bytes() const {
    std::size_t total = 0;
    for (const auto& [key, caller] : callers_) total += caller.bytes();
    return total;
  }

 private:
  std::map<std::string, CallerSteps> callers_;
  std::uint64_t uses_ = 0;
  std::uint32_t epoch_ = 0;
  Lineage lineage_ = 0;
  Lineage last_lineage_ = 0;
};

UndoBook::UndoBook() : lists_(std::make_unique<Lists>()) {}
UndoBook::~UndoBook() = default;

void UndoBook::record(const Context& context, std::string_view method, std::string_view gesture,
                      std::optional<UndoAction> back) {
  if (!back) return;
  const Lineage lineage = lists_->lineage(context);
  StepStack& stack = lists_->undo_stack_for_edit(context);
  UndoStep step{method, std::string(gesture), lineage};
  if (!stack.steps().empty() && continues_gesture(stack.steps().back(), gesture, lineage)) {
    step = stack.take(stack.steps().size() - 1);
  }
  continue_gesture(step, std::move(*back));
  stack.push(std::move(step));
  lists_->trim();
}

void UndoBook::replace(Context& context, std::string_view method, world::edit::Replace replacement) {
  UndoStep step{.method = method, .leads_to = lists_->lineage(context)};
  add_action(step, replace_world(context, std::move(replacement)));
  step.lineage = lists_->lineage(context);
  lists_->undo_stack_for_edit(context).push(std::move(step));
  lists_->trim();
}

void UndoBook::reuse_id(const Context& context, ObjectId id) { lists_->forget_for_others(context, id); }

UndoBook::Outcome UndoBook::reverse(Context& context, Direction direction) {
  const bool undoing = direction == Direction::undo;
  const std::string_view verb = undoing ? "undo" : "redo";
  CallerSteps* caller = lists_->find(context);
  if (caller == nullptr || (undoing ? caller->undo : caller->redo).steps().empty()) {
    refuse(ErrorCode::not_found, "you have nothing to {}", verb);
  }
  StepStack& source = undoing ? caller->undo : caller->redo;
  const Lineage lineage = lists_->lineage(context);
  const std::optional<std::size_t> index = source.newest_of(lineage);
  if (!index) {
    refuse(ErrorCode::not_found, "you have nothing to {}: the world has been reset, loaded or rewound since",
           verb);
  }

  UndoStep inverse = perform_step(source.steps()[*index], context);
  const UndoStep done = source.take(*index);
  if (inverse.actions.empty()) return {done.method, false};
  if (done.leads_to) {
    lists_->enter(*done.leads_to, context);
    inverse.leads_to = lineage;
  }
  inverse.lineage = lists_->lineage(context);
  (undoing ? caller->redo : caller->undo).push(std::move(inverse));
  lists_->trim();
  return {done.method, true};
}

std::size_t UndoBook::bytes() const { return lists_->bytes(); }

}  // namespace weft::commands

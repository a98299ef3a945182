#include "commands/undo_book.hpp"

#include <algorithm>
#include <limits>
#include <map>

#include "commands/limits.hpp"
#include "commands/undo/step.hpp"
#include "commands/undo/tear_watch.hpp"

namespace weft::commands {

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

}  // namespace

class UndoBook::Lists {
 public:
  Lineage lineage(const world::WorldSession& world_session) {
    if (world_session.epoch() != epoch_) enter(++last_lineage_, world_session);
    return lineage_;
  }

  // The world has been replaced, and its ticks count anew.
  void enter(Lineage lineage, const world::WorldSession& world_session) {
    discard_future();
    for (auto& [key, caller] : callers_) {
      caller.undo.begin_timeline();
      caller.redo.begin_timeline();
    }
    lineage_ = lineage;
    epoch_ = world_session.epoch();
    tears.clear();
  }

  void rewound(const world::WorldSession& world_session) {
    rewound_to_ = world_session.world().tick();
    epoch_ = world_session.epoch();
    tears.clear();
  }

  void discard_future() {
    if (rewound_to_ == kNotRewound) return;
    for (auto& [key, caller] : callers_) {
      caller.undo.forget_after(rewound_to_);
      caller.redo.forget_after(rewound_to_);
    }
    rewound_to_ = kNotRewound;
  }

  std::optional<std::size_t> newest(const StepStack& stack, const world::WorldSession& world_session) {
    const Lineage present = lineage(world_session);
    return stack.newest_of(present, rewound_to_);
  }

  CallerSteps* find(const std::string& key) {
    const auto found = callers_.find(key);
    if (found == callers_.end()) return nullptr;
    found->second.last_use = ++uses_;
    return &found->second;
  }

  // For a new edit, after which there is no future and nothing to redo.
  StepStack& undo_stack_for_edit(const std::string& key) {
    discard_future();
    CallerSteps& caller = callers_[key];
    caller.last_use = ++uses_;
    if (!caller.redo.steps().empty()) caller.redo = {};
    return caller.undo;
  }

  // Marks the step as made now.
  UndoStep stamped(UndoStep step, const world::WorldSession& world_session) {
    step.number = ++last_number_;
    step.lineage = lineage(world_session);
    step.tick = world_session.world().tick();
    return step;
  }

  void forget_for_others(const Context& context, ObjectId id) {
    const std::string own = context.caller_key();
    for (auto& [key, caller] : callers_) {
      if (key == own) continue;
      caller.undo.forget_object(lineage(context.world_session()), id);
      caller.redo.forget_object(lineage(context.world_session()), id);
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

  std::size_t memory_bytes() const {
    // Each with what the allocator and its container add.
    constexpr std::size_t kCallerBytes = 2048;
    constexpr std::size_t kStepBytes = sizeof(UndoStep) + limits::kGestureLength + 64;
    constexpr std::size_t kPullerBytes = 200;
    std::size_t total = tears.size() * kPullerBytes;
    for (const auto& [key, caller] : callers_) {
      // A list that grew item by item has room to spare.
      total += kCallerBytes + caller.bytes() + caller.bytes() / 4 +
               (caller.undo.steps().size() + caller.redo.steps().size()) * kStepBytes;
    }
    return total;
  }

  TearWatch tears;

 private:
  static constexpr Tick kNotRewound = std::numeric_limits<Tick>::max();

  std::map<std::string, CallerSteps> callers_;
  std::uint64_t uses_ = 0;
  std::uint64_t last_number_ = 0;
  std::uint32_t epoch_ = 0;
  Lineage lineage_ = 0;
  Lineage last_lineage_ = 0;
  // Steps after this tick are of a future that the world has left.
  Tick rewound_to_ = kNotRewound;
};

UndoBook::UndoBook() : lists_(std::make_unique<Lists>()) {}
UndoBook::~UndoBook() = default;

void UndoBook::record(const Context& context, std::string_view method, std::string_view gesture,
                      std::optional<UndoAction> back) {
  if (!back) return;
  std::vector<UndoAction> backs;
  backs.push_back(std::move(*back));
  record_all(context, method, gesture, std::move(backs));
}

void UndoBook::record_all(const Context& context, std::string_view method, std::string_view gesture,
                          std::vector<UndoAction> backs) {
  if (backs.empty()) return;
  UndoStep step = lists_->stamped({method, std::string(gesture)}, context.world_session());
  StepStack& stack = lists_->undo_stack_for_edit(context.caller_key());
  if (!stack.steps().empty() && continues_gesture(stack.steps().back(), gesture, step.lineage)) {
    step = stack.take(stack.steps().size() - 1);
  }
  for (UndoAction& back : backs) step.add(std::move(back));
  stack.push(std::move(step));
  lists_->trim();
}

void UndoBook::replace(Context& context, std::string_view method, world::edit::Replace replacement,
                       Replacement cause) {
  const Lineage before = lists_->lineage(context.world_session());
  UndoStep step{.method = method, .leads_to = before};
  step.add(replace_world(context, std::move(replacement), cause));
  // A restart keeps all that was built, so everyone's steps still mean what they did.
  if (cause == Replacement::restart) lists_->enter(before, context.world_session());
  step = lists_->stamped(std::move(step), context.world_session());
  lists_->undo_stack_for_edit(context.caller_key()).push(std::move(step));
  lists_->trim();
}

void UndoBook::rewind(Context& context, world::edit::Replace sought, bool scrubbing) {
  lists_->lineage(context.world_session());
  if (!scrubbing) lists_->discard_future();
  context.replace(std::move(sought), Replacement::rewind);
  lists_->rewound(context.world_session());
}

void UndoBook::reuse_id(const Context& context, ObjectId id) { lists_->forget_for_others(context, id); }

void UndoBook::watch_for_tears(const Context& context, const Pull& pull) {
  lists_->lineage(context.world_session());
  TearWatch::Puller puller{.caller = context.caller_key(), .grab = pull.grab};
  const CallerSteps* caller = lists_->find(puller.caller);
  if (pull.has_step && caller != nullptr && !caller->undo.steps().empty()) {
    puller.step = caller->undo.steps().back().number;
  }
  lists_->tears.watch(context.world(), pull.bodies, std::move(puller));
}

void UndoBook::let_go(const world::World& world, GrabId grab) { lists_->tears.let_go(world, grab); }

void UndoBook::after_tick(const world::WorldSession& world_session, std::span<const world::Event> events) {
  lists_->lineage(world_session);
  for (const world::Event& event : events) {
    TearWatch::Puller* puller = lists_->tears.cause_of(world_session.world(), event);
    if (puller == nullptr) continue;
    if (!puller->step) {
      UndoStep step = lists_->stamped({"grab"}, world_session);
      puller->step = step.number;
      lists_->undo_stack_for_edit(puller->caller).push(std::move(step));
    }
    if (CallerSteps* caller = lists_->find(puller->caller))
      caller->undo.add_mending(*puller->step, cut_of(event));
    lists_->trim();
  }
}

UndoBook::Outcome UndoBook::reverse(Context& context, Direction direction) {
  const bool undoing = direction == Direction::undo;
  const std::string_view verb = undoing ? "undo" : "redo";
  CallerSteps* caller = lists_->find(context.caller_key());
  if (caller == nullptr || (undoing ? caller->undo : caller->redo).steps().empty()) {
    refuse(ErrorCode::not_found, "you have nothing to {}", verb);
  }
  StepStack& source = undoing ? caller->undo : caller->redo;
  const Lineage lineage = lists_->lineage(context.world_session());
  const std::optional<std::size_t> index = lists_->newest(source, context.world_session());
  if (!index) {
    refuse(ErrorCode::not_found, "you have nothing to {}: the world has been reset, loaded or rewound since",
           verb);
  }

  UndoStep inverse = source.steps()[*index].perform(context);
  const UndoStep done = source.take(*index);
  if (inverse.actions.empty()) return {done.method, false};
  lists_->discard_future();
  if (done.leads_to) {
    lists_->enter(*done.leads_to, context.world_session());
    inverse.leads_to = lineage;
  }
  (undoing ? caller->redo : caller->undo).push(lists_->stamped(std::move(inverse), context.world_session()));
  lists_->trim();
  return {done.method, true};
}

UndoBook::Outcome UndoBook::give_up(Context& context, std::string_view gesture) {
  std::optional<Outcome> outcome;
  CallerSteps* caller = gesture.empty() ? nullptr : lists_->find(context.caller_key());
  while (caller != nullptr) {
    const std::optional<std::size_t> index = lists_->newest(caller->undo, context.world_session());
    if (!index || caller->undo.steps()[*index].gesture != gesture) break;
    const bool changed = !caller->undo.steps()[*index].perform(context).actions.empty();
    outcome = {caller->undo.take(*index).method, changed || (outcome && outcome->changed)};
  }
  if (!outcome) refuse(ErrorCode::not_found, "you have nothing to undo of that gesture");
  return *outcome;
}

std::size_t UndoBook::bytes() const { return lists_->bytes(); }

std::size_t UndoBook::memory_bytes() const { return lists_->memory_bytes(); }

}  // namespace weft::commands

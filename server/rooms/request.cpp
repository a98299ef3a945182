#include "rooms/request.hpp"

#include <spdlog/spdlog.h>

#include <nlohmann/json.hpp>

#include "commands/json.hpp"
#include "core/interruption.hpp"
#include "rooms/limits/memory.hpp"
#include "rooms/limits/server.hpp"

namespace weft::rooms {

PendingAnswer::~PendingAnswer() {
  std::vector<Outcome> outcomes;
  outcomes.reserve(slots_.size());
  for (Slot& slot : slots_) outcomes.push_back(final_outcome(slot));
  answer_(std::move(outcomes));
}

Outcome PendingAnswer::final_outcome(Slot& slot) const {
  if (!slot.outcome) return room_has_closed();
  if (!slot.stored || !store_failure_) return std::move(*slot.outcome);
  const auto* result = std::get_if<std::string>(&*slot.outcome);
  if (slot.gives_keys && result != nullptr && !result->empty()) {
    return with_unsaved_warning(*result, *store_failure_);
  }
  return *store_failure_;
}

void PendingAnswer::set(std::size_t call, Outcome outcome) {
  Slot& slot = slots_.at(call);
  const auto* text = std::get_if<std::string>(&outcome);
  if (text != nullptr) bytes_ += text->size();
  if (text != nullptr && bytes_ > limits::kSmallReplyBytes) {
    const std::scoped_lock lock(mutex_);
    const std::size_t needed = bytes_;
    if (!memory_.try_set(needed)) out_of_memory_ = true;
    if (out_of_memory_ && !slot.edit && text->size() > limits::kSmallResultBytes) {
      bytes_ -= text->size();
      outcome = budget_->refusal(needed);
    }
    memory_.set(bytes_);
  }
  slot.outcome = std::move(outcome);
}

void PendingAnswer::mark_edit(std::size_t call, bool stored, bool gives_keys) {
  Slot& slot = slots_.at(call);
  slot.edit = true;
  slot.stored = stored;
  slot.gives_keys = gives_keys;
}

void PendingAnswer::hold(MemoryCharge memory) {
  const std::scoped_lock lock(mutex_);
  if (memory.bytes() > 0) held_.push_back(std::move(memory));
}

void PendingAnswer::check_memory() const {
  if (out_of_memory_) throw budget_->refusal(bytes_);
}

void PendingAnswer::check_size() const {
  check_memory();
  if (bytes_ < limits::kReplyBytes) return;
  refuse(ErrorCode::over_limit, "the results of this batch are past {} bytes; send the rest in another",
         limits::kReplyBytes);
}

std::string with_unsaved_warning(const std::string& result, const Refusal& why) {
  commands::Json warned = commands::parse_own_json(result);
  warned["warning"] =
      fmt::format("these keys work now, but keep any old ones until storage is back: {}", why.what());
  return commands::dump_json(warned);
}

Refusal room_has_closed() { return {ErrorCode::unavailable, "the room closed on this server; try again"}; }

Refusal current_refusal() {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal;
  } catch (const Interrupted&) {
    return {ErrorCode::unavailable, "a pause, a load or a shutdown cut this short, and it changed nothing"};
  } catch (const std::bad_alloc&) {
    return {ErrorCode::over_limit, "the server is out of memory"};
  } catch (const std::exception& fault) {
    spdlog::error("internal error: {}", fault.what());
    return {ErrorCode::internal, "the server failed at this; its log has the cause"};
  }
}

}  // namespace weft::rooms

#include "rooms/other_rooms.hpp"

#include <future>

namespace weft::rooms {
namespace {

// Blocks until `start` calls back.
template <class Result>
Result await_callback(const std::function<void(std::function<void(const Result&)>)>& start) {
  auto promise = std::make_shared<std::promise<Result>>();
  std::future<Result> future = promise->get_future();
  start([promise = std::move(promise)](const Result& result) { promise->set_value(result); });
  try {
    return future.get();
  } catch (const std::future_error&) {
    throw room_has_closed();
  }
}

}  // namespace

RoomHandle await_room(Directory& directory, const std::string& name) {
  auto acquired = await_callback<AcquireResult>(
      [&](auto done) { directory.acquire(name, std::move(done), Directory::Purpose::for_other_room); });
  if (const auto* refusal = std::get_if<Refusal>(&acquired)) throw *refusal;
  auto* room = std::get_if<RoomHandle>(&acquired);
  return room == nullptr ? nullptr : std::move(*room);
}

ChangeOutcome await_change(Room& room, RoomChange change) {
  return await_callback<ChangeOutcome>([&](auto done) { room.change(std::move(change), std::move(done)); });
}

}  // namespace weft::rooms

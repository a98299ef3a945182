// `room.set_saving`.

#include "rooms/methods/vocabulary.hpp"

namespace weft::rooms {
namespace {

struct SavingParams {
  bool saving = true;
};

Json set_saving(RoomContext& context, const SavingParams& params) {
  RoomState& room = context.room();
  if (context.has_host()) room.check_role(context.client(), Role::host, "room.set_saving");
  if (room.in_class())
    refuse(ErrorCode::forbidden, "a lesson that has copies is always saved, and so are they");

  Journal& journal = room.simulation.journal();
  Json result{{"saving", params.saving}};
  room.store_people();
  if (params.saving) {
    journal.resume_saving(context.world_session());
    journal.when_stored(
        context.world_session(),
        [later = context.answer_later(), text = commands::dump_json(result)](
            const std::optional<Refusal>& failure) { later(failure ? Outcome(*failure) : Outcome(text)); });
  } else {
    journal.stop_saving(context.world_session());
  }
  return result;
}

}  // namespace

std::vector<Method> storage_rows() {
  // As an edit it would be refused while the store is down or full, just when switching off is of most use.
  return {
      method({"room.set_saving",
              "Keeps the room's changes in memory only, or stores them again. For its host, if it has one.",
              Role::edit, Effect::motion, output_schema({{"saving", "boolean", "As it is now."}})},
             Record<SavingParams>{field("saving", &SavingParams::saving, types::boolean(),
                                        "With false nothing waits for a disk, and a restart brings back "
                                        "what was stored before. True stores all before it replies.")
                                      .required()},
             set_saving)};
}

}  // namespace weft::rooms

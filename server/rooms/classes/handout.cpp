#include "rooms/classes/handout.hpp"

#include "rooms/named_saves.hpp"
#include "rooms/people/secrets.hpp"
#include "rooms/replacing.hpp"

namespace weft::rooms {
namespace {

std::string free_save_name(const RoomState& copy, const Handout& handout, std::string_view stem) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("{} {}", stem, number);
    if (!copy.simulation.journal().saves().contains(name) && !handout.saves.contains(name)) return name;
  }
}

void keep_work(RoomState& copy, const Handout& handout, const HandoutDigest& before) {
  if (hash_secret(copy.simulation.world().save()) == before.start) return;
  try {
    save_world_as(copy, free_save_name(copy, handout, "My work"));
  } catch (const Refusal& refusal) {
    refuse(refusal.code(), "it is left as it was, since its work could not be saved: {}", refusal.what());
  }
}

// A save that a pupil has written over stays, and moves aside only for a new version of the lesson's.
void merge_saves(RoomState& copy, const Handout& handout, const HandoutDigest& before) {
  const auto& saves = copy.simulation.journal().saves();
  for (const auto& [name, content] : handout.saves) {
    if (const auto own = saves.find(name); own != saves.end()) {
      const auto handed = before.saves.find(name);
      const Bytes last_digest = handed == before.saves.end() ? Bytes() : handed->second;
      if (last_digest == handout.digests.saves.at(name) || *own->second == *content) continue;
      if (hash_secret(*own->second) != last_digest)
        write_named_save(copy, free_save_name(copy, handout, "My save"), own->second);
    }
    write_named_save(copy, name, content);
  }
}

}  // namespace

Handout Handout::of(const RoomState& lesson) {
  return {lesson.simulation.world_session().start(), lesson.simulation.journal().saves()};
}

void Handout::digest() {
  digests.start = hash_secret(*start);
  for (const auto& [name, content] : saves) digests.saves[name] = hash_secret(*content);
}

std::size_t Handout::bytes() const {
  std::size_t sum = start->size();
  for (const auto& [name, content] : saves) sum += content->size();
  return sum;
}

void receive_saves(RoomState& copy, const Handout& handout) {
  merge_saves(copy, handout, {});
  copy.people.set_handed(handout.digests);
}

void receive_lesson(RoomState& copy, const Handout& handout, const std::string& sender) {
  const HandoutDigest before = copy.people.access().origin.value_or(CopyOrigin{}).handed;
  keep_work(copy, handout, before);
  replace_and_keep(copy, {handout.start, handout.start, true}, commands::Replacement::load, {.name = sender},
                   ReplacedFrom::lesson);
  try {
    merge_saves(copy, handout, before);
  } catch (const Refusal& refusal) {
    refuse(refusal.code(), "it has the lesson's world, but not all of its saves: {}", refusal.what());
  }
  copy.people.set_handed(handout.digests);
}

}  // namespace weft::rooms

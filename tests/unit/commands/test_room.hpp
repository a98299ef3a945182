#pragma once

#include <map>
#include <string>

#include "commands/method.hpp"
#include "commands/undo_book.hpp"

namespace weft::commands {

// The least that the handlers need of a room: no threads, no store, and one caller at a time.
class TestRoom : public Context {
 public:
  explicit TestRoom(const limits::WorldLimits& limits = {}) : world_session_(world::World(limits)) {}

  // The caller from now on.
  TestRoom& as(std::string caller) {
    caller_ = std::move(caller);
    return *this;
  }

  // A `world.step` is ended early after `most_ticks`.
  std::string call_for_text(std::string_view name, const Json& params, int most_ticks = 36'000) {
    Reply reply = find_method(methods(), name).run(*this, params);
    if (auto* started = std::get_if<std::unique_ptr<StepJob>>(&reply)) {
      const std::unique_ptr<StepJob> job = std::move(*started);
      while (!job->done() && most_ticks-- > 0) {
        const std::vector<world::Event> events = world_session_.step();
        book_.after_tick(world_session_, events);
        job->after_tick(world(), events);
      }
      reply = job->finish(world());
    }
    if (const auto* written = std::get_if<JsonText>(&reply)) return written->text;
    if (const auto* later = std::get_if<Deferred>(&reply)) return (*later)();
    return dump_json(std::get<Json>(reply));
  }
  Json call(std::string_view name, const Json& params) { return Json::parse(call_for_text(name, params)); }
  Json call(std::string_view name, const char* params = "{}") { return call(name, parse_json(params)); }

  ObjectId spawn(const char* params) { return call("spawn", params)["id"]; }
  Json get(ObjectId id) { return call("object.get", Json{{"id", id}}); }
  void step(int ticks) { call("world.step", Json{{"ticks", ticks}}); }
  Json load(const Json& scene) { return call("scene.load", Json{{"scene", scene}}); }
  bool has(ObjectId id) const { return world().objects().contains(id); }
  std::uint64_t hash() const { return world().hash(); }

  const world::WorldSession& world_session() const override { return world_session_; }
  void apply(world::Edit edit) override {
    world_session_.apply(edit);
    ++edits;
  }
  void replace(world::edit::Replace edit, Replacement /*cause*/) override { apply(std::move(edit)); }
  UndoBook& undo_book() override { return book_; }
  std::string caller_key() const override { return caller_; }
  bool caller_is_host() const override { return caller_ == host; }
  bool has_host() const override { return !host.empty(); }
  GrabId new_grab_id() override {
    grab_owners_.push_back(caller_);
    return static_cast<GrabId>(grab_owners_.size());
  }
  bool owns_grab(GrabId grab) const override {
    return grab >= 1 && grab <= grab_owners_.size() && grab_owners_[grab - 1] == caller_;
  }
  std::vector<std::string> saved_scene_names() const override {
    std::vector<std::string> names;
    names.reserve(saves.size());
    for (const auto& [name, world] : saves) names.push_back(name);
    return names;
  }
  std::vector<ReplacedWorld> replaced_worlds() const override { return {}; }
  SavedScene saved_scene(std::string_view name) const override {
    const auto found = saves.find(name);
    return {found == saves.end() ? nullptr : found->second};
  }
  double step_ms() const override { return 0; }
  const std::vector<Method>& methods() const override {
    static const std::vector<Method> table = world_methods();
    return table;
  }

  std::map<std::string, SharedBytes, std::less<>> saves;
  // The caller who is one, if any.
  std::string host;
  int edits = 0;

 private:
  world::WorldSession world_session_;
  UndoBook book_;
  std::string caller_ = "first";
  std::vector<std::string> grab_owners_;
};

}  // namespace weft::commands

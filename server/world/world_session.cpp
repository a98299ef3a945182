#include "world/world_session.hpp"

#include <utility>

#include "core/overloaded.hpp"

namespace weft::world {

WorldSession::WorldSession(World world, SharedBytes start, bool paused)
    : world_(std::move(world)), start_(start ? std::move(start) : share(world_.save())), paused_(paused) {}

void WorldSession::apply(const Edit& edit) {
  std::visit(Overloaded{
                 [&](const edit::Spawn& e) { world_.spawn(e.object, e.id); },
                 [&](const edit::Change& e) { change(e); },
                 [&](const edit::Repeat& e) {
                   world_.repeat(e.id, {e.at, e.velocity, e.angle, e.angular_velocity});
                 },
                 [&](const edit::EndSweeps&) { world_.end_sweeps(); },
                 [&](const edit::Remove& e) { world_.remove(e.id); },
                 [&](const edit::Restore& e) { world_.restore(e.images); },
                 [&](const edit::Configure& e) { world_.configure(e.settings); },
                 [&](const edit::SetIntact& e) { world_.set_intact(e.cut, e.intact); },
                 [&](const edit::SetPinned& e) { world_.set_pinned(e.point, e.pinned); },
                 [&](const edit::SetErased& e) { world_.set_erased(e.id, e.points, e.erased); },
                 [&](const edit::SetMotion& e) { world_.set_motion(e.bodies); },
                 [&](const edit::Grab& e) { world_.grab(e.grab, e.point); },
                 [&](const edit::Drag& e) { world_.drag(e.grab, e.to, e.at_once); },
                 [&](const edit::Release& e) { world_.release(e.grab, e.velocity); },
                 [&](const edit::SetKeys& e) { world_.set_keys(e.keys); },
                 [&](const edit::Strike& e) { world_.strike(e.point, e.impulse); },
                 [&](const edit::StartPush& e) { world_.start_push(e.push); },
                 [&](const edit::DropGrabs&) { world_.drop_grabs(); },
                 [&](const edit::SetPaused& e) { set_paused(e.paused); },
                 [&](const edit::SetStart&) { start_ = share(world_.save()); },
                 [&](const edit::Replace& e) { replace(e); },
             },
             edit);
}

std::vector<Event> WorldSession::step() {
  std::vector<Event> events = world_.step();
  for (const Event& event : events) {
    const auto* fired = std::get_if<Fired>(&event.what);
    if (fired != nullptr && fired->pauses) paused_ = true;
  }
  return events;
}

// While paused, someone is arranging things, and a shape must not fling what lies in its way. A script that
// nudges it between steps still carries its load.
void WorldSession::change(const edit::Change& edit) {
  constexpr double kNudgeMetres = 0.05;
  world_.change(edit.id, edit.object);
  if (paused_ && kind_of(edit.object.definition).part == SolverPart::shape) world_.end_sweeps(kNudgeMetres);
}

void WorldSession::set_paused(bool paused) {
  if (paused_ && !paused) world_.end_sweeps();
  paused_ = paused;
}

void WorldSession::replace(const edit::Replace& replacement) {
  if (!replacement.world) refuse(ErrorCode::invalid_params, "the saved data is damaged: a world is missing");
  world_ = World::load(*replacement.world, world_.limits());
  world_.drop_grabs();
  world_.end_sweeps();
  if (replacement.start) start_ = replacement.start;
  paused_ = replacement.paused;
  ++epoch_;
}

}  // namespace weft::world

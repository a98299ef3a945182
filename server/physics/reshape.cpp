#include "physics/reshape.hpp"

#include <utility>

#include "physics/engine.hpp"
#include "physics/state/model.hpp"

namespace weft::physics {

void reshape(Engine& engine, ObjectId id, RigidDef rigid) {
  Model& model = engine.model();
  Body& body = model.bodies.at(id);
  model.wake_around(body);
  body.points[0].position += body.arm(rigid.centre);
  // A pin in the centre of mass goes with that.
  for (RigidPin& pin : body.rigid_pins) {
    if (!pin.offset) pin.place = body.points[0].position;
  }
  body.shape = std::make_shared<const RigidShape>(rigid);
  body.form = std::make_shared<const Form>(Form{std::move(rigid), body.form->points, {}});
  model.moved(body);
  model.wake_near(body.box);
  model.layout_stale = true;
}

void reshape(Engine& engine, ObjectId id, Form form, std::span<const PointStart> points, std::size_t kept) {
  Model& model = engine.model();
  Body& body = model.bodies.at(id);
  engine.set_erased(id, body.erased(), false);
  std::erase_if(model.grabs, [&](const auto& entry) {
    return entry.second.point.id == id && entry.second.point.index >= kept;
  });
  model.totals.points += points.size() - body.points.size();
  model.totals.links += form.links.size() - body.intact.size();
  model.totals.intact_links +=
      form.links.size() - static_cast<std::size_t>(std::ranges::count(body.intact, 1));
  body.intact.assign(form.links.size(), 1);
  body.form = std::make_shared<const Form>(std::move(form));
  body.cut_places.clear();
  body.contact_loads.clear();
  body.points.resize(kept);
  body.points.resize(points.size());

  std::vector<Vec2> positions;
  std::vector<Vec2f> velocities;
  std::vector<std::uint32_t> erased;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    positions.push_back(points[i].position);
    velocities.push_back(points[i].velocity);
    if (points[i].erased) erased.push_back(i);
    if (i >= kept) body.points[i].position = points[i].position;
  }
  engine.set_motion(id, positions, velocities);
  engine.set_erased(id, erased, true);
  model.sleepers_changed = true;
}

}  // namespace weft::physics

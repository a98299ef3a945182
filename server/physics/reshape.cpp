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

}  // namespace weft::physics

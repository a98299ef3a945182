#pragma once

#include <optional>
#include <string>

#include "world/kinds/joint.hpp"
#include "world/particles/tick_formula.hpp"

namespace weft::world {

// Works a joint's motor, or keeps a gear in mesh when its ratio changes.
class JointSystem {
 public:
  // Of its stored state.
  static constexpr std::uint8_t kTag = Joint::kTag;

  JointSystem(ObjectId id, const Joint& definition);

  void change(const Joint& definition);
  void before_tick(const TickStart& tick);

  ObjectId id() const { return id_; }

  void save(Writer& out) const;
  void load(Reader& in);

 private:
  // Nothing while it coasts.
  std::optional<double> wanted_speed(const TickStart& tick);
  void run_motor(const TickStart& tick);
  void mesh_gear(physics::Engine& engine);

  ObjectId id_;
  JointType type_;
  std::string speed_text_;
  TickFormula speed_;
  double solver_unit_;
  double motor_max_;
  bool brakes_;
  std::optional<Keys> keys_;
  // Whether the motor was off in the last tick.
  bool coasting_ = false;

  // A gear's ratio in the last tick, and its Coupling's `origin` with that. None before its first tick.
  struct Mesh {
    double ratio = 1;
    double origin = 0;

    WEFT_FIELDS(ratio, origin)
  };
  std::optional<Mesh> mesh_;
};

}  // namespace weft::world

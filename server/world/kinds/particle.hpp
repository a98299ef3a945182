#pragma once

// The formula particle, whose fields and state are those of Particle-Simulator's PData.

#include <optional>
#include <string>

#include "core/limits/particles.hpp"
#include "world/kinds/kind.hpp"

namespace weft::world {

class ForceLaw;
class FormulaParticle;

struct ParticleForce {
  std::string id;
  std::array<std::string, 3> vec;

  static void fields(auto list) {
    list(field(1, "id", &ParticleForce::id, accepts::ForeignId{limits::kMaxLabelBytes},
               "A label of the caller's own."),
         field(2, "vec", &ParticleForce::vec, accepts::Formulas{}, "The force along x, y and z.")
             .unit("N")
             .required());
  }

  friend bool operator==(const ParticleForce&, const ParticleForce&) = default;
};

struct Condition {
  // A formula's variables in their order, then the speed.
  enum class Variable : std::uint8_t { t, x, y, z, vx, vy, vz, v };
  enum class Comparison : std::uint8_t { equal, unequal, less, at_most, greater, at_least };
  enum class TriggerMode : std::uint8_t { once, multi };

  Variable variable = Variable::t;
  Comparison comparison = Comparison::equal;
  double value = 0;
  // None acts as `once`, and reads back as none.
  std::optional<TriggerMode> trigger_mode;

  static void fields(auto list) {
    using accepts::one_of;
    list(field(1, "variable", &Condition::variable, one_of("t", "x", "y", "z", "vx", "vy", "vz", "v"),
               "What is tested; `v` is the speed.")
             .required(),
         field(2, "operator", &Condition::comparison, one_of("==", "!=", "<", "<=", ">", ">="),
               "`==` also holds when the value was crossed within the tick.")
             .required(),
         field(3, "value", &Condition::value, accepts::Number{limits::kParticleReach},
               "What it is compared with.")
             .required(),
         field(4, "triggerMode", &Condition::trigger_mode, one_of("once", "multi"),
               "`multi` fires the event each time that the condition turns true. `once` if left out.")
             .was(std::nullopt));
  }

  friend bool operator==(const Condition&, const Condition&) = default;
};

struct Action {
  enum class Type : std::uint8_t { change_color, pause };

  Type type = Type::pause;
  std::string payload;

  static void fields(auto list) {
    list(field(1, "type", &Action::type, accepts::one_of("changeColor", "pause"),
               "Recolours the particle, or pauses the room.")
             .required(),
         field(2, "payload", &Action::payload, accepts::Color{}, "The CSS colour, for `changeColor`."));
  }

  friend bool operator==(const Action&, const Action&) = default;
};

// What PData calls an event: actions that run when their conditions come to hold.
struct Trigger {
  enum class Logic : std::uint8_t { all, any };

  static constexpr std::size_t kMaxConditions = 8;
  static constexpr std::size_t kMaxActions = 8;

  std::string id;
  std::string name;
  std::vector<Condition> conditions;
  Logic logic = Logic::all;
  std::vector<Action> actions;
  bool enabled = true;

  static void fields(auto list) {
    using namespace accepts;
    list(field(1, "id", &Trigger::id, ForeignId{limits::kMaxLabelBytes}, "A label of the caller's own."),
         field(2, "name", &Trigger::name, Text{limits::kMaxLabelBytes}, "What every client is told."),
         field(3, "conditions", &Trigger::conditions, List{kMaxConditions},
               "With none, the event never fires."),
         field(4, "conditionLogic", &Trigger::logic, one_of("AND", "OR"),
               "Whether all conditions must hold, or any."),
         field(5, "actions", &Trigger::actions, List{kMaxActions}, "What happens when it fires."),
         field(6, "enabled", &Trigger::enabled, Flag{}, "Whether it is checked."));
  }

  static constexpr std::array kIgnored{
      IgnoredField{"triggered", "State: whether it has fired. Ignored as input."}};

  friend bool operator==(const Trigger&, const Trigger&) = default;
};

struct Particle {
  enum class KinematicMode : std::uint8_t { position, velocity, acceleration };
  enum class NonFinite : std::uint8_t { stop, zero };

  static constexpr std::uint8_t kTag = 10;
  static constexpr KindInfo kInfo{.name = "particle",
                                  .summary = "A point mass in 3D that formulas push, in the PData form.",
                                  .foreign_key = "p0_fis"};

  using System = FormulaParticle;
  static constexpr CountLimit kMostInWorld{4000, "formula particles"};

  // From an electron to a star.
  static constexpr Range kMass{1e-32, 1e32};
  static constexpr std::size_t kMaxForces = 16;
  static constexpr std::size_t kMaxEvents = 16;

  double mass = 1;
  Vec3 p0_fis{};
  Vec3 v0_fis{};
  Vec3 a0_fis{};
  std::string fx;
  std::string fy;
  std::string fz;
  std::vector<ParticleForce> forces;
  bool massless = false;
  std::vector<Trigger> events;
  std::optional<KinematicMode> kinematic_mode;
  std::optional<NonFinite> non_finite;

  static void fields(auto list) {
    using namespace accepts;
    using P = Particle;
    // A thousandth of how far it may go.
    constexpr Vector3 kStart{{-1e12, 1e12}};
    list(field(1, "mass", &P::mass, Number{{0, kMass.max}}, "Its mass; 0 only with `isMassless`.")
             .unit("kg")
             .live(),
         field(2, "p0_fis", &P::p0_fis, kStart, "Its start position. A change restarts it.")
             .unit("m")
             .required()
             .moves(),
         field(3, "v0_fis", &P::v0_fis, kStart, "Its start velocity. A change restarts it.")
             .unit("m/s")
             .moves(),
         field(4, "a0_fis", &P::a0_fis, kStart, "A constant extra acceleration.").unit("m/s²").live(),
         field(5, "fx", &P::fx, Formula{}, "A formula for the force along x.").unit("N").live(),
         field(6, "fy", &P::fy, Formula{}, "A formula for the force along y.").unit("N").live(),
         field(7, "fz", &P::fz, Formula{}, "A formula for the force along z.").unit("N").live(),
         field(8, "forces", &P::forces, List{kMaxForces}, "More forces, summed with `fx`, `fy` and `fz`.")
             .live(),
         field(9, "isMassless", &P::massless, Flag{},
               "Kinematic: it ignores forces and gravity, and keeps its velocity or follows `kinematicMode`.")
             .live(),
         field(11, "kinematicMode", &P::kinematic_mode, one_of("position", "velocity", "acceleration"),
               "What `fx`, `fy` and `fz` give a massless particle. With none, it keeps its velocity.")
             .nullable()
             .live()
             .was(std::nullopt),
         field(12, "non_finite", &P::non_finite, one_of("stop", "zero"),
               "Whether a formula's NaN or infinity stops it or counts as 0. `stop` if left out.")
             .nullable()
             .live()
             .was(std::nullopt),
         field(10, "events", &P::events, List{kMaxEvents},
               "Actions that run when their conditions come to hold.")
             .live());
  }

  static constexpr std::string_view kIsState = "State. Ignored as input: a particle is born at its start.";
  static constexpr std::string_view kIsForeign = "Written by Particle-Simulator. Ignored.";
  static constexpr auto kIgnored = std::to_array<IgnoredField>({{"curr_fis", kIsState},
                                                                {"curr_vel", kIsState},
                                                                {"t", kIsState},
                                                                {"trail_three", kIsState},
                                                                {"enSuelo", kIsState},
                                                                {"error", kIsState},
                                                                {"trailWidth", kIsForeign},
                                                                {"trailLength", kIsForeign}});

  struct State {
    static constexpr std::string_view kNow = "Its position and velocity, as other objects give them.";

    explicit State(const LiveObject& live);

    std::vector<bool> triggered;
    Vec3 position{};
    Vec3 velocity{};
    double time = 0;
    bool on_ground = false;
    std::optional<std::string> error;
    std::vector<Vec3> trail;

    static void outputs(auto list) {
      list(ItemFlags<State>{"events", "triggered", &State::triggered},
           output("curr_fis", &State::position, "Its position, [x, y, z]."),
           output("curr_vel", &State::velocity, "Its velocity, [x, y, z]."),
           output("t", &State::time, "Its own time."),
           output("enSuelo", &State::on_ground, "Whether it touches the ground."),
           output("error", &State::error, "Why it was stopped, if it was."),
           output("trail_three", &State::trail, "Its last positions, one a tick, oldest first."));
    }
  };

  bool is_driven() const { return massless && kinematic_mode.has_value(); }

  void complete(const physics::Engine& engine) const;
  std::uint64_t step_work(const ForceLaw& law) const;
  Cost cost() const;
  static bool overlaps(const LiveObject& live, const Rect& area);
  static void describe(Packer& out, const Appearance& appearance);

  friend bool operator==(const Particle&, const Particle&) = default;
};

}  // namespace weft::world

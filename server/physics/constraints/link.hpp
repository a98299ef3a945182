#pragma once

#include <array>
#include <vector>

#include "physics/constraints/link_ends.hpp"
#include "physics/constraints/wrapped_link.hpp"

// One link in the LinkSolver, and its part in a solve.
namespace weft::physics {

class Chain;

struct LinkStiffness {
  double xx = 0;
  double xy = 0;
  double yy = 0;

  Vec2 operator*(Vec2 v) const { return {xx * v.x + xy * v.y, xy * v.x + yy * v.y}; }
};

// What a link with an end away from a centre of mass has for each of its ends.
struct LinkArm {
  LinkEnd end;
  // In the world's axes.
  Vec2 arm;
  // How far the end moves for each radian that the solve turns its body.
  Vec2 lever;
  double spin = 0;
  // As a link's.
  double geometric_stiffness = 0;
};

// Impulses are in kilogram metres a substep, so that dividing one by a mass gives a change of step.
struct Link {
  // A link shorter than this has no direction, and holds its ends together both ways.
  static constexpr double kPivotMetres = 1e-3;
  // Only this much of a stretch creeps, so that a load cannot draw a rope out.
  static constexpr double kSlightStrain = 4e-4;
  // In radians a substep. A link that turns faster gains energy from SHAKE, so it is braked.
  static constexpr double kFreeSwing = 0.03;
  // A link or an arm that turns by this many radians in a substep is solved along its new direction.
  static constexpr double kMostSwing = 0.2;
  // Strains at which a link starts to yield and stops. They differ, or rounding would keep switching it. A
  // member of a truss bears much at the second, and has its own.
  static constexpr double kYieldStrain = -1e-4;
  static constexpr double kTautStrain = 1e-6;
  static constexpr double kTautMemberStrain = 1e-10;
  // In radians. Of three links in compression one leans one way and two the other, so the rope does not
  // drift.
  static constexpr double kBucklingLean = 1e-4;
  // Added to a length that may be zero before dividing by it.
  static constexpr double kTinyMetres = 1e-30;
  // A link that would have to push harder than this share of its mass times its length gives way like a
  // spring instead. Held rigid, it would buckle further in one substep than the solve can follow.
  static constexpr double kMostPush = 0.25;
  // Beyond the links' work, a solve may add the energy that this speed is to its whole net, in m/s.
  static constexpr double kSpareSpeed = 0.3;

  std::array<Slot, 2> slots{};
  // Its ends' columns in its net, in order, and its entry in the pattern. For an end that nothing moves
  // they are one past the last.
  std::array<std::uint32_t, 2> columns{};
  std::uint32_t entry = 0;
  // One of a rope's links, or else a joint.
  std::uint32_t index = 0;
  Body* body = nullptr;
  ObjectId joint_id = 0;
  Joint* joint = nullptr;
  // Two, or none.
  std::vector<LinkArm> arms;
  // If its net is one.
  Chain* chain = nullptr;
  // In a substep in which it is not straight.
  WrappedLink* wrapped = nullptr;
  double rest = 0;
  double reduced_mass = 0;
  // Stretch for each unit of impulse: its material's, and what the settings add.
  double elasticity = 0;
  double softness = 0;
  bool is_string = false;
  // A rod or a string in a net with a loop.
  bool is_member = false;
  // A `link` object, or one of a rope with a `k`: it stretches by its elasticity under any load.
  bool obeys_hooke = false;
  bool broken = false;
  bool is_pivot = false;
  bool yielding = false;
  // Whether `direction` is that of the start of the substep.
  bool keeps_direction = false;

  // The share of a slight stretch that stays through a substep, or for a spring that of any.
  double creep = 0;
  // What resists its turning against its neighbours, in substeps of its tension.
  double bend_damping = 0;
  double compliance = 0;
  RestLengthOffset* stored_offset = nullptr;
  double rest_offset = 0;
  // How much its drive has shortened it for this pass, and the sum of what that has taken beyond its
  // strength.
  double driven_step = 0;
  double overload = 0;
  // The most that it bears in a tick; then over the tick so far, over the substep, and in the last pass.
  double breaking_impulse = 0;
  double total_impulse = 0;
  double substep_impulse = 0;
  double impulse = 0;
  // Each resists the link's turning within a substep; see `revise` and `linearise`.
  double geometric_stiffness = 0;
  double brake = 0;

  Vec2 direction;
  double length = 0;
  // How much too long the link is, and is about to be, and how far it is about to turn.
  double stretch = 0;
  double error = 0;
  double swing = 0;
  LinkStiffness stiffness;

  double rest_length() const { return std::max(0.0, rest + rest_offset); }
  bool is_slack() const { return broken || (yielding && is_string); }
  // For each unit of error, and of swing.
  double lengthwise_stiffness() const {
    return yielding ? std::min(1 / compliance, kMostPush * reduced_mass) : 1 / compliance;
  }
  double lateral_stiffness() const { return is_pivot ? 1 / compliance : geometric_stiffness + brake; }

  // Nothing is perfectly straight: without this lean, a rope dropped on its end would stand there.
  double buckling_lean() const { return index % 3 == 0 ? kBucklingLean : -kBucklingLean / 2; }

  // Each readies it for a solve. The first takes its span at the start of the substep, and that of the steps.
  void linearise(Vec2 start, Vec2 step);
  void linearise_wrapped(const SolverData& data);
  // Given its `impulse`, tells whether the solve assumed something that its result contradicts.
  // `lengthening` is what the solve added to its length, and is needed only if it is yielding.
  bool revise(double lengthening, const Points& points);
  // The solve has moved its second end by `change` against the first, and with that changed how far its arc
  // falls short of its tangent; those of its arms fall short by `missed`. Left for the next substep, that
  // would make the energy drift. Tells whether it matters.
  bool refine(Vec2 change, Vec2 missed);
  // Tells the Ledger of a joint's impulse.
  void report(const SolverData& data, Vec2 pull) const;

 private:
  void find_error(double start_length);
};

}  // namespace weft::physics

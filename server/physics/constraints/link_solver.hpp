#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/constraints/block_cholesky.hpp"
#include "physics/constraints/fold_damper.hpp"
#include "physics/constraints/link_ends.hpp"
#include "physics/constraints/wrapped_link.hpp"

namespace weft::physics {

// Solves the links of ropes, and rods, strings and fast springs, all together and directly.
//
// Relaxation passes a load along one link a pass, so a light rope under a heavy ball stretches and a truss
// sags. Here each link is a very stiff spring, as in XPBD (Macklin et al. 2016), and a sparse Cholesky
// factorisation gives the moves of all the points of a net of links at once. Solving for the moves, and not
// for the links' impulses, lets links be redundant and any number of them meet at a point.
class LinkSolver {
 public:
  void lay_out(const SolverData& data);
  void begin_tick(SolverData& data);
  void solve(SolverData& data);
  // After its last pass. It tears the ropes that are overstretched.
  void end_substep(SolverData& data);
  // Brings the joints' tension, lengths and breakage up to date.
  void end_tick(SolverData& data);

 private:
  // Of one link, and of one update of the factor, in one round of a solve; see TickMeter.
  static constexpr std::uint64_t kLinkWork = 60;
  static constexpr std::uint64_t kUpdateWork = 4;

  struct Symmetric {
    double xx = 0;
    double xy = 0;
    double yy = 0;

    Vec2 operator*(Vec2 v) const { return {xx * v.x + xy * v.y, xy * v.x + yy * v.y}; }
  };

  // What a link with an end away from a centre of mass has for each of its ends.
  struct Arm {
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
    std::vector<Arm> arms;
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
    Symmetric stiffness;
  };

  // Links that pass loads on to each other.
  struct Net {
    std::vector<Link> links;
    // The slots that move, by column.
    std::vector<Slot> slots;
    SparsePattern pattern;
    // The mass that a link may have to move.
    double load_mass = 0;
    bool has_arms = false;
    bool has_members = false;
  };

  // One net's solve in one pass, with two unknowns for each slot, or three if bodies turn.
  template <std::size_t N>
  class NetSolve;

  static std::vector<Link> links_of(const SolverData& data);
  template <class Visit>
  static void for_each_net(std::vector<Link> links, const SolverData& data, const Visit& visit);
  bool add_net(Net& net, const SolverData& data);
  void add_relaxed(Net net, const SolverData& data);
  static void begin_joint(Link& link, const Net& net, const SolverData& data);
  static void shrink_rest_offset(Link& link, const Net& net, const SolverData& data);
  static void damp_bending(std::span<const Link> links, Points& points);
  void drive(Link& link, const Net& net, const SolverData& data) const;
  void index_rope_links(const SolverData& data);
  static void wrap_placed_links(SolverData& data);
  void damp_folds(SolverData& data);
  // Before a substep's first pass, and after its last.
  void begin_wraps(SolverData& data);
  void end_wraps(SolverData& data);
  static void update_all_wraps(SolverData& data, bool stepped);

  std::vector<Net> nets_;
  // By their first slots.
  std::vector<Link*> rope_links_;
  // Their owners.
  std::vector<std::uint32_t> ropes_;
  FoldDamper fold_damper_;
  std::vector<WrappedLink> wrapped_;
  // By owner, and zero between substeps.
  std::vector<std::uint32_t> wraps_on_;
  BlockCholesky<2> moves_;
  BlockCholesky<3> moves_and_turns_;
  int substep_ = 0;
  int pass_ = 0;
};

}  // namespace weft::physics

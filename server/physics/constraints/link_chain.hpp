#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/constraints/link.hpp"
#include "physics/constraints/link_chain_kernels.hpp"

namespace weft::physics {

// A net whose links lie end to end, such as a rope with what it is tied to, or a pendulum.
//
// A link is *plain* while it has stiffness only along itself. While all are, their impulses are the solution
// of a tridiagonal system, which takes a fraction of the time of a net's factorisation, and the rest of the
// work on a rope's links is done in vectors. At the first link that is not, the chain gives up, and its net
// is solved like any other for the rest of the tick.
class Chain {
 public:
  // Null if they are no chain. `guarded_mass` is that of a net whose gain of energy is limited, and else 0.
  static std::unique_ptr<Chain> of(std::span<Link> links, double guarded_mass, const Points& points);

  // `slots` has one more than `links`, and goes the same way.
  Chain(std::vector<Link*> links, std::vector<Slot> slots, double guarded_mass, const Points& points);

  // After its links have begun it.
  void begin_tick();
  bool is_plain() const { return is_plain_; }
  // Moves the points and sets the links' `impulse`; or else gives up, and tells so with false.
  bool solve(SolverData& data, bool is_first_pass);
  void give_up();

 private:
  using Array = ChainArrays::Array;
  struct JointPlace {
    Link* link = nullptr;
    std::size_t index = 0;
    // -1 if it goes against the chain.
    double way = 1;
  };

  bool find_impulses(const SolverData& data);
  bool linearise(const JointPlace& joint, const Points& points);
  bool solve_system();
  // What the impulses add to the step of a point.
  Vec2 move_of(std::size_t point);

  std::vector<Link*> links_;
  std::vector<Slot> slots_;
  std::vector<JointPlace> joints_;
  // It has only a few `link` objects, for which the kernels would not pay.
  bool is_short_;
  ChainArrays arrays_;
  double guarded_mass_;
  double bend_damping_ = 0;
  bool is_plain_ = false;
};

}  // namespace weft::physics

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "physics/collision/contact.hpp"
#include "physics/constraints/block_cholesky.hpp"
#include "physics/constraints/fold_damper.hpp"
#include "physics/constraints/link.hpp"
#include "physics/constraints/link_chain.hpp"

namespace weft::physics {

// Solves the links of ropes, and rods, strings and fast springs, all together and directly.
//
// Relaxation passes a load along one link a pass, so a light rope under a heavy ball stretches and a truss
// sags. Here each link is a very stiff spring, as in XPBD (Macklin et al. 2016), and a sparse Cholesky
// factorisation gives the moves of all the points of a net of links at once. Solving for the moves, and not
// for the links' impulses, lets links be redundant and any number of them meet at a point. A Chain is a
// quicker way to the same result for the commonest net.
class LinkSolver {
 public:
  void lay_out(const SolverData& data);
  // `contacts` has all those on which links act.
  void begin_tick(SolverData& data, std::span<const Contact> contacts);
  void solve(SolverData& data);
  // After its last pass. It tears the ropes that are overstretched.
  void end_substep(SolverData& data);
  // Brings the joints' tension, lengths and breakage up to date.
  void end_tick(SolverData& data);

 private:
  // Of one link, and of one update of the factor, in one round of a solve; see TickMeter.
  static constexpr std::uint64_t kLinkWork = 60;
  static constexpr std::uint64_t kUpdateWork = 4;

  // Links that pass loads on to each other.
  struct Net {
    std::vector<Link> links;
    // Those of them that are `link` objects.
    std::vector<Link*> joints;
    // If the links lie end to end.
    std::unique_ptr<Chain> chain;
    // The slots that move, by column.
    std::vector<Slot> slots;
    SparsePattern pattern;
    // The mass that a link may have to move.
    double load_mass = 0;
    bool has_arms = false;
    bool has_members = false;
  };

  struct Rope {
    std::uint32_t owner = 0;
    // The least rest length of its links.
    double shortest = 0;
  };

  // One net's solve in one pass, with two unknowns for each slot, or three if bodies turn.
  template <std::size_t N>
  class NetSolve;

  static std::vector<Link> links_of(const SolverData& data);
  template <class Visit>
  static void for_each_net(std::vector<Link> links, const SolverData& data, const Visit& visit);
  bool add_net(Net& net, const SolverData& data);
  void add_relaxed(Net net, const SolverData& data);
  void solve(Net& net, SolverData& data);
  static void begin_joint(Link& link, const Net& net, const SolverData& data);
  static void shrink_rest_offset(Link& link, const Net& net, const SolverData& data);
  static void damp_bending(std::span<const Link> links, Points& points);
  void drive(Link& link, const Net& net, const SolverData& data) const;
  void index_rope_links(const SolverData& data);
  static void wrap_placed_links(SolverData& data);
  void give_up_folded_chains(const SolverData& data, std::span<const Contact> contacts);
  void damp_folds(SolverData& data);
  void tear_ropes(SolverData& data);
  // Before a substep's first pass, and after its last.
  void begin_wraps(SolverData& data);
  void end_wraps(SolverData& data);
  static void update_all_wraps(SolverData& data, bool stepped);

  std::vector<Net> nets_;
  // By their first slots.
  std::vector<Link*> rope_links_;
  std::vector<Rope> ropes_;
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

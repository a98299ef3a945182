#pragma once

#include <optional>

#include "physics/collision/contact_finder.hpp"

namespace weft::physics {

// Makes the contacts of pairs of parts.
class ContactFinder::Search {
 public:
  Search(ContactFinder& all, SolverData& data, int substeps_left, ContactList& list)
      : all_(all),
        data_(data),
        list_(list),
        ahead_{static_cast<float>(substeps_left), data.crowd > 0 ? 1 / data.crowd : 0} {}

  void collide_all(std::span<const BroadPhase::Pair> pairs);
  // Without this, a peg or a corner of a solid would slip between the points of a rope.
  void collide_corners(std::uint32_t index);
  // Of two parts of one rope, in order, or of one with itself.
  void collide_folds(std::uint32_t first, std::uint32_t second);
  // Last, gives each rope the corners that its links may wrap.
  void hand_over_corners();

 private:
  bool queue(const Brief& a, const Brief& b, PairQueues& queues) const;
  void collide_in_order(std::span<const BroadPhase::Pair> pairs);
  void collide_by_regions(std::span<const BroadPhase::Pair> pairs);
  // Gives the pairs of each.
  std::array<std::span<const BroadPhase::Pair>, Regions::kMost> cut_regions(
      std::span<const BroadPhase::Pair> pairs);
  // Of one region, on any thread. Gives the pairs that are not of two compact parts.
  std::vector<BroadPhase::Pair> collide_compact(std::span<const BroadPhase::Pair> pairs,
                                                ContactRange& made) const;

  static bool may_collide(const Part& a, const Part& b);
  bool may_be_joined(const Part& a, const Part& b) const;
  void collide(std::uint32_t first, std::uint32_t second);
  // A vertex of `a` against `b`, which has only one.
  void collide_convexes(const Part& a, std::uint32_t vertex, const Part& b);
  void collide_contours(std::uint32_t first, std::uint32_t second);
  // The points of a contour against a ball or a rigid body's part.
  void collide_points(const Part& contour, std::uint32_t index);
  // The points of `part` against the edges of another.
  void collide_edges(const Part& part, std::uint32_t index, std::optional<Vec2> parting);
  void collide_rigid(const Part& rigid, std::uint32_t rigid_index, const Part& contour,
                     std::uint32_t contour_index);

  template <class Wanted>
  void add_edges(const Vertex& vertex, const Part& part, const Wanted& wanted);
  // Each is of the edge between the vertices `a` and `b`.
  bool may_reach(const Vertex& vertex, std::uint32_t a, std::uint32_t b) const;
  void add_edge_from_outside(const Vertex& vertex, std::uint32_t a, std::uint32_t b);
  void add_exit(const Vertex& vertex, const Part& ring, std::optional<Vec2> parting);
  void add_edge(const Vertex& vertex, const Vertex& from, const Vertex& to, Vec2 side, bool is_exit);
  void add_crossings(const Part& part, std::uint32_t index);
  // Starts `edge_` for the points of one side against the edges of a part.
  void begin_edges(const Surface& surface, bool turns, bool wraps, const Part& edges);

  bool may_wrap(const Part& rope, const Part& other) const;
  // Lets the rope's link from the vertex `edge` wrap this corner, unless an edit has put it too deep in.
  bool add_corner(const Vertex& vertex, std::uint32_t edge);
  // Of the link from this vertex.
  std::span<Corner> wraps_of(const Vertex& from) const;
  // Each takes vertices of one rope. Neighbours are so near along it that they overlap in the tightest bend.
  bool are_neighbours(std::uint32_t one, std::uint32_t other) const;
  bool may_fold(std::uint32_t one, std::uint32_t other) const;
  bool is_threaded(const Part& part, std::uint32_t vertex, std::uint32_t a, std::uint32_t b) const;
  void add_folds(const Part& part, std::uint32_t index);

  // Tells the meter what has been done, and found, for these parts.
  void settle(Load load, std::uint32_t first, std::uint32_t second);
  std::span<const Vec2> positions(const Part& part) const {
    return {&all_.positions_[part.first], part.count};
  }
  bool is_filtered(const Vertex& vertex) const {
    return !filters_.empty() && CollisionFilters::covers(filters_, vertex.slot(), data_);
  }
  bool enters(const Part& part, std::uint32_t ring) const;
  // How often the edges at a vertex cross another part.
  int crossings(const Part& part, std::uint32_t vertex, const Part& other) const;

  ContactFinder& all_;
  SolverData& data_;
  ContactList& list_;
  Lookahead ahead_;
  std::span<const CollisionFilters::Filter> filters_;
  // What the edge contacts that are being made have in common.
  Contact edge_;
  bool edges_wrap_ = false;
  // With their ropes' owners.
  std::vector<std::pair<std::uint32_t, Corner>> corners_;
  // Since the meter was last told.
  std::uint64_t work_ = 0;
  std::uint64_t heaviest_ = 0;
  std::size_t found_ = 0;
  std::size_t pair_bytes_ = 0;
};

// Sorts the overlap of a new contact into what load caused and what an edit did. Where no link acts, its
// stored load tells that.
inline void split_overlap(Contact& contact, const Points& points) {
  if (contact.is_unlinked()) return;
  const float other =
      std::max(points.load_overlap[contact.b], contact.is_edge() ? points.load_overlap[contact.c] : 0);
  contact.edit_overlap =
      std::max(contact.manifold.depth() - std::min(points.load_overlap[contact.a], other), 0.0F);
}

}  // namespace weft::physics

#pragma once

#include <array>
#include <span>
#include <vector>

#include "physics/collision/contact.hpp"

namespace weft::physics {

// Four corners of a convex part, and their normals. A part that has too few repeats them.
struct CornerQuads {
  static constexpr std::uint32_t kCount = 4;
  using Floats = Lanes<float, kCount>;

  Floats x{};
  Floats y{};
  Floats normal_x{};
  Floats normal_y{};
};
static_assert(ConvexPart::kMostCorners == std::size_t{2} * CornerQuads::kCount);

// A ball or a rigid body's part, as it is at a search. The kernel reads it quad by quad.
struct CompactPart {
  // As in Contact. Each is such that a bitwise `and` with the other side's gives the contact's.
  struct Flags {
    Pairing pairing = Pairing::convexes;
    Freedom freedom = Freedom::lone;
    bool turns_a = true;
    bool turns_b = true;
  };

  // About its slot. A disc has its `parting_way` for a normal.
  CornerQuads corners;

  Vec2f middle;
  // From the middle to its farthest place, and as in Convex.
  float outer_radius = 0;
  float radius = 0;

  // As in Points.
  Vec2f base;
  Vec2f moved;

  Vec2f step;
  float spin = 0;
  // As in Contact, but negative if contacts do not turn it.
  float size = 0;

  // As in Points, and the low half of its key.
  float reach = 0;
  float margin = 0;
  float lever = 0;
  std::uint32_t key = 0;

  Surface surface;

  Slot slot = 0;
  // In the NarrowPhase.
  std::uint32_t convex = kNoIndex;
  Flags as_a;
  Flags as_b;

  // Only of a part with more than four.
  CornerQuads more_corners;
};

// How many corners of each side the kernel looks at, in each of its forms.
inline constexpr std::array<std::pair<std::uint32_t, std::uint32_t>, 7> kPairForms{
    {{1, 1}, {1, 4}, {1, 8}, {2, 2}, {4, 4}, {4, 8}, {8, 8}}};

// Pairs of compact parts of one form, each by its offset. The one with fewer corners is `a`.
struct PairQueue {
  static constexpr std::size_t kMost = 128;

  std::array<Offset, kMost> a{};
  std::array<Offset, kMost> b{};
  std::size_t count = 0;
};

// Of a search. What falls together in a crowd could each reach dozens of others if it alone were stopped, so
// there such a stop counts for only so many times a contact's size.
struct Lookahead {
  float substeps = 0;
  float most_stopped_sizes = 0;
};

namespace kernels {

// Writes the contacts of those that can meet, all but their terms, and tells how many. It needs room for one
// more than there are pairs.
std::size_t make_contacts(const PairQueue& pairs, std::size_t form, const CompactPart* parts, Lookahead ahead,
                          Contact* contacts);

}  // namespace kernels

// The balls and the parts of the rigid bodies that no link acts on.
class CompactParts {
 public:
  void clear() {
    outlines_.clear();
    more_corners_.clear();
    parts_.clear();
  }
  // Gives its index. The corners and normals are in its slot's own axes; a ball has one, at the origin.
  std::uint32_t add(const CompactPart& part, std::span<const Vec2f> corners, std::span<const Vec2f> normals);

  // Puts a part where its slot is now, and gives its box within the slot's envelope.
  Rect pose(std::uint32_t index, const Points& points);

  const CompactPart* data() const { return parts_.data(); }

 private:
  // In its slot's own axes.
  struct Outline {
    CornerQuads corners;
    // In `more_corners_`.
    std::uint32_t more = kNoIndex;
    Vec2f middle;
  };

  std::vector<Outline> outlines_;
  std::vector<CornerQuads> more_corners_;
  std::vector<CompactPart> parts_;
};

// Makes the contacts of compact parts, many of one form at a time.
class PairQueues {
 public:
  void clear() {
    for (PairQueue& queue : queues_) queue.count = 0;
  }

  // Each side is given with its number of corners. Tells whether it is time to `make_contacts`.
  [[gnu::always_inline]] bool add(const CompactParts& parts, std::uint32_t a, std::uint32_t a_corners,
                                  std::uint32_t b, std::uint32_t b_corners) {
    // By the corners of each, the first form that has enough.
    static constexpr auto kForms = [] {
      std::array<std::array<std::uint8_t, ConvexPart::kMostCorners + 1>, ConvexPart::kMostCorners + 1>
          forms{};
      for (std::uint32_t more = 1; more < forms.size(); ++more) {
        for (std::uint32_t fewer = 1; fewer <= more; ++fewer) {
          std::uint8_t form = 0;
          while (kPairForms[form].first < fewer || kPairForms[form].second < more) ++form;
          forms[fewer][more] = forms[more][fewer] = form;
        }
      }
      return forms;
    }();
    PairQueue& queue = queues_[kForms[a_corners][b_corners]];
    // Which has fewer cannot be foreseen, so this has no branch.
    const std::uint32_t swapped = (a ^ b) * static_cast<std::uint32_t>(b_corners < a_corners);
    prefetch(parts.data() + b, offsetof(CompactPart, more_corners) / kLineBytes + 1);
    queue.a[queue.count] = offset_of<CompactPart>(a ^ swapped);
    queue.b[queue.count] = offset_of<CompactPart>(b ^ swapped);
    return ++queue.count == PairQueue::kMost;
  }

  // Each is of the queues that have at least so many pairs. The second empties them as
  // `kernels::make_contacts` does.
  std::size_t size(std::size_t least) const;
  std::size_t make_contacts(const CompactParts& parts, std::size_t least, Lookahead ahead, Contact* contacts);

 private:
  std::array<PairQueue, kPairForms.size()> queues_;
};

}  // namespace weft::physics

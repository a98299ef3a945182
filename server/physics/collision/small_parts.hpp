#pragma once

#include <array>
#include <vector>

#include "physics/collision/contact.hpp"
#include "physics/footprint.hpp"

namespace weft::physics {

// Measures the new contacts of balls, discs, capsules, triangles and boxes, many at a time.
class SmallParts {
 public:
  void clear() {
    outlines_.clear();
    counts_.clear();
    parts_.clear();
  }
  // Gives its index. A ball has one corner, at the origin.
  std::uint32_t add(std::span<const Vec2f> corners, std::span<const Vec2f> normals, float outer_radius,
                    float radius, float size, bool turns);

  // Puts a part where its slot is now, and gives the box round its corners, about that slot.
  std::pair<Vec2f, Vec2f> pose(std::uint32_t index, const Points& points, const Anchor& middle);

  // If only one of the two is a disc, it is `a`.
  [[gnu::always_inline]] void queue(std::uint32_t contact, std::uint32_t a, std::uint32_t b) {
    using enum PairForm;
    // By the corners of each, from 1 to 4.
    static constexpr std::array<std::array<PairForm, 4>, 4> kForms{
        {{discs, disc_polygon, disc_polygon, disc_polygon},
         {polygons, capsules, polygons, polygons},
         {polygons, polygons, polygons, polygons},
         {polygons, polygons, polygons, polygons}}};
    Queue& queue = queues_[static_cast<std::size_t>(kForms[counts_[a] - 1][counts_[b] - 1])];
    const std::size_t lane = queue.count++ % kBlock;
    if (lane == 0) queue.batches.emplace_back();
    PairBatch& batch = queue.batches.back();
    batch.a[lane] = a * kQuadsIn<SmallPart>;
    batch.b[lane] = b * kQuadsIn<SmallPart>;
    batch.manifold[lane] = contact * kQuadsIn<Contact>;
  }
  // Those that are queued, for the motion of so many substeps.
  void measure(ContactList& list, float substeps);

  std::size_t bytes() const;

 private:
  // In its slot's own axes.
  struct Outline {
    std::array<Lanes<float, SmallPart::kCorners>, 2> corners;
    std::array<Lanes<float, SmallPart::kCorners>, 2> normals;
  };
  struct Queue {
    std::vector<PairBatch> batches;
    std::size_t count = 0;
  };

  std::vector<Outline> outlines_;
  std::vector<std::uint8_t> counts_;
  std::vector<SmallPart> parts_;
  // By PairForm.
  std::array<Queue, 4> queues_;
};

}  // namespace weft::physics

// Links that lie end to end are solved in a way of their own, which must agree with that of any other net.

#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

// Where a rope's points are after it has swung for a second. A slack string from its middle pulls on nothing,
// but makes three links meet.
std::vector<Vec2> swung_rope(const Rope& definition, int iterations, bool has_branch) {
  Lab lab({.iterations = iterations});
  const ObjectId rope = lab.add(definition);
  const ObjectId peg = lab.add(Ball{.at = {-7, 8}, .pinned = true});
  if (has_branch) lab.add(Link{.a = {rope, 10}, .b = {peg}, .type = LinkType::string, .length = 20});
  lab.run(60);
  return lab.places(rope);
}

TEST(Chains, MoveAsOtherNetsDo) {
  const std::vector<Rope> ropes{{.from = {0, 8}, .to = {1.5, 4.5}},
                                {.from = {0, 8}, .to = {-2, 4}, .points = 62},
                                {.from = {0, 8}, .to = {1.5, 4.5}, .k = 200}};
  for (const Rope& rope : ropes) {
    for (const int iterations : {1, 3}) {
      const std::vector<Vec2> chain = swung_rope(rope, iterations, false);
      const std::vector<Vec2> net = swung_rope(rope, iterations, true);
      EXPECT_GT(distance(chain.front(), rope.from) + distance(chain.back(), rope.to), 1);
      for (std::size_t i = 0; i < chain.size(); ++i) EXPECT_LT(distance(chain[i], net[i]), 1e-4) << i;
    }
  }
}

}  // namespace
}  // namespace weft::world

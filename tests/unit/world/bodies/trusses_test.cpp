#include <cmath>
#include <numbers>

#include "core/random.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

// Balls and rods, and what the textbook says of them.
class TrussLab : public Lab {
 public:
  using Lab::Lab;

  struct Node {
    Vec2 at;
    double mass = 0;
    bool pinned = false;
    ObjectId id = 0;
  };
  struct Member {
    std::size_t a = 0;
    std::size_t b = 0;
    ObjectId id = 0;
  };
  std::vector<Node> nodes;
  std::vector<Member> members;

  std::size_t node(Vec2 at, double mass = 0.06, bool pinned = false) {
    nodes.push_back({at, mass, pinned, add(Ball{.at = at, .radius = 0.05, .mass = mass, .pinned = pinned})});
    return nodes.size() - 1;
  }
  ObjectId member(std::size_t a, std::size_t b, Link link = {}) {
    link.a = {nodes[a].id};
    link.b = {nodes[b].id};
    return members.emplace_back(Member{a, b, add(link)}).id;
  }

  // Square bays of 1 m from this corner. Node 2i is at the bottom and 2i + 1 above it; `load` is at the
  // bottom.
  void girder(Vec2 corner, std::size_t bays, std::size_t loaded, double load, bool pinned, bool crossed) {
    for (std::size_t i = 0; i <= bays; ++i) {
      const Vec2 at = corner + Vec2{static_cast<double>(i), 0};
      node(at, i == loaded ? load : 0.06, pinned && (i == 0 || i == bays));
      node(at + Vec2{0, 1});
      member(2 * i, 2 * i + 1);
      if (i == 0) continue;
      member(2 * i - 2, 2 * i);
      member(2 * i - 1, 2 * i + 1);
      member(2 * i - 2, 2 * i + 1);
      if (crossed) member(2 * i - 1, 2 * i);
    }
  }

  double tension(ObjectId link) const { return engine().joint(link).tension; }
  double sag() const {
    double most = 0;
    for (const Node& each : nodes) most = std::max(most, distance(at(each.id), each.at));
    return most;
  }

  // By the direct stiffness method, for members of one material and section.
  std::vector<double> textbook_tensions() const {
    const std::size_t size = 2 * nodes.size();
    std::vector<std::vector<double>> rows(size, std::vector<double>(size + 1));
    const auto each_term = [&](const Member& member, const auto& use) {
      const Vec2 span = nodes[member.b].at - nodes[member.a].at;
      const Vec2 n = span / length(span);
      for (const auto& [i, factor] : {std::pair(2 * member.a, -n.x),
                                      {2 * member.a + 1, -n.y},
                                      {2 * member.b, n.x},
                                      {2 * member.b + 1, n.y}}) {
        if (!nodes[i / 2].pinned) use(i, factor, length(span));
      }
    };
    for (const Member& member : members) {
      each_term(member, [&](std::size_t i, double first, double metres) {
        each_term(member,
                  [&](std::size_t k, double second, double) { rows[i][k] += first * second / metres; });
      });
    }
    for (std::size_t i = 0; i < size; ++i) {
      if (nodes[i / 2].pinned) rows[i][i] = 1;
      if (i % 2 == 1) rows[i][size] = -9.81 * nodes[i / 2].mass;
    }
    for (std::size_t i = 0; i < size; ++i) {
      for (std::size_t r = 0; r < size; ++r) {
        const double factor = r == i ? 0 : rows[r][i] / rows[i][i];
        for (std::size_t c = i; factor != 0 && c <= size; ++c) rows[r][c] -= factor * rows[i][c];
      }
    }
    std::vector<double> tensions;
    for (const Member& member : members) {
      double& sum = tensions.emplace_back();
      each_term(member, [&](std::size_t i, double factor, double metres) {
        sum += factor * rows[i][size] / rows[i][i] / metres;
      });
    }
    return tensions;
  }

  void expect_textbook_tensions() const {
    const std::vector<double> right = textbook_tensions();
    // The textbook leaves out that a truss bends, which loads its idle members a little.
    const double bending = 1e-4 * std::ranges::max(right);
    for (std::size_t i = 0; i < members.size(); ++i)
      EXPECT_NEAR(tension(members[i].id), right[i], 0.005 * std::abs(right[i]) + bending) << "member " << i;
  }
};

TEST(Trusses, WithLightJointsCarryAHeavyLoadAsTheTextbookSays) {
  for (const auto& [bays, load] : {std::pair(12U, 100.0), {4U, 50.0}, {12U, 10'000.0}}) {
    for (const bool crossed : {false, true}) {
      for (const int substeps : {4, 32}) {
        SCOPED_TRACE(::testing::Message() << bays << " " << load << " " << crossed << " " << substeps);
        TrussLab lab({.substeps = substeps});
        lab.girder({-6.1, 4.3}, bays, bays / 2, load, true, crossed);
        ASSERT_TRUE(lab.falls_asleep(3));
        EXPECT_LT(lab.sag(), 1e-4);
        lab.expect_textbook_tensions();
      }
    }
  }
}

TEST(Trusses, AreTheSameFarFromTheOriginAndWithMoreIterations) {
  TrussLab lab({.iterations = 4, .bounds = {{880, 880}, {920, 920}}});
  lab.girder({900.1, 900.3}, 6, 2, 100, true, true);
  ASSERT_TRUE(lab.falls_asleep(3));
  lab.expect_textbook_tensions();
}

TEST(Trusses, ThreeRodsToOneWeightShareItByTheirLengths) {
  TrussLab lab;
  const std::size_t weight = lab.node({0, 4}, 10);
  for (const double x : {-1, 0, 1}) lab.member(lab.node({x, 5}, 1, true), weight);
  ASSERT_TRUE(lab.falls_asleep(3));
  EXPECT_NEAR(lab.tension(lab.members[1].id), 98.1 / (1 + std::sqrt(0.5)), 0.01);
}

TEST(Trusses, StandOnTheFloor) {
  for (const double load : {1.0, 100.0}) {
    TrussLab lab;
    lab.girder({-2, 1.05}, 4, 2, load, false, false);
    const std::size_t first_foot = lab.node({-2, 0.05});
    const std::size_t second_foot = lab.node({2, 0.05});
    const ObjectId leg = lab.member(first_foot, 0);
    const ObjectId strut = lab.member(first_foot, 2);
    lab.member(second_foot, 8);
    lab.member(second_foot, 6);
    ASSERT_TRUE(lab.falls_asleep(20)) << load;
    EXPECT_LT(lab.sag(), 0.005);
    // Friction decides how the two share it.
    const double half_weight = 9.81 * (load + 9 * 0.06) / 2;
    EXPECT_NEAR(-lab.tension(leg) - lab.tension(strut) * std::sqrt(0.5), half_weight, 0.02 * half_weight);
  }
}

TEST(Trusses, OfTwoCrossedStringsOneGoesSlack) {
  TrussLab lab;
  const std::array corners{lab.node({0, 4}, 1, true), lab.node({0, 5}, 1, true), lab.node({1, 5}),
                           lab.node({1, 4}, 20)};
  for (std::size_t i = 1; i < 4; ++i) lab.member(corners[i], corners[(i + 1) % 4]);
  const ObjectId taut = lab.member(corners[1], corners[3], {.type = LinkType::string});
  const ObjectId slack = lab.member(corners[0], corners[2], {.type = LinkType::string});
  ASSERT_TRUE(lab.falls_asleep(3));
  EXPECT_NEAR(lab.tension(taut), 20.06 * 9.81 * std::numbers::sqrt2, 0.1);
  EXPECT_EQ(lab.tension(slack), 0);
}

TEST(Trusses, PassTheLoadOfABrokenMemberToTheOthers) {
  TrussLab lab;
  lab.girder({-2, 4}, 4, 2, 50, true, true);
  const ObjectId weak = lab.member(1, 4, {.break_force = 20});
  ASSERT_TRUE(lab.falls_asleep(3));
  EXPECT_TRUE(lab.engine().joint(weak).broken);
  lab.members.pop_back();
  lab.expect_textbook_tensions();
}

TEST(Trusses, TakeAMembersNewLengthGentlyOrWaitIfTheyCannot) {
  for (const bool crossed : {false, true}) {
    TrussLab lab;
    const std::array corners{lab.node({0, 4}, 1, true), lab.node({1, 4}, 1, true), lab.node({1, 5}, 5),
                             lab.node({0, 5})};
    for (std::size_t i = 1; i < 4; ++i) lab.member(corners[i], corners[(i + 1) % 4]);
    if (crossed) lab.member(corners[1], corners[3]);
    const ObjectId jack = lab.member(corners[0], corners[2], {.length = 1.2});
    const ObjectId top = lab.nodes[corners[2]].id;
    lab.run(60, [&] { ASSERT_LT(lab.top_speed(top), 4); });
    EXPECT_TRUE(lab.falls_asleep(5)) << crossed;
    EXPECT_NEAR(distance(lab.at(top), {0, 4}), crossed ? std::numbers::sqrt2 : 1.2, 1e-3);
    EXPECT_LT(std::abs(lab.tension(jack)), 1000 * 5.06);
  }
}

TEST(Trusses, SwingAsOneBodyAndKeepTheirEnergy) {
  TrussLab lab(Lab::undamped());
  lab.girder({0, 5}, 3, 3, 10, false, true);
  lab.set_pinned({lab.nodes[0].id}, true);
  const double energy = lab.total_energy();
  lab.run(1200, [&] {
    ASSERT_NEAR(lab.total_energy(), energy, 0.5);
    ASSERT_NEAR(distance(lab.at(lab.nodes[7].id), {0, 5}), std::sqrt(10.0), 1e-4);
  });
}

TEST(Trusses, AnUnbracedFrameFoldsWithoutGainingEnergy) {
  for (const int substeps : {1, 4, 32}) {
    TrussLab lab({.substeps = substeps});
    const std::size_t top = lab.node({0.13, 7}, 500);
    for (const double x : {-0.5, 0.5}) {
      const std::size_t knee = lab.node({x, 6}, 0.01);
      lab.member(lab.node({x, 5}, 1, true), knee);
      lab.member(knee, top);
    }
    const double energy = lab.total_energy();
    lab.run(600, [&] { ASSERT_LT(lab.total_energy(), energy + 100) << substeps; });
    EXPECT_LT(lab.at(lab.nodes[top].id).y, 5) << substeps;
  }
}

TEST(Trusses, AWheelOfManySpokesIsSolvedDirectly) {
  constexpr std::size_t kSpokes = 400;
  TrussLab lab({.substeps = 4, .bounds = {{-20, -20}, {20, 20}}});
  const std::size_t hub = lab.node({0, 0}, 1000);
  for (std::size_t i = 0; i < kSpokes; ++i) {
    const double angle = 2 * std::numbers::pi * static_cast<double>(i) / kSpokes;
    lab.member(hub, lab.node(Vec2{std::cos(angle), std::sin(angle)} * 10, 0.06, i % 200 == 0));
  }
  for (std::size_t i = 0; i < kSpokes; ++i) lab.member(1 + i, 1 + (i + 1) % kSpokes);
  lab.run(60);
  EXPECT_LT(lab.sag(), 0.005);
}

// No order keeps the factor of a random graph sparse.
TEST(Trusses, TooTangledToFactorAreRelaxed) {
  constexpr std::uint32_t kNodes = 400;
  TrussLab lab;
  Random random(1);
  for (std::uint32_t i = 0; i < kNodes; ++i) {
    const std::uint32_t row = i / 20;
    lab.node({0.2 * (i % 20), 8 - 0.2 * row}, 0.06, row == 0);
  }
  for (std::uint32_t i = 0; i < 5 * kNodes; ++i)
    lab.member(i % kNodes, (i + 1 + random.below(kNodes - 1)) % kNodes);
  lab.run(30);
  EXPECT_LT(lab.sag(), 0.01);
}

TEST(Trusses, GoOnBitForBitFromASave) {
  TrussLab lab;
  lab.girder({0, 2}, 3, 3, 10, false, true);
  lab.member(lab.node({0, 5}, 1, true), 1, {.type = LinkType::string, .length = 2.5});
  for (int round = 0; round < 4; ++round) {
    Lab twin(World::load(lab.save()));
    lab.run(25);
    twin.run(25);
    ASSERT_EQ(twin.hash(), lab.hash()) << round;
  }
}

}  // namespace
}  // namespace weft::world

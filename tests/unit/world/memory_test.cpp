#include <malloc.h>

#include <functional>

#include "core/memory_budget.hpp"
#include "support/refusals.hpp"
#include "world/bodies/lab.hpp"

namespace weft::world {
namespace {

using testing::refuses;

std::size_t heap_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

// The i-th of a grid of places, 0.3 m apart.
Vec2 grid_place(int i) {
  const int row = i / 50;
  return {-7.5 + 0.3 * (i % 50), 0.15 + 0.3 * row};
}

struct Filling {
  std::string name;
  int count = 0;
  std::function<Definition(int)> make;
};

std::vector<Filling> fillings() {
  const auto particle = [](int /*i*/) {
    return Particle{
        .fx = "-x * sin(t) + 2 * vx", .forces = {{"drag", {"-vx", "-vy", "-vz"}}}, .events = {{}}};
  };
  return {
      {"cloth", 1,
       [](int) {
         return Cloth{{-4, 8}, {4, 2}, 150, 150};
       }},
      {"strip", 1,
       [](int) {
         return Cloth{{-7, 8}, {7, 7.9}, 3000, 2, ClothPins::edge};
       }},
      {"scraps", 300,
       [](int i) {
         return Cloth{grid_place(i), grid_place(i) + Vec2{0.1, 0.1}};
       }},
      {"ropes", 10,
       [](int i) {
         return Rope{{-7, 1 + 0.5 * i}, {7, 1 + 0.5 * i}, 520};
       }},
      {"strings", 500,
       [](int i) {
         return Rope{grid_place(i), grid_place(i) + Vec2{0.1, 0}};
       }},
      {"pile", 1100,
       [](int i) {
         return Ball{grid_place(i), 0.15};
       }},
      {"blobs", 200, [](int i) { return SoftBody{.at = grid_place(i), .radius = 0.13}; }},
      {"bodies", 1100,
       [](int i) {
         return RigidBody{.at = grid_place(i), .size = {0.3, 0.3}};
       }},
      {"stars", 300,
       [](int i) {
         RigidBody star{.at = grid_place(i), .shape = BodyShape::polygon};
         for (int k = 0; k < 24; ++k)
           star.points.push_back(exact::direction(exact::radians(15 * k)) * (k % 2 == 0 ? 0.15 : 0.06));
         return star;
       }},
      {"compounds", 300,
       [](int i) {
         RigidBody row{.at = grid_place(i), .shape = BodyShape::compound};
         for (int k = 0; k < 8; ++k) row.parts.push_back({.at = {0.03 * k - 0.1, 0}, .size = {0.03, 0.2}});
         return row;
       }},
      {"boxes", 1100, [](int i) { return Box{grid_place(i)}; }},
      {"links", 1100,
       [](int i) {
         return i < 2 ? Definition(Ball{grid_place(i * 9)}) : Link{{1, 0}, {2, 0}};
       }},
      {"hinges", 1100,
       [](int i) {
         return i < 1 ? Definition(RigidBody{.at = {0, 4}}) : Joint{.a = {{1}}};
       }},
      {"motors", 1100,
       [](int i) {
         return i < 1
                    ? Definition(RigidBody{.at = {0, 4}})
                    : Joint{.a = {{1}}, .motor_speed = "10 * sin(t)", .motor_max = 1, .keys = Keys{"d", "a"}};
       }},
      {"forces", 1100,
       [](int i) {
         return i < 1 ? Definition(Ball{.at = {0, 4}}) : Force{.on = {1}, .fx = "-x / 1000"};
       }},
      {"muscles", 1100,
       [](int i) {
         return i < 2 ? Definition(Ball{grid_place(i * 9)})
                      : Link{.a = {1}, .b = {2}, .drive = "2.7 + sin(t)"};
       }},
      {"truss", 3000,
       [](int i) -> Definition {
         if (i < 600) return Ball{.at = grid_place(i), .radius = 0.05, .rolls = true};
         const auto from = static_cast<ObjectId>(i % 540 + 1);
         const std::array<ObjectId, 5> neighbours{1, 2, 49, 50, 51};
         return Link{{from, 0, Vec2{0.01, 0}},
                     {from + neighbours.at(static_cast<std::size_t>(i - 600) / 540)}};
       }},
      {"emitters", 20, [](int i) { return Emitter{.at = grid_place(i), .rate = 3000}; }},
      {"volcano", 1, [](int) { return Volcano{.max_particles = 20'000}; }},
      {"water", 1,
       [](int) {
         return Water{.from = {-8, 0}, .to = {4.5, 4}};
       }},
      {"particles", 300, particle},
      {"labels", 500,
       [](int i) {
         return Label{grid_place(i), std::string(900, 'a')};
       }},
  };
}

TEST(WorldMemory, TheEstimateIsALittleAboveTheHeap) {
  Lab().add(Ball{.at = {0, 1}});
  for (const Filling& filling : fillings()) {
    const std::size_t before = heap_in_use();
    Lab lab;
    for (int i = 0; i < filling.count; ++i) lab.add(filling.make(i));
    lab.run(5);
    if (heap_in_use() == before) GTEST_SKIP() << "a sanitizer has replaced the allocator";
    const double ratio =
        static_cast<double>(lab.memory_bytes()) / static_cast<double>(heap_in_use() - before);
    EXPECT_GE(ratio, 1) << filling.name;
    EXPECT_LE(ratio, 1.8) << filling.name;
  }
}

TEST(WorldMemory, ARemovalGivesBackTheSolversArrays) {
  const std::size_t before = heap_in_use();
  Lab lab;
  const std::size_t empty = lab.memory_bytes();
  const ObjectId cloth = lab.add(Cloth{{-4, 8}, {4, 2}, 150, 150});
  lab.run(1);
  lab.remove(cloth);
  EXPECT_EQ(lab.memory_bytes(), empty);
  EXPECT_LT(heap_in_use(), before + 2 * empty);
}

TEST(WorldMemory, GrowthPastTheBudgetIsRefusedAndChangesNothing) {
  Lab lab;
  const Cloth large{{-4, 8}, {4, 2}, 150, 150};
  const ObjectId emitter = lab.add(Emitter{});
  const ObjectId cloth = lab.add(large);
  const Bytes saved = lab.save();
  const std::vector<ObjectImage> images = lab.images(cloth);
  lab.remove(cloth);
  const std::uint64_t hash = lab.hash();
  const std::size_t bytes = lab.memory_bytes();

  const auto budget = std::make_shared<MemoryBudget>(2U << 20U);
  const std::vector<std::function<void()>> growths{[&] { lab.add(large); },
                                                   [&] { lab.change(emitter, {Emitter{.rate = 90'000}}); },
                                                   [&] { lab.restore(images); }, [&] { World::load(saved); }};
  for (const auto& grow : growths) {
    const MemoryScope scope(budget);
    EXPECT_THAT(grow, refuses(ErrorCode::over_limit, "memory"));
    EXPECT_EQ(lab.hash(), hash);
    EXPECT_EQ(lab.memory_bytes(), bytes);
  }

  const MemoryScope scope(budget);
  lab.add(Rope{{0, 5}, {3, 5}});
  EXPECT_EQ(budget->used(), lab.memory_bytes() - bytes);
}

}  // namespace
}  // namespace weft::world

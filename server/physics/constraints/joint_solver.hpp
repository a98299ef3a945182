#pragma once

#include <vector>

#include "physics/constraints/colouring.hpp"
#include "physics/constraints/slot_quads.hpp"
#include "physics/state/solver_data.hpp"

namespace weft::physics {

// Solves hinges, sliders, welds and the pins of rigid bodies, as soft constraints in the same sweeps as the
// contacts. Threads share them by Regions.
class JointSolver {
 public:
  explicit JointSolver(SlotQuads& quads) : quads_(quads) {}

  void lay_out(const SolverData& data);
  bool empty() const { return items_.empty(); }

  void begin_tick(SolverData& data);
  // Adds their impulses to a warm start that has been cleared.
  void add_impulses(const Points& points) const;
  void sweep(const SolverData& data, QuadArrays slots, bool is_last);
  // After a substep's last sweep.
  void break_overloaded(const SolverData& data);
  void end_tick(SolverData& data);

 private:
  struct Item {
    // A joint, or else a pin.
    ObjectId id = 0;
    Joint* joint = nullptr;
    RigidPin* pin = nullptr;
    Anchor a;
    Anchor b;
    // Their own.
    std::array<float, 2> inverse_inertias{};
    // Copied from its definition and its state, which lie scattered over the heap.
    Vec2 ground;
    double angle = 0;
    Vec2f axis{1, 0};
    std::array<float, 2> limits{};
    float motor_max = 0;
    double break_force = 0;
    JointLoad load;
    bool slides = false;
    bool has_angle = false;
    // As in Contact.
    bool scales = false;
    float size = 0;
    // Among all batches; or its index in `singles_`.
    std::uint32_t lane = 0;
    bool is_single = false;
    // In `groups_`.
    std::uint8_t group = 0;
    bool broke = false;
  };

  // The batches of one round of one region. The last group is for those in no region: the few of a small
  // world, and those to the ground.
  struct Group {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };
  static constexpr std::uint32_t kOthers = Regions::kMost * Regions::kMost;

  static Offset idle_offset(std::uint32_t group) {
    return SlotQuads::idle_offset(group == kOthers ? 0 : group / Regions::kMost);
  }
  std::span<JointBatch<kBlock>> batches_of(std::uint32_t group) {
    return std::span(batches_).subspan(groups_[group].first, groups_[group].count);
  }
  void add(const SolverData& data, Item item);
  void cut_regions(const SolverData& data);
  void assign_lanes(const SolverData& data);
  void clear_batches(std::uint32_t group);
  void start(const SolverData& data, const Item& item);
  void store(const SolverData& data, Item& item, Strain& strain) const;
  void steady_light_bodies(SolverData& data) const;
  void report(const SolverData& data, const Item& item) const;
  // Calls `visit(batch, lane)`.
  static void with_lane(auto& self, const Item& item, const auto& visit);

  SlotQuads& quads_;
  std::vector<Item> items_;
  std::vector<std::uint32_t> breakable_;
  // One slot of each block that has an end of any.
  std::vector<Slot> blocks_;
  Regions regions_;
  std::array<Group, kOthers + 1> groups_;
  std::vector<JointBatch<kBlock>> batches_;
  std::vector<JointBatch<1>> singles_;
};

}  // namespace weft::physics

#pragma once

#include <gtest/gtest.h>

#include <variant>
#include <vector>

#include "support/refusals.hpp"
#include "world/world.hpp"

namespace weft::world {

class ParticleWorld : public ::testing::Test {
 protected:
  ObjectId spawn(Definition definition) { return world.spawn({std::move(definition), ""}); }
  void change(ObjectId id, Definition definition) { world.change(id, {std::move(definition), ""}); }

  template <class Member, class Value>
  void set(Member Settings::*setting, Value value) {
    Settings settings = world.settings();
    settings.*setting = value;
    world.configure(settings);
  }

  void run(int ticks) {
    for (; ticks > 0; --ticks) {
      for (Event& event : world.step()) events.push_back(std::move(event));
    }
  }

  // The events of one type so far.
  template <class What>
  std::vector<What> seen() const {
    std::vector<What> found;
    for (const Event& event : events) {
      if (const auto* what = std::get_if<What>(&event.what)) found.push_back(*what);
    }
    return found;
  }

  World world;
  std::vector<Event> events;
};

}  // namespace weft::world

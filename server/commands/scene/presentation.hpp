#pragma once

// What a scene file says about how the page should show it.

#include <optional>
#include <string>
#include <vector>

#include "commands/measure.hpp"
#include "commands/record.hpp"

namespace weft::commands {

struct Control {
  std::string label;
  std::optional<std::string> setting;
  std::optional<ObjectId> id;
  std::optional<std::string> field;
  double min = 0;
  double max = 1;
  std::optional<double> step;
  std::optional<double> scale;
  std::optional<std::string> switch_setting;
};

struct View {
  std::optional<std::size_t> cloth;
  std::optional<bool> stress;
  std::optional<bool> grid;
  std::optional<bool> arrows;
  std::optional<std::vector<PointRef>> tracers;
  std::optional<std::size_t> camera;
};

struct Presentation {
  std::optional<std::string> description;
  std::optional<std::vector<Control>> controls;
  std::optional<View> view;
  std::optional<std::vector<std::vector<Quantity>>> plots;
};

const Record<Presentation>& presentation_record();

// Drops each slider, tracer and plot that does not fit the world, and says why.
std::vector<std::string> prune(Presentation& presentation, const world::World& world);

Presentation presentation_of(const world::World& world);

}  // namespace weft::commands

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::commands {

struct BuiltinScene {
  std::string_view name;
  std::string description;
  std::string_view text;
};

// In the order that a gallery shows them.
const std::vector<BuiltinScene>& builtin_scenes();

}  // namespace weft::commands

#include "world/object.hpp"

#include <array>

namespace weft::world {

std::string_view kind_name(const Definition& definition) {
  static constexpr std::array<std::string_view, std::variant_size_v<Definition>> kNames{
      "rope", "cloth", "soft_body", "ball",    "circle",   "box",
      "ramp", "link",  "emitter",   "volcano", "particle", "field"};
  return kNames.at(definition.index());
}

}  // namespace weft::world

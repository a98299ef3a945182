#include "world/edit.hpp"

namespace weft::world {

bool is_motion(const Edit& edit) {
  return std::holds_alternative<edit::Grab>(edit) || std::holds_alternative<edit::Drag>(edit) ||
         std::holds_alternative<edit::Release>(edit) || std::holds_alternative<edit::DropGrabs>(edit);
}

}  // namespace weft::world

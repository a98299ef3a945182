#include "world/edit.hpp"

namespace weft::world {

bool is_motion(const Edit& edit) {
  return std::holds_alternative<edit::Grab>(edit) || std::holds_alternative<edit::Drag>(edit) ||
         std::holds_alternative<edit::Release>(edit) || std::holds_alternative<edit::DropGrabs>(edit);
}

bool is_building(const Edit& edit) {
  return std::holds_alternative<edit::Spawn>(edit) || std::holds_alternative<edit::Change>(edit) ||
         std::holds_alternative<edit::Remove>(edit) || std::holds_alternative<edit::Restore>(edit) ||
         std::holds_alternative<edit::Configure>(edit);
}

}  // namespace weft::world

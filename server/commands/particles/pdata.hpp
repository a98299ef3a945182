#pragma once

#include <string>

#include "commands/kind.hpp"

namespace weft::commands {

// A formula's text, checked as it is read. A number stands for itself.
Type<std::string> formula_type();

// The formula particle, whose fields and state are those of PData.
Kind pdata_kind();

Json vec3_json(const world::Vec3& vector);

}  // namespace weft::commands

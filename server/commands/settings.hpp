#pragma once

#include "commands/record.hpp"
#include "world/settings.hpp"

namespace weft::commands {

const Record<world::Settings>& settings_record();

}  // namespace weft::commands

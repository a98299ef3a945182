#pragma once

#include <span>

#include "commands/method.hpp"

namespace weft::commands {

// Its named schemas are `settings`, each kind, `KIND_state`, `object` (any kind) and `scene`.
Json openrpc_document(std::span<const Method> methods);

}  // namespace weft::commands

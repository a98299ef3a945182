#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace weft {

// The values are JSON-RPC error codes.
enum class ErrorCode {
  parse_error = -32700,
  invalid_request = -32600,
  unknown_method = -32601,
  invalid_params = -32602,
  internal = -32603,
  not_found = -32001,
  forbidden = -32002,
  over_limit = -32003,
  unavailable = -32004,
  already_exists = -32005,
};

// Bad input. Whatever throws this has changed nothing, and the message is meant for the user.
class Refusal : public std::runtime_error {
 public:
  Refusal(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

template <class... Args>
[[noreturn]] void refuse(ErrorCode code, fmt::format_string<Args...> message, Args&&... args) {
  throw Refusal(code, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace weft

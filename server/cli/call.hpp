#pragma once

#include <string>

namespace weft::cli {

struct CallOptions {
  std::string room;
  std::string method;
  // JSON text, or "-" to read it from standard input.
  std::string params;
  std::string url = "http://127.0.0.1:8080";
  std::string key;
  std::string client;
};

// Prints the result on standard output, or the error on standard error, and gives the exit code.
int run_call(const CallOptions& options);

}  // namespace weft::cli

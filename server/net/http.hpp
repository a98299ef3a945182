#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/bytes.hpp"
#include "core/refusal.hpp"
#include "net/pieces.hpp"

namespace weft::net {

struct HttpRequest {
  std::string method;
  std::string path;
  std::string query;
  // By their names in lower case. The values of a repeated one are joined by commas.
  std::map<std::string, std::string, std::less<>> headers;
  Bytes body;
  bool wants_socket = false;

  // Empty if it is absent.
  std::string_view header(std::string_view name) const;
};

using HttpHeaders = std::vector<std::pair<std::string_view, std::string>>;

struct HttpResponse {
  unsigned status = 200;
  HttpHeaders headers;
  Pieces body;
};

inline constexpr std::string_view kJsonType = "application/json";
inline constexpr std::string_view kPlainType = "text/plain; charset=utf-8";

HttpResponse uncached_response(std::string_view type, Pieces body, unsigned status = 200);
HttpResponse uncached_response(std::string_view type, Bytes body, unsigned status = 200);
// The body is a JSON-RPC error on every route, so that clients need to know one form only.
HttpResponse refusal_response(const Refusal& refusal);
HttpResponse refusal_response(const Refusal& refusal, unsigned status);

std::string header_lines(const HttpHeaders& headers);

}  // namespace weft::net

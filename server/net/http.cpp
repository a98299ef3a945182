#include "net/http.hpp"

#include "net/rpc.hpp"

namespace weft::net {
namespace {

unsigned status_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::forbidden:
      return 403;
    case ErrorCode::not_found:
      return 404;
    case ErrorCode::already_exists:
      return 409;
    case ErrorCode::over_limit:
      return 429;
    case ErrorCode::internal:
      return 500;
    case ErrorCode::unavailable:
      return 503;
    default:
      return 400;
  }
}

}  // namespace

std::string_view HttpRequest::header(std::string_view name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? std::string_view() : found->second;
}

HttpResponse uncached_response(std::string_view type, Pieces body, unsigned status) {
  return {status, {{"Content-Type", std::string(type)}, {"Cache-Control", "no-store"}}, std::move(body)};
}

HttpResponse uncached_response(std::string_view type, Bytes body, unsigned status) {
  return uncached_response(type, Pieces(share(std::move(body))), status);
}

HttpResponse refusal_response(const Refusal& refusal) {
  return refusal_response(refusal, status_for(refusal.code()));
}

HttpResponse refusal_response(const Refusal& refusal, unsigned status) {
  return uncached_response(kJsonType, error_reply(refusal) + "\n", status);
}

std::string header_lines(const HttpHeaders& headers) {
  std::string lines;
  for (const auto& [name, value] : headers) lines.append(name).append(": ").append(value) += "\r\n";
  return lines;
}

}  // namespace weft::net

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "net/http.hpp"
#include "net/rare_warning.hpp"
#include "net/url.hpp"

namespace weft::net {

// Keeps out the pages of all other sites but the allowed ones. A refusal may as well come from how the server
// was set up, so it says what to set, and is logged. Safe from any thread.
class SiteRules {
 public:
  // An allowed host may start with "*.". The origins are from origin_pattern_of.
  SiteRules(std::optional<Url> public_url, const std::vector<std::string>& allowed_hosts,
            std::vector<std::string> allowed_origins);

  // False for a Host that public DNS could point here, which is how a rebinding attack arrives.
  bool allows_host(const HttpRequest& request) const;

  // Each refuses what breaks its rule.
  void check_host(const HttpRequest& request);
  void check_origin(const HttpRequest& request);
  void check_framing(const HttpRequest& request);
  static void check_embedding(const HttpRequest& request);

  // What goes on every response: the page's security policy and, for an allowed origin, CORS.
  HttpHeaders response_headers(const HttpRequest& request) const;
  // The answer to an allowed origin's CORS preflight. None for any other request.
  std::optional<HttpResponse> answer_preflight(const HttpRequest& request) const;

 private:
  bool is_own_origin(std::string_view origin, const HttpRequest& request) const;
  // Its Origin, if that is an allowed one.
  std::optional<std::string> allowed_origin(const HttpRequest& request) const;

  std::optional<Url> public_url_;
  // In lower case, and without a final dot.
  std::vector<std::string> allowed_hosts_;
  std::vector<std::string> allowed_origins_;
  std::string content_security_policy_;
  RareWarning host_warning_;
  RareWarning framing_warning_;
  RareWarning origin_warning_;
};

}  // namespace weft::net

#include "net/site_rules.hpp"

#include <algorithm>
#include <array>
#include <boost/url/ipv4_address.hpp>

#include "commands/file_text.hpp"
#include "commands/json.hpp"
#include "net/allowed_origins.hpp"

namespace weft::net {
namespace {

// Public DNS has none of these: the first four are reserved, and the rest are in such wide private use that
// they are not given out (RFC 6762, appendix G).
constexpr std::array kPrivateNames{"*.local",       "*.localhost", "*.home.arpa", "*.internal",
                                   "*.localdomain", "*.lan",       "*.home",      "*.corp",
                                   "*.intranet",    "*.private",   "localhost"};
// How long a browser may keep a preflight's answer. Each request is checked again, so this grants nothing.
constexpr std::string_view kPreflightSeconds = "7200";

std::string_view without_final_dot(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with('.') ? 1 : 0));
}

bool fits_pattern(std::string_view name, std::string_view pattern) {
  return pattern.starts_with("*.") ? name.ends_with(pattern.substr(1)) : name == pattern;
}

[[noreturn]] void refuse_and_log(RareWarning& warning, const std::string& why) {
  warning.log(why);
  throw Refusal(ErrorCode::forbidden, why);
}

// Behind a proxy that ends TLS the scheme is unknown here, so a Host without a port has the origin's default.
bool is_origin_of(const Url& origin, const Authority& host) {
  const std::string_view port = host.port.empty() ? origin.default_port() : host.port;
  return origin.authority.host == host.host && origin.port() == port;
}

bool is_origin_of(const Url& origin, const Url& site) {
  return origin.secure == site.secure && origin.authority.host == site.authority.host &&
         origin.port() == site.port();
}

// X-Frame-Options cannot list sites, and every browser that runs the page knows frame-ancestors.
std::string content_security_policy(const std::vector<std::string>& allowed_origins) {
  std::string policy =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
      "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors";
  for (const std::string& origin : allowed_origins) policy += " " + origin;
  return allowed_origins.empty() ? policy + " 'none'" : policy;
}

bool is_for_frame(const HttpRequest& request) { return request.header("sec-fetch-dest").ends_with("frame"); }

// None if its Origin is absent, or is anything more than an origin.
std::optional<std::string> origin_header(const HttpRequest& request) {
  const std::optional<Url> url = Url::parse(request.header("origin"));
  return url && url->path == "/" ? origin_of(request.header("origin")) : std::nullopt;
}

}  // namespace

SiteRules::SiteRules(std::optional<Url> public_url, const std::vector<std::string>& allowed_hosts,
                     std::vector<std::string> allowed_origins)
    : public_url_(std::move(public_url)),
      allowed_hosts_(kPrivateNames.begin(), kPrivateNames.end()),
      allowed_origins_(std::move(allowed_origins)),
      content_security_policy_(content_security_policy(allowed_origins_)) {
  for (const std::string& name : allowed_hosts)
    allowed_hosts_.push_back(commands::lower_case(without_final_dot(name)));
  if (public_url_) allowed_hosts_.emplace_back(without_final_dot(public_url_->authority.host));
}

bool SiteRules::allows_host(const HttpRequest& request) const {
  // HTTP/1.0 clients send no Host. Browsers always do.
  if (!request.headers.contains("host")) return true;
  const std::optional<Authority> authority = Authority::parse(request.header("host"));
  if (!authority) return false;
  const std::string& host = authority->host;
  const bool is_address = authority->is_ipv6() || boost::urls::parse_ipv4_address(host).has_value();
  return is_address || host.find('.') == std::string::npos ||
         std::ranges::any_of(allowed_hosts_, [&](const std::string& pattern) {
           return fits_pattern(without_final_dot(host), pattern);
         });
}

void SiteRules::check_host(const HttpRequest& request) {
  if (allows_host(request)) return;
  const std::optional<Authority> host = Authority::parse(request.header("host"));
  refuse_and_log(host_warning_,
                 fmt::format("Host {} is not allowed. If it is a name of this server, start Weft with "
                             "--allow-host {}, or with its address as --public-url",
                             commands::in_quotes(request.header("host")),
                             host && host->host.size() <= kHostNameBytes ? host->host : "NAME"));
}

bool SiteRules::is_own_origin(std::string_view origin, const HttpRequest& request) const {
  const std::optional<Url> url = Url::parse(origin);
  const std::optional<Authority> host = Authority::parse(request.header("host"));
  return url && ((host && is_origin_of(*url, *host)) || (public_url_ && is_origin_of(*url, *public_url_)));
}

std::optional<std::string> SiteRules::allowed_origin(const HttpRequest& request) const {
  const std::optional<std::string> origin = origin_header(request);
  return origin && is_allowed_origin(*origin, allowed_origins_) ? origin : std::nullopt;
}

void SiteRules::check_origin(const HttpRequest& request) {
  if (!request.headers.contains("origin")) return;
  const std::optional<std::string> origin = origin_header(request);
  if (origin && (is_own_origin(*origin, request) || is_allowed_origin(*origin, allowed_origins_))) return;
  refuse_and_log(
      origin_warning_,
      fmt::format(
          "Origin {} is not allowed, since it does not match Host {}. If it is another site that may use "
          "this server, start Weft with --allow-origin {}. If it is this server "
          "behind a proxy, have the proxy pass Host on unchanged, or start Weft with "
          "--public-url {} (and the path that it is under, if any)",
          commands::in_quotes(request.header("origin")), commands::in_quotes(request.header("host")),
          origin.value_or("URL"), origin ? *origin + "/" : "URL"));
}

// The browser enforces frame-ancestors, but tells nobody what to set.
void SiteRules::check_framing(const HttpRequest& request) {
  if (!is_for_frame(request)) return;
  const std::optional<std::string> parent = origin_of(request.header("referer"));
  if (!parent || is_own_origin(*parent, request) || is_allowed_origin(*parent, allowed_origins_)) return;
  refuse_and_log(
      framing_warning_,
      fmt::format("{0} may not show a room in a frame. To let it, start Weft with --allow-origin {0}",
                  *parent));
}

void SiteRules::check_embedding(const HttpRequest& request) {
  // An image or script tag sends no Origin. It could read nothing, but it could load rooms.
  if (!request.headers.contains("origin") && request.header("sec-fetch-site") == "cross-site" &&
      request.header("sec-fetch-mode") != "navigate") {
    refuse(ErrorCode::forbidden,
           "another site's page may link here, but not load anything from here, "
           "except by CORS if --allow-origin names it");
  }
}

HttpHeaders SiteRules::response_headers(const HttpRequest& request) const {
  const std::optional<std::string> origin = allowed_origin(request);
  const bool may_be_framed = !allowed_origins_.empty() && is_for_frame(request);
  HttpHeaders headers{
      {"Content-Security-Policy", content_security_policy_},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "no-referrer"},
      {"Cross-Origin-Resource-Policy", origin || may_be_framed ? "cross-origin" : "same-origin"}};
  // A cross-origin isolated site takes only frames that have this.
  if (may_be_framed) headers.emplace_back("Cross-Origin-Embedder-Policy", "require-corp");
  if (!allowed_origins_.empty()) headers.emplace_back("Vary", "Origin");
  if (origin) {
    headers.emplace_back("Access-Control-Allow-Origin", *origin);
    headers.emplace_back("Access-Control-Expose-Headers", "Allow, Content-Disposition, ETag, Retry-After");
  }
  return headers;
}

std::optional<HttpResponse> SiteRules::answer_preflight(const HttpRequest& request) const {
  if (request.method != "OPTIONS" || !allowed_origin(request)) return std::nullopt;
  // The same on every route, so that a script can read why a route or a method is wrong.
  HttpResponse response{204,
                        {{"Access-Control-Allow-Methods", "GET, HEAD, POST, PUT"},
                         {"Access-Control-Allow-Headers", "Authorization, Content-Type, Weft-Key"},
                         {"Access-Control-Max-Age", std::string(kPreflightSeconds)}}};
  // Some browsers ask this before a public site may call a server on the LAN.
  if (request.header("access-control-request-private-network") == "true")
    response.headers.emplace_back("Access-Control-Allow-Private-Network", "true");
  return response;
}

}  // namespace weft::net

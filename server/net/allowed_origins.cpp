#include "net/allowed_origins.hpp"

#include <algorithm>

#include "net/url.hpp"

namespace weft::net {
namespace {

constexpr std::string_view kSchemeEnd = "://";
constexpr std::string_view kAnySubdomain = "*.";

std::optional<Url> site_of(std::string_view url) {
  const std::size_t scheme_end = url.find(kSchemeEnd);
  if (scheme_end == std::string_view::npos) return std::nullopt;
  std::optional<Url> site =
      Url::parse(url.substr(0, url.find_first_of("/?#", scheme_end + kSchemeEnd.size())));
  if (!site) return std::nullopt;
  const std::string& host = site->authority.host;
  if (host.size() > kHostNameBytes || host.starts_with('.') || host.find("..") != std::string::npos)
    return std::nullopt;
  if (site->port() == site->default_port()) site->authority.port.clear();
  site->path.clear();
  return site;
}

}  // namespace

std::optional<std::string> origin_of(std::string_view url) {
  const std::optional<Url> site = site_of(url);
  return site ? std::optional(site->text()) : std::nullopt;
}

std::optional<std::string> origin_pattern_of(std::string_view url) {
  // Of two sites with a space between them, the second would pass for the first one's path.
  if (url.find_first_of(" \t\r\n") != std::string_view::npos) return std::nullopt;
  const std::size_t star = url.find(kAnySubdomain);
  if (star == std::string_view::npos || star != url.find(kSchemeEnd) + kSchemeEnd.size())
    return origin_of(url);
  std::optional<Url> site = site_of(std::string(url).erase(star, kAnySubdomain.size()));
  // An address has no subdomains, and *.0.0.1 would stand for strangers' addresses.
  if (!site || site->authority.is_ipv6() ||
      site->authority.host.find_first_not_of("0123456789.") == std::string::npos) {
    return std::nullopt;
  }
  site->authority.host.insert(0, kAnySubdomain);
  return site->text();
}

bool is_allowed_origin(std::string_view origin, const std::vector<std::string>& patterns) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return origin == pattern;
    return origin.starts_with(pattern.substr(0, star)) && origin.ends_with(pattern.substr(star + 1));
  });
}

}  // namespace weft::net

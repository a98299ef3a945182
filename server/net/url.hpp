#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weft::net {

// HOST or HOST:PORT.
struct Authority {
  // In lower case. An IPv6 address keeps its brackets.
  std::string host;
  // Empty if none was given.
  std::string port;

  static std::optional<Authority> parse(std::string_view text);
  std::string text() const { return port.empty() ? host : host + ":" + port; }
};

// An http or https URL with no user, query or fragment.
struct Url {
  bool secure = false;
  Authority authority;
  // Starts and ends with a slash.
  std::string path;

  static std::optional<Url> parse(std::string_view text);
  std::string_view default_port() const { return secure ? "443" : "80"; }
  std::string_view port() const { return authority.port.empty() ? default_port() : authority.port; }
  std::string text() const { return (secure ? "https://" : "http://") + authority.text() + path; }
};

// The decoded value of the first parameter of that name; empty if there is none.
std::string query_parameter(std::string_view query, std::string_view name);

std::string lower_case(std::string_view text);

}  // namespace weft::net

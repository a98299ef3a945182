#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace weft::net {

// The longest name that DNS has.
inline constexpr std::size_t kHostNameBytes = 253;

// HOST or HOST:PORT.
struct Authority {
  // An IPv6 address keeps its brackets.
  std::string host;
  // Empty if none was given.
  std::string port;

  // The host must be a name or an address, and comes in lower case.
  static std::optional<Authority> parse(std::string_view text);
  // Takes the host as it is. For a server's own address, which may name an interface: [fe80::1%eth0]:8080.
  static std::optional<Authority> split(std::string_view text);

  bool is_ipv6() const { return host.starts_with('[') && host.ends_with(']'); }
  // Without brackets, as a resolver takes it.
  std::string bare_host() const { return is_ipv6() ? host.substr(1, host.size() - 2) : host; }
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

// What a request asks for. Both parts are as the client sent them, so that they can be passed on.
struct Target {
  std::string path;
  std::string query;
  // Of a target that is a whole URL, as a client sends it to a proxy.
  std::optional<std::string> authority;

  static Target parse(std::string_view text);
};

// The decoded value of the first parameter of that name; empty if there is none.
std::string query_parameter(std::string_view query, std::string_view name);

std::string percent_encoded(std::string_view text);

}  // namespace weft::net

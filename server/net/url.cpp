#include "net/url.hpp"

#include <arpa/inet.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdint>

namespace weft::net {
namespace {

template <class Number>
bool read_whole(std::string_view text, Number& number, int base) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number, base);
  return error == std::errc() && stop == end;
}

bool is_host(const std::string& host) {
  if (host.starts_with('[') && host.ends_with(']')) {
    in6_addr address{};
    return inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &address) == 1;
  }
  const auto fits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_' || c == '.'; };
  return !host.empty() && std::ranges::all_of(host, fits);
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    std::uint8_t byte = 0;
    if (text[at] == '%' && at + 2 < text.size() && read_whole(text.substr(at + 1, 2), byte, 16)) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at];
    }
  }
  return decoded;
}

}  // namespace

std::optional<Authority> Authority::parse(std::string_view text) {
  Authority authority;
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && !text.ends_with(']')) {
    std::uint16_t port = 0;
    if (!read_whole(text.substr(colon + 1), port, 10)) return std::nullopt;
    authority.port = std::to_string(port);
    text = text.substr(0, colon);
  }
  authority.host = lower_case(text);
  if (!is_host(authority.host)) return std::nullopt;
  return authority;
}

std::optional<Url> Url::parse(std::string_view text) {
  const std::size_t scheme_end = text.find("://");
  const std::string scheme = lower_case(text.substr(0, scheme_end));
  if (scheme_end == std::string_view::npos || (scheme != "http" && scheme != "https")) return std::nullopt;
  text.remove_prefix(scheme_end + 3);
  if (std::ranges::any_of(text, [](unsigned char c) { return c <= ' ' || c == '?' || c == '#'; })) {
    return std::nullopt;
  }

  const std::size_t slash = std::min(text.find('/'), text.size());
  const std::optional<Authority> authority = Authority::parse(text.substr(0, slash));
  if (!authority) return std::nullopt;
  std::string path(text.substr(slash));
  if (!path.ends_with('/')) path += '/';
  return Url{scheme == "https", *authority, path};
}

std::string query_parameter(std::string_view query, std::string_view name) {
  while (!query.empty()) {
    const std::string_view pair = query.substr(0, query.find('&'));
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return percent_decoded(pair.substr(name.size() + 1));
    }
    query.remove_prefix(std::min(pair.size() + 1, query.size()));
  }
  return {};
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

}  // namespace weft::net

#include "cli/addresses.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

namespace weft::cli {
namespace {

// A container's addresses reach nobody outside it.
bool in_container() { return access("/.dockerenv", F_OK) == 0 || access("/run/.containerenv", F_OK) == 0; }

bool leads_to_lan(const ifaddrs& entry) {
  constexpr std::array<std::string_view, 5> kVirtual{"docker", "br-", "veth", "virbr", "podman"};
  const std::string_view name = entry.ifa_name;
  return entry.ifa_addr != nullptr && entry.ifa_addr->sa_family == AF_INET &&
         (entry.ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING &&
         std::ranges::none_of(kVirtual, [&](std::string_view prefix) { return name.starts_with(prefix); });
}

std::vector<std::string> interface_addresses() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> list(first, freeifaddrs);
  std::vector<std::string> addresses;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (!leads_to_lan(*entry)) continue;
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr, text.data(),
              text.size());
    addresses.emplace_back(text.data());
  }
  return addresses;
}

}  // namespace

std::vector<std::string> lan_urls(const net::Listener& listener) {
  if (listener.is_loopback() || in_container()) return {};
  std::vector<std::string> urls;
  for (const std::string& host :
       listener.is_wildcard() ? interface_addresses() : std::vector{listener.authority().host}) {
    urls.push_back(net::Url{false, {host, listener.authority().port}, "/"}.text());
  }
  return urls;
}

std::string address_for_peers(const net::Listener& listener) {
  if (!listener.is_wildcard()) return listener.authority().text();
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return net::Authority{name.data(), listener.authority().port}.text();
}

}  // namespace weft::cli

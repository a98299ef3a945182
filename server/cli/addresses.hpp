#pragma once

#include <string>
#include <vector>

#include "net/server.hpp"

namespace weft::cli {

// The URLs at which other machines reach this listener, as far as this one can tell.
std::vector<std::string> lan_urls(const net::Listener& listener);

// HOST:PORT for the other servers of a cluster.
std::string address_for_peers(const net::Listener& listener);

}  // namespace weft::cli

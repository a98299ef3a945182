#pragma once

#include <optional>

#include "net/http.hpp"
#include "net/url.hpp"

namespace weft::net {

// Keeps other sites' pages out. Refuses a Host that public DNS could point here, which is how a rebinding
// attack arrives, and an Origin that is not this site.
void check_site(const HttpRequest& request, const std::optional<Url>& public_url);

}  // namespace weft::net

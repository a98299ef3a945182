#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "net/page_files.hpp"
#include "net/quotas.hpp"
#include "net/server.hpp"
#include "net/site_rules.hpp"
#include "rooms/directory.hpp"

namespace weft::net {

// Turn the connection into a socket of this room.
struct Upgrade {
  rooms::RoomHandle room;
  rooms::Identity identity;
};

// What to do with a request: answer it, upgrade it, or pass it to the server that has its room.
using RouteResult = std::variant<HttpResponse, Upgrade, store::Owner>;

// What each URL does. It knows nothing of connections.
class Routes {
 public:
  using Request = std::shared_ptr<HttpRequest>;
  // What a request's body and its response are charged to.
  struct Shares {
    Quota::Share& upload;
    Quota::Share& output;
  };
  // Called exactly once, on any thread.
  using Callback = std::function<void(RouteResult)>;

  Routes(rooms::Directory& directory, const rooms::Storage& storage, const Quotas& quotas,
         const SiteOptions& options);

  // Whether its answer may have to wait for a room.
  static bool needs_room(const HttpRequest& request);
  // Whether a network thread may handle it.
  static bool is_quick(const HttpRequest& request);

  // The refusal of a request from another site. It needs only the header.
  std::optional<HttpResponse> check_caller(const HttpRequest& request);
  // The header lines that go on any response to it.
  std::string site_headers(const HttpRequest& request) const {
    return header_lines(site_.response_headers(request));
  }
  // `shares` must live as long as `done`. The body is freed once it is clear that its room is here.
  void handle(const Request& request, Shares shares, const Callback& done);
  // /readyz fails from now on.
  void drain() { draining_ = true; }

 private:
  struct RoomRequest;

  void route(const Request& request, Shares shares, const Callback& done);
  HttpResponse server_route(const HttpRequest& request) const;
  HttpResponse readiness(const HttpRequest& request) const;
  void room_route(std::string_view route, const RoomRequest& request);
  void open_socket(const RoomRequest& request);
  void post_rpc(const RoomRequest& request);
  void put_scene(const RoomRequest& request);
  void get_result(const RoomRequest& request, const commands::Method& method, std::string_view type,
                  std::string_view extension);
  void call_room(const RoomRequest& request, std::vector<rooms::Call> calls, rooms::Answer answer);
  HttpResponse result_response(rooms::Outcome outcome, std::string_view type, Quota::Share& output) const;

  rooms::Directory& directory_;
  const rooms::Services& services_;
  const rooms::Storage& storage_;
  const Quotas& quotas_;
  SiteRules site_;
  RareWarning upgrade_warning_;
  PageFiles page_;
  std::atomic<bool> draining_ = false;
};

}  // namespace weft::net

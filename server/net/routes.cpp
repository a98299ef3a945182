#include "net/routes.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "commands/file_text.hpp"
#include "commands/json.hpp"
#include "core/overloaded.hpp"
#include "net/rpc.hpp"
#include "rooms/methods/table.hpp"
#include "rooms/metrics.hpp"

namespace weft::net {
namespace {

constexpr std::string_view kRoomPrefix = "/r/";
// All other routes under a room are the page's files.
constexpr std::array<std::string_view, 5> kRoomRoutes{"ws", "rpc", "state", "scene", "recording"};

// A route's method is wrong. `what()` lists the right ones.
struct WrongMethod : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void require_get(const HttpRequest& request, const char* allowed = "GET, HEAD") {
  if (request.method != "GET" && request.method != "HEAD") throw WrongMethod(allowed);
}

HttpResponse wrong_method_response(const WrongMethod& wrong) {
  HttpResponse response =
      refusal_response({ErrorCode::invalid_request, fmt::format("this route takes {}", wrong.what())}, 405);
  response.headers.emplace_back("Allow", wrong.what());
  return response;
}

// Relative, so that it holds behind a proxy under any path.
HttpResponse redirect(const std::string& location, const HttpRequest& request) {
  require_get(request);
  return {302, {{"Location", request.query.empty() ? location : location + "?" + request.query}}};
}

rooms::Identity identity_of(const HttpRequest& request) {
  rooms::Identity identity{.token = query_parameter(request.query, "client")};
  if (identity.token.size() > limits::kTokenBytes) {
    refuse(ErrorCode::invalid_params, "client has {} bytes; a token may have up to {}", identity.token.size(),
           limits::kTokenBytes);
  }
  // The page uses this one, and leaves Authorization to a proxy that asks for a password.
  identity.key = request.header("weft-key");
  if (!identity.key.empty()) return identity;
  // Other schemes are for a proxy in front.
  constexpr std::string_view kBearer = "bearer ";
  const std::string_view authorization = request.header("authorization");
  if (commands::lower_case(authorization.substr(0, kBearer.size())) == kBearer) {
    const std::size_t start = authorization.find_first_not_of(' ', kBearer.size());
    if (start != std::string_view::npos) identity.key = authorization.substr(start);
  }
  return identity;
}

bool is_probe(const HttpRequest& request) { return request.path == "/healthz" || request.path == "/readyz"; }

}  // namespace

struct Routes::RoomRequest {
  std::string room;
  rooms::Identity identity;
  Request http;
  Shares shares;
  Callback done;
};

Routes::Routes(rooms::Directory& directory, const rooms::Storage& storage, const Quotas& quotas,
               const SiteOptions& options)
    : directory_(directory),
      services_(directory.services()),
      storage_(storage),
      quotas_(quotas),
      site_(options.public_url, options.allowed_hosts, services_.policy.allowed_origins),
      page_(options.web_root) {}

bool Routes::needs_room(const HttpRequest& request) {
  if (!request.path.starts_with(kRoomPrefix)) return false;
  const std::size_t slash = request.path.find('/', kRoomPrefix.size());
  return slash != std::string::npos &&
         std::ranges::count(kRoomRoutes, std::string_view(request.path).substr(slash + 1)) > 0;
}

bool Routes::is_quick(const HttpRequest& request) {
  return request.method != "PUT" && Message::is_quick(request.body);
}

std::optional<HttpResponse> Routes::check_caller(const HttpRequest& request) {
  try {
    // A platform's probes come under names of its own.
    if (!is_probe(request)) site_.check_host(request);
    // A browser sends Origin for the page's script, which has to run to show why the rest is refused.
    if (request.method != "GET" || !request.path.ends_with(".js")) site_.check_origin(request);
    site_.check_framing(request);
    SiteRules::check_embedding(request);
    return std::nullopt;
  } catch (const Refusal& refusal) {
    const bool is_for_person = request.header("accept").starts_with("text/html");
    return is_for_person ? uncached_response(kPlainType, fmt::format("{}\n", refusal.what()), 403)
                         : refusal_response(refusal);
  }
}

void Routes::handle(const Request& request, Shares shares, const Callback& done) {
  try {
    route(request, shares, done);
  } catch (const WrongMethod& wrong) {
    done(wrong_method_response(wrong));
  } catch (const std::exception&) {
    done(refusal_response(rooms::current_refusal()));
  }
}

void Routes::route(const Request& request, Shares shares, const Callback& done) {
  if (std::optional<HttpResponse> answer = site_.answer_preflight(*request)) return done(std::move(*answer));
  if (!request->path.starts_with(kRoomPrefix)) return done(server_route(*request));

  const std::string_view rest = std::string_view(request->path).substr(kRoomPrefix.size());
  const std::size_t slash = rest.find('/');
  const std::optional<std::string> room = rooms::fold_room_name(rest.substr(0, slash));
  if (!room) {
    refuse(ErrorCode::not_found, "{} is no room's name; a name is {}",
           commands::in_quotes(rest.substr(0, slash)), rooms::kRoomNameRule);
  }
  if (slash == std::string_view::npos) return done(redirect(*room + "/", *request));
  room_route(rest.substr(slash + 1), {*room, identity_of(*request), request, shares, done});
}

HttpResponse Routes::server_route(const HttpRequest& request) const {
  const std::string& path = request.path;
  if (path == "/") return redirect("r/main/", request);
  if (!is_probe(request) && path != "/metrics") {
    refuse(ErrorCode::not_found, "there is no route {}; rooms are under /r/ROOM/", commands::in_quotes(path));
  }
  require_get(request);
  if (path == "/healthz") return uncached_response(kPlainType, "ok\n");
  if (path == "/readyz") return readiness(request);
  return uncached_response("text/plain; version=0.0.4; charset=utf-8", services_.metrics.text());
}

HttpResponse Routes::readiness(const HttpRequest& request) const {
  const std::optional<std::string> why_not = draining_ ? "shutting down" : storage_.write_failure();
  if (!why_not) return uncached_response(kPlainType, "ready\n");
  // The cause may name the store, which is not for another site's page to read.
  return uncached_response(kPlainType, site_.allows_host(request) ? *why_not + "\n" : "not ready\n", 503);
}

void Routes::room_route(std::string_view route, const RoomRequest& request) {
  const HttpRequest& http = *request.http;
  if (!needs_room(http)) {
    require_get(http);
    return request.done(page_.serve(route, http));
  }
  if (route == "rpc") return post_rpc(request);
  if (route == "scene" && http.method == "PUT") return put_scene(request);
  require_get(http, route == "scene" ? "GET, HEAD, PUT" : "GET, HEAD");
  if (route == "ws") return open_socket(request);
  if (route == "state") return get_result(request, rooms::find_method("world.get"), kJsonType, "");
  if (route == "scene") return get_result(request, rooms::find_method("scene.export"), kJsonType, "json");
  get_result(request, rooms::recording_method(), "application/octet-stream", "weftrec");
}

void Routes::open_socket(const RoomRequest& request) {
  if (!request.http->wants_socket) {
    if (request.http->headers.contains("sec-websocket-key")) {
      upgrade_warning_.log(
          "a WebSocket handshake came without its upgrade; a proxy must use HTTP/1.1 and pass on the headers "
          "Upgrade and Connection");
    }
    HttpResponse response = refusal_response({ErrorCode::invalid_request, "this route is a WebSocket"}, 426);
    response.headers.emplace_back("Upgrade", "websocket");
    return request.done(std::move(response));
  }
  directory_.acquire(request.room, [request](const rooms::AcquireResult& result) {
    request.done(std::visit(
        Overloaded{[&](const rooms::RoomHandle& room) -> RouteResult {
                     return Upgrade{room, request.identity};
                   },
                   [](const store::Owner& owner) -> RouteResult { return owner; },
                   [](const Refusal& refusal) -> RouteResult { return refusal_response(refusal); }},
        result));
  });
}

void Routes::post_rpc(const RoomRequest& request) {
  if (request.http->method != "POST") throw WrongMethod("POST");
  const Message::Ptr message = Message::parse(request.http->body, services_.policy.limits, quotas_);
  rooms::Answer answer = [this, message, output = &request.shares.output,
                          done = request.done](std::vector<rooms::Outcome> outcomes) {
    Pieces text = message->reply(std::move(outcomes), *output, services_.metrics);
    if (text.empty()) return done(HttpResponse{204});
    text.append("\n");
    done(uncached_response(kJsonType, std::move(text)));
  };
  if (!message->has_calls()) return answer({});
  call_room(request, message->calls(), std::move(answer));
}

void Routes::put_scene(const RoomRequest& request) {
  rooms::Answer answer = [this, output = &request.shares.output,
                          done = request.done](std::vector<rooms::Outcome> outcomes) {
    done(result_response(std::move(outcomes.front()), kJsonType, *output));
  };
  std::vector<rooms::Call> calls;
  try {
    calls = Message::load_scene(request.http->body, quotas_)->calls();
  } catch (const Refusal& refusal) {
    return answer({refusal});
  }
  call_room(request, std::move(calls), std::move(answer));
}

// With an extension, browsers save it as a file.
void Routes::get_result(const RoomRequest& request, const commands::Method& method, std::string_view type,
                        std::string_view extension) {
  call_room(request, {{&method, std::make_shared<const commands::Json>()}},
            [this, request, type, extension](std::vector<rooms::Outcome> outcomes) {
              rooms::Outcome& outcome = outcomes.front();
              const auto* result = std::get_if<std::string>(&outcome);
              if (result != nullptr && result->size() > limits::kPrepaidBytes &&
                  request.shares.output.add_up_to(result->size()) == 0) {
                outcome = too_much_unread();
              }
              HttpResponse response = result_response(std::move(outcome), type, request.shares.output);
              if (response.status == 200 && !extension.empty()) {
                response.headers.emplace_back(
                    "Content-Disposition",
                    fmt::format(R"(attachment; filename="{}.{}")", request.room, extension));
              }
              request.done(std::move(response));
            });
}

void Routes::call_room(const RoomRequest& request, std::vector<rooms::Call> calls, rooms::Answer answer) {
  directory_.acquire(request.room, [request, calls = std::move(calls),
                                    answer = std::move(answer)](const rooms::AcquireResult& result) {
    if (const auto* owner = std::get_if<store::Owner>(&result)) return request.done(*owner);
    if (const auto* refusal = std::get_if<Refusal>(&result)) {
      return answer(std::vector<rooms::Outcome>(calls.size(), *refusal));
    }
    Bytes().swap(request.http->body);
    request.shares.upload.set(0);
    const auto& room = std::get<rooms::RoomHandle>(result);
    room->submit(
        room->connect(request.identity, nullptr), calls,
        [handle = room, answer](std::vector<rooms::Outcome> outcomes) { answer(std::move(outcomes)); });
  });
}

HttpResponse Routes::result_response(rooms::Outcome outcome, std::string_view type,
                                     Quota::Share& output) const {
  if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
    services_.metrics.count_refusal(refusal->code());
    return refusal_response(*refusal);
  }
  auto& result = std::get<std::string>(outcome);
  const bool needs_line_end = type == kJsonType && !result.ends_with('\n');
  Pieces body;
  body.take(std::move(result));
  if (needs_line_end) body.append("\n");
  output.set(body.size());
  return uncached_response(type, std::move(body));
}

}  // namespace weft::net

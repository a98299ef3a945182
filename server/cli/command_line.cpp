#include "cli/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "cli/call.hpp"
#include "cli/serve.hpp"
#include "cli/storage_commands.hpp"
#include "core/version.hpp"
#include "net/allowed_origins.hpp"
#include "net/url.hpp"

namespace weft::cli {
namespace {

// Far beyond any real setting, and small enough that no product of a limit overflows.
constexpr std::int64_t kLargestCount = 1'000'000'000;
constexpr std::int64_t kMostWork = std::int64_t{1} << 50U;
// Deeper JSON could overflow the stack of a thread that copies it.
constexpr std::int64_t kDeepestNesting = 256;
// The program, its threads' stacks and the store's cache take much of this.
constexpr std::int64_t kLeastMemoryMb = 64;
// As many as a set of processors can name.
constexpr std::int64_t kMostThreads = 1024;
// A century. It keeps the product with a day's seconds small.
constexpr double kLongestExpiryDays = 36'500;

// --public-url is WEFT_PUBLIC_URL.
std::string variable_for(std::string_view flag) {
  std::string name = "WEFT";
  for (const unsigned char c : flag.substr(1)) name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return name;
}

bool is_variable_too(const CLI::Option* option) {
  return option->nonpositional() && !option->check_lname("help") && !option->check_lname("version");
}

// Empty if it is unset.
std::string_view variable_value(const std::string& name) {
  const char* text = std::getenv(name.c_str());
  const std::string_view value = text == nullptr ? "" : text;
  // Kubernetes sets this in every pod, if a service is named weft.
  return name == "WEFT_PORT" && value.starts_with("tcp://") ? "" : value;
}

// Gives each flag that was left out the value of its variable. CLI11 could, but from 2.4 on it drops a bad
// value in silence.
void read_environment(CLI::App& app) {
  for (CLI::Option* option : app.get_options(is_variable_too)) {
    std::string variable = variable_for(option->get_name());
    if (variable == "WEFT_PORT" && variable_value(variable).empty()) variable = "PORT";
    const std::string value(variable_value(variable));
    if (option->count() > 0 || value.empty()) continue;
    try {
      option->add_result(value)->run_callback();
    } catch (const CLI::ParseError& error) {
      throw CLI::ValidationError(variable, error.what());
    }
  }
}

void name_variables_in_help(CLI::App& app) {
  for (CLI::Option* option : app.get_options(is_variable_too))
    option->envname(variable_for(option->get_name()));
}

// Adds flags under one heading of the help.
class FlagGroup {
 public:
  FlagGroup(CLI::App& app, std::string heading) : app_(app), heading_(std::move(heading)) {}

  template <class T>
  CLI::Option* add(const std::string& flag, T& value, const std::string& help) {
    return app_.add_option(flag, value, help)->capture_default_str()->group(heading_)->take_last();
  }

  CLI::Option* add_list(const std::string& flag, std::vector<std::string>& values, const std::string& help) {
    return app_.add_option(flag, values, help)
        ->group(heading_)
        ->allow_extra_args(false)
        ->delimiter(',')
        ->transform([](const std::string& value) { return CLI::detail::trim_copy(value); });
  }

  void add_switch(const std::string& flag, bool& value, const std::string& help) {
    app_.add_flag(flag, value, help)->group(heading_)->take_last();
  }

  template <class T>
  CLI::Option* add_count(const std::string& flag, T& value, const std::string& help,
                         std::int64_t most = kLargestCount, std::int64_t least = 1) {
    return add(flag, value, help)->check(CLI::Range(least, most).description(""))->type_name("N");
  }

 private:
  CLI::App& app_;
  std::string heading_;
};

std::string host_pattern_fault(const std::string& text) {
  const auto authority = net::Authority::parse(text.starts_with("*.") ? text.substr(2) : text);
  return authority && authority->port.empty()
             ? ""
             : text + " must be a name such as weft.example.org or *.example.org, without a scheme or a port";
}

// Leaves only the origin of what was typed.
std::string origin_pattern(const std::string& text) {
  const std::optional<std::string> pattern = net::origin_pattern_of(CLI::detail::trim_copy(text));
  if (pattern) return *pattern;
  throw CLI::ValidationError(
      text +
      " must be a site's URL such as https://blog.example.org, https://*.example.org or "
      "http://localhost:8888, with its scheme and its name in ASCII");
}

std::string expiry_fault(const std::string& text) {
  char* end = nullptr;
  const double days = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' && days >= 0 && days <= kLongestExpiryDays
             ? ""
             : fmt::format("it must be a number from 0 to {}", kLongestExpiryDays);
}

std::string url_fault(const std::string& text) {
  return text.empty() || net::Url::parse(text) ? "" : "it must be a URL such as https://example.org/physics/";
}

std::string authority_fault(const std::string& text) {
  const auto authority = net::Authority::parse(text);
  return text.empty() || (authority && !authority->port.empty()) ? "" : "it must be HOST:PORT";
}

std::string admin_key_fault(const std::string& text) {
  return text.size() <= limits::kKeyBytes ? ""
                                          : "it may have " + std::to_string(limits::kKeyBytes) + " bytes";
}

void add_server_flags(CLI::App& app, ServeOptions& options) {
  FlagGroup network(app, "Network");
  network.add("--bind", options.bind, "Address to listen on; 0.0.0.0 lets the LAN in");
  network.add("--port", options.port, "Port to listen on; 0 takes a free one")
      ->check(CLI::Range(0, 65535).description(""));
  network.add("--public-url", options.public_url, "URL of this server behind a proxy or under a DNS name")
      ->check(url_fault);
  network
      .add_list("--allow-host", options.allowed_hosts,
                "A further name of this server, or *.DOMAIN; repeatable")
      ->check(host_pattern_fault)
      ->type_name("NAME");
  network
      .add_list("--allow-origin", options.allowed_origins,
                "Another site that may frame and call rooms; its name may start with *.; repeatable")
      ->transform(origin_pattern)
      ->type_name("URL");
  network.add("--web-root", options.web_root, "Serve the page from this folder, to work on it")
      ->check(CLI::ExistingDirectory);

  FlagGroup storage(app, "Storage");
  storage.add("--data-dir", options.data_dir, "Folder for the SQLite database");
  storage.add("--store", options.store,
              "postgres://... or 'host=...' for a cluster, or memory to keep nothing");
  storage
      .add("--advertise", options.advertise, "HOST:PORT at which a cluster's other servers reach this one")
      ->check(authority_fault);

  FlagGroup access(app, "Access");
  access.add("--admin-key", options.admin_key, "A key that is host in every room")->check(admin_key_fault);
  access.add_switch("--restrict-rooms", options.restrict_rooms, "Only the admin key may make new rooms");

  FlagGroup logs(app, "Logs");
  logs.add("--log-format", options.log_format, "How each line looks")->check(CLI::IsMember({"text", "json"}));
  logs.add("--log-level", options.log_level, "The least that is logged")
      ->check(CLI::IsMember({"debug", "info", "warning", "error"}));
}

void add_limit_flags(CLI::App& app, ServeOptions& options) {
  FlagGroup group(app, "Limits");
  limits::ServerLimits& server = options.limits;
  group
      .add_count("--memory-mb", server.memory_mb,
                 "Memory for the whole server; by default half of the machine's or the container's",
                 kLargestCount, kLeastMemoryMb)
      ->default_str("");
  group
      .add_count("--threads", options.threads,
                 "The most threads that step one room; by default one for each core", kMostThreads)
      ->default_str("");
  group.add_count("--disk-mb", server.disk_mb, "Disk for all stored rooms");
  group
      .add("--room-expiry-days", server.room_expiry_days,
           "Days until an unopened room is deleted; 0 is never")
      ->check(expiry_fault);
  group.add_count("--max-message-bytes", server.message_bytes, "Size of a message or a request's body");
  group.add_count("--max-nesting", server.nesting, "Depth of a message's JSON", kDeepestNesting);
  group.add_count("--max-batch", server.batch, "Requests in a batch");
  group.add_count("--max-commands", server.commands_per_second, "Commands a second from one caller");
  group.add_count("--max-rooms", server.rooms, "Rooms loaded at one time");
  group.add_count("--max-sockets", server.sockets, "Open WebSockets");
  group.add_count("--room-idle", server.room_idle_seconds,
                  "Seconds until a room without visitors is unloaded");
  group.add_count("--connection-idle", server.connection_idle_seconds,
                  "Seconds until a silent connection is closed");

  limits::WorldLimits& world = options.world_limits;
  group.add_count("--max-objects", world.objects, "Objects in a room");
  group.add_count("--max-points", world.points, "Points in a room");
  group.add_count("--max-particles", world.particles, "Emitter and volcano particles in a room");
  group.add_count("--max-water", world.water, "Particles of water in a room");
  group.add_count("--max-work", world.work, "Points and links, times substeps, times iterations", kMostWork);
  group.add_count("--history-mb", options.history_mb, "Memory for all rooms' histories");
}

CLI::App* add_call(CLI::App& app, CallOptions& options) {
  CLI::App* call = app.add_subcommand("call", "Send one command to a room and print its result as JSON");
  call->add_option("ROOM", options.room, "The room's name")->required();
  call->add_option("METHOD", options.method, "Such as world.get; rpc.discover lists them")->required();
  call->add_option("PARAMS", options.params, "A JSON object, or - to read one from standard input");
  FlagGroup flags(*call, "Options");
  flags.add("--url", options.url, "The server");
  flags.add("--key", options.key, "One of the room's keys, or the admin key");
  flags.add("--client", options.client, "A token that keeps a name, a role and an undo list");
  return call;
}

struct StorageOptions {
  std::string recording;
  std::string scene;
  std::string from;
  std::string to;
  bool overwrite = false;
};

CLI::App* add_replay(CLI::App& app, StorageOptions& options) {
  CLI::App* replay = app.add_subcommand("replay", "Run a recording again and check its hashes");
  replay->add_option("FILE", options.recording, "From GET /r/ROOM/recording")->required();
  replay->add_option("--scene", options.scene, "Write the world where it ends to this scene file");
  return replay;
}

CLI::App* add_copy(CLI::App& app, StorageOptions& options) {
  CLI::App* copy = app.add_subcommand("copy", "Copy all rooms from one store to another, as for a backup");
  copy->add_option("FROM", options.from, "A data folder or a postgres:// URL")->required();
  copy->add_option("TO", options.to, "A data folder or a postgres:// URL")->required();
  copy->add_flag("--overwrite", options.overwrite, "Replace rooms that are there already");
  return copy;
}

}  // namespace

int run(int argc, char** argv) {
  CLI::App app("Weft, a shared 2D physics playground. Without a subcommand it runs the server.", "weft");
  app.set_version_flag("--version", "weft " + std::string(version()));
  app.require_subcommand(0, 1);
  ServeOptions serve_options;
  CallOptions call_options;
  StorageOptions storage;
  add_server_flags(app, serve_options);
  add_limit_flags(app, serve_options);
  CLI::App* call = add_call(app, call_options);
  const CLI::App* replay = add_replay(app, storage);
  const CLI::App* copy = add_copy(app, storage);
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) read_environment(app);
    if (call->parsed()) read_environment(*call);
    if (app.get_subcommands().empty() && serve_options.restrict_rooms && serve_options.admin_key.empty()) {
      throw CLI::RequiresError("--restrict-rooms", "--admin-key");
    }
  } catch (const CLI::ParseError& error) {
    name_variables_in_help(app);
    name_variables_in_help(*call);
    return app.exit(error) == 0 ? 0 : 2;
  }

  if (call->parsed()) return run_call(call_options);
  if (replay->parsed()) return run_replay(storage.recording, storage.scene);
  if (copy->parsed()) return run_copy(storage.from, storage.to, storage.overwrite);
  return serve(serve_options);
}

}  // namespace weft::cli

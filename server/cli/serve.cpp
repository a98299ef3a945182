#include "cli/serve.hpp"

#include <spdlog/spdlog.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "cli/addresses.hpp"
#include "cli/logging.hpp"
#include "cli/machine.hpp"
#include "core/parallel.hpp"
#include "core/version.hpp"
#include "net/server.hpp"
#include "rooms/directory.hpp"
#include "rooms/limits/memory.hpp"
#include "rooms/methods/table.hpp"
#include "rooms/metrics.hpp"
#include "rooms/people/secrets.hpp"
#include "rooms/timeline/history_budget.hpp"

namespace weft::cli {
namespace {

// Call it before any thread starts: they inherit the mask, so only `sigwait` gets these signals.
sigset_t block_stop_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGTERM, SIGINT}) {
    sigaddset(&signals, signal);
    // A shell starts a background job with SIGINT ignored.
    std::signal(signal, SIG_DFL);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

void prepare_process() {
  // A closed pipe and a file past its size limit are errors to report, not reasons to die.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
  }
#ifdef __GLIBC__
  // Rooms move between threads, and each further arena would keep its own peak of freed memory.
  constexpr int kMallocArenas = 4;
  mallopt(M_ARENA_MAX, kMallocArenas);
  // The pool grows with the busy rooms, and the usual 8 MiB for each thread would use up a limit on address
  // space.
  constexpr std::size_t kStackBytes = 2U << 20U;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
#endif
}

rooms::Policy policy_for(const ServeOptions& options, const net::Listener& listener,
                         const std::optional<net::Url>& public_url) {
  return {.limits = options.limits,
          .world_limits = options.world_limits,
          .admin_key_hash = options.admin_key.empty() ? "" : rooms::hash_secret(options.admin_key),
          .only_admin_makes_rooms = options.restrict_rooms,
          .durable = options.store != store::kInMemory,
          .urls = public_url ? std::vector{public_url->text()} : lan_urls(listener),
          .allowed_origins = options.allowed_origins};
}

rooms::StorageLimits storage_limits(const ServeOptions& options,
                                    const std::shared_ptr<MemoryBudget>& memory) {
  rooms::StorageLimits bounds{.memory = memory, .disk_bytes = options.limits.disk_mb << 20U};
  if (options.store == store::kInMemory) {
    bounds.disk_bytes =
        std::min<std::uint64_t>(bounds.disk_bytes, memory->total() / limits::kMemoryStoreParts);
  }
  const std::chrono::duration<double, std::chrono::days::period> expiry(options.limits.room_expiry_days);
  if (expiry.count() > 0) bounds.expiry = std::chrono::ceil<std::chrono::seconds>(expiry);
  return bounds;
}

void log_allowed_origin(const std::string& origin) {
  // A content security policy has no way to write an IPv6 address or an underscore.
  if (origin.find_first_of("[_") == std::string::npos) {
    spdlog::info("every page of {} may frame and call rooms", origin);
  } else {
    spdlog::warn("every page of {} may call rooms, but browsers let no site with such a name frame them",
                 origin);
  }
}

// Throws if it cannot start, or could not store every room at the end.
void serve_until(const sigset_t& stop_signals, const ServeOptions& options) {
  net::Listener listener(options.bind, options.port);
  const std::optional<net::Url> public_url = net::Url::parse(options.public_url);
  const std::string address = options.advertise.empty() ? address_for_peers(listener) : options.advertise;
  const auto memory = std::make_shared<MemoryBudget>(memory_budget_bytes(options.limits.memory_mb));
  const std::size_t cores = usable_cores();
  set_thread_limits(
      {.team = options.threads == 0 ? cores : std::min(options.threads, cores), .cores = cores});
  rooms::Storage storage(store::open(options.store.empty() ? options.data_dir : options.store, {address}),
                         options.world_limits, storage_limits(options, memory));
  rooms::Metrics metrics;
  rooms::Scheduler scheduler;
  rooms::Directory directory(policy_for(options, listener, public_url), storage, scheduler, metrics, memory,
                             std::make_shared<rooms::HistoryBudget>(std::min(
                                 options.history_mb << 20U, memory->total() / limits::kHistoryParts)));
  // Built now, so that the first command does not wait for it.
  rooms::method_table();
  net::Server server(listener, directory, storage, {public_url, options.web_root, options.allowed_hosts});

  spdlog::info("weft {} has started, with {} MB of memory to use and up to {} of {} cores for a room",
               version(), memory->total() >> 20U, thread_limits().team, cores);
  for (const std::string& url : directory.services().policy.urls) spdlog::info("others can join at {}", url);
  for (const std::string& origin : options.allowed_origins) log_allowed_origin(origin);
  std::printf("listening on http://%s\n", listener.authority().text().c_str());
  std::fflush(stdout);

  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("saving and stopping");
  // Clients are sent away last, so that they find their rooms stored and free when they come back.
  server.announce_shutdown();
  const std::size_t unsaved_before = storage.unsaved_rooms();
  directory.close();
  storage.close();
  server.stop();
  scheduler.stop();
  if (const std::size_t unsaved = storage.unsaved_rooms() - unsaved_before; unsaved > 0) {
    throw std::runtime_error(fmt::format("stopped, but rooms could not be saved: {}", unsaved));
  }
}

}  // namespace

int serve(const ServeOptions& options) {
  const sigset_t stop_signals = block_stop_signals();
  prepare_process();
  start_logging(options.log_format == "json", options.log_level);
  try {
    serve_until(stop_signals, options);
    return 0;
  } catch (const std::exception& failure) {
    spdlog::critical("{}", failure.what());
    return 1;
  }
}

}  // namespace weft::cli

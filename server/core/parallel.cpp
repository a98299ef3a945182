#include "core/parallel.hpp"

#include <condition_variable>
#include <deque>
#include <system_error>
#include <thread>
#include <utility>

#include "core/shared_loop.hpp"
#include "core/spin_wait.hpp"
#include "core/thread_priority.hpp"

namespace weft {
namespace {

using namespace std::chrono_literals;

// How long a helper spins for the next loop, or the next team. It then gives up its core.
constexpr auto kLongestHelperSpin = 500us;
// How often a helper that has given up its core looks whether it is wanted, and whether a core is free.
constexpr auto kHelperNap = 100us;

std::atomic<std::size_t> most_in_team = 1;
std::atomic<std::size_t> usable_cores = 1;
// Those with a BusyThread, and the helpers that are at work.
std::atomic<std::size_t> busy_threads = 0;
std::atomic<std::size_t> busy_helpers = 0;

std::size_t busy_cores() { return busy_threads + busy_helpers; }

// Null within a block.
thread_local SharedLoop* led_loop = nullptr;
thread_local int busy_scopes = 0;

// Until the cores are wanted for something else, or the leader has had no loop for long.
void help_on_free_core(SharedLoop& loop, std::size_t member) {
  ++busy_helpers;
  const auto has_news = [&] { return loop.has_blocks_for(member) || loop.is_closed(); };
  while (busy_cores() <= usable_cores && spin_until(kLongestHelperSpin, has_news) && !loop.is_closed())
    loop.work(member);
  --busy_helpers;
}

void help_until_closed(SharedLoop& loop, std::size_t member) {
  help_on_free_core(loop, member);
  while (!loop.is_closed()) {
    std::this_thread::sleep_for(kHelperNap);
    if (busy_cores() < usable_cores && loop.has_blocks_for(member)) help_on_free_core(loop, member);
  }
}

// The threads that help, started as they are needed. There is one fewer than there are cores.
class Helpers {
 public:
  // Null if none is free.
  std::shared_ptr<SharedLoop> recruit(std::size_t wanted) {
    const std::scoped_lock lock(mutex_);
    const std::size_t taken = busy_threads + recruited_;
    const std::size_t free = std::max<std::size_t>(usable_cores, taken) - taken;
    start_threads(recruited_ + std::min(wanted, free));
    const std::size_t helpers = std::min({wanted, free, threads_.size() - recruited_});
    if (helpers == 0) return nullptr;
    auto loop = std::make_shared<SharedLoop>(helpers + 1);
    for (std::size_t member = 1; member <= helpers; ++member) {
      requests_.push_back({loop, member});
      signal_.notify_one();
    }
    recruited_ += helpers;
    has_requests_ = true;
    return loop;
  }

  void release(SharedLoop& loop) {
    loop.close();
    const std::scoped_lock lock(mutex_);
    recruited_ -= loop.members() - 1;
    std::erase_if(requests_, [&](const Request& request) { return request.loop.get() == &loop; });
    has_requests_ = !requests_.empty();
  }

 private:
  struct Request {
    std::shared_ptr<SharedLoop> loop;
    std::size_t member = 0;
  };

  void start_threads(std::size_t count) try {
    while (threads_.size() < count)
      threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
  } catch (const std::system_error&) {
    // The process may have no more. Its teams make do with fewer.
    return;
  }

  void serve(const std::stop_token& stop) {
    lower_thread_priority();
    while (const std::optional<Request> request = next_request(stop)) {
      help_until_closed(*request->loop, request->member);
      // One `world.step` makes a team for each of its ticks.
      spin_until(kLongestHelperSpin, [&] { return has_requests_ || busy_cores() >= usable_cores; });
    }
  }

  std::optional<Request> next_request(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    if (!signal_.wait(lock, stop, [&] { return !requests_.empty(); })) return std::nullopt;
    Request request = std::move(requests_.front());
    requests_.pop_front();
    has_requests_ = !requests_.empty();
    return request;
  }

  std::mutex mutex_;
  std::condition_variable_any signal_;
  std::deque<Request> requests_;
  std::atomic<bool> has_requests_ = false;
  std::size_t recruited_ = 0;
  // Last, so that they end first.
  std::vector<std::jthread> threads_;
};

Helpers& helpers() {
  static Helpers instance;
  return instance;
}

}  // namespace

void set_thread_limits(ThreadLimits limits) {
  most_in_team = std::max<std::size_t>(limits.team, 1);
  usable_cores = std::max<std::size_t>(limits.cores, 1);
}

ThreadLimits thread_limits() { return {most_in_team, usable_cores}; }

BusyThread::BusyThread() {
  if (busy_scopes++ == 0) ++busy_threads;
}

BusyThread::~BusyThread() {
  if (--busy_scopes == 0) --busy_threads;
}

ThreadTeam::ThreadTeam(std::size_t useful) {
  const std::size_t members = std::min<std::size_t>(useful, most_in_team);
  if (members < 2 || led_loop != nullptr) return;
  loop_ = helpers().recruit(members - 1);
  led_loop = loop_.get();
}

ThreadTeam::~ThreadTeam() {
  if (!loop_) return;
  led_loop = nullptr;
  helpers().release(*loop_);
}

std::size_t ThreadTeam::size() { return led_loop != nullptr ? led_loop->members() : 1; }

void run_with_team(std::size_t blocks, LoopBody body) {
  const auto restore = [](SharedLoop* loop) { led_loop = loop; };
  const std::unique_ptr<SharedLoop, decltype(restore)> loop(std::exchange(led_loop, nullptr), restore);
  loop->run(blocks, body);
}

}  // namespace weft

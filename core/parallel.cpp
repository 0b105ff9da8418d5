#include "core/parallel.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>

#include "core/context.hpp"
#include "core/cpu_quota.hpp"

namespace alea {
namespace {

constexpr std::size_t kThreadStack = std::size_t{4} << 20U;
// The addresses that glibc's malloc reserves for each thread, though it uses few of them.
constexpr std::size_t kThreadHeap = std::size_t{64} << 20U;

// Threads may take half of a limit on memory. The rest is for their work.
int threads_within(int resource, std::size_t bytes_each) {
  rlimit limit{};
  if (getrlimit(resource, &limit) != 0) return kMostThreads;
  return static_cast<int>(std::clamp<rlim_t>(limit.rlim_cur / 2 / bytes_each, 1, kMostThreads));
}

// The caller plus as many threads as can be started now. oneTBB starts its own workers lazily, and
// aborts if one fails to start.
class ThreadTeam {
 public:
  explicit ThreadTeam(int wanted) {
    threads_.reserve(wanted);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kThreadStack);
    pthread_t thread{};
    while (size() < wanted && pthread_create(&thread, &attributes, help, this) == 0)
      threads_.push_back(thread);
    pthread_attr_destroy(&attributes);
  }

  ~ThreadTeam() {
    if (!has_started_) start_.set_value(false);
    unfinished_ = {};
    for (const pthread_t thread : threads_) pthread_join(thread, nullptr);
  }

  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;

  int size() const { return static_cast<int>(threads_.size()) + 1; }

  void execute(const std::function<void()>& work) {
    arena_.initialize(size(), size());  // with no slot for a worker of oneTBB's
    has_started_ = true;
    start_.set_value(true);
    arena_.execute(work);
  }

 private:
  // A thread that waits in an arena runs its tasks meanwhile.
  static void* help(void* self) {
    auto& team = *static_cast<ThreadTeam*>(self);
    const Context::Scope scope(team.context_);
    try {
      if (std::shared_future(team.started_).get()) team.arena_.execute([&] { team.group_.wait(); });
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the others do its share
    }
    return nullptr;
  }

  Context* context_ = Context::current();
  tbb::task_arena arena_;
  tbb::task_group group_;
  tbb::task_handle unfinished_ = group_.defer([] {});  // the group is waited for while it lives
  std::promise<bool> start_;
  std::shared_future<bool> started_ = start_.get_future();
  bool has_started_ = false;
  std::vector<pthread_t> threads_;
};

}  // namespace

int hardware_threads() {
  static const int threads =
      std::min(tbb::info::default_concurrency(), cpu_quota().value_or(kMostThreads));
  return threads;
}

void with_threads(int threads, const std::function<void()>& work) {
  // Idle threads try to steal work, so thousands on a few cores would do nothing else.
  threads = std::min(threads, std::max(256, 4 * tbb::info::default_concurrency()));
  const int with_room = std::min({threads, threads_within(RLIMIT_AS, kThreadStack + kThreadHeap),
                                  threads_within(RLIMIT_DATA, 2 * kThreadStack)});
  ThreadTeam team(with_room);
  if (team.size() < threads) {
    notify_once(
        fmt::format("Using {} of the {} threads, as {} allows no more. The result is the same.",
                    team.size(), threads,
                    team.size() < with_room ? "the limit on processes (ulimit -u) or on memory"
                                            : "the limit on memory (ulimit -v or -d)"));
  }
  team.execute(work);
}

int current_threads() { return tbb::this_task_arena::max_concurrency(); }

std::vector<int> thread_counts(int most) {
  std::vector<int> counts = {1};
  while (counts.back() < most) counts.push_back(std::min(2 * counts.back(), most));
  return counts;
}

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& each) {
  throw_if_stopped();
  if (count == 1) return each(0);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> end = count;
  std::exception_ptr failure;
  std::mutex failure_mutex;
  // Numbers are handed out in order, so all below a failure have been started.
  const auto take_next = [&](std::size_t /*task*/) {
    const std::size_t number = next++;
    try {
      if (number >= end) return;
      throw_if_stopped();
      each(number);
    } catch (...) {
      const std::scoped_lock lock(failure_mutex);
      if (number > end) return;
      end = number;
      failure = std::current_exception();
    }
  };
  // Isolation stops a thread that waits for an inner loop from starting another outer task, which
  // would need more memory.
  tbb::this_task_arena::isolate(
      [&] { tbb::parallel_for(std::size_t{0}, count, take_next, tbb::simple_partitioner()); });
  if (failure) std::rethrow_exception(failure);
}

void in_pipeline(std::size_t count, const std::function<Finish(std::size_t)>& prepare) {
  constexpr std::size_t kWaitingForAThread = 8;
  std::size_t next = 0;
  std::atomic<bool> has_failed = false;
  std::exception_ptr failure;
  const auto number = [&](tbb::flow_control& control) {
    if (next == count || has_failed) control.stop();
    return next++;
  };
  const auto start = [&](std::size_t item) -> Finish {
    try {
      throw_if_stopped();
      return prepare(item);
    } catch (...) {
      has_failed = true;
      return [thrown = std::current_exception()] { std::rethrow_exception(thrown); };
    }
  };
  const auto finish = [&](const Finish& work) {
    try {
      if (!failure) work();
    } catch (...) {
      has_failed = true;
      failure = std::current_exception();
    }
  };
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_pipeline(
        kWaitingForAThread * current_threads(),
        tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, number) &
            tbb::make_filter<std::size_t, Finish>(tbb::filter_mode::parallel, start) &
            tbb::make_filter<Finish, void>(tbb::filter_mode::serial_in_order, finish));
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace alea

// Messages, progress and cancellation for a running job.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <stop_token>
#include <string>
#include <typeindex>
#include <vector>

#include "core/scripts.hpp"
#include "core/value.hpp"

namespace alea {

struct GameType;

struct Progress {
  double share = 0;            // fraction of all the games that is done
  double share_resumed = 0;    // the part of that which an earlier run played
  std::uint64_t games = 0;     // played by this run
  bool is_last = false;        // the work has finished, failed or been stopped
  const char* task = nullptr;  // in place of games: what a solver is doing, which `share` is of
};

// Unwinds a job that has been asked to stop.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

// Each job has its own context, so several can run in one process. Its threads find it through a
// thread-local pointer, so solvers need no parameter for it.
class Context {
 public:
  std::stop_token stop;
  // These two are called from any of the threads, one call at a time.
  std::function<void(const std::string& line)> on_message;
  std::function<void(const Progress&)> on_progress;
  std::vector<const GameType*> added_games;  // besides the built-in ones
  // Answers for a strategy that is a function of the program that runs alea (script/foreign.hpp).
  std::function<std::optional<Value>(int function, const Value::List& arguments)> foreign_function;
  Scripts scripts = Scripts::automatic;

  // Makes the context current on the calling thread until the end of the scope.
  class Scope {
   public:
    explicit Scope(Context* context);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Context* outer_;
  };

  // Null outside any Scope.
  static Context* current();

  // The one T that all the threads of the current context share; with no context, a new one.
  template <class T>
  static std::shared_ptr<T> shared() {
    Context* context = current();
    if (context == nullptr) return std::make_shared<T>();
    const std::scoped_lock lock(context->mutex_);
    std::shared_ptr<void>& kept = context->shared_[typeid(T)];
    if (!kept) kept = std::make_shared<T>();
    return std::static_pointer_cast<T>(kept);
  }

 private:
  friend void notify(const std::string& line);
  friend void notify_once(const std::string& line);
  friend void report_progress(const Progress& progress);

  std::mutex mutex_;
  std::set<std::string> notified_;
  std::map<std::type_index, std::shared_ptr<void>> shared_;
};

// These act on the current context, and do nothing with none.

void notify(const std::string& line);
// Drops repeats, for a message that every thread or every point of a sweep would send.
void notify_once(const std::string& line);
void report_progress(const Progress& progress);

// Reports the share of a task's work that is done, from any thread.
class TaskProgress {
 public:
  TaskProgress(const char* task, std::size_t work)
      : task_(task), work_(static_cast<double>(work) + 1) {}

  void add(std::size_t work) {
    report_progress({.share = static_cast<double>(done_ += work) / work_, .task = task_});
  }

 private:
  const char* task_;
  double work_;
  std::atomic<std::size_t> done_ = 0;
};

Scripts scripts_mode();

bool is_stop_requested();
void throw_if_stopped();

}  // namespace alea

// Ctrl-C, SIGTERM and SIGHUP.
#pragma once

#include <atomic>
#include <stop_token>

namespace alea {

// The first signal asks the work to stop. The process exits on a second signal, or if the work is
// slow to stop, as when it is waiting for input.
class Signals {
 public:
  // Call this once, before any other thread is started. It lives until the process ends.
  static Signals& install();

  std::stop_token token() const { return source_.get_token(); }
  // Says that the work has stopped, which lifts the time limit while the result is written.
  void acknowledge() { is_acknowledged_ = source_.stop_requested(); }
  // 128 + the signal, or 0 if none has come.
  int exit_status() const { return status_; }

 private:
  void wait();

  std::stop_source source_;
  std::atomic<int> status_ = 0;
  std::atomic<bool> is_acknowledged_ = false;
};

}  // namespace alea

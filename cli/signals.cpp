#include "alea/app/signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <mutex>
#include <system_error>
#include <thread>

#include "alea/model/notice.hpp"

namespace alea::app {
namespace {

// For a result that is being written out, or for rank 0 to save before its helpers are missed.
constexpr auto kGrace = std::chrono::milliseconds(700);
constexpr int kStatusOfSignals = 128;

struct Answer {
  std::mutex mutex;
  std::function<void()> last_words;
};

// It is never destroyed, since a signal may come while the process exits.
Answer& answer() {
  static auto* const only = new Answer;
  return *only;
}

void wait_for(sigset_t signals) {
  int signal = 0;
  sigwait(&signals, &signal);
  answer().mutex.lock();
  if (answer().last_words) {
    answer().last_words();
  } else {
    std::this_thread::sleep_for(kGrace);
  }
  _exit(kStatusOfSignals + signal);
}

}  // namespace

void take_signals() {
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));  // piping into `head` ends quietly
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // a file too large fails as on a full disk
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // as it is under nohup
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    std::thread(wait_for, signals).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    notify(
        "The limits on this process (ulimit -u or -v) allow no thread to answer Ctrl-C, which will "
        "end it with no result.");
  }
}

OnSignal::OnSignal(std::function<void()> last_words) {
  const std::scoped_lock lock(answer().mutex);
  answer().last_words = std::move(last_words);
}

OnSignal::~OnSignal() {
  const std::scoped_lock lock(answer().mutex);
  answer().last_words = nullptr;
}

}  // namespace alea::app

#include "cli/signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <csignal>
#include <iostream>
#include <system_error>
#include <thread>

namespace alea {
namespace {

constexpr int kStatusOfSignals = 128;
constexpr auto kTimeToStop = std::chrono::seconds(2);

sigset_t handled_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  struct sigaction hangup{};
  sigaction(SIGHUP, nullptr, &hangup);
  if (hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // nohup ignores it
  return signals;
}

}  // namespace

// A launcher may send its signal twice, so an immediate repeat does not count as a second signal.
void Signals::wait() {
  const sigset_t signals = handled_signals();
  int signal = 0;
  sigwait(&signals, &signal);
  status_ = kStatusOfSignals + signal;
  source_.request_stop();
  std::this_thread::sleep_for(kTimeToStop);
  if (is_acknowledged_) {
    constexpr timespec kNoTime{};
    while (sigtimedwait(&signals, nullptr, &kNoTime) > 0) continue;
    sigwait(&signals, &signal);
  }
  _exit(status_);
}

Signals& Signals::install() {
  static_cast<void>(std::signal(SIGPIPE, SIG_DFL));  // piping into `head` ends quietly
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // a file too large fails as on a full disk
  // It is never destroyed, since a signal may come while the process exits.
  static auto* const only = new Signals;
  const sigset_t signals = handled_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    std::thread(&Signals::wait, only).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::cerr << "The limits on this process (ulimit -u or -v) allow no thread to answer Ctrl-C, "
                 "which will end it with no result.\n";
  }
  return *only;
}

}  // namespace alea

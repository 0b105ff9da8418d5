// Ctrl-C and its kin. A thread of its own answers them, so no solver or game need look for them.
#pragma once

#include <functional>

namespace alea::app {

// From now on SIGINT, SIGTERM and SIGHUP end the process with the status 128 + the signal. Call it
// before any other thread starts.
void take_signals();

// While it lives, such a signal first calls `last_words`. Its destructor then never returns.
class OnSignal {
 public:
  explicit OnSignal(std::function<void()> last_words);
  ~OnSignal();
  OnSignal(const OnSignal&) = delete;
  OnSignal& operator=(const OnSignal&) = delete;
};

}  // namespace alea::app

// A real process, for tests that signal it or limit it.
#pragma once

#include <sys/types.h>

#include <optional>

#include "testing/helpers.hpp"

namespace alea::testing {

// The built program.
std::string alea_path();

class Process {
 public:
  explicit Process(const Names& command_line);
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  void signal(int number) const;

  // Returns once it has used this much processor time, so that a busy machine changes nothing.
  void let_work(double seconds) const;

  // Its status is minus the signal's number, if one killed it.
  Outcome wait();

 private:
  Scratch folder_;
  std::optional<pid_t> id_;
};

// Polls until it holds. Throws if that takes a minute.
void wait_until(const std::function<bool()>& holds);

}  // namespace alea::testing

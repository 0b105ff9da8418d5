// How a job's scripts have been run, and where their time goes.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/scripts.hpp"

namespace alea::lua {

class Runner;

// A job's threads share one, through Context::shared.
struct Usage {
  // The way that played; nothing if the job has no script.
  std::optional<Scripts> played() const;
  void forget() { has_scripts = has_compiled = mostly_falls_back = false; }

  std::atomic<bool> has_scripts = false;
  std::atomic<bool> has_compiled = false;
  std::atomic<bool> mostly_falls_back = false;  // to Lua's own interpreter

  std::atomic<std::uint64_t> given_up = 0;  // games, steps and calls left to that
  bool is_for_a_profile = false;            // set before the scripts are loaded

  std::mutex mutex;
  std::set<Runner*> runners;
};

struct LineTime {
  std::string subject;  // "the game"
  int line;
  std::string text;
  double share;  // of all the time
};

// Runs `work`, which must keep to one thread, and samples the line that it is on. The slowest line
// comes first. A line's time includes the library and the dice that it calls.
std::vector<LineTime> profile_lines(const std::function<void()>& work);

}  // namespace alea::lua

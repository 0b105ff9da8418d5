#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "cli/signals.hpp"
#include "core/game.hpp"
#include "engine/jobs/cluster.hpp"

namespace alea {

enum ExitStatus : std::uint8_t { kDone = 0, kDisagree = 1, kBadInput = 2, kFailed = 3 };

// Where the program runs.
struct Environment {
  Signals* signals = nullptr;
  bool shows_progress = false;  // standard error is a terminal
  Cluster* cluster = nullptr;   // the other ranks under mpirun
  std::vector<const GameType*> added_games;
};

// "duel.toml:3:1: error: ...", fit for a terminal.
std::string error_text(const std::string& place, const std::string& message);

// Call this from main(), before any thread is started.
Environment set_up_process();

// Runs the whole program, and returns its exit status.
int run_program(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors,
                const Environment& environment = {});

}  // namespace alea

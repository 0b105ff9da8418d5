// The functions that a Lua game calls, for the machine. lua_calls.hpp has them for the sandbox,
// which also words their errors.
#pragma once

#include <span>
#include <vector>

#include "games/custom/step.hpp"
#include "script/tiers.hpp"

namespace alea {

std::span<const vm::Native> game_natives();

// What those functions find as the machine's native_data.
struct MachineStep {
  // A strategy that has been asked on this machine.
  struct Chooser {
    const lua::TieredScript* script;
    vm::Instance* instance;
    vm::TValue function;
    bool sees_moves;  // it has parameters for `rolled` and `chosen`
  };

  lua::Runner& runner;
  vm::TValue seen_by{};  // nil in a game with no secrets
  Step* step = nullptr;
  vm::TValue state{};       // nil before the start
  std::size_t moves = 0;    // rolls and choices in this step
  bool logs_moves = false;  // in the next two, once a strategy sees them
  std::vector<vm::TValue> rolled;
  std::vector<vm::TValue> chosen;
  std::vector<double> numbers;  // room for a table of weights or counts
  std::vector<Chooser> choosers;
  std::vector<std::pair<const vm::String*, std::ptrdiff_t>>
      metrics;  // those recorded, and their positions
};

}  // namespace alea

// A program as one machine has loaded it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <set>
#include <utility>
#include <vector>

#include "script/vm/program.hpp"
#include "script/vm/tables.hpp"

namespace alea::vm {

// A walk through a table with `next`, which sorts its keys only once.
struct Walk {
  const Table* table;
  std::span<TValue> keys;
  std::size_t passed;
};

struct Instance {
  // Nil if the script has no such global.
  TValue global(Machine& machine, std::string_view name) const;

  // Gives up the first time that this line has something to say about this name, so that Lua's
  // interpreter says it.
  void warn_once(Machine& machine, std::string_view name);

  std::shared_ptr<const Program> program;
  std::vector<TValue> constants;
  std::vector<Function> lua_functions;  // by code
  std::vector<TValue> tables;           // as in the program
  std::vector<TValue> numbered_tables;  // by their numbers among the sandbox's constants
  Function pairs_iterator{};
  Function gmatch_iterator{};
  Closure ipairs_iterator{};

  std::vector<std::uint32_t> feedback;  // by instruction
  std::int64_t fuel_interpreted = 0;
  std::int64_t fuel_reported = 0;  // that, when on_interpreted was last called
  // Is called between calls, each time that the interpreter has done some work. It may set the
  // entries of `lua_functions`.
  std::function<void(Instance&)> on_interpreted;

  // These last for one call. The tables are nil until they are needed.
  TValue globals_set{};
  TValue globals_missed{};
  std::vector<Walk> walks;

  std::deque<Function> natives;
  std::vector<char> memory;                      // for its tables and closures
  std::set<std::pair<int, std::size_t>> warned;  // lines, and the hashes of names
};

std::unique_ptr<Instance> instantiate(Machine& machine,
                                      const std::shared_ptr<const Program>& program);

}  // namespace alea::vm

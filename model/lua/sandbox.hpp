// A user's Lua text, loaded where it can reach nothing, keep nothing, and not run away.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

#include "alea/model/value.hpp"

struct lua_State;

namespace alea::lua {

// What a script did wrong.
struct Fault : std::runtime_error {
  explicit Fault(const std::string& message, int at_line = 0)
      : std::runtime_error(message), line(at_line) {}

  int line;  // 0 when it is not known
};

struct Budget;

struct HostFunction {
  const char* name;
  int (*call)(lua_State*);
};

// What a script finds defined, besides the library.
struct Globals {
  Value values;
  Value pinned;  // these keep their values when the script's top level assigns to them
  std::span<const HostFunction> functions;
};

// For one thread at a time.
class Sandbox {
 public:
  // Runs the text's top level. Throws Fault.
  Sandbox(const std::string& text, const Globals& globals);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  // Does `work` on an empty stack, under the limits. Lua's errors leave as Faults. A Fault that
  // lacks a line gets the last one that ran, which is found by doing the work again.
  using Work = std::function<void(lua_State*)>;
  void run(const Work& work);

  // These two are for use within run().
  void push_global(const char* name);
  // Calls the function that lies under this many arguments, and leaves its one result.
  void call(int arguments);

 private:
  void attempt(const Work& work, int hook_events);
  void load(const std::string& text, const Globals& globals);

  std::unique_ptr<Budget> budget_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
  int globals_ = 0;  // references in Lua's registry
  int pure_call_ = 0;
};

}  // namespace alea::lua

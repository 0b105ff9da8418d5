// Runs a user's Lua with no access to the machine, no state between calls, and limits on time and
// memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/value.hpp"

struct lua_State;

namespace alea::lua {

// What a script did wrong.
struct Fault : std::runtime_error {
  explicit Fault(const std::string& message, int at_line = 0)
      : std::runtime_error(message), line(at_line) {}

  int line;  // 0 when it is not known
};

// Lua that runs, but may not do what its author meant.
struct Warning {
  enum class Kind : std::uint8_t {
    unset_global,
    unset_rule,
    length_with_holes,
    changed_constant,
    table_as_text,
  };

  // Whether an interpreter that kept everything from call to call might do something else.
  bool may_differ_from_lua() const {
    return kind == Kind::unset_global || kind == Kind::length_with_holes;
  }

  // What the line does and how to fix it, as in "reads ...; check ...".
  std::string text() const;

  bool operator==(const Warning&) const = default;

  Kind kind;
  int line;
  std::string name;  // of what is unset
};

struct HostState;

struct HostFunction {
  const char* name;
  int (*call)(lua_State*);
};

// What a script finds defined, besides the library.
struct Globals {
  Value values;
  Value pinned;  // these keep their values when the script's top level assigns to them
  std::vector<HostFunction> functions;
  std::vector<std::string> names;  // the strings that a packed state refers to by number
};

// The text of a Lua file of this folder.
std::string_view embedded_lua(std::string_view name);

// For one thread at a time.
class Sandbox {
 public:
  enum class Kind : std::uint8_t {
    pure,        // a call leaves nothing behind
    rewindable,  // pure too, and it can be put back to where it was saved
    unbroken,    // it keeps everything from call to call, as Lua does
  };

  // Runs the text's top level. Throws Fault.
  Sandbox(const std::string& text, const Globals& globals, Kind kind = Kind::pure);
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  // Runs `work` on an empty stack, under the limits. Lua's errors are thrown as Faults. A Fault
  // with no line gets the last line executed, which is found by running the work again.
  using Work = std::function<void(lua_State*)>;
  void run(const Work& work);
  // The same, but false in place of a Fault.
  bool try_to_run(const Work& work);

  // Of the last run.
  const std::vector<Warning>& warnings() const;
  // The last run's warnings, without those that this function has already returned.
  std::vector<Warning> new_warnings();

  // For a rewindable sandbox, between runs.
  void save();
  void rewind();

  // The rest are for use within run().
  void push_global(const char* name);
  // The table that the script has as _ENV, and the one behind it that holds its globals.
  void push_environment();
  void push_globals();
  // A table from each function of the library and the host to a name such as "math.floor".
  void push_library_names();
  // Calls the function that lies under this many arguments, and leaves its one result.
  void call(int arguments);
  // Moves that call to a new coroutine, for lua_resume with one more argument than it has.
  lua_State* coroutine_for_call(int arguments);

 private:
  void attempt(const Work& work, int hook_events);
  void load(const std::string& text, const Globals& globals, Kind kind);

  std::unique_ptr<HostState> host_;
  std::unique_ptr<lua_State, void (*)(lua_State*)> state_;
  int globals_ = 0;  // references in Lua's registry
  int guarded_call_ = 0;
  int prelude_ = 0;
  std::vector<Warning> given_;
};

}  // namespace alea::lua

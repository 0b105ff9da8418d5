// Runs programs on one thread. A game and its strategies share one machine, so a strategy is shown
// the game's own tables and not copies.
//
// Nothing is collected as garbage. The arena is emptied between games, and a long game's state is
// packed and unpacked now and then.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <exception>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "core/stopwatch.hpp"
#include "script/vm/instance.hpp"
#include "script/vm/interpreter.hpp"
#include "script/vm/runtime.h"
#include "script/vm/shapes.hpp"
#include "script/vm/strings.hpp"
#include "script/vm/tables.hpp"

namespace alea::lua {
class Draws;
}

namespace alea::vm {

struct GaveUp : std::exception {
  GaveUp(Reason why, Instance* in, int at) : reason(why), instance(in), line(at) {}

  Reason reason;
  Instance* instance;  // null if no script was running
  int line;
};

// An error that a script's pcall is waiting for.
struct RaisedError : std::exception {
  explicit RaisedError(TValue raised) : value(raised) {}

  TValue value;
};

// What a machine leaves to the sandbox.
class Host {
 public:
  virtual ~Host() = default;

  // Calls a function of Lua's library, such as "string.rep". False if it raises an error, or takes
  // or gives anything but nil, booleans, numbers and strings.
  virtual bool call_library(Machine& machine, std::string_view name,
                            std::span<const TValue> arguments, std::vector<TValue>& results) = 0;
  // Whether no more of what scripts print is shown.
  virtual bool has_printed_enough() = 0;
};

// The results of a recent call of a pure function, such as `..` or string.format.
struct Memo {
  static constexpr int kMostArguments = 5;
  static constexpr int kMostKept = 3;

  const Function* function = nullptr;
  int count = 0;
  std::array<TValue, kMostArguments> arguments;
  int result_count = 0;
  std::array<TValue, kMostKept> results;
};

class Machine : public Vm {
 public:
  explicit Machine(std::unique_ptr<Host> own_host);

  // Only natives and fallbacks may call this, as only then is a script running.
  Instance& running() const { return *running_; }

  // Calls a script's function from outside. Throws GaveUp.
  TValue run(Instance& script, TValue function, std::span<const TValue> arguments) {
    depth_ = 0;
    stack_limit_ = stack_position() - kStackBytes;
    free_register_ = registers_.get();
    return execute(script, function, arguments);
  }

  // The same from within a native, for a script that must leave nothing changed. Returns what
  // `read` makes of its result, which may be gone afterwards.
  auto run_nested(Instance& script, TValue function, std::span<const TValue> arguments,
                  const auto& read) {
    const auto caller = std::tuple(running_, constants, top, fuel, fuel_burnt_, line,
                                   protected_calls_, doubts_state);
    owner = kCallee;
    const auto answer = read(execute(script, function, arguments));
    if (has_undo_log()) undo_writes();
    owner = kCaller;
    std::tie(running_, constants, top, fuel, fuel_burnt_, line, protected_calls_, doubts_state) =
        caller;
    return answer;
  }

  // The same for a function of the running script, which sees none of the globals that its caller
  // has set. `read` may make a nested call.
  auto call_and_undo(TValue function, std::span<const TValue> arguments, const auto& read) {
    Instance& script = *running_;
    std::vector<Walk> walks = std::exchange(script.walks, {});
    const auto caller = std::tuple(top, line, std::exchange(protected_calls_, 0), doubts_state,
                                   std::exchange(script.globals_set, nil()),
                                   std::exchange(script.globals_missed, nil()));
    owner = kCallee;
    const auto answer =
        read(call_value(this, function, arguments.data(), static_cast<int>(arguments.size())));
    if (has_undo_log()) undo_writes();
    owner = kCaller;
    std::tie(top, line, protected_calls_, doubts_state, script.globals_set, script.globals_missed) =
        caller;
    script.walks = std::move(walks);
    return answer;
  }

  // Whether the nested call has written to any of its caller's tables.
  bool has_undo_log() const { return !undo_log_.empty(); }
  void undo_writes();

  // Whether the last call from outside, or the last nested one, burnt more than this.
  bool has_burnt(std::int64_t amount) const { return fuel_burnt_ + kFuelAtOnce - fuel > amount; }
  void burn(std::int64_t amount) { op_burn(this, integer(amount)); }

  // Empties the arena.
  void clear() {
    top = arena_.get();
    end = top + kArenaBytes;
    owner = kCaller;
    running_ = nullptr;
    protected_calls_ = 0;
    doubts_state = false;
    undo_log_.clear();
    if (strings.temporary_bytes() >= kStringBytesToDrop) drop_strings();
  }

  // Whether the state should be packed and unpacked before the next step.
  bool should_collect() const {
    return doubts_state || top - arena_.get() > kGarbageToCollect ||
           strings.temporary_bytes() >= kStringBytesToDrop;
  }

  // The bytes in use, which can be saved and put back if clear() has dropped no string meanwhile.
  std::span<char> used_arena() const { return {arena_.get(), top}; }
  std::uint64_t times_strings_were_dropped() const { return string_drops_; }

  // Runs `work` with this memory in place of the arena. False if it is not enough.
  bool allocate_from(std::span<char> memory, const std::function<void()>& work);

  // Uninitialised.
  template <class T>
  T* make(std::size_t count) {
    return static_cast<T*>(allocate(this, count * sizeof(T)));
  }
  TValue make_string(std::string_view text);

  // Gives up unless the running script may write to the table.
  void make_writable(Table& table);
  // Gives up on another script's function, which Lua's interpreter would show as a string.
  void check_own(TValue value);

  // A message whose words only Lua's interpreter knows. It is a function that belongs to no script,
  // so any look at it gives up.
  static TValue unknown_message();
  [[noreturn]] void raise(TValue error);
  // As pcall does. The results are those of the function, or else the error.
  std::pair<bool, TValue> call_protected(TValue function, std::span<const TValue> arguments);

  Memo& memo_for(std::size_t hash);

  // Makes room for a call of the interpreter.
  TValue* push_registers(int count);
  void pop_registers(TValue* first) { free_register_ = first; }

  std::unique_ptr<Host> host;
  void* native_data = nullptr;  // for the host's natives
  lua::Draws* draws = nullptr;  // for a strategy's roll() and chance()
  StringPool strings;
  ShapePool shapes;
  bool only_interprets = false;
  // The state may now be too large, or hold NaN or a function; packing it will tell.
  bool doubts_state = false;

 private:
  static constexpr std::int64_t kFuelAtOnce = 20'000;
  static constexpr std::int64_t kFuelBetweenReports = 100'000;
  static constexpr std::size_t kArenaBytes = std::size_t{12} << 20U;
  static constexpr std::uintptr_t kStackBytes = std::uintptr_t{1} << 20U;
  // Small enough to stay in a core's own cache.
  static constexpr std::ptrdiff_t kGarbageToCollect = std::ptrdiff_t{128} << 10U;
  static constexpr std::size_t kStringBytesToDrop = std::size_t{1} << 20U;

  struct Free {
    void operator()(void* block) const { std::free(block); }
  };

  [[noreturn]] static void give_up(Vm* vm, int reason);
  static std::int64_t give_fuel(Vm* vm);
  static TValue call_value(Vm* vm, TValue function, const TValue* arguments, int count);

  static std::uintptr_t stack_position() {
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  }

  Entry entry_for(const Function& function) const {
    return only_interprets && function.code != nullptr ? interpret : function.entry;
  }

  TValue execute(Instance& script, TValue function, std::span<const TValue> arguments) {
    running_ = &script;
    constants = script.constants.data();
    fuel = kFuelAtOnce;
    fuel_burnt_ = 0;
    protected_calls_ = 0;
    script.globals_set.tag = script.globals_missed.tag = kNil;
    script.walks.clear();
    if (function.tag != kFunction) fail_on(this, function.tag);
    const Closure* closure = closure_of(function);
    const TValue first = entry_for(*closure->function)(this, closure, arguments.data(),
                                                       static_cast<int>(arguments.size()));
    line = 0;
    if (script.fuel_interpreted - script.fuel_reported > kFuelBetweenReports)
      report_interpreting(script);
    return first;
  }

  static void report_interpreting(Instance& script);
  void drop_strings();

  std::unique_ptr<char, Free> arena_;
  std::unique_ptr<TValue, Free> registers_;
  TValue* free_register_ = nullptr;
  Instance* running_ = nullptr;
  std::int64_t fuel_burnt_ = 0;  // in this call, before it was last given more
  Stopwatch since_refuelled_;    // for the first time in this call
  int depth_ = 0;
  std::uintptr_t stack_limit_ = 0;
  int protected_calls_ = 0;
  std::vector<std::pair<Table*, Table>> undo_log_;  // what a nested call has written to
  std::vector<Memo> memos_;
  std::uint64_t string_drops_ = 0;
};

inline Machine& machine_of(Vm* vm) { return *static_cast<Machine*>(vm); }

inline TValue new_table(Machine& machine, std::uint32_t items = 0, std::uint32_t fields = 0) {
  return op_new_table(&machine, reference(&machine.shapes.empty(), kInteger), items,
                      std::min<std::uint32_t>(fields, kMostFields));
}

}  // namespace alea::vm

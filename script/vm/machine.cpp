#include "script/vm/machine.hpp"

#include <new>

#include "core/context.hpp"
#include "script/vm/slow_paths.hpp"

namespace alea::vm {
namespace {

// These limits on a call are low enough that the sandbox's own cannot be reached first.
constexpr std::int64_t kMostFuel = 50'000'000;
constexpr double kMostSeconds = 1;
constexpr std::size_t kMostStringBytes = std::size_t{8} << 20U;
constexpr int kDeepestCalls = 2000;
constexpr int kDepthOfAProtectedCall = 20;  // Lua allows 200 calls through C
constexpr std::size_t kRegisters = 100'000;

constexpr std::size_t kLongString = 256;

}  // namespace

Machine::Machine(std::unique_ptr<Host> own_host)
    : Vm{.owner = kCaller,
         .fail = give_up,
         .refuel = give_fuel,
         .call = call_value,
         .slow_get = get_slowly,
         .slow_set = set_slowly,
         .string_to_number = coerce_string,
         .slow_equal = equal_slowly,
         .slow_order = order_slowly,
         .float_operation = compute_float},
      host(std::move(own_host)),
      arena_(static_cast<char*>(std::malloc(kArenaBytes))),
      registers_(static_cast<TValue*>(std::malloc(kRegisters * sizeof(TValue)))) {
  if (!arena_ || !registers_) throw std::bad_alloc();
  clear();
}

void Machine::give_up(Vm* vm, int reason) {
  Machine& machine = machine_of(vm);
  if (reason == kError && machine.protected_calls_ > 0) throw RaisedError(unknown_message());
  throw GaveUp(static_cast<Reason>(reason), machine.running_, std::exchange(machine.line, 0));
}

TValue Machine::call_value(Vm* vm, TValue function, const TValue* arguments, int count) {
  Machine& machine = machine_of(vm);
  if (function.tag != kFunction) fail_on(vm, function.tag);
  const Closure* closure = closure_of(function);
  const Function& callee = *closure->function;
  if (callee.instance != machine.running_) vm::fail(vm, kForeignFunction);
  if (++machine.depth_ > kDeepestCalls || stack_position() < machine.stack_limit_)
    vm::fail(vm, kTooDeep);
  const TValue first = machine.entry_for(callee)(vm, closure, arguments, count);
  --machine.depth_;
  if (callee.results >= 0) machine.result_count = callee.results;
  return first;
}

std::int64_t Machine::give_fuel(Vm* vm) {
  Machine& machine = machine_of(vm);
  throw_if_stopped();
  if (machine.fuel_burnt_ == 0) machine.since_refuelled_ = {};
  machine.fuel_burnt_ += kFuelAtOnce - machine.fuel;
  if (machine.fuel_burnt_ > kMostFuel || machine.since_refuelled_.seconds() > kMostSeconds)
    vm::fail(vm, kOutOfFuel);
  return kFuelAtOnce;
}

void Machine::report_interpreting(Instance& script) {
  script.on_interpreted(script);
  script.fuel_reported = script.fuel_interpreted;
}

void Machine::undo_writes() {
  for (const auto& [table, as_it_was] : undo_log_) *table = as_it_was;
  undo_log_.clear();
}

void Machine::drop_strings() {
  strings.drop_temporaries();
  memos_.clear();
  ++string_drops_;
}

bool Machine::allocate_from(std::span<char> memory, const std::function<void()>& work) {
  const auto before = std::tuple(top, end, doubts_state, line);
  top = memory.data();
  end = top + memory.size();
  bool is_enough = true;
  try {
    work();
  } catch (const GaveUp&) {
    is_enough = false;
  }
  std::tie(top, end, doubts_state, line) = before;
  return is_enough;
}

TValue Machine::make_string(std::string_view text) {
  if (strings.temporary_bytes() + text.size() > kMostStringBytes) vm::fail(this, kOutOfMemory);
  if (text.size() > kLongString) {
    doubts_state = true;
    burn(std::ssize(text));
  }
  return strings.temporary(text);
}

void Machine::make_writable(Table& table) {
  if (table.rest != nullptr && table.rest->fallback != nullptr)
    table.rest->fallback->fill(*this, table);
  if (table.owner == owner) return;
  if (table.owner == kNobody) vm::fail(this, kChangesConstant);
  undo_log_.emplace_back(&table, table);
  unshare(*this, table);
  table.owner = owner;
}

void Machine::check_own(TValue value) {
  if (value.tag == kFunction && closure_of(value)->function->instance != running_)
    vm::fail(this, kForeignFunction);
}

TValue Machine::unknown_message() {
  static constexpr Function kOfNoScript{};
  static constexpr Closure kMessage{&kOfNoScript};
  return reference(&kMessage, kFunction);
}

void Machine::raise(TValue error) {
  if (protected_calls_ > 0) throw RaisedError(error);
  vm::fail(this, kError);
}

std::pair<bool, TValue> Machine::call_protected(TValue function,
                                                std::span<const TValue> arguments) {
  constexpr std::int64_t kFuelToUnwind = 1000;
  const auto before = std::tuple(depth_, free_register_, protected_calls_++);
  depth_ += kDepthOfAProtectedCall;
  std::pair<bool, TValue> outcome;
  try {
    outcome = {true,
               call_value(this, function, arguments.data(), static_cast<int>(arguments.size()))};
  } catch (const RaisedError& error) {
    outcome = {false, error.value};
    result_count = 1;
    burn(kFuelToUnwind);
  }
  std::tie(depth_, free_register_, protected_calls_) = before;
  return outcome;
}

Memo& Machine::memo_for(std::size_t hash) {
  constexpr std::size_t kMemos = 2048;
  if (memos_.empty()) memos_.resize(kMemos);
  return memos_[hash % kMemos];
}

TValue* Machine::push_registers(int count) {
  if (registers_.get() + kRegisters - free_register_ < count) vm::fail(this, kTooDeep);
  return std::exchange(free_register_, free_register_ + count);
}

}  // namespace alea::vm

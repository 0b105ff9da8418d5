// Calls and closures, the basic functions, and `math`.
#include "script/vm/library.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "script/vm/slow_paths.hpp"

namespace alea::vm {
namespace {

// The values, and after them all the results of the last call.
std::span<const TValue> with_results(Machine& machine, std::span<const TValue> values) {
  const std::size_t count = values.size() + machine.result_count;
  auto* all = machine.make<TValue>(count);
  std::copy_n(machine.results, machine.result_count, std::ranges::copy(values, all).out);
  return {all, count};
}

TValue call_with_results(const Arguments& in) {
  const auto all = with_results(in.machine, in.from(1));
  return in.machine.call(&in.machine, in[0], all.data(), static_cast<int>(all.size()));
}

TValue return_values(const Arguments& in) { return in.give(in.from(0)); }
TValue return_with_results(const Arguments& in) {
  return in.give(with_results(in.machine, in.from(0)));
}

TValue make_closure(const Arguments& in) {
  auto* closure = in.machine.make<Closure>(1);
  *closure = {static_cast<const Function*>(address_of(in[0])),
              in.machine.make<TValue*>(in.count - 1)};
  for (int i = 1; i < in.count; ++i)
    closure->cells[i - 1] = static_cast<TValue*>(address_of(in[i]));
  return reference(closure, kFunction);
}

TValue base_assert(const Arguments& in) {
  if (in[0].tag > kFalse) return in.give(in.from(0));
  in.machine.raise(in.count > 1 ? in[1] : Machine::unknown_message());
}

// Lua puts the place of the error before a string, unless the level is 0.
TValue base_error(const Arguments& in) {
  const bool has_place = in.whole_or(1, 1) > 0 && in[0].tag == kString;
  in.require(in[0].tag != kNil);
  in.machine.raise(has_place ? Machine::unknown_message() : in[0]);
}

TValue base_pcall(const Arguments& in) {
  in.require(in.count > 0);
  const auto [succeeded, first] = in.machine.call_protected(in[0], in.from(1));
  in.machine.results[0] = first;
  return in.give(with_results(in.machine, std::array{boolean(succeeded)}));
}

TValue base_select(const Arguments& in) {
  if (in[0].tag == kString && text_of(in[0]) == "#")
    return in.give(std::array{integer(in.count - 1)});
  const std::int64_t wanted = in.whole(0);
  const std::int64_t first =
      wanted < 0 ? in.count + wanted : std::min<std::int64_t>(wanted, in.count);
  in.require(first >= 1);
  return in.give(in.from(static_cast<int>(first)));
}

TValue base_type(const Arguments& in) {
  constexpr std::array<std::string_view, kFunction + 1> kNames = {
      "nil", "boolean", "boolean", "number", "string", "table", "number", "function"};
  in.require(in.count > 0);
  in.machine.check_own(in[0]);
  return in.machine.strings.name(kNames[in[0].tag]);
}

TValue base_print(const Arguments& in) {
  if (!in.machine.host->has_printed_enough()) fail(&in.machine, kWarning);
  return nil();
}

TValue base_tonumber(const Arguments& in) {
  if (in.count == 1 && in[0].tag == kString) return number_in_string(&in.machine, in[0]);
  return in.count == 1 && is_number(in[0]) ? in[0] : ask_sandbox(in);
}

template <TValue (*better)(Vm*, TValue, TValue)>
TValue math_extreme(const Arguments& in) {
  in.require(in.count > 0);
  TValue best = in[0];
  for (const TValue& other : in.from(1)) best = better(&in.machine, best, load(&other));
  return best;
}

TValue smaller(Vm* vm, TValue a, TValue b) { return op_min(vm, a, b); }
TValue larger(Vm* vm, TValue a, TValue b) { return op_max(vm, a, b); }

double real_in(const Arguments& in) { return to_float(&in.machine, in[0]); }

TValue math_abs(const Arguments& in) { return op_abs(&in.machine, in[0]); }
TValue math_floor(const Arguments& in) { return op_floor(&in.machine, in[0]); }
TValue math_sqrt(const Arguments& in) { return floating(std::sqrt(real_in(in))); }
TValue math_exp(const Arguments& in) { return floating(std::exp(real_in(in))); }
TValue math_sin(const Arguments& in) { return floating(std::sin(real_in(in))); }
TValue math_cos(const Arguments& in) { return floating(std::cos(real_in(in))); }

TValue math_ceil(const Arguments& in) {
  return in[0].tag == kInteger ? in[0] : op_floor(&in.machine, floating(std::ceil(real_in(in))));
}

TValue math_log(const Arguments& in) {
  const double number = real_in(in);
  if (in[1].tag == kNil) return floating(std::log(number));
  const double base = to_float(&in.machine, in[1]);
  if (base == 2) return floating(std::log2(number));
  return floating(base == 10 ? std::log10(number) : std::log(number) / std::log(base));
}

TValue math_type(const Arguments& in) {
  if (!is_number(in[0])) return ask_sandbox(in);
  return in.machine.strings.name(in[0].tag == kInteger ? "integer" : "float");
}

}  // namespace

std::span<const Native> base_natives() {
  static constexpr auto kNatives = std::to_array<Native>({
      {"(call with results)", entry_of<call_with_results>, -1},
      {"(return)", entry_of<return_values>, -1},
      {"(return with results)", entry_of<return_with_results>, -1},
      {"(closure)", entry_of<make_closure>, 1},
      {"assert", entry_of<base_assert>, -1},
      {"error", entry_of<base_error>, 0},
      {"pcall", entry_of<base_pcall>, -1},
      {"select", entry_of<base_select>, -1},
      {"type", entry_of<base_type>, 1},
      {"print", entry_of<base_print>, 0},
      {"tonumber", entry_of<base_tonumber>, 1},
      {"math.min", entry_of<math_extreme<smaller>>, 1},
      {"math.max", entry_of<math_extreme<larger>>, 1},
      {"math.abs", entry_of<math_abs>, 1},
      {"math.floor", entry_of<math_floor>, 1},
      {"math.ceil", entry_of<math_ceil>, 1},
      {"math.sqrt", entry_of<math_sqrt>, 1},
      {"math.exp", entry_of<math_exp>, 1},
      {"math.log", entry_of<math_log>, 1},
      {"math.sin", entry_of<math_sin>, 1},
      {"math.cos", entry_of<math_cos>, 1},
      {"math.type", entry_of<math_type>, 1},
  });
  return kNatives;
}

Native find_native(std::string_view name) {
  for (const auto part : {base_natives(), table_natives(), text_natives(), pattern_natives()}) {
    const auto found = std::ranges::find(part, name, &Native::name);
    if (found != part.end()) return *found;
  }
  return {{}, entry_of<ask_sandbox>, -1};
}

}  // namespace alea::vm

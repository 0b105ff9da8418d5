#include "script/vm/slow_paths.hpp"

#include <charconv>
#include <cmath>
#include <compare>
#include <vector>

#include "script/vm/machine.hpp"

namespace alea::vm {
namespace {

Order order_of(std::partial_ordering order) {
  if (std::is_lt(order)) return kLess;
  if (std::is_gt(order)) return kGreater;
  return std::is_eq(order) ? kEqual : kUnordered;
}

// Exactly, though neither type holds all the values of the other.
std::partial_ordering compare_mixed(std::int64_t whole, double real) {
  if (!fits_an_integer(real)) return 0.0 <=> real;
  const auto truncated = static_cast<std::int64_t>(real);
  if (whole != truncated) return whole <=> truncated;
  return static_cast<double>(truncated) <=> real;
}

std::partial_ordering compare_numbers(TValue a, TValue b) {
  if (a.tag == b.tag) return a.tag == kFloat ? float_of(a) <=> float_of(b) : a.bits <=> b.bits;
  if (a.tag == kInteger) return compare_mixed(a.bits, float_of(b));
  return 0 <=> compare_mixed(b.bits, float_of(a));
}

}  // namespace

TValue get_slowly(Vm* vm, TValue object, TValue key) {
  Machine& machine = machine_of(vm);
  if (key.tag == kFunction) machine.check_own(key);
  if (object.tag == kString) {
    const Instance& script = machine.running();
    object = script.tables[script.program->string_methods];
  }
  if (object.tag != kTable) fail_on(vm, object.tag);
  Table& table = *table_of(object);
  const TValue value = raw_get(table, key);
  const bool falls_back = value.tag == kNil && key.tag == kString && table.rest != nullptr &&
                          table.rest->fallback != nullptr;
  return falls_back ? table.rest->fallback->get(machine, table, key) : value;
}

void set_slowly(Vm* vm, TValue object, TValue key, TValue value) {
  Machine& machine = machine_of(vm);
  if (object.tag != kTable) fail_on(vm, object.tag);
  Table& table = *table_of(object);
  if (key.tag == kFunction) machine.check_own(key);
  if (table.owner != machine.owner) {
    Fallback* fallback = table.rest != nullptr ? table.rest->fallback : nullptr;
    if (fallback != nullptr && fallback->set(machine, table, key, value)) return;
    machine.make_writable(table);
  }
  raw_set(machine, table, key, value);
}

// Plain decimals are read here, and any other form by Lua.
TValue number_in_string(Vm* vm, TValue string) {
  const std::string_view text = text_of(string);
  const auto is_read = [&](auto& number) {
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    return error == std::errc() && end == text.end();
  };
  if (text.size() < 30 && text.find_first_not_of("-.0123456789") == std::string_view::npos) {
    if (std::int64_t whole = 0; is_read(whole)) return integer(whole);
    if (double real = 0; is_read(real)) return floating(real);
  }
  std::vector<TValue> results;
  if (!machine_of(vm).host->call_library(machine_of(vm), "tonumber", {&string, 1}, results))
    fail(vm, kUnsupported);
  return results[0];
}

TValue coerce_string(Vm* vm, TValue string) {
  const TValue number = number_in_string(vm, string);
  if (number.tag == kNil) fail(vm, kUnsupported);
  return number;
}

bool equal_slowly(Vm* vm, TValue a, TValue b) {
  if (is_number(a) && is_number(b)) return std::is_eq(compare_numbers(a, b));
  machine_of(vm).check_own(a);
  machine_of(vm).check_own(b);
  return a.tag == b.tag && a.bits == b.bits;
}

int order_slowly(Vm* vm, TValue a, TValue b) {
  if (is_number(a) && is_number(b)) return order_of(compare_numbers(a, b));
  if (a.tag != kString || b.tag != kString)
    fail(vm, a.tag == kFunction || b.tag == kFunction ? kUnsupported : kError);
  machine_of(vm).burn(std::min(string_of(a)->size, string_of(b)->size) / 16);
  return order_of(text_of(a) <=> text_of(b));
}

double compute_float(int operation, double a, double b) {
  if (operation == kFloatFloorDivision) return std::floor(a / b);
  if (operation == kFloatPower) return b == 2 ? a * a : std::pow(a, b);
  const double remainder = std::fmod(a, b);
  return (remainder > 0 && b < 0) || (remainder < 0 && b > 0) ? remainder + b : remainder;
}

}  // namespace alea::vm

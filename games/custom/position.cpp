#include "games/custom/position.hpp"

#include <limits>

#include "core/error.hpp"

namespace alea {

LuaPosition copied_position(const std::function<vm::TValue(vm::Machine&)>& copy) {
  thread_local vm::Machine machine(nullptr);
  machine.clear();
  machine.fuel = std::numeric_limits<std::int64_t>::max();
  try {
    const vm::Table& parts = *vm::table_of(copy(machine));
    const auto items_of = [&](int part) {
      const vm::TValue list = vm::raw_get(parts, vm::integer(part));
      if (list.tag != vm::kTable) return std::span<const vm::TValue>();
      return std::span<const vm::TValue>(vm::table_of(list)->items, vm::table_of(list)->length);
    };
    return {machine, vm::raw_get(parts, vm::integer(1)), items_of(2), items_of(3)};
  } catch (const vm::GaveUp&) {
    throw InputError(
        "the state leads to more data than a learned player can read; keep the index of a large "
        "table in s, and not the table");
  }
}

}  // namespace alea

// The sandbox's library, for the machine. What is seldom hot is left to the sandbox itself.
#pragma once

#include <span>
#include <string_view>

#include "script/vm/machine.hpp"
#include "script/vm/program.hpp"

namespace alea::vm {

// By a name such as "pairs" or "math.floor". The names in brackets are parts of the language.
Native find_native(std::string_view name);

// What a native is called with.
struct Arguments {
  TValue operator[](int index) const { return argument(values, count, index); }
  std::span<const TValue> from(int first) const {
    return {values + (first < count ? first : count), values + count};
  }

  // These give up on anything else.
  std::int64_t whole(int index) const { return wrapped(to_bits(&machine, (*this)[index])).bits; }
  std::int64_t whole_or(int index, std::int64_t absent) const {
    return (*this)[index].tag == kNil ? absent : whole(index);
  }
  Table& table(int index) const { return *table_of(op_check_table(&machine, (*this)[index])); }
  void require(bool condition) const {
    if (!condition) fail(&machine, kUnsupported);
  }

  TValue give(std::span<const TValue> results) const {
    return return_all(&machine, results.data(), static_cast<int>(results.size()));
  }

  Machine& machine;
  const Closure* self;
  const TValue* values;
  int count;
};

// Makes an Entry of a function that takes Arguments.
template <TValue (*function)(const Arguments&)>
TValue entry_of(Vm* vm, const Closure* self, const TValue* values, int count) {
  return function({machine_of(vm), self, values, count});
}

// The parts of the library, which find_native() searches.
std::span<const Native> base_natives();
std::span<const Native> table_natives();
std::span<const Native> text_natives();
std::span<const Native> pattern_natives();

// Has the sandbox compute the function, or recalls what it gave.
TValue ask_sandbox(const Arguments& arguments);

}  // namespace alea::vm

// A script after its top level has run, as plain data: the values that it made, and its functions
// in a small instruction set, which is both interpreted and translated to C.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "script/vm/bytecode.hpp"
#include "script/vm/runtime.h"

namespace alea::vm {

// Each of these is the function op_NAME of runtime.h. The lists are macros so that the interpreter
// and the translator both get their cases from them.
// clang-format off
#define ALEA_UNARY_OPS(X) \
  X(negate) X(bit_not) X(logical_not) X(length) X(abs) X(floor) X(successor) X(check_table) \
  X(give_up) X(result) X(keep_results) X(new_cell) X(load_cell)
#define ALEA_BINARY_OPS(X) \
  X(add) X(subtract) X(multiply) X(modulo) X(power) X(divide) X(floor_divide) X(bit_and) \
  X(bit_or) X(bit_xor) X(shift_left) X(shift_right) X(min) X(max) X(append) X(store_cell)
#define ALEA_TEST_OPS(X) X(equal) X(less) X(at_most) X(tag_above)
// clang-format on

#define ALEA_OP_NAME(name) name,
enum class Op : std::uint8_t {
  ALEA_UNARY_OPS(ALEA_OP_NAME)   // to = op(a)
  ALEA_BINARY_OPS(ALEA_OP_NAME)  // to = op(a, b)
  ALEA_TEST_OPS(ALEA_OP_NAME)    // jumps if op(a, b) == sense
  move,                          // to = a
  burn,                          // burns `index` fuel
  parameter,                     // to = argument `index`
  upvalue,                       // to = the closure's cell `index`
  varargs,                       // to = the first argument past `index`; the rest are results
  new_table,                     // to = a table of shape a, with `index` items and `count` fields
  get,                           // to = a[b]
  set,                           // a[b] = c
  jump,
  for_prepare,  // these two use the registers from `to` on, and may jump
  for_loop,
  call,         // to = a(arguments)
  call_native,  // the same, where a is known to be a function of the library or the host
  call_direct,  // the same, where a is known to have the code `target`
  leave,        // returns a, as the first of `count` results; -1 keeps those of the last call
};
#undef ALEA_OP_NAME

// Whether a string such as "2" is taken as a number: as an operand, or as a loop's limit.
constexpr bool coerces_strings(Op op) {
  return (op >= Op::add && op <= Op::floor_divide) || op == Op::for_prepare;
}

struct Operand {
  bool operator==(const Operand&) const = default;

  bool is_constant = false;
  int index = 0;  // of a register or a constant
};

struct Instruction {
  bool may_jump() const {
    return (op >= Op::equal && op <= Op::tag_above) || (op >= Op::jump && op <= Op::for_loop);
  }

  Op op;
  bool sense = false;
  int line = 0;
  int to = 0;
  Operand a, b, c;
  int target =
      0;  // of a jump; for a get or a set by a constant string, the constant with its symbol
  int index = 0;  // for a call, where its `count` arguments start in Code::arguments
  int count = 0;
};

struct Code {
  std::span<const Operand> arguments_of(const Instruction& call) const {
    return std::span(arguments).subspan(call.index, call.count);
  }

  std::vector<Instruction> instructions;
  std::vector<Operand> arguments;
  int registers = 0;
  int parameters = 0;
  int results = -1;        // as in Function
  bool is_direct = false;  // it needs neither a closure nor a count of arguments
  int first_site = 0;      // where its instructions start in the program's type feedback
};

// A function that is written in C++.
struct Native {
  std::string_view name;  // "math.floor"
  Entry entry;
  int results;  // as in Function
};

// The bits of a string, table or function here are its place in the lists below.
struct Program {
  // Further tags, for constants that are no Lua values.
  enum : std::uint8_t { kShapeConstant = kFunction + 1, kCodeConstant, kSymbolConstant };

  struct TableData {
    enum class Role : std::uint8_t { plain, globals, rules };

    std::vector<std::pair<TValue, TValue>> entries;
    std::uint32_t number = 0;  // among the sandbox's constants
    Role role = Role::plain;
  };

  struct FunctionData {
    std::optional<Prototype> prototype;  // these two are for a function in Lua
    std::vector<TValue> upvalues;
    int code = -1;

    std::string name;  // and these for any other
    Native native{};
  };

  struct Constant {
    TValue value;
    bool is_literal;  // it is in the script's text, so no config can change it
  };

  TValue string(std::string_view text) {
    const auto [found, is_new] = string_numbers.try_emplace(std::string(text), strings.size());
    if (is_new) strings.emplace_back(text);
    return tagged(found->second, kString);
  }

  std::vector<std::string> strings;
  std::map<std::string, std::int64_t> string_numbers;
  std::vector<TableData> tables;  // the first is the globals
  std::deque<FunctionData> functions;
  int string_methods = 0;  // a table

  // lower() fills in the rest.
  std::deque<Code> codes;
  std::vector<Constant> constants;
  std::vector<std::vector<TValue>> shapes;  // the fields of each
  int sites = 0;                            // all the instructions
};

// Translates the program's functions from Lua's bytecode. False if they are too large.
bool lower(Program& program);

}  // namespace alea::vm

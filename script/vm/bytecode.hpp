// Lua 5.4's bytecode, as lua_dump writes it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace alea::vm {

// Lua's own names and order; its lopcodes.h says what each does.
// clang-format off
enum class Opcode : std::uint8_t {
  MOVE, LOADI, LOADF, LOADK, LOADKX, LOADFALSE, LFALSESKIP, LOADTRUE, LOADNIL, GETUPVAL, SETUPVAL,
  GETTABUP, GETTABLE, GETI, GETFIELD, SETTABUP, SETTABLE, SETI, SETFIELD, NEWTABLE, SELF,
  ADDI, ADDK, SUBK, MULK, MODK, POWK, DIVK, IDIVK, BANDK, BORK, BXORK, SHRI, SHLI,
  ADD, SUB, MUL, MOD, POW, DIV, IDIV, BAND, BOR, BXOR, SHL, SHR, MMBIN, MMBINI, MMBINK,
  UNM, BNOT, NOT, LEN, CONCAT, CLOSE, TBC, JMP,
  EQ, LT, LE, EQK, EQI, LTI, LEI, GTI, GEI, TEST, TESTSET,
  CALL, TAILCALL, RETURN, RETURN0, RETURN1, FORLOOP, FORPREP, TFORPREP, TFORCALL, TFORLOOP,
  SETLIST, CLOSURE, VARARG, VARARGPREP, EXTRAARG,
};
// clang-format on

// One instruction, and the ways to read its operands.
struct Bytecode {
  Opcode opcode() const { return static_cast<Opcode>(field(0, 7)); }
  int a() const { return field(7, 8); }
  bool k() const { return field(15, 1) != 0; }
  int b() const { return field(16, 8); }
  int c() const { return field(24, 8); }
  int signed_b() const { return b() - 127; }
  int signed_c() const { return c() - 127; }
  int bx() const { return field(15, 17); }
  int signed_bx() const { return bx() - 65535; }
  int ax() const { return field(7, 25); }
  int jump() const { return ax() - 16777215; }

  int field(unsigned first, unsigned width) const {
    return static_cast<int>((bits >> first) & ((1U << width) - 1));
  }

  std::uint32_t bits;
};

// A function as Lua's parser made it.
struct Prototype {
  using Literal = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

  // A register of the enclosing function, or else one of its upvalues.
  struct Upvalue {
    bool is_register;
    int index;
  };

  // Whether it, or a function inside it, assigns to one of its upvalues.
  bool assigns(int upvalue) const;

  int parameters = 0;
  bool has_varargs = false;
  int registers = 0;
  std::vector<Bytecode> code;
  std::vector<int> lines;  // by instruction
  std::vector<Literal> literals;
  std::vector<Upvalue> upvalues;
  std::vector<Prototype> children;
};

// The dump must come from this process's Lua. Nothing if that has another format than 5.4's.
std::optional<Prototype> read_bytecode(std::string_view dump);

}  // namespace alea::vm

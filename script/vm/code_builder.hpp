// Writes one function's instructions, and tracks which of Lua's registers hold known constants.
// That is what turns `math.min(a, b)` into one instruction, and a call by name into a direct one.
//
// The function is written again and again until what is known at each jump's target stops changing.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "script/vm/lowering.hpp"

namespace alea::vm {

class CodeBuilder {
 public:
  CodeBuilder(ProgramBuilder& builder, const Prototype& prototype, Code& code);

  void begin_pass();
  // Moves on to the bytecode at `pc`. False if nothing leads there.
  bool reach(int pc);
  // False if another pass is needed.
  bool end_pass();

  Operand read(int reg);
  // Adds an instruction that gives a value to the register, or to a temporary for kTemporary.
  Operand write(int reg, Instruction instruction);
  void move(int reg, Operand value) { write(reg, {.op = Op::move, .a = value}); }
  void emit(Instruction instruction);
  // `instruction` is a jump, a test or part of a loop.
  void jump(int pc, Instruction instruction = {Op::jump});
  void leave(Operand first, int count);

  // Fills in a call's arguments.
  Instruction with_arguments(Instruction call, std::span<const Operand> arguments);

  // For a register that an instruction changes in place.
  void forget(int reg) { known_[reg].reset(); }
  // Gives the captured registers from this one on new cells, as their variables go out of scope.
  void close_from(int first);
  Operand cell_of(int reg) const { return {false, captures_[reg].cell}; }

  static constexpr int kTemporary = -1;

 private:
  using Known = std::vector<std::optional<Operand>>;  // by register

  // A register that a closure captures is copied to a cell whenever it is written.
  struct Capture {
    int cell = 0;              // a further register; 0 if it is not captured
    bool is_assigned = false;  // by a closure, so it is also read back from the cell
  };

  bool merge_into(int pc);

  ProgramBuilder& builder_;
  const Prototype& prototype_;
  Code& code_;
  std::vector<Capture> captures_;
  int first_temporary_;
  int next_temporary_ = 0;
  std::vector<int> loop_lengths_;  // by pc, for the start of a loop

  int pc_ = 0;
  bool is_reachable_ = true;
  bool has_changed_ = false;
  Known known_;
  std::vector<std::optional<Known>> known_at_;  // by pc, for the targets of jumps
  std::vector<int> starts_;                     // by pc: its first instruction
  std::vector<int> jumps_;                      // the instructions whose targets are still pcs
};

}  // namespace alea::vm

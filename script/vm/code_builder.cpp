#include "script/vm/code_builder.hpp"

#include <algorithm>

namespace alea::vm {
namespace {

// By pc: how many instructions a loop that starts there has.
std::vector<int> loop_lengths(const Prototype& prototype) {
  std::vector<int> lengths(prototype.code.size());
  for (int pc = 0; pc < std::ssize(prototype.code); ++pc) {
    const Bytecode at = prototype.code[pc];
    const bool ends_a_for = at.opcode() == Opcode::FORLOOP || at.opcode() == Opcode::TFORLOOP;
    const int forwards = at.opcode() == Opcode::JMP ? at.jump() : 0;
    const int length = ends_a_for ? at.bx() : -forwards;
    if (length > 0) lengths[pc + 1 - length] = length;
  }
  return lengths;
}

}  // namespace

CodeBuilder::CodeBuilder(ProgramBuilder& builder, const Prototype& prototype, Code& code)
    : builder_(builder),
      prototype_(prototype),
      code_(code),
      captures_(prototype.registers),
      first_temporary_(prototype.registers),
      loop_lengths_(loop_lengths(prototype)),
      known_at_(prototype.code.size() + 1),
      starts_(prototype.code.size() + 1) {
  for (const Prototype& child : prototype.children) {
    for (int i = 0; i < std::ssize(child.upvalues); ++i) {
      if (!child.upvalues[i].is_register) continue;
      Capture& capture = captures_[child.upvalues[i].index];
      if (capture.cell == 0) capture.cell = first_temporary_++;
      capture.is_assigned |= child.assigns(i);
    }
  }
  code.parameters = prototype.parameters;
  code.registers = first_temporary_;
}

void CodeBuilder::begin_pass() {
  code_.instructions.clear();
  code_.arguments.clear();
  jumps_.clear();
  known_.assign(prototype_.registers, std::nullopt);
  pc_ = 0;
  next_temporary_ = first_temporary_;
  is_reachable_ = true;
  has_changed_ = false;

  emit({.op = Op::burn, .index = static_cast<int>(prototype_.code.size())});
  for (const Capture& capture : captures_) {
    if (capture.cell != 0)
      emit({.op = Op::new_cell, .to = capture.cell, .a = builder_.literal(nil())});
  }
  for (int i = 0; i < prototype_.parameters; ++i) write(i, {.op = Op::parameter, .index = i});
}

// Returns whether less is now known there.
bool CodeBuilder::merge_into(int pc) {
  std::optional<Known>& there = known_at_[pc];
  if (!there) {
    there = known_;
    return true;
  }
  bool has_changed = false;
  for (std::size_t reg = 0; reg < known_.size(); ++reg) {
    if (!(*there)[reg] || (*there)[reg] == known_[reg]) continue;
    (*there)[reg].reset();
    has_changed = true;
  }
  return has_changed;
}

bool CodeBuilder::reach(int pc) {
  std::vector<Instruction>& written = code_.instructions;
  if (const std::optional<Known>& there = known_at_[pc]) {
    if (is_reachable_) merge_into(pc);
    known_ = *there;
    is_reachable_ = true;
    if (written.back().op == Op::jump && written.back().target == pc && pc > pc_ &&
        starts_[pc_] < std::ssize(written)) {
      written.pop_back();
      jumps_.pop_back();
    }
  }
  if (!is_reachable_) return false;
  pc_ = pc;
  starts_[pc] = static_cast<int>(written.size());
  next_temporary_ = first_temporary_;
  if (loop_lengths_[pc] > 0) emit({.op = Op::burn, .index = loop_lengths_[pc]});
  return true;
}

bool CodeBuilder::end_pass() {
  if (has_changed_) return false;
  for (const int jump : jumps_)
    code_.instructions[jump].target = starts_[code_.instructions[jump].target];

  std::optional<int> results;
  for (const Instruction& instruction : code_.instructions) {
    if (instruction.op != Op::leave) continue;
    results = results.value_or(instruction.count) == instruction.count ? instruction.count : -1;
  }
  code_.results = results.value_or(0);
  return true;
}

void CodeBuilder::emit(Instruction instruction) {
  instruction.line = prototype_.lines[pc_];
  code_.instructions.push_back(instruction);
}

Operand CodeBuilder::read(int reg) {
  if (captures_[reg].is_assigned) emit({.op = Op::load_cell, .to = reg, .a = cell_of(reg)});
  return known_[reg].value_or(Operand{false, reg});
}

Operand CodeBuilder::write(int reg, Instruction instruction) {
  instruction.to = reg == kTemporary ? next_temporary_++ : reg;
  code_.registers = std::max(code_.registers, instruction.to + 1);
  emit(instruction);
  const Operand written = {false, instruction.to};
  if (reg == kTemporary) return written;

  known_[reg].reset();
  if (instruction.op == Op::move && instruction.a.is_constant && !captures_[reg].is_assigned)
    known_[reg] = instruction.a;
  if (captures_[reg].cell != 0)
    write(kTemporary, {.op = Op::store_cell, .a = cell_of(reg), .b = written});
  return written;
}

void CodeBuilder::close_from(int first) {
  for (int reg = first; reg < prototype_.registers; ++reg) {
    if (captures_[reg].cell == 0) continue;
    const Operand value = write(kTemporary, {.op = Op::load_cell, .a = cell_of(reg)});
    emit({.op = Op::new_cell, .to = captures_[reg].cell, .a = value});
  }
}

void CodeBuilder::jump(int pc, Instruction instruction) {
  instruction.target = pc;
  jumps_.push_back(static_cast<int>(code_.instructions.size()));
  emit(instruction);
  has_changed_ |= merge_into(pc) && pc <= pc_;
  if (instruction.op == Op::jump) is_reachable_ = false;
}

void CodeBuilder::leave(Operand first, int count) {
  emit({.op = Op::leave, .a = first, .count = count});
  is_reachable_ = false;
}

Instruction CodeBuilder::with_arguments(Instruction call, std::span<const Operand> arguments) {
  call.index = static_cast<int>(code_.arguments.size());
  call.count = static_cast<int>(arguments.size());
  code_.arguments.insert(code_.arguments.end(), arguments.begin(), arguments.end());
  return call;
}

}  // namespace alea::vm

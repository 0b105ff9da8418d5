#include "script/vm/lowering.hpp"

#include <algorithm>

#include "script/vm/library.hpp"

namespace alea::vm {
namespace {

constexpr int kLongestDirectChain = 24;
constexpr int kMostSites = 500'000;

struct ProgramTooLarge : std::exception {};

}  // namespace

Operand ProgramBuilder::add_constant(TValue value, bool is_literal) {
  program.constants.push_back({value, is_literal});
  return {true, static_cast<int>(program.constants.size() - 1)};
}

Operand ProgramBuilder::literal(TValue value) {
  const auto [found, is_new] = literals_.try_emplace({value.tag, value.bits});
  if (is_new) found->second = add_constant(value, true);
  return found->second;
}

Operand ProgramBuilder::data(const TValue& in_program) {
  const auto [found, is_new] = data_.try_emplace(&in_program);
  if (is_new) found->second = add_constant(in_program, false);
  return found->second;
}

Operand ProgramBuilder::native(std::string_view name) {
  const auto [found, is_new] = natives_.try_emplace(name);
  if (is_new) {
    found->second = add_constant(tagged(std::ssize(program.functions), kFunction), true);
    program.functions.push_back({.name = std::string(name), .native = find_native(name)});
  }
  return found->second;
}

Operand ProgramBuilder::shape(const std::vector<TValue>& fields) {
  std::vector<std::int64_t> key(fields.size());
  std::ranges::transform(fields, key.begin(), &TValue::bits);
  const auto [found, is_new] = shapes_.try_emplace(key);
  if (is_new) {
    found->second = add_constant(tagged(std::ssize(program.shapes), Program::kShapeConstant), true);
    program.shapes.push_back(fields);
  }
  return found->second;
}

const Program::TableData* ProgramBuilder::table_in(Operand operand) const {
  const TValue value = operand.is_constant ? program.constants[operand.index].value : nil();
  return value.tag == kTable ? &program.tables[value.bits] : nullptr;
}

const Program::FunctionData* ProgramBuilder::function_in(Operand operand) const {
  const TValue value = operand.is_constant ? program.constants[operand.index].value : nil();
  return value.tag == kFunction ? &program.functions[value.bits] : nullptr;
}

std::optional<Operand> ProgramBuilder::field_of(const Program::TableData& table, Operand key) {
  if (!key.is_constant || !program.constants[key.index].is_literal) return std::nullopt;
  const TValue wanted = program.constants[key.index].value;
  for (const auto& [name, value] : table.entries) {
    if (name.tag == wanted.tag && name.bits == wanted.bits) return data(value);
  }
  return std::nullopt;
}

int ProgramBuilder::add_code(const Prototype& prototype, const std::vector<Binding>& bindings) {
  const auto number = static_cast<int>(program.codes.size());
  Code& code = program.codes.emplace_back();
  heights_.push_back(0);
  ++nesting_;
  lower_function(*this, prototype, bindings, code);
  --nesting_;
  code.first_site = program.sites;
  program.sites += static_cast<int>(code.instructions.size());
  if (program.sites > kMostSites) throw ProgramTooLarge();

  heights_[number] = 1;
  for (const Instruction& instruction : code.instructions) {
    if (instruction.op == Op::call_direct)
      heights_[number] = std::max(heights_[number], 1 + heights_[instruction.target]);
  }
  return number;
}

void ProgramBuilder::translate(Program::FunctionData& function) {
  if (!function.prototype || function.code >= 0) return;
  std::vector<Binding> bindings;
  bindings.reserve(function.upvalues.size());
  for (const TValue& upvalue : function.upvalues) bindings.push_back({data(upvalue)});
  function.code = static_cast<int>(program.codes.size());
  add_code(*function.prototype, bindings);
  program.codes[function.code].is_direct = !function.prototype->has_varargs;
}

// A function that is still being translated is not direct yet, so recursion is always checked.
std::optional<int> ProgramBuilder::direct_code(Operand callee) {
  if (function_in(callee) == nullptr || nesting_ > kLongestDirectChain) return std::nullopt;
  Program::FunctionData& function = program.functions[program.constants[callee.index].value.bits];
  translate(function);
  const bool is_direct = function.code >= 0 && program.codes[function.code].is_direct &&
                         heights_[function.code] < kLongestDirectChain;
  return is_direct ? std::optional(function.code) : std::nullopt;
}

bool lower(Program& program) {
  ProgramBuilder builder(program);
  try {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t i = 0; i < program.functions.size(); ++i)
      builder.translate(program.functions[i]);
  } catch (const ProgramTooLarge&) {
    return false;
  }
  return true;
}

}  // namespace alea::vm

// What the functions of one program share while they are translated from Lua's bytecode.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <tuple>
#include <vector>

#include "script/vm/program.hpp"

namespace alea::vm {

// What an upvalue is. Those of the top level are frozen, and so are constants; a variable that is
// captured during a call has a cell.
struct Binding {
  std::optional<Operand> constant;
  int cell = 0;
};

class ProgramBuilder {
 public:
  explicit ProgramBuilder(Program& built) : program(built) {}

  Operand literal(TValue value);
  // A value that the top level made. Each place gets its own constant even where values are equal,
  // so that the code is the same at every point of a sweep.
  Operand data(const TValue& in_program);
  Operand native(std::string_view name);
  Operand shape(const std::vector<TValue>& fields);

  // Null unless the operand is a constant with that tag.
  const Program::TableData* table_in(Operand operand) const;
  const Program::FunctionData* function_in(Operand operand) const;
  std::optional<Operand> field_of(const Program::TableData& table, Operand key);

  // Translates a function of the top level, if that is yet to be done.
  void translate(Program::FunctionData& function);
  // The code of such a function, if it may be called with no check on the depth of calls.
  std::optional<int> direct_code(Operand callee);
  int add_code(const Prototype& prototype, const std::vector<Binding>& bindings);

  Program& program;

 private:
  Operand add_constant(TValue value, bool is_literal);

  std::map<std::pair<std::uint32_t, std::int64_t>, Operand> literals_;
  std::map<const TValue*, Operand> data_;
  std::map<std::string_view, Operand> natives_;
  std::map<std::vector<std::int64_t>, Operand> shapes_;
  std::vector<int> heights_;  // by code: its longest chain of direct calls; 0 until it is done
  int nesting_ = 0;
};

// Fills in `code`, which is one of the program's.
void lower_function(ProgramBuilder& builder, const Prototype& prototype,
                    const std::vector<Binding>& bindings, Code& code);

}  // namespace alea::vm

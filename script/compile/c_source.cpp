#include "script/compile/c_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <runtime_source.hpp>

#include <algorithm>
#include <array>
#include <iterator>
#include <vector>

namespace alea::compile {
namespace {

using vm::Code;
using vm::Instruction;
using vm::Op;
using vm::Operand;

// In instructions. Past these a C compiler takes too long, and a function is left interpreted.
constexpr std::size_t kLongestFunction = 5000;
constexpr std::size_t kLongestProgram = 20'000;

constexpr unsigned kAnything = vm::kAnyTag | vm::kSlowPath;

#define ALEA_OP_TEXT(name) #name,
constexpr std::array kOpNames = {ALEA_UNARY_OPS(ALEA_OP_TEXT) ALEA_BINARY_OPS(ALEA_OP_TEXT)
                                     ALEA_TEST_OPS(ALEA_OP_TEXT)};
#undef ALEA_OP_TEXT

// Inlining such a function lets the C compiler share its checks with its caller's.
bool is_small_leaf(const Code& code) {
  constexpr std::size_t kMostInstructions = 30;
  return code.instructions.size() <= kMostInstructions &&
         std::ranges::count(code.instructions, Op::call_direct, &Instruction::op) == 0;
}

// One instruction's feedback.
struct Seen {
  unsigned types = kAnything;  // one that has never given a value may give any
  bool is_quick = false;       // it has never taken the slow path
  unsigned slot = 0;           // of a field that has always been in the same one
};

class CWriter {
 public:
  CWriter(const vm::Program& program, std::span<const std::uint32_t> feedback, Lines lines)
      : program_(program), feedback_(feedback), lines_(lines), text_(kRuntimeSource[0].second) {
    std::size_t total = 0;
    for (const Code& code : program.codes) {
      const std::size_t size = code.instructions.size();
      is_compiled_.push_back(has(code, 0, vm::kReached) && size <= kLongestFunction &&
                             total + size <= kLongestProgram);
      if (is_compiled_.back()) total += size;
    }
  }

  std::string run() {
    std::vector<std::string> entries(program_.codes.size(), "0");
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (is_compiled_[i]) add("{};\n", signature(i));
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (is_compiled_[i]) entries[i] = add_function(i);
    }
    add("const Entry {}[] = {{{}}};\n", kEntriesSymbol, fmt::join(entries, ", "));
    add("const uint32_t {}[] = {{{}}};\n", kFeedbackSymbol, fmt::join(feedback_, ","));
    return std::move(text_);
  }

 private:
  template <class... Parts>
  void add(fmt::format_string<Parts...> format, Parts&&... parts) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Parts>(parts)...);
  }

  bool has(const Code& code, std::size_t pc, unsigned bit) const {
    return feedback_.empty() || (feedback_[code.first_site + pc] & bit) != 0;
  }

  Seen seen_at(const Code& code, std::size_t pc) const {
    if (feedback_.empty()) return {};
    const std::uint32_t bits = feedback_[code.first_site + pc];
    const std::uint32_t slots = (bits >> unsigned{vm::kSlotShift}) & 0xFFU;
    const std::uint32_t complements = bits >> (vm::kSlotShift + 8U);
    const Instruction& step = code.instructions[pc];
    const bool is_quick = (bits & vm::kSlowPath) == 0;
    const bool is_a_field = (step.op == Op::get || step.op == Op::set) && step.target >= 0;
    return {.types = (bits & vm::kAnyTag) == 0 ? kAnything : bits & kAnything,
            .is_quick = is_quick,
            .slot = is_quick && is_a_field && (slots & complements) == 0 ? slots : 0};
  }

  // The machine tells warnings apart by their lines.
  bool needs_its_line(const Instruction& step, const Seen& seen) const {
    if (lines_ == Lines::all) return step.op != Op::move && step.op != Op::jump;
    return step.op == Op::call || step.op == Op::call_native ||
           (step.op == Op::get && (seen.types & vm::kSlowPath) != 0);
  }

  static std::string entry_signature(std::string_view name) {
    return fmt::format(
        "static TValue {}(Vm* vm, const Closure* self, const TValue* arguments, int count)", name);
  }

  std::string signature(std::size_t number) const {
    const Code& code = program_.codes[number];
    if (!code.is_direct) return entry_signature(fmt::format("f{}", number));
    std::string text =
        fmt::format("{} TValue f{}(Vm* vm", is_small_leaf(code) ? "ALEA_INLINE" : "static", number);
    for (int i = 0; i < code.parameters; ++i) text += fmt::format(", TValue p{}", i);
    return text + ")";
  }

  // Returns the name of its entry.
  std::string add_function(std::size_t number) {
    const Code& code = program_.codes[number];
    add("\n{} {{\n  const TValue* const k = vm->constants;\n", signature(number));
    for (int i = 0; i < code.registers; ++i) add("  TValue r{} = {{0}};\n", i);
    add_body(code);
    add("}}\n");
    if (!code.is_direct) return fmt::format("f{}", number);
    if (!has(code, 0, vm::kCalledIndirectly)) return "0";

    const std::string entry = fmt::format("e{}", number);
    add("{} {{\n  return f{}(vm", entry_signature(entry), number);
    for (int i = 0; i < code.parameters; ++i) add(", argument(arguments, count, {})", i);
    add(");\n}}\n");
    return entry;
  }

  void add_body(const Code& code) {
    std::vector<bool> is_target(code.instructions.size());
    for (const Instruction& step : code.instructions) {
      if (step.may_jump()) is_target[step.target] = true;
    }
    bool is_live = false;  // the instruction before has been reached, and must lead to this one
    bool follows_a_jump = false;
    int line = 0;
    for (std::size_t pc = 0; pc < code.instructions.size(); ++pc) {
      const Instruction& step = code.instructions[pc];
      if (is_target[pc]) add("L{}:\n", pc);
      if (!is_live && !has(code, pc, vm::kReached)) {
        if (is_target[pc] || follows_a_jump) add("  fail(vm, kUnexpectedType);\n");
        follows_a_jump = false;
        continue;
      }
      if (is_target[pc]) line = 0;
      const Seen seen = seen_at(code, pc);
      if (line != step.line && needs_its_line(step, seen))
        add("  vm->line = {};\n", line = step.line);
      add("  {};\n", statement(code, step, seen));
      if (step.op >= Op::call) line = 0;
      follows_a_jump = step.may_jump();
      is_live = !follows_a_jump && step.op != Op::leave;
    }
  }

  // Only a constant's type is written, so that every point of a sweep has the same code.
  std::string text_of(Operand operand) const {
    if (!operand.is_constant) return fmt::format("r{}", operand.index);
    const auto [value, is_literal] = program_.constants[operand.index];
    if (value.tag > vm::kFunction) return fmt::format("integer(k[{}].bits)", operand.index);
    if (is_literal && value.tag <= vm::kInteger)
      return fmt::format("tagged({}ULL, {})", vm::unsigned_of(value), value.tag);
    if (value.tag == vm::kFalse || value.tag == vm::kTrue)
      return fmt::format("load(&k[{}])", operand.index);
    return fmt::format("tagged(k[{}].bits, {})", operand.index, value.tag);
  }

  std::string call(const Code& code, const Instruction& step) const {
    std::vector<std::string> values;
    for (const Operand operand : code.arguments_of(step)) values.push_back(text_of(operand));
    if (step.op == Op::call_direct && is_compiled_[step.target]) {
      values.resize(program_.codes[step.target].parameters, "nil()");
      values.insert(values.begin(), "vm");
      return fmt::format("f{}({})", step.target, fmt::join(values, ", "));
    }
    const std::string list =
        values.empty() ? "vm->results" : fmt::format("(TValue[]){{{}}}", fmt::join(values, ", "));
    return fmt::format("{}(vm, {}, {}, {})",
                       step.op == Op::call_native ? "call_native" : "vm->call", text_of(step.a),
                       list, values.size());
  }

  std::string expression(const Code& code, const Instruction& step, const Seen& seen) const {
    const unsigned types = seen.types;
    std::string a = text_of(step.a);
    const auto expected = [&](const std::string& value) {
      return types == kAnything ? value : fmt::format("expect(vm, {}, {})", value, types);
    };
    const auto number = static_cast<std::size_t>(step.op);
    if (step.op < Op::add) {
      const std::string value = fmt::format("op_{}(vm, {})", kOpNames[number], a);
      const bool is_open =
          step.op == Op::floor || step.op == Op::result || step.op == Op::load_cell;
      return is_open ? expected(value) : value;
    }
    if (vm::coerces_strings(step.op) && !seen.is_quick)
      return fmt::format("op_{}(vm, coerced(vm, {}), coerced(vm, {}))", kOpNames[number], a,
                         text_of(step.b));
    if (step.op < Op::move)
      return fmt::format("op_{}(vm, {}, {})", kOpNames[number], a, text_of(step.b));
    switch (step.op) {
      case Op::move:
        return a;
      case Op::parameter:
        return expected(code.is_direct ? fmt::format("p{}", step.index)
                                       : fmt::format("argument(arguments, count, {})", step.index));
      case Op::upvalue:
        return fmt::format("op_upvalue(self, {})", step.index);
      case Op::varargs:
        return fmt::format("op_varargs(vm, arguments, count, {})", step.index);
      case Op::new_table:
        return fmt::format("op_new_table(vm, {}, {}, {})", a, step.index, step.count);
      case Op::get:
        if (seen.slot != 0 && (types & (1U << vm::kNil)) == 0)
          return fmt::format("op_get_field(vm, {}, k[{}].bits, {}, {})", a, step.target, seen.slot,
                             types);
        return fmt::format("op_get(vm, {}, {}, {})", a, text_of(step.b), types);
      default:
        return expected(call(code, step));
    }
  }

  std::string statement(const Code& code, const Instruction& step, const Seen& seen) const {
    const int to = step.to;
    switch (step.op) {
      case Op::burn:
        return fmt::format("op_burn(vm, integer({}))", step.index);
      case Op::set:
        if (seen.slot != 0) {
          return fmt::format("op_set_field(vm, {}, k[{}].bits, {}, {})", text_of(step.a),
                             step.target, seen.slot, text_of(step.c));
        }
        return fmt::format("op_set{}(vm, {}, {}, {})", seen.is_quick ? "_quickly" : "",
                           text_of(step.a), text_of(step.b), text_of(step.c));
      case Op::jump:
        return fmt::format("goto L{}", step.target);
      case Op::for_prepare:
        return (seen.is_quick ? "" : fmt::format("r{0} = coerced(vm, r{0}); ", to + 1)) +
               fmt::format("if (op_for_prepare(vm, &r{}, &r{}, &r{})) goto L{}", to, to + 1, to + 2,
                           step.target);
      case Op::for_loop:
        return fmt::format("if (!op_for_loop(vm, &r{}, &r{}, &r{})) goto L{}", to, to + 1, to + 2,
                           step.target);
      case Op::leave:
        if (code.results >= 0 || step.count < 0) return "return " + text_of(step.a);
        return fmt::format("vm->result_count = {}; return {}", step.count, text_of(step.a));
      default:
        if (!step.may_jump()) return fmt::format("r{} = {}", to, expression(code, step, seen));
        return fmt::format("if ({}{}) goto L{}", step.sense ? "" : "!",
                           expression(code, step, seen), step.target);
    }
  }

  const vm::Program& program_;
  std::span<const std::uint32_t> feedback_;
  Lines lines_;
  std::vector<bool> is_compiled_;  // by code
  std::string text_;
};

}  // namespace

std::string c_source(const vm::Program& program, std::span<const std::uint32_t> feedback,
                     Lines lines) {
  return CWriter(program, feedback, lines).run();
}

}  // namespace alea::compile

// Translates each of Lua's instructions.
#include <algorithm>
#include <array>
#include <map>

#include "script/vm/code_builder.hpp"
#include "script/vm/shapes.hpp"

namespace alea::vm {
namespace {

// In the order of ADD to SHR, and of ADDK to BXORK.
constexpr std::array kArithmetic = {Op::add,    Op::subtract, Op::multiply,     Op::modulo,
                                    Op::power,  Op::divide,   Op::floor_divide, Op::bit_and,
                                    Op::bit_or, Op::bit_xor,  Op::shift_left,   Op::shift_right};
// In the order of UNM to LEN.
constexpr std::array kUnary = {Op::negate, Op::bit_not, Op::logical_not, Op::length};

struct Intrinsic {
  std::string_view name;
  std::size_t arguments;
  Op op;
};

constexpr std::array<Intrinsic, 5> kIntrinsics = {{{"math.abs", 1, Op::abs},
                                                   {"math.floor", 1, Op::floor},
                                                   {"math.min", 2, Op::min},
                                                   {"math.max", 2, Op::max},
                                                   {"table.insert", 2, Op::append}}};

constexpr int kAll = -1;  // as a number of values

int distance(Opcode from, Opcode to) { return static_cast<int>(to) - static_cast<int>(from); }

class FunctionLowering {
 public:
  FunctionLowering(ProgramBuilder& builder, const Prototype& prototype,
                   const std::vector<Binding>& bindings, Code& code)
      : builder_(builder),
        prototype_(prototype),
        bindings_(bindings),
        out_(builder, prototype, code) {}

  void run() {
    do {
      out_.begin_pass();
      for (pc_ = 0; pc_ < std::ssize(prototype_.code); ++pc_) {
        if (out_.reach(pc_)) translate(prototype_.code[pc_]);
      }
    } while (!out_.end_pass());
  }

 private:
  using enum Opcode;
  using Operands = std::vector<Operand>;
  static constexpr int kTemporary = CodeBuilder::kTemporary;

  // The arguments of a call. If it is open, the results of the last call follow them.
  struct Values {
    Operands fixed;
    bool is_open = false;
  };

  void translate(Bytecode at) {
    const Opcode opcode = at.opcode();
    if (opcode <= SETUPVAL) return load_value(at);
    if (opcode <= SELF) return use_table(at);
    if (opcode <= LEN) return compute(at);
    if (opcode >= EQ && opcode <= TESTSET) return test(at);
    if (opcode >= FORLOOP && opcode <= TFORLOOP) return loop(at);
    switch (opcode) {
      case CONCAT:
        return call(builder_.native("(concat)"), values_from(at.a(), at.b()), at.a(), 1);
      case CLOSE:
        return out_.close_from(at.a());
      case JMP:
        return out_.jump(pc_ + 1 + at.jump());
      case CALL:
      case TAILCALL:  // which a RETURN of all its results follows
        return call(out_.read(at.a()), values_from(at.a() + 1, at.b() - 1), at.a(),
                    opcode == CALL ? at.c() - 1 : kAll);
      case RETURN:
        return leave(values_from(at.a(), at.b() - 1));
      case RETURN0:
      case RETURN1:
        return leave(values_from(at.a(), distance(RETURN0, opcode)));
      case SETLIST:
        return set_list(at);
      case CLOSURE:
        return closure(at);
      case VARARG:
        return take_results({.op = Op::varargs, .index = prototype_.parameters}, kAll, at.a(),
                            at.c() - 1);
      case TBC:
        return give_up(kUnsupported);
      default:
        return;
    }
  }

  Operand whole(std::int64_t number) { return builder_.literal(integer(number)); }
  Operand nothing() { return builder_.literal(nil()); }
  Bytecode next() const { return prototype_.code[pc_ + 1]; }
  void give_up(Reason reason) { out_.write(kTemporary, {.op = Op::give_up, .a = whole(reason)}); }

  TValue literal_value(int index) {
    const Prototype::Literal& given = prototype_.literals[index];
    if (const auto* flag = std::get_if<bool>(&given)) return boolean(*flag);
    if (const auto* number = std::get_if<std::int64_t>(&given)) return integer(*number);
    if (const auto* number = std::get_if<double>(&given)) return floating(*number);
    const auto* text = std::get_if<std::string>(&given);
    return text != nullptr ? builder_.program.string(*text) : nil();
  }

  Operand literal(int index) { return builder_.literal(literal_value(index)); }

  Operand cell(int upvalue) {
    return out_.write(kTemporary, {.op = Op::upvalue, .index = bindings_[upvalue].cell});
  }

  Operand upvalue(int index) {
    if (const auto constant = bindings_[index].constant) return *constant;
    return out_.write(kTemporary, {.op = Op::load_cell, .a = cell(index)});
  }

  void load_value(Bytecode at) {
    const int a = at.a();
    switch (at.opcode()) {
      case MOVE:
        return out_.move(a, out_.read(at.b()));
      case LOADI:
        return out_.move(a, whole(at.signed_bx()));
      case LOADF:
        return out_.move(a, builder_.literal(floating(at.signed_bx())));
      case LOADK:
        return out_.move(a, literal(at.bx()));
      case LOADKX:
        return out_.move(a, literal(next().ax()));
      case LOADNIL:
        for (int reg = a; reg <= a + at.b(); ++reg) out_.move(reg, nothing());
        return;
      case GETUPVAL:
        return out_.move(a, upvalue(at.b()));
      case SETUPVAL:
        if (bindings_[at.b()].constant) return give_up(kChangesConstant);
        out_.write(kTemporary, {.op = Op::store_cell, .a = cell(at.b()), .b = out_.read(a)});
        return;
      default:
        out_.move(a, builder_.literal(boolean(at.opcode() == LOADTRUE)));
        if (at.opcode() == LFALSESKIP) out_.jump(pc_ + 2);
    }
  }

  void use_table(Bytecode at) {
    const int a = at.a();
    const auto last = [&] { return at.k() ? literal(at.c()) : out_.read(at.c()); };
    switch (at.opcode()) {
      case GETTABUP:
        return get(a, upvalue(at.b()), literal(at.c()));
      case GETTABLE:
        return get(a, out_.read(at.b()), out_.read(at.c()));
      case GETI:
        return get(a, out_.read(at.b()), whole(at.c()));
      case GETFIELD:
        return get(a, out_.read(at.b()), literal(at.c()));
      case SETTABUP:
        return set(upvalue(a), literal(at.b()), last());
      case SETTABLE:
        return set(out_.read(a), out_.read(at.b()), last());
      case SETI:
        return set(out_.read(a), whole(at.b()), last());
      case SETFIELD:
        return set(out_.read(a), literal(at.b()), last());
      case NEWTABLE:
        return new_table(at);
      default:  // SELF, whose key may be in the register that it overwrites
        const Operand key = at.k() ? literal(at.c()) : copy_of(out_.read(at.c()));
        out_.move(a + 1, out_.read(at.b()));
        return get(a, out_.read(a + 1), key);
    }
  }

  Operand copy_of(Operand value) { return out_.write(kTemporary, {.op = Op::move, .a = value}); }

  // -1 unless the key is a literal string.
  int symbol_of(Operand key) {
    if (!key.is_constant) return -1;
    const auto [value, is_literal] = builder_.program.constants[key.index];
    if (!is_literal || value.tag != kString) return -1;
    return builder_.literal(tagged(value.bits, Program::kSymbolConstant)).index;
  }

  void get(int to, Operand object, Operand key) {
    const Program::TableData* table = builder_.table_in(object);
    const auto known = table != nullptr ? builder_.field_of(*table, key) : std::nullopt;
    if (known) return out_.move(to, *known);
    out_.write(to, {.op = Op::get, .a = object, .b = key, .target = symbol_of(key)});
  }

  void set(Operand object, Operand key, Operand value) {
    out_.emit({.op = Op::set, .a = object, .b = key, .c = value, .target = symbol_of(key)});
  }

  // A constructor's table has its shape from the start. A wrong guess at it would only cost time.
  void new_table(Bytecode at) {
    constexpr int kRoomInAnEmptyTable = 8;
    const int most = at.b() == 0 ? 0 : 1 << std::min(at.b() - 1, 20);
    std::vector<TValue> fields;
    for (const Bytecode later : std::span(prototype_.code).subspan(pc_ + 1)) {
      if (std::ssize(fields) == std::min(most, kMostFields)) break;
      if (later.a() != at.a()) continue;
      if (later.opcode() == NEWTABLE) break;
      if (later.opcode() == SETFIELD) fields.push_back(literal_value(later.b()));
    }
    const int items = at.c() + (at.k() ? next().ax() * 256 : 0);
    out_.write(at.a(), {.op = Op::new_table,
                        .a = builder_.shape(fields),
                        .index = items == 0 && most == 0 ? kRoomInAnEmptyTable : items,
                        .count = static_cast<int>(fields.size())});
  }

  void set_list(Bytecode at) {
    constexpr std::size_t kMostInlined = 4;
    const Operand table = out_.read(at.a());
    std::int64_t index = 1 + at.c() + (at.k() ? next().ax() * 256 : 0);
    Values items = values_from(at.a() + 1, at.b() == 0 ? kAll : at.b());
    if (!items.is_open && items.fixed.size() <= kMostInlined) {
      for (const Operand item : items.fixed) set(table, whole(index++), item);
      return;
    }
    items.fixed.insert(items.fixed.begin(), {table, whole(index)});
    call(builder_.native("(set items)"), items, kTemporary, 0);
  }

  void compute(Bytecode at) {
    const Opcode opcode = at.opcode();
    if (opcode >= MMBIN && opcode <= MMBINK) return;  // scripts have no metatables
    Instruction step = {.op = Op::add, .a = out_.read(at.b())};
    if (opcode >= UNM) {
      step.op = kUnary[distance(UNM, opcode)];
    } else if (opcode >= ADD) {
      step.op = kArithmetic[distance(ADD, opcode)];
      step.b = out_.read(at.c());
    } else if (opcode >= ADDK && opcode <= BXORK) {
      step.op = kArithmetic[distance(ADDK, opcode)];
      step.b = literal(at.c());
    } else {
      step.b = whole(at.signed_c());
      if (opcode != ADDI) step.op = opcode == SHRI ? Op::shift_right : Op::shift_left;
      if (opcode == SHLI) std::swap(step.a, step.b);
    }
    out_.write(at.a(), step);
  }

  Instruction has_tag_above(Tag tag, Operand value, bool sense) {
    return {.op = Op::tag_above, .sense = sense, .a = value, .b = whole(tag)};
  }

  Instruction comparison(Bytecode at) {
    const Opcode opcode = at.opcode();
    const Operand a = out_.read(at.a());
    if (opcode == TEST) return has_tag_above(kFalse, a, at.k());
    Operand b = opcode == EQK ? literal(at.b()) : whole(at.signed_b());
    if (opcode <= LE) b = out_.read(at.b());
    const bool is_equality = opcode == EQ || opcode == EQK || opcode == EQI;
    if (is_equality && b == nothing()) return has_tag_above(kNil, a, !at.k());
    const bool is_strict = opcode == LT || opcode == LTI || opcode == GTI;
    const Op order = is_strict ? Op::less : Op::at_most;
    Instruction step = {.op = is_equality ? Op::equal : order, .sense = at.k(), .a = a, .b = b};
    if (opcode == GTI || opcode == GEI) std::swap(step.a, step.b);
    return step;
  }

  // A test is followed by the JMP that is taken if it holds.
  void test(Bytecode at) {
    if (at.opcode() == TESTSET) {
      const Operand value = out_.read(at.b());
      out_.jump(pc_ + 2, has_tag_above(kFalse, value, !at.k()));
      return out_.move(at.a(), value);
    }
    out_.jump(pc_ + 2 + next().jump(), comparison(at));
    out_.jump(pc_ + 2);
  }

  void loop(Bytecode at) {
    const int a = at.a();
    switch (at.opcode()) {
      case FORPREP:
        for (int reg = a; reg < a + 3; ++reg) out_.forget(reg);
        out_.jump(pc_ + 2 + at.bx(), {.op = Op::for_prepare, .to = a});
        return out_.move(a + 3, {false, a});
      case FORLOOP:
        out_.jump(pc_ + 1, {.op = Op::for_loop, .to = a});
        out_.move(a + 3, {false, a});
        return out_.jump(pc_ + 1 - at.bx());
      case TFORPREP:
        if (const Operand to_close = out_.read(a + 3); to_close != nothing()) {
          out_.jump(pc_ + 1 + at.bx(), has_tag_above(kFalse, to_close, false));
          give_up(kUnsupported);
        }
        return out_.jump(pc_ + 1 + at.bx());
      case TFORCALL:
        return iterate(a, at.c());
      default:
        return;
    }
  }

  // Does the work of the TFORLOOP that follows too.
  void iterate(int a, int variables) {
    const Operand iterator = out_.read(a);
    if (iterator == builder_.native("(next item)")) {
      const Operand index = out_.write(a + 4, {.op = Op::successor, .a = out_.read(a + 2)});
      const Operand item =
          out_.write(variables > 1 ? a + 5 : kTemporary,
                     {.op = Op::get, .a = out_.read(a + 1), .b = index, .target = -1});
      out_.jump(pc_ + 2, has_tag_above(kNil, item, false));
      for (int i = 2; i < variables; ++i) out_.move(a + 4 + i, nothing());
    } else {
      call(iterator, values_from(a + 1, 2), a + 4, variables);
      out_.jump(pc_ + 2, has_tag_above(kNil, out_.read(a + 4), false));
    }
    out_.move(a + 2, out_.read(a + 4));
    out_.jump(pc_ + 2 - next().bx());
  }

  void closure(Bytecode at) {
    const Prototype& child = prototype_.children[at.bx()];
    std::vector<Binding> bindings;
    Values parts = {Operands(1)};  // its code, and then its cells
    for (const auto [is_register, index] : child.upvalues) {
      if (!is_register && bindings_[index].constant) {
        bindings.push_back(bindings_[index]);
        continue;
      }
      bindings.push_back({.cell = static_cast<int>(parts.fixed.size()) - 1});
      parts.fixed.push_back(is_register ? out_.cell_of(index) : cell(index));
    }
    if (!children_.contains(at.bx())) children_[at.bx()] = builder_.add_code(child, bindings);
    parts.fixed[0] = builder_.literal(tagged(children_[at.bx()], Program::kCodeConstant));
    call(builder_.native("(closure)"), parts, at.a(), 1);
  }

  Values values_from(int first, int count) {
    Values values = {.is_open = count == kAll && is_open_};
    const int end = count == kAll ? top_ : first + count;
    for (int reg = first; reg < end; ++reg) values.fixed.push_back(out_.read(reg));
    return values;
  }

  // Puts `wanted` results in the registers from `to` on. Where all are wanted, the next instruction
  // takes them: from registers if their number is known, and otherwise from the machine.
  void take_results(const Instruction& producer, int results, int to, int wanted) {
    const Operand first = out_.write(wanted == 0 ? kTemporary : to, producer);
    for (int i = 1; i < wanted; ++i) {
      if (results == kAll) {
        out_.write(to + i, {.op = Op::result, .a = whole(i)});
      } else {
        out_.move(to + i, nothing());
      }
    }
    if (wanted != kAll) return;
    is_open_ = results == kAll;
    top_ = to + std::max(results, 0);
    if (is_open_) out_.write(kTemporary, {.op = Op::keep_results, .a = first});
  }

  void call(Operand callee, Values arguments, int to, int wanted) {
    if (arguments.is_open) {
      arguments.fixed.insert(arguments.fixed.begin(), callee);
      callee = builder_.native("(call with results)");
    }
    const Program::FunctionData* known = builder_.function_in(callee);
    Instruction step = {.op = Op::call, .a = callee};
    int results = kAll;
    if (const auto code = builder_.direct_code(callee)) {
      step = {.op = Op::call_direct, .a = callee, .target = *code};
      results = builder_.program.codes[*code].results;
    } else if (known != nullptr && !known->prototype) {
      if (call_inline(*known, arguments.fixed, to, wanted)) return;
      step.op = Op::call_native;
      results = known->native.results;
    }
    take_results(out_.with_arguments(step, arguments.fixed), results, to, wanted);
  }

  bool call_inline(const Program::FunctionData& callee, Operands arguments, int to, int wanted) {
    constexpr int kValuesOfAFor = 4;
    if (callee.name == "ipairs" && arguments.size() == 1 && wanted == kValuesOfAFor) {
      out_.write(to + 1, {.op = Op::check_table, .a = arguments[0]});
      out_.move(to, builder_.native("(next item)"));
      out_.move(to + 2, whole(0));
      out_.move(to + 3, nothing());
      return true;
    }
    const auto* intrinsic = std::ranges::find(kIntrinsics, callee.name, &Intrinsic::name);
    if (intrinsic == kIntrinsics.end()) return false;
    while ((intrinsic->op == Op::min || intrinsic->op == Op::max) && arguments.size() > 2) {
      arguments[1] =
          out_.write(kTemporary, {.op = intrinsic->op, .a = arguments[0], .b = arguments[1]});
      arguments.erase(arguments.begin());
    }
    if (intrinsic->arguments != arguments.size()) return false;
    take_results({.op = intrinsic->op, .a = arguments.front(), .b = arguments.back()},
                 callee.native.results, to, wanted);
    return true;
  }

  void leave(const Values& values) {
    const auto count = static_cast<int>(values.fixed.size());
    if (!values.is_open && count <= 1)
      return out_.leave(count == 1 ? values.fixed[0] : nothing(), count);
    if (count == 0) return out_.leave(out_.read(top_), kAll);
    const Instruction gather = {
        .op = Op::call_native,
        .a = builder_.native(values.is_open ? "(return with results)" : "(return)")};
    out_.leave(out_.write(kTemporary, out_.with_arguments(gather, values.fixed)), kAll);
  }

  ProgramBuilder& builder_;
  const Prototype& prototype_;
  const std::vector<Binding>& bindings_;
  CodeBuilder out_;
  std::map<int, int> children_;  // their codes
  int pc_ = 0;
  int top_ = 0;           // the register after the values that the next instruction takes
  bool is_open_ = false;  // the results of the last call follow those
};

}  // namespace

void lower_function(ProgramBuilder& builder, const Prototype& prototype,
                    const std::vector<Binding>& bindings, Code& code) {
  FunctionLowering(builder, prototype, bindings, code).run();
}

}  // namespace alea::vm

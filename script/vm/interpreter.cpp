#include "script/vm/interpreter.hpp"

#include <array>

#include "script/vm/machine.hpp"

namespace alea::vm {
namespace {

constexpr unsigned kAnything = kAnyTag | kSlowPath;

// One call of a function.
class Frame {
 public:
  Frame(Machine& machine, const Code& code, const Closure* self, std::span<const TValue> arguments)
      : machine_(machine),
        script_(machine.running()),
        code_(code),
        self_(self),
        arguments_(arguments),
        registers_(machine.push_registers(code.registers)),
        bases_{registers_, machine.constants} {}

  TValue run();

 private:
  TValue read(Operand operand) const {
    return load(bases_[int{operand.is_constant}] + operand.index);
  }

  template <Op op>
  TValue operand(Operand place, std::uint32_t& seen) {
    const TValue value = read(place);
    if (!coerces_strings(op) || value.tag != kString) return value;
    seen |= kSlowPath;
    return coerced(&machine_, value);
  }

  TValue call(const Instruction& step) {
    TValue* values = machine_.push_registers(step.count);
    TValue* next = values;
    for (const Operand given : code_.arguments_of(step)) store(next++, read(given));
    const TValue callee = read(step.a);
    const TValue first =
        step.op == Op::call_direct
            ? Frame(machine_, *closure_of(callee)->function->code, nullptr, {values, next}).run()
            : machine_.call(&machine_, callee, values, step.count);
    machine_.pop_registers(values);
    return first;
  }

  static void note_slot(TValue object, TValue key, std::uint32_t& seen) {
    if (object.tag != kTable || key.tag != kString) return;
    const std::uint32_t slot = table_of(object)->shape->slot_of[string_of(key)->symbol];
    seen |= (slot | (~slot << 8U)) << unsigned{kSlotShift};
  }

  void set(const Instruction& step, std::uint32_t& seen) {
    note_slot(read(step.a), read(step.b), seen);
    if (try_to_set(&machine_, read(step.a), read(step.b), read(step.c))) return;
    seen |= kSlowPath;
    machine_.slow_set(&machine_, read(step.a), read(step.b), read(step.c));
  }

  TValue get(const Instruction& step, std::uint32_t& seen) {
    TValue value = nil();
    note_slot(read(step.a), read(step.b), seen);
    if (try_to_get(read(step.a), read(step.b), kAnything, &value)) return value;
    seen |= kSlowPath;
    return machine_.slow_get(&machine_, read(step.a), read(step.b));
  }

  Machine& machine_;
  Instance& script_;
  const Code& code_;
  const Closure* self_;
  std::span<const TValue> arguments_;
  TValue* registers_;
  std::array<const TValue*, 2> bases_;
};

TValue Frame::run() {
  Vm* const vm = &machine_;
  TValue* const registers = registers_;
  const Instruction* const first = code_.instructions.data();
  std::uint32_t* const feedback = script_.feedback.data() + code_.first_site;
  const auto count = static_cast<int>(arguments_.size());
  feedback[0] |= kReached;
  for (std::size_t pc = 0;;) {
    std::uint32_t& seen = feedback[pc];
    const Instruction& step = first[pc++];
    vm->line = step.line;
    const auto branch = [&](bool is_taken) {
      if (is_taken) pc = step.target;
      feedback[pc] |= kReached;
    };
    TValue* const to = registers + step.to;
    TValue value = nil();
    switch (step.op) {
#define ALEA_CASE(name)                  \
  case Op::name:                         \
    value = op_##name(vm, read(step.a)); \
    break;
      ALEA_UNARY_OPS(ALEA_CASE)
#undef ALEA_CASE
#define ALEA_CASE(name)                                                                      \
  case Op::name:                                                                             \
    value = op_##name(vm, operand<Op::name>(step.a, seen), operand<Op::name>(step.b, seen)); \
    break;
      ALEA_BINARY_OPS(ALEA_CASE)
#undef ALEA_CASE
#define ALEA_CASE(name)                                              \
  case Op::name:                                                     \
    branch(op_##name(vm, read(step.a), read(step.b)) == step.sense); \
    continue;
      ALEA_TEST_OPS(ALEA_CASE)
#undef ALEA_CASE
      case Op::move:
        store(to, read(step.a));
        continue;
      case Op::burn:
        op_burn(vm, integer(step.index));
        script_.fuel_interpreted += step.index;
        continue;
      case Op::parameter:
        value = argument(arguments_.data(), count, step.index);
        break;
      case Op::upvalue:
        value = op_upvalue(self_, step.index);
        break;
      case Op::varargs:
        value = op_varargs(vm, arguments_.data(), count, step.index);
        break;
      case Op::new_table:
        value = op_new_table(vm, read(step.a), step.index, step.count);
        break;
      case Op::get:
        value = get(step, seen);
        break;
      case Op::set:
        set(step, seen);
        continue;
      case Op::jump:
        branch(true);
        continue;
      case Op::for_prepare:
        store(to + 1, operand<Op::for_prepare>({false, step.to + 1}, seen));
        branch(op_for_prepare(vm, to, to + 1, to + 2));
        continue;
      case Op::for_loop:
        branch(!op_for_loop(vm, to, to + 1, to + 2));
        continue;
      case Op::call:
      case Op::call_native:
      case Op::call_direct:
        value = call(step);
        break;
      case Op::leave:
        if (step.count >= 0) vm->result_count = step.count;
        machine_.pop_registers(registers);
        return read(step.a);
    }
    store(to, value);
    seen |= 1U << value.tag;
  }
}

}  // namespace

TValue interpret(Vm* vm, const Closure* self, const TValue* arguments, int count) {
  const Code& code = *self->function->code;
  self->function->instance->feedback[code.first_site] |= kCalledIndirectly;
  return Frame(machine_of(vm), code, self, {arguments, arguments + count}).run();
}

}  // namespace alea::vm

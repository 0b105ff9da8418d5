#include "script/vm/instance.hpp"

#include "script/vm/interpreter.hpp"
#include "script/vm/library.hpp"
#include "script/vm/machine.hpp"

namespace alea::vm {
namespace {

TValue& made_if_nil(Machine& machine, TValue& table) {
  return table.tag == kNil ? table = new_table(machine) : table;
}

// A global that a call sets lasts until the call ends, and may not have been read before.
class GlobalsFallback final : public Fallback {
 public:
  TValue get(Machine& machine, Table& globals, TValue name) override {
    Instance& script = own_script(machine, globals);
    const TValue value = raw_get(*table_of(made_if_nil(machine, script.globals_set)), name);
    if (value.tag != kNil) return value;
    script.warn_once(machine, text_of(name));
    op_set(&machine, made_if_nil(machine, script.globals_missed), name, boolean(true));
    return nil();
  }

  bool set(Machine& machine, Table& globals, TValue key, TValue value) override {
    Instance& script = own_script(machine, globals);
    const bool was_missed = script.globals_missed.tag != kNil &&
                            raw_get(*table_of(script.globals_missed), key).tag != kNil;
    if (key.tag != kString || was_missed || raw_get(globals, key).tag != kNil) return false;
    op_set(&machine, made_if_nil(machine, script.globals_set), key, value);
    return true;
  }

 private:
  static Instance& own_script(Machine& machine, const Table& globals) {
    if (as_constant(globals)->instance != &machine.running()) fail(&machine, kUnsupported);
    return machine.running();
  }
};

class RulesFallback final : public Fallback {
 public:
  TValue get(Machine& machine, Table& /*rules*/, TValue name) override {
    machine.running().warn_once(machine, text_of(name));
    return nil();
  }
};

Fallback* fallback_for(Program::TableData::Role role) {
  static GlobalsFallback globals;
  static RulesFallback rules;
  if (role == Program::TableData::Role::globals) return &globals;
  return role == Program::TableData::Role::rules ? &rules : nullptr;
}

class Loader {
 public:
  Loader(Machine& machine, Instance& instance)
      : machine_(machine), instance_(instance), program_(*instance.program) {}

  void run() {
    for (const std::string& text : program_.strings)
      strings_.push_back(machine_.strings.permanent(text));
    for (const Code& code : program_.codes)
      instance_.lua_functions.push_back({interpret, code.results, &instance_, &code});
    for (const Program::FunctionData& function : program_.functions) add_function(function);
    for (const Program::TableData& table : program_.tables) add_table(table);
    // The shapes go first, so that large constant tables cannot use up the symbols.
    for (const Program::Constant& constant : program_.constants)
      instance_.constants.push_back(value_of(constant.value));
    for (std::size_t i = 0; i < program_.tables.size(); ++i)
      fill(*table_of(instance_.tables[i]), program_.tables[i]);
  }

 private:
  void add_function(const Program::FunctionData& data) {
    const Function* function =
        data.prototype
            ? &instance_.lua_functions[data.code]
            : &instance_.natives.emplace_back(Function{data.native.entry, data.native.results,
                                                       &instance_, nullptr, data.name.c_str()});
    auto* closure = machine_.make<Closure>(1);
    *closure = {function};
    functions_.push_back(reference(closure, kFunction));
  }

  void add_table(const Program::TableData& data) {
    auto* table = machine_.make<ConstantTable>(1);
    *table = {*table_of(new_table(machine_)), &instance_, data.number};
    table->owner = kNobody;
    if (Fallback* fallback = fallback_for(data.role))
      *(table->rest = machine_.make<Rest>(1)) = {.fallback = fallback};
    instance_.tables.push_back(reference(table, kTable));
    if (data.number >= instance_.numbered_tables.size())
      instance_.numbered_tables.resize(data.number + 1);
    instance_.numbered_tables[data.number] = instance_.tables.back();
  }

  void fill(Table& table, const Program::TableData& data) {
    std::vector<TValue> names;
    for (const auto& [key, value] : data.entries) {
      if (key.tag == kString && names.size() < kMostFields) names.push_back(key);
    }
    const ShapeData& shape = shape_with(names);
    table.shape = &shape;
    table.field_capacity = static_cast<std::uint8_t>(shape.names.size());
    table.fields = machine_.make<TValue>(shape.names.size() + 1);
    std::fill_n(table.fields, shape.names.size() + 1, nil());
    for (const auto& [key, value] : data.entries)
      raw_set(machine_, table, value_of(key), value_of(value));
  }

  // Leaves out the fields that would pass a limit.
  const ShapeData& shape_with(const std::vector<TValue>& names) {
    const ShapeData* shape = &machine_.shapes.empty();
    for (const TValue in_program : names) {
      const TValue name = value_of(in_program);
      if (!machine_.strings.give_symbol(name) || shape->slot_of[string_of(name)->symbol] != 0)
        continue;
      if (const ShapeData* larger = machine_.shapes.with(*shape, name)) shape = larger;
    }
    return *shape;
  }

  TValue value_of(TValue in_program) {
    const std::int64_t index = in_program.bits;
    switch (in_program.tag) {
      case kString:
        return strings_[index];
      case kTable:
        return instance_.tables[index];
      case kFunction:
        return functions_[index];
      case Program::kShapeConstant:
        return reference(&shape_with(program_.shapes[index]), kInteger);
      case Program::kCodeConstant:
        return reference(&instance_.lua_functions[index], kInteger);
      case Program::kSymbolConstant:
        machine_.strings.give_symbol(strings_[index]);
        return integer(string_of(strings_[index])->symbol);
      default:
        return in_program;
    }
  }

  Machine& machine_;
  Instance& instance_;
  const Program& program_;
  std::vector<TValue> strings_;
  std::vector<TValue> functions_;
};

}  // namespace

TValue Instance::global(Machine& machine, std::string_view name) const {
  return raw_get(*table_of(tables[0]), machine.strings.permanent(name));
}

void Instance::warn_once(Machine& machine, std::string_view name) {
  constexpr std::size_t kMostWarnings = 100;
  if (warned.size() < kMostWarnings &&
      warned.emplace(machine.line, std::hash<std::string_view>()(name)).second)
    fail(&machine, kWarning);
}

std::unique_ptr<Instance> instantiate(Machine& machine,
                                      const std::shared_ptr<const Program>& program) {
  // How much a table takes depends on how it grows, so the memory is doubled until it is enough.
  for (std::size_t bytes = 1U << 16U;; bytes *= 2) {
    auto instance = std::make_unique<Instance>();
    instance->program = program;
    instance->feedback.resize(program->sites);
    instance->pairs_iterator = {find_native("(next pair)").entry, -1, instance.get()};
    instance->gmatch_iterator = {find_native("(next match)").entry, -1, instance.get()};
    instance->ipairs_iterator = {&instance->natives.emplace_back(
        Function{find_native("(next item)").entry, -1, instance.get()})};
    instance->memory.resize(bytes);
    if (machine.allocate_from(instance->memory, [&] { Loader(machine, *instance).run(); }))
      return instance;
  }
}

}  // namespace alea::vm

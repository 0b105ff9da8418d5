#include "script/lazy_situation.hpp"

#include <algorithm>

#include "core/words.hpp"

namespace alea::lua {
namespace {

using vm::TValue;

bool is_spelt_like(TValue value, TValue name) {
  return value.tag == vm::kString && vm::string_of(value)->size == vm::string_of(name)->size &&
         (value.bits == name.bits || same_name(vm::text_of(value), vm::text_of(name)));
}

// So that a list of names serves as a set too.
class ListAsASet final : public vm::Fallback {
 public:
  TValue get(vm::Machine& machine, vm::Table& table, TValue name) override {
    bool has = false;
    vm::for_each_entry(table,
                       [&](TValue /*key*/, TValue item) { has |= is_spelt_like(item, name); });
    machine.burn(table.length);
    return has ? vm::boolean(true) : vm::nil();
  }
};

// Which of two other spellings Lua would find depends on its hashing.
class OtherSpelling final : public vm::Fallback {
 public:
  TValue get(vm::Machine& machine, vm::Table& table, TValue name) override {
    TValue found = vm::nil();
    vm::for_each_entry(table, [&](TValue key, TValue value) {
      if (!is_spelt_like(key, name)) return;
      if (found.tag != vm::kNil) vm::fail(&machine, vm::kUnsupported);
      found = value;
    });
    machine.burn(table.length);
    return found;
  }
};

template <class Kind>
TValue with_fallback(TValue table) {
  static Kind fallback;
  static vm::Rest rest = {.fallback = &fallback};
  vm::table_of(table)->rest = &rest;
  return table;
}

TValue list_of(vm::Machine& machine, Field::Numbers numbers) {
  const TValue list = vm::new_table(machine, static_cast<std::uint32_t>(numbers.size()));
  for (const std::uint16_t number : numbers) vm::op_append(&machine, list, vm::integer(number));
  return list;
}

TValue list_of(vm::Machine& machine, const Field::Words& words) {
  const TValue list = vm::new_table(machine, static_cast<std::uint32_t>(words.names.size()));
  words.for_each([&](std::string_view name, int /*member*/) {
    vm::op_append(&machine, list, machine.strings.name(name));
  });
  return with_fallback<ListAsASet>(list);
}

// Null if the machine has run out of shapes.
const vm::ShapeData* shape_with(vm::Machine& machine, std::span<const TValue> names) {
  const vm::ShapeData* shape = &machine.shapes.empty();
  for (const TValue name : names) {
    if (shape == nullptr || !machine.strings.give_symbol(name)) return nullptr;
    shape = machine.shapes.with(*shape, name);
  }
  return shape;
}

int slot_of(const vm::Shape& shape, TValue name) {
  return shape.slot_of[vm::string_of(name)->symbol];
}

}  // namespace

TValue LazySituation::convert(vm::Machine& machine, const Field::Data& data, NamedSlots& named) {
  if (const auto* word = std::get_if<std::string_view>(&data)) return machine.strings.name(*word);
  if (const auto* flag = std::get_if<bool>(&data)) return vm::boolean(*flag);
  if (const auto* real = std::get_if<double>(&data)) return vm::floating(*real);
  if (const auto* numbers = std::get_if<Field::Numbers>(&data)) return list_of(machine, *numbers);
  if (const auto* words = std::get_if<Field::Words>(&data)) return list_of(machine, *words);
  const auto* given = std::get_if<Field::NamedNumbers>(&data);
  if (given == nullptr) return vm::nil();

  if (named.shape == nullptr) {
    std::vector<TValue> names;
    for (const std::string& name : given->words.names)
      names.push_back(machine.strings.permanent(name));
    named.shape = shape_with(machine, names);
    if (named.shape == nullptr) vm::fail(&machine, vm::kUnsupported);
    for (const TValue name : names) named.slots.push_back(slot_of(*named.shape, name));
  }
  const TValue table = vm::op_new_table(&machine, vm::reference(named.shape, vm::kInteger), 0,
                                        static_cast<std::uint32_t>(named.slots.size()));
  given->words.for_each([&](std::string_view /*name*/, int member) {
    vm::store(&vm::table_of(table)->fields[named.slots[member]],
              vm::integer(given->numbers[member]));
  });
  return with_fallback<OtherSpelling>(table);
}

// Until it is filled the table has another owner, so that a write fills it first.
LazySituation::LazySituation(vm::Machine& machine, std::span<const Field> fields, ShownFields shown)
    : shown_(shown), rest_{.fallback = this} {
  std::vector<TValue> names;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (is_shown(shown, i))
      fields_.push_back({names.emplace_back(machine.strings.permanent(fields[i].name)), i});
  }
  blank_ = {.items = &machine.shared_nil + 1,
            .fields = slots_.data(),
            .shape = shape_with(machine, names),
            .rest = &rest_,
            .field_capacity = static_cast<std::uint8_t>(names.size()),
            .owner = vm::kCallee};
  if (!is_usable()) return;
  for (ShownField& each : fields_) each.slot = &slots_[slot_of(*blank_.shape, each.name)];
}

void LazySituation::reset() {
  table_ = blank_;
  slots_ = {};
  is_changed_ = false;
}

TValue LazySituation::absent(vm::Machine& machine, TValue name) {
  if (known_nil_.contains(name.bits)) return vm::nil();
  if (situation_->why_unreadable(vm::string_of(name)->text, shown_))
    vm::fail(&machine, vm::kUnsupported);
  if (vm::interned(name).is_permanent) known_nil_.insert(name.bits);
  return vm::nil();
}

TValue LazySituation::get(vm::Machine& machine, vm::Table& table, TValue name) {
  // A late read costs about as much as filling in a field this many times.
  constexpr std::uint64_t kCostOfALateRead = 5;
  constexpr std::uint64_t kCallsToJudgeBy = 20;
  for (ShownField& each : fields_) {
    if (each.name.bits != name.bits) continue;
    if (table.owner == machine.owner) return vm::nil();
    if (++each.late_reads * kCostOfALateRead > calls_ + kCallsToJudgeBy &&
        std::ranges::count(usual_, &each) == 0)
      usual_.push_back(&each);
    is_changed_ = true;
    return *each.slot = value_of(machine, each);
  }
  return absent(machine, name);
}

void LazySituation::fill(vm::Machine& machine, vm::Table& table) {
  if (std::exchange(table.owner, machine.owner) == machine.owner) return;
  is_changed_ = true;
  for (const ShownField& each : fields_) {
    if (each.slot->tag == vm::kNil) *each.slot = value_of(machine, each);
  }
}

}  // namespace alea::lua

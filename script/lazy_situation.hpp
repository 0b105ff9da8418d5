// A situation as the machine shows it. The fields that a function usually reads are filled in
// before it is called, and the others when they are read.
#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <vector>

#include "script/situation.hpp"
#include "script/vm/machine.hpp"

namespace alea::lua {

// For situations that all have the same fields.
class LazySituation final : public vm::Fallback {
 public:
  LazySituation(vm::Machine& machine, std::span<const Field> fields, ShownFields shown);

  // False if the machine has run out of shapes.
  bool is_usable() const { return blank_.shape != nullptr; }

  // The table for one call. The situation must outlive that call.
  vm::TValue table_for(vm::Machine& machine, const Situation& situation) {
    situation_ = &situation;
    ++calls_;
    if (is_changed_) reset();
    for (const ShownField* usual : usual_) vm::store(usual->slot, value_of(machine, *usual));
    return vm::reference(&table_, vm::kTable);
  }

  vm::TValue get(vm::Machine& machine, vm::Table& table, vm::TValue name) override;
  void fill(vm::Machine& machine, vm::Table& table) override;

 private:
  // The table that a field of named numbers starts from: one shape, with a slot for each name.
  struct NamedSlots {
    const vm::ShapeData* shape = nullptr;
    std::vector<int> slots;
  };

  struct ShownField {
    vm::TValue name;
    std::size_t field;
    vm::TValue* slot = nullptr;
    std::uint64_t late_reads = 0;
    mutable NamedSlots named;
  };

  vm::TValue value_of(vm::Machine& machine, const ShownField& shown) const {
    const Field::Data data = situation_->value(shown.field);
    const auto* whole = std::get_if<std::int64_t>(&data);
    return whole != nullptr ? vm::integer(*whole) : convert(machine, data, shown.named);
  }

  static vm::TValue convert(vm::Machine& machine, const Field::Data& data, NamedSlots& named);
  vm::TValue absent(vm::Machine& machine, vm::TValue name);
  void reset();

  ShownFields shown_;
  std::vector<ShownField> fields_;
  std::vector<const ShownField*> usual_;
  std::set<std::int64_t> known_nil_;  // permanent strings that are no field, nor near one
  std::uint64_t calls_ = 0;

  const Situation* situation_ = nullptr;
  vm::Rest rest_;
  std::array<vm::TValue, kMostShownFields + 1> slots_{};
  vm::Table blank_{};
  vm::Table table_{};
  bool is_changed_ = true;  // it has more than the usual fields
};

}  // namespace alea::lua

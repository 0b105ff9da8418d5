#include "script/vm/state_packer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <tuple>

namespace alea::vm {
namespace {

using packed::Length;
using packed::Number;

// The size is checked after each value, and none but a string takes more than this.
constexpr std::size_t kRoomPastTheLimit = 64;

// Booleans, integers, floats, strings and then constants.
auto place_of_key(TValue key) {
  constexpr std::array<int, kFunction + 1> kRanks = {0, 1, 2, 3, 5, 6, 4, 7};
  std::int64_t whole = key.tag == kInteger ? key.bits : 0;
  if (key.tag == kTable) whole = as_constant(*table_of(key))->constant_number;
  return std::tuple(kRanks[key.tag], whole, key.tag == kFloat ? float_of(key) : 0,
                    key.tag == kString ? text_of(key) : std::string_view());
}

}  // namespace

StatePacker::StatePacker(Machine& machine, const Instance& game,
                         const std::vector<std::string>& names)
    : machine_(machine), game_(game), buffer_(packed::kLargestState + kRoomPastTheLimit) {
  for (const std::string& name : names) {
    names_.push_back(machine.strings.permanent(name));
    interned(names_.back()).name_number = static_cast<int>(names_.size() - 1);
  }
}

template <class T>
void StatePacker::put(T item) {
  char* at = out_;
  std::memcpy(at, &item, sizeof item);
  out_ = at + sizeof item;
}

inline void StatePacker::check_size() {
  if (out_ > buffer_.data() + packed::kLargestState) fail(&machine_, kError);
}

inline void StatePacker::put_whole(std::int64_t number) {
  if (number >= 0 && number <= std::numeric_limits<std::uint8_t>::max() - packed::kSmallWholes)
    return put(static_cast<std::uint8_t>(packed::kSmallWholes + number));
  put(packed::kWhole);
  put(number);
}

inline void StatePacker::put_value(TValue value) {
  if (value.tag == kInteger) {
    put_whole(value.bits);
  } else if (value.tag == kString && interned(value).name_number >= 0) {
    put(packed::kName);
    put(static_cast<packed::NameNumber>(interned(value).name_number));
  } else {
    put_other(value);
  }
  check_size();
}

bool StatePacker::is_met(const Table& table) const {
  return table.number < tables_.size() && tables_[table.number].table == &table;
}

void StatePacker::put_other(TValue value) {
  if (!is_plain_data(value)) fail(&machine_, kError);
  if (value.tag == kTable) {
    Table& table = *table_of(value);
    if (const ConstantTable* constant = as_constant(table)) {
      put(packed::kConstant);
      return put(constant->constant_number);
    }
    if (is_met(table)) {
      put(packed::kKnownTable);
      return put(Number{table.number});
    }
    table.number = static_cast<std::uint16_t>(tables_.size());
    put(packed::kNewTable);
    tables_.push_back({&table, out_});
    return put(packed::Sizes());
  }
  if (value.tag == kString) {
    const std::string_view text = text_of(value);
    if (text.size() > packed::kLargestState - (out_ - buffer_.data())) fail(&machine_, kError);
    put(packed::kText);
    put(static_cast<Length>(text.size()));
    out_ = std::ranges::copy(text, out_).out;
    return;
  }
  if (value.tag != kFloat) return put(value.tag == kTrue ? packed::kTrue : packed::kFalse);
  const double real = float_of(value);
  if (fits_an_integer(real) && !std::signbit(real) && std::floor(real) == real) {
    put(packed::kWholeReal);
    return put_whole(static_cast<std::int64_t>(real));
  }
  put(packed::kReal);
  put(real);
}

Length StatePacker::put_sorted_entries(const Table& table, Length items) {
  entries_.clear();
  for_each_entry(table, [&](TValue key, TValue value) {
    if (key.tag == kTable && as_constant(*table_of(key)) == nullptr) {
      waiting_.push_back({static_cast<Number>(done_), {key, value}});
    } else if (key.tag != kInteger || key.bits < 1 || key.bits > items) {
      entries_.push_back({key, value});
    }
  });
  std::ranges::sort(entries_, {}, [](const KeyValue& entry) { return place_of_key(entry.key); });
  for (const auto& [key, value] : entries_) {
    put_value(key);
    put_value(value);
  }
  return static_cast<Length>(entries_.size());
}

void StatePacker::put_contents() {
  for (; done_ < tables_.size(); ++done_) {
    const Table& table = *tables_[done_].table;
    Length items = 0;
    Length others = 0;
    for (; items < table.length && table.items[items].tag != kNil; ++items)
      put_value(load(&table.items[items]));
    if (table.holes > 0 || table.rest != nullptr || table.items[-1].tag != kNil) {
      others = put_sorted_entries(table, items);
    } else {
      const TValue* field = table.fields;
      for (const TValue name : shape_of(table).names) {
        if ((++field)->tag == kNil) continue;
        put_value(name);
        put_value(load(field));
        ++others;
      }
    }
    const packed::Sizes sizes = {items, others};
    std::memcpy(tables_[done_].sizes_at, &sizes, sizeof sizes);
  }
}

bool StatePacker::put_entries_with_known_keys() {
  const auto unknown = std::ranges::partition(
      waiting_, [&](const Waiting& each) { return is_met(*table_of(each.entry.key)); });
  std::vector<Waiting> ready(waiting_.begin(), unknown.begin());
  waiting_.erase(waiting_.begin(), unknown.begin());
  std::ranges::sort(ready, {}, [](const Waiting& each) {
    return std::pair(each.owner, table_of(each.entry.key)->number);
  });
  for (const auto& [owner, entry] : ready) {
    put(packed::kEntry);
    put(owner);
    put_value(entry.key);
    put_value(entry.value);
    put_contents();
  }
  return !ready.empty();
}

std::string_view StatePacker::pack(TValue state) {
  tables_.clear();
  waiting_.clear();
  done_ = 0;
  out_ = buffer_.data() + sizeof(Number);
  put_value(state);
  put_contents();
  while (!waiting_.empty() && put_entries_with_known_keys()) continue;
  const auto count = static_cast<Number>(tables_.size());
  std::memcpy(buffer_.data(), &count, sizeof count);
  return {buffer_.data(), out_};
}

template <class T>
T StatePacker::take() {
  T item;
  std::memcpy(&item, std::exchange(in_, in_ + sizeof item), sizeof item);
  return item;
}

std::int64_t StatePacker::take_whole(std::uint8_t tag) {
  return tag == packed::kWhole ? take<std::int64_t>() : tag - packed::kSmallWholes;
}

TValue StatePacker::take_value() {
  switch (const auto tag = take<std::uint8_t>()) {
    case packed::kFalse:
    case packed::kTrue:
      return boolean(tag == packed::kTrue);
    case packed::kReal:
      return floating(take<double>());
    case packed::kWholeReal:
      return floating(static_cast<double>(take_whole(take<std::uint8_t>())));
    case packed::kName:
      return names_[take<packed::NameNumber>()];
    case packed::kText: {
      const auto size = take<Length>();
      return machine_.strings.temporary({std::exchange(in_, in_ + size), size});
    }
    case packed::kNewTable: {
      const auto sizes = take<packed::Sizes>();
      const TValue table = new_table(machine_, sizes.items, sizes.others);
      tables_.push_back({.table = table_of(table), .sizes = sizes});
      return table;
    }
    case packed::kKnownTable:
      return reference(tables_[take<Number>()].table, kTable);
    case packed::kConstant:
      return game_.numbered_tables[take<Number>()];
    case packed::kChangedConstant:
      fail(&machine_, kChangesConstant);
    default:
      return integer(take_whole(tag));
  }
}

void StatePacker::take_entry(Table& table) {
  const TValue key = take_value();
  raw_set(machine_, table, key, take_value());
}

void StatePacker::take_contents() {
  for (; done_ < tables_.size(); ++done_) {
    const Met met = tables_[done_];
    for (Table& table = *met.table; table.length < met.sizes.items; ++table.length)
      store(&table.items[table.length], take_value());
    for (int i = 0; i < met.sizes.others; ++i) take_entry(*met.table);
  }
}

TValue StatePacker::unpack(std::string_view bytes) {
  if (bytes.empty()) return nil();
  tables_.clear();
  done_ = 0;
  in_ = bytes.data() + sizeof(Number);
  const TValue state = take_value();
  for (take_contents(); in_ < bytes.end(); take_contents()) {
    if (take<std::uint8_t>() != packed::kEntry) fail(&machine_, kChangesConstant);
    take_entry(*tables_[take<Number>()].table);
  }
  return state;
}

}  // namespace alea::vm

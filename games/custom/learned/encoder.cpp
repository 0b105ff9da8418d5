#include "games/custom/learned/encoder.hpp"

#include <algorithm>
#include <cmath>

#include "script/vm/tables.hpp"

namespace alea::learning {

Encoder::Encoder(Survey survey, std::uint32_t first_row)
    : survey_(std::move(survey)), end_row_(first_row) {
  const auto take_rows = [&](std::size_t count) {
    return std::exchange(end_row_, end_row_ + static_cast<std::uint32_t>(count));
  };
  rows_.reserve(survey_.fields.size());
  for (const Field& field : survey_.fields) {
    std::size_t letters = 0;
    for (const std::string& at_place : field.letters) letters += at_place.size();
    rows_.push_back({take_rows(field.numbers.size()), take_rows(field.texts.size()),
                     take_rows(letters), take_rows(field.is_flag ? 1 : 0)});
    most_inputs_ += 2 + field.letters.size();
  }
  parts_.reserve(survey_.fields.size());
  for (const Field& field : survey_.fields) parts_.push_back(parts_for(field));
}

Encoder::Part Encoder::part_for(int field) const {
  const Field& known = survey_.fields[field];
  Part part = {known.index, 0, 0, rows_[field].numbers, known.is_count ? 1U : 0U, field};
  const std::vector<double>& numbers = known.numbers;
  const auto has_gap = [](double a, double b) { return b != a + 1 || std::floor(a) != a; };
  if (numbers.size() > 1 && std::ranges::adjacent_find(numbers, has_gap) == numbers.end()) {
    part.wholes = static_cast<std::uint32_t>(numbers.size());
    part.least = static_cast<std::int64_t>(numbers[0]);
  }
  return part;
}

// A field that never changes is left out, unless it counts towards a length that does.
Encoder::Parts Encoder::parts_for(const Field& field) const {
  const auto is_constant = [&](const Part& part) {
    const Rows& rows = rows_[part.field];
    const Field& inner = survey_.fields[part.field];
    return rows.numbers == rows.flag && !inner.is_flag && inner.parts.empty();
  };
  Parts parts;
  for (const int number : field.parts) {
    const Part part = part_for(number);
    const Field::Key key = survey_.fields[number].key;
    if (key == Field::Key::index) parts.items.push_back(part);
    if (key == Field::Key::name && !is_constant(part)) parts.named.push_back(part);
    if (key == Field::Key::length && !is_constant(part)) parts.length = part;
  }
  if (!parts.length) std::erase_if(parts.items, is_constant);
  return parts;
}

// The usual case has no branch on the value.
[[gnu::always_inline]] inline Term* Encoder::encode_value(vm::Machine& machine, const Part& part,
                                                          vm::TValue value, Term* out) const {
  const auto place =
      static_cast<std::uint64_t>(value.bits) - static_cast<std::uint64_t>(part.least);
  if (value.tag != vm::kInteger || place >= part.wholes) [[unlikely]]
    return is_present(value) ? encode_other(machine, part.field, value, out) : out;
  *out = {part.row + static_cast<std::uint32_t>(place), 1};
  return out + static_cast<int>(place >= part.first_with_an_input);
}

Term* Encoder::encode_items(vm::Machine& machine, const Parts& parts, const auto& item_at,
                            Term* out) const {
  for (const Part& part : parts.items) out = encode_value(machine, part, item_at(part.index), out);
  if (!parts.length) return out;
  const auto length = std::ranges::count_if(
      parts.items, [&](const Part& part) { return is_present(item_at(part.index)); });
  return encode_value(machine, *parts.length, vm::integer(length), out);
}

Term* Encoder::encode_other(vm::Machine& machine, int field, vm::TValue value, Term* out) const {
  if (value.tag == vm::kString) return encode_text(field, vm::text_of(value), out);
  if (value.tag != vm::kTable && value.tag != vm::kTrue)
    return encode_number(field, number_in(value), out);
  if (survey_.fields[field].is_flag) *out++ = {rows_[field].flag, 1};
  if (value.tag == vm::kTrue) return out;

  const vm::Table& table = *vm::table_of(value);
  for (const Part& part : parts_[field].named) {
    const vm::TValue name = machine.strings.name(survey_.fields[part.field].name);
    out = encode_value(machine, part, vm::raw_get(table, name), out);
  }
  const auto item_at = [&table, items = table.items, length = table.length](std::int64_t index) {
    return static_cast<std::uint64_t>(index) - 1 < length ? vm::load(&items[index - 1])
                                                          : vm::raw_get(table, vm::integer(index));
  };
  return encode_items(machine, parts_[field], item_at, out);
}

// A number past the range that was seen counts as its nearest end.
Term* Encoder::encode_number(int field, double number, Term* out) const {
  const std::vector<double>& numbers = survey_.fields[field].numbers;
  if (numbers.empty() || std::isnan(number)) return out;
  const auto add = [&](std::ptrdiff_t place, double amount) {
    if (amount > 0 && (place > 0 || !survey_.fields[field].is_count))
      *out++ = {rows_[field].numbers + static_cast<std::uint32_t>(place),
                static_cast<float>(amount)};
  };
  number = std::clamp(number, numbers.front(), numbers.back());
  const auto above = std::ranges::lower_bound(numbers, number);
  const double share = *above == number ? 1 : (number - above[-1]) / (*above - above[-1]);
  add(above - numbers.begin() - 1, 1 - share);
  add(above - numbers.begin(), share);
  return out;
}

Term* Encoder::encode_text(int field, std::string_view text, Term* out) const {
  const Field& known = survey_.fields[field];
  if (const auto same = std::ranges::find(known.texts, text); same != known.texts.end())
    *out++ = {rows_[field].texts + static_cast<std::uint32_t>(same - known.texts.begin()), 1};
  std::uint32_t row = rows_[field].letters;
  for (std::size_t at = 0; at < std::min(text.size(), known.letters.size()); ++at) {
    if (const std::size_t letter = known.letters[at].find(text[at]); letter != std::string::npos)
      *out++ = {row + static_cast<std::uint32_t>(letter), 1};
    row += static_cast<std::uint32_t>(known.letters[at].size());
  }
  return out;
}

Term* Encoder::encode(const LuaPosition& position, int step_number, Term* out) const {
  out = encode_other(position.machine, kState, position.state, out);
  if (survey_.counts_steps) out = encode_number(kStepNumber, step_number, out);
  for (const auto& [root, moves] :
       {std::pair(kRolled, position.rolled), std::pair(kChosen, position.chosen)}) {
    if (moves.empty()) continue;
    const auto latest = [&list = moves](std::int64_t age) {
      return static_cast<std::uint64_t>(age) - 1 < list.size() ? list[list.size() - age]
                                                               : vm::nil();
    };
    out = encode_items(position.machine, parts_[root], latest, out);
  }
  return out;
}

}  // namespace alea::learning

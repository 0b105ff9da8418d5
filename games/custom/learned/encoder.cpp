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
  for (const Field& field : survey_.fields) {
    std::vector<Part>& parts = parts_.emplace_back();
    for (const int part : field.parts) {
      const Field& inner = survey_.fields[part];
      if (inner.key != Field::Key::length || !inner.numbers.empty()) parts.push_back(part_for(part));
    }
    std::ranges::stable_partition(parts,
                                  [](const Part& part) { return part.key != Field::Key::length; });
  }
}

Encoder::Part Encoder::part_for(int field) const {
  const Field& known = survey_.fields[field];
  Part part = {field, known.key, known.is_count, rows_[field].numbers, 0, 0, known.index};
  const std::vector<double>& numbers = known.numbers;
  const auto has_gap = [](double a, double b) { return b != a + 1 || std::floor(a) != a; };
  if (numbers.size() > 1 && std::ranges::adjacent_find(numbers, has_gap) == numbers.end()) {
    part.wholes = static_cast<std::uint32_t>(numbers.size());
    part.least = static_cast<std::int64_t>(numbers[0]);
  }
  return part;
}

[[gnu::always_inline]] inline Term* Encoder::encode_value(vm::Machine& machine, const Part& part,
                                                          vm::TValue value, Term* out) const {
  const auto place = static_cast<std::uint64_t>(value.bits) - static_cast<std::uint64_t>(part.least);
  if (value.tag != vm::kInteger || place >= part.wholes)
    return encode_other(machine, part.field, value, out);
  *out = {part.row + static_cast<std::uint32_t>(place), 1};
  return out + (place > 0 || !part.is_count ? 1 : 0);
}

Term* Encoder::encode_parts(vm::Machine& machine, int field, const auto& value_of,
                            Term* out) const {
  std::int64_t length = 0;
  for (const Part& part : parts_[field]) {
    const vm::TValue value = part.key == Field::Key::length ? vm::integer(length) : value_of(part);
    if (!is_present(value)) continue;
    length += part.key == Field::Key::index ? 1 : 0;
    out = encode_value(machine, part, value, out);
  }
  return out;
}

Term* Encoder::encode_other(vm::Machine& machine, int field, vm::TValue value, Term* out) const {
  if (value.tag == vm::kString) return encode_text(field, vm::text_of(value), out);
  if (value.tag != vm::kTable && value.tag != vm::kTrue)
    return encode_number(field, number_in(value), out);
  if (survey_.fields[field].is_flag) *out++ = {rows_[field].flag, 1};
  if (value.tag == vm::kTrue) return out;
  const vm::Table& table = *vm::table_of(value);
  const auto value_of = [&](const Part& part) {
    if (part.key == Field::Key::name)
      return vm::raw_get(table, machine.strings.name(survey_.fields[part.field].name));
    return static_cast<std::uint64_t>(part.index) - 1 < table.length
               ? vm::load(&table.items[part.index - 1])
               : vm::raw_get(table, vm::integer(part.index));
  };
  return encode_parts(machine, field, value_of, out);
}

// A number past the range that was seen counts as its nearest end.
Term* Encoder::encode_number(int field, double number, Term* out) const {
  const std::vector<double>& numbers = survey_.fields[field].numbers;
  if (numbers.empty() || std::isnan(number)) return out;
  const auto add = [&](std::ptrdiff_t place, double amount) {
    if (amount > 0 && (place > 0 || !survey_.fields[field].is_count))
      *out++ = {rows_[field].numbers + static_cast<std::uint32_t>(place), static_cast<float>(amount)};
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

Term* Encoder::encode(const Position& position, int step_number, Term* out) const {
  out = encode_other(position.machine, kState, position.state, out);
  if (survey_.counts_steps) out = encode_number(kStepNumber, step_number, out);
  for (const auto& [root, moves] :
       {std::pair(kRolled, position.rolled), std::pair(kChosen, position.chosen)}) {
    if (moves.empty()) continue;
    const auto value_of = [&list = moves](const Part& part) {
      return static_cast<std::uint64_t>(part.index) - 1 < list.size() ? list[list.size() - part.index]
                                                                      : vm::nil();
    };
    out = encode_parts(position.machine, root, value_of, out);
  }
  return out;
}

}  // namespace alea::learning

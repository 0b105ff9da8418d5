#include "games/custom/learned/survey.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "script/vm/tables.hpp"

namespace alea::learning {
namespace {

constexpr std::size_t kMostFields = 4096;
constexpr std::size_t kMostParts = 512;  // of one table
constexpr std::size_t kMostValuesSeen = 4096;
constexpr std::size_t kMostTexts = 64;
constexpr std::size_t kMostLetters = 100;  // of one text
constexpr std::size_t kMostInputs = 12'000;

bool key_precedes(vm::TValue a, vm::TValue b) {
  if (a.tag != b.tag) return a.tag < b.tag;
  return a.tag == vm::kInteger ? a.bits < b.bits : vm::text_of(a) < vm::text_of(b);
}

bool has_key(const Field& field, vm::TValue key) {
  return key.tag == vm::kInteger ? field.key == Field::Key::index && field.index == key.bits
                                 : field.key == Field::Key::name && field.name == vm::text_of(key);
}

// Every whole number of a short range, and otherwise evenly spaced ranks among those seen.
std::vector<double> numbers_to_keep(const std::set<double>& seen, std::size_t most) {
  std::vector<double> all(seen.begin(), seen.end());
  if (all.empty()) return all;
  const auto is_whole = [](double number) {
    return std::floor(number) == number && std::abs(number) < 1e15;
  };
  const double range = all.back() - all.front() + 1;
  if (std::ranges::all_of(all, is_whole) && range <= static_cast<double>(most) &&
      range <= 4 * static_cast<double>(all.size())) {
    std::vector<double> wholes(static_cast<std::size_t>(range));
    std::iota(wholes.begin(), wholes.end(), all.front());
    return wholes;
  }
  std::vector<double> kept(std::min(all.size(), std::max<std::size_t>(most / 4, 2)));
  for (std::size_t i = 0; i < kept.size(); ++i)
    kept[i] = all[i * (all.size() - 1) / std::max<std::size_t>(kept.size() - 1, 1)];
  return kept;
}

Names letters_in(const std::set<std::string, std::less<>>& texts, std::size_t most) {
  Names letters;
  for (const std::string& text : texts) {
    const std::size_t length = std::min({text.size(), kMostLetters, most});
    letters.resize(std::max(letters.size(), length));
    for (std::size_t at = 0; at < length; ++at) {
      if (letters[at].find(text[at]) == std::string::npos) letters[at] += text[at];
    }
  }
  return letters;
}

std::size_t inputs_of(const Field& field) {
  std::size_t inputs = field.numbers.size() + field.texts.size();
  for (const std::string& letters : field.letters) inputs += letters.size();
  return inputs;
}

}  // namespace

struct Surveyor::Visit {
  int field;
  vm::TValue value;
  int from = -1;  // the visit to the table that it is in
  int depth = 0;
};

// Breadth first, so that a limit leaves out the deepest fields.
void Surveyor::add(const LuaPosition& position, int step_number) {
  std::vector<Visit> visits = {{kRolled, vm::nil()},
                               {kChosen, vm::nil()},
                               {kStepNumber, vm::integer(step_number)},
                               {kState, position.state}};
  for (std::size_t visit = 0; const auto moves : {position.rolled, position.chosen}) {
    Entries latest(std::min(moves.size(), kLatestMoves));
    for (std::int64_t age = 0; age < std::ssize(latest); ++age)
      latest[age] = {vm::integer(age + 1), moves[moves.size() - 1 - age]};
    add_entries(visit++, latest, visits);
  }
  for (std::size_t visit = 2; visit < visits.size(); ++visit) add_value(visit, visits);
}

void Surveyor::add_value(std::size_t visit, std::vector<Visit>& visits) {
  const vm::TValue value = visits[visit].value;
  Seen& seen = seen_[visits[visit].field];
  if (const double number = number_in(value); std::isfinite(number)) {
    const bool is_extreme =
        seen.numbers.empty() || number < *seen.numbers.begin() || number > *seen.numbers.rbegin();
    if (is_extreme || seen.numbers.size() < kMostValuesSeen) seen.numbers.insert(number + 0);
  } else if (value.tag == vm::kString) {
    if (seen.texts.size() < kMostValuesSeen) seen.texts.emplace(vm::text_of(value));
  } else if (value.tag == vm::kTable) {
    for (int outer = visits[visit].from; outer >= 0; outer = visits[outer].from) {
      if (visits[outer].value.tag == vm::kTable && visits[outer].value.bits == value.bits) return;
    }
    Entries entries;
    vm::for_each_entry(*vm::table_of(value), [&](vm::TValue key, vm::TValue entry) {
      const bool is_read = (key.tag == vm::kInteger || key.tag == vm::kString) &&
                           visits[visit].depth < kDeepestInAPosition - 1;
      if (is_read) entries.emplace_back(key, entry);
    });
    std::ranges::sort(entries, key_precedes, &Entries::value_type::first);
    add_entries(visit, entries, visits);
  } else {
    (value.tag == vm::kTrue ? seen.was_true : seen.was_missing) = true;
  }
}

void Surveyor::add_entries(std::size_t visit, const Entries& entries, std::vector<Visit>& visits) {
  const int whole = visits[visit].field;
  const int depth = visits[visit].depth + 1;
  std::vector<int> missing = seen_[whole].field.parts;
  const auto visit_part = [&](const auto& is_it, const auto& make, vm::TValue value) {
    const auto known =
        std::ranges::find_if(missing, [&](int part) { return is_it(seen_[part].field); });
    const int part = known != missing.end() ? *known : new_part(whole, make());
    if (known != missing.end()) missing.erase(known);
    if (part >= 0) visits.push_back({part, value, static_cast<int>(visit), depth});
    return part >= 0;
  };

  std::int64_t length = 0;
  for (const auto& entry : entries) {
    if (!is_present(entry.second)) continue;
    const vm::TValue key = entry.first;
    const bool is_item = key.tag == vm::kInteger;
    const auto make = [&] {
      return is_item ? Field{.key = Field::Key::index, .index = key.bits}
                     : Field{.key = Field::Key::name, .name = std::string(vm::text_of(key))};
    };
    if (visit_part([&](const Field& field) { return has_key(field, key); }, make, entry.second))
      length += is_item ? 1 : 0;
  }
  visit_part([](const Field& field) { return field.key == Field::Key::length; },
             [] { return Field{.key = Field::Key::length}; }, vm::integer(length));
  for (const int part : missing) seen_[part].was_missing = true;
  seen_[whole].was_table = true;
}

int Surveyor::new_part(int whole, Field field) {
  if (seen_.size() >= kMostFields || seen_[whole].field.parts.size() >= kMostParts) {
    is_partial_ = true;
    return -1;
  }
  const auto part = static_cast<int>(seen_.size());
  seen_[whole].field.parts.push_back(part);
  const bool was_missing = seen_[whole].was_table;
  seen_.push_back({.field = std::move(field), .was_missing = was_missing});
  return part;
}

// A game with very many fields gets fewer inputs for each.
Survey Surveyor::survey(bool counts_steps) const {
  Survey survey{.counts_steps = counts_steps, .is_partial = is_partial_};
  for (std::size_t most = 256;; most /= 2) {
    survey.fields.clear();
    std::size_t inputs = 0;
    for (const Seen& seen : seen_) {
      Field& field = survey.fields.emplace_back(seen.field);
      const int kinds = (seen.was_table ? 1 : 0) + (seen.was_true ? 1 : 0) +
                        (seen.was_missing ? 1 : 0) + (seen.numbers.empty() ? 0 : 1) +
                        (seen.texts.empty() ? 0 : 1);
      field.is_flag = kinds > 1 && (seen.was_table || seen.was_true);
      if (kinds == 1 && seen.numbers.size() + seen.texts.size() == 1) continue;  // a constant
      field.numbers = numbers_to_keep(seen.numbers, most);
      field.is_count = kinds == 1 && !field.numbers.empty() && field.numbers[0] == 0;
      if (seen.texts.size() > std::min(kMostTexts, most)) {
        field.letters = letters_in(seen.texts, most);
      } else {
        field.texts.assign(seen.texts.begin(), seen.texts.end());
      }
      inputs += inputs_of(field);
    }
    if (!counts_steps) survey.fields[kStepNumber] = {};
    if (inputs <= kMostInputs || most == 2) return survey;
  }
}

}  // namespace alea::learning

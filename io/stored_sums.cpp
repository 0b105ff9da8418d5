#include "io/stored_sums.hpp"

#include <numeric>

#include "core/numeric_metrics.hpp"

namespace alea {
namespace {

constexpr Int128 kLargestSum = Int128{1} << 126U;
constexpr std::array kGroupFields = {
    std::pair("games", &GroupSums::games), std::pair("sum", &GroupSums::values),
    std::pair("squares", &GroupSums::squares), std::pair("products", &GroupSums::products)};

bool is_small(Int128 sum) { return sum > -kLargestSum && sum < kLargestSum; }

// Long lists are one text each, with spaces between the numbers.
template <class Items, class Part>
std::string spaced_numbers(const Items& items, Part part) {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : " ") + to_decimal(item.*part);
  return text;
}

Value stored_counts(const ValueCounts& counts) {
  const std::vector<ValueCounts::Bin> bins = counts.bins();
  Value table;
  table.set("most", static_cast<std::int64_t>(counts.most_bins()));
  table.set("bits", counts.bits());
  table.set("values", spaced_numbers(bins, &ValueCounts::Bin::least));
  table.set("games", spaced_numbers(bins, &ValueCounts::Bin::count));
  return table;
}

ValueCounts read_value_counts(const Field& table) {
  constexpr Int128 kLargestValue = Int128{1} << 62U;
  const std::uint64_t most = table["most"].count();
  const std::uint64_t bits = table["bits"].count();
  const std::vector<Int128> values = table["values"].sums();
  const std::vector<Int128> games = table["games"].sums();
  if (most < 1 || most > kMostValuesCounted || bits < 1 || bits > ValueCounts::kAllBits ||
      values.size() != games.size() || values.size() > most)
    table.refuse();
  ValueCounts counts(most, static_cast<int>(bits));
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] < -kLargestValue || values[i] > kLargestValue || games[i] < 1 ||
        games[i] > kMostGames)
      table.refuse();
    counts.add(static_cast<std::int64_t>(values[i]), static_cast<std::uint64_t>(games[i]));
  }
  return counts;
}

std::vector<GroupSums> read_groups(const Field& table) {
  std::vector<GroupSums> groups(kGroups);
  for (const auto& [name, part] : kGroupFields) {
    const std::vector<Int128> sums = table[name].sums();
    if (sums.size() != kGroups) table.refuse();
    for (std::size_t group = 0; group < kGroups; ++group) groups[group].*part = sums[group];
  }
  return groups;
}

bool are_groups_of(const Sums& sums, Int128 games) {
  GroupSums all;
  for (const GroupSums& group : sums.groups) {
    if (group.games < 0 || group.squares < 0) return false;
    for (const auto& [name, part] : kGroupFields) {
      if (!is_small(group.*part) || !is_small(all.*part)) return false;
    }
    all += group;
  }
  return all == GroupSums{games, sums.values, sums.squares, sums.products};
}

}  // namespace

Value stored_sums(const std::string& name, const Sums& sums) {
  Value table;
  table.set("name", name);
  table.set("sum", to_decimal(sums.values));
  table.set("squares", to_decimal(sums.squares));
  if (sums.products != 0) table.set("products", to_decimal(sums.products));
  Value::List histogram;
  for (const std::uint64_t count : sums.histogram) histogram.emplace_back(std::to_string(count));
  if (!histogram.empty()) table.set("histogram", std::move(histogram));
  if (sums.left_out > 0) table.set("left_out", std::to_string(sums.left_out));
  if (sums.counts.most_bins() > 0) table.set("counts", stored_counts(sums.counts));
  if (sums.groups.empty()) return table;
  Value& groups = table.set("groups", Value());
  for (const auto& [key, part] : kGroupFields) groups.set(key, spaced_numbers(sums.groups, part));
  return table;
}

Sums read_sums(const Field& variable) {
  Sums sums{variable["sum"].sum(), variable["squares"].sum()};
  if (variable.has("products")) sums.products = variable["products"].sum();
  for (const Field& count : variable.items("histogram")) sums.histogram.push_back(count.count());
  if (variable.has("left_out")) sums.left_out = variable["left_out"].count();
  if (variable.has("counts")) sums.counts = read_value_counts(variable["counts"]);
  if (variable.has("groups")) sums.groups = read_groups(variable["groups"]);
  return sums;
}

// What only questions keep is added only where it is there, so that older checksums still hold.
void add_to_checksum(const Sums& sums, Digest& digest) {
  const auto add = [&](std::initializer_list<Int128> numbers) {
    for (const Int128 sum : numbers)
      digest.add(static_cast<std::uint64_t>(sum)).add(static_cast<std::uint64_t>(sum >> 64U));
  };
  add({sums.values, sums.squares, sums.products});
  digest.add_all(sums.histogram);
  if (sums.left_out > 0) digest.add(sums.left_out);
  if (sums.counts.most_bins() > 0) digest.add_all(sums.counts.bins());
  for (const GroupSums& group : sums.groups)
    add({group.games, group.values, group.squares, group.products});
}

bool is_sound(const Sums& sums, std::uint64_t games) {
  const Int128 counted = Int128{games} - sums.left_out;
  Int128 values = 0;
  for (const ValueCounts::Bin& bin : sums.counts.bins()) values += bin.count;
  return is_small(sums.values) && is_small(sums.squares) && is_small(sums.products) &&
         sums.squares >= 0 && counted >= 0 &&
         (sums.histogram.empty() ||
          std::accumulate(sums.histogram.begin(), sums.histogram.end(), Int128{0}) == counted) &&
         (sums.counts.most_bins() == 0 || values == counted) &&
         (sums.groups.empty() || are_groups_of(sums, counted));
}

bool have_one_shape(const Sums& a, const Sums& b) {
  return a.histogram.size() == b.histogram.size() && a.groups.size() == b.groups.size() &&
         a.counts.most_bins() == b.counts.most_bins();
}

}  // namespace alea

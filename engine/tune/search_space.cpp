#include "engine/tune/search_space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/context.hpp"
#include "core/numbers.hpp"
#include "engine/study/keys.hpp"
#include "engine/study/sweep.hpp"

namespace alea {
namespace {

constexpr double kFewestStepsInARealRange = 1000;
constexpr const char* kHowToWriteARange =
    "In [tune], write { from = 0, to = 4 } for whole numbers, { from = 0.0, to = 4.0 } for real "
    "ones, or a list of values.";

const Value& tune_table(const Value& config) {
  const Value* table = config.find("tune");
  if (table != nullptr) check({"tune", Nested{}}, *table);
  if (table == nullptr || table->entries().empty()) {
    throw InputError(table != nullptr ? table->place : Place{config.place.source},
                     "the config has nothing to tune; add a [tune] table with a line like "
                     "\"rules.NAME\" = { from = 1, to = 10 }");
  }
  refuse_repeated_keys(*table);
  if (table->entries().size() > kMostTunedKeys) {
    throw InputError(table->place, fmt::format("at most {} keys can be tuned at once; found {}",
                                               kMostTunedKeys, table->entries().size()));
  }
  return *table;
}

bool are_numbers_in_order(const Value::List& values) {
  const auto number = [](const Value& value) { return value.number().value_or(0); };
  return std::ranges::all_of(values,
                             [](const Value& value) { return value.number().has_value(); }) &&
         (std::ranges::is_sorted(values, {}, number) ||
          std::ranges::is_sorted(values, std::greater(), number));
}

}  // namespace

Dimension::Dimension(const Value& entry, const Value* present)
    : key_(entry.key), place_(entry.key_place), table_(entry) {
  refuse_fixed_key(entry, "tuned");
  if (entry.as<Value::Table>() == nullptr) (table_ = Value()).set("values", entry);
  const std::optional<Value> start =
      table_.find("start") != nullptr ? std::optional(*table_.find("start")) : std::nullopt;
  table_.erase("start");
  if (const Value* values = table_.find("values");
      values != nullptr && table_.entries().size() == 1) {
    listed_ =
        values->as<Value::List>() != nullptr ? *values->as<Value::List>() : Value::List(1, *values);
  } else if (table_.find("step") != nullptr) {
    listed_ = range_values(table_);
  } else {
    read_range(table_);
  }
  if (size_ == 0) {
    size_ = std::ssize(listed_);
    is_ordered_ = are_numbers_in_order(listed_);
  }
  if (size_ == 0) {
    throw InputError(entry.place, fmt::format("{} has no values to try; give a list like [1, 2, 3] "
                                              "or a range like {{ from = 1, to = 3 }}",
                                              in_quotes(key_)));
  }
  if (start && !position_of(*start)) {
    throw InputError(start->place, fmt::format("'start' must be one of the values of {}; found {}",
                                               in_quotes(key_), describe(*start)));
  }
  if (is_whole_ && size_ == 2 && present != nullptr && present->as<double>() != nullptr) {
    notify_once(fmt::format(
        "Note: {} is tried at {} and {} only; write {:.1f} and {:.1f} to search between them.",
        key_, from_, to_, from_, to_));
  }
  if (start) present = &*start;
  start_ = (present != nullptr ? position_of(*present) : std::nullopt).value_or((size_ - 1) / 2);
}

// Real values are multiples of a power of ten, so that they are short to write.
void Dimension::read_range(const Value& table) {
  static const std::array<Parameter, 2> keys = {
      {{.name = "from", .type = kAnyNumber, .required = true},
       {.name = "to", .type = kAnyNumber, .required = true}}};
  const Settings range(keys, table, "key of a range");
  from_ = std::min(range.real("from"), range.real("to"));
  to_ = std::max(range.real("from"), range.real("to"));
  is_whole_ = std::ranges::all_of(table.entries(), [](const Value& end) {
    return end.as<double>() == nullptr &&
           (end.as<std::int64_t>() != nullptr || parse_whole(label_text(end)));
  });
  if (!is_whole_ && to_ > from_) {
    while ((to_ - from_) / step_ < kFewestStepsInARealRange && step_ > 1e-200) step_ /= 10;
    while ((to_ - from_) / step_ >= 10 * kFewestStepsInARealRange) step_ *= 10;
  }
  size_ = 1 + std::llround((to_ - from_) / step_);
}

Value Dimension::value(std::int64_t position) const {
  if (!listed_.empty()) return listed_[position];
  Value value = static_cast<std::int64_t>(from_) + position;
  if (!is_whole_) {
    const double multiple = (std::round(from_ / step_) + static_cast<double>(position)) * step_;
    const double inner = parse_real(fmt::format("{:.13g}", multiple)).value_or(multiple);
    value = position == 0 ? from_ : std::clamp(position == size_ - 1 ? to_ : inner, from_, to_);
  }
  value.place = table_.place;
  return value;
}

std::optional<std::int64_t> Dimension::position_of(const Value& value) const {
  const std::optional<double> number = value.number();
  if (listed_.empty()) {
    if (!number || *number < from_ || *number > to_) return std::nullopt;
    if (*number == from_ || *number == to_) return *number == from_ ? 0 : size_ - 1;
    return std::clamp<std::int64_t>(std::llround((*number / step_) - std::round(from_ / step_)), 0,
                                    size_ - 1);
  }
  const auto found = std::ranges::find_if(listed_, [&](const Value& listed) {
    return number ? listed.number() == number : label_text(listed) == label_text(value);
  });
  return found != listed_.end() ? std::optional(found - listed_.begin()) : std::nullopt;
}

Value Dimension::resolved() const {
  Value table = table_;
  table.set("start", value(start_));
  return table;
}

SearchSpace::SearchSpace(Value config) : config_(std::move(config)) {
  flatten_sweep(config_);
  if (const std::vector<Axis> axes = take_axes(config_); !axes.empty()) {
    throw InputError(axes[0].place,
                     "`tune` takes no sweep; move the key to [tune], or choose one "
                     "of its values with --set");
  }
  Value untuned = config_;
  untuned.erase("tune");
  // The defaults are known only if the config is whole without the tuned keys.
  try {
    untuned = Scenario(untuned).resolved();
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): check_values() finds any fault
  }
  for (const Value& entry : tune_table(config_).entries())
    dimensions_.emplace_back(entry, find_key(untuned, entry.key));
  check_values();
}

void SearchSpace::check_values() const {
  for (std::size_t d = 0; d < dimensions_.size(); ++d) {
    const Dimension& dimension = dimensions_[d];
    const std::int64_t last = dimension.size() - 1;
    SearchPoint point = start();
    for (point[d] = 0; point[d] <= last; ++point[d]) {
      if (dimension.is_ordered() && point[d] == 2) point[d] = last;
      try {
        const Scenario checked(config(point));
      } catch (const InputError& error) {
        if (std::string_view(error.what()).find("; found ") == std::string_view::npos) throw;
        throw InputError(error.place(), fmt::format("{}\n{}", error.what(), kHowToWriteARange));
      }
    }
  }
}

double SearchSpace::points() const {
  double points = 1;
  for (const Dimension& dimension : dimensions_) points *= static_cast<double>(dimension.size());
  return points;
}

SearchPoint SearchSpace::start() const {
  SearchPoint point(dimensions_.size());
  std::ranges::transform(dimensions_, point.begin(), &Dimension::start);
  return point;
}

Value SearchSpace::values(const SearchPoint& point) const {
  Value table;
  for (std::size_t d = 0; d < point.size(); ++d)
    table.set(dimensions_[d].key(), dimensions_[d].value(point[d]));
  return table;
}

Value SearchSpace::config(const SearchPoint& point) const {
  Value config = config_;
  for (std::size_t d = 0; d < point.size(); ++d)
    set_key(config, dimensions_[d].key(), dimensions_[d].value(point[d]), dimensions_[d].place());
  return config;
}

Value SearchSpace::resolved(const SearchPoint& point) const {
  const Value given = config(point);
  const Scenario scenario(given);
  Value resolved = scenario.resolved();
  Value table;
  for (const Dimension& dimension : dimensions_) {
    table.set(dimension.key(), dimension.resolved());
    if (!find_name(dimension.key(), {"seats", "players"})) continue;
    for (const char* key : {"seats", "players"}) restore_key(resolved, key, given);
  }
  for (const Parameter& rule : scenario.declaration().rules) {
    if (rule.implied != nullptr) restore_key(resolved, "rules." + rule.name, given);
  }
  resolved.set("tune", table);
  resolved.place = {config_.place.source};
  return resolved;
}

}  // namespace alea

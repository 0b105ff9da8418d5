#include "engine/study/sweep_axes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/numbers.hpp"
#include "core/parameter.hpp"
#include "engine/study/config_keys.hpp"

namespace alea {
namespace {

Value* table_of_keys(Value& config, const char* name) {
  Value* sweep = config.find(name);
  return sweep != nullptr && sweep->as<Value::Table>() != nullptr ? sweep : nullptr;
}

bool is_range(const Value& table) {
  return table.find("from") != nullptr || table.find("to") != nullptr ||
         (table.find("values") != nullptr && table.find("start") != nullptr);
}

void flatten_into(Value::List& flat, const Value& table, const std::string& prefix) {
  for (const Value& entry : table.entries()) {
    if (entry.as<Value::Table>() != nullptr && !entry.entries().empty() && !is_range(entry)) {
      flatten_into(flat, entry, prefix + entry.key + ".");
    } else {
      flat.emplace_back(entry).key = prefix + entry.key;
    }
  }
}

[[noreturn]] void refuse_points(const Place& place, double points) {
  throw InputError(place,
                   fmt::format("the sweep has {:.6g} points or more, and the limit is {}; use "
                               "fewer values or a larger step",
                               points, with_commas(kMostPoints)));
}

// Rounds away floating-point error, so that 0.1 + 2 * 0.1 is 0.3. Integers stay integers.
Value range_value(double from, double offset) {
  const double scale = std::max(std::abs(from), std::abs(offset));
  double value = from + offset;
  if (std::abs(value) < 1e-14 * scale) value = 0;
  if (!to_whole(value)) value = parse_real(fmt::format("{:.13g}", value)).value_or(value);
  if (const auto whole = to_whole(value)) return *whole;
  return value;
}

Axis axis_of(const Value& entry) {
  refuse_fixed_key(entry, "swept");
  Axis axis{entry.key, entry.key_place, Value::List(1, entry)};
  if (const auto* items = entry.as<Value::List>()) axis.values = *items;
  if (entry.as<Value::Table>() != nullptr) axis.values = range_values(entry);
  if (axis.values.empty()) {
    throw InputError(entry.place,
                     fmt::format("{} has no values to sweep; give a list like [1, 2, 3] "
                                 "or a range like {{ from = 1, to = 3 }}",
                                 in_quotes(entry.key)));
  }
  return axis;
}

}  // namespace

Value::List range_values(const Value& table) {
  static const std::array<Parameter, 3> keys = {
      {{.name = "from", .type = kAnyNumber, .required = true},
       {.name = "to", .type = kAnyNumber, .required = true},
       {.name = "step", .type = kAnyNumber}}};
  const Settings range(keys, table, "key of a range");
  const double from = range.real("from");
  const double span = range.real("to") - from;
  const double step = range.has("step") ? range.real("step") : std::copysign(1.0, span);
  if (step == 0 || span / step < 0) {
    range.refuse("step", fmt::format("a step of {} never gets from {} to {}; change it", step, from,
                                     range.real("to")));
  }
  if (!range.has("step") && span != std::floor(span)) {
    range.refuse("to", fmt::format("steps of 1 never reach {}; give a 'step'", range.real("to")));
  }
  const double steps = std::floor((span / step) + 1e-9);
  if (steps >= kMostPoints) refuse_points(table.place, steps + 1);
  Value::List values;
  for (int i = 0; i <= steps; ++i)
    values.emplace_back(range_value(from, i * step)).place = table.place;
  return values;
}

void refuse_fixed_key(const Value& entry, std::string_view varied) {
  const Names parts = split(entry.key, '.');
  const std::string top = unindexed(parts[0]);
  const bool is_swept = varied == "swept";
  const Names lone =
      is_swept ? Names{"seats", "players", "games", "seed"} : Names{"seats", "players"};
  const bool is_rule = same_name(top, "rules") && parts.size() > 1;
  const bool is_setting = same_name(top, "strategies") && parts.size() > 2;
  if (is_setting && same_name(parts[2], "kind")) {
    throw InputError(entry.key_place,
                     fmt::format("a strategy's kind cannot be {}; {} \"players\" instead", varied,
                                 is_swept ? "sweep" : "tune"));
  }
  if (is_rule || is_setting || (parts.size() == 1 && find_name(top, lone))) return;
  if (parts.size() == 1 && find_name(top, names_of(config_keys())) &&
      entry.as<Value::List>() == nullptr) {
    throw InputError(entry.key_place,
                     fmt::format("{} cannot be {}; to set it, move it above the first [table] line",
                                 in_quotes(entry.key), varied));
  }
  throw InputError(entry.key_place, fmt::format("{} cannot be {}; name a key like \"rules.{}\" or "
                                                "\"strategies.NAME.{}\", or one of: {}",
                                                in_quotes(entry.key), varied, parts.back(),
                                                parts.back(), join(lone)));
}

void flatten_sweep(Value& config) {
  for (const char* name : {"sweep", "tune"}) {
    Value* table = table_of_keys(config, name);
    if (table == nullptr) continue;
    Value::Table flat;
    flatten_into(flat.entries, *table, "");
    std::ranges::stable_sort(flat.entries, {}, [](const Value& entry) {
      return entry.key_place.line > 0 ? entry.key_place.line : std::numeric_limits<int>::max();
    });
    table->data = std::move(flat);
  }
}

void unsweep(Value& config, const std::string& key) {
  for (const char* name : {"sweep", "tune"}) {
    if (Value* table = table_of_keys(config, name)) table->erase(key);
  }
}

std::vector<Axis> take_axes(Value& config) {
  flatten_sweep(config);
  const Value* sweep = config.find("sweep");
  if (sweep == nullptr) return {};
  check({"sweep", Nested{}}, *sweep);
  refuse_repeated_keys(*sweep);
  std::vector<Axis> axes;
  double points = 1;
  for (const Value& entry : sweep->entries()) {
    points *= static_cast<double>(axes.emplace_back(axis_of(entry)).values.size());
    if (points > kMostPoints) refuse_points(entry.place, points);
  }
  config.erase("sweep");
  return axes;
}

}  // namespace alea

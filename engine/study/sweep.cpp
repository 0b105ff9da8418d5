#include "engine/study/sweep.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/parallel.hpp"
#include "engine/study/keys.hpp"

namespace alea {
namespace {

// About a gigabyte of results.
constexpr std::size_t kMostResultRows = 3'000'000;

// A value read from a file is labelled by its path, not by its contents.
Value label_of(const Value& given, const Value& resolved, std::size_t position) {
  if (resolved.as<Value::Table>() == nullptr) return resolved;
  if (given.as<std::string>() != nullptr) return given;
  if (const Value* name = resolved.find("name")) return *name;
  return fmt::format("table {}", position + 1);
}

}  // namespace

Sweep::Sweep(Value config) : config_(std::move(config)), axes_(take_axes(config_)) {
  for (const Axis& axis : axes_) {
    size_ *= axis.values.size();
    labels_.push_back(axis.values);
  }
  const Scenario first = scenario(0);
  const std::size_t rows = size_ * first.measures().metrics.size();
  if (rows > kMostResultRows && !axes_.empty()) {
    throw InputError(
        axes_[0].place,
        fmt::format("the sweep's {} would give {} values, and the limit is {}; use "
                    "fewer points",
                    counted(size_, "point"), with_commas(rows), with_commas(kMostResultRows)));
  }
  resolved_ = first.resolved();
  if (axes_.empty()) return;
  std::vector<std::size_t> points(size_);
  std::iota(points.begin(), points.end(), 0);
  for_each(points, [](std::size_t /*point*/, Scenario& /*checked*/) {});
  resolve(first.declaration());
}

// Resolves the swept values, by moving along each axis from the first point.
void Sweep::resolve(const Declaration& game) {
  Names implied = {"players", "seats", "metric"};
  for (const Parameter& rule : game.rules) {
    if (rule.implied != nullptr) implied.push_back("rules." + rule.name);
  }
  Value sweep;
  Names varying;
  std::size_t stride = size_;
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    const Axis& axis = axes_[a];
    stride /= axis.values.size();
    Value::List values = axis.values;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const Value there = scenario(i * stride).resolved();
      const Value* value = find_key(there, axis.key);
      if (value != nullptr && !same_name(axis.key, "players")) values[i] = *value;
      labels_[a][i] = label_of(axis.values[i], values[i], i);
      for (const std::string& key : implied) {
        const Value* first = find_key(resolved_, key);
        if (first != nullptr && to_string(*first) != to_string(*find_key(there, key)))
          varying.push_back(key);
      }
    }
    sweep.set(axis.key, values);
  }

  for (const std::string& key : varying) restore_key(resolved_, key, config_);
  resolved_.set("sweep", sweep);
}

std::vector<std::size_t> Sweep::positions(std::size_t point) const {
  std::vector<std::size_t> positions(axes_.size());
  for (std::size_t a = axes_.size(); a-- > 0; point /= axes_[a].values.size()) {
    positions[a] = point % axes_[a].values.size();
  }
  return positions;
}

Scenario Sweep::scenario(std::size_t point) const {
  Value config = config_;
  const std::vector<std::size_t> at = positions(point);
  for (std::size_t a = 0; a < axes_.size(); ++a) {
    set_key(config, axes_[a].key, axes_[a].values[at[a]], axes_[a].place);
  }
  return Scenario(config);
}

Value Sweep::labels(std::size_t point) const {
  Value table;
  const std::vector<std::size_t> at = positions(point);
  for (std::size_t a = 0; a < axes_.size(); ++a) table.set(axes_[a].key, labels_[a][at[a]]);
  return table;
}

void Sweep::for_each(std::span<const std::size_t> points,
                     const std::function<void(std::size_t point, Scenario& scenario)>& work,
                     Order order) const {
  const auto work_on = [&](std::size_t point) {
    try {
      Scenario here = scenario(point);
      work(point, here);
    } catch (const InputError& error) {
      if (axes_.empty()) throw;
      throw InputError(error.place(), fmt::format("{}\nThis is in the sweep, at {}.", error.what(),
                                                  point_text(labels(point))));
    }
  };
  if (order == Order::parallel)
    return in_parallel(points.size(), [&](std::size_t i) { work_on(points[i]); });
  std::ranges::for_each(points, work_on);
}

Scenario single_scenario(Value config) {
  const std::vector<Axis> axes = take_axes(config);
  if (axes.empty()) return Scenario(config);
  Names choices;
  for (const Axis& axis : axes) {
    choices.push_back(fmt::format("--set '{}={}'", axis.key, to_string(axis.values[0])));
  }
  throw InputError(axes[0].place,
                   fmt::format("this takes one scenario, and the config sweeps several; "
                               "choose a point, as with {}",
                               join(choices, " ")));
}

std::string label_text(const Value& label) {
  if (const auto* word = label.as<std::string>()) return *word;
  std::string text = to_string(label);
  std::erase(text, '"');
  return text;
}

std::string point_text(const Value& labels) {
  Names parts;
  for (const Value& label : labels.entries()) parts.push_back(label.key + "=" + label_text(label));
  return join(parts);
}

}  // namespace alea

#include "alea/app/study/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "alea/app/study/config.hpp"

namespace alea::app {

Value load_config(const std::string& path, const Options& options) {
  Value config = read_config(path);
  for (const std::string& setting : options.settings) apply_setting(config, setting, {"--set"});
  for (const auto& [flag, text] : options.keys) {
    std::string key = flag.substr(2);
    std::ranges::replace(key, '-', '_');
    Value value = text;
    value.place = {flag};
    flatten_sweep(config);
    unsweep(config, key);
    config.set(key, value);
  }
  return config;
}

Value with_seed(Value config) {
  if (config.find("seed") != nullptr) return config;
  // Below 2^53, so that any JSON reader keeps every digit.
  std::random_device source;
  config.set("seed",
             std::uniform_int_distribution<std::int64_t>(0, (std::int64_t{1} << 53) - 1)(source));
  return config;
}

Study single_study(Value config) {
  const std::vector<Axis> axes = take_axes(config);
  if (axes.empty()) return Study(config);
  Names choices;
  for (const Axis& axis : axes) {
    choices.push_back(fmt::format("--set '{}={}'", axis.key, to_string(axis.values[0])));
  }
  throw InputError(axes[0].place,
                   fmt::format("this takes one study, and the config sweeps several; "
                               "choose a point, as with {}",
                               join(choices, " ")));
}

}  // namespace alea::app

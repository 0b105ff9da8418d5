#include "alea/app/study/load.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <random>

#include "alea/app/store/stored_result.hpp"
#include "alea/app/study/config.hpp"
#include "alea/app/study/sweep_axes.hpp"
#include "alea/model/text_file.hpp"
#include "alea/model/toml.hpp"

namespace alea::app {

namespace {

constexpr double kUsualAlpha = 0.001;

// A game's file or name stands for a config that says nothing else.
Value config_naming(const std::string& path) {
  Value config;
  config.set("game", path);
  move_to(config, {path});
  return config;
}

// A file that is not there may be a slip for a game, or for a file in the same folder.
void refuse_slip_in_name(const std::filesystem::path& path) {
  std::error_code failure;
  if (std::filesystem::exists(path, failure) || failure) return;
  Names files;
  const auto folder = path.has_parent_path() ? path.parent_path() : ".";
  for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
    if (entry.is_regular_file(failure) &&
        find_name(entry.path().extension().string(), {".toml", ".lua", ".json"}))
      files.push_back(entry.path().filename());
  }
  std::ranges::sort(files);
  if (path == path.stem()) std::ranges::copy(game_names(), std::back_inserter(files));
  Names stems;
  for (const std::string& file : files) stems.push_back(std::filesystem::path(file).stem());
  const auto stem = nearest_name(path.stem().string(), stems);
  if (!stem) return;
  std::erase_if(files, [&](const std::filesystem::path& file) { return file.stem() != *stem; });
  for (std::string& file : files) file = "'" + (path.parent_path() / file).string() + "'";
  throw InputError(fmt::format("cannot read '{}': there is no such file; did you mean {}?",
                               path.string(), join_last(files, "or")));
}

// Its command is empty unless it is a result that played games.
Request read_request(const std::string& path) {
  std::error_code ignored;
  const bool is_a_name =
      find_name(path, game_names()) && !std::filesystem::is_regular_file(path, ignored);
  if (!is_a_name) refuse_slip_in_name(path);
  if (is_lua_path(path) || is_a_name) return {.configs = {config_naming(path)}};
  const std::string text = read_text_file(path, {}, kLargestResult);
  if (!is_json(text)) return {.configs = {parse_toml(text, path)}};
  const StoredResult result(text, path);
  Request request = result.request();
  if (!result.played_games()) request.command.clear();
  return request;
}

Request request_in(const std::string& input, const Options& options) {
  if (options.config_text) return {.configs = {parse_toml(*options.config_text, input)}};
  return read_request(input);
}

Value with_changes(Value config, const Options& options) {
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

}  // namespace

Value read_config(const std::string& path) { return read_request(path).configs[0]; }

Value load_config(const std::string& path, const Options& options) {
  return with_changes(request_in(path, options).configs[0], options);
}

Request load_request(const Options& options) {
  Request request{.command = options.command, .shard = options.shard};
  for (const std::string& path : options.inputs) {
    Request given = request_in(path, options);
    if (options.command == "run" && !given.command.empty()) request.command = given.command;
    if (request.command != "validate") given.configs.resize(1);
    for (const Value& config : given.configs)
      request.configs.push_back(with_changes(config, options));
    if (options.inputs.size() > 1 || given.command != request.command) continue;
    request.against = given.against;
    request.alpha = given.alpha;
  }
  if (options.against) request.against = read_config(*options.against);
  if (request.command == "validate")
    request.alpha = options.alpha.value_or(request.alpha.value_or(kUsualAlpha));
  return request;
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

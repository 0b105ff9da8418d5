#include "io/config_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/text_file.hpp"
#include "core/toml.hpp"
#include "engine/study/keys.hpp"
#include "engine/study/sweep_axes.hpp"
#include "games/games.hpp"
#include "io/stored_result.hpp"
#include "notation/notation.hpp"

namespace alea {

namespace {

constexpr std::size_t kLongestRollNamed = 60;

// The default config of a game, given its name or its Lua file.
Value default_config(const std::string& path) {
  Value config;
  config.set("game", path);
  move_to(config, {path});
  return config;
}

bool is_a_roll(const std::string& word) {
  std::error_code ignored;
  return notation::looks_like_notation(word) && !std::filesystem::exists(word, ignored);
}

Value config_of_roll(const std::string& roll) {
  Value config;
  config.set("game", "dice");
  config.set("rules", Value()).set("roll", roll);
  move_to(config, {std::string(trim(roll).substr(0, kLongestRollNamed))});
  return config;
}

// A missing file may be a misspelling of a game, or of a file in the same folder.
void refuse_misspelt_name(const std::filesystem::path& path) {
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

Value with_changes(Value config, const ConfigChanges& changes) {
  for (const std::string& setting : changes.settings) apply_setting(config, setting, {"--set"});
  for (const auto& [key, value] : changes.values) apply_value(config, key, value, value.place);
  for (const auto& [flag, text] : changes.keys) {
    std::string key = flag.substr(2);
    std::ranges::replace(key, '-', '_');
    Value value = text;
    value.place = {flag};
    flatten_sweep(config);
    unsweep(config, key);
    config.set(key, value);
  }
  for (const std::string& metric : changes.shown) {
    Value name = metric;
    name.place = {"--show"};
    Value& shown =
        config.find("show") != nullptr ? *config.find("show") : config.set("show", Value::List());
    if (shown.as<Value::List>() == nullptr) shown.data = Value::List(1, shown);
    std::get<Value::List>(shown.data).push_back(name);
  }
  return config;
}

}  // namespace

Study comparison_of(const Names& inputs) {
  if (inputs.size() == 1) return read_study(inputs[0]);
  Value::List rolls;
  for (const std::string& input : inputs) {
    if (!is_a_roll(input)) {
      throw InputError(fmt::format(
          "`compare` takes one CONFIG, or several rolls in dice notation, and {} is not a roll; "
          "put each roll in quotes, or name strategies with --set 'compare=[a,b]'",
          in_quotes(input)));
    }
    rolls.push_back(*config_of_roll(input).find("rules")->find("roll"));
  }
  Value config = config_of_roll(inputs[0]);
  config.set("compare", rolls).place = config.place;
  return {.configs = {config}};
}

Study read_study(const std::string& path) {
  if (is_a_roll(path)) return {.configs = {config_of_roll(path)}};
  std::error_code ignored;
  const bool is_a_name =
      find_name(path, game_names()) && !std::filesystem::is_regular_file(path, ignored);
  if (!is_a_name) refuse_misspelt_name(path);
  if (is_lua_path(path) || is_a_name) return {.configs = {default_config(path)}};
  const std::string text = read_text_file(path, {}, kLargestResult);
  if (!is_json(text)) return {.configs = {parse_toml(text, path)}};
  const StoredResult stored(text, path);
  Study study = stored.study();
  if (!stored.played_games()) study.command.clear();
  return study;
}

Study study_for(const std::string& command, std::vector<Study> given,
                const ConfigChanges& changes) {
  Study study{.command = command, .metric_is_chosen = changes.keys.contains("--metric")};
  for (Study& each : given) {
    if (command == "run" && !each.command.empty()) study.command = each.command;
    if (study.command != "validate") each.configs.resize(1);
    for (const Value& config : each.configs) study.configs.push_back(with_changes(config, changes));
    if (given.size() > 1 || each.command != study.command) continue;
    study.against = each.against;
    study.alpha = each.alpha;
  }
  return study;
}

}  // namespace alea

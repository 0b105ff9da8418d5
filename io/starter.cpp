#include "io/starter.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "core/toml.hpp"
#include "engine/questions/definitions.hpp"
#include "engine/study/config_keys.hpp"
#include "engine/study/scenario.hpp"
#include "games/games.hpp"

namespace alea {
namespace {

std::string line(const std::string& setting, const std::string& comment) {
  return fmt::format("{:<33} # {}\n", setting, printable(comment));
}

std::string setting_text(const std::string& key, const Value& value) {
  Value table;
  table.set(key, value);
  return std::string(trim(to_toml(table)));
}

// A setting with no default is shown commented out.
std::string line(const Parameter& parameter, const std::string& prefix) {
  const std::string comment = fmt::format("{} ({})", parameter.help, allowed(parameter));
  if (!parameter.fallback) return line(fmt::format("# {} =", parameter.name), comment);
  return line(prefix + setting_text(parameter.name, *parameter.fallback), comment);
}

std::string top_lines(const Declaration& game, const std::string& key_of_game) {
  Value config;
  config.set("game", key_of_game);
  Value resolved = Scenario(config).resolved();
  if (is_lua_path(key_of_game)) resolved.set("game", key_of_game);
  resolved.set("seed", 1);
  // These keys are derived or off by default, so they are shown as commented examples.
  Value examples;
  for (const char* key : {"seats", "metric"}) examples.set(key, *resolved.find(key));
  examples.set("show", Value::List{*resolved.find("metric")});
  examples.set("given", "true");
  examples.set("better", "higher");
  examples.set("precision", 0.001);
  examples.set("compare", Value::List{game.strategies[0].name, game.strategies[1].name});
  if (game.seats.most > 1) examples.set("seat", "all");
  if (game.seats.fewest <= 2 && game.seats.most >= 2) examples.set("round_robin", true);
  examples.set("until_decided", true);

  std::string text;
  for (const Parameter& key : config_keys()) {
    const Value* value = resolved.find(key.name);
    const Value* example = examples.find(key.name);
    const bool one_size = game.seats.fewest == game.seats.most;
    if (key.name == "seats" && one_size) continue;
    if (example != nullptr) {
      text += line("# " + setting_text(key.name, *example), key.help);
    } else if (value != nullptr && value->as<Value::Table>() == nullptr) {
      text += line(setting_text(key.name, *value), key.help);
    }
  }
  return text;
}

std::string sweep_lines(const Declaration& game) {
  if (game.rules.empty()) return {};
  const Parameter& rule = game.rules[0];
  return fmt::format(
      "\n# [sweep]\n{}\n# [tune]\n{}",
      line("# " + setting_text("rules." + rule.name, Value::List{rule.fallback.value_or(1)}),
           "a result for each value; or { from = 1, to = 9, step = 2 }"),
      line("# " + setting_text("rules." + rule.name, Value::List{rule.fallback.value_or(1)}),
           "`alea tune` finds the best of these; or { from = 1, to = 9 }"));
}

std::string metric_lines(const std::string& headline) {
  std::string text = "\n# [metrics.mine]\n";
  for (const Parameter& key : definition_keys()) {
    if (key.name == "of") text += line("# " + setting_text(key.name, headline), key.help);
    if (key.name == "given") text += line("# " + setting_text(key.name, "true"), key.help);
  }
  return text;
}

std::string example_lines(const std::string& script) {
  return fmt::format("# source = '''\n# {}'''\n", join(split(script, '\n'), "\n# "));
}

std::string strategy_lines(const Declaration& game) {
  std::string text = "\n# Strategies for `players`:\n";
  for (const StrategyKind& kind : game.strategies) {
    text += fmt::format("#   {:<14} {}\n", printable(kind.name), printable(kind.help));
  }
  for (const StrategyKind& kind : game.strategies) {
    if (kind.parameters.empty()) continue;
    text += fmt::format("\n# [strategies.my-{0}]\n# kind = \"{0}\"\n", kind.name);
    for (const Parameter& parameter : kind.parameters) {
      text += parameter.name == "source" ? example_lines(kind.example) : line(parameter, "# ");
    }
  }
  return text;
}

// The shell makes an empty file for `alea init mine.lua > mine.lua` before alea starts.
bool is_unwritten(const std::filesystem::path& path) {
  std::error_code ignored;
  return !std::filesystem::exists(path, ignored) || std::filesystem::is_empty(path, ignored);
}

}  // namespace

std::string starter_text(const std::string& key, Starter starter) {
  if (is_lua_path(key) && is_unwritten(key)) return std::string(starter_game(starter));
  if (starter == Starter::with_secrets) {
    throw InputError({"--secrets"},
                     "this starts a new game; name a Lua file that does not exist yet, "
                     "as in `alea init bluff.lua --secrets > bluff.lua`");
  }

  const GameType found = find_game(key);
  const Declaration& game = found.declaration;
  std::string text = fmt::format("# {}: {}.\n\n{}\n[rules]\n", printable(game.name),
                                 printable(game.summary), top_lines(game, key));
  for (const Parameter& rule : game.rules) text += line(rule, "");
  return text + strategy_lines(game) +
         metric_lines(game.metrics[0].index.empty() ? game.metrics[0].name
                                                    : game.metrics[0].name + "[1]") +
         sweep_lines(game);
}

}  // namespace alea

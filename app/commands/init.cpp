#include <fmt/core.h>

#include "alea/app/commands/commands.hpp"
#include "alea/app/study.hpp"

namespace alea::app {
namespace {

std::string line(const std::string& setting, const std::string& comment) {
  return fmt::format("{:<33} # {}\n", setting, comment);
}

// A setting with no default is shown commented out.
std::string line(const Parameter& parameter, const std::string& prefix) {
  const std::string comment = fmt::format("{} ({})", parameter.help, allowed(parameter));
  if (!parameter.fallback) return line(fmt::format("# {} =", parameter.name), comment);
  return line(fmt::format("{}{} = {}", prefix, parameter.name, to_string(*parameter.fallback)),
              comment);
}

std::string top_lines(const Declaration& game) {
  Value config;
  config.set("game", game.name);
  Value resolved = Study(config).resolved();
  resolved.set("seed", 1);
  std::string text;
  for (const Parameter& key : config_keys()) {
    if (std::holds_alternative<Nested>(key.type)) continue;
    if (key.name == "seats" && game.seats.fewest == game.seats.most) continue;
    // These follow from the others unless they are set.
    const bool follows = key.name == "seats" || key.name == "metric";
    const Value* value = resolved.find(key.name);
    text +=
        line(fmt::format("{}{} = {}", follows ? "# " : "", key.name, to_string(*value)), key.help);
  }
  return text;
}

std::string strategy_lines(const Declaration& game) {
  std::string text = "\n# Strategies for `players`:\n";
  for (const StrategyKind& kind : game.strategies) {
    text += fmt::format("#   {:<14} {}\n", kind.name, kind.help);
  }
  for (const StrategyKind& kind : game.strategies) {
    if (kind.parameters.empty()) continue;
    text += fmt::format("\n# [strategies.my-{0}]\n# kind = \"{0}\"\n", kind.name);
    for (const Parameter& parameter : kind.parameters) text += line(parameter, "# ");
  }
  return text;
}

}  // namespace

Report init_command(const Options& options) {
  const Declaration& game = find_game(options.inputs[0], {}).declaration;
  std::string text =
      fmt::format("# {}: {}.\n\n{}\n[rules]\n", game.name, game.summary, top_lines(game));
  for (const Parameter& rule : game.rules) text += line(rule, "");
  return {.text = text + strategy_lines(game)};
}

}  // namespace alea::app

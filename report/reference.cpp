#include "report/reference.hpp"

#include <fmt/format.h>

#include "engine/study/config_keys.hpp"
#include "games/games.hpp"

namespace alea {
namespace {

std::string seats_of(const Declaration& game) {
  const auto [fewest, usual, most, roles, implied, names] = game.seats;
  if (!names.empty()) return fmt::format("{} ({})", usual, join(names));
  if (fewest == most) return std::to_string(usual);
  return fmt::format("{} to {}, usually {}", fewest, most, usual);
}

std::vector<Cell> row_of(const Parameter& parameter, const std::string& prefix = "") {
  const std::string absent = parameter.required ? "required" : "";
  return {prefix + parameter.name, parameter.fallback ? to_string(*parameter.fallback) : absent,
          fmt::format("{} ({})", parameter.help, allowed(parameter))};
}

Section parameter_section(std::string title, const std::vector<Parameter>& parameters) {
  Section section{.title = std::move(title), .columns = {"name", "default", "meaning"}};
  for (const Parameter& parameter : parameters) section.rows.push_back(row_of(parameter));
  return section;
}

Section metric_section(const Declaration& game) {
  Section section{
      .title = "Metrics",
      .text =
          "A number also has NAME[=k], NAME[>=k], NAME[<=k], NAME[sd], NAME[median] and NAME[p95].",
      .columns = {"name", "better", "meaning"}};
  const Names directions = {"", "higher", "lower"};
  for (const MetricFamily& family : game.metrics) {
    section.rows.push_back({Metric{.name = family.name, .index = family.index}.id(),
                            directions[static_cast<std::size_t>(family.better)], family.help});
  }
  return section;
}

std::string markdown_row(const Names& cells) {
  std::string row = "|";
  for (const std::string& cell : cells) row += " " + join(split(cell, '|'), "\\|") + " |";
  return row + '\n';
}

// The first cell of a row is a name.
std::string markdown_of(const Section& section, const char* heading) {
  std::string text = fmt::format("\n{} {}\n", heading, section.title);
  if (!section.text.empty()) text += fmt::format("\n{}\n", section.text);
  if (section.rows.empty()) return text;
  text += '\n' + markdown_row(section.columns) + markdown_row(Names(section.columns.size(), "---"));
  for (const std::vector<Cell>& row : section.rows) {
    Names cells;
    for (const Cell& cell : row) cells.push_back(std::get<std::string>(cell));
    cells[0] = "`" + cells[0] + "`";
    text += markdown_row(cells);
  }
  return text;
}

Section list_of_games() {
  Section list{.title = "Games",
               .text =
                   "`alea list GAME` shows a game's rules, strategies and metrics, and "
                   "`alea init GAME` a config to start from. `alea init mine.lua > mine.lua` "
                   "starts a game of your own.",
               .columns = {"game", "seats", "about"}};
  for (const GameType& game : all_games()) {
    list.rows.push_back(
        {game.declaration.name, seats_of(game.declaration), game.declaration.summary});
  }
  return list;
}

Explanation sections_on(const Declaration& game) {
  Section strategies{.title = "Strategies (the first is the default)",
                     .columns = {"name", "meaning"}};
  Section settings = parameter_section("Settings of strategies", {});
  for (const StrategyKind& kind : game.strategies) {
    strategies.rows.push_back({kind.name, kind.help});
    for (const Parameter& key : kind.parameters)
      settings.rows.push_back(row_of(key, kind.name + "."));
  }
  Explanation sections = {
      {.title = game.name, .text = fmt::format("{}. Seats: {}.", game.summary, seats_of(game))},
      parameter_section("Rules", game.rules),
      strategies};
  if (!settings.rows.empty()) sections.push_back(settings);
  sections.push_back(metric_section(game));
  if (!game.situation.empty()) {
    sections.push_back(
        parameter_section("Fields of a situation, for `explain --at`", game.situation));
  }
  return sections;
}

}  // namespace

Result listing(const Names& games) {
  if (games.empty()) return {.sections = {list_of_games()}};
  return {.sections = sections_on(find_game(games[0]).declaration)};
}

std::string reference_page() {
  std::string text =
      "# Reference\n\nEvery config key, and each game's rules, strategies and metrics. `alea "
      "generate "
      "reference` writes this page.\n";
  text += markdown_of(parameter_section("Keys of a config", config_keys()), "##");
  for (const GameType& game : all_games()) {
    const char* heading = "##";
    for (const Section& section : sections_on(game.declaration))
      text += markdown_of(section, std::exchange(heading, "###"));
  }
  return text;
}

}  // namespace alea

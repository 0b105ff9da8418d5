// A run that keeps each game's values, in place of their sums.

#include <fmt/format.h>

#include <cmath>

#include "core/parallel.hpp"
#include "engine/commands.hpp"
#include "engine/engine.hpp"
#include "engine/result/game_columns.hpp"
#include "sim/simulator.hpp"

namespace alea {
namespace {

constexpr double kMostCells = 5e8;  // 4 GB

void refuse_unfit_for_a_table(const Scenario& scenario, std::size_t columns) {
  if (scenario.precision())
    scenario.keys().refuse("precision",
                           "a table of games needs their number; give 'games' instead");
  if (static_cast<double>(scenario.games()) * static_cast<double>(columns) <= kMostCells) return;
  scenario.keys().refuse(
      "games", fmt::format("a table with {} can hold {}; play fewer, or write them to a CSV file",
                           counted(columns, "column"),
                           counted(static_cast<std::uint64_t>(kMostCells) / columns, "game")));
}

void fill_rows(GameTable& table, std::span<const GameColumn> columns, const Measures& measures,
               sim::Range games, const Batch& batch) {
  for (std::size_t lane = 0; lane < games.size(); ++lane) {
    const bool counts = !measures.given || batch.column(*measures.given)[lane] != 0;
    table.columns[0].numbers[games.begin + lane] =
        counts ? static_cast<double>(games.begin + lane) : NAN;
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    const GameColumn& column = columns[c];
    double* const out = &table.columns[c + 1].numbers[games.begin];
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      const bool is_known = !column.known_when || batch.column(*column.known_when)[lane] != 0;
      out[lane] = is_known ? column.number(batch.column(column.variable)[lane]) : NAN;
    }
  }
}

}  // namespace

std::optional<GameTable> Engine::each(Study study) {
  constexpr std::uint64_t kGamesInAPart = 4096;
  draw_missing_seeds(study);
  GameTable table;
  const bool is_whole = execute([&] {
    Scenario scenario = single_scenario(study.configs.at(0));
    const std::vector<GameColumn> columns = game_columns(scenario.measures());
    refuse_unfit_for_a_table(scenario, columns.size() + 1);
    table = {scenario.seed().value_or(0), scenario.games(), {{"game"}}};
    for (const GameColumn& column : columns)
      table.columns.push_back({column.name, {}, column.labels});
    in_parallel(table.columns.size(),
                [&](std::size_t c) { table.columns[c].numbers.resize(table.games); });

    const auto sampler = scenario.simulator()->sampler(options_.kernel, table.games);
    const std::uint64_t size = std::max<std::uint64_t>(kGamesInAPart, sampler->games_at_once());
    TaskProgress progress("playing", table.games);
    in_parallel((table.games + size - 1) / size, [&](std::size_t part) {
      const sim::Range games = {part * size, std::min((part + 1) * size, table.games)};
      sampler->play_all(table.seed, games, [&](sim::Range some, const Batch& batch) {
        throw_if_stopped();
        fill_rows(table, columns, scenario.measures(), some, batch);
      });
      progress.add(games.size());
    });
    for (const std::string& note : scenario.notes()) notify_once(note);
  });
  return is_whole ? std::optional(std::move(table)) : std::nullopt;
}

}  // namespace alea

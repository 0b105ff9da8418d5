#include <fmt/format.h>

#include "alea/app/commands/commands.hpp"
#include "alea/app/render/each_game.hpp"
#include "alea/app/results.hpp"
#include "alea/app/study/load.hpp"
#include "alea/model/numbers.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::app {
namespace {

void refuse_unclear_game(const Study& study, const Options& options) {
  if (options.dice) return;
  if (!study.seed()) {
    throw InputError({study.source()},
                     "a game can be replayed only from its seed; add --seed N, give a JSON result "
                     "in place of the config, or supply the faces with --dice");
  }
  if (options.index >= study.games() && !study.says("until_decided")) {
    throw InputError({"--index"}, fmt::format("this run has the games 0 to {}; choose one of them, "
                                              "or raise --games",
                                              study.games() - 1));
  }
}

Section story_of(const sim::Trace& trace, std::string title) {
  Section story{.title = std::move(title)};
  for (const std::string& line : trace.lines) story.rows.push_back({line});
  return story;
}

// The counts of zero, such as the squares never reached, would bury the rest.
Section values_of(const sim::Trace& trace, const Measures& measures) {
  constexpr std::size_t kShortList = 12;
  const std::vector<GameColumn> columns = game_columns(measures);
  Section values{.title = "What this game counts as", .columns = {"metric", "value"}};
  for (const GameColumn& column : columns) {
    if (column.known_when && trace.values[*column.known_when] == 0) continue;
    const std::string text = column.text(trace.values[column.variable]);
    if (text == "0" && columns.size() > kShortList && column.name.ends_with(']')) continue;
    const auto number = parse_real(text);
    values.rows.push_back({column.name, number ? Cell(*number) : Cell(text)});
  }
  return values;
}

Section faces_of(const sim::Trace& trace) {
  Names faces;
  for (const int face : trace.faces) faces.push_back(std::to_string(face));
  return {.title = "The faces rolled, as --dice takes them",
          .rows = {{faces.empty() ? "none" : join(faces, ",")}}};
}

}  // namespace

Report trace_command(const Options& options) {
  Study study = single_study(load_config(options.inputs[0], options));
  refuse_unclear_game(study, options);
  const std::uint64_t index = options.index.value_or(0);
  // With given dice, the seed still serves any random strategy.
  const std::uint64_t seed = study.seed().value_or(0);
  std::optional<sim::GivenFaces> given;
  if (options.dice) given = {*options.dice, {"--dice"}};

  const sim::Trace trace = study.simulator()->trace(seed, index, given);
  const std::string title =
      given ? "A game with the dice given" : fmt::format("Game {} of seed {}", index, seed);
  Report report = empty_report(study);
  report.results = {empty_result(study)};
  report.sections = {story_of(trace, title), values_of(trace, study.measures()), faces_of(trace)};
  return report;
}

}  // namespace alea::app

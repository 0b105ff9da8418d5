#include <fmt/format.h>

#include "core/numbers.hpp"
#include "core/parallel.hpp"
#include "engine/engine.hpp"
#include "engine/result/game_columns.hpp"
#include "engine/summary.hpp"
#include "sim/simulator.hpp"

namespace alea {
namespace {

void refuse_unclear_game(const Scenario& scenario, std::optional<std::uint64_t> index) {
  if (!scenario.seed()) {
    throw InputError({scenario.source()},
                     "a game can be replayed only from its seed; add --seed N, give a JSON result "
                     "in place of the config, or supply the faces with --dice");
  }
  if (index >= scenario.games() && !scenario.is_on("until_decided")) {
    throw InputError({"--index"}, fmt::format("this run has the games 0 to {}; choose one of them, "
                                              "or raise --games",
                                              scenario.games() - 1));
  }
}

// Searches ever more games at a time, so that an early one is found at once.
std::uint64_t first_game_meeting(int condition, Scenario& scenario, sim::Kernel kernel) {
  constexpr std::uint64_t kMostParts = 4096;
  const std::uint64_t games = scenario.games();
  const auto sampler = scenario.simulator()->sampler(kernel, games);
  std::uint64_t parts = 1;
  for (std::uint64_t begin = 0; begin < games;
       begin += parts * Batch::kCapacity, parts = std::min(2 * parts, kMostParts)) {
    std::vector<std::uint64_t> firsts(parts, games);
    in_parallel(parts, [&](std::size_t part) {
      const std::uint64_t first = std::min(games, begin + (part * Batch::kCapacity));
      sampler->play_all(scenario.seed().value_or(0),
                        {first, std::min(games, first + Batch::kCapacity)},
                        [&](sim::Range, const Batch& batch) {
                          const auto met = batch.column(condition);
                          const auto found = std::ranges::find(met, 1);
                          if (found != met.end()) firsts[part] = first + (found - met.begin());
                        });
    });
    if (const std::uint64_t first = std::ranges::min(firsts); first < games) return first;
  }
  scenario.keys().refuse(
      "given",
      fmt::format("none of the {} meets the condition {}; raise --games, or check the condition",
                  counted(games, "game"), in_quotes(scenario.keys().text("given"))));
}

Section moves_of(const sim::Trace& trace, std::string title) {
  Section moves{.title = std::move(title)};
  for (const std::string& line : trace.lines) moves.rows.push_back({line});
  return moves;
}

// A long list omits zero counts, such as squares never reached, which would bury the rest.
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

Result Engine::trace(const Study& study, std::optional<std::uint64_t> index,
                     const std::optional<std::vector<int>>& faces) {
  return timed("trace", [&](Result& result) {
    Scenario scenario = single_scenario(study.configs.at(0));
    if (!faces) refuse_unclear_game(scenario, index);
    const auto condition = scenario.measures().given;
    const bool searches = condition && !index && !faces;
    const std::uint64_t game =
        searches ? first_game_meeting(*condition, scenario, options_.kernel) : index.value_or(0);
    if (condition && !searches) {
      Value config = study.configs[0];
      config.erase("given");
      scenario = single_scenario(config);
    }
    // With given dice, the seed is still used by any random strategy.
    const std::uint64_t seed = scenario.seed().value_or(0);
    std::optional<sim::GivenFaces> given;
    if (faces) given = {*faces, {"--dice"}};

    const sim::Trace played = scenario.simulator()->trace(seed, game, given);
    std::string title =
        given ? "A game with the dice given" : fmt::format("Game {} of seed {}", game, seed);
    if (searches) title += ", the first that meets " + in_quotes(scenario.keys().text("given"));
    result = result_with_sections(
        scenario,
        {moves_of(played, title), values_of(played, scenario.measures()), faces_of(played)});
  });
}

}  // namespace alea

#include "games/monopoly_turns/monopoly_turns.hpp"

#include <fmt/format.h>

#include "script/script.hpp"

namespace alea {
namespace {

std::vector<Parameter> rules() {
  return {
      {"turns", Whole{1, 10'000'000}, 100, "turns played"},
      {"sides", Whole{1, 300}, 6, "sides of each of the two dice"},
      board_parameter(),
      {"start", Whole{0, 1000}, 0, "the starting square; on a board of 40, 40 is In Jail"},
      {"doubles", Flag{}, true, "doubles roll again, and the third in a turn goes to jail"},
      {"go_to_jail", Flag{}, true, "the Go to Jail square sends the token there"},
      {"cards", Flag{}, true, "Chance and Community Chest cards are drawn"},
      {"jail_doubles_roll_again", Flag{}, false,
       "the double that frees a token counts as the turn's first"},
  };
}

std::vector<MetricFamily> metrics() {
  return {
      {"rolls", "", "the mean number of rolls in a game"},
      {"position", "s", "the chance that the last turn ends on square s"},
      {"share", "s", "the share of all rolls that land on square s"},
      {"visited", "s", "the chance of landing on square s at all (only when `metric` names it)"},
      {"long_run", "s", "the share of rolls that land on square s in endless play (solve only)"},
      {"long_run_turns", "s",
       "the share of turns that end on square s in endless play (solve only)"},
  };
}

}  // namespace

const Declaration& MonopolyTurns::declaration() {
  static const Declaration declared = {
      .name = "monopoly-turns",
      .summary = "where one token lands as it goes round a Monopoly board",
      .rules = rules(),
      .strategies = {{"leave", "pays to leave jail at once"},
                     {"stay", "stays in jail, trying for doubles, for up to three turns"},
                     script_kind("leave_jail(s) returns true to pay and leave",
                                 "function leave_jail(s)\n  return s.tries >= 1\nend\n")},
      .metrics = metrics(),
      .situation = {{"tries", Whole{0, 2}, 0, "failed tries for doubles so far"}}};
  return declared;
}

MonopolyTurns::MonopolyTurns(const Setup& setup)
    : board(read_board(setup.rules.at("board"))),
      turns(setup.rules.whole("turns")),
      sides(setup.rules.whole("sides")),
      start(setup.rules.whole("start")),
      doubles(setup.rules.flag("doubles")),
      go_to_jail(setup.rules.flag("go_to_jail")),
      cards(setup.rules.flag("cards")),
      jail_doubles_roll_again(setup.rules.flag("jail_doubles_roll_again")) {
  if (start > board.in_jail()) {
    setup.rules.refuse("start", fmt::format("'start' must be a square from 0 to {} (In Jail); "
                                            "found {}",
                                            board.in_jail(), start));
  }
}

Measures MonopolyTurns::measures() const {
  const std::int64_t most_rolls = std::int64_t{turns} * (doubles ? 3 : 1);
  Measures measures = {.variables = {{.name = "position", .most = board.in_jail()},
                                     {.name = "rolls", .least = turns, .most = most_rolls}},
                       .metrics = {{.name = "rolls", .variable = kRolls}},
                       .board = board.spots()};
  const auto for_each_square = [&](const auto& metric_of) {
    for (int square = 0; square <= board.in_jail(); ++square) {
      Metric& metric = measures.metrics.emplace_back(metric_of(square));
      metric.index = std::to_string(square);
      metric.label = board.name_of(square);
      metric.on_board = true;
    }
  };
  for (int square = 0; square <= board.in_jail(); ++square) {
    measures.variables.push_back(
        {.name = fmt::format("landings[{}]", square), .most = most_rolls, .per = kRolls});
  }
  for_each_square([](int s) { return outcome_metric("position", "", kPosition, s); });
  for_each_square([](int s) {
    return Metric{.name = "share", .kind = MetricKind::ratio, .variable = kLandings + s};
  });
  for_each_square([](int s) {
    Metric visited = chance_metric("visited", "", kLandings + s, 1, kNoLimit);
    visited.on_request = true;
    return visited;
  });
  for (const char* name : {"long_run", "long_run_turns"}) {
    for_each_square([&](int /*s*/) { return Metric{.name = name, .kind = MetricKind::solved}; });
  }
  return measures;
}

}  // namespace alea

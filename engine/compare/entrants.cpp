#include "engine/compare/entrants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace alea {
namespace {

std::size_t lineup_index(const std::vector<Strategy>& players, Entrants& entrants) {
  const auto same = [&](const auto& lineup) { return names_of(lineup) == names_of(players); };
  const auto place = std::ranges::find_if(entrants.lineups, same) - entrants.lineups.begin();
  if (place == std::ssize(entrants.lineups)) entrants.lineups.push_back(players);
  return static_cast<std::size_t>(place);
}

std::size_t enter(const Strategy& candidate, std::vector<Strategy> players, Entrants& entrants) {
  const std::optional<int> seat = entrants.design.seat;
  players[seat.value_or(0)] = candidate;
  Entrant entrant{candidate.name};
  for (int turn = 0; turn < (seat ? 1 : std::ssize(players)); ++turn) {
    entrant.placements.push_back({lineup_index(players, entrants), seat.value_or(turn)});
    std::ranges::rotate(players, players.end() - 1);
  }
  entrants.all.push_back(entrant);
  return entrants.all.size() - 1;
}

// A strategy plays itself only in a fixed seat: when the seats rotate, symmetry gives the answer.
void enter_round_robin(const Scenario& scenario, Entrants& entrants) {
  if (scenario.setup().players.size() != 2) {
    scenario.keys().refuse("round_robin",
                           fmt::format("a round robin needs two seats, and this config has "
                                       "{}; leave it out",
                                       scenario.setup().players.size()));
  }
  const std::vector<Strategy>& candidates = scenario.candidates();
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
  for (std::size_t own = 0; own < candidates.size(); ++own) {
    for (std::size_t other = 0; other < candidates.size(); ++other) {
      if (own == other && !entrants.design.seat) continue;
      places[{own, other}] =
          enter(candidates[own], {candidates[other], candidates[other]}, entrants);
      entrants.all.back().opponent = candidates[other].name;
    }
  }
  for (const auto& [matchup, place] : places) {
    const auto [own, other] = matchup;
    if (own < other) entrants.pairs.emplace_back(place, places.at({other, own}));
  }
}

}  // namespace

ComparisonDesign design_of(const Scenario& scenario) {
  return {.seat = scenario.candidate_seat(),
          .round_robin = scenario.is_on("round_robin"),
          .sequential = scenario.is_on("until_decided") || scenario.precision()};
}

Entrants rotation_of(const Scenario& scenario) {
  Entrants entrants{{.sequential = scenario.precision().has_value()}};
  enter(scenario.setup().players[0], scenario.setup().players, entrants);
  return entrants;
}

Entrants entrants_of(const Scenario& scenario) {
  const std::vector<Strategy>& candidates = scenario.candidates();
  if (candidates.empty()) {
    const Names kinds = names_of(scenario.declaration().strategies);
    scenario.keys().refuse("compare",
                           fmt::format("the config names no strategies to compare; add a line "
                                       "like compare = [\"{}\", \"{}\"] above the first [table]",
                                       kinds[0], kinds[1]));
  }
  if (scenario.keys().is("better", "even")) {
    scenario.keys().refuse(
        "better",
        R"(strategies cannot be ranked by how even the seats are; use "higher" or "lower")");
  }
  Entrants entrants{design_of(scenario)};
  if (entrants.design.round_robin) {
    enter_round_robin(scenario, entrants);
    return entrants;
  }
  for (std::size_t a = 0; a < candidates.size(); ++a) {
    enter(candidates[a], scenario.setup().players, entrants);
    for (std::size_t b = a + 1; b < candidates.size(); ++b) entrants.pairs.emplace_back(a, b);
  }
  return entrants;
}

}  // namespace alea

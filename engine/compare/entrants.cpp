#include "alea/app/compare/entrants.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace alea::app {
namespace {

std::size_t number_of_table(const std::vector<Strategy>& players, Entrants& entrants) {
  const auto same = [&](const auto& table) { return names_of(table) == names_of(players); };
  const auto place = std::ranges::find_if(entrants.tables, same) - entrants.tables.begin();
  if (place == std::ssize(entrants.tables)) entrants.tables.push_back(players);
  return static_cast<std::size_t>(place);
}

std::size_t enter(const Strategy& candidate, std::vector<Strategy> players, Entrants& entrants) {
  const std::optional<int> seat = entrants.contest.seat;
  players[seat.value_or(0)] = candidate;
  Entrant entrant{candidate.name};
  for (int turn = 0; turn < (seat ? 1 : std::ssize(players)); ++turn) {
    entrant.sittings.push_back({number_of_table(players, entrants), seat.value_or(turn)});
    std::ranges::rotate(players, players.end() - 1);
  }
  entrants.all.push_back(entrant);
  return entrants.all.size() - 1;
}

// A strategy meets itself only in a fixed seat: over a rotation there is nothing to learn.
void enter_round_robin(const Study& study, Entrants& entrants) {
  if (study.setup().players.size() != 2) {
    study.keys().refuse("round_robin",
                        fmt::format("a round robin needs two seats, and this study has "
                                    "{}; leave it out",
                                    study.setup().players.size()));
  }
  const std::vector<Strategy>& candidates = study.candidates();
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> places;
  for (std::size_t own = 0; own < candidates.size(); ++own) {
    for (std::size_t other = 0; other < candidates.size(); ++other) {
      if (own == other && !entrants.contest.seat) continue;
      places[{own, other}] =
          enter(candidates[own], {candidates[other], candidates[other]}, entrants);
      entrants.all.back().opponent = candidates[other].name;
    }
  }
  for (const auto& [meeting, place] : places) {
    const auto [own, other] = meeting;
    if (own < other) entrants.pairs.emplace_back(place, places.at({other, own}));
  }
}

}  // namespace

Contest contest_of(const Study& study) {
  return {.seat = study.candidate_seat(),
          .round_robin = study.says("round_robin"),
          .sequential = study.says("until_decided") || study.precision()};
}

Entrants entrants_of(const Study& study) {
  const std::vector<Strategy>& candidates = study.candidates();
  if (candidates.empty()) {
    const Names kinds = names_of(study.declaration().strategies);
    study.keys().refuse("compare",
                        fmt::format("the config names no strategies to compare; add a line "
                                    "like compare = [\"{}\", \"{}\"] above the first [table]",
                                    kinds[0], kinds[1]));
  }
  Entrants entrants{contest_of(study)};
  if (entrants.contest.round_robin) {
    enter_round_robin(study, entrants);
    return entrants;
  }
  for (std::size_t a = 0; a < candidates.size(); ++a) {
    enter(candidates[a], study.setup().players, entrants);
    for (std::size_t b = a + 1; b < candidates.size(); ++b) entrants.pairs.emplace_back(a, b);
  }
  return entrants;
}

}  // namespace alea::app

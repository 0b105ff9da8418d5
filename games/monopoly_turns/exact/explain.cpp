// The one choice in this game: whether to pay to leave jail.

#include <fmt/format.h>

#include "exact/advice.hpp"
#include "exact/evaluate.hpp"
#include "exact/mistakes.hpp"
#include "games/monopoly_turns/exact/exact.hpp"
#include "games/monopoly_turns/exact/movement.hpp"

namespace alea::exact {
namespace {

std::string choice_words(bool pays) { return pays ? "pay and roll" : "try for doubles"; }

constexpr const char* kNoBestPlay = "no solver looks for the best play in this game";

// One turn that starts in jail: its mean rolls, and the probability that it ends there.
struct JailTurn {
  double rolls;
  double ends_in_jail;
};

JailTurn jail_turn(const MonopolyTurns& game, int tries, bool pays) {
  const int in_jail = game.board.in_jail();
  MonopolyTurns one_turn = game;
  one_turn.turns = 1;
  one_turn.start = in_jail;
  const Graph graph = movement_graph(one_turn, fixed_jail_policy(pays), tries);
  const Distributions distributions = evaluate(graph, game.measures().settled().variables, {});
  return {.rolls = distributions.of[MonopolyTurns::kRolls].mean.value(),
          .ends_in_jail = distributions.of[MonopolyTurns::kPosition].histogram[in_jail].value()};
}

double value_after(const MonopolyTurns& game, const JailPolicy& policy, const Metric& metric,
                   int tries, bool pays) {
  const Measures measures =
      Measures{.variables = game.measures().variables, .metrics = {metric}}.settled();
  const Distributions distributions =
      evaluate(movement_from_jail(game, policy, tries, pays), measures.variables, {});
  return solution_of(measures, distributions, {}).metrics.at(metric.id()).value;
}

}  // namespace

Explanation explain(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy,
                    const Objective& objective) {
  Section section{
      .title = fmt::format("How {} plays a turn that starts in jail", setup.players[0].name),
      .columns = {"failed tries", "choice", "mean rolls", "ends the turn in jail"}};
  for (int tries = 0; tries < 3; ++tries) {
    for (const bool pays : {true, false}) {
      const double chance = chance_of_choice(policy, tries, pays).value();
      if (chance == 0) continue;
      const JailTurn turn = jail_turn(game, tries, pays);
      const std::string how_often = chance < 1 ? " (" + probability_cell(chance) + ")" : "";
      section.rows.push_back({static_cast<double>(tries), choice_words(pays) + how_often,
                              turn.rolls, turn.ends_in_jail});
    }
    if (chance_of_choice(policy, tries, false).is_zero()) break;
  }
  if (!objective.is_default) {
    section.text = fmt::format(
        "These numbers are for one turn. No mistakes are measured in {}, since {}; --at tries=0 "
        "compares the two choices.",
        objective.metric.id(), kNoBestPlay);
  }
  return {section};
}

Explanation advise(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy,
                   const Settings& at, const Objective& objective) {
  const int tries = at.whole("tries");
  Section section{
      .title = fmt::format("In jail, after {} failed {}", tries, tries == 1 ? "try" : "tries"),
      .text =
          "With no money in this game neither choice is better; this is what each "
          "does to the turn.",
      .columns = {"choice", "mean rolls", "ends the turn in jail",
                  setup.players[0].name + " plays it"}};
  for (const bool pays : {true, false}) {
    const JailTurn turn = jail_turn(game, tries, pays);
    section.rows.push_back({choice_words(pays), turn.rolls, turn.ends_in_jail,
                            probability_cell(chance_of_choice(policy, tries, pays).value())});
  }
  const OptionValues own = [&] {
    add_sentence(section, fmt::format("The value of {} is for a game of {} that starts here.",
                                      objective.metric.id(), counted(game.turns, "turn")));
    return std::vector<Cell>{value_after(game, policy, objective.metric, tries, true),
                             value_after(game, policy, objective.metric, tries, false)};
  };
  if (objective.is_default) {
    add_own_play(section, objective.metric.id(), own);
  } else {
    section.text = "The first two numbers are what each choice does to the turn.";
    add_objective(section, objective, 0, kNoBestPlay, own);
  }
  return {section};
}

}  // namespace alea::exact

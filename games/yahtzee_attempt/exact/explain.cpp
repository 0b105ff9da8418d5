// An attempt's strategy in words and tables.

#include <fmt/format.h>

#include "exact/evaluate.hpp"
#include "games/keeping/exact/in_words.hpp"
#include "games/keeping/exact/values.hpp"
#include "games/yahtzee_attempt/exact/exact.hpp"

namespace alea::exact {
namespace {

constexpr int kMostRollsCounted = 1000;

Section keeping(const Attempt& game, const Strategy& strategy, const KeepPolicy& policy) {
  const Turn turn = turn_of(game);
  Section section{.title = fmt::format("How {} plays", strategy.name)};
  std::vector<RuleSpan> spans;
  for (const int rolls_left : decision_stages(turn)) {
    const auto rule = keep_rule(turn, policy, rolls_left);
    if (!rule) return {section.title, fmt::format("It {}.", strategy.help)};
    extend(spans, rolls_left, *rule);
  }
  if (spans.empty()) return {section.title, "With one roll there is nothing to choose."};
  section.columns = {"rolls left", "rule"};
  for (const RuleSpan& span : spans) section.rows.push_back({span.numbers(), span.rule});
  return section;
}

// The transition matrix from the first roll to the second. The keep's note carries the progress
// after the first roll.
Section transitions(const Attempt& game, const KeepPolicy& policy) {
  const bool by_run =
      game.goal == Attempt::Goal::small_straight || game.goal == Attempt::Goal::large_straight;
  const auto progress = by_run ? longest_run : largest_group;
  const int span = game.dice + 1;
  Turn turn = turn_of(game);
  turn.rolls = 2;
  turn.each_roll = {};
  turn.ending = [&](const TurnEnd& end) {
    return Record{{0, (end.note * span) + progress(end.dice)}};
  };
  const KeepPolicy noting = [&](const KeepSituation& at, Rng& rng) {
    const int rolls_left = game.rolls == kUnlimited ? kUnlimited : game.rolls - 1;
    return Keep{policy({at.dice, rolls_left}, rng).dice, progress(at.dice)};
  };
  const Variable pair{.bins = static_cast<std::size_t>(span) * span};
  const Effort effort{.fractions = true};
  const std::vector<Number> joint =
      evaluate(turn_chain(turn, noting, effort), {&pair, 1}, effort).of[0].histogram;

  Section section{.title = fmt::format("From the first roll to the second: the {}",
                                       by_run ? "longest run" : "largest group of equal faces"),
                  .columns = {"from \\ to"}};
  for (int to = 1; to <= game.dice; ++to) section.columns.push_back(std::to_string(to));
  for (int from = 1; from <= game.dice; ++from) {
    Number total;
    for (int to = 1; to <= game.dice; ++to) total += joint[(from * span) + to];
    if (total.is_zero()) continue;
    std::vector<Cell>& row = section.rows.emplace_back(1, std::to_string(from));
    for (int to = 1; to <= game.dice; ++to) {
      const Number chance = joint[(from * span) + to] / total;
      const std::string fraction = chance.fraction();
      row.push_back(fraction.empty() || fraction.size() > 15 ? Cell(chance.value())
                                                             : Cell(fraction));
    }
  }
  return section;
}

Section rolls_needed(Attempt game, const Setup& setup) {
  Section section{.title = "Rolls needed, if there were no limit on them"};
  game.rolls = kUnlimited;
  std::vector<Variable> variables = game.measures().variables;
  variables[Attempt::kRolls].bins = kMostRollsCounted + 1;
  Distribution rolls;
  try {
    const Graph graph = turn_chain(turn_of(game), policies(game, setup), {});
    rolls = evaluate(graph, variables, {}).of[Attempt::kRolls];
  } catch (const NeverEnds&) {
    return {section.title, "Some attempts would never reach the goal."};
  } catch (const TooLarge&) {
    return {section.title, "This is too large to work out."};
  }
  section.text = fmt::format("The mean is {:.6g}.", rolls.mean.value());
  section.columns = {"to reach", "rolls", "chance by then"};
  for (const int percent : {50, 95}) {
    int needed = 0;
    double reached = 0;
    while (needed < kMostRollsCounted && reached < (percent / 100.0) - 1e-12) {
      reached += rolls.histogram[++needed].value();
    }
    const bool enough = reached >= (percent / 100.0) - 1e-12;
    section.rows.push_back(
        {fmt::format("{}%", percent),
         enough ? Cell(static_cast<double>(needed)) : Cell(fmt::format("over {}", needed)),
         reached});
  }
  return section;
}

Section attempt_mistakes(const Attempt& game, const KeepPolicy& policy, const std::string& title) {
  const bool limited = game.rolls != kUnlimited;
  const std::size_t aim = limited ? kForSuccess : kForFewRolls;
  const Turn turn = turn_of(game);
  const TurnMdp open(turn);
  const BestPlay best = open.optimiser().optimise(attempt_payoff);
  Mistakes mistakes;
  open.add_mistakes(decisions_in(turn, policy, {}), best, aim, 1, "", mistakes);

  const Measures measures = game.measures().settled();
  const double own = solve(game, policy, measures, {}).metrics.at(measures.headline).value;
  return mistakes.section(title, {measures.headline, own, std::abs(best.values[0][aim])});
}

}  // namespace

Explanation explain(const Attempt& game, const Setup& setup, const KeepPolicy& policy,
                    const Objective& objective) {
  Explanation sections = {keeping(game, setup.players[0], policy)};
  if (game.rolls != 1) sections.push_back(transitions(game, policy));
  sections.push_back(rolls_needed(game, setup));
  const std::string title = mistakes_title(setup);
  sections.push_back(mistakes_in(
      objective, 0, [&] { return keep_mistakes(turn_of(game), policy, objective, title); },
      game.measures().headline,
      [&] {
        return unless_too_large(title, [&] { return attempt_mistakes(game, policy, title); });
      }));
  return sections;
}

}  // namespace alea::exact

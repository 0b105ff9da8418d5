// The duel's strategies in words and tables.

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "exact/distributions.hpp"
#include "games/duel/exact/exact.hpp"
#include "games/duel/exact/keep_tables.hpp"
#include "games/duel/exact/match.hpp"
#include "games/duel/exact/match_values.hpp"
#include "games/duel/exact/odds.hpp"
#include "games/keeping/exact/in_words.hpp"
#include "games/keeping/exact/values.hpp"

namespace alea::exact {
namespace {

// A long match is shown by its first and last rounds, near a level score.
constexpr int kRoundsAtEachEnd = 3;
constexpr int kWidestLeadShown = 3;

// Adds the policy to the table as rules. Returns false if it cannot be written as rules.
bool add_rules(Section& table, const Duel& game, const Player& player, MatchState at,
               const std::string& who, bool responds) {
  const Turn turn = turn_of(game);
  const bool by_target = responds && player.policy().uses_target;
  const int first_target = responds ? game.dice : 0;
  const int last_target = by_target ? game.dice * game.sides : first_target;
  std::vector<std::pair<RuleSpan, std::vector<RuleSpan>>> stages;  // rolls left; rules by target
  for (const int rolls_left : decision_stages(turn)) {
    std::vector<RuleSpan> by_sum;
    for (int target = first_target; target <= last_target; ++target) {
      const auto rule =
          keep_rule(turn, player.turn_policy(at, target), rolls_left, by_target ? target : 0);
      if (!rule) return false;
      extend(by_sum, target, *rule);
    }
    if (stages.empty() || stages.back().second != by_sum) stages.push_back({{rolls_left}, by_sum});
    stages.back().first.last = rolls_left;
  }
  for (const auto& [rolls_left, by_sum] : stages) {
    for (const RuleSpan& span : by_sum) {
      const std::string no_target = responds ? "any" : "";
      table.rows.push_back(
          {who, rolls_left.numbers(), by_target ? span.numbers() : no_target, span.rule});
    }
  }
  return true;
}

Section rules_table(std::string title) {
  return {.title = std::move(title), .columns = {"player", "rolls left", "to beat", "rule"}};
}

void add_player(Section& table, const Duel& game, const Player& player, const Strategy& strategy,
                MatchState at, bool responds) {
  const std::string who = responds ? "responder" : "starter";
  if (game.rolls == 1) {
    table.rows.push_back({who, "0", "", "with one roll there is nothing to choose"});
  } else if (!add_rules(table, game, player, at, who, responds)) {
    table.rows.push_back({who, "any", "", strategy.help});
  }
}

Explanation explain_turn(const Duel& game, const Strategy& strategy, const DuelPolicy& policy) {
  Player player(game, policy, {});
  Section rules = rules_table(fmt::format("How {} plays", strategy.name));
  add_player(rules, game, player, strategy, {1, 0}, false);
  const std::vector<Number>& chances = player.sums({1, 0}, 0);
  Section sums{
      .title = "The final sum",
      .text = fmt::format("The mean is {:.6g}.", distribution_of(chances, {}).mean.value()),
      .columns = {"sum", "chance"}};
  for (int sum = game.dice; sum < std::ssize(chances); ++sum) {
    sums.rows.push_back({static_cast<double>(sum), chances[sum].value()});
  }
  return {rules, sums};
}

Section sums_table(const Duel& game, Player& starter, Player& responder, MatchState at) {
  const Odds odds = starter.start_against(responder, at);
  Section table{.title = "The starter's sums in that round, and the responder's odds against each",
                .text = fmt::format("The starter wins {:.6g}, draws {:.6g} and loses {:.6g}.",
                                    odds.win.value(), odds.draw.value(), odds.loss.value()),
                .columns = {"sum", "starter ends on it", "responder wins", "draws", "loses"}};
  for (int sum = game.dice; sum <= game.dice * game.sides; ++sum) {
    const Odds reply = responder.reply_to(at.flipped(), sum);
    table.rows.push_back({static_cast<double>(sum), starter.sums(at, 0)[sum].value(),
                          reply.win.value(), reply.draw.value(), reply.loss.value()});
  }
  return table;
}

std::string lead_words(int lead) {
  if (lead == 0) return "level";
  return fmt::format("{} {}", std::abs(lead), lead > 0 ? "ahead" : "behind");
}

// The opening round and the last, where the lead matters most. Rounds that are played alike are
// shown once.
void add_rounds(Explanation& sections, const Duel& game, const Setup& setup,
                std::array<Player, 2>& players) {
  std::vector<MatchState> states = {{1, 0}};
  if (game.rounds > 1)
    states.insert(states.end(), {{game.rounds, -1}, {game.rounds, 0}, {game.rounds, 1}});
  std::map<std::tuple<std::string, RoundPolicyId, RoundPolicyId>, std::size_t> shown;
  for (const MatchState at : states) {
    const int first = starter_of(game, at.round);
    Player& starter = players[first];
    Player& responder = players[1 - first];
    const std::string when = fmt::format("{}, which seat {} ({}) starts {}", at.round, first + 1,
                                         setup.players[first].name, lead_words(at.lead));
    const auto [earlier, fresh] = shown.try_emplace(
        {setup.players[first].name, starter.policy_id(at), responder.policy_id(at.flipped())},
        sections.size());
    if (!fresh) {
      std::string& text = sections[earlier->second].text;
      text += fmt::format("{}So is round {}.", text.empty() ? "" : " ", when);
      continue;
    }
    Section rules = rules_table(fmt::format("Round {}, is played like this", when));
    add_player(rules, game, starter, setup.players[first], at, false);
    add_player(rules, game, responder, setup.players[1 - first], at.flipped(), true);
    sections.push_back(rules);
    sections.push_back(sums_table(game, starter, responder, at));
  }
}

Section match_table(const Duel& game, std::array<Player, 2>& players) {
  Section table{
      .title = "The match for seat 1, as each round begins",
      .text =
          "The last two columns are what winning the round adds to its score over drawing "
          "it, and what drawing adds over losing.",
      .columns = {"round", "lead", "starter", "wins", "draws", "loses", "win over draw",
                  "draw over loss"}};
  std::map<int, double> scores_after;  // by lead
  const auto observe = [&](int round, const std::function<Odds(int)>& odds) {
    const int reach = std::min(kWidestLeadShown, widest_lead(game, round));
    const bool at_an_end = round <= kRoundsAtEachEnd || round > game.rounds - kRoundsAtEachEnd;
    for (int lead = reach; lead >= -reach && at_an_end && round <= game.rounds; --lead) {
      const Odds now = odds(lead);
      table.rows.insert(table.rows.begin(), {static_cast<double>(round), static_cast<double>(lead),
                                             fmt::format("seat {}", starter_of(game, round) + 1),
                                             now.win.value(), now.draw.value(), now.loss.value(),
                                             scores_after[lead + 1] - scores_after[lead],
                                             scores_after[lead] - scores_after[lead - 1]});
    }
    for (int lead = -kWidestLeadShown - 1; lead <= kWidestLeadShown + 1; ++lead) {
      scores_after[lead] = odds(lead).score();
    }
  };
  match_odds(game, players, {}, observe);
  return table;
}

Section turn_mistakes(const Duel& game, const DuelPolicy& policy, const std::string& title) {
  const TurnMdp open(turn_of(game));
  const BestPlay best = open.optimiser().optimise(sum_payoff);
  Player player(game, policy, {});
  Mistakes mistakes;
  open.add_mistakes(decisions_in(turn_of(game), player.turn_policy({1, 0}, 0), {}), best, 0, 1, "",
                    mistakes);
  return mistakes.section(
      title, {"sum", distribution_of(player.sums({1, 0}, 0), {}).mean.value(), best.values[0][0]});
}

// Adds up one seat's regret, round by round, weighted by the chance of each of its leads.
Mistakes match_regret(const Duel& game, const RoundSolver& solver, std::array<Player, 2>& players,
                      int seat, const MatchValues& best) {
  Player& own = players[seat];
  Player& other = players[1 - seat];
  Mistakes mistakes;
  std::map<std::pair<RoundPolicyId, int>, std::vector<Decision>> decisions;  // by id and target
  const auto add_turn = [&](MatchState at, int target, double chance) {
    if (chance == 0) return;
    const auto [found, fresh] =
        decisions.try_emplace({own.policy_id(at), own.policy().uses_target ? target : 0});
    if (fresh) found->second = decisions_in(turn_of(game), own.turn_policy(at, target), {});
    const BestPlay best_turn =
        solver.turn().optimiser().optimise(turn_payoff(best.after(at), other, at, target));
    std::string where = game.rounds > 1 ? fmt::format(" round={} lead={}", at.round, at.lead) : "";
    if (target != 0) where += fmt::format(" target={}", target);
    solver.turn().add_mistakes(found->second, best_turn, 0, chance, where, mistakes);
  };
  const auto add_round = [&](MatchState at, double chance) -> Odds {
    if (starter_of(game, at.round) == seat) {
      add_turn(at, 0, chance);
      return own.start_against(other, at);
    }
    const std::vector<Number> targets = other.sums(at.flipped(), 0);
    for (int target = game.dice; target < std::ssize(targets); ++target)
      add_turn(at, target, chance * targets[target].value());
    return other.start_against(own, at.flipped()).flipped();
  };

  std::map<int, double> chances = {{0, 1}};  // by lead
  for (int round = 1; round <= game.rounds; ++round) {
    std::map<int, double> next;
    for (const auto& [lead, chance] : chances) {
      if (std::abs(lead) > widest_lead(game, round)) continue;
      const Odds odds = add_round({round, lead}, chance);
      next[lead + 1] += chance * odds.win.value();
      next[lead] += chance * odds.draw.value();
      next[lead - 1] += chance * odds.loss.value();
    }
    chances = std::move(next);
  }
  return mistakes;
}

std::string score_name(int seat) { return fmt::format("score[{}]", seat + 1); }

Section score_mistakes(const Duel& game, const std::vector<DuelPolicy>& policies, int seat,
                       const std::string& title) {
  const RoundSolver solver(game);
  require_time_for_every_lead(game, solver);
  const int other = 1 - seat;
  std::array<Player, 2> responding =
      players_of(game, solve_match(game, solver, Opponent{other, policies[other]}).policies);
  const MatchValues best(game, responding, seat, std::bind_front(score_of, seat));
  std::array<Player, 2> players = players_of(game, policies);
  const double own = score_of(seat, match_odds(game, players, {}));
  return match_regret(game, solver, players, seat, best)
      .section(title, {score_name(seat), own, best.at({1, 0})});
}

Section measured_mistakes(const Duel& game, const std::vector<DuelPolicy>& policies, int seat,
                          const Objective& objective, const std::string& title) {
  if (game.seats == 1) {
    const Player player(game, policies[0], {});
    return keep_mistakes(turn_of(game), player.turn_policy({1, 0}, 0), objective, title);
  }
  const RoundSolver solver(game);
  std::array<Player, 2> players = players_of(game, policies);
  const MatchValues best(game, solver, players[1 - seat], seat, objective);
  const double own = match_value(objective.metric, match_odds(game, players, {}));
  return match_regret(game, solver, players, seat, best)
      .section(title, {objective.metric.id(), own, 0 + (objective.sign(seat) * best.at({1, 0}))});
}

Section usual_mistakes(const Duel& game, const Setup& setup,
                       const std::vector<DuelPolicy>& policies, int seat,
                       const std::string& title) {
  if (game.seats == 1) {
    return unless_too_large(title, [&] { return turn_mistakes(game, policies[0], title); });
  }
  const Strategy& own = setup.players[seat];
  const Strategy& other = setup.players[1 - seat];
  if (own.kind == "best_response" || (own.kind == "optimal" && other.kind == "optimal")) {
    return {title, "Nothing: it is the best response."};
  }
  return unless_too_large(title, [&] { return score_mistakes(game, policies, seat, title); });
}

// One seat's regret against the best response to the other, or with one seat against optimal play.
Section duel_mistakes(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                      int seat, const Objective& objective) {
  const std::string title = mistakes_title(setup, seat);
  return mistakes_in(
      objective, seat, [&] { return measured_mistakes(game, policies, seat, objective, title); },
      game.seats == 1 ? "sum" : score_name(seat),
      [&] { return usual_mistakes(game, setup, policies, seat, title); });
}

}  // namespace

Explanation explain(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                    const Objective& objective) {
  Explanation sections;
  if (game.seats == 1) {
    sections = explain_turn(game, setup.players[0], policies[0]);
  } else {
    std::array<Player, 2> players = players_of(game, policies);
    add_rounds(sections, game, setup, players);
    sections.push_back(match_table(game, players));
  }
  for (int seat = 0; seat < game.seats; ++seat)
    sections.push_back(duel_mistakes(game, setup, policies, seat, objective));
  std::ranges::move(keep_tables(game, setup, policies), std::back_inserter(sections));
  return sections;
}

}  // namespace alea::exact

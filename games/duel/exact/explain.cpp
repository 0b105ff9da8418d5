// The duel's strategies in words and tables.

#include <fmt/format.h>

#include <map>
#include <tuple>

#include "alea/exact/games/duel.hpp"
#include "alea/exact/games/duel/match.hpp"
#include "alea/exact/games/duel/mistakes.hpp"
#include "alea/exact/games/keeping/in_words.hpp"
#include "alea/exact/laws.hpp"

namespace alea::exact {
namespace {

// A long match is shown by its first and last rounds, near a level score.
constexpr int kRoundsAtEachEnd = 3;
constexpr int kWidestLeadShown = 3;

// Rows of a table of rules; false if the policy cannot be put that way.
bool add_rules(Section& table, const Duel& game, const Player& player, Standing at,
               const std::string& who, bool responds) {
  const Turn turn = turn_of(game);
  const bool by_target = responds && player.policy().watches_target;
  const int first_target = responds ? game.dice : 0;
  const int last_target = by_target ? game.dice * game.sides : first_target;
  std::vector<std::pair<RuleSpan, std::vector<RuleSpan>>> stages;  // rolls left; rules by target
  for (const int rolls_left : choosing_points(turn)) {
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
      const std::string unwatched = responds ? "any" : "";
      table.rows.push_back(
          {who, rolls_left.numbers(), by_target ? span.numbers() : unwatched, span.rule});
    }
  }
  return true;
}

Section rules_table(std::string title) {
  return {.title = std::move(title), .columns = {"player", "rolls left", "to beat", "rule"}};
}

void add_player(Section& table, const Duel& game, const Player& player, const Strategy& strategy,
                Standing at, bool responds) {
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
  Section sums{.title = "The final sum",
               .text = fmt::format("The mean is {:.6g}.", law_of(chances, {}).mean.value()),
               .columns = {"sum", "chance"}};
  for (int sum = game.dice; sum < std::ssize(chances); ++sum) {
    sums.rows.push_back({static_cast<double>(sum), chances[sum].value()});
  }
  return {rules, sums};
}

Section sums_table(const Duel& game, Player& starter, Player& responder, Standing at) {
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

// The opening round and the last, where the lead matters most. Rounds played alike come once.
void add_rounds(Explanation& sections, const Duel& game, const Setup& setup,
                std::array<Player, 2>& players) {
  std::vector<Standing> standings = {{1, 0}};
  if (game.rounds > 1)
    standings.insert(standings.end(), {{game.rounds, -1}, {game.rounds, 0}, {game.rounds, 1}});
  std::map<std::tuple<std::string, PlanNumber, PlanNumber>, std::size_t> shown;
  for (const Standing at : standings) {
    const int first = starter_of(game, at.round);
    Player& starter = players[first];
    Player& responder = players[1 - first];
    const std::string when = fmt::format("{}, which seat {} ({}) starts {}", at.round, first + 1,
                                         setup.players[first].name, lead_words(at.lead));
    const auto [earlier, fresh] = shown.try_emplace(
        {setup.players[first].name, starter.plan(at), responder.plan(at.flipped())},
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
  return sections;
}

}  // namespace alea::exact

#include "alea/exact/games/duel/mistakes.hpp"

#include <fmt/format.h>

#include <map>

#include "alea/exact/games/duel/match.hpp"
#include "alea/exact/games/duel/prospects.hpp"
#include "alea/exact/games/keeping/values.hpp"
#include "alea/exact/laws.hpp"

namespace alea::exact {
namespace {

Section turn_mistakes(const Duel& game, const DuelPolicy& policy, const std::string& title) {
  const OpenTurn open(turn_of(game));
  const BestPlay best = open.optimiser().optimise(sum_payoff);
  Player player(game, policy, {});
  Mistakes mistakes;
  open.add_mistakes(decisions_in(turn_of(game), player.turn_policy({1, 0}, 0), {}), best, 0, 1, "",
                    mistakes);
  return mistakes.section(
      title, {"sum", law_of(player.sums({1, 0}, 0), {}).mean.value(), best.worth[0][0]});
}

// Goes forward through the match as one seat plays it. Leads are that seat's.
class MatchAudit {
 public:
  MatchAudit(const Duel& game, const RoundSolver& solver, std::array<Player, 2>& players, int seat,
             const MatchProspects& best)
      : game_(game), seat_(seat), solver_(solver), players_(players), best_(best) {}

  Mistakes run() {
    std::map<int, double> chances = {{0, 1}};  // by lead
    for (int round = 1; round <= game_.rounds; ++round) {
      std::map<int, double> next;
      for (const auto& [lead, chance] : chances) {
        if (std::abs(lead) > widest_lead(game_, round)) continue;
        const Odds odds = audit_round({round, lead}, chance);
        next[lead + 1] += chance * odds.win.value();
        next[lead] += chance * odds.draw.value();
        next[lead - 1] += chance * odds.loss.value();
      }
      chances = std::move(next);
    }
    return mistakes_;
  }

 private:
  Odds audit_round(Standing at, double chance) {
    Player& own = players_[seat_];
    Player& other = players_[1 - seat_];
    if (starter_of(game_, at.round) == seat_) {
      audit_turn(at, 0, chance);
      return own.start_against(other, at);
    }
    const std::vector<Number> targets = other.sums(at.flipped(), 0);
    for (int target = game_.dice; target < std::ssize(targets); ++target)
      audit_turn(at, target, chance * targets[target].value());
    return other.start_against(own, at.flipped()).flipped();
  }

  void audit_turn(Standing at, int target, double chance) {
    if (chance == 0) return;
    const Player& own = players_[seat_];
    const auto [found, fresh] =
        decisions_.try_emplace({own.plan(at), own.policy().watches_target ? target : 0});
    if (fresh) found->second = decisions_in(turn_of(game_), own.turn_policy(at, target), {});
    const BestPlay best = solver_.turn().optimiser().optimise(
        turn_payoff(best_.after(at), players_[1 - seat_], at, target));
    std::string where = game_.rounds > 1 ? fmt::format(" round={} lead={}", at.round, at.lead) : "";
    if (target != 0) where += fmt::format(" target={}", target);
    solver_.turn().add_mistakes(found->second, best, 0, chance, where, mistakes_);
  }

  const Duel& game_;
  int seat_;
  const RoundSolver& solver_;
  std::array<Player, 2>& players_;
  const MatchProspects& best_;
  std::map<std::pair<PlanNumber, int>, std::vector<Decision>> decisions_;  // by plan and target
  Mistakes mistakes_;
};

std::string score_name(int seat) { return fmt::format("score[{}]", seat + 1); }

Section score_mistakes(const Duel& game, const std::vector<DuelPolicy>& policies, int seat,
                       const std::string& title) {
  const RoundSolver solver(game);
  require_time_for_every_lead(game, solver);
  const int other = 1 - seat;
  std::array<Player, 2> responding =
      players_of(game, solve_match(game, solver, Opponent{other, policies[other]}).policies);
  const MatchProspects best(game, responding, seat, std::bind_front(score_of, seat));
  std::array<Player, 2> players = players_of(game, policies);
  const double own = score_of(seat, match_odds(game, players, {}));
  return MatchAudit(game, solver, players, seat, best)
      .run()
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
  const MatchProspects best(game, solver, players[1 - seat], seat, objective);
  const double own = match_value(objective.metric, match_odds(game, players, {}));
  return MatchAudit(game, solver, players, seat, best)
      .run()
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

}  // namespace

Section duel_mistakes(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                      int seat, const Objective& objective) {
  const std::string title = mistakes_title(setup, seat);
  return mistakes_in(
      objective, seat, [&] { return measured_mistakes(game, policies, seat, objective, title); },
      game.seats == 1 ? "sum" : score_name(seat),
      [&] { return usual_mistakes(game, setup, policies, seat, title); });
}

}  // namespace alea::exact

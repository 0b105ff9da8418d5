#include "alea/exact/games/duel/mistakes.hpp"

#include <fmt/format.h>

#include <map>

#include "alea/exact/games/duel/match.hpp"
#include "alea/exact/laws.hpp"
#include "alea/exact/limits.hpp"

namespace alea::exact {
namespace {

// A few seconds' worth.
constexpr double kStepsToFindMistakes = 1e9;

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
  MatchAudit(const Duel& game, const std::vector<DuelPolicy>& policies, int seat)
      : game_(game),
        seat_(seat),
        solver_(game),
        players_(players_of(game, policies)),
        best_scores_(game.rounds + 2) {
    require_steps(solver_.steps_to_solve() * game.rounds * (game.rounds + 2.0) / 2,
                  {.most_steps = kStepsToFindMistakes}, kSmallerDuel);
    const int other = 1 - seat;
    const auto best = solve_match(game, solver_, Opponent{other, policies[other]}).policies;
    std::array<Player, 2> responding = players_of(game, best);
    match_odds(game, responding, {}, [&](int round, const std::function<Odds(int)>& odds) {
      for (int lead = 1 - round; lead < round; ++lead) {
        best_scores_[round].push_back(own_score(odds(seat == 0 ? lead : -lead)));
      }
    });
  }

  Section section(const std::string& title) {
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
    const double own = own_score(match_odds(game_, players_, {}));
    return mistakes_.section(title, {fmt::format("score[{}]", seat_ + 1), own, best_scores_[1][0]});
  }

 private:
  double own_score(const Odds& first_seat) const {
    return (seat_ == 0 ? first_seat : first_seat.flipped()).score();
  }

  // The best score in the match, after a round with these odds.
  double best_after(Standing at, double win, double draw, double loss) const {
    const auto score = [&](int lead) { return best_scores_[at.round + 1][lead + at.round]; };
    return (win * score(at.lead + 1)) + (draw * score(at.lead)) + (loss * score(at.lead - 1));
  }

  Odds audit_round(Standing at, double chance) {
    Player& own = players_[seat_];
    Player& other = players_[1 - seat_];
    if (starter_of(game_, at.round) == seat_) {
      audit_turn(at, 0, chance, [&](int sum) {
        const Odds reply = other.reply_to(at.flipped(), sum);
        return best_after(at, reply.loss.value(), reply.draw.value(), reply.win.value());
      });
      return own.start_against(other, at);
    }
    const std::vector<Number> targets = other.sums(at.flipped(), 0);
    for (int target = game_.dice; target < std::ssize(targets); ++target) {
      audit_turn(at, target, chance * targets[target].value(), [&](int sum) {
        return best_after(at, sum > target ? 1 : 0, sum == target ? 1 : 0, sum < target ? 1 : 0);
      });
    }
    return other.start_against(own, at.flipped()).flipped();
  }

  void audit_turn(Standing at, int target, double chance,
                  const std::function<double(int sum)>& worth) {
    if (chance == 0) return;
    const Player& own = players_[seat_];
    const auto [found, fresh] =
        decisions_.try_emplace({own.plan(at), own.policy().watches_target ? target : 0});
    if (fresh) found->second = decisions_in(turn_of(game_), own.turn_policy(at, target), {});
    const BestPlay best = solver_.turn().optimiser().optimise([&](const Record& record) {
      return Worth{record.empty() ? 0 : worth(static_cast<int>(amount_of(record, Duel::kResult)))};
    });
    std::string where = game_.rounds > 1 ? fmt::format(" round={} lead={}", at.round, at.lead) : "";
    if (target != 0) where += fmt::format(" target={}", target);
    solver_.turn().add_mistakes(found->second, best, 0, chance, where, mistakes_);
  }

  const Duel& game_;
  int seat_;
  RoundSolver solver_;
  std::array<Player, 2> players_;
  std::vector<std::vector<double>> best_scores_;  // as each round begins, from the lowest lead up
  std::map<std::pair<PlanNumber, int>, std::vector<Decision>> decisions_;  // by plan and target
  Mistakes mistakes_;
};

}  // namespace

Section duel_mistakes(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                      int seat) {
  const Strategy& own = setup.players[seat];
  const std::string title = mistakes_title(setup, seat);
  if (game.seats == 1) {
    return unless_too_large(title, [&] { return turn_mistakes(game, policies[0], title); });
  }
  const Strategy& other = setup.players[1 - seat];
  if (own.kind == "best_response" || (own.kind == "optimal" && other.kind == "optimal")) {
    return {title, "Nothing: it is the best response."};
  }
  return unless_too_large(title, [&] { return MatchAudit(game, policies, seat).section(title); });
}

}  // namespace alea::exact

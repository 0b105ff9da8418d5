#include "games/duel/exact/match_values.hpp"

#include <algorithm>

#include "exact/limits.hpp"
#include "exact/valuation.hpp"

namespace alea::exact {
namespace {

constexpr double kStepsToSolveEveryLead = 1e9;

int leads_kept(const Duel& game, int round) { return widest_lead(game, round) + 1; }

double best_round(const Duel& game, const RoundSolver& solver, Player& opponent, int seat,
                  MatchState at, const ContinuationValues& after) {
  const auto best_turn = [&](int target) {
    return solver.turn()
        .optimiser()
        .optimise(turn_payoff(after, opponent, at, target))
        .values[0][0];
  };
  if (starter_of(game, at.round) == seat) return best_turn(0);
  const std::vector<Number>& targets = opponent.sums(at.flipped(), 0);
  double value = 0;
  for (int target = game.dice; target < std::ssize(targets); ++target)
    value += targets[target].value() * best_turn(target);
  return value;
}

}  // namespace

double score_of(int seat, const Odds& first_seat) {
  return (seat == 0 ? first_seat : first_seat.flipped()).score();
}

double match_value(const Metric& metric, const Odds& first_seat) {
  return (first_seat.win.value() * final_value(metric, Duel::kFirstSeatWins)) +
         (first_seat.draw.value() * final_value(metric, Duel::kDrawn)) +
         (first_seat.loss.value() * final_value(metric, Duel::kSecondSeatWins));
}

ContinuationValues continuation_values(const Duel& game, std::array<Player, 2>& players, int seat,
                                       MatchState at,
                                       const std::function<double(const Odds&)>& value) {
  ContinuationValues after{};
  match_odds(game, players, {}, [&](int round, const std::function<Odds(int)>& odds) {
    const auto with = [&](int lead) { return value(odds(seat == 0 ? lead : -lead)); };
    if (round == at.round + 1) after = {with(at.lead + 1), with(at.lead), with(at.lead - 1)};
  });
  return after;
}

RewardFunction round_outcome(Player& opponent, MatchState at, int target) {
  return [=, &opponent](const Record& record) -> ValueTuple {
    if (record.empty()) return {};
    const auto sum = static_cast<int>(amount_of(record, Duel::kResult));
    if (target != 0)
      return {sum > target ? 1.0 : 0, sum == target ? 1.0 : 0, sum < target ? 1.0 : 0};
    const Odds reply = opponent.reply_to(at.flipped(), sum);
    return {reply.loss.value(), reply.draw.value(), reply.win.value()};
  };
}

RewardFunction turn_payoff(const ContinuationValues& after, Player& opponent, MatchState at,
                           int target) {
  return
      [after, outcome = round_outcome(opponent, at, target)](const Record& record) -> ValueTuple {
        if (record.empty()) return {};
        const ValueTuple odds = outcome(record);
        return {after.value_of(odds[0], odds[1], odds[2])};
      };
}

MatchValues::MatchValues(const Duel& game, std::array<Player, 2>& players, int seat,
                         const std::function<double(const Odds&)>& value)
    : values_(game.rounds + 2), game_(game) {
  match_odds(game, players, {}, [&](int round, const std::function<Odds(int)>& odds) {
    const int reach = leads_kept(game, round);
    values_[round] = ByLead<double>(reach);
    for (int lead = -reach; lead <= reach; ++lead)
      values_[round][lead] = value(odds(seat == 0 ? lead : -lead));
  });
}

MatchValues::MatchValues(const Duel& game, const RoundSolver& solver, Player& opponent, int seat,
                         const Objective& objective)
    : values_(game.rounds + 2), game_(game) {
  require_time_for_every_lead(game, solver);
  const auto decided = [&](int lead) {
    const int first_seats = std::clamp(seat == 0 ? lead : -lead, -1, 1);
    return objective.sign(seat) * final_value(objective.metric, Duel::kDrawn + first_seats);
  };
  for (int round = game.rounds + 1; round >= 1; --round) {
    const int reach = leads_kept(game, round);
    values_[round] = ByLead<double>(reach);
    for (int lead = -reach; lead <= reach; ++lead) {
      const MatchState now = {round, lead};
      values_[round][lead] = round > game.rounds || std::abs(lead) == reach
                                 ? decided(lead)
                                 : best_round(game, solver, opponent, seat, now, after(now));
    }
  }
}

double MatchValues::at(MatchState state) const {
  const int reach = leads_kept(game_, state.round);
  return values_[state.round][std::clamp(state.lead, -reach, reach)];
}

ContinuationValues MatchValues::after(MatchState state) const {
  const auto [round, lead] = state;
  return {at({round + 1, lead + 1}), at({round + 1, lead}), at({round + 1, lead - 1})};
}

void require_time_for_every_lead(const Duel& game, const RoundSolver& solver) {
  require_steps(solver.steps_to_solve() * game.rounds * (game.rounds + 2.0) / 2,
                {.most_steps = kStepsToSolveEveryLead}, kSmallerDuel);
}

}  // namespace alea::exact

#include "games/duel/exact/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <set>

#include "core/context.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

// The value of one more round of lead. At large leads the values round to 0 or 1, and even their
// differences underflow a double, so the exponent is kept separately.
struct Gap {
  double fraction = 0;
  int exponent = std::numeric_limits<int>::min() / 2;

  double in_units_of(int unit) const { return std::ldexp(fraction, exponent - unit); }
};

Gap weighted_sum(const std::array<Gap, 3>& gaps, const std::array<double, 3>& weights) {
  const int unit = std::max({gaps[0].exponent, gaps[1].exponent, gaps[2].exponent});
  double sum = 0;
  for (std::size_t i = 0; i < gaps.size(); ++i) sum += weights[i] * gaps[i].in_units_of(unit);
  if (sum == 0) return {};
  int exponent = 0;
  const double fraction = std::frexp(sum, &exponent);
  return {fraction, unit + exponent};
}

// A round that cannot change the match is played to win it, which is what even stakes give.
Stakes stakes_between(const Gap& below, const Gap& above) {
  const int unit = std::max(below.exponent, above.exponent);
  const double low = below.in_units_of(unit);
  const double high = above.in_units_of(unit);
  const double size = std::abs(low) + std::abs(high);
  return size == 0 ? Stakes{} : Stakes{low / size, high / size};
}

// The distinct round policies, and which one is used in each state of the match.
struct RoundPolicyTable {
  HandIndex index;
  std::vector<RoundPolicy> policies;          // policy 0 is for a match already decided
  std::vector<ByLead<std::uint16_t>> chosen;  // by round and the first seat's lead

  int number(int round, int lead) const { return chosen[round].or_zero(lead); }
};

Digest policy_digest(const RoundPolicy& policy) {
  Digest digest;
  for (const KeepTable& turn : policy) digest.add_all(turn.keeps);
  return digest;
}

Digest policy_digest(const RoundPolicyTable& table, const Duel& game) {
  Digest digest;
  for (const RoundPolicy& policy : table.policies) digest.add(policy_digest(policy).value());
  std::vector<int> numbers;
  for (int round = 1; round <= game.rounds; ++round) {
    numbers.clear();
    const int reach = widest_lead(game, round);
    for (int lead = -reach; lead <= reach; ++lead) numbers.push_back(table.number(round, lead));
    digest.add_all(numbers);
  }
  return digest;
}

DuelPolicy policy_from(const std::shared_ptr<const RoundPolicyTable>& table, int seat) {
  const int sign = seat == 0 ? 1 : -1;
  return {
      .keep =
          [table, sign](const DuelSituation& at, Rng& /*rng*/) {
            const RoundPolicy& policy = table->policies[table->number(at.round, sign * at.lead)];
            return policy[at.target].keep(table->index, at.turn);
          },
      .policy_id = [table, sign](int round, int lead) { return table->number(round, sign * lead); },
      .uses_target = true};
}

class MatchSolver {
 public:
  MatchSolver(const Duel& game, const RoundSolver& solver, const std::optional<Opponent>& opponent)
      : game_(game),
        solver_(solver),
        fixed_seat_(opponent ? opponent->seat : -1),
        steps_(steps_for_match_states(game)),
        table_(
            std::make_shared<RoundPolicyTable>(RoundPolicyTable{.index = solver.turn().index()})),
        players_{seated(0, opponent), seated(1, opponent)} {
    require_steps(steps_ + (game.rounds * solver.steps_to_solve() / kRoundsPerNewPolicy), {},
                  kSmallerDuel);
    table_->policies.push_back(solver.equilibrium({}));
    table_->chosen.resize(game.rounds + 1);
    known_[kAnyOpponent][Stakes{}.draw_over_loss] = 0;
  }

  SolvedMatch run(MatchState asked) {
    SolvedMatch solved{.policies = {policy_from(table_, 0), policy_from(table_, 1)}};
    // gaps[lead] is the value at lead + 1 less the value at lead, after the round being solved.
    ByLead<Gap> gaps(1);
    gaps[-1] = gaps[0] = {0.5, 0};
    for (int round = game_.rounds; round >= 1; --round) {
      throw_if_stopped();
      if (round == asked.round) solved.stakes_asked = stakes_at(gaps, asked.lead);
      gaps = solve_round(round, gaps);
    }
    solved.policies[0].digest = solved.policies[1].digest = policy_digest(*table_, game_);
    return solved;
  }

  double solves() const { return solves_; }

  // The number of distinct responder policies, for the seat that has more of them.
  double responder_policies() const {
    std::array<std::set<int>, 2> policies;
    for (int round = 1; round <= game_.rounds; ++round) {
      for (int lead = -widest_lead(game_, round); lead <= widest_lead(game_, round); ++lead)
        policies[1 - starter_of(game_, round)].insert(table_->number(round, lead));
    }
    return static_cast<double>(std::max(policies[0].size(), policies[1].size()));
  }

 private:
  struct Chances {
    double win = 0, loss = 0;
  };

  static constexpr RoundPolicyId kAnyOpponent = std::numeric_limits<RoundPolicyId>::min();
  static constexpr double kRoundsPerNewPolicy = 10;

  Player seated(int seat, const std::optional<Opponent>& opponent) const {
    const bool fixed = opponent && opponent->seat == seat;
    return {game_, fixed ? opponent->policy : policy_from(table_, seat), {}};
  }

  static Stakes stakes_at(const ByLead<Gap>& gaps, int lead) {
    return stakes_between(gaps.or_zero(lead - 1), gaps.or_zero(lead));
  }

  ByLead<Gap> solve_round(int round, const ByLead<Gap>& after) {
    const int reach = widest_lead(game_, round);
    table_->chosen[round] = ByLead<std::uint16_t>(reach);
    ByLead<Chances> chances(reach);
    for (int lead = -reach; lead <= reach; ++lead) {
      table_->chosen[round][lead] = policy_for({round, lead}, stakes_at(after, lead));
      const Odds odds = round_odds(game_, players_, {round, lead});
      chances[lead] = {odds.win.value(), odds.loss.value()};
    }
    ByLead<Gap> before(reach + 1);
    for (int lead = -reach - 1; lead <= reach; ++lead) {
      const Chances here = chances.or_zero(lead);
      const Chances up = chances.or_zero(lead + 1);
      before[lead] =
          weighted_sum({after.or_zero(lead - 1), after.or_zero(lead), after.or_zero(lead + 1)},
                       {here.loss, 1 - here.win - up.loss, up.win});
    }
    return before;
  }

  // The optimality conditions are linear in the stakes, so a policy that is optimal at two stakes
  // is optimal between them.
  std::uint16_t policy_for(MatchState at, Stakes stakes) {
    const int starter = starter_of(game_, at.round);
    if (starter == 1) {
      at = at.flipped();
      stakes = stakes.flipped();
    }
    // A responder's best play does not depend on how the starter reached its sum.
    const bool faces_known_reply = fixed_seat_ == 1 - starter;
    Player& responder = players_[1 - starter];
    const auto solve = [&] {
      ++solves_;
      steps_ += solver_.steps_to_solve();
      require_steps(steps_, {}, kSmallerDuel);
      return number_of(faces_known_reply ? solver_.best_start(stakes, responder, at)
                                         : solver_.equilibrium(stakes));
    };
    if (stakes.draw_over_loss < 0 || stakes.win_over_draw < 0) return solve();

    auto& known = known_[faces_known_reply ? responder.policy_id(at.flipped()) : kAnyOpponent];
    const auto above = known.lower_bound(stakes.draw_over_loss);
    if (above != known.end()) {
      const bool between = above != known.begin() && std::prev(above)->second == above->second;
      if (between || above->first == stakes.draw_over_loss) return above->second;
    }
    return known[stakes.draw_over_loss] = solve();
  }

  std::uint16_t number_of(RoundPolicy policy) {
    std::vector<RoundPolicy>& policies = table_->policies;
    const auto number =
        static_cast<std::size_t>(std::ranges::find(policies, policy) - policies.begin());
    if (number == policies.size()) {
      for (const KeepTable& turn : policy) keeps_stored_ += static_cast<double>(turn.keeps.size());
      policies.push_back(std::move(policy));
      require_room(static_cast<double>(number) * kStatesPerPolicy, keeps_stored_, "this match",
                   kSmallerDuel);
    }
    return static_cast<std::uint16_t>(number);
  }

  // Also keeps the number of policies within 16 bits.
  static constexpr double kStatesPerPolicy = 200;

  const Duel& game_;
  const RoundSolver& solver_;
  int fixed_seat_;
  double steps_;
  double solves_ = 0;
  double keeps_stored_ = 0;
  std::shared_ptr<RoundPolicyTable> table_;
  std::array<Player, 2> players_;
  std::map<RoundPolicyId, std::map<double, std::uint16_t>>
      known_;  // by the responder's policy id, then stakes
};

}  // namespace

// The number of distinct round policies is known only after solving. Fewer dice, sides and rolls
// allow fewer policies, so solving a small match gives a low estimate.
void require_room_for_equilibrium(const Duel& game) {
  constexpr double kTimesSmaller = 20;
  constexpr double kStepsInAMinute = 1e9;
  constexpr int kMostDiceInALongSolve = 12;
  Duel small = game;
  small.dice = std::min(game.dice, 4);
  small.sides = std::min(game.sides, 6);
  small.rolls = std::min(game.rolls, 3);
  small.rounds = std::min(game.rounds, 100);
  const RoundCost cost = round_cost(game);
  const double states = game.rounds * (game.rounds + 2.0) / 2;
  if (states * (cost.steps_to_solve + cost.steps_to_evaluate) < kStepsInAMinute ||
      cost.steps_to_evaluate < kTimesSmaller * round_cost(small).steps_to_evaluate) {
    return;
  }
  const RoundSolver solver(small);
  MatchSolver trial(small, solver, std::nullopt);
  trial.run({1, 0});
  const double solving = trial.solves() * cost.steps_to_solve;
  const double evaluating = trial.responder_policies() * cost.steps_to_evaluate;
  require_steps(std::max(steps_for_match_states(game) + solving, evaluating), {}, kSmallerDuel);
  if (solving + evaluating <= kStepsInAMinute) return;
  if (game.dice > kMostDiceInALongSolve) {
    throw TooLarge(
        fmt::format("too large to solve exactly: this duel has {} dice, and the limit is {}; {}",
                    game.dice, kMostDiceInALongSolve, kSmallerDuel));
  }
  notify_once("This duel may take minutes to solve. Fewer dice, sides or rounds take far less.");
}

SolvedMatch solve_match(const Duel& game, const RoundSolver& solver,
                        const std::optional<Opponent>& opponent, MatchState asked) {
  SolvedMatch solved = MatchSolver(game, solver, opponent).run(asked);
  if (opponent) solved.policies[opponent->seat] = opponent->policy;
  return solved;
}

DuelPolicy round_by_round(const RoundSolver& solver, const Stakes& stakes) {
  const auto policy = std::make_shared<RoundPolicy>(solver.equilibrium(stakes.flipped()));
  (*policy)[0] = solver.equilibrium(stakes)[0];
  return {.keep = [policy, index = solver.turn().index()](
                      const DuelSituation& at,
                      Rng& /*rng*/) { return (*policy)[at.target].keep(index, at.turn); },
          .uses_target = true,
          .digest = policy_digest(*policy)};
}

}  // namespace alea::exact

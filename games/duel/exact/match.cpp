#include "alea/exact/games/duel/match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <memory>
#include <set>

#include "alea/exact/limits.hpp"
#include "alea/model/notice.hpp"

namespace alea::exact {
namespace {

// How much more the match is worth with one more round of lead. Far from level the values
// themselves round to 0 or 1, and even their gaps fall below the range of a double.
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

// The distinct ways in which rounds are played, and which is used when.
struct PlanBook {
  HandIndex index;
  std::vector<RoundPlan> plans;               // plan 0 is for a match already decided
  std::vector<ByLead<std::uint16_t>> chosen;  // by round and the first seat's lead

  int number(int round, int lead) const { return chosen[round].or_zero(lead); }
};

Digest plan_digest(const RoundPlan& plan) {
  Digest digest;
  for (const KeepTable& table : plan) digest.add_all(table.keeps);
  return digest;
}

Digest plan_digest(const PlanBook& book, const Duel& game) {
  Digest digest;
  for (const RoundPlan& plan : book.plans) digest.add(plan_digest(plan).value());
  std::vector<int> numbers;
  for (int round = 1; round <= game.rounds; ++round) {
    numbers.clear();
    const int reach = widest_lead(game, round);
    for (int lead = -reach; lead <= reach; ++lead) numbers.push_back(book.number(round, lead));
    digest.add_all(numbers);
  }
  return digest;
}

DuelPolicy policy_from(const std::shared_ptr<const PlanBook>& book, int seat) {
  const int sign = seat == 0 ? 1 : -1;
  return {.keep =
              [book, sign](const DuelSituation& at, Luck& /*luck*/) {
                const RoundPlan& plan = book->plans[book->number(at.round, sign * at.lead)];
                return plan[at.target].keep(book->index, at.turn);
              },
          .plan = [book, sign](int round, int lead) { return book->number(round, sign * lead); },
          .watches_target = true};
}

class MatchSolver {
 public:
  MatchSolver(const Duel& game, const RoundSolver& solver, const std::optional<Opponent>& opponent)
      : game_(game),
        solver_(solver),
        fixed_seat_(opponent ? opponent->seat : -1),
        steps_(steps_for_standings(game)),
        book_(std::make_shared<PlanBook>(PlanBook{.index = solver.turn().index()})),
        players_{seated(0, opponent), seated(1, opponent)} {
    require_steps(steps_ + (game.rounds * solver.steps_to_solve() / kRoundsToANewPlan), {},
                  kSmallerDuel);
    book_->plans.push_back(solver.equilibrium({}));
    book_->chosen.resize(game.rounds + 1);
    known_[kAnyOpponent][Stakes{}.draw_over_loss] = 0;
  }

  SolvedMatch run(Standing asked) {
    SolvedMatch solved{.policies = {policy_from(book_, 0), policy_from(book_, 1)}};
    // gaps[lead] is the value at lead + 1 less the value at lead, after the round being solved.
    ByLead<Gap> gaps(1);
    gaps[-1] = gaps[0] = {0.5, 0};
    for (int round = game_.rounds; round >= 1; --round) {
      if (round == asked.round) solved.stakes_asked = stakes_at(gaps, asked.lead);
      gaps = solve_round(round, gaps);
    }
    solved.policies[0].digest = solved.policies[1].digest = plan_digest(*book_, game_);
    return solved;
  }

  double solves() const { return solves_; }

  // Of the seat that has more.
  double plans_for_replying() const {
    std::array<std::set<int>, 2> plans;
    for (int round = 1; round <= game_.rounds; ++round) {
      for (int lead = -widest_lead(game_, round); lead <= widest_lead(game_, round); ++lead)
        plans[1 - starter_of(game_, round)].insert(book_->number(round, lead));
    }
    return static_cast<double>(std::max(plans[0].size(), plans[1].size()));
  }

 private:
  struct Chances {
    double win = 0, loss = 0;
  };

  static constexpr PlanNumber kAnyOpponent = std::numeric_limits<PlanNumber>::min();
  static constexpr double kRoundsToANewPlan = 10;

  Player seated(int seat, const std::optional<Opponent>& opponent) const {
    const bool fixed = opponent && opponent->seat == seat;
    return {game_, fixed ? opponent->policy : policy_from(book_, seat), {}};
  }

  static Stakes stakes_at(const ByLead<Gap>& gaps, int lead) {
    return stakes_between(gaps.or_zero(lead - 1), gaps.or_zero(lead));
  }

  ByLead<Gap> solve_round(int round, const ByLead<Gap>& after) {
    const int reach = widest_lead(game_, round);
    book_->chosen[round] = ByLead<std::uint16_t>(reach);
    ByLead<Chances> chances(reach);
    for (int lead = -reach; lead <= reach; ++lead) {
      book_->chosen[round][lead] = plan_for({round, lead}, stakes_at(after, lead));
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

  // Every condition for a plan to be best is linear in the stakes, so a plan that is best at two
  // stakes is best between them.
  std::uint16_t plan_for(Standing at, Stakes stakes) {
    const int starter = starter_of(game_, at.round);
    if (starter == 1) {
      at = at.flipped();
      stakes = stakes.flipped();
    }
    // A responder's best play does not depend on how the starter came by its sum.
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

    auto& known = known_[faces_known_reply ? responder.plan(at.flipped()) : kAnyOpponent];
    const auto above = known.lower_bound(stakes.draw_over_loss);
    if (above != known.end()) {
      const bool between = above != known.begin() && std::prev(above)->second == above->second;
      if (between || above->first == stakes.draw_over_loss) return above->second;
    }
    return known[stakes.draw_over_loss] = solve();
  }

  std::uint16_t number_of(RoundPlan plan) {
    std::vector<RoundPlan>& plans = book_->plans;
    const auto number = static_cast<std::size_t>(std::ranges::find(plans, plan) - plans.begin());
    if (number == plans.size()) {
      for (const KeepTable& table : plan) keeps_stored_ += static_cast<double>(table.keeps.size());
      plans.push_back(std::move(plan));
      require_room(static_cast<double>(number) * kStatesForAPlan, keeps_stored_, "this match",
                   kSmallerDuel);
    }
    return static_cast<std::uint16_t>(number);
  }

  // Also keeps the number of plans within 16 bits.
  static constexpr double kStatesForAPlan = 200;

  const Duel& game_;
  const RoundSolver& solver_;
  int fixed_seat_;
  double steps_;
  double solves_ = 0;
  double keeps_stored_ = 0;
  std::shared_ptr<PlanBook> book_;
  std::array<Player, 2> players_;
  std::map<PlanNumber, std::map<double, std::uint16_t>>
      known_;  // by the responder's plan, then stakes
};

}  // namespace

// How many distinct rounds a match has shows only as it is solved. Fewer dice, sides and rolls
// leave fewer ways to play one, so a small match's count is an estimate from below.
void require_room_for_equilibrium(const Duel& game) {
  constexpr double kTimesSmaller = 20;
  constexpr double kStepsInAMinute = 1e9;
  constexpr int kMostDiceInALongSolve = 12;
  Duel small = game;
  small.dice = std::min(game.dice, 4);
  small.sides = std::min(game.sides, 6);
  small.rolls = std::min(game.rolls, 3);
  small.rounds = std::min(game.rounds, 100);
  const PlanCost cost = plan_cost(game);
  const double standings = game.rounds * (game.rounds + 2.0) / 2;
  if (standings * (cost.steps_to_solve + cost.steps_to_count) < kStepsInAMinute ||
      cost.steps_to_count < kTimesSmaller * plan_cost(small).steps_to_count) {
    return;
  }
  const RoundSolver solver(small);
  MatchSolver trial(small, solver, std::nullopt);
  trial.run({1, 0});
  const double solving = trial.solves() * cost.steps_to_solve;
  const double counting = trial.plans_for_replying() * cost.steps_to_count;
  require_steps(std::max(steps_for_standings(game) + solving, counting), {}, kSmallerDuel);
  if (solving + counting <= kStepsInAMinute) return;
  if (game.dice > kMostDiceInALongSolve) {
    throw TooLarge(
        fmt::format("too large to solve exactly: this duel has {} dice, and the limit is {}; {}",
                    game.dice, kMostDiceInALongSolve, kSmallerDuel));
  }
  notify_once("This duel may take minutes to solve. Fewer dice, sides or rounds take far less.");
}

SolvedMatch solve_match(const Duel& game, const RoundSolver& solver,
                        const std::optional<Opponent>& opponent, Standing asked) {
  SolvedMatch solved = MatchSolver(game, solver, opponent).run(asked);
  if (opponent) solved.policies[opponent->seat] = opponent->policy;
  return solved;
}

DuelPolicy round_by_round(const RoundSolver& solver, const Stakes& stakes) {
  const auto plan = std::make_shared<RoundPlan>(solver.equilibrium(stakes.flipped()));
  (*plan)[0] = solver.equilibrium(stakes)[0];
  return {.keep = [plan, index = solver.turn().index()](
                      const DuelSituation& at,
                      Luck& /*luck*/) { return (*plan)[at.target].keep(index, at.turn); },
          .watches_target = true,
          .digest = plan_digest(*plan)};
}

}  // namespace alea::exact

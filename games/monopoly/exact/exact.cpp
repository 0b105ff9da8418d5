#include "games/monopoly/exact/exact.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "exact/evaluate.hpp"
#include "games/monopoly/counts.hpp"
#include "games/monopoly/stand_in.hpp"
#include "games/monopoly_turns/exact/movement.hpp"

namespace alea::exact {
namespace {

using monopoly::Stage;

constexpr int kMeanRoll = 7;

// What each property earns from a rival in the long run, with cards drawn with replacement.
struct Earnings {
  std::vector<double> shares;  // by square: the share of all rolls that land on it
  monopoly::RentRates rent_rates;
  std::vector<double> rents_set_by_cards;
};

// Each deed gets two extra variables: the multiples of its printed rent that arrivals pay, and the
// amounts that cards charge instead of that rent.
Earnings earnings_of(const monopoly::Deeds& deeds, bool leaves_jail) {
  const int multiples = MonopolyTurns::kLandings + deeds.board.in_jail() + 1;
  const int sums = multiples + deeds.size();
  const auto on_arrival = [&](int square, int roll, const Card* card) -> Record {
    const int deed = deeds.on_square[square];
    if (deed == monopoly::Deeds::kNone) return {};
    if (card != nullptr && card->roll_times > 0) {
      return {{sums + deed, std::int64_t{card->roll_times} * kMeanRoll}};
    }
    const int times = card != nullptr ? card->rent_times : 1;
    return {{multiples + deed, deeds[deed].type == SquareType::utility ? times * roll : times}};
  };
  const Graph graph =
      movement_graph({deeds.board, 1}, fixed_jail_policy(leaves_jail), 0, on_arrival);
  const std::vector<Number> rates =
      long_run(graph, std::vector<Variable>(sums + deeds.size()), {}).rates;
  Earnings earnings;
  for (int square = 0; square <= deeds.board.in_jail(); ++square) {
    earnings.shares.push_back(
        (rates[MonopolyTurns::kLandings + square] / rates[MonopolyTurns::kRolls]).value());
  }
  for (int deed = 0; deed < deeds.size(); ++deed) {
    earnings.rent_rates.push_back(rates[multiples + deed].value());
    earnings.rents_set_by_cards.push_back(rates[sums + deed].value());
  }
  return earnings;
}

Money printed_rent(const monopoly::Deed& deed, const Stage& stage) {
  if (deed.type != SquareType::street) return deed.rents[stage.held - 1];
  const bool bare_set = stage.level == 0 && stage.held == monopoly::size_of(deed.peers);
  return (bare_set ? 2 : 1) * deed.rents[stage.level];
}

// Tokens that only move are independent, so their means and covariances add up.
Solution solve_movement(const Monopoly& game, const Effort& given) {
  const Effort effort = {.variances = given.variances, .most_steps = given.most_steps};
  const MonopolyTurns token(game.board(), game.max_rounds);
  Measures measures = token.measures();
  std::erase_if(measures.metrics,
                [](const Metric& metric) { return !find_name(metric.name, {"rolls", "share"}); });
  Distributions all{std::vector<Distribution>(measures.variables.size())};
  for (const bool leaves : {true, false}) {
    const auto tokens =
        static_cast<int>(std::ranges::count(game.styles, leaves, &monopoly::Style::leaves_early));
    if (tokens == 0) continue;
    const Distributions one =
        evaluate(movement_graph(token, fixed_jail_policy(leaves)), measures.variables, effort);
    for (std::size_t v = 0; v < one.of.size(); ++v) {
      all.of[v].mean += one.of[v].mean * tokens;
      all.of[v].variance += one.of[v].variance * tokens;
      all.of[v].covariance += one.of[v].covariance * tokens;
    }
    all.tolerance = std::max(all.tolerance, one.tolerance);
  }
  Solution solution = solution_of(measures, all, effort);
  solution.metrics["unfinished"] = {.value = 1};
  solution.metrics["turns"] = {.value = 1.0 * game.max_rounds * game.seats(), .variance = 0};
  return solution;
}

// A property that earns nothing gets no payback metric.
void add_group_earnings(const monopoly::Group& group, const Stage& stage, const Monopoly& game,
                        const Earnings& earnings, Solution& solution) {
  const auto add = [&](const char* name, const std::string& row, double value) {
    solution.metrics[fmt::format("{}[{}]", name, grid_index(row, stage.name))] = {value};
  };
  double group_rent = 0;
  double group_cost = 0;
  for (const int deed : monopoly::Members(group.deeds)) {
    const monopoly::Deed& own = (*game.deeds)[deed];
    const std::string square = std::to_string(own.square);
    const double rent =
        (earnings.rent_rates[deed] * static_cast<double>(printed_rent(own, stage))) +
        earnings.rents_set_by_cards[deed];
    const auto cost = static_cast<double>(own.price + (stage.level * own.house_cost));
    add("turn_rent", square, rent);
    if (rent > 0) add("payback", square, cost / rent);
    group_rent += rent;
    group_cost += cost;
  }
  if (group_rent > 0 && stage.held == monopoly::size_of(group.deeds)) {
    add("colour_payback", group.name, group_cost / group_rent);
  }
}

void add_earnings(const Monopoly& game, Solution& solution) {
  const bool leaves = game.styles[0].leaves_early;
  const Earnings earnings = earnings_of(*game.deeds, leaves);
  for (int square = 0; square <= game.board().in_jail(); ++square) {
    solution.metrics[fmt::format("long_run[{}]", square)] = {earnings.shares[square]};
  }
  for (const monopoly::Group& group : game.deeds->groups) {
    for (const Stage& stage : stages_of(group)) {
      add_group_earnings(group, stage, game, earnings, solution);
    }
  }
  solution.notes.push_back(fmt::format(
      "No exact solver exists for the whole game: `alea run` estimates who wins and how long it "
      "takes. What is exact is where a token lands in endless play (long_run), the rent that a "
      "property then takes in one rival's turn (turn_rent), and how many such turns repay its cost "
      "(payback). Cards are taken as replaced, and the token {}, after seat 1's `jail_early`.",
      leaves ? "leaves jail at once" : "stays in jail"));
}

}  // namespace

monopoly::Players policies(const Monopoly& game, const Setup& setup) {
  refuse_endless_turns(movement_graph({game.board(), 1}, fixed_jail_policy(true)), setup);
  const Earnings earnings = earnings_of(*game.deeds, true);
  monopoly::Players players;
  for (int seat = 0; seat < game.seats(); ++seat) {
    players.emplace_back(seat, game.styles[seat], game.deeds, earnings.rent_rates);
  }
  return players;
}

Digest digest_of(const monopoly::Players& players) {
  Digest digest;
  for (const monopoly::Player& player : players) player.add_to(digest);
  return digest;
}

Solution solve(const Monopoly& game, const monopoly::Players& /*players*/,
               const Measures& /*measures*/, const Effort& effort) {
  Solution solution = monopoly::only_moves(game) ? solve_movement(game, effort) : Solution();
  if (effort.solved_metrics) add_earnings(game, solution);
  return solution;
}

}  // namespace alea::exact

#include "alea/exact/games/monopoly.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alea/exact/evaluate.hpp"
#include "alea/exact/games/monopoly/earnings.hpp"
#include "alea/model/games/monopoly/stand_in.hpp"

namespace alea::exact {
namespace {

using monopoly::Stage;

void add_law(const Law& law, int times, Law& sum) {
  sum.mean += law.mean * times;
  sum.variance += law.variance * times;
  sum.covariance += law.covariance * times;
}

// Tokens that only move are independent, so their means and covariances add up.
Solution solve_movement(const Monopoly& game, const Effort& given) {
  const Effort effort = {.variances = given.variances, .most_steps = given.most_steps};
  const MonopolyTurns token(game.board(), game.max_rounds);
  Measures measures = token.measures();
  std::erase_if(measures.metrics,
                [](const Metric& metric) { return !find_name(metric.name, {"rolls", "share"}); });
  Laws all{std::vector<Law>(measures.variables.size())};
  for (const bool leaves : {true, false}) {
    const auto tokens = std::ranges::count(game.styles, leaves, &monopoly::Style::leaves_early);
    if (tokens == 0) continue;
    const Laws one =
        evaluate(movement_graph(token, fixed_jail_policy(leaves)), measures.variables, effort);
    for (std::size_t v = 0; v < one.of.size(); ++v) {
      add_law(one.of[v], static_cast<int>(tokens), all.of[v]);
    }
    all.tolerance = std::max(all.tolerance, one.tolerance);
  }
  Solution solution = solution_of(measures, all, effort);
  solution.metrics["unfinished"] = {.value = 1};
  solution.metrics["turns"] = {.value = 1.0 * game.max_rounds * game.seats(), .variance = 0};
  return solution;
}

// A property that earns nothing has no time to pay back.
void add_group_earnings(const monopoly::Group& group, const Stage& stage, const Monopoly& game,
                        const Earnings& earnings, Solution& solution) {
  const auto add = [&](const char* name, const std::string& row, double value) {
    solution.metrics[fmt::format("{}[{}]", name, grid_index(row, stage.name))] = {value};
  };
  double group_rent = 0;
  double group_cost = 0;
  for (const int deed : monopoly::Members(group.deeds)) {
    const std::string square = std::to_string((*game.deeds)[deed].square);
    const double rent = earnings.rent(deed, stage);
    add("turn_rent", square, rent);
    if (rent > 0) add("payback", square, earnings.cost(deed, stage) / rent);
    group_rent += rent;
    group_cost += earnings.cost(deed, stage);
  }
  if (group_rent > 0 && stage.held == monopoly::size_of(group.deeds)) {
    add("colour_payback", group.name, group_cost / group_rent);
  }
}

void add_earnings(const Monopoly& game, Solution& solution) {
  const bool leaves = game.styles[0].leaves_early;
  const Earnings earnings(*game.deeds, leaves);
  for (int square = 0; square <= game.board().in_jail(); ++square) {
    solution.metrics[fmt::format("long_run[{}]", square)] = {earnings.share(square)};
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
  const Earnings earnings(*game.deeds, true);
  monopoly::Players players;
  for (int seat = 0; seat < game.seats(); ++seat) {
    players.emplace_back(seat, game.styles[seat], game.deeds, earnings.footfall());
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

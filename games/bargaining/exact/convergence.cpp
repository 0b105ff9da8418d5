#include "games/bargaining/exact/convergence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "exact/advice.hpp"
#include "games/bargaining/exact/axioms.hpp"
#include "games/bargaining/exact/best_response.hpp"
#include "games/bargaining/exact/equilibrium.hpp"

namespace alea::exact {
namespace {

constexpr const char* kNeverOffers = "never offers";

// The same rules, with rounds that take `length` of the time.
Bargaining with_rounds_of(double length, Bargaining game) {
  const double survival = std::pow(BargainingModel(game).survival.value(), length);
  game.breakdown = Bargaining::breakdown_die(1 - survival);
  for (const int seat : {0, 1}) {
    game.discount[seat] = std::pow(game.discount[seat], length);
    game.delay_cost[seat] *= length;
  }
  return game;
}

// The share that seat 1 gets from the first offer that `proposer` makes.
Cell first_share(const BargainingModel& model, const Equilibrium& equilibrium, int proposer) {
  for (int round = 0; round < model.period(); ++round) {
    if (std::ranges::count(model.proposers(round), proposer) == 0) continue;
    const Terms& terms = equilibrium.terms(round, proposer);
    if (!is_enough(1 - terms.demand.value(), terms.threshold.value())) return "no deal";
    return proposer == 0 ? terms.demand.value() : 1 - terms.demand.value();
  }
  return kNeverOffers;
}

struct NashLimit {
  BargainingProblem problem;
  double power;
};

// In continuous time a seat's payoff fades at its rate of interest plus the rate of breakdown. Its
// weight is its part of the offers over that rate, and disagreement is what endless talks pay it.
std::optional<NashLimit> nash_limit(const BargainingModel& model) {
  const Bargaining& game = model.game;
  const double breakdown_rate = -std::log(model.survival.value());
  BargainingProblem problem{};
  std::array<double, 2> weights{};
  std::array<double, 2> least{};
  for (const int seat : {0, 1}) {
    const double rate = breakdown_rate - std::log(game.discount[seat]);
    if (rate == 0 || std::isinf(rate)) return std::nullopt;
    const double offers =
        game.order.empty() ? 1 : static_cast<double>(std::ranges::count(game.order, seat));
    weights[seat] = offers / rate;
    const double endless =
        ((breakdown_rate * model.outside[seat].value()) - game.delay_cost[seat]) / rate;
    problem.disagreement[seat] = endless;
    least[seat] = model.share_with_utility(seat, Number::floating(std::max(0.0, endless))).value();
    if (game.may_quit[seat]) least[seat] = std::max(least[seat], game.outside[seat]);
  }
  problem.low = least[0];
  problem.high = 1 - least[1];
  if (problem.low >= problem.high) return std::nullopt;
  return NashLimit{problem, weights[0] / (weights[0] + weights[1])};
}

std::string limit_text(const Bargaining& game, const NashLimit& limit) {
  std::string text = limit.power == 0.5
                         ? "The limit is Nash's solution"
                         : fmt::format(
                               "The limit is Nash's solution weighted by patience and by the "
                               "number of offers, with a 'power' of {:.6g} for seat 1",
                               limit.power);
  const auto [first, second] = limit.problem.disagreement;
  if (first != 0 || second != 0 || game.outside != std::array{0.0, 0.0}) {
    text += fmt::format(", where disagreement is what endless talks would pay: {:.6g} and {:.6g}",
                        first + 0.0, second + 0.0);
  }
  if (game.may_quit[0] || game.may_quit[1])
    text += ". A seat that may quit gets at least its outside share";
  return text + ".";
}

}  // namespace

std::optional<Section> convergence(const Bargaining& game) {
  const BargainingModel model(game);
  const auto limit = game.rounds ? std::nullopt : nash_limit(model);
  if (!limit) return std::nullopt;
  Section section{.title = "The equilibrium as the rounds shorten",
                  .text = "Seat 1's share, when offers come faster and time costs what it did.",
                  .columns = {"length of a round", "seat 1 offers", "seat 2 offers"}};
  add_sentence(section, limit_text(game, *limit));
  for (const double length : {1.0, 0.5, 0.1, 0.01, 0.001}) {
    std::vector<Cell>& row = section.rows.emplace_back(1, fmt::format("{}", length));
    try {
      const Equilibrium equilibrium = find_equilibrium(with_rounds_of(length, game), {});
      for (const int proposer : {0, 1}) {
        row.push_back(equilibrium.others.empty() ? first_share(model, equilibrium, proposer)
                                                 : "not unique");
      }
    } catch (const InputError&) {
      row.resize(section.columns.size(), "not unique");
    }
  }
  // The theory holds only where the offers end in one deal, which outside options can prevent.
  const double share = rounded(nash_share(game.utility, limit->problem, limit->power).value);
  std::vector<Cell> last = section.rows.back();
  last[0] = "the limit";
  for (Cell& cell : std::span(last).subspan(1)) {
    if (cell == Cell(kNeverOffers)) continue;
    if (!std::holds_alternative<double>(cell)) return std::nullopt;
    cell = share;
  }
  section.rows.push_back(last);
  return section;
}

}  // namespace alea::exact

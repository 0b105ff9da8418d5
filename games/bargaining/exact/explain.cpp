// Offers and thresholds in tables.

#include <fmt/format.h>

#include <algorithm>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/bargaining.hpp"
#include "alea/exact/games/bargaining/mistakes.hpp"
#include "alea/exact/games/bargaining/threshold.hpp"

namespace alea::exact {
namespace {

// Long talks are shown by their first rounds, and their last when there is a deadline.
constexpr int kFirstRounds = 12;
constexpr int kLastRounds = 4;

std::vector<Cell> round_row(const Negotiators& policies, int round, int proposer) {
  const int responder = 1 - proposer;
  EveryCourse offer_luck;
  EveryCourse reply_luck;
  const double demand = policies.seats[proposer].offer({proposer, round}, offer_luck);
  const Reply reply = policies.seats[responder].respond({responder, round, 1 - demand}, reply_luck);
  const bool offer_varies = offer_luck.one_in() > 1;
  const bool reply_varies = reply_luck.one_in() > 1;
  const Names replies = {"accepts", "refuses", "quits"};
  return {static_cast<double>(round + 1),
          fmt::format("seat {}", proposer + 1),
          offer_varies ? Cell("varies") : Cell(demand),
          offer_varies ? Cell("varies") : Cell(1 - demand),
          reply_varies ? Cell("varies")
                       : Cell(threshold_of(policies.seats[responder], responder, round)),
          offer_varies || reply_varies ? "may accept" : replies[static_cast<std::size_t>(reply)]};
}

Section offers_table(std::string title, const Economy& economy, const Negotiators& policies) {
  const auto& deadline = economy.game.rounds;
  const int steady = std::max(policies.seats[0].steady_from, policies.seats[1].steady_from);
  const bool repeats = !deadline && steady < Bargaining::kMostRounds;
  const int rounds = deadline.value_or(repeats ? steady + economy.period() : kFirstRounds);
  Section table{
      .title = std::move(title),
      .columns = {"round", "proposer", "asks", "offers", "responder's least", "responder"}};
  if (repeats)
    table.text = fmt::format("The last {} then repeat.", counted(economy.period(), "round"));
  if (repeats && economy.period() == 1) table.text = "The last round then repeats.";
  const int resumed = std::max(kFirstRounds, rounds - std::max(kLastRounds, economy.period()));
  if (resumed > kFirstRounds) {
    table.text += fmt::format("{}After round {}, the table goes on at round {}.",
                              table.text.empty() ? "" : " ", kFirstRounds, resumed + 1);
  }
  for (int round = 0; round < rounds; ++round) {
    if (round == kFirstRounds) round = resumed;
    for (const int proposer : economy.proposers(round)) {
      table.rows.push_back(round_row(policies, round, proposer));
    }
  }
  return table;
}

}  // namespace

Explanation explain(const Bargaining& game, const Setup& setup, const Negotiation& negotiation,
                    const Objective& objective) {
  const Economy economy(game);
  const auto in_equilibrium = [](const Strategy& strategy) {
    return strategy.kind == "equilibrium";
  };
  const std::string title = "The equilibrium, in each round that the talks might reach";
  if (std::ranges::all_of(setup.players, in_equilibrium)) {
    Section offers = offers_table(title, economy, negotiation);
    if (!objective.is_default && !is_own_payoff(objective, objective.seat)) {
      add_sentence(offers,
                   fmt::format("These are shares of the pie, and each seat plays for a high "
                               "payoff of its own. No mistakes are measured in {}, since {}.",
                               objective.metric.id(), kOnlyOwnPayoff));
    }
    return {offers};
  }

  Explanation sections = {
      offers_table(fmt::format("How {} and {} play", setup.players[0].name, setup.players[1].name),
                   economy, negotiation)};
  try {
    const Negotiator either =
        negotiator_of(std::make_shared<Equilibrium>(find_equilibrium(game, {})));
    sections.push_back(offers_table(title, economy, {{either, either}}));
  } catch (const InputError& error) {
    sections.push_back({"The equilibrium", fmt::format("Under these rules {}.", error.what())});
  }
  for (const int seat : {0, 1})
    sections.push_back(bargaining_mistakes(game, setup, negotiation, seat, objective));
  return sections;
}

}  // namespace alea::exact

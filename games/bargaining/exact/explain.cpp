// Offers and thresholds in tables.

#include <fmt/format.h>

#include <algorithm>

#include "exact/advice.hpp"
#include "exact/mistakes.hpp"
#include "games/bargaining/exact/best_response.hpp"
#include "games/bargaining/exact/convergence.hpp"
#include "games/bargaining/exact/credibility.hpp"
#include "games/bargaining/exact/exact.hpp"

namespace alea::exact {
namespace {

// Long talks are shown by their first rounds, and their last when there is a deadline.
constexpr int kFirstRounds = 12;
constexpr int kLastRounds = 4;

std::vector<Cell> round_row(const BargainingPolicies& policies, int round, int proposer) {
  const int responder = 1 - proposer;
  EnumeratingRng offer_rng;
  EnumeratingRng reply_rng;
  const double demand = policies.seats[proposer].offer({proposer, round}, offer_rng);
  const Reply reply = policies.seats[responder].respond({responder, round, 1 - demand}, reply_rng);
  const bool offer_varies = offer_rng.one_in() > 1;
  const bool reply_varies = reply_rng.one_in() > 1;
  const Names replies = {"accepts", "refuses", "quits"};
  return {static_cast<double>(round + 1),
          fmt::format("seat {}", proposer + 1),
          offer_varies ? Cell("varies") : Cell(demand),
          offer_varies ? Cell("varies") : Cell(1 - demand),
          reply_varies ? Cell("varies")
                       : Cell(threshold_of(policies.seats[responder], responder, round)),
          offer_varies || reply_varies ? "may accept" : replies[static_cast<std::size_t>(reply)]};
}

Section offers_table(std::string title, const BargainingModel& model,
                     const BargainingPolicies& policies) {
  const auto& deadline = model.game.rounds;
  const int stationary =
      std::max(policies.seats[0].stationary_from, policies.seats[1].stationary_from);
  const bool repeats = !deadline && stationary < Bargaining::kMostRounds;
  const int rounds = deadline.value_or(repeats ? stationary + model.period() : kFirstRounds);
  Section table{
      .title = std::move(title),
      .columns = {"round", "proposer", "asks", "offers", "responder's least", "responder"}};
  if (repeats)
    table.text = fmt::format("The last {} then repeat.", counted(model.period(), "round"));
  if (repeats && model.period() == 1) table.text = "The last round then repeats.";
  const int resumed = std::max(kFirstRounds, rounds - std::max(kLastRounds, model.period()));
  if (resumed > kFirstRounds) {
    table.text += fmt::format("{}After round {}, the table goes on at round {}.",
                              table.text.empty() ? "" : " ", kFirstRounds, resumed + 1);
  }
  for (int round = 0; round < rounds; ++round) {
    if (round == kFirstRounds) round = resumed;
    for (const int proposer : model.proposers(round)) {
      table.rows.push_back(round_row(policies, round, proposer));
    }
  }
  return table;
}

constexpr double kSmallestMistake = 1e-10;
constexpr double kNegligibleWeight = 1e-15;

class BargainingRegret {
 public:
  BargainingRegret(const Bargaining& game, const BargainingProfile& profile, int seat)
      : model_(game), profile_(profile), seat_(seat), best_(game, seat, profile.seats[1 - seat]) {}

  Section section(const std::string& title) {
    const Bargaining& game = model_.game;
    const ProfileEvaluation evaluation =
        evaluate_profile(game, profile_, game.measures().variables, {});
    for (double alive = 1; alive * discount_ > kNegligibleWeight && round_ != game.rounds;
         ++round_) {
      const std::vector<int> proposers = model_.proposers(round_);
      double refused = 0;
      for (const int proposer : proposers) {
        for (const auto& [share, chance] :
             demand_distribution(profile_.seats[proposer], {proposer, round_})) {
          refused +=
              add_offer(proposer, share, alive * chance / static_cast<double>(proposers.size()));
        }
      }
      alive = refused * model_.survival.value();
      discount_ *= game.discount[seat_];
    }
    return mistakes_.section(
        title, {fmt::format("payoff[{}]", seat_ + 1),
                evaluation.distributions.of[Bargaining::kFirstPayoff + seat_].mean.value(),
                best_.value()});
  }

 private:
  ReplyDistribution replies_to(int proposer, double demand) const {
    return reply_distribution(model_.game, profile_.seats[1 - proposer],
                              {1 - proposer, round_, 1 - demand});
  }

  // Returns the chance that this offer is made and refused, with no quitting.
  double add_offer(int proposer, double demand, double chance) {
    const ReplyDistribution odds = replies_to(proposer, demand);
    const std::string where = fmt::format("seat={} round={}", seat_ + 1, round_ + 1);
    if (proposer == seat_) {
      const double better = best_.best_demand(round_);
      add(chance,
          best_.value_of(replies_to(seat_, better), round_, better) -
              best_.value_of(odds, round_, demand),
          {where, fmt::format("ask {:.6g}", demand), fmt::format("ask {:.6g}", better)});
    } else {
      const double offered = 1 - demand;
      const Reply better = best_.best_reply(round_, offered);
      for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
        add(chance * odds[static_cast<std::size_t>(reply)],
            best_.value_of(better, round_, offered) - best_.value_of(reply, round_, offered),
            {fmt::format("{} offered={:.6g}", where, offered), to_string(reply),
             to_string(better)});
      }
    }
    return chance * odds[static_cast<std::size_t>(Reply::refuse)];
  }

  void add(double chance, double cost, const Mistakes::Words& words) {
    if (cost > kSmallestMistake * model_.pie[seat_].value())
      mistakes_.add(chance, discount_ * cost, [&] { return words; });
  }

  BargainingModel model_;
  const BargainingProfile& profile_;
  int seat_;
  BargainingBestResponse best_;
  int round_ = 0;
  double discount_ = 1;  // from this round back to the first
  Mistakes mistakes_;
};

// One seat's regret against the best response to the other.
Section bargaining_mistakes(const Bargaining& game, const Setup& setup,
                            const BargainingProfile& profile, int seat,
                            const Objective& objective) {
  const std::string title = mistakes_title(setup, seat);
  Section section =
      unless_too_large(title, [&] { return BargainingRegret(game, profile, seat).section(title); });
  if (!objective.is_default && !is_own_payoff(objective, seat)) {
    add_sentence(section, other_metric_sentence(fmt::format("payoff[{}]", seat + 1), objective,
                                                InputError(kOnlyOwnPayoff)));
  }
  return section;
}

}  // namespace

Explanation explain(const Bargaining& game, const Setup& setup, const BargainingProfile& profile,
                    const Objective& objective) {
  const BargainingModel model(game);
  const auto in_equilibrium = [](const Strategy& strategy) {
    return strategy.kind == "equilibrium";
  };
  const std::string title = "The equilibrium, in each round that the talks might reach";
  if (std::ranges::all_of(setup.players, in_equilibrium)) {
    Section offers = offers_table(title, model, profile);
    if (!objective.is_default && !is_own_payoff(objective, objective.seat)) {
      add_sentence(offers,
                   fmt::format("These are shares of the pie, and each seat plays for a high "
                               "payoff of its own. No mistakes are measured in {}, since {}.",
                               objective.metric.id(), kOnlyOwnPayoff));
    }
    Explanation sections = {offers,
                            {kCredibilityTitle,
                             "These strategies are a subgame-perfect equilibrium, and so a Nash "
                             "equilibrium too: every threat in them is credible."}};
    if (auto limit = convergence(game)) sections.push_back(*std::move(limit));
    return sections;
  }

  Explanation sections = {
      offers_table(fmt::format("How {} and {} play", setup.players[0].name, setup.players[1].name),
                   model, profile),
      unless_too_large(kCredibilityTitle, [&] { return credibility(game, profile); })};
  try {
    const BargainingPolicy either =
        policy_of(std::make_shared<Equilibrium>(find_equilibrium(game, {})));
    sections.push_back(offers_table(title, model, {{either, either}}));
  } catch (const InputError& error) {
    sections.push_back({"The equilibrium", fmt::format("Under these rules {}.", error.what())});
  }
  for (const int seat : {0, 1})
    sections.push_back(bargaining_mistakes(game, setup, profile, seat, objective));
  return sections;
}

}  // namespace alea::exact

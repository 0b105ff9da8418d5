#include "alea/exact/games/bargaining/mistakes.hpp"

#include <fmt/format.h>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/bargaining/response.hpp"
#include "alea/exact/mistakes.hpp"

namespace alea::exact {
namespace {

constexpr double kSmallestMistake = 1e-10;
constexpr double kFadedAway = 1e-15;

class TalksAudit {
 public:
  TalksAudit(const Bargaining& game, const Negotiation& negotiation, int seat)
      : economy_(game),
        negotiation_(negotiation),
        seat_(seat),
        best_(game, seat, negotiation.seats[1 - seat]) {}

  Section section(const std::string& title) {
    const Bargaining& game = economy_.game;
    const Talks talks = follow_talks(game, negotiation_, game.measures().variables, {});
    for (double alive = 1; alive * worth_ > kFadedAway && round_ != game.rounds; ++round_) {
      const std::vector<int> proposers = economy_.proposers(round_);
      double refused = 0;
      for (const int proposer : proposers) {
        for (const auto& [share, chance] :
             demand_odds(negotiation_.seats[proposer], {proposer, round_})) {
          refused += audit(proposer, share, alive * chance / static_cast<double>(proposers.size()));
        }
      }
      alive = refused * economy_.survival.value();
      worth_ *= game.discount[seat_];
    }
    return mistakes_.section(
        title, {fmt::format("payoff[{}]", seat_ + 1),
                talks.laws.of[Bargaining::kFirstPayoff + seat_].mean.value(), best_.worth()});
  }

 private:
  ReplyOdds replies_to(int proposer, double demand) const {
    return reply_odds(economy_.game, negotiation_.seats[1 - proposer],
                      {1 - proposer, round_, 1 - demand});
  }

  // Returns the chance of getting here and of a plain refusal.
  double audit(int proposer, double demand, double chance) {
    const ReplyOdds odds = replies_to(proposer, demand);
    const std::string where = fmt::format("seat={} round={}", seat_ + 1, round_ + 1);
    if (proposer == seat_) {
      const double better = best_.best_demand(round_);
      add(chance,
          best_.worth_of(replies_to(seat_, better), round_, better) -
              best_.worth_of(odds, round_, demand),
          {where, fmt::format("ask {:.6g}", demand), fmt::format("ask {:.6g}", better)});
    } else {
      const double offered = 1 - demand;
      const Reply better = best_.best_reply(round_, offered);
      for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
        add(chance * odds[static_cast<std::size_t>(reply)],
            best_.worth_of(better, round_, offered) - best_.worth_of(reply, round_, offered),
            {fmt::format("{} offered={:.6g}", where, offered), to_string(reply),
             to_string(better)});
      }
    }
    return chance * odds[static_cast<std::size_t>(Reply::refuse)];
  }

  void add(double chance, double cost, const Mistakes::Words& words) {
    if (cost > kSmallestMistake) mistakes_.add(chance, worth_ * cost, [&] { return words; });
  }

  Economy economy_;
  const Negotiation& negotiation_;
  int seat_;
  Response best_;
  int round_ = 0;
  double worth_ = 1;  // of a payoff in this round, in the first round's terms
  Mistakes mistakes_;
};

}  // namespace

Section bargaining_mistakes(const Bargaining& game, const Setup& setup,
                            const Negotiation& negotiation, int seat, const Objective& objective) {
  const std::string title = mistakes_title(setup, seat);
  Section section =
      unless_too_large(title, [&] { return TalksAudit(game, negotiation, seat).section(title); });
  if (!objective.is_default && !is_own_payoff(objective, seat)) {
    add_sentence(section, other_metric_sentence(fmt::format("payoff[{}]", seat + 1), objective,
                                                InputError(kOnlyOwnPayoff)));
  }
  return section;
}

}  // namespace alea::exact

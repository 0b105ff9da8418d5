// What each move in one round is worth.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "alea/exact/games/bargaining.hpp"
#include "alea/exact/games/bargaining/response.hpp"
#include "alea/exact/games/bargaining/threshold.hpp"
#include "alea/exact/mistakes.hpp"

namespace alea::exact {
namespace {

constexpr int kDemandsTried = 20;

struct Move {
  std::string name;
  double payoff;
  double chance;  // that the strategy makes it
};

// What one seat's moves in one round are worth to it, in that round's terms.
class Adviser {
 public:
  Adviser(const Bargaining& game, const Negotiation& negotiation, int seat, int round)
      : economy_(game), policies_(negotiation), seat_(seat), round_(round) {
    const double outside = economy_.outside[seat].value();
    refusal_ = outside;
    if (economy_.is_last(round)) return;
    const Talks later = follow_talks(game, negotiation, game.measures().variables, {}, round + 1);
    const double payoff = later.laws.of[Bargaining::kFirstPayoff + seat].mean.value();
    refusal_ = std::lerp(game.discount[seat] * payoff, outside, economy_.breakdown.value());
  }

  std::vector<Move> replies(double offered) const {
    const auto odds = odds_of(seat_, offered);
    const auto move = [&](const char* name, Reply reply) {
      return Move{name, payoff_of(reply, offered), odds[static_cast<std::size_t>(reply)]};
    };
    std::vector<Move> moves = {move("accept", Reply::accept), move("refuse", Reply::refuse)};
    if (economy_.game.may_quit[seat_]) moves.push_back(move("quit", Reply::quit));
    return moves;
  }

  // Round demands, the strategy's own, and the most that the other seat would accept.
  std::vector<Move> demands() const {
    std::map<double, double> own;
    for (const Demand& demand : demand_odds(policies_.seats[seat_], {seat_, round_}))
      own[demand.share] += demand.chance;
    std::set<double> all;
    for (const auto& [demand, chance] : own) all.insert(demand);
    const auto add = [&](double demand) {
      const auto same = [&](double other) { return std::abs(other - demand) < 2 * kDigit; };
      if (std::ranges::none_of(all, same)) all.insert(demand);
    };
    for (int i = 0; i <= kDemandsTried; ++i) add(i / double{kDemandsTried});
    add(std::max(0.0, 1 - threshold_of(policies_.seats[1 - seat_], 1 - seat_, round_) - kDigit));

    std::vector<Move> moves;
    for (const double demand : all) {
      const auto odds = odds_of(1 - seat_, 1 - demand);
      double payoff = 0;
      for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
        payoff += odds[static_cast<std::size_t>(reply)] * payoff_of(reply, demand);
      }
      moves.push_back({fmt::format("ask {:.6g}", demand), payoff, own[demand]});
    }
    return moves;
  }

 private:
  ReplyOdds odds_of(int responder, double offered) const {
    return reply_odds(economy_.game, policies_.seats[responder], {responder, round_, offered});
  }

  double payoff_of(Reply reply, double share) const {
    if (reply == Reply::accept) return economy_.utility(seat_, Number::floating(share)).value();
    return reply == Reply::quit ? economy_.outside[seat_].value() : refusal_;
  }

  Economy economy_;
  const Negotiators& policies_;
  int seat_;
  int round_;
  double refusal_;
};

int seat_to_move(const Economy& economy, const Settings& at, int round) {
  if (economy.game.rounds.value_or(round + 1) <= round) {
    at.refuse("round", fmt::format("'round' must be from 1 to {}; found {}",
                                   economy.game.rounds.value_or(0), round + 1));
  }
  if (at.has("rounds") && economy.game.rounds != at.whole("rounds")) {
    at.refuse("rounds", fmt::format("the rules have another deadline; change it with --set "
                                    "rules.rounds={}",
                                    at.whole("rounds")));
  }
  const std::vector<int> proposers = economy.proposers(round);
  if (proposers.size() > 1) {
    if (!at.has("seat")) at.refuse("seat", "a coin decides who offers; give the 'seat' to choose");
    return at.whole("seat") - 1;
  }
  const int seat = at.has("offered") ? 1 - proposers[0] : proposers[0];
  if (at.has("seat") && at.whole("seat") != seat + 1) {
    at.refuse("seat",
              fmt::format("seat {} offers in round {}; give 'offered' only for the other seat",
                          proposers[0] + 1, round + 1));
  }
  return seat;
}

}  // namespace

Explanation advise(const Bargaining& game, const Setup& setup, const Negotiation& negotiation,
                   const Settings& at) {
  const int round = at.whole("round") - 1;
  const int seat = seat_to_move(Economy(game), at, round);
  const Adviser adviser(game, negotiation, seat, round);
  const bool responds = at.has("offered");
  std::vector<Move> moves = responds ? adviser.replies(at.real("offered")) : adviser.demands();
  std::ranges::stable_sort(moves, std::greater(),
                           [](const Move& move) { return rounded(move.payoff); });

  Section section{
      .title = fmt::format(
          "Seat {} in round {}, {}", seat + 1, round + 1,
          responds ? fmt::format("offered {:.6g}", at.real("offered")) : "about to offer"),
      .text = "Payoffs are in this round's terms, with both strategies playing on as they do.",
      .columns = {"move", "payoff", setup.players[seat].name + " plays it"}};
  for (const Move& move : moves)
    section.rows.push_back({move.name, move.payoff, how_often(move.chance)});
  return {section};
}

}  // namespace alea::exact

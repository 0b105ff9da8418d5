// What each move in one round is worth.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/bargaining.hpp"
#include "alea/exact/games/bargaining/mistakes.hpp"
#include "alea/exact/games/bargaining/move_values.hpp"
#include "alea/exact/games/bargaining/response.hpp"
#include "alea/exact/games/bargaining/threshold.hpp"
#include "alea/exact/mistakes.hpp"

namespace alea::exact {
namespace {

constexpr int kDemandsTried = 20;

// A move, with the chances of the replies that then settle the round.
struct Move {
  std::string name;
  double share;  // the mover's, if there is a deal
  ReplyOdds replies;
  double chance;  // that the strategy makes it
};

std::vector<Move> replies_to(double offered, const Bargaining& game, const Negotiator& own,
                             int seat, int round) {
  const ReplyOdds odds = reply_odds(game, own, {seat, round, offered});
  std::vector<Move> moves;
  for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
    if (reply == Reply::quit && !game.may_quit[seat]) continue;
    const auto place = static_cast<std::size_t>(reply);
    moves.push_back({to_string(reply), offered, {}, odds[place]});
    moves.back().replies[place] = 1;
  }
  return moves;
}

// Round demands, the strategy's own, and the most that the other seat would accept.
std::vector<Move> demands_in(const Bargaining& game, const Negotiators& policies, int seat,
                             int round) {
  const Negotiator& other = policies.seats[1 - seat];
  std::map<double, double> own;
  for (const Demand& demand : demand_odds(policies.seats[seat], {seat, round}))
    own[demand.share] += demand.chance;
  std::set<double> all;
  for (const auto& [demand, chance] : own) all.insert(demand);
  const auto add = [&](double demand) {
    const auto same = [&](double known) { return std::abs(known - demand) < 2 * kDigit; };
    if (std::ranges::none_of(all, same)) all.insert(demand);
  };
  for (int i = 0; i <= kDemandsTried; ++i) add(i / double{kDemandsTried});
  add(std::max(0.0, 1 - threshold_of(other, 1 - seat, round) - kDigit));

  std::vector<Move> moves;
  moves.reserve(all.size());
  for (const double demand : all) {
    moves.push_back({fmt::format("ask {:.6g}", demand), demand,
                     reply_odds(game, other, {1 - seat, round, 1 - demand}), own[demand]});
  }
  return moves;
}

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
                   const Settings& at, const Objective& objective) {
  const int round = at.whole("round") - 1;
  const int seat = seat_to_move(Economy(game), at, round);
  const bool responds = at.has("offered");
  std::vector<Move> moves =
      responds ? replies_to(at.real("offered"), game, negotiation.seats[seat], seat, round)
               : demands_in(game, negotiation, seat, round);
  const MoveValues values(game, negotiation, seat, round, objective.metric);
  const auto payoff_of = [&](const Move& move) { return values.payoff(move.share, move.replies); };
  std::ranges::stable_sort(moves, std::greater(),
                           [&](const Move& move) { return rounded(payoff_of(move)); });
  const auto for_each_move = [&](const auto& value_of) {
    std::vector<Cell> cells(moves.size());
    std::ranges::transform(moves, cells.begin(), value_of);
    return cells;
  };

  Section section{
      .title = fmt::format(
          "Seat {} in round {}, {}", seat + 1, round + 1,
          responds ? fmt::format("offered {:.6g}", at.real("offered")) : "about to offer"),
      .text = fmt::format("Payoffs are in this round's terms. The payoff is seat {0}'s, with both "
                          "strategies playing on as they do, and then with seat {0}'s best play "
                          "against {1}.",
                          seat + 1, setup.players[1 - seat].name),
      .columns = {"move", "payoff", setup.players[seat].name + " plays it"}};
  if (values.may_never_end())
    add_sentence(section, "After a refusal the talks may never end, which pays nothing.");
  for (const Move& move : moves)
    section.rows.push_back({move.name, payoff_of(move), how_often(move.chance)});

  const OptionValues best = [&] {
    const Response response = response_from(round, game, seat, negotiation.seats[1 - seat]);
    return for_each_move(
        [&](const Move& move) { return response.worth_of(move.replies, 0, move.share); });
  };
  add_best_play(section, "payoff", best);
  if (objective.is_default) return {section};
  Objective for_mover = objective;  // the seats are not opposed
  for_mover.seat = seat;
  add_objective(section, for_mover, seat,
                is_own_payoff(objective, seat) ? best : BestValues(kOnlyOwnPayoff), [&] {
                  return for_each_move(
                      [&](const Move& move) { return values.in_metric(move.share, move.replies); });
                });
  return {section};
}

}  // namespace alea::exact

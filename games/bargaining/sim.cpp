#include "games/bargaining/sim.hpp"

#include <fmt/format.h>

#include <cmath>

namespace alea::sim {
namespace {

// A step is one offer, its reply, and the chance of a breakdown.
class BargainingRules {
 public:
  enum Status : int { kTalking, kAgreed, kNoDeal };

  struct State {
    Status status = kTalking;
    int offers = 0;
    std::array<std::int64_t, 2> payoffs{};
    std::array<std::int64_t, 2> shares{};
  };

  BargainingRules(Bargaining game, BargainingPolicies policies)
      : game_(std::move(game)), policies_(std::move(policies)) {}

  std::uint32_t draw_width() const {
    return (game_.order.empty() ? coin_.total_weight() : 1) * game_.breakdown.total_weight();
  }
  static State start() { return {}; }
  static bool over(const State& state) { return state.status != kTalking; }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    const int round = state.offers++;
    const int proposer =
        game_.order.empty() ? dice.roll(coin_) - 1 : game_.order[round % game_.order.size()];
    const int responder = 1 - proposer;
    const double demand = policies_.seats[proposer].offer({proposer, round}, dice.rng());
    const Reply reply =
        policies_.seats[responder].respond({responder, round, 1 - demand}, dice.rng());
    std::array<double, 2> shares{};
    shares[proposer] = demand;
    shares[responder] = 1 - demand;
    sink.say([&] { return offer_words(round, proposer, shares, reply); });

    if (reply == Reply::accept) {
      settle(state, kAgreed, shares);
    } else if (reply == Reply::quit && game_.may_quit[responder]) {
      settle(state, kNoDeal, game_.outside);
    } else if (state.offers == game_.rounds) {
      sink.say([] { return "That was the last offer."; });
      settle(state, kNoDeal, game_.outside);
    } else if (can_break_down() && dice.roll(game_.breakdown) == Bargaining::kTalksBreakDown) {
      sink.say([] { return "The talks break down."; });
      settle(state, kNoDeal, game_.outside);
    }
  }

  template <class Sink>
  static void finish(const State& state, Sink& sink) {
    sink.add(Bargaining::kFirstPayoff, state.payoffs[0]);
    sink.add(Bargaining::kSecondPayoff, state.payoffs[1]);
    sink.add(Bargaining::kAgreed, state.status == kAgreed ? 1 : 0);
    sink.add(Bargaining::kRounds, state.offers);
    sink.add(Bargaining::kFirstShare, state.shares[0]);
    sink.add(Bargaining::kSecondShare, state.shares[1]);
  }

 private:
  bool can_break_down() const { return game_.breakdown.weight(Bargaining::kTalksBreakDown) > 0; }

  void settle(State& state, Status status, const std::array<double, 2>& shares) const {
    state.status = status;
    for (std::size_t seat = 0; seat < shares.size(); ++seat) {
      state.shares[seat] = status == kAgreed ? std::llround(shares[seat] / kFixedPointUnit) : 0;
      const int delays = state.offers - 1;
      const double worth =
          std::pow(game_.discount[seat], delays) * game_.utility[seat](shares[seat]);
      state.payoffs[seat] = std::llround((worth - costs(seat, delays)) / payoff_units_[seat]);
    }
  }

  // A geometric series, in a form that stays accurate for a discount near 1.
  double costs(std::size_t seat, int delays) const {
    const double cost = game_.delay_cost[seat];
    const double discount = game_.discount[seat];
    if (cost == 0 || delays == 0 || discount == 1) return cost * delays;
    return cost * std::expm1(delays * std::log(discount)) / (discount - 1);
  }

  std::string offer_words(int round, int proposer, const std::array<double, 2>& shares,
                          Reply reply) const {
    std::string price;
    if (const auto& range = game_.range) {
      price = fmt::format(", a price of {:.8g}", std::lerp((*range)[0], (*range)[1], shares[0]));
    }
    constexpr std::array<const char*, 3> kReplies = {"accepts", "refuses", "refuses and quits"};
    return fmt::format("Round {}: seat {} asks {:.4g} and offers {:.4g}{}. Seat {} {}.", round + 1,
                       proposer + 1, shares[proposer], shares[1 - proposer], price, 2 - proposer,
                       kReplies[static_cast<std::size_t>(reply)]);
  }

  Bargaining game_;
  BargainingPolicies policies_;
  Die coin_{2};
  std::array<double, 2> payoff_units_ = {game_.payoff_variable(0).unit,
                                         game_.payoff_variable(1).unit};
};

}  // namespace

std::unique_ptr<Simulator> simulator(const Bargaining& game, const BargainingPolicies& policies,
                                     const Measures& measures) {
  return make_simulator(BargainingRules(game, policies), measures);
}

}  // namespace alea::sim

#include "alea/exact/games/monopoly/earnings.hpp"

#include "alea/exact/evaluate.hpp"

namespace alea::exact {
namespace {

constexpr int kMeanRoll = 7;

}  // namespace

// Two more variables for each deed count the multiples of its printed rent that an arrival pays,
// and the sums that a card sets in place of that.
Earnings::Earnings(const monopoly::Deeds& deeds, bool leaves_jail) : deeds_(deeds) {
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
  for (int square = 0; square <= deeds.board.in_jail(); ++square) {
    shares_.push_back(
        (rates[MonopolyTurns::kLandings + square] / rates[MonopolyTurns::kRolls]).value());
  }
  for (int deed = 0; deed < deeds.size(); ++deed) {
    footfall_.push_back(rates[multiples + deed].value());
    rents_set_by_cards_.push_back(rates[sums + deed].value());
  }
}

double Earnings::rent(int deed, const monopoly::Stage& stage) const {
  const monopoly::Deed& own = deeds_[deed];
  Money printed = own.rents[own.type == SquareType::street ? stage.level : stage.held - 1];
  const bool bare_set = stage.level == 0 && stage.held == monopoly::size_of(own.peers);
  if (own.type == SquareType::street && bare_set) printed *= 2;
  return (footfall_[deed] * static_cast<double>(printed)) + rents_set_by_cards_[deed];
}

double Earnings::cost(int deed, const monopoly::Stage& stage) const {
  return static_cast<double>(deeds_[deed].price + (stage.level * deeds_[deed].house_cost));
}

}  // namespace alea::exact

#include "games/custom/learned/rewards.hpp"

#include <fmt/format.h>

namespace alea::learning {

Rewards::Rewards(const CustomGame& game)
    : scores_(game.scores), is_win_(scores_.reward_metric()->name == kWinMetric) {
  const CustomMetric& metric = *scores_.reward_metric();
  for (int decimal = 0; decimal < metric.decimals; ++decimal) unit_ /= 10;
  variables_.reserve(scores_.seats());
  for (int seat = 0; seat < scores_.seats(); ++seat)
    variables_.push_back(scores_.variable(metric, metric.by_seat ? seat : 0));
}

// Of two seats, the second plays against a metric that they have in common.
double Rewards::sign_of(int seat) const {
  if (is_win_) return 1;
  const CustomMetric& metric = *scores_.reward_metric();
  const bool is_opposed = scores_.seats() == 2 && seat == 1 && !metric.by_seat;
  return (metric.better == Better::lower) != is_opposed ? -1 : 1;
}

double Rewards::of(const Record& record, bool ends, int seat) const {
  if (is_win_ && !ends) return 0;
  std::int64_t amount = amount_of(record, variables_[seat]);
  if (is_win_) {
    if (amount == 0 && scores_.seats() > 1) return 1.0 / scores_.seats();
    return amount == seat + 1 ? 1 : 0;
  }
  if (scores_.seats() == 2 && variables_[0] != variables_[1])
    amount -= amount_of(record, variables_[1 - seat]);
  return sign_of(seat) * static_cast<double>(amount) * unit_;
}

std::string Rewards::name(int seat) const {
  if (scores_.seats() <= 2) return scores_.reward_name(seat);
  if (is_win_) return fmt::format("win[{}] + draw/{}", seat + 1, scores_.seats());
  const CustomMetric& metric = *scores_.reward_metric();
  return metric.by_seat ? fmt::format("{}[{}]", metric.name, seat + 1) : metric.name;
}

}  // namespace alea::learning

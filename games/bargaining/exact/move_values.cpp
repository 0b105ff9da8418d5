#include "alea/exact/games/bargaining/move_values.hpp"

#include <cmath>

namespace alea::exact {

MoveValues::MoveValues(const Bargaining& game, const Negotiation& negotiation, int seat, int round,
                       Metric metric)
    : economy_(game),
      seat_(seat),
      round_(round),
      metric_(std::move(metric)),
      refusal_(ending(std::nullopt)) {
  if (economy_.is_last(round)) return;
  const Measures measures =
      Measures{.variables = game.measures().variables, .metrics = {metric_}}.settled();
  const Talks talks = follow_talks(game, negotiation, measures.variables, {}, round + 1);
  endless_ = talks.endless;

  Means later{};
  for (std::size_t v = 0; v < kChance; ++v) later[v] = talks.laws.of[v].mean.value();
  for (const int each : {0, 1}) later[Bargaining::kFirstPayoff + each] *= game.discount[each];
  const std::vector<Number>& chances = talks.laws.of[metric_.variable].histogram;
  for (std::size_t bin = 0; bin < chances.size(); ++bin)
    later[kChance] += metric_.counts(bin) ? chances[bin].value() : 0;
  for (std::size_t v = 0; v < later.size(); ++v)
    refusal_[v] = std::lerp(later[v], refusal_[v], economy_.breakdown.value());
}

MoveValues::Means MoveValues::ending(std::optional<double> share) const {
  Means means{};
  for (const int each : {0, 1}) {
    const double own = each == seat_ ? share.value_or(0) : 1 - share.value_or(1);
    means[Bargaining::kFirstShare + each] = own;
    means[Bargaining::kFirstPayoff + each] =
        (share ? economy_.utility(each, Number::floating(own)) : economy_.outside[each]).value();
  }
  means[Bargaining::kAgreed] = share ? 1 : 0;
  means[Bargaining::kRounds] = round_ + 1;
  means[kChance] = metric_.counts(static_cast<std::size_t>(means[metric_.variable])) ? 1 : 0;
  return means;
}

MoveValues::Means MoveValues::after(double share, const ReplyOdds& replies) const {
  const std::array<Means, 3> by_reply = {ending(share), refusal_, ending(std::nullopt)};
  Means means{};
  for (std::size_t reply = 0; reply < replies.size(); ++reply) {
    for (std::size_t v = 0; v < means.size(); ++v) means[v] += replies[reply] * by_reply[reply][v];
  }
  return means;
}

double MoveValues::payoff(double share, const ReplyOdds& replies) const {
  return after(share, replies)[Bargaining::kFirstPayoff + seat_];
}

Cell MoveValues::in_metric(double share, const ReplyOdds& replies) const {
  const bool goes_on = replies[static_cast<std::size_t>(Reply::refuse)] > 0;
  if (metric_.variable == Bargaining::kRounds && endless_ && goes_on) return "may never end";
  const Means means = after(share, replies);
  if (metric_.kind == MetricKind::chance) return means[kChance];
  const double per = metric_.kind == MetricKind::ratio ? means[Bargaining::kAgreed] : 1;
  if (per == 0) return "no deal";
  return metric_.offset + (metric_.scale * means[metric_.variable] / per);
}

}  // namespace alea::exact

#include "games/custom/learned/self_play.hpp"

#include <numeric>
#include <optional>
#include <ranges>

namespace alea::learning {

int Chooser::choose(const Question& question, TrainingRng& rng) {
  network_.evaluate(weights_, lookahead_, question, values_);
  const std::vector<OptionValue>& options = values_.options;
  int taken = best_option(options);
  expected_value_ = options[taken].value();
  if (behaviour_.temperature > 0) {
    softmax(options, behaviour_.temperature, chances_);
    const double total = std::accumulate(chances_.begin(), chances_.end(), 0.0);
    expected_value_ = 0;
    double left = rng.fraction() * total;
    for (int option = 0; option < std::ssize(options); ++option) {
      expected_value_ += chances_[option] / total * options[option].value();
      if (left >= 0 && left < chances_[option]) taken = option;
      left -= chances_[option];
    }
  }
  const bool explores = behaviour_.exploration > 0 && rng.fraction() < behaviour_.exploration;
  return explores ? rng.below(static_cast<int>(options.size())) : taken;
}

void SelfPlay::start() {
  decisions_.clear();
  examples_.inputs.resize(inputs_kept_);
}

int SelfPlay::choose(const Question& question, const Episode& so_far, TrainingRng& rng) {
  const int taken = chooser_.choose(question, rng);
  const OptionValue& option = chooser_.values().options[taken];
  double before = so_far.totals[question.seat];
  if (lookahead_.has_secrets())
    before += lookahead_.rewards().of(question.so_far.recorded, false, question.seat);

  std::vector<Term>& inputs = examples_.inputs;
  const auto begin = static_cast<std::uint32_t>(inputs.size());
  const std::span<const Term> own = chooser_.values().inputs_of(option);
  inputs.insert(inputs.end(), own.begin(), own.end());
  decisions_.push_back({{begin, static_cast<std::uint32_t>(inputs.size()), option.head, 0},
                        before + option.reward,
                        before + option.value(),
                        before + chooser_.expected_value()});
  return taken;
}

// A game that was cut has no result, so each seat's last choice stands at its estimate.
void SelfPlay::finish(const Episode& episode) {
  constexpr double kLambda = 0.6;
  std::vector<std::optional<double>> returns(episode.totals.size());
  if (!episode.is_cut) returns.assign(episode.totals.begin(), episode.totals.end());
  for (std::size_t i = decisions_.size(); i-- > 0;) {
    Decision& decision = decisions_[i];
    std::optional<double>& later = returns[decision.example.head.seat];
    if (later && decision.example.end > decision.example.begin) {
      decision.example.target = static_cast<float>(*later - decision.so_far);
      examples_.examples.push_back(decision.example);
    }
    later = decision.expected + (kLambda * (later.value_or(decision.taken) - decision.taken));
  }
  inputs_kept_ = examples_.inputs.size();
}

}  // namespace alea::learning

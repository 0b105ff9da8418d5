#include "games/custom/learned/player.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace alea::learning {

Player::Player(std::shared_ptr<const Lookahead> lookahead, int seats, Trained trained)
    : lookahead_(std::move(lookahead)),
      trained_(std::move(trained)),
      network_(trained_.survey, seats, trained_.scale) {
  for (const Row& row : trained_.weights)
    digest_.add_all(std::bit_cast<std::array<std::uint32_t, kHiddenUnits>>(row));
  digest_.add(std::bit_cast<std::uint64_t>(trained_.temperature));
}

int Player::choose(const Question& question, Rng& rng) const {
  if (question.options.count == 1) return 0;
  thread_local OptionValues values;
  network_.evaluate(trained_.weights, *lookahead_, question, values);
  if (trained_.temperature == 0) return best_option(values.options);

  thread_local std::vector<double> weights;
  softmax(values.options, trained_.temperature, weights);
  if (std::ranges::count(weights, 0) == std::ssize(weights) - 1) return best_option(values.options);
  return rng.pick_for_script(Weights(weights));
}

std::vector<Player::Opinion> Player::opinions(const Question& question) const {
  OptionValues values;
  network_.evaluate(trained_.weights, *lookahead_, question, values);
  std::vector<double> weights(values.options.size());
  weights[best_option(values.options)] = 1;
  if (trained_.temperature > 0) softmax(values.options, trained_.temperature, weights);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const double before =
      lookahead_->has_secrets() ? 0 : rewards().of(question.so_far.recorded, false, question.seat);

  std::vector<Opinion> opinions(weights.size());
  for (std::size_t i = 0; i < opinions.size(); ++i)
    opinions[i] = {rewards().shown(values.options[i].value() - before, question.seat),
                   weights[i] / total};
  return opinions;
}

}  // namespace alea::learning

#include "exact/sequence_form.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

namespace alea::exact {
namespace {

std::span<double> options_in(const InformationSet& set, std::vector<double>& by_sequence) {
  return std::span(by_sequence).subspan(set.first, set.options);
}

void normalise(std::span<double> chances) {
  const double total = std::accumulate(chances.begin(), chances.end(), 0.0);
  if (total == 0) {
    chances[0] = 1;
    return;
  }
  for (double& chance : chances) chance /= total;
}

}  // namespace

RealisationPlan plan_of(const Treeplex& player, const Behaviour& behaviour) {
  RealisationPlan plan = behaviour;
  plan[0] = 1;
  for (const InformationSet& set : player.sets) {
    for (double& chance : options_in(set, plan)) chance *= plan[set.parent];
  }
  return plan;
}

Behaviour behaviour_of(const Treeplex& player, const RealisationPlan& plan) {
  Behaviour behaviour = plan;
  behaviour[0] = 1;
  for (double& chance : behaviour) chance = std::max(chance, 0.0);
  for (const InformationSet& set : player.sets) normalise(options_in(set, behaviour));
  return behaviour;
}

Behaviour without_rare_options(const Treeplex& player, Behaviour behaviour, double least) {
  for (const InformationSet& set : player.sets) {
    const std::span<double> chances = options_in(set, behaviour);
    const double kept = std::min(least, std::ranges::max(chances));
    std::ranges::replace_if(chances, [&](double chance) { return chance < kept; }, 0.0);
    normalise(chances);
  }
  return behaviour;
}

Response best_response(const SequenceForm& game, int player, const Behaviour& other) {
  // Rounding must not pick among options that are worth the same.
  constexpr double kSame = 1e-13;
  const Treeplex& own = game.players[player];
  const RealisationPlan plan = plan_of(game.players[1 - player], other);
  Response response = {Behaviour(own.sequences), std::vector<double>(own.sequences)};
  std::vector<double>& values = response.values;
  for (const auto& [sequences, amount] : game.payoffs)
    values[sequences[player]] += amount * plan[sequences[1 - player]];

  const double sign = player == 0 ? 1 : -1;
  for (std::size_t at = own.sets.size(); at-- > 0;) {
    const InformationSet& set = own.sets[at];
    const std::span<const double> options = options_in(set, values);
    const double best = player == 0 ? std::ranges::max(options) : std::ranges::min(options);
    const auto first = std::ranges::find_if(
        options, [&](double value) { return sign * (best - value) <= kSame * std::abs(best); });
    response.behaviour[set.first + (first - options.begin())] = 1;
    values[set.parent] += best;
  }
  return response;
}

double guarantee_of(const SequenceForm& game, int player, const Behaviour& own) {
  return best_response(game, 1 - player, own).values[0];
}

bool Profile::improve(const SequenceForm& game, int player, Behaviour behaviour, double slack) {
  const double guarantee = guarantee_of(game, player, behaviour);
  const double loss = player == 0 ? guarantees[0] - guarantee : guarantee - guarantees[1];
  if (loss > slack && !behaviours[player].empty()) return false;
  behaviours[player] = std::move(behaviour);
  guarantees[player] = guarantee;
  return true;
}

}  // namespace alea::exact

#include "exact/discounted_cfr.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"

namespace alea::exact {
namespace {

constexpr std::uint32_t kPayoffsInAPart = 16'384;
constexpr std::uint32_t kSequencesInAPart = 2048;

std::vector<std::vector<InformationSet>> subtrees_of(const Treeplex& player) {
  std::vector<std::uint32_t> root_of(player.sequences);
  std::vector<std::uint32_t> sizes;
  for (const InformationSet& set : player.sets) {
    if (set.parent == 0) sizes.push_back(0);
    const auto root =
        set.parent == 0 ? static_cast<std::uint32_t>(sizes.size() - 1) : root_of[set.parent];
    std::fill_n(root_of.begin() + set.first, set.options, root);
    sizes[root] += set.options;
  }
  std::vector<std::size_t> part_of(sizes.size());
  std::size_t parts = 0;
  for (std::size_t root = 0, room = 0; root < sizes.size(); ++root) {
    if (room == 0) {
      ++parts;
      room = kSequencesInAPart;
    }
    room -= std::min<std::size_t>(room, sizes[root]);
    part_of[root] = parts - 1;
  }
  std::vector<std::vector<InformationSet>> subtrees(parts);
  for (const InformationSet& set : player.sets)
    subtrees[part_of[root_of[set.first]]].push_back(set);
  return subtrees;
}

Behaviour uniform_behaviour(const Treeplex& player) {
  return behaviour_of(player, RealisationPlan(player.sequences, 1));
}

}  // namespace

DiscountedCfr::Player::Player(const SequenceForm& game, int player)
    : row_starts(game.players[player].sequences + 1),
      columns(game.payoffs.size()),
      amounts(game.payoffs.size()),
      row_parts{0},
      subtrees(subtrees_of(game.players[player])),
      values(game.players[player].sequences),
      regrets(values.size()),
      behaviour(uniform_behaviour(game.players[player])),
      plan(plan_of(game.players[player], behaviour)),
      average(plan) {
  for (const auto& payoff : game.payoffs) ++row_starts[payoff.sequences[player] + 1];
  std::partial_sum(row_starts.begin(), row_starts.end(), row_starts.begin());
  std::vector<std::uint32_t> next = row_starts;
  for (const auto& [sequences, amount] : game.payoffs) {
    const std::uint32_t at = next[sequences[player]]++;
    columns[at] = sequences[1 - player];
    amounts[at] = player == 0 ? amount : -amount;
  }
  for (std::uint32_t row = 1; row <= values.size(); ++row) {
    if (row == values.size() || row_starts[row] - row_starts[row_parts.back()] >= kPayoffsInAPart)
      row_parts.push_back(row);
  }
}

void DiscountedCfr::Player::find_values(const RealisationPlan& other, std::size_t part) {
  for (std::uint32_t row = row_parts[part]; row < row_parts[part + 1]; ++row) {
    double value = 0;
    for (std::uint32_t at = row_starts[row]; at < row_starts[row + 1]; ++at)
      value += amounts[at] * other[columns[at]];
    values[row] = value;
  }
}

void DiscountedCfr::Player::update(const std::vector<InformationSet>& sets, Discounts discounts) {
  // A regret that is only ever halved would become subnormal, and slow every sum that it is in.
  constexpr double kNoRegret = 1e-100;
  for (std::size_t at = sets.size(); at-- > 0;) {
    const InformationSet& set = sets[at];
    double value = 0;
    for (std::uint32_t i = set.first; i < set.end(); ++i) value += behaviour[i] * values[i];
    double total = 0;
    for (std::uint32_t i = set.first; i < set.end(); ++i) {
      const double regret = regrets[i] + values[i] - value;
      regrets[i] = regret * (regret > 0 ? discounts.gains : discounts.losses);
      if (std::abs(regrets[i]) < kNoRegret) regrets[i] = 0;
      behaviour[i] = std::max(regrets[i], 0.0);
      total += behaviour[i];
    }
    for (std::uint32_t i = set.first; i < set.end(); ++i)
      behaviour[i] = total > 0 ? behaviour[i] / total : 1.0 / set.options;
    if (set.parent != 0) values[set.parent] += value;
  }
  for (const InformationSet& set : sets) {
    for (std::uint32_t i = set.first; i < set.end(); ++i) {
      plan[i] = plan[set.parent] * behaviour[i];
      average[i] = (average[i] * discounts.average) + plan[i];
    }
  }
}

// The exponents are the paper's: 3/2 for gains, 0 for losses and 2 for the average.
void DiscountedCfr::iterate() {
  const double t = ++iterations_;
  const double power = t * std::sqrt(t);
  const double earlier = (t - 1) / t;
  const Discounts discounts = {power / (power + 1), 0.5, earlier * earlier};
  for (const int player : {0, 1}) {
    Player& own = players_[player];
    in_parallel(own.row_parts.size() - 1,
                [&](std::size_t part) { own.find_values(players_[1 - player].plan, part); });
    in_parallel(own.subtrees.size(),
                [&](std::size_t part) { own.update(own.subtrees[part], discounts); });
  }
}

}  // namespace alea::exact

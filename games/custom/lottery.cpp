#include "games/custom/lottery.hpp"

#include <algorithm>

namespace alea {
namespace {

void find_chances(Lottery& lottery) {
  lottery.chances = lottery.edge_chances(
      1.0, [](const Weights& weights, int outcome) { return weights.chance(outcome); });
}

// Sequences come in order, so a draw is new just when it is past the end of the list.
void add_sequence(std::span<const EnumeratingRng::Draw> sequence, int move,
                  std::vector<Lottery::Draw>& draws) {
  std::size_t at = 0;
  for (const auto& [value, count, weights] : sequence) {
    if (at == draws.size())
      draws.push_back(
          {weights ? *weights : Weights(std::vector<double>(count, 1)), std::vector<int>(count)});
    int& next = draws[at].next[value];
    if (&value == &sequence.back().value) {
      next = move;
    } else {
      if (next == 0) next = ~static_cast<int>(draws.size());
      at = ~next;
    }
  }
}

}  // namespace

Lottery Lottery::of(const Weights& weights) {
  Lottery lottery = {{{weights}}};
  for (int outcome = weights.next_possible(); outcome < weights.size();
       outcome = weights.next_possible(outcome))
    lottery.moves.push_back(outcome);
  find_chances(lottery);
  return lottery;
}

Lottery Lottery::of(const CustomChooser& choose, const Question& question) {
  Lottery lottery;
  EnumeratingRng rng;
  do {
    lottery.moves.push_back(choose(question, rng));
    add_sequence(rng.draws(), lottery.moves.back(), lottery.draws);
  } while (rng.next());
  if (lottery.draws.empty()) return lottery;
  std::ranges::sort(lottery.moves);
  lottery.moves.erase(std::ranges::unique(lottery.moves).begin(), lottery.moves.end());
  lottery.moves.shrink_to_fit();
  find_chances(lottery);
  return lottery;
}

int Lottery::play(Rng& rng) const {
  int next = ~0;
  while (next < 0) next = draws[~next].after(rng.pick_for_script(draws[~next].weights));
  return next;
}

std::size_t Lottery::size() const {
  std::size_t outcomes = 0;
  for (const Draw& draw : draws) outcomes += draw.weights.size();
  return outcomes;
}

std::uint32_t LotteryNumbers::place(const Weights& weights, std::vector<Lottery>& list) {
  const auto [found, is_new] = rolls_.try_emplace(weights, list.size());
  if (is_new) list.push_back(Lottery::of(weights));
  return found->second;
}

std::uint32_t LotteryNumbers::place(const Lottery& lottery, std::vector<Lottery>& list) {
  const auto [found, is_new] = choices_.try_emplace(lottery.draws, list.size());
  if (is_new) list.push_back(lottery);
  return found->second;
}

}  // namespace alea

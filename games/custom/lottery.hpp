// A node whose edges have unequal chances: a weighted roll, or the choice of a script that mixes.
#pragma once

#include <map>
#include <vector>

#include "games/custom/custom.hpp"

namespace alea {

// A move is an outcome of the roll, or an option. A script may take several draws to make one.
struct Lottery {
  struct Draw {
    // A move, or ~ the number of the next draw.
    int after(int outcome) const { return next.empty() ? outcome : next[outcome]; }
    bool operator<(const Draw& other) const {
      return std::tie(next, weights) < std::tie(other.next, other.weights);
    }

    Weights weights;
    std::vector<int> next;  // by outcome; empty where the outcome is the move
  };

  static Lottery of(const Weights& weights);
  // What a decided policy does. It has no draws if the policy makes none.
  static Lottery of(const CustomChooser& choose, const Question& question);

  int edge_of(int move) const {
    return static_cast<int>(std::ranges::lower_bound(moves, move) - moves.begin());
  }
  // Draws as the script did, and returns the move.
  int play(Rng& rng) const;
  std::size_t size() const;  // the outcomes of all its draws

  // The chance of each edge. `chance_of(weights, outcome)` gives that of one draw.
  template <class Chance>
  std::vector<Chance> edge_chances(const Chance& one, const auto& chance_of) const {
    std::vector<Chance> by_edge(moves.size(), draws.empty() ? one : Chance());
    std::vector<Chance> by_draw(draws.size(), one);
    for (std::size_t i = 0; i < draws.size(); ++i) {
      const Weights& weights = draws[i].weights;
      for (int outcome = weights.next_possible(); outcome < weights.size();
           outcome = weights.next_possible(outcome)) {
        const Chance chance = by_draw[i] * chance_of(weights, outcome);
        const int next = draws[i].after(outcome);
        next < 0 ? by_draw[~next] = chance : by_edge[edge_of(next)] += chance;
      }
    }
    return by_edge;
  }

  std::vector<Draw> draws;
  std::vector<int> moves;       // by edge, in ascending order
  std::vector<double> chances;  // by edge; empty if there are no draws
};

// Interns lotteries, so that each distinct one is in a list once.
class LotteryNumbers {
 public:
  std::uint32_t place(const Weights& weights, std::vector<Lottery>& list);
  std::uint32_t place(const Lottery& lottery, std::vector<Lottery>& list);

 private:
  std::map<Weights, std::uint32_t> rolls_;
  std::map<std::vector<Lottery::Draw>, std::uint32_t> choices_;
};

}  // namespace alea

// One seat's policy, laid over its information sets, and those sets in words.
#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "games/custom/exact/game_tree.hpp"

namespace alea::exact {

class SeatInTree {
 public:
  struct Seen {
    Fields view;
    Names options;
  };

  // The seat must be open in the tree. The game and the tree must outlive this.
  SeatInTree(const CustomGame& game, const GameTree& tree, int seat, CustomPolicy policy);

  int seat() const { return seat_; }
  const GameTree& tree() const { return tree_; }
  const std::vector<InformationSet>& sets() const { return tree_.form.players[seat_].sets; }
  const Behaviour& behaviour() const { return behaviour_; }

  // The chance that its own choices allow the set, and that the set comes up if they do.
  double own_chance(std::size_t set) const { return plan_[sets()[set].parent]; }
  double others_chance(std::size_t set) const { return tree_.examples[seat_][set].chance; }
  // Of each option. Unlike behaviour(), this asks a script even in a set that never comes up.
  std::vector<double> chances_in(std::size_t set);

  const Seen& seen_in(std::size_t set);
  // Its earlier choices, each with what it saw then and does not now: "3 at bid=0, then 7 at
  // bid=5".
  std::string history_of(std::size_t set);
  // "bid=9 cup=[4], having chosen 3 at bid=0"
  std::string text_of(std::size_t set);

 private:
  void revisit(std::size_t set, const std::function<void(const Question&)>& look) const;

  const CustomGame& game_;
  const GameTree& tree_;
  int seat_;
  CustomPolicy policy_;
  Behaviour behaviour_;
  RealisationPlan plan_;
  std::vector<Memory> memories_;                                  // of a solved policy, by sequence
  std::unordered_map<Observation, std::vector<double>> answers_;  // of any other
  std::unordered_map<Observation, Seen> seen_;
};

}  // namespace alea::exact

// A turn of rolling and keeping dice, as a graph. Dice are added one at a time, so a roll costs
// one edge per side and not one per outcome.
#pragma once

#include <functional>
#include <vector>

#include "core/die.hpp"
#include "core/solution.hpp"
#include "exact/graph.hpp"
#include "exact/mistakes.hpp"
#include "exact/optimise.hpp"
#include "games/keeping/keep.hpp"

namespace alea::exact {

struct TurnEnd {
  const Hand& dice;
  int rolls_made;  // 1 when the rolls are unlimited: the earlier ones were recorded as they came
  int note;
};

struct Turn {
  int dice;
  Die die;
  int rolls;  // or kUnlimited
  std::function<Record(const TurnEnd&)> ending;
  std::function<bool(const Hand&)> stops_early = [](const Hand&) { return false; };
  Record each_roll;  // recorded by a roll that does not end the turn
};

// These throw TooLarge if the turn's graph would not fit in memory: with one keep per hand (to
// play), or with every keep (to solve). They return an upper bound on its edges.
double require_room_to_play(const Turn& turn);
double require_room_to_solve(const Turn& turn);

// The Markov chain of a turn under a policy.
Graph turn_chain(const Turn& turn, const KeepPolicy& policy, const Effort& effort);

// The rest of a turn, whose first node has an edge for each of these keeps. The policy makes the
// later keeps, with the note that it would have made at `at`.
Graph played_after(const Turn& turn, const KeepPolicy& policy, const KeepSituation& at,
                   std::span<const KeptDice> keeps);

// A keep that a policy makes, and the expected number of times per turn.
struct Decision {
  Hand dice;
  int rolls_left;
  std::uint32_t option;  // its place among all_keeps(dice)
  double times;
};

std::vector<Decision> decisions_in(const Turn& turn, const KeepPolicy& policy,
                                   const Effort& effort);

// Every distinct keep, in tie-breaking order: more dice first, then the lexicographically higher
// faces (sorted ascending).
std::vector<KeptDice> all_keeps(const Hand& hand);

// The turn as a Markov decision process, with every keep as an action.
class TurnMdp {
 public:
  explicit TurnMdp(const Turn& turn);
  TurnMdp(const TurnMdp&) = delete;  // the optimiser refers to the graph
  TurnMdp& operator=(const TurnMdp&) = delete;

  const HandIndex& index() const { return index_; }
  const Graph& graph() const { return graph_; }
  const Optimiser& optimiser() const { return optimiser_; }
  double edges() const { return static_cast<double>(graph_.edges.size()); }

  KeepTable table(const Choices& choices) const;

  struct Option {
    KeptDice keep;
    NodeId leads_to;
    std::size_t edge;  // its index among the edges of the situation's node
  };
  NodeId node_at(const KeepSituation& at) const;
  // The legal keeps in a situation, best first. Empty if the turn is over or cannot get there.
  std::vector<Option> ranked_options(const KeepSituation& at, const BestPlay& best) const;

  // Adds each decision's regret in one component (`aim`) of the payoff, for a turn that is played
  // `times` times. `elsewhere` is appended to the text of the situation.
  void add_mistakes(std::span<const Decision> decisions, const BestPlay& best, std::size_t aim,
                    double times, const std::string& elsewhere, Mistakes& mistakes) const;

 private:
  Graph build(const Turn& turn);
  std::size_t slot(int rolls_left, std::uint32_t rank) const;

  HandIndex index_;
  std::vector<std::vector<KeptDice>> keeps_;  // by the rank of a full hand
  std::vector<NodeId> choice_nodes_;          // laid out as a KeepTable is; 0 where there is none
  Graph graph_;
  Optimiser optimiser_;
};

}  // namespace alea::exact

// A turn of rolling and keeping dice, as a graph. Dice are added one at a time, so a roll costs
// one edge per side and not one per outcome.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/exact/mistakes.hpp"
#include "alea/exact/optimise.hpp"
#include "alea/model/die.hpp"
#include "alea/model/keep.hpp"
#include "alea/model/solution.hpp"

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

// These refuse a turn that is too large to hold, with one keep a hand or with every keep open.
// They give the most edges that its graph can have.
double require_room_to_play(const Turn& turn);
double require_room_to_solve(const Turn& turn);

// The turn as a policy plays it.
Graph played_turn(const Turn& turn, const KeepPolicy& policy, const Effort& effort);

// The rest of a turn, whose first node has an edge for each of these keeps. The policy makes the
// later ones, and remembers what it would have noted in that situation.
Graph played_after(const Turn& turn, const KeepPolicy& policy, const KeepSituation& at,
                   std::span<const KeptDice> keeps);

// A keep that a policy makes, and how many times in a turn.
struct Decision {
  Hand dice;
  int rolls_left;
  std::uint32_t option;  // its place among all_keeps(dice)
  double times;
};

std::vector<Decision> decisions_in(const Turn& turn, const KeepPolicy& policy,
                                   const Effort& effort);

// Every way of keeping some of the dice, in the order of preference among equals: more dice
// first, then those whose faces, ascending, compare higher.
std::vector<KeptDice> all_keeps(const Hand& hand);

// The turn with its keeps left open.
class OpenTurn {
 public:
  explicit OpenTurn(const Turn& turn);
  OpenTurn(const OpenTurn&) = delete;  // the optimiser refers to the graph
  OpenTurn& operator=(const OpenTurn&) = delete;

  const HandIndex& index() const { return index_; }
  const Graph& graph() const { return graph_; }
  const Optimiser& optimiser() const { return optimiser_; }
  double edges() const { return static_cast<double>(graph_.edges.size()); }

  KeepTable table(const Choices& choices) const;

  struct Option {
    KeptDice keep;
    NodeId leads_to;
    std::size_t edge;  // its place among those of the situation's node
  };
  NodeId node_at(const KeepSituation& at) const;
  // The keeps open in a situation, best first; none if the turn is over or never gets there.
  std::vector<Option> ranked_options(const KeepSituation& at, const BestPlay& best) const;

  // Adds what each decision loses in one aim, in a turn that is played this many times.
  // `elsewhere` holds the situation's further fields.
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

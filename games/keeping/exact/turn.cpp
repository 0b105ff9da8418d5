#include "games/keeping/exact/turn.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "exact/chances.hpp"
#include "exact/flow.hpp"
#include "exact/limits.hpp"
#include "games/keeping/keep_fields.hpp"

namespace alea::exact {
namespace {

constexpr const char* kCure = "use fewer dice, sides or rolls";

struct State {
  std::uint32_t hand;  // its number; a hand that is not full is in the middle of a roll
  int rolls_left;      // after this roll
  int note;
};
using Builder = GraphBuilder<State>;

// The note of the start state when its keeps are given. It keeps that state distinct from any that
// a later roll reaches.
constexpr int kGivenKeeps = -1;

int stages(const Turn& turn) { return turn.rolls == kUnlimited ? 1 : turn.rolls; }
int choosing_stages(const Turn& turn) { return turn.rolls == kUnlimited ? 1 : turn.rolls - 1; }
int one_fewer(int rolls) { return rolls == kUnlimited ? kUnlimited : rolls - 1; }
State before_any_roll(const Turn& turn) { return {0, one_fewer(turn.rolls), 0}; }

double checked_edges(const Turn& turn, double keeps) {
  const int sides = turn.die.sides();
  const double hands = HandIndex::count(turn.dice, sides);
  const double with_partial = HandIndex::count(turn.dice, sides + 1);
  const double edges =
      (stages(turn) * (with_partial - hands) * sides) + (choosing_stages(turn) * keeps);
  require_room(stages(turn) * with_partial, edges,
               fmt::format("a turn of {} dice with {} sides", turn.dice, sides), kCure);
  return edges;
}

// `choose(state, hand, builder)` adds the edges of a full hand that does not end the turn.
template <class Choose>
Graph build_turn(const Turn& turn, const HandIndex& index, const State& start, Choose choose) {
  const auto describe = [&](const State& state, Builder& node) {
    const Hand hand = index.hand(state.hand);
    if (hand.size() < turn.dice) {
      for (int face = 1; face <= turn.die.sides(); ++face) {
        Hand more = hand;
        more.add(face);
        node.chance({index.number(more), state.rolls_left, state.note}, turn.die.weight(face));
      }
    } else if (state.rolls_left == 0 || turn.stops_early(hand)) {
      const int rolls_made = turn.rolls == kUnlimited ? 1 : turn.rolls - state.rolls_left;
      node.record(turn.ending({hand, rolls_made, state.note}));
    } else {
      node.record(turn.each_roll);
      choose(state, hand, node);
    }
  };
  return Builder(start, describe).take();
}

struct Successor {
  State next;
  std::int64_t one_in;
  std::optional<Number> chance;  // where that does not give it
};

void add_successors(std::span<const Successor> successors, Builder& node) {
  std::int64_t ways = 1;
  for (const Successor& each : successors)
    ways = each.chance || ways >= Edge::kListed ? Edge::kListed : std::lcm(ways, each.one_in);
  for (const auto& [next, one_in, chance] : successors) {
    ways < Edge::kListed ? node.chance(next, static_cast<std::uint32_t>(ways / one_in))
                         : node.with_chance(next, chance.value_or(Number::whole(1) / one_in));
  }
}

// `observe(node, situation, kept dice, chance)` is called for each of the policy's keeps. If `from`
// is set, the turn starts there with the `given` keeps.
template <class Observe>
Graph follow_policy(const Turn& turn, const KeepPolicy& policy, const Effort& effort,
                    Observe observe, const KeepSituation* from = nullptr,
                    std::span<const KeptDice> given = {}) {
  require_steps(require_room_to_play(turn) * kStepsToBuildAnEdge, effort, kCure);
  const HandIndex index(turn.dice, turn.die.sides());
  const double situations = choosing_stages(turn) * HandIndex::count(turn.dice, turn.die.sides());
  std::vector<Successor> successors;
  const State start = from != nullptr
                          ? State{index.number(from->dice), from->rolls_left, kGivenKeeps}
                          : before_any_roll(turn);
  return build_turn(turn, index, start, [&](const State& state, const Hand& hand, Builder& node) {
    EnumeratingRng rng;
    if (state.note == kGivenKeeps) {
      const int note = policy({hand, state.rolls_left}, rng).note;
      for (const KeptDice& kept : given)
        node.chance({index.number(hand.only(kept)), one_fewer(state.rolls_left), note});
      return;
    }
    successors.clear();
    do {
      const Keep keep = policy({hand, state.rolls_left, state.note}, rng);
      if (!rng.draws().empty()) {
        require_room(situations, situations * rng.sequences(), "this random strategy", kCure);
        require_steps(situations * rng.sequences() * kStepsToBuildAnEdge, effort, kCure);
      }
      observe(node.id(), KeepSituation{hand, state.rolls_left}, keep.dice, 1 / rng.one_in());
      const State next{index.number(hand.only(keep.dice)), one_fewer(state.rolls_left), keep.note};
      successors.push_back({next, std::llround(rng.sequences())});
      if (rng.is_weighted()) successors.back().chance = share_of(Number::whole(1), rng);
    } while (rng.next());
    add_successors(successors, node);
  });
}

HandIndex checked_index(const Turn& turn) {
  require_room_to_solve(turn);
  return {turn.dice, turn.die.sides()};
}

// Takes the fewest of the lowest face first, so the keeps come in descending order.
void list_keeps(const Hand& hand, int from, KeptDice kept, std::vector<KeptDice>& keeps) {
  if (from == hand.size()) {
    keeps.push_back(kept);
    return;
  }
  int end = from;
  while (end < hand.size() && hand[end] == hand[from]) ++end;
  list_keeps(hand, end, kept, keeps);
  for (int die = end - 1; die >= from; --die) list_keeps(hand, end, kept.set(die), keeps);
}

}  // namespace

double require_room_to_play(const Turn& turn) {
  return checked_edges(turn, HandIndex::count(turn.dice, turn.die.sides()));
}

// Each die is kept or not, so (hand, keep) pairs are as many as hands of dice with twice the sides.
double require_room_to_solve(const Turn& turn) {
  return checked_edges(turn, HandIndex::count(turn.dice, 2 * turn.die.sides()));
}

Graph turn_chain(const Turn& turn, const KeepPolicy& policy, const Effort& effort) {
  return follow_policy(turn, policy, effort, [](const auto&... /*keep*/) {});
}

Graph played_after(const Turn& turn, const KeepPolicy& policy, const KeepSituation& at,
                   std::span<const KeptDice> keeps) {
  return follow_policy(turn, policy, {}, [](const auto&... /*keep*/) {}, &at, keeps);
}

std::vector<Decision> decisions_in(const Turn& turn, const KeepPolicy& policy,
                                   const Effort& effort) {
  const HandIndex index = checked_index(turn);
  std::map<std::tuple<int, std::uint32_t, std::uint32_t>, std::vector<std::pair<NodeId, double>>>
      made;
  const Graph graph = follow_policy(
      turn, policy, effort,
      [&](NodeId node, const KeepSituation& at, const KeptDice& kept, double chance) {
        made[{at.rolls_left, index.number(at.dice), index.number(at.dice.only(kept))}].emplace_back(
            node, chance);
      });
  const ByNode visits = expected_visits(graph);

  std::vector<Decision> decisions;
  for (const auto& [key, nodes] : made) {
    const Hand dice = index.hand(std::get<1>(key));
    const Hand kept = index.hand(std::get<2>(key));
    const std::vector<KeptDice> keeps = all_keeps(dice);
    const auto option = std::ranges::find(keeps, kept, [&](auto& each) { return dice.only(each); });
    Decision& decision = decisions.emplace_back(
        Decision{dice, std::get<0>(key), static_cast<std::uint32_t>(option - keeps.begin()), 0});
    for (const auto& [node, chance] : nodes) decision.times += visits[node].value() * chance;
  }
  return decisions;
}

std::vector<KeptDice> all_keeps(const Hand& hand) {
  std::vector<KeptDice> keeps;
  list_keeps(hand, 0, {}, keeps);
  std::ranges::stable_sort(keeps, std::greater(),
                           [](const KeptDice& kept) { return kept.count(); });
  return keeps;
}

TurnMdp::TurnMdp(const Turn& turn)
    : index_(checked_index(turn)),
      keeps_(index_.first(turn.dice + 1) - index_.first(turn.dice)),
      choice_nodes_(keeps_.size() * choosing_stages(turn)),
      graph_(build(turn)),
      optimiser_(graph_) {}

std::size_t TurnMdp::slot(int rolls_left, std::uint32_t rank) const {
  return ((rolls_left == kUnlimited ? 0 : rolls_left - 1) * keeps_.size()) + rank;
}

Graph TurnMdp::build(const Turn& turn) {
  return build_turn(
      turn, index_, before_any_roll(turn),
      [&](const State& state, const Hand& hand, Builder& node) {
        const std::uint32_t rank = index_.rank_in_size(hand);
        if (keeps_[rank].empty()) keeps_[rank] = all_keeps(hand);
        choice_nodes_[slot(state.rolls_left, rank)] = node.id();
        for (const KeptDice& kept : keeps_[rank]) {
          node.choice({index_.number(hand.only(kept)), one_fewer(state.rolls_left), 0});
        }
      });
}

KeepTable TurnMdp::table(const Choices& choices) const {
  KeepTable table{std::vector<KeptDice>(choice_nodes_.size()), keeps_.size()};
  for (std::size_t i = 0; i < choice_nodes_.size(); ++i) {
    const NodeId node = choice_nodes_[i];
    if (node != 0) table.keeps[i] = keeps_[i % keeps_.size()][choices[node]];
  }
  return table;
}

NodeId TurnMdp::node_at(const KeepSituation& at) const {
  return choice_nodes_[slot(at.rolls_left, index_.rank_in_size(at.dice))];
}

std::vector<TurnMdp::Option> TurnMdp::ranked_options(const KeepSituation& at,
                                                     const BestPlay& best) const {
  const std::uint32_t rank = index_.rank_in_size(at.dice);
  const NodeId node = node_at(at);
  std::vector<Option> ranked;
  for (std::size_t i = 0; node != 0 && i < keeps_[rank].size(); ++i) {
    const Option option{keeps_[rank][i], graph_.edges_of(node)[i].to, i};
    const auto first_worse = std::ranges::find_if(ranked, [&](const Option& other) {
      return is_better(best.values[option.leads_to], best.values[other.leads_to]);
    });
    ranked.insert(first_worse, option);
  }
  return ranked;
}

void TurnMdp::add_mistakes(std::span<const Decision> decisions, const BestPlay& best,
                           std::size_t aim, double times, const std::string& elsewhere,
                           Mistakes& mistakes) const {
  for (const Decision& made : decisions) {
    const std::uint32_t rank = index_.rank_in_size(made.dice);
    const NodeId node = choice_nodes_[slot(made.rolls_left, rank)];
    const auto value = [&](std::uint32_t option) {
      return best.values[graph_.edges_of(node)[option].to][aim];
    };
    const auto keep = [&](std::uint32_t option) {
      return "keep " + to_string(made.dice.only(keeps_[rank][option]));
    };
    const std::uint32_t better = best.choices[node];
    if (!is_better({value(better)}, {value(made.option)})) continue;
    mistakes.add(times * made.times, value(better) - value(made.option), [&] {
      return Mistakes::Words{situation_text({made.dice, made.rolls_left}) + elsewhere,
                             keep(made.option), keep(better)};
    });
  }
}

}  // namespace alea::exact

// Each function here reduces the game to a simpler one, in which every node keeps its number.
#include "exact/ending_play.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "exact/end_components.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

using Rewards = std::span<const double>;
using Solver = std::function<BoundedPlay(const Graph&, Rewards)>;

BoundedPlay plain_minimax(const Graph& graph, Rewards rewards) { return minimax(graph, rewards); }

std::uint32_t first_edge_where(const Graph& graph, NodeId id, const auto& passes) {
  const auto edges = graph.edges_of(id);
  return static_cast<std::uint32_t>(std::ranges::find_if(edges, passes, &Edge::to) - edges.begin());
}

// Each maximal end component of one player becomes one choice, among all the ways out of it.
class Quotient {
 public:
  // If `staying` is given, the player may also stay for ever, and get that.
  Quotient(const Graph& graph, Rewards rewards, bool opposed, std::optional<double> staying)
      : open_(graph), search_(graph), graph_(graph), rewards_(rewards.begin(), rewards.end()) {
    NodeSet free(graph.nodes.size());
    for (NodeId id = 0; id < free.size(); ++id) {
      const Node& node = graph.nodes[id];
      const bool is_others = node.choice && node.opposed != opposed && node.edge_count > 1;
      free[id] = rewards[id] == 0 && !node.ends() && !is_others;
    }
    inside_.resize(free.size());
    const NodeId stay = add_node({}, staying.value_or(0));
    for (const std::vector<NodeId>& component : search_.maximal_end_components(free))
      collapse(component, opposed, staying ? std::optional(stay) : std::nullopt);
  }

  BoundedPlay solve(const Solver& solver) const {
    try {
      return expanded(solver(graph_, rewards_));
    } catch (const Stalls& stalls) {
      const Exit at = stalls.node < first_hub() ? Exit{stalls.node, stalls.edge}
                                                : exits_[stalls.node - first_hub()][stalls.edge];
      throw Stalls(at.node, at.edge);
    }
  }

 private:
  struct Exit {
    NodeId node;
    std::uint32_t edge;
  };

  NodeId first_hub() const { return static_cast<NodeId>(open_.nodes.size() + 1); }

  NodeId add_node(Node node, double reward) {
    node.first_edge = static_cast<std::uint32_t>(graph_.edges.size());
    graph_.nodes.push_back(node);
    rewards_.push_back(reward);
    return static_cast<NodeId>(graph_.nodes.size() - 1);
  }

  void collapse(std::vector<NodeId> component, bool opposed, std::optional<NodeId> stay) {
    std::ranges::sort(component);
    const auto is_in = [&](NodeId id) { return std::ranges::binary_search(component, id); };
    const NodeId hub = add_node({.choice = true, .opposed = opposed}, 0);
    std::vector<Exit>& exits = exits_.emplace_back();
    for (const NodeId id : component) {
      inside_[id] = true;
      for (std::uint32_t edge = 0; edge < open_.nodes[id].edge_count; ++edge) {
        const NodeId to = open_.edges_of(id)[edge].to;
        if (is_in(to)) continue;
        exits.push_back({id, edge});
        graph_.edges.push_back({to, 1});
      }
      graph_.nodes[id] = {
          .first_edge = open_.nodes[id].first_edge, .edge_count = 1, .total_ways = 1};
      graph_.edges[open_.nodes[id].first_edge] = {hub, 1};
    }
    if (stay) {
      exits.push_back({component[0], first_edge_where(open_, component[0], is_in)});
      graph_.edges.push_back({*stay, 1});
    }
    graph_.nodes[hub].total_ways = graph_.nodes[hub].edge_count =
        static_cast<std::uint32_t>(exits.size());
  }

  // Within a component, every choice leads towards the way out that was chosen.
  BoundedPlay expanded(BoundedPlay best) const {
    NodeSet leaving(open_.nodes.size());
    for (std::size_t hub = 0; hub < exits_.size(); ++hub) {
      const Exit exit = exits_[hub].at(best.choices[first_hub() + hub]);
      leaving[exit.node] = true;
      best.choices[exit.node] = exit.edge;
    }
    Graph within = open_;
    for (NodeId id = 0; id < inside_.size(); ++id) {
      if (!inside_[id]) continue;
      for (std::uint32_t i = 0; i < open_.nodes[id].edge_count; ++i) {
        NodeId& to = within.edges[open_.nodes[id].first_edge + i].to;
        if (!inside_[to] || hub_of(to) != hub_of(id)) to = id;
      }
    }
    Reachability(within).can_reach(leaving, inside_, &best.choices);
    best.values.resize(inside_.size());
    best.error.resize(inside_.size());
    best.choices.resize(inside_.size());
    return best;
  }

  NodeId hub_of(NodeId id) const { return graph_.edges_of(id)[0].to; }

  const Graph& open_;
  Reachability search_;
  Graph graph_;  // its further nodes are an end for staying, and then a choice for each component
  std::vector<double> rewards_;
  NodeSet inside_;
  std::vector<std::vector<Exit>> exits_;  // by component
};

// One player's best strategy, by strategy iteration against exact best responses. Its values are
// what that strategy is sure of.
class StrategyIteration {
 public:
  StrategyIteration(const Graph& graph, Rewards rewards, bool opposed, double stalemate)
      : graph_(graph),
        rewards_(rewards),
        opposed_(opposed),
        stalemate_(stalemate),
        own_(graph.nodes.size()) {
    const Reachability search(graph);
    search.can_reach(search.ends(), NodeSet(own_.size(), true), &own_);
  }

  BoundedPlay run() {
    constexpr int kMostRounds = 200;
    for (int round = 0; round < kMostRounds; ++round) {
      sure_ = Quotient(with_choices(graph_, own_, opposed_), rewards_, !opposed_, stalemate_)
                  .solve(plain_minimax);
      if (improve() || prefer_stalemate()) continue;
      sure_.choices = own_;
      return sure_;
    }
    throw TooLarge("too large to solve exactly: its loops take too many rounds to settle");
  }

 private:
  bool is_own(NodeId id) const {
    return graph_.nodes[id].choice && graph_.nodes[id].opposed == opposed_;
  }
  double worth(NodeId id) const { return opposed_ ? -sure_.values[id] : sure_.values[id]; }
  double margin(NodeId id) const { return (kTie * std::abs(worth(id))) + (4 * sure_.error[id]); }
  bool are_tied(NodeId a, NodeId b) const { return std::abs(worth(a) - worth(b)) <= margin(a); }

  bool improve() {
    bool has_changed = false;
    for (NodeId id = 0; id < own_.size(); ++id) {
      const auto edges = graph_.edges_of(id);
      for (std::uint32_t i = 0; is_own(id) && i < edges.size(); ++i) {
        if (worth(edges[i].to) <= worth(edges[own_[id]].to) + margin(id)) continue;
        own_[id] = i;
        has_changed = true;
      }
    }
    return has_changed;
  }

  // A move into a loop looks no better than the way out that follows it. So this finds the nodes
  // where a stalemate would be better, and the opponent could break it only at a cost.
  bool prefer_stalemate() {
    NodeSet held(own_.size());
    for (NodeId id = 0; id < held.size(); ++id) {
      held[id] = !graph_.nodes[id].ends() && rewards_[id] == 0 &&
                 worth(id) + margin(id) < (opposed_ ? -stalemate_ : stalemate_);
    }
    for (bool has_shrunk = true; std::exchange(has_shrunk, false);) {
      throw_if_stopped();
      for (auto id = static_cast<NodeId>(held.size()); id-- > 0;) {
        if (!held[id] || can_hold(id, held)) continue;
        held[id] = false;
        has_shrunk = true;
      }
    }
    bool has_changed = false;
    for (NodeId id = 0; id < held.size(); ++id) {
      if (!held[id] || !is_own(id) || held[graph_.edges_of(id)[own_[id]].to]) continue;
      own_[id] =
          first_edge_where(graph_, id, [&](NodeId to) { return held[to] && are_tied(id, to); });
      has_changed = true;
    }
    return has_changed;
  }

  bool can_hold(NodeId id, const NodeSet& held) const {
    const auto edges = graph_.edges_of(id);
    if (is_own(id))
      return std::ranges::any_of(edges,
                                 [&](Edge edge) { return held[edge.to] && are_tied(id, edge.to); });
    return std::ranges::all_of(edges, [&](Edge edge) {
      return held[edge.to] || (graph_.nodes[id].choice && !are_tied(id, edge.to));
    });
  }

  const Graph& graph_;
  Rewards rewards_;
  bool opposed_;
  double stalemate_;
  Choices own_;
  BoundedPlay sure_;
};

void refuse_stalemate(const Graph& graph, const Choices& choices) {
  const Graph played = with_choices(graph, choices);
  const Reachability search(played);
  const NodeSet ends = search.can_reach(search.ends(), NodeSet(choices.size(), true));
  NodeSet seen(choices.size());
  for (std::vector<NodeId> waiting = {0}; !waiting.empty();) {
    const NodeId id = waiting.back();
    waiting.pop_back();
    if (!ends[id] && graph.nodes[id].choice) throw Stalls(id, choices[id]);
    for (const Edge& edge : played.edges_of(id)) {
      if (!seen[edge.to]) waiting.push_back(edge.to);
      seen[edge.to] = true;
    }
  }
}

// The true value lies between what each player is sure of.
BoundedPlay with_stalemates(const Graph& graph, Rewards rewards, double stalemate) {
  BoundedPlay best = StrategyIteration(graph, rewards, false, stalemate).run();
  const BoundedPlay other = StrategyIteration(graph, rewards, true, stalemate).run();
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    const auto gap = static_cast<float>(std::abs(best.values[id] - other.values[id]));
    best.error[id] += 2 * (gap + other.error[id]);
    if (graph.nodes[id].opposed) best.choices[id] = other.choices[id];
  }
  refuse_stalemate(graph, best.choices);
  return best;
}

bool has_choices_of(const Graph& graph, bool opposed) {
  return std::ranges::any_of(
      graph.nodes, [&](const Node& node) { return node.choice && node.opposed == opposed; });
}

// Every node of the graph can end for certain.
BoundedPlay without_traps(const Graph& graph, Rewards rewards, double stalemate) {
  const Solver with_shared_loops = [&](const Graph& reduced, Rewards own) {
    try {
      return minimax(reduced, own);
    } catch (const Stalls&) {
      if (!has_choices_of(graph, false) || !has_choices_of(graph, true)) throw;
      return with_stalemates(reduced, own, stalemate);
    }
  };
  return Quotient(graph, rewards, false, {}).solve([&](const Graph& reduced, Rewards own) {
    return Quotient(reduced, own, true, {}).solve(with_shared_loops);
  });
}

}  // namespace

BoundedPlay solve_end_components(const Graph& graph, Rewards rewards, double stalemate) {
  const NodeSet safe = Reachability(graph).can_surely_end();
  if (!safe[0]) throw NeverEnds("some games never end; change the rules or the strategy");
  const auto first_safe = [&](NodeId id) {
    return first_edge_where(graph, id, [&](NodeId to) -> bool { return safe[to]; });
  };
  // An edge to an unsafe node becomes a copy of a safe one, so that the others keep their places.
  Graph pruned = graph;
  for (NodeId id = 0; id < safe.size(); ++id) {
    Node& node = pruned.nodes[id];
    if (!safe[id]) node = {};
    for (Edge& edge : std::span(pruned.edges).subspan(node.first_edge, node.edge_count)) {
      if (!safe[edge.to]) edge.to = graph.edges_of(id)[first_safe(id)].to;
    }
  }
  const auto real_edge = [&](NodeId id, std::uint32_t edge) {
    return safe[graph.edges_of(id)[edge].to] ? edge : first_safe(id);
  };
  try {
    BoundedPlay best = without_traps(pruned, rewards, stalemate);
    for (NodeId id = 0; id < safe.size(); ++id) {
      if (!safe[id]) best.values[id] = std::numeric_limits<double>::quiet_NaN();
      if (pruned.nodes[id].choice) best.choices[id] = real_edge(id, best.choices[id]);
    }
    return best;
  } catch (const Stalls& stalls) {
    throw Stalls(stalls.node, real_edge(stalls.node, stalls.edge));
  }
}

BoundedPlay best_ending_play(const Graph& graph, Rewards rewards, double stalemate) {
  try {
    return minimax(graph, rewards);
  } catch (const NeverEnds&) {
    return solve_end_components(graph, rewards, stalemate);
  }
}

double value_allowing_no_end(Graph graph, Rewards rewards) {
  const Reachability search(graph);
  const NodeSet ends = search.can_reach(search.ends(), NodeSet(graph.nodes.size(), true));
  for (NodeId id = 0; id < ends.size(); ++id) {
    if (!ends[id]) graph.nodes[id] = {};
  }
  return best_ending_play(graph, rewards, 0).values[0];
}

}  // namespace alea::exact

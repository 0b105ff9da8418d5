// Nodes are valued from the ends backwards, by strongly connected components. Those that do not
// depend on each other are solved in parallel.
#include "exact/minimax.hpp"

#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>

#include "core/parallel.hpp"
#include "exact/component_game.hpp"
#include "exact/components.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

float rounded_up(double error) {
  const auto nearest = static_cast<float>(error);
  return nearest < error ? std::nextafter(nearest, std::numeric_limits<float>::infinity())
                         : nearest;
}

// Solves components one after another, into the values that all share.
class Minimax {
 public:
  Minimax(const GraphView& graph, const std::function<double(NodeId)>& reward_of, BoundedPlay& best,
          double steps)
      : graph_(graph), reward_of_(reward_of), best_(best), game_(steps) {}

  double steps() const { return game_.steps(); }

  // Those that start within `range` of the order, the last first.
  void solve(const Components& parts, Components::Component range) {
    auto cycle =
        std::ranges::lower_bound(parts.cycles, range.end, {}, &Components::Component::begin);
    std::size_t end =
        cycle != parts.cycles.begin() ? std::max(range.end, cycle[-1].end) : range.end;
    while (end > range.begin) {
      const bool is_cycle = cycle != parts.cycles.begin() && cycle[-1].end == end;
      const std::size_t begin = is_cycle ? (--cycle)->begin : end - 1;
      if (begin < range.begin) return;
      const auto nodes = std::span(parts.order).subspan(begin, end - begin);
      nodes_.assign(nodes.rbegin(), nodes.rend());
      solve_component(is_cycle);
      end = begin;
    }
  }

 private:
  // Until a node of the component is solved, its error says so, and its choice is its position.
  static constexpr float kUnsolved = -1;

  void copy_component() {
    game_.begin(nodes_.size());
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      best_.error[nodes_[i]] = kUnsolved;
      best_.choices[nodes_[i]] = i;
    }
    for (const NodeId id : nodes_) {
      const Node node = graph_.node(id);
      game_.add_node(node, reward_of_(id));
      for (std::uint32_t i = 0; i < node.edge_count; ++i) {
        const NodeId to = graph_.target(node.first_edge + i);
        const bool is_inside = best_.error[to] == kUnsolved;
        game_.add_edge(is_inside ? best_.choices[to]
                                 : game_.add_exit(best_.values[to], best_.error[to]));
      }
      graph_.add_ways(id, game_.ways);
    }
  }

  void solve_component(bool is_cycle) {
    copy_component();
    try {
      is_cycle ? game_.solve_cycle() : game_.solve_single_node();
    } catch (const Stalls& stalls) {
      throw Stalls(nodes_[stalls.node], stalls.edge);
    }
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
      best_.values[nodes_[i]] = game_.value(i);
      best_.error[nodes_[i]] = rounded_up(game_.error());
      best_.choices[nodes_[i]] = game_.choice(i);
    }
  }

  const GraphView& graph_;
  const std::function<double(NodeId)>& reward_of_;
  BoundedPlay& best_;
  std::vector<NodeId> nodes_;  // of the component being solved
  ComponentGame game_;
};

}  // namespace

BoundedPlay minimax(const GraphView& graph, const std::function<double(NodeId)>& reward_of) {
  constexpr std::size_t kNodesInATask = 512;
  const Components parts = components_by_level(graph);
  BoundedPlay best;
  in_parallel(2, [&](std::size_t half) {  // the first touch of so much memory takes a while
    if (half == 0) return best.values.resize(graph.size());
    best.error.resize(graph.size());
    best.choices.resize(graph.size());
  });
  double steps = 0;
  std::size_t end = graph.size();
  for (const std::size_t begin : parts.level_starts | std::views::reverse) {
    std::vector<double> taken((end - begin + kNodesInATask - 1) / kNodesInATask);
    in_parallel(taken.size(), [&](std::size_t task) {
      Minimax solver(graph, reward_of, best, steps);
      const std::size_t first = begin + (task * kNodesInATask);
      solver.solve(parts, {first, std::min(end, first + kNodesInATask)});
      taken[task] = solver.steps() - steps;
    });
    steps = std::accumulate(taken.begin(), taken.end(), steps);
    require_steps(steps, {}, "make the game shorter or smaller");
    end = begin;
  }
  return best;
}

BoundedPlay minimax(const Graph& graph, std::span<const double> rewards) {
  return minimax(ViewOfGraph(graph), [rewards](NodeId id) { return rewards[id]; });
}

}  // namespace alea::exact

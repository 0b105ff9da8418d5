// Nodes are valued from the ends backwards, one strongly connected component at a time.
#include "exact/minimax.hpp"

#include <cmath>
#include <limits>

#include "exact/component_game.hpp"
#include "exact/components.hpp"

namespace alea::exact {
namespace {

float rounded_up(double error) {
  const auto nearest = static_cast<float>(error);
  return nearest < error ? std::nextafter(nearest, std::numeric_limits<float>::infinity())
                         : nearest;
}

class Minimax {
 public:
  Minimax(const GraphView& graph, const std::function<double(NodeId)>& reward_of)
      : graph_(graph),
        reward_of_(reward_of),
        parts_(find_components(graph)),
        best_{std::vector<double>(graph.size()), std::vector<float>(graph.size()),
              Choices(graph.size())} {}

  BoundedPlay run() {
    auto cycle = parts_.cycles.rbegin();
    for (std::size_t end = parts_.order.size(); end > 0;) {
      const bool is_cycle = cycle != parts_.cycles.rend() && cycle->end == end;
      const std::size_t begin = is_cycle ? (cycle++)->begin : end - 1;
      const auto nodes = std::span(parts_.order).subspan(begin, end - begin);
      nodes_.assign(nodes.rbegin(), nodes.rend());
      solve_component(is_cycle);
      end = begin;
    }
    return std::move(best_);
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
        const auto [to, ways] = graph_.edge(node.first_edge + i);
        const bool is_inside = best_.error[to] == kUnsolved;
        game_.add_edge(
            {is_inside ? best_.choices[to] : game_.add_exit(best_.values[to], best_.error[to]),
             ways});
      }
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
  Components parts_;
  BoundedPlay best_;
  std::vector<NodeId> nodes_;  // of the component being solved
  ComponentGame game_;
};

}  // namespace

BoundedPlay minimax(const GraphView& graph, const std::function<double(NodeId)>& reward_of) {
  return Minimax(graph, reward_of).run();
}

BoundedPlay minimax(const Graph& graph, std::span<const double> rewards) {
  return minimax(ViewOfGraph(graph), [rewards](NodeId id) { return rewards[id]; });
}

}  // namespace alea::exact

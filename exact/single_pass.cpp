#include "exact/single_pass.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/context.hpp"

namespace alea::exact {
namespace {

// Fractions are slow, and are of no use once one that grew too long has reached every record.
class InexactRecords {
 public:
  explicit InexactRecords(const Graph& graph) : graph_(graph), is_inexact_(graph.nodes.size()) {
    for (const Node& node : graph.nodes) {
      if (node.ends() || node.record != 0) exact_.emplace(node.record, node.ends());
    }
  }

  bool are_all() const { return exact_.empty(); }

  void add_all_after(NodeId first) {
    for (std::vector<NodeId> waiting = {first}; !waiting.empty();) {
      const NodeId id = waiting.back();
      waiting.pop_back();
      if (is_inexact_[id]) continue;
      is_inexact_[id] = true;
      exact_.erase({graph_.nodes[id].record, graph_.nodes[id].ends()});
      for (const Edge& edge : graph_.edges_of(id)) {
        if (!is_inexact_[edge.to]) waiting.push_back(edge.to);
      }
    }
  }

 private:
  const Graph& graph_;
  std::vector<bool> is_inexact_;
  std::set<std::pair<std::uint32_t, bool>> exact_;  // records, and whether they end the game
};

}  // namespace

ByNode visits_in_one_pass(const Graph& graph, const Number& one, const Effort& effort) {
  const std::vector<bool> absorbing(graph.nodes.size());
  const Components parts = find_components(graph, absorbing);
  InexactRecords inexact(graph);
  std::vector<bool> is_solved(graph.nodes.size());
  ByNode visits(graph.nodes.size());
  visits[0] = one;
  auto cycle = parts.cycles.begin();
  for (std::size_t begin = 0; begin < parts.order.size();) {
    throw_if_stopped();
    const bool is_cycle = cycle != parts.cycles.end() && cycle->begin == begin;
    const std::size_t end = is_cycle ? (cycle++)->end : begin + 1;
    const auto nodes = std::span(parts.order).subspan(begin, end - begin);
    begin = end;

    const bool in_fractions = !inexact.are_all() && std::ranges::all_of(nodes, [&](NodeId id) {
      return visits[id].is_fraction();
    });
    if (!in_fractions && !inexact.are_all()) inexact.add_all_after(nodes[0]);
    for (const NodeId id : nodes) {
      is_solved[id] = true;
      if (!in_fractions) visits[id] = Number::floating(visits[id].value());
    }
    if (is_cycle) {
      const ComponentSolver solver(graph, nodes, absorbing,
                                   in_fractions ? one : Number::floating(1), effort);
      if (solver.closed()) refuse_closed_class();
      solver.visits(visits);
    }
    for (const NodeId id : nodes) {
      if (graph.nodes[id].ends()) continue;
      const Number share = visits[id] / graph.nodes[id].total_ways;
      for (const Edge& edge : graph.edges_of(id)) {
        if (!is_solved[edge.to]) visits[edge.to] += share * edge.ways;
      }
    }
  }
  return visits;
}

}  // namespace alea::exact

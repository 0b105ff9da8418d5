#include "exact/single_pass.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "core/context.hpp"
#include "core/parallel.hpp"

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

// Pushes probability through the components in order.
class SinglePass {
 public:
  SinglePass(const Graph& graph, const Number& one, const Effort& effort)
      : graph_(graph),
        one_(one),
        effort_(effort),
        absorbing_(graph.nodes.size()),
        parts_(find_components(graph, absorbing_)),
        inexact_(graph),
        is_solved_(graph.nodes.size()),
        visits_(graph.nodes.size()) {}

  ByNode run() {
    visits_[0] = one_;
    std::span<const Components::Component> cycles = parts_.cycles;
    for (; !cycles.empty() && one_.is_fraction() && !inexact_.are_all(); cycles = cycles.subspan(1))
      pass_cycle(cycles[0], nullptr);

    // In floating point a cycle's solver does not depend on what comes before, so it is made ahead.
    constexpr std::size_t kCyclesInATask = 8;
    in_pipeline((cycles.size() + kCyclesInATask - 1) / kCyclesInATask, [&](std::size_t task) {
      const auto rest = cycles.subspan(task * kCyclesInATask);
      const auto own = rest.first(std::min(rest.size(), kCyclesInATask));
      std::vector<ComponentSolver> solvers;
      for (const Components::Component& cycle : own)
        solvers.push_back(solver_of(cycle, Number::floating(1)));
      return [this, own, solvers = std::move(solvers)] {
        for (std::size_t i = 0; i < own.size(); ++i) pass_cycle(own[i], &solvers[i]);
      };
    });
    pass_nodes_up_to(parts_.order.size());
    return std::move(visits_);
  }

 private:
  std::span<const NodeId> nodes_of(Components::Component component) const {
    return std::span(parts_.order).subspan(component.begin, component.end - component.begin);
  }

  ComponentSolver solver_of(Components::Component cycle, const Number& one) const {
    return {graph_, nodes_of(cycle), absorbing_, one, effort_};
  }

  void pass_nodes_up_to(std::size_t end) {
    for (; done_ < end; ++done_) {
      const auto node = nodes_of({done_, done_ + 1});
      enter(node);
      leave(node);
    }
  }

  void pass_cycle(Components::Component cycle, const ComponentSolver* solver) {
    pass_nodes_up_to(cycle.begin);
    const bool in_fractions = enter(nodes_of(cycle));
    std::optional<ComponentSolver> own;
    if (solver == nullptr)
      solver = &own.emplace(solver_of(cycle, in_fractions ? one_ : Number::floating(1)));
    if (solver->closed()) refuse_closed_class();
    solver->visits(visits_);
    leave(nodes_of(cycle));
    done_ = cycle.end;
  }

  // Returns whether the component is still in fractions.
  bool enter(std::span<const NodeId> nodes) {
    throw_if_stopped();
    const bool in_fractions = !inexact_.are_all() && std::ranges::all_of(nodes, [&](NodeId id) {
      return visits_[id].is_fraction();
    });
    if (!in_fractions && !inexact_.are_all()) inexact_.add_all_after(nodes[0]);
    for (const NodeId id : nodes) {
      is_solved_[id] = true;
      if (!in_fractions) visits_[id] = Number::floating(visits_[id].value());
    }
    return in_fractions;
  }

  void leave(std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) {
      if (graph_.nodes[id].ends()) continue;
      const Number share = visits_[id] / graph_.nodes[id].total_ways;
      for (const Edge& edge : graph_.edges_of(id)) {
        if (!is_solved_[edge.to]) visits_[edge.to] += graph_.times_ways(share, edge);
      }
    }
  }

  const Graph& graph_;
  const Number& one_;
  const Effort& effort_;
  std::vector<bool> absorbing_;
  Components parts_;
  InexactRecords inexact_;
  std::vector<bool> is_solved_;
  ByNode visits_;
  std::size_t done_ = 0;  // of the order
};

}  // namespace

ByNode visits_in_one_pass(const Graph& graph, const Number& one, const Effort& effort) {
  return SinglePass(graph, one, effort).run();
}

}  // namespace alea::exact

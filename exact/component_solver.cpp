#include "exact/component_solver.hpp"

#include <functional>
#include <limits>
#include <map>
#include <memory_resource>
#include <queue>
#include <ranges>
#include <set>
#include <unordered_map>

#include "core/context.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

class Elimination {
 public:
  Elimination(const Graph& graph, std::span<const NodeId> nodes, const std::vector<bool>& absorbing,
              const Number& one, const Effort& effort)
      : effort_(effort) {
    for (const NodeId node : nodes) left_.try_emplace(node, &memory_);
    for (const NodeId node : nodes) {
      const Number share = one / graph.nodes[node].total_ways;
      for (const Edge& edge : graph.edges_of(node)) {
        if (!absorbing[edge.to] && left_.contains(edge.to)) {
          link(node, edge.to, graph.times_ways(share, edge));
        } else {
          left_.at(node).exit += graph.times_ways(share, edge);
        }
      }
    }
    for (const NodeId node : nodes) enqueue(node);
  }

  // Eliminates the node that adds the fewest links first. False if `most_links` will not be enough.
  bool run(std::vector<ComponentSolver::Step>& steps, double most_links) {
    while (!queue_.empty()) {
      throw_if_stopped();
      const auto [queued_cost, node] = queue_.top();
      const bool is_stale = !left_.contains(node) || cost(node) != queued_cost;
      // The nodes that are left seldom cost less than this one.
      if (!is_stale && links_ + (static_cast<double>(queued_cost * left_.size()) / 3) > most_links)
        return false;
      queue_.pop();
      if (is_stale) continue;
      links_ += static_cast<double>(queued_cost);
      require_steps(links_ * kStepsToBuildAnEdge, effort_,
                    "limit the length of a game, or make it smaller");
      steps.push_back(eliminate(node));
    }
    return true;
  }

 private:
  struct Links {
    explicit Links(std::pmr::memory_resource* memory) : out(memory), in(memory) {}

    std::pmr::map<NodeId, Number> out;
    std::pmr::set<NodeId> in;
    Number exit;
  };

  std::size_t cost(NodeId node) {
    const Links& links = left_.at(node);
    return links.in.size() * links.out.size();
  }
  void enqueue(NodeId node) { queue_.emplace(cost(node), node); }

  void link(NodeId from, NodeId to, const Number& chance) {
    if (from == to) return;
    const auto [link, fresh] = left_.at(from).out.try_emplace(to);
    link->second += chance;
    if (fresh) left_.at(to).in.insert(from);
  }

  ComponentSolver::Step eliminate(NodeId node) {
    const Links links = std::move(left_.extract(node).mapped());
    ComponentSolver::Step step{.node = node, .leaving = links.exit};
    for (const auto& [to, chance] : links.out) {
      step.leaving += chance;
      step.out.push_back({to, chance});
      left_.at(to).in.erase(node);
    }
    for (const NodeId from : links.in) {
      const Number chance = std::move(left_.at(from).out.extract(node).mapped());
      const Number through = chance / step.leaving;
      left_.at(from).exit += through * links.exit;
      for (const ComponentSolver::Link& onward : step.out)
        link(from, onward.node, through * onward.chance);
      step.in.push_back({from, chance});
    }
    for (const ComponentSolver::Link& neighbour : step.out) enqueue(neighbour.node);
    for (const ComponentSolver::Link& neighbour : step.in) enqueue(neighbour.node);
    return step;
  }

  using Candidate = std::pair<std::size_t, NodeId>;
  Effort effort_;
  std::pmr::unsynchronized_pool_resource memory_;
  std::pmr::unordered_map<NodeId, Links> left_{&memory_};
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  double links_ = 0;
};

}  // namespace

ComponentSolver::ComponentSolver(const Graph& graph, std::span<const NodeId> nodes,
                                 const std::vector<bool>& absorbing, const Number& one,
                                 const Effort& effort)
    : one_(one) {
  // A large component is first tried in floating point, where giving up wastes little.
  constexpr std::size_t kSmallCycle = 300;
  if (nodes.size() > kSmallCycle) {
    const double link_budget = 3e6 + (50 * static_cast<double>(nodes.size()));
    const bool finished =
        Elimination(graph, nodes, absorbing, Number::floating(1), effort).run(steps_, link_budget);
    if (finished && !one.is_fraction()) return;
    steps_ = {};
    if (!finished && iterative_.emplace(graph, nodes, absorbing, effort).has_exit()) return;
    iterative_.reset();
  }
  Elimination(graph, nodes, absorbing, one, effort)
      .run(steps_, std::numeric_limits<double>::infinity());
}

void ComponentSolver::visits(std::vector<Number>& flow) const {
  if (iterative_) return iterative_->visits(flow);
  for (const Step& step : steps_) {
    throw_if_stopped();
    if (closed()) flow[step.node] = {};
    if (step.out.empty() || flow[step.node].is_zero()) continue;
    const Number passing = flow[step.node] / step.leaving;
    for (const Link& link : step.out) flow[link.node] += passing * link.chance;
  }
  for (const Step& step : std::views::reverse(steps_)) {
    Number& visits = flow[step.node];
    for (const Link& link : step.in) visits += flow[link.node] * link.chance;
    visits = step.leaving.is_zero() ? one_ : visits / step.leaving;
  }
}

void ComponentSolver::values(std::vector<Number>& rewards) const {
  if (iterative_) return iterative_->values(rewards);
  for (const Step& step : steps_) {
    throw_if_stopped();
    const Number passing = rewards[step.node] / step.leaving;
    for (const Link& link : step.in) rewards[link.node] += passing * link.chance;
  }
  for (const Step& step : std::views::reverse(steps_)) {
    Number& value = rewards[step.node];
    for (const Link& link : step.out) value += rewards[link.node] * link.chance;
    value = value / step.leaving;
  }
}

}  // namespace alea::exact

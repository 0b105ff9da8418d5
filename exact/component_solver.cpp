#include "alea/exact/cycle.hpp"

#include <functional>
#include <limits>
#include <map>
#include <queue>
#include <ranges>
#include <set>
#include <unordered_map>

#include "alea/exact/limits.hpp"

namespace alea::exact {
namespace {

class Elimination {
 public:
  Elimination(const Graph& graph, std::span<const NodeId> nodes, const std::vector<bool>& held,
              const Number& one, const Effort& effort)
      : effort_(effort) {
    for (const NodeId node : nodes) left_[node];
    for (const NodeId node : nodes) {
      const Number share = one / graph.nodes[node].total_ways;
      for (const Edge& edge : graph.edges_of(node)) {
        if (!held[edge.to] && left_.contains(edge.to)) {
          link(node, edge.to, share * edge.ways);
        } else {
          left_[node].exit += share * edge.ways;
        }
      }
    }
    for (const NodeId node : nodes) enqueue(node);
  }

  // The node that adds the fewest links goes first. False if so many will not be enough.
  bool run(std::vector<Cycle::Step>& steps, double most_links) {
    while (!queue_.empty()) {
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
      steps.push_back(take_out(node));
    }
    return true;
  }

 private:
  struct Links {
    std::map<NodeId, Number> out;
    std::set<NodeId> in;
    Number exit;
  };

  std::size_t cost(NodeId node) { return left_[node].in.size() * left_[node].out.size(); }
  void enqueue(NodeId node) { queue_.emplace(cost(node), node); }

  void link(NodeId from, NodeId to, const Number& chance) {
    if (from == to) return;
    const auto [link, fresh] = left_[from].out.try_emplace(to);
    link->second += chance;
    if (fresh) left_[to].in.insert(from);
  }

  Cycle::Step take_out(NodeId node) {
    const Links links = std::move(left_.extract(node).mapped());
    Cycle::Step step{.node = node, .leaving = links.exit};
    for (const auto& [to, chance] : links.out) {
      step.leaving += chance;
      step.out.push_back({to, chance});
      left_[to].in.erase(node);
    }
    for (const NodeId from : links.in) {
      const Number chance = std::move(left_[from].out.extract(node).mapped());
      const Number through = chance / step.leaving;
      left_[from].exit += through * links.exit;
      for (const Cycle::Link& onward : step.out) link(from, onward.node, through * onward.chance);
      step.in.push_back({from, chance});
    }
    for (const Cycle::Link& neighbour : step.out) enqueue(neighbour.node);
    for (const Cycle::Link& neighbour : step.in) enqueue(neighbour.node);
    return step;
  }

  using Candidate = std::pair<std::size_t, NodeId>;
  Effort effort_;
  std::unordered_map<NodeId, Links> left_;
  std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue_;
  double links_ = 0;
};

}  // namespace

Cycle::Cycle(const Graph& graph, std::span<const NodeId> nodes, const std::vector<bool>& held,
             const Number& one, const Effort& effort)
    : one_(one) {
  // A large cycle is first tried in floating point, where giving up has wasted little.
  constexpr std::size_t kSmallCycle = 300;
  if (nodes.size() > kSmallCycle) {
    const double patience = 3e6 + (50 * static_cast<double>(nodes.size()));
    const bool finished =
        Elimination(graph, nodes, held, Number::floating(1), effort).run(steps_, patience);
    if (finished && !one.is_fraction()) return;
    steps_ = {};
    if (!finished && drain_.emplace(graph, nodes, held, effort).has_a_way_out()) return;
    drain_.reset();
  }
  Elimination(graph, nodes, held, one, effort).run(steps_, std::numeric_limits<double>::infinity());
}

void Cycle::visits(std::vector<Number>& flow) const {
  if (drain_) return drain_->visits(flow);
  for (const Step& step : steps_) {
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

void Cycle::values(std::vector<Number>& gain) const {
  if (drain_) return drain_->values(gain);
  for (const Step& step : steps_) {
    const Number passing = gain[step.node] / step.leaving;
    for (const Link& link : step.in) gain[link.node] += passing * link.chance;
  }
  for (const Step& step : std::views::reverse(steps_)) {
    Number& value = gain[step.node];
    for (const Link& link : step.out) value += gain[link.node] * link.chance;
    value = value / step.leaving;
  }
}

}  // namespace alea::exact

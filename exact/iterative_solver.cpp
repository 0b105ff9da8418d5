#include "exact/iterative_solver.hpp"

#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "exact/limits.hpp"

namespace alea::exact {
namespace {

constexpr double kResidualShare = 1e-20;  // of the initial amount

double l1_norm(const std::vector<double>& amounts) {
  return std::accumulate(amounts.begin(), amounts.end(), 0.0,
                         [](double sum, double amount) { return sum + std::abs(amount); });
}

}  // namespace

IterativeSolver::IterativeSolver(const Graph& graph, std::span<const NodeId> nodes,
                                 const std::vector<bool>& absorbing, const Effort& effort)
    : effort_(effort), nodes_(nodes.begin(), nodes.end()) {
  std::unordered_map<NodeId, std::uint32_t> positions;
  for (const NodeId node : nodes) positions.emplace(node, positions.size());
  for (const NodeId node : nodes) {
    for (const Edge& edge : graph.edges_of(node)) {
      const auto inside = absorbing[edge.to] ? positions.end() : positions.find(edge.to);
      has_exit_ |= inside == positions.end();
      if (inside == positions.end()) continue;
      links_.push_back({inside->second,
                        graph.ways_of(edge) / static_cast<double>(graph.nodes[node].total_ways)});
    }
    first_links_.push_back(links_.size());
  }
}

std::span<const IterativeSolver::Link> IterativeSolver::links_of(std::size_t position) const {
  return std::span(links_).subspan(first_links_[position],
                                   first_links_[position + 1] - first_links_[position]);
}

// `advance` moves the residual on by one sweep, and adds what passed each node to its total.
void IterativeSolver::iterate(std::vector<Number>& amounts, const auto& advance) const {
  std::vector<double> left;
  left.reserve(nodes_.size());
  for (const NodeId node : nodes_) left.push_back(amounts[node].value());
  std::vector<double> totals(left.size());
  const double negligible = kResidualShare * l1_norm(left);
  for (double steps = 0; l1_norm(left) > negligible; steps += static_cast<double>(links_.size())) {
    require_steps(steps, effort_, "limit the length of a game, or make it smaller");
    advance(left, totals);
  }
  for (std::size_t i = 0; i < nodes_.size(); ++i) amounts[nodes_[i]] = Number::floating(totals[i]);
}

void IterativeSolver::visits(std::vector<Number>& flow) const {
  iterate(flow, [&](std::vector<double>& left, std::vector<double>& totals) {
    for (std::size_t i = 0; i < left.size(); ++i) {
      const double passing = std::exchange(left[i], 0);
      totals[i] += passing;
      for (const Link& link : links_of(i)) left[link.to] += passing * link.chance;
    }
  });
}

void IterativeSolver::values(std::vector<Number>& rewards) const {
  iterate(rewards, [&](std::vector<double>& left, std::vector<double>& totals) {
    std::vector<double> backed_up(left.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
      totals[i] += left[i];
      for (const Link& link : links_of(i)) backed_up[i] += left[link.to] * link.chance;
    }
    left = std::move(backed_up);
  });
}

}  // namespace alea::exact

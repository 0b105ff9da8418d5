#include "alea/exact/drain.hpp"

#include <cmath>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "alea/exact/limits.hpp"

namespace alea::exact {
namespace {

constexpr double kLeftOut = 1e-20;  // of what there was at first

double size_of(const std::vector<double>& amounts) {
  return std::accumulate(amounts.begin(), amounts.end(), 0.0,
                         [](double sum, double amount) { return sum + std::abs(amount); });
}

}  // namespace

Drain::Drain(const Graph& graph, std::span<const NodeId> nodes, const std::vector<bool>& held,
             const Effort& effort)
    : effort_(effort), nodes_(nodes.begin(), nodes.end()) {
  std::unordered_map<NodeId, std::uint32_t> positions;
  for (const NodeId node : nodes) positions.emplace(node, positions.size());
  for (const NodeId node : nodes) {
    for (const Edge& edge : graph.edges_of(node)) {
      const auto inside = held[edge.to] ? positions.end() : positions.find(edge.to);
      has_a_way_out_ |= inside == positions.end();
      if (inside == positions.end()) continue;
      links_.push_back(
          {inside->second, edge.ways / static_cast<double>(graph.nodes[node].total_ways)});
    }
    first_links_.push_back(links_.size());
  }
}

std::span<const Drain::Link> Drain::links_of(std::size_t position) const {
  return std::span(links_).subspan(first_links_[position],
                                   first_links_[position + 1] - first_links_[position]);
}

// `move_on` takes what is left a round further, and adds what passed each node to its total.
void Drain::go_round(std::vector<Number>& amounts, const auto& move_on) const {
  std::vector<double> left;
  left.reserve(nodes_.size());
  for (const NodeId node : nodes_) left.push_back(amounts[node].value());
  std::vector<double> totals(left.size());
  const double negligible = kLeftOut * size_of(left);
  for (double steps = 0; size_of(left) > negligible; steps += static_cast<double>(links_.size())) {
    require_steps(steps, effort_, "limit the length of a game, or make it smaller");
    move_on(left, totals);
  }
  for (std::size_t i = 0; i < nodes_.size(); ++i) amounts[nodes_[i]] = Number::floating(totals[i]);
}

void Drain::visits(std::vector<Number>& flow) const {
  go_round(flow, [&](std::vector<double>& left, std::vector<double>& totals) {
    for (std::size_t i = 0; i < left.size(); ++i) {
      const double passing = std::exchange(left[i], 0);
      totals[i] += passing;
      for (const Link& link : links_of(i)) left[link.to] += passing * link.chance;
    }
  });
}

void Drain::values(std::vector<Number>& gain) const {
  go_round(gain, [&](std::vector<double>& left, std::vector<double>& totals) {
    std::vector<double> a_move_earlier(left.size());
    for (std::size_t i = 0; i < left.size(); ++i) {
      totals[i] += left[i];
      for (const Link& link : links_of(i)) a_move_earlier[i] += left[link.to] * link.chance;
    }
    left = std::move(a_move_earlier);
  });
}

}  // namespace alea::exact

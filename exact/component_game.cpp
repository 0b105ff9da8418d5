// A cycle is solved by value iteration. Small changes between sweeps prove nothing, so the error is
// then bounded:
//
// Keep only the actions within a margin of the best. If play with these must leave the component,
// in at most H moves on average, and no node's Bellman residual exceeds r, then every value is
// within r * H of that of the restricted game. If that is under half the margin, the dropped
// actions are truly worse, so the restricted game has the value of the whole one.
#include "exact/component_game.hpp"

#include <cmath>
#include <limits>
#include <utility>

#include "core/context.hpp"
#include "exact/limits.hpp"
#include "exact/optimise.hpp"

namespace alea::exact {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr std::uint64_t kSweepsBeforeStallCheck = 1024;
constexpr std::uint64_t kSweepsWithExtrapolation = 64;

}  // namespace

inline double ComponentGame::mean(NodeId id, const auto& of) const {
  const Node& node = graph_.nodes[id];
  double sum = 0;
  for (std::uint32_t i = node.first_edge; i < node.first_edge + node.edge_count; ++i)
    sum += of(graph_.edges[i].to) * ways[i];
  return node.ends() ? 0 : sum / static_cast<double>(node.total_ways);
}

inline double ComponentGame::successor_value(NodeId id) const {
  const Node& node = graph_.nodes[id];
  if (!node.choice) return mean(id, [&](NodeId to) { return values_[to]; });
  const double sign = node.opposed ? -1 : 1;
  double best = -std::numeric_limits<double>::infinity();
  for (const Edge& edge : graph_.edges_of(id)) best = std::max(best, sign * values_[edge.to]);
  return sign * best;
}

// The largest expected `of` after one move, over the good actions.
inline double ComponentGame::most(NodeId id, const auto& of) const {
  const Node& node = graph_.nodes[id];
  if (!node.choice) return mean(id, of);
  double most = 0;
  for (std::uint32_t i = node.first_edge; i < node.first_edge + node.edge_count; ++i) {
    if (is_good_[i] != 0) most = std::max(most, of(graph_.edges[i].to));
  }
  return most;
}

double ComponentGame::rounding(NodeId id) const {
  const Node& node = graph_.nodes[id];
  const double size = node.choice ? std::abs(successor_value(id))
                                  : mean(id, [&](NodeId to) { return std::abs(values_[to]); });
  return (node.choice ? 2 : node.edge_count + 2) * kEpsilon * (size + std::abs(rewards_[id]));
}

void ComponentGame::mark_good_edges(double margin) {
  is_good_.assign(graph_.edges.size(), 1);
  for (NodeId id = 0; id < size(); ++id) {
    const Node& node = graph_.nodes[id];
    if (!node.choice) continue;
    const double best = successor_value(id);
    for (std::uint32_t i = node.first_edge; i < node.first_edge + node.edge_count; ++i)
      is_good_[i] = std::abs(values_[graph_.edges[i].to] - best) <= margin ? 1 : 0;
  }
}

std::uint32_t ComponentGame::choice(NodeId id) const {
  const Node& node = graph_.nodes[id];
  std::uint32_t first = 0;
  while (first + 1 < node.edge_count && is_good_[node.first_edge + first] == 0) ++first;
  return first;
}

void ComponentGame::solve_single_node() {
  const double onward = successor_value(0);
  values_[0] = rewards_[0] + onward;
  is_good_.assign(graph_.edges.size(), 1);
  error_ = rounding(0) + most(0, [&](NodeId to) { return exit_errors_[to - 1]; });
  mark_good_edges(std::max(kTie * std::abs(onward), 2 * error_));
}

void ComponentGame::solve_cycle() {
  if (exit_errors_.empty())
    throw NeverEnds("some games never end; change the rules or the strategy");
  const double inherited = std::ranges::max(exit_errors_);
  order_sweeps();
  value_iteration();

  double residual = 0;
  double largest = 0;
  for (NodeId id = 0; id < size(); ++id) {
    const double gap = std::abs(rewards_[id] + successor_value(id) - values_[id]);
    residual = std::max(residual, gap + rounding(id));
    largest = std::max(largest, std::abs(values_[id]));
  }
  double margin = 0;
  error_ = inherited + residual;
  do {
    margin = std::max(kTie * largest, 4 * error_);
    mark_good_edges(margin);
    refuse_stalling();
    error_ = inherited + (residual * most_moves());
  } while (2 * error_ > margin);
}

// Depth first from the node that most edges lead to, each node after those that it leads to. Most
// cycles pass through that node, so a sweep has few values that are out of date.
void ComponentGame::order_sweeps() {
  std::vector<std::uint32_t> edges_in(values_.size());
  for (const Edge& edge : graph_.edges) ++edges_in[edge.to];
  const auto hub = static_cast<NodeId>(
      std::max_element(edges_in.begin(), edges_in.begin() + size()) - edges_in.begin());
  edges_in[hub] = 0;  // which marks a node as met
  order_.clear();
  for (std::vector<std::pair<NodeId, std::uint32_t>> path = {{hub, 0}}; !path.empty();) {
    auto& [id, next_edge] = path.back();
    if (next_edge == graph_.nodes[id].edge_count) {
      order_.push_back(id);
      path.pop_back();
    } else if (const NodeId to = graph_.edges_of(id)[next_edge++].to;
               to < size() && std::exchange(edges_in[to], 0) != 0) {
      path.emplace_back(to, 0);
    }
  }
}

void ComponentGame::count_sweep() {
  steps_ += static_cast<double>(graph_.edges.size());
  throw_if_stopped();
  if (steps_ > Effort().most_steps) require_steps(steps_, {}, "make the game shorter or smaller");
}

// Unbounded values never converge, so a long iteration is checked for stalling.
void ComponentGame::value_iteration() {
  std::uint64_t check_at =
      kSweepsBeforeStallCheck +
      static_cast<std::uint64_t>(kStepsToCheckEnding / static_cast<double>(graph_.edges.size()));
  changes_.resize(size());
  earlier_changes_.assign(size(), 0);
  for (std::uint64_t sweeps = 1;; ++sweeps) {
    count_sweep();
    double change = 0;
    double largest = 0;
    for (const NodeId id : order_) {
      const double value = rewards_[id] + successor_value(id);
      changes_[id] = value - std::exchange(values_[id], value);
      change = std::max(change, std::abs(changes_[id]));
      largest = std::max(largest, std::abs(value));
    }
    if (change <= std::log2(2 * sweeps) * kEpsilon * largest) return;  // only rounding is left
    if (sweeps < kSweepsWithExtrapolation && extrapolate()) std::ranges::fill(changes_, 0);
    changes_.swap(earlier_changes_);
    if (sweeps < check_at) continue;
    mark_good_edges(0);
    refuse_stalling();
    check_at *= 2;
  }
}

// Aitken's method: once each sweep's changes are a fixed multiple of the last one's, all that are
// to come are added at once. The bound is proved afterwards, so a poor guess only costs time.
bool ComponentGame::extrapolate() {
  constexpr double kParallel = 0.999;  // the least squared cosine between the two
  constexpr double kSlowest = 0.99;
  double earlier = 0;
  double product = 0;
  double latest = 0;
  for (NodeId id = 0; id < size(); ++id) {
    earlier += earlier_changes_[id] * earlier_changes_[id];
    product += earlier_changes_[id] * changes_[id];
    latest += changes_[id] * changes_[id];
  }
  if (!(product > 0) || product > kSlowest * earlier ||
      product / earlier * product < kParallel * latest)
    return false;
  const double factor = product / (earlier - product);
  for (NodeId id = 0; id < size(); ++id) values_[id] += factor * changes_[id];
  return true;
}

// Removes the nodes from which near-optimal play may be forced out of the component. Any that
// remain form an end component, in which play can stay for ever.
void ComponentGame::refuse_stalling() {
  staying_.assign(values_.size(), 0);
  std::fill_n(staying_.begin(), size(), 1);
  const auto is_in = [&](const Edge& edge) { return staying_[edge.to] > 0; };
  const auto is_good_and_in = [&](const Edge& edge) {
    return is_in(edge) && is_good_[&edge - graph_.edges.data()] != 0;
  };
  for (bool shrank = true; std::exchange(shrank, false);) {
    count_sweep();
    for (const NodeId id : order_) {
      if (staying_[id] == 0 ||
          (graph_.nodes[id].choice ? std::ranges::any_of(graph_.edges_of(id), is_good_and_in)
                                   : std::ranges::all_of(graph_.edges_of(id), is_in)))
        continue;
      staying_[id] = 0;
      shrank = true;
    }
  }
  for (NodeId id = size(); id-- > 0;) {
    const auto edges = graph_.edges_of(id);
    if (staying_[id] == 0 || std::ranges::all_of(edges, is_in)) continue;
    throw Stalls(id, static_cast<std::uint32_t>(std::ranges::find_if(edges, is_good_and_in) -
                                                edges.begin()));
  }
}

// Bounds the expected moves of near-optimal play in the component. If one phase takes at most m
// moves and is followed by another with probability at most p, the total is at most m / (1 - p).
double ComponentGame::most_moves() {
  moves_.assign(values_.size(), 0);
  std::fill_n(staying_.begin(), size(), 1);
  double moves = 0;
  double staying = 1;
  while (staying > 0.5) {
    count_sweep();
    staying = 0;
    for (const NodeId id : order_) {
      moves_[id] = 1 + most(id, [&](NodeId to) { return moves_[to]; });
      staying_[id] = most(id, [&](NodeId to) { return staying_[to]; });
      moves = std::max(moves, moves_[id]);
      staying = std::max(staying, staying_[id]);
    }
  }
  constexpr double kForRounding = 1.01;
  return kForRounding * moves / (1 - staying);
}

}  // namespace alea::exact

// Nodes are valued from the ends backwards. A strongly connected component is solved by value
// iteration. Small changes between sweeps prove nothing, so the error is then bounded:
//
// Keep only the actions within a margin of the best. If play with these must leave the component,
// in at most H moves on average, and no node's Bellman residual exceeds r, then every value is
// within r * H of that of the restricted game. If that is under half the margin, the dropped
// actions are truly worse, so the restricted game has the value of the whole one.
#include "exact/minimax.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "core/context.hpp"
#include "exact/components.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr std::uint64_t kSweepsBeforeStallCheck = 1024;

class Minimax {
 public:
  Minimax(const Graph& graph, std::span<const double> rewards)
      : graph_(graph),
        rewards_(rewards),
        best_{std::vector<double>(rewards.size()), std::vector<double>(rewards.size()),
              Choices(rewards.size())},
        moves_(rewards.size()),
        staying_(rewards.size()) {}

  BoundedPlay run() {
    const Components parts = find_components(graph_, std::vector<bool>(graph_.nodes.size()));
    auto cycle = parts.cycles.rbegin();
    for (std::size_t end = parts.order.size(); end > 0;) {
      if (cycle == parts.cycles.rend() || cycle->end != end) {
        solve_node(parts.order[--end]);
        continue;
      }
      const auto nodes = std::span(parts.order).subspan(cycle->begin, end - cycle->begin);
      cycle_.assign(nodes.rbegin(), nodes.rend());
      solve_cycle();
      end = (cycle++)->begin;
    }
    return std::move(best_);
  }

 private:
  double mean(NodeId id, const auto& of) const {
    double sum = 0;
    for (const Edge& edge : graph_.edges_of(id)) sum += of(edge.to) * edge.ways;
    return graph_.nodes[id].ends() ? 0 : sum / static_cast<double>(graph_.nodes[id].total_ways);
  }

  double successor_value(NodeId id) const {
    const Node& node = graph_.nodes[id];
    if (!node.choice) return mean(id, [&](NodeId to) { return best_.values[to]; });
    const double sign = node.opposed ? -1 : 1;
    double best = -std::numeric_limits<double>::infinity();
    for (const Edge& edge : graph_.edges_of(id))
      best = std::max(best, sign * best_.values[edge.to]);
    return sign * best;
  }

  // The edges of a choice that are within the margin of its best.
  auto good_edges(NodeId id, double margin) const {
    return graph_.edges_of(id) |
           std::views::filter([=, this, best = successor_value(id)](Edge edge) {
             return std::abs(best_.values[edge.to] - best) <= margin;
           });
  }

  // The largest expected `of` after one move, over the actions within the margin.
  double most(NodeId id, double margin, const auto& of) const {
    if (!graph_.nodes[id].choice) return mean(id, of);
    double most = 0;
    for (const Edge& edge : good_edges(id, margin)) most = std::max(most, of(edge.to));
    return most;
  }

  double rounding(NodeId id) const {
    const Node& node = graph_.nodes[id];
    const double size = node.choice
                            ? std::abs(successor_value(id))
                            : mean(id, [&](NodeId to) { return std::abs(best_.values[to]); });
    return (node.choice ? 2 : node.edge_count + 2) * kEpsilon * (size + std::abs(rewards_[id]));
  }

  void choose(NodeId id, double margin) {
    if (!graph_.nodes[id].choice) return;
    best_.choices[id] =
        static_cast<std::uint32_t>(&good_edges(id, margin).front() - graph_.edges_of(id).data());
  }

  void solve_node(NodeId id) {
    const double onward = successor_value(id);
    best_.values[id] = rewards_[id] + onward;
    best_.error[id] = rounding(id) + most(id, std::numeric_limits<double>::infinity(),
                                          [&](NodeId to) { return best_.error[to]; });
    choose(id, std::max(kTie * std::abs(onward), 2 * best_.error[id]));
  }

  void solve_cycle() {
    double inherited = 0;
    edges_ = 0;
    for (const NodeId id : cycle_) {
      for (const Edge& edge : graph_.edges_of(id))
        inherited = std::max(inherited, best_.error[edge.to]);
      edges_ += graph_.nodes[id].edge_count;
    }
    value_iteration();

    double residual = 0;
    double size = 0;
    for (const NodeId id : cycle_) {
      const double gap = std::abs(rewards_[id] + successor_value(id) - best_.values[id]);
      residual = std::max(residual, gap + rounding(id));
      size = std::max(size, std::abs(best_.values[id]));
    }
    double margin = 0;
    double error = inherited + residual;
    do {
      margin = std::max(kTie * size, 4 * error);
      refuse_stalling(margin);
      error = inherited + (residual * most_moves(margin));
    } while (2 * error > margin);

    for (const NodeId id : cycle_) {
      best_.error[id] = error;
      choose(id, margin);
    }
  }

  // Unbounded values never converge, so a long iteration is checked for stalling.
  void value_iteration() {
    std::uint64_t check_at =
        kSweepsBeforeStallCheck + static_cast<std::uint64_t>(kStepsToCheckEnding / edges_);
    for (std::uint64_t sweeps = 1;; ++sweeps) {
      double change = 0;
      double size = 0;
      sweep([&](NodeId id) {
        const double value = rewards_[id] + successor_value(id);
        change = std::max(change, std::abs(value - std::exchange(best_.values[id], value)));
        size = std::max(size, std::abs(value));
      });
      if (change <= std::log2(2 * sweeps) * kEpsilon * size) return;  // only rounding is left
      if (sweeps < check_at) continue;
      refuse_stalling(0);
      check_at *= 2;
    }
  }

  void sweep(const auto& each) {
    steps_ += edges_;
    throw_if_stopped();
    if (steps_ > Effort().most_steps) require_steps(steps_, {}, "make the game shorter or smaller");
    for (const NodeId id : cycle_) each(id);
  }

  // Removes the nodes from which near-optimal play may be forced out of the component. Any that
  // remain form an end component, in which play can stay for ever.
  void refuse_stalling(double margin) {
    const auto is_in = [&](const Edge& edge) { return staying_[edge.to] > 0; };
    for (const NodeId id : cycle_) staying_[id] = 1;
    for (bool shrank = true; std::exchange(shrank, false);) {
      sweep([&](NodeId id) {
        if (staying_[id] == 0 ||
            (graph_.nodes[id].choice ? std::ranges::any_of(good_edges(id, margin), is_in)
                                     : std::ranges::all_of(graph_.edges_of(id), is_in)))
          return;
        staying_[id] = 0;
        shrank = true;
      });
    }
    for (const NodeId id : std::views::reverse(cycle_)) {
      if (staying_[id] == 0 || std::ranges::all_of(graph_.edges_of(id), is_in)) continue;
      auto good = good_edges(id, margin);
      throw Stalls(id, static_cast<std::uint32_t>(&*std::ranges::find_if(good, is_in) -
                                                  graph_.edges_of(id).data()));
    }
  }

  // Bounds the expected moves of near-optimal play in the component. If one phase takes at most m
  // moves and is followed by another with probability at most p, the total is at most m / (1 - p).
  double most_moves(double margin) {
    for (const NodeId id : cycle_) staying_[id] = 1;
    double moves = 0;
    double staying = 1;
    while (staying > 0.5) {
      staying = 0;
      sweep([&](NodeId id) {
        moves_[id] = 1 + most(id, margin, [&](NodeId to) { return moves_[to]; });
        staying_[id] = most(id, margin, [&](NodeId to) { return staying_[to]; });
        moves = std::max(moves, moves_[id]);
        staying = std::max(staying, staying_[id]);
      });
    }
    for (const NodeId id : cycle_) moves_[id] = staying_[id] = 0;
    constexpr double kForRounding = 1.01;
    return kForRounding * moves / (1 - staying);
  }

  const Graph& graph_;
  std::span<const double> rewards_;
  BoundedPlay best_;
  std::vector<NodeId> cycle_;  // the component being solved, in sweep order
  double edges_ = 0;           // its number of edges
  double steps_ = 0;
  std::vector<double> moves_;  // by node; these two are 0 outside that cycle
  std::vector<double> staying_;
};

}  // namespace

BoundedPlay minimax(const Graph& graph, std::span<const double> rewards) {
  return Minimax(graph, rewards).run();
}

}  // namespace alea::exact

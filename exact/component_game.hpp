// The best play within one strongly connected component, whose exits have known values.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "core/error.hpp"
#include "exact/graph.hpp"

namespace alea::exact {

// Thrown when optimal players can take this edge, and others like it, to keep the game from ending.
struct Stalls : NeverEnds {
  Stalls(NodeId at, std::uint32_t by)
      : NeverEnds("the best play may never end"), node(at), edge(by) {}

  NodeId node;
  std::uint32_t edge;
};

// It holds a copy of the component, which is small enough to stay in the cache. The nodes are
// numbered in the order added, and the exits after them.
class ComponentGame {
 public:
  // `steps` is the work done before, which counts towards the limit.
  explicit ComponentGame(double steps) : steps_(steps) {}
  double steps() const { return steps_; }

  void begin(std::size_t nodes) {
    graph_.nodes.clear();
    graph_.edges.clear();
    ways.clear();
    rewards_.clear();
    values_.assign(nodes, 0);
    exit_errors_.clear();
  }

  // Its edges are added next.
  void add_node(Node node, double reward) {
    node.first_edge = static_cast<std::uint32_t>(graph_.edges.size());
    graph_.nodes.push_back(node);
    rewards_.push_back(reward);
  }

  void add_edge(NodeId to) { graph_.edges.push_back({to, 1}); }

  NodeId add_exit(double value, double error) {
    values_.push_back(value);
    exit_errors_.push_back(error);
    return static_cast<NodeId>(values_.size() - 1);
  }

  // For a node with no edge to itself.
  void solve_single_node();
  // Throws Stalls.
  void solve_cycle();

  double value(NodeId id) const { return values_[id]; }
  double error() const { return error_; }
  // The first action that is tied with the best.
  std::uint32_t choice(NodeId id) const;

  std::vector<double> ways;  // by edge

 private:
  NodeId size() const { return static_cast<NodeId>(graph_.nodes.size()); }
  double mean(NodeId id, const auto& of) const;
  double most(NodeId id, const auto& of) const;
  double successor_value(NodeId id) const;
  double rounding(NodeId id) const;
  void mark_good_edges(double margin);
  void order_sweeps();
  void count_sweep();
  void value_iteration();
  bool extrapolate();
  void refuse_stalling();
  double most_moves();

  Graph graph_;
  std::vector<double> rewards_;
  std::vector<double> values_;
  std::vector<double> exit_errors_;
  double error_ = 0;
  double steps_;

  std::vector<NodeId> order_;          // of a sweep
  std::vector<std::uint8_t> is_good_;  // by edge: it is a chance, or within the margin of the best
  std::vector<double> changes_;        // by node, in the last sweep and the one before
  std::vector<double> earlier_changes_;
  std::vector<double> moves_;  // by node and exit
  std::vector<double> staying_;
};

}  // namespace alea::exact

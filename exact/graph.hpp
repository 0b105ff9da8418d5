// A game as the exact solvers see it: chance, choice and end nodes, starting at node 0.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/context.hpp"
#include "core/interner.hpp"
#include "core/measures.hpp"
#include "exact/number.hpp"

namespace alea::exact {

using NodeId = std::uint32_t;

struct Edge {
  static constexpr std::uint32_t kListed = 1U << 31U;

  bool is_listed() const { return ways >= kListed; }

  NodeId to;
  // Its chance is ways / the node's total. With kListed set, the rest of it is a position in the
  // graph's `chances`, and the total is 1.
  std::uint32_t ways;
};

struct Node {
  std::uint32_t first_edge = 0;
  std::uint32_t edge_count = 0;  // none at an end
  std::int64_t total_ways = 0;
  // At an end, and at a tick when the clock runs out there, this is recorded as the game ends.
  // Anywhere else it is recorded on every visit.
  std::uint32_t record = 0;
  bool choice = false;   // a player picks an edge; of equally good ones, the first
  bool opposed = false;  // that player minimises the value
  bool tick = false;     // arriving here uses up one unit of the clock

  bool ends() const { return edge_count == 0; }
  bool records_visits() const { return record != 0 && !ends() && !tick; }
};

struct Graph {
  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Record> records = std::vector<Record>(1);  // record 0 is empty
  std::uint32_t clock = 0;                               // 0 for none
  std::vector<Number> chances;
  // A bound on the chance of games that are too rare to be in the graph, or that it ends early.
  double missing = 0;

  // `share` is the node's amount over its total ways.
  Number times_ways(const Number& share, const Edge& edge) const {
    return edge.is_listed() ? share * chances[edge.ways - Edge::kListed] : share * edge.ways;
  }
  double ways_of(const Edge& edge) const {
    return edge.is_listed() ? chances[edge.ways - Edge::kListed].value() : edge.ways;
  }

  std::span<const Edge> edges_of(NodeId node) const {
    return std::span(edges).subspan(nodes[node].first_edge, nodes[node].edge_count);
  }
};

// A graph that is stored in some other form. Its nodes index its edges, as in a Graph.
class GraphView {
 public:
  virtual ~GraphView() = default;

  virtual std::size_t size() const = 0;
  virtual Node node(NodeId id) const = 0;
  virtual NodeId target(std::uint32_t edge) const = 0;
  // Appends the ways of each of the node's edges.
  virtual void add_ways(NodeId id, std::vector<double>& ways) const = 0;
};

class ViewOfGraph final : public GraphView {
 public:
  explicit ViewOfGraph(const Graph& graph) : graph_(graph) {}

  std::size_t size() const override { return graph_.nodes.size(); }
  Node node(NodeId id) const override { return graph_.nodes[id]; }
  NodeId target(std::uint32_t edge) const override { return graph_.edges[edge].to; }
  void add_ways(NodeId id, std::vector<double>& ways) const override {
    for (const Edge& edge : graph_.edges_of(id)) ways.push_back(graph_.ways_of(edge));
  }

 private:
  const Graph& graph_;
};

// Builds the part of a game that can be reached from its start. A game describes one state at a
// time through the functions below; a state with no edges is an end.
template <class State>
class GraphBuilder {
 public:
  template <class Describe>
  GraphBuilder(const State& start, Describe describe) {
    states_.number(start);
    for (NodeId id = 0; id < states_.size(); ++id) {
      throw_if_stopped();
      graph_.nodes.push_back({.first_edge = static_cast<std::uint32_t>(graph_.edges.size())});
      describe(State(states_[id]), *this);
    }
  }

  void chance(const State& next, std::uint32_t ways = 1) {
    if (ways == 0) return;
    graph_.edges.push_back({states_.number(next), ways});
    ++node().edge_count;
    node().total_ways += ways;
  }

  // A node that has one such edge has no other kind.
  void with_chance(const State& next, const Number& chance) {
    if (chance.is_zero()) return;
    graph_.edges.push_back(
        {states_.number(next), Edge::kListed + static_cast<std::uint32_t>(graph_.chances.size())});
    graph_.chances.push_back(chance);
    ++node().edge_count;
    node().total_ways = 1;
  }

  // As likely as an edge of another graph.
  void like(const Graph& other, const Edge& edge, const State& next) {
    edge.is_listed() ? with_chance(next, other.chances[edge.ways - Edge::kListed])
                     : chance(next, edge.ways);
  }

  void choice(const State& next) {
    chance(next);
    node().choice = true;
  }

  void tick() { node().tick = true; }

  void record(const Record& amounts) {
    node().record = record_numbers_.place(amounts, graph_.records);
  }

  // Of the node being described.
  NodeId id() const { return static_cast<NodeId>(graph_.nodes.size() - 1); }

  Graph take() { return std::move(graph_); }

 private:
  Node& node() { return graph_.nodes.back(); }

  Graph graph_;
  Interner<State> states_;
  RecordNumbers record_numbers_{Record()};
};

}  // namespace alea::exact

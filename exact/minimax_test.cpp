#include "exact/minimax.hpp"

#include <cmath>
#include <random>

#include "exact/flow.hpp"
#include "testing/catch.hpp"

namespace alea::exact {
namespace {

struct Sketch {
  // A choice unless the edges' ways are given.
  void add(const std::vector<NodeId>& to, double gain = 0, bool opposed = false,
           const std::vector<std::uint32_t>& ways = {}) {
    Node node{.first_edge = static_cast<std::uint32_t>(graph.edges.size()),
              .edge_count = static_cast<std::uint32_t>(to.size()),
              .choice = ways.empty() && !to.empty(),
              .opposed = opposed};
    for (std::size_t i = 0; i < to.size(); ++i) {
      graph.edges.push_back({to[i], ways.empty() ? 1 : ways[i]});
      node.total_ways += graph.edges.back().ways;
    }
    graph.nodes.push_back(node);
    gains.push_back(gain);
  }

  // By elimination, with each choice made by one bit.
  double value_with(unsigned picks) const {
    Graph played = graph;
    ByNode gained;
    for (NodeId id = 0; id < played.nodes.size(); ++id) {
      Node& node = played.nodes[id];
      if (node.choice) node = {node.first_edge + ((picks >> id) & 1U), 1, 1};
      gained.push_back(Number::floating(gains[id]));
    }
    return Flow(played, std::vector<bool>(gains.size()), Number::floating(1))
        .backward(gained)[0]
        .value();
  }

  Graph graph;
  std::vector<double> gains;
};

TEST_CASE("minimax: the worth is the best of all strategies against the worst of all replies") {
  // The nodes 0-2 are one player's, 3-5 the other's, 6-11 chance, and 12 and 13 the ends.
  std::mt19937 random(GENERATE(range(0U, 40U)));
  const auto any = [&](NodeId first, NodeId count) {
    return first + static_cast<NodeId>(random() % count);
  };
  Sketch game;
  for (NodeId id = 0; id < 6; ++id) game.add({any(6, 6), any(6, 6)}, 0, id >= 3);
  for (NodeId id = 6; id < 12; ++id)
    game.add({any(0, 6), any(0, 12), any(12, 2)}, any(0, 5) - 2.0, false,
             {any(1, 50), any(1, 50), 1});
  game.add({}, 10);
  game.add({}, -10);

  double expected = -HUGE_VAL;
  for (unsigned own = 0; own < 8; ++own) {
    double worst = HUGE_VAL;
    for (unsigned other = 0; other < 8; ++other)
      worst = std::min(worst, game.value_with(own | (other << 3U)));
    expected = std::max(expected, worst);
  }
  const BoundedPlay best = minimax(game.graph, game.gains);
  CHECK(std::abs(best.values[0] - expected) <= best.error[0]);
  CHECK(best.error[0] < 1e-9);
  unsigned picks = 0;
  for (NodeId id = 0; id < 6; ++id) picks |= best.choices[id] << id;
  CHECK_THAT(game.value_with(picks), Near(expected, 1e-9));
}

TEST_CASE("minimax: the bound covers what is left when the sweeps have stopped moving") {
  // One time in 100,000 the wait ends, in a win.
  Sketch game;
  game.add({0, 1}, 0, false, {99'999, 1});
  game.add({}, 1);
  const BoundedPlay best = minimax(game.graph, game.gains);
  CHECK(1 - best.values[0] > 1e-11);  // many thousand times the last sweep's change
  CHECK(1 - best.values[0] <= best.error[0]);
  CHECK(best.error[0] < 1e-8);
}

TEST_CASE("minimax: waiting is allowed where it costs something, and refused where it does not") {
  const auto with_wait = [](double gain) {
    Sketch game;
    game.add({1, 2});
    game.add({0}, gain, false, {1});
    game.add({}, 5);
    return minimax(game.graph, game.gains);
  };
  CHECK(with_wait(-1).values[0] == 5);
  CHECK(with_wait(-1).choices[0] == 1);
  CHECK_THROWS_AS(with_wait(0), Stalls);
}

TEST_CASE("a cycle that is drained has the visits and values that elimination gives") {
  Sketch game;
  game.add({1, 2, 3}, 1, false, {5, 3, 1});
  game.add({0, 2}, -2, false, {1, 1});
  game.add({0, 2, 3}, 4, false, {7, 2, 1});
  game.add({});
  const std::vector<NodeId> nodes = {0, 1, 2};
  const std::vector<bool> absorbing(4);
  const ByNode given = {Number::whole(1), Number::whole(-2), Number::whole(4), {}};
  std::array<ByNode, 4> found = {given, given, given, given};
  ComponentSolver(game.graph, nodes, absorbing, Number::whole(1)).visits(found[0]);
  IterativeSolver(game.graph, nodes, absorbing).visits(found[1]);
  ComponentSolver(game.graph, nodes, absorbing, Number::whole(1)).values(found[2]);
  IterativeSolver(game.graph, nodes, absorbing).values(found[3]);
  for (const NodeId id : nodes) {
    CHECK_THAT(found[1][id].value(), Near(found[0][id].value()));
    CHECK_THAT(found[3][id].value(), Near(found[2][id].value()));
  }
}

}  // namespace
}  // namespace alea::exact

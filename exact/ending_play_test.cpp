#include "exact/ending_play.hpp"

#include <cmath>
#include <map>
#include <random>
#include <ranges>

#include "exact/end_components.hpp"
#include "exact/flow.hpp"
#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::exact::ending_play_test {
namespace {

constexpr NodeId kChoices = 6;
constexpr NodeId kNodes = 12;  // the last two are ends
constexpr double kStalemate = 0.5;

struct RandomGame {
  // With two players, each choice leads to chance or to the other's, so that few loops are one's
  // own.
  RandomGame(unsigned seed, bool has_two, bool has_costs) {
    std::mt19937 random(seed);
    for (NodeId id = 0; id < kNodes; ++id) {
      const std::uint32_t edges = id < kNodes - 2 ? 2 : 0;
      graph.nodes.push_back({static_cast<std::uint32_t>(graph.edges.size()), edges,
                             id < kChoices ? 2 : 3, 0, id < kChoices, has_two && id % 2 == 1});
      for (std::uint32_t edge = 0; edge < edges; ++edge) {
        auto to = static_cast<NodeId>(random() % (id < kChoices ? kNodes - 2 : kNodes + 4));
        if (has_two && to < kChoices && to % 2 == id % 2) to ^= 1U;
        graph.edges.push_back(
            {to < kNodes ? to : kNodes - 1 - (to % 2), id < kChoices ? 1 : 1 + edge});
      }
      rewards.push_back(has_costs && random() % 4 == 0 ? -0.125 : 0);
    }
    rewards.back() = 1;
  }

  // The value with each choice made by one bit, and whether the game then ends for certain.
  std::pair<double, bool> played(unsigned picks) const {
    Choices choices(kNodes);
    for (NodeId id = 0; id < kChoices; ++id) choices[id] = (picks >> id) & 1U;
    Graph chain = with_choices(graph, choices);
    const Reachability search(chain);
    const bool ends = search.can_surely_end()[0];
    const NodeSet can_end = search.can_reach(search.ends(), NodeSet(kNodes, true));
    ByNode gained;
    for (NodeId id = 0; id < kNodes; ++id) {
      if (!can_end[id]) chain.nodes[id] = {};
      gained.push_back(Number::floating(can_end[id] ? rewards[id] : kStalemate));
    }
    return {Flow(chain).backward(gained)[0].value(), ends};
  }

  static unsigned picks_of(const Choices& choices) {
    unsigned picks = 0;
    for (NodeId id = 0; id < kChoices; ++id) picks |= choices[id] << id;
    return picks;
  }

  bool needs_end_components() const {
    return !testing::refusal([&] { minimax(graph, rewards); }).empty();
  }

  // Whether it has no trap, and no loop that one player can keep to alone.
  bool has_only_shared_loops() const {
    const Reachability search(graph);
    for (const bool opposed : {false, true}) {
      NodeSet own(kNodes);
      for (NodeId id = 0; id < kNodes; ++id)
        own[id] = !graph.nodes[id].choice || graph.nodes[id].opposed == opposed;
      if (!search.maximal_end_components(own).empty()) return false;
    }
    return search.can_surely_end() == NodeSet(kNodes, true);
  }

  Graph graph;
  std::vector<double> rewards;
};

TEST_CASE("end components: one player gets the best of all the strategies that end") {
  int solved = 0;
  for (unsigned seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const RandomGame game(seed, false, seed % 2 == 0);
    double most = -HUGE_VAL;
    for (unsigned picks = 0; picks < 1U << kChoices; ++picks) {
      if (const auto [value, ends] = game.played(picks); ends) most = std::max(most, value);
    }
    if (std::isinf(most)) {
      CHECK_THROWS_AS(best_ending_play(game.graph, game.rewards, 0), NeverEnds);
      continue;
    }
    const BoundedPlay best = best_ending_play(game.graph, game.rewards, 0);
    CHECK_THAT(best.values[0], Near(most, best.error[0] + 1e-14));
    const auto [value, ends] = game.played(RandomGame::picks_of(best.choices));
    CHECK((ends && std::abs(value - most) < 1e-9));
    solved += game.needs_end_components() ? 1 : 0;
  }
  CHECK(solved > 100);
}

TEST_CASE("end components: two players get the minimax, with a stalemate as a draw") {
  constexpr unsigned kOfTheFirst = 0b010101;
  int solved = 0;
  for (unsigned seed = 0; seed < 3000; ++seed) {
    CAPTURE(seed);
    const RandomGame game(seed, true, false);
    if (!game.has_only_shared_loops() || !game.needs_end_components()) continue;
    std::map<unsigned, double> sure;
    for (unsigned picks = 0; picks < 1U << kChoices; ++picks) {
      double& least = sure.try_emplace(picks & kOfTheFirst, HUGE_VAL).first->second;
      least = std::min(least, game.played(picks).first);
    }
    const double value = std::ranges::max(sure | std::views::values);
    try {
      const BoundedPlay best = best_ending_play(game.graph, game.rewards, kStalemate);
      CHECK_THAT(best.values[0], Near(value, best.error[0] + 1e-14));
      CHECK(game.played(RandomGame::picks_of(best.choices)).second);
      CHECK_THAT(sure.at(RandomGame::picks_of(best.choices) & kOfTheFirst), Near(value, 1e-9));
      ++solved;
    } catch (const Stalls&) {
      bool can_stall = false;
      for (unsigned picks = 0; picks < 1U << kChoices; ++picks)
        can_stall |=
            !game.played(picks).second && std::abs(game.played(picks).first - value) < 1e-9;
      CHECK(can_stall);
    }
  }
  CHECK(solved > 100);
}

constexpr const char* kPit = R"(metrics = { { name = "turns", better = "lower" } }
function start() return { at = 0 } end
function step(s)
  record("turns")
  if s.at < 0 then return end
  local move = choose(1, { "leap", "wait", "walk" })
  if move == "leap" then s.at = chance(0.99) and 4 or -1 elseif move == "walk" then s.at = s.at + roll(2) end
  if s.at >= 4 then finish() end
end)";

TEST_CASE("end components: the fewest turns avoid a state with no way out") {
  const testing::LuaGame game(kPit);
  Scenario scenario = testing::scenario_of(game);
  CHECK(scenario.solve({.fractions = true}).metrics.at("turns").fraction == "23/8");
  CHECK_THAT(join(scenario.notes()), Says("never make them"));
  CHECK(testing::played(scenario, 1000).games == 1000);
  CHECK(testing::cell_of(testing::options_at(game, {}, "at=0"), "leap", "turns") ==
        Cell("may never end"));
  CHECK_THAT(testing::refusal([&] { testing::solved(game, {"players=random"}); }),
             Says("from at=-1, nothing leads"));
}

TEST_CASE("end components: a better chance of winning that risks no end is reported") {
  const testing::LuaGame game(R"(function start() return {} end
function step(s)
  if s.stuck then return end
  local move = choose(1, { "wait", "risk", "try" })
  if move == "risk" then if chance(0.9) then win() else s.stuck = true end end
  if move == "try" then if chance(0.4) then win() else lose() end end
end)");
  Scenario scenario = testing::scenario_of(game);
  CHECK(scenario.solve({.fractions = true}).metrics.at("win").fraction == "2/5");
  CHECK_THAT(join(scenario.notes()), Says("win could be 0.9;"));
}

}  // namespace
}  // namespace alea::exact::ending_play_test

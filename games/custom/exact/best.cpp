#include "games/custom/exact/best.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "exact/ending_play.hpp"
#include "exact/valuation.hpp"
#include "games/custom/exact/graphs.hpp"
#include "games/custom/exact/last_solved.hpp"

namespace alea::exact {
namespace {

[[noreturn]] void refuse_stalls(const Stalls& stalls, const StateSpace& space,
                                const CustomGame& game) {
  std::string where;
  space.revisit(stalls.node, game, [&](const Question& question) {
    where = fmt::format("at {}, {} does best by choosing {}", game.situation_text(question),
                        game.scores.seat_text(question.seat),
                        compact_text(question.options.value(static_cast<int>(stalls.edge))));
  });
  throw NeverEnds(
      fmt::format("the best play may never end: {} again and again; forbid that choice there, or "
                  "limit how often it is made",
                  where));
}

double reward_at(const Node& node, const std::vector<Record>& records, const Scores& scores) {
  return node.ends() || node.record != 0 ? scores.reward(records[node.record], node.ends()) : 0;
}

// `open` makes the graph that the view shows. Only a game that can go on for ever needs it.
BoundedPlay best_play_on(const GraphView& graph, const StateSpace& space, const Scores& scores,
                         const std::function<Graph()>& open) {
  try {
    return minimax(graph,
                   [&](NodeId id) { return reward_at(graph.node(id), space.records, scores); });
  } catch (const NeverEnds&) {
    const Graph whole = open();
    return solve_end_components(whole, node_rewards(whole, scores), scores.reward({}, true));
  }
}

// For a game with moves after which it might never end.
std::string note_on_traps(const CustomGame& game, const Graph& graph, double value) {
  constexpr double kRounding = 1e-9;
  std::string note =
      "Some moves risk a game that never ends, and the solved strategies never make them.";
  if (game.scores.seats() > 1 || game.scores.reward_metric()->name != kWinMetric) return note;
  const double risking = value_allowing_no_end(graph, node_rewards(graph, game.scores));
  if (risking <= value + kRounding) return note;
  return fmt::format(
      "{} With them, win could be {:.10g}; to allow that, end such games with lose() or "
      "`max_steps`.",
      note, risking);
}

std::shared_ptr<const SolvedGame> solved_on(const CustomGame& game, StateSpace&& space,
                                            const GraphView& graph,
                                            const std::function<Graph()>& open) {
  try {
    BoundedPlay best = best_play_on(graph, space, game.scores, open);
    const bool has_traps =
        std::ranges::any_of(best.values, [](double value) { return std::isnan(value); });
    std::string note = has_traps ? note_on_traps(game, open(), best.values[0]) : "";
    const double error = best.error[0] + (space.missing * static_cast<double>(kLargestTotal));
    return std::make_shared<SolvedGame>(SolvedGame{std::move(space), std::move(best.choices),
                                                   best.values[0], error, std::move(note)});
  } catch (const Stalls& stalls) {
    refuse_stalls(stalls, space, game);
  } catch (const NeverEnds&) {
    refuse_endless_states(space, game);
    throw;
  }
}

std::shared_ptr<const SolvedGame> solve_open_seats(const CustomGame& game,
                                                   std::span<const CustomPolicy> seats) {
  StateSpace space = explore_unchecked(game, seats, kMostReplays);
  const OpenView graph(space);
  return solved_on(game, std::move(space), graph, [&] { return open_graph(space); });
}

// The best response in every state of the game, whoever's choices led there.
CustomPolicy response_anywhere(const CustomGame& game, const CustomPolicy& opponent, int seat) {
  StateSpace space = explore(game, std::vector<CustomPolicy>(2), kMostReplays);
  Graph graph = open_graph(space);
  std::mutex mutex;
  std::map<std::size_t, OptionsTaken> mixed;
  in_parallel(space.nodes.size(), [&](std::size_t id) {
    Node& node = graph.nodes[id];
    if (!node.choice || space.nodes[id].seat == seat) return;
    node.choice = false;
    if (!opponent.choose) return;
    const OptionsTaken taken =
        options_taken(game, space, static_cast<StateSpace::Id>(id), opponent);
    node.total_ways = 1;
    node.edge_count = static_cast<std::uint32_t>(taken.size());
    for (std::size_t i = 0; i < taken.size(); ++i)
      graph.edges[node.first_edge + i].to = graph.edges[node.first_edge + taken[i].option].to;
    if (taken.size() == 1) return;
    const std::scoped_lock lock(mutex);
    mixed[id] = taken;
  });
  for (const auto& [id, taken] : mixed) {
    for (std::size_t i = 0; i < taken.size(); ++i) {
      graph.edges[graph.nodes[id].first_edge + i].ways =
          Edge::kListed + static_cast<std::uint32_t>(graph.chances.size());
      graph.chances.push_back(Number::floating(taken[i].chance));
    }
  }
  if (std::ranges::count(can_end(graph), false) > 0)
    throw NeverEnds(
        "the best response is not known in states where the other strategy keeps the game from "
        "ending");
  return policy_of(solved_on(game, std::move(space), ViewOfGraph(graph), [&] { return graph; }));
}

}  // namespace

BoundedPlay all_values(const SolvedGame& solved, const Scores& scores) {
  return best_play_on(OpenView(solved.space), solved.space, scores,
                      [&] { return open_graph(solved.space); });
}

CustomPolicy policy_of(const std::shared_ptr<const SolvedGame>& solved) {
  const auto choose = [solved](const Question& question, Rng& /*rng*/) {
    const auto node =
        solved->space.follow({question.from, question.so_far.number}, question.so_far.moves);
    return node ? static_cast<int>(solved->choices[*node]) : 0;  // past a cut, any option will do
  };
  return {.kind = CustomPolicy::Kind::decided, .choose = choose, .is_solved = true};
}

std::vector<double> node_rewards(const Graph& graph, const Scores& scores) {
  std::vector<double> rewards(graph.nodes.size());
  std::ranges::transform(graph.nodes, rewards.begin(),
                         [&](const Node& node) { return reward_at(node, graph.records, scores); });
  return rewards;
}

bool is_reward_metric(const Metric& metric, const CustomGame& game) {
  const CustomMetric* reward_metric = game.scores.reward_metric();
  if (why_no_best_play(game) || metric.name != reward_metric->name) return false;
  if (game.scores.seats() == 1 || reward_metric->name != kWinMetric) return metric.index.empty();
  try {
    const auto solved = equilibrium_of(game);
    return std::ranges::none_of(solved->space.nodes, [&](const StateSpace::Node& node) {
      return node.kind == StateSpace::Kind::end &&
             amount_of(solved->space.records[node.detail], metric.variable) == 0;
    });
  } catch (const InputError&) {
    return false;  // it may have draws
  }
}

std::vector<CustomPolicy> policies_facing(int seat, const CustomGame& game, const Setup& setup,
                                          std::vector<CustomPolicy> seats) {
  const int other = 1 - seat;
  if (seats.size() == 2 && setup.players[other].kind == "best_response")
    seats[other] = response_anywhere(game, seats[seat], other);
  return seats;
}

std::optional<std::string> why_no_best_play(const CustomGame& game) {
  if (game.scores.seats() > 2) return kTooManySeats;
  if (game.scores.reward_metric() != nullptr) return std::nullopt;
  return R"(the game has no metric to play for, such as "win" or { name = "points", better = "higher" })";
}

std::shared_ptr<const SolvedGame> equilibrium_of(const CustomGame& game) {
  return last_solved<SolvedGame>(game, "", [&] {
    return solve_open_seats(game, std::vector<CustomPolicy>(game.scores.seats()));
  });
}

std::shared_ptr<const SolvedGame> best_response(const CustomGame& game,
                                                std::vector<CustomPolicy> seats, int seat) {
  if (seats.size() == 1) return equilibrium_of(game);
  seats[seat] = {};
  return solve_open_seats(game, seats);
}

}  // namespace alea::exact

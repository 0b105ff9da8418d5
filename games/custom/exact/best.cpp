#include "games/custom/exact/best.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "exact/valuation.hpp"
#include "games/custom/exact/graphs.hpp"

namespace alea::exact {
namespace {

[[noreturn]] void refuse_stalls(const Stalls& stalls, const StateSpace& space,
                                const CustomGame& game) {
  std::string where;
  space.revisit(stalls.node, game, [&](const Question& question) {
    where = fmt::format("at {}, {} loses nothing by choosing {}",
                        to_string(game.fields_of(question)), game.scores.seat_text(question.seat),
                        compact_text(question.options.value(static_cast<int>(stalls.edge))));
  });
  throw NeverEnds(
      fmt::format("the best play may never end: {}, and such choices can go on for "
                  "ever; forbid that choice there, or limit how often it is made",
                  where));
}

double reward_at(const Node& node, const std::vector<Record>& records, const Scores& scores) {
  return node.ends() || node.record != 0 ? scores.reward(records[node.record], node.ends()) : 0;
}

BoundedPlay best_play_on(const GraphView& graph, const StateSpace& space, const Scores& scores) {
  return minimax(graph,
                 [&](NodeId id) { return reward_at(graph.node(id), space.records, scores); });
}

std::shared_ptr<const SolvedGame> solved_on(const CustomGame& game, StateSpace&& space,
                                            const GraphView& graph) {
  try {
    BoundedPlay best = best_play_on(graph, space, game.scores);
    return std::make_shared<SolvedGame>(
        SolvedGame{std::move(space), std::move(best.choices), best.values[0], best.error[0]});
  } catch (const Stalls& stalls) {
    refuse_endless_states(space, game);
    refuse_stalls(stalls, space, game);
  } catch (const InputError&) {
    refuse_endless_states(space, game);
    throw;
  }
}

std::shared_ptr<const SolvedGame> solve_open_seats(const CustomGame& game,
                                                   std::span<const CustomPolicy> seats) {
  StateSpace space = explore_unchecked(game, seats, kMostReplays);
  const OpenView graph(space);
  return solved_on(game, std::move(space), graph);
}

// The best response in every state of the game, whoever's choices led there.
CustomPolicy response_anywhere(const CustomGame& game, const CustomPolicy& opponent, int seat) {
  StateSpace space = explore(game, std::vector<CustomPolicy>(2), kMostReplays);
  Graph graph = open_graph(space);
  in_parallel(space.nodes.size(), [&](std::size_t id) {
    Node& node = graph.nodes[id];
    if (!node.choice || space.nodes[id].seat == seat) return;
    node.choice = false;
    if (!opponent.choose) return;
    node.first_edge += option_taken(game, space, static_cast<StateSpace::Id>(id), opponent);
    node.total_ways = node.edge_count = 1;
  });
  if (std::ranges::count(can_end(graph), false) > 0)
    throw NeverEnds(
        "the best response is not known in states where the other strategy keeps the game from "
        "ending");
  return policy_of(solved_on(game, std::move(space), ViewOfGraph(graph)));
}

}  // namespace

BoundedPlay all_values(const SolvedGame& solved, const Scores& scores) {
  return best_play_on(OpenView(solved.space), solved.space, scores);
}

CustomPolicy policy_of(const std::shared_ptr<const SolvedGame>& solved) {
  const auto choose = [solved](const Question& question) {
    return static_cast<int>(solved->choices[solved->space.node_of(question)]);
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

// Comparisons and sweeps ask for the same equilibrium repeatedly, so the last one is cached.
std::shared_ptr<const SolvedGame> equilibrium_of(const CustomGame& game) {
  struct Kept {
    std::string key;
    std::mutex mutex;
    std::shared_ptr<const SolvedGame> solved;
  };
  struct Cache {
    std::mutex mutex;
    std::shared_ptr<Kept> last;
  };
  const auto cache = Context::shared<Cache>();
  auto& [mutex, last] = *cache;

  const int seats = game.scores.seats();
  const std::string key =
      fmt::format("{} {} {}", seats, to_string(game.rules), game.definition->identity);
  std::unique_lock lock(mutex);
  if (!last || last->key != key) (last = std::make_shared<Kept>())->key = key;
  const std::shared_ptr<Kept> kept = last;
  lock.unlock();

  const std::scoped_lock solving(kept->mutex);
  if (!kept->solved) kept->solved = solve_open_seats(game, std::vector<CustomPolicy>(seats));
  return kept->solved;
}

std::shared_ptr<const SolvedGame> best_response(const CustomGame& game,
                                                std::vector<CustomPolicy> seats, int seat) {
  if (seats.size() == 1) return equilibrium_of(game);
  seats[seat] = {};
  return solve_open_seats(game, seats);
}

}  // namespace alea::exact

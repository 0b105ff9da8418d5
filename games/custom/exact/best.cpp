#include "alea/exact/games/own/best.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "alea/exact/games/own/played.hpp"
#include "alea/exact/valuation.hpp"
#include "alea/model/parallel.hpp"

namespace alea::exact {
namespace {

[[noreturn]] void refuse_stalls(const Stalls& stalls, const Unfolding& all, const OwnGame& game) {
  std::string where;
  all.revisit(stalls.node, game, [&](const Question& question) {
    where = fmt::format("at {}, seat {} loses nothing by choosing {}",
                        to_string(game.fields_of(question)), question.seat + 1,
                        compact_text(question.options.value(static_cast<int>(stalls.edge))));
  });
  throw NeverEnds(
      fmt::format("the best play may never end: {}, and such choices can go on for "
                  "ever; forbid that choice there, or limit how often it is made",
                  where));
}

std::shared_ptr<const SolvedGame> solved_on(const OwnGame& game, Unfolding&& all,
                                            const Graph& graph) {
  try {
    BoundedPlay best = minimax(graph, aim_gains(graph, game.scores));
    return std::make_shared<SolvedGame>(SolvedGame{std::move(all), std::move(best)});
  } catch (const Stalls& stalls) {
    refuse_stalls(stalls, all, game);
  }
}

std::shared_ptr<const SolvedGame> solve_open_seats(const OwnGame& game,
                                                   std::span<const OwnPolicy> seats) {
  Unfolding all = unfold(game, seats, kMostReplays);
  const Graph graph = open_graph(all);
  return solved_on(game, std::move(all), graph);
}

// The best response in every state of the game, whoever's choices led there.
OwnPolicy response_anywhere(const OwnGame& game, const OwnPolicy& opponent, int seat) {
  Unfolding all = unfold(game, std::vector<OwnPolicy>(2), kMostReplays);
  Graph graph = open_graph(all);
  in_parallel(all.nodes.size(), [&](std::size_t id) {
    Node& node = graph.nodes[id];
    if (!node.choice || all.nodes[id].seat == seat) return;
    node.choice = false;
    if (!opponent.choose) return;
    node.first_edge += option_taken(game, all, static_cast<Unfolding::Id>(id), opponent);
    node.total_ways = node.edge_count = 1;
  });
  if (std::ranges::count(can_end(graph), false) > 0)
    throw NeverEnds(
        "the best response is not known in states where the other strategy keeps the game from "
        "ending");
  return {OwnPolicy::Kind::decided,
          [solved = solved_on(game, std::move(all), graph)](const Question& question) {
            return static_cast<int>(solved->best.choices[solved->all.node_of(question)]);
          }};
}

}  // namespace

std::vector<double> aim_gains(const Graph& graph, const Scores& scores) {
  std::vector<double> gains(graph.nodes.size());
  std::ranges::transform(graph.nodes, gains.begin(), [&](const Node& node) {
    return node.ends() || node.record != 0 ? scores.worth(graph.records[node.record], node.ends())
                                           : 0;
  });
  return gains;
}

bool is_the_aim(const Metric& metric, const OwnGame& game) {
  const OwnMetric* aim = game.scores.aim();
  if (why_no_best_play(game) || metric.name != aim->name) return false;
  if (game.scores.seats() == 1 || aim->name != kWinMetric) return metric.index.empty();
  try {
    const auto solved = equilibrium_of(game);
    return std::ranges::none_of(solved->all.nodes, [&](const Unfolding::Node& node) {
      return node.kind == Unfolding::Kind::end &&
             amount_of(solved->all.records[node.detail], metric.variable) == 0;
    });
  } catch (const InputError&) {
    return false;  // it may have draws
  }
}

std::vector<OwnPolicy> policies_facing(int seat, const OwnGame& game, const Setup& setup,
                                       std::vector<OwnPolicy> seats) {
  const int other = 1 - seat;
  if (seats.size() == 2 && setup.players[other].kind == "best_response")
    seats[other] = response_anywhere(game, seats[seat], other);
  return seats;
}

std::optional<std::string> why_no_best_play(const OwnGame& game) {
  if (game.scores.seats() > 2) return kTooManySeats;
  if (game.scores.aim() != nullptr) return std::nullopt;
  return R"(the game has no metric to play for, such as "win" or { name = "points", better = "higher" })";
}

// A comparison or a sweep seats it again and again, so the last one is kept.
std::shared_ptr<const SolvedGame> equilibrium_of(const OwnGame& game) {
  struct Kept {
    std::string key;
    std::mutex mutex;
    std::shared_ptr<const SolvedGame> solved;
  };
  static std::mutex mutex;
  static std::shared_ptr<Kept> last;

  const int seats = game.scores.seats();
  const std::string key =
      fmt::format("{} {} {}", seats, to_string(game.rules), game.definition->identity);
  std::unique_lock lock(mutex);
  if (!last || last->key != key) (last = std::make_shared<Kept>())->key = key;
  const std::shared_ptr<Kept> kept = last;
  lock.unlock();

  const std::scoped_lock solving(kept->mutex);
  if (!kept->solved) kept->solved = solve_open_seats(game, std::vector<OwnPolicy>(seats));
  return kept->solved;
}

std::shared_ptr<const SolvedGame> best_response(const OwnGame& game, std::vector<OwnPolicy> seats,
                                                int seat) {
  if (seats.size() == 1) return equilibrium_of(game);
  seats[seat] = {};
  return solve_open_seats(game, seats);
}

}  // namespace alea::exact

#include "alea/exact/games/own/best.hpp"

#include <fmt/format.h>

#include <mutex>

namespace alea::exact {
namespace {

// Node for node.
Graph open_graph(const Unfolding& all) {
  Graph graph;
  graph.nodes.reserve(all.nodes.size());
  for (const Unfolding::Node& node : all.nodes) {
    graph.nodes.push_back({.first_edge = node.first_edge,
                           .edge_count = node.edge_count,
                           .total_ways = node.edge_count,
                           .choice = node.kind == Unfolding::Kind::open,
                           .opposed = node.seat == 1});
  }
  graph.edges.reserve(all.edges.size());
  for (const Unfolding::Id to : all.edges) graph.edges.push_back({to, 1});
  return graph;
}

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

std::shared_ptr<const SolvedGame> solve_open_seats(const OwnGame& game,
                                                   std::span<const OwnPolicy> seats) {
  Unfolding all = unfold(game, seats, kMostReplays);
  std::vector<double> gains;
  gains.reserve(all.nodes.size());
  for (const Unfolding::Node& node : all.nodes) {
    gains.push_back(node.records() ? game.scores.worth(all.records[node.detail],
                                                       node.kind == Unfolding::Kind::end)
                                   : 0);
  }
  try {
    BoundedPlay best = minimax(open_graph(all), gains);
    return std::make_shared<SolvedGame>(SolvedGame{std::move(all), std::move(best)});
  } catch (const Stalls& stalls) {
    refuse_stalls(stalls, all, game);
  }
}

}  // namespace

std::optional<std::string> why_no_best_play(const OwnGame& game) {
  if (game.scores.seats() > 2) return "with three or more seats no play is the best";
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

#include "alea/exact/games/own/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/own/best.hpp"
#include "alea/exact/games/own/played.hpp"
#include "alea/exact/games/own/recorded.hpp"
#include "alea/exact/limits.hpp"
#include "alea/exact/mistakes.hpp"
#include "alea/exact/valuation.hpp"

namespace alea::exact {
namespace {

// One seat's play, laid over the best that it could do in a graph where only its choices are open.
class Critic {
 public:
  // The choice of the unfolding that a node stands for, and any further fields of its situation.
  using Origin = std::function<std::pair<Unfolding::Id, Fields>(NodeId)>;

  Critic(const OwnGame& game, const Unfolding& all, const OwnPolicy& policy, const Graph& graph,
         const BoundedPlay& best, Origin origin)
      : game_(game),
        all_(all),
        policy_(policy),
        graph_(graph),
        best_(best),
        origin_(std::move(origin)) {
    for (const auto& [id, times] :
         nodes_met(graph, [&](NodeId choice) { return taken_at(choice); })) {
      if (!graph.nodes[id].choice) continue;
      const std::vector<std::uint32_t>& taken = taken_at(id);
      const double share = times / static_cast<double>(taken.size());
      for (const std::uint32_t option : taken) {
        loss_ += share * cost_of(id, option);
        mistakes_.add(share, cost_of(id, option), [&, at = id] { return words_for(at, option); });
      }
    }
  }

  const Mistakes& mistakes() const { return mistakes_; }
  double loss() const { return loss_; }

 private:
  const std::vector<std::uint32_t>& taken_at(NodeId id) {
    const Unfolding::Id choice = origin_(id).first;
    std::vector<std::uint32_t>& options = taken_[choice];
    if (!options.empty()) return options;
    if (policy_.choose) return options = {option_taken(game_, all_, choice, policy_)};
    options.resize(graph_.nodes[id].edge_count);
    std::iota(options.begin(), options.end(), 0);
    return options;
  }

  double cost_of(NodeId id, std::uint32_t option) const {
    const double cost = std::abs(best_.worth[id] - best_.worth[graph_.edges_of(id)[option].to]);
    return cost > (kTie * std::abs(best_.worth[id])) + (2 * best_.error[id]) ? cost : 0;
  }

  Mistakes::Words words_for(NodeId id, std::uint32_t option) const {
    const std::pair<Unfolding::Id, Fields> origin = origin_(id);
    Mistakes::Words words;
    all_.revisit(origin.first, game_, [&](const Question& question) {
      Fields fields = game_.fields_of(question);
      fields.insert(fields.end(), origin.second.begin(), origin.second.end());
      const Value::List options = question.option_values();
      words = {to_string(fields), compact_text(options[option]),
               compact_text(options[best_.choices[id]])};
    });
    return words;
  }

  const OwnGame& game_;
  const Unfolding& all_;
  const OwnPolicy& policy_;
  const Graph& graph_;
  const BoundedPlay& best_;
  Origin origin_;
  std::unordered_map<Unfolding::Id, std::vector<std::uint32_t>> taken_;
  Mistakes mistakes_;
  double loss_ = 0;
};

Section mistakes_in_aim(const OwnGame& game, const Setup& setup,
                        const std::vector<OwnPolicy>& seats, int seat, const std::string& title) {
  const Scores& scores = game.scores;
  if (std::ranges::count(setup.players, "optimal", &Strategy::kind) == std::ssize(setup.players)) {
    const double best = scores.in_own_terms(equilibrium_of(game)->best.worth[0], seat);
    return Mistakes().section(title, {scores.aim_text(seat), best, best});
  }
  const auto solved = best_response(game, policies_facing(seat, game, setup, seats), seat);
  const Graph graph = open_graph(solved->all);
  const Critic critic(game, solved->all, seats[seat], graph, solved->best,
                      [](NodeId id) { return std::pair(id, Fields()); });
  const double best = solved->best.worth[0];
  const double own = seat == 0 ? best - critic.loss() : best + critic.loss();
  return critic.mistakes().section(title, {scores.aim_text(seat), scores.in_own_terms(own, seat),
                                           scores.in_own_terms(best, seat)});
}

Section mistakes_in_metric(const OwnGame& game, const Unfolding& all, const OwnPolicy& policy,
                           const Metric& metric, double sign, const std::string& title) {
  MetricGraph scored = metric_graph(open_graph(all), metric);
  for (Node& node : scored.graph.nodes) node.opposed = false;
  const BoundedPlay best = best_play(scored, sign);
  const bool totals_matter = std::ranges::any_of(scored.positions, &Position::total);
  const Critic critic(game, all, policy, scored.graph, best, [&](NodeId id) {
    const auto [choice, total] = scored.positions[id];
    return std::pair(choice,
                     totals_matter ? Fields{recorded_field(game, metric, total)} : Fields());
  });
  // What is left of the best after the loss may be a rounding error.
  const double own = best.worth[0] - critic.loss();
  const bool is_zero = std::abs(own) < kTie * critic.loss();
  return critic.mistakes().section(
      title, {metric.id(), is_zero ? 0 : 0 + (sign * own), 0 + (sign * best.worth[0])});
}

}  // namespace

Section own_mistakes(const OwnGame& game, const Setup& setup, const OwnPlayers& players, int seat,
                     Objective objective) {
  const std::string title = mistakes_title(setup, seat);
  const std::vector<OwnPolicy>& seats = players.seated->seats();
  const auto why = why_no_best_play(game);
  const auto in_aim = [&]() -> Section {
    if (why) return {title, fmt::format("Unknown: {}.", *why)};
    try {
      return unless_too_large(title,
                              [&] { return mistakes_in_aim(game, setup, seats, seat, title); });
    } catch (const NeverEnds& error) {
      return {title, fmt::format("Unknown, since {}.", error.what())};
    }
  };
  if (is_as_usual(objective, game)) return in_aim();

  const auto in_metric = [&] {
    std::vector<OwnPolicy> facing = policies_facing(seat, game, setup, seats);
    facing[seat] = {};
    return mistakes_in_metric(game, unfold(game, facing, kMostReplays), seats[seat],
                              objective.metric, objective.sign(seat), title);
  };
  objective.is_default = false;
  return mistakes_in(objective, seat, in_metric, why ? "" : game.scores.aim_text(seat), in_aim);
}

}  // namespace alea::exact

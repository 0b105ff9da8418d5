// The strategies of a user's game in words and tables.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_map>

#include "exact/advice.hpp"
#include "exact/limits.hpp"
#include "exact/mistakes.hpp"
#include "exact/valuation.hpp"
#include "games/custom/exact/best.hpp"
#include "games/custom/exact/exact.hpp"
#include "games/custom/exact/graphs.hpp"
#include "games/custom/exact/mix_plot.hpp"
#include "games/custom/exact/recorded.hpp"
#include "games/custom/exact/secret_explain.hpp"
#include "games/custom/exact/situations.hpp"
#include "games/custom/learned/describe.hpp"
#include "games/custom/sample.hpp"

namespace alea::exact {
namespace {

constexpr std::size_t kSituationsListed = 24;

// The commonest situations for each option in turn, so that a rare option is shown too.
NodeOccupancy choices_to_list(NodeOccupancy own, const StateSpace& space) {
  if (own.size() <= kSituationsListed) return own;
  std::ranges::stable_sort(own, std::greater(), &NodeOccupancy::value_type::second);
  std::map<std::uint32_t, std::size_t> seen;
  std::vector<std::pair<std::size_t, std::size_t>> ranks;  // among those of its option, and of all
  ranks.reserve(own.size());
  for (std::size_t i = 0; i < own.size(); ++i)
    ranks.emplace_back(seen[space.nodes[own[i].first].detail]++, i);
  std::ranges::sort(ranks);
  ranks.resize(std::min(ranks.size(), kSituationsListed));
  std::ranges::sort(ranks, {}, &std::pair<std::size_t, std::size_t>::second);
  NodeOccupancy listed;
  for (const auto& rank : ranks) listed.push_back(own[rank.second]);
  return listed;
}

std::string play_text(const StateSpace& space, const StateSpace::Node& node,
                      const Options& options) {
  if (node.kind == StateSpace::Kind::random) return "any, at random";
  if (node.edge_count == 1) return compact_text(options.value(space.move_of(node, 0)));
  Names parts;
  for (int edge = 0; const double chance : space.lotteries[node.detail].chances)
    parts.push_back(fmt::format("{} ({})", compact_text(options.value(space.move_of(node, edge++))),
                                probability_cell(chance)));
  return join(parts);
}

// With secrets, the choices that look alike to their seat are one situation.
NodeOccupancy by_observation(const NodeOccupancy& choices, const StateSpace& space,
                             const CustomGame& game) {
  NodeOccupancy merged;
  std::map<std::pair<int, Observation>, std::size_t> places;
  for (const auto& choice : choices) {
    space.revisit(choice.first, game, [&](const Question& question) {
      if (question.options.count == 1) return;
      const auto [place, is_new] =
          places.try_emplace({question.seat, observation_at(question, game)}, merged.size());
      if (is_new) merged.emplace_back(choice.first, 0);
      merged[place->second].second += choice.second;
    });
  }
  return merged;
}

Section choices_table(const CustomGame& game, const StateSpace& space, NodeOccupancy occupancy,
                      int seat, std::string title) {
  std::erase_if(occupancy,
                [&](const auto& choice) { return space.nodes[choice.first].seat != seat; });
  if (occupancy.empty()) return {std::move(title), "It never has a choice."};
  double times = 0;
  for (const auto& choice : occupancy) times += choice.second;
  const bool ranks_options = !game.has_secrets || !why_no_best_play(game);
  Section section{
      .title = std::move(title),
      .text = choices_sentence(times, occupancy.size()) +
              (occupancy.size() > kSituationsListed ? " These are the commonest for each option."
                                                    : "") +
              (ranks_options ? " --at ranks the options in any." : ""),
      .columns = {"situation", "it plays", "times a game"}};
  MixPlot mix;
  for (const auto& choice : choices_to_list(std::move(occupancy), space)) {
    const StateSpace::Node& node = space.nodes[choice.first];
    space.revisit(choice.first, game, [&](const Question& question) {
      section.rows.push_back(
          {game.has_secrets ? game.situation_text(question) : to_string(game.fields_of(question)),
           play_text(space, node, question.options), choice.second});
      if (node.kind == StateSpace::Kind::random) return;
      Names options(node.edge_count);
      for (int edge = 0; edge < std::ssize(options); ++edge)
        options[edge] = compact_text(question.options.value(space.move_of(node, edge)));
      mix.add(std::get<std::string>(section.rows.back()[0]), options,
              node.edge_count == 1 ? std::vector{1.0} : space.lotteries[node.detail].chances);
    });
  }
  section.plot = mix.plot();
  return section;
}

struct CustomRegret {
  Mistakes mistakes;
  double loss = 0;
};

// The choice in the state space that a node stands for, and any further fields of its situation.
using ChoiceOrigin = std::pair<StateSpace::Id, Fields>;

// The regret of one seat's policy, in a graph where only that seat's choices are open.
CustomRegret custom_regret(const CustomGame& game, const StateSpace& space,
                           const CustomPolicy& policy, const Graph& graph, const BoundedPlay& best,
                           const std::function<ChoiceOrigin(NodeId)>& origin_of) {
  std::unordered_map<StateSpace::Id, OptionsTaken> known;
  const auto taken_at = [&](NodeId id) {
    const StateSpace::Id choice = origin_of(id).first;
    OptionsTaken& options = known[choice];
    if (options.empty()) options = options_taken(game, space, choice, policy);
    return options;
  };
  const auto cost_of = [&](NodeId id, std::uint32_t option) {
    const double cost = std::abs(best.values[id] - best.values[graph.edges_of(id)[option].to]);
    return cost > (kTie * std::abs(best.values[id])) + (2 * best.error[id]) ? cost : 0;
  };
  const auto words_for = [&](NodeId id, std::uint32_t option) {
    const ChoiceOrigin origin = origin_of(id);
    Mistakes::Words words;
    space.revisit(origin.first, game, [&](const Question& question) {
      Fields fields = game.fields_of(question);
      fields.insert(fields.end(), origin.second.begin(), origin.second.end());
      const Value::List options = question.option_values();
      words = {to_string(fields), compact_text(options[option]),
               compact_text(options[best.choices[id]])};
    });
    return words;
  };

  CustomRegret regret;
  for (const auto& [id, times] : node_occupancy(graph, taken_at)) {
    if (!graph.nodes[id].choice) continue;
    for (const TakenOption& taken : taken_at(id)) {
      const double cost = cost_of(id, taken.option);
      regret.loss += times * taken.chance * cost;
      regret.mistakes.add(times * taken.chance, cost,
                          [&, at = id] { return words_for(at, taken.option); });
    }
  }
  return regret;
}

Section mistakes_in_reward(const CustomGame& game, const Setup& setup,
                           const std::vector<CustomPolicy>& seats, int seat,
                           const std::string& title) {
  const Scores& scores = game.scores;
  if (std::ranges::count(setup.players, "optimal", &Strategy::kind) == std::ssize(setup.players)) {
    const double best = scores.for_seat(equilibrium_of(game)->value, seat);
    return Mistakes().section(title, {scores.reward_name(seat), best, best});
  }
  const auto solved = best_response(game, policies_facing(seat, game, setup, seats), seat);
  const Graph graph = open_graph(solved->space);
  const CustomRegret regret =
      custom_regret(game, solved->space, seats[seat], graph, all_values(*solved, scores),
                    [](NodeId id) { return std::pair(id, Fields()); });
  const double best = solved->value;
  const double own = seat == 0 ? best - regret.loss : best + regret.loss;
  return regret.mistakes.section(
      title, {scores.reward_name(seat), scores.for_seat(own, seat), scores.for_seat(best, seat)});
}

Section mistakes_in_metric(const CustomGame& game, const StateSpace& space,
                           const CustomPolicy& policy, const Metric& metric, double sign,
                           const std::string& title) {
  MetricGraph scored = metric_graph(open_graph(space), metric);
  for (Node& node : scored.graph.nodes) node.opposed = false;
  const BoundedPlay best = best_play(scored, sign);
  const bool totals_matter = std::ranges::any_of(scored.positions, &Position::total);
  const CustomRegret regret =
      custom_regret(game, space, policy, scored.graph, best, [&](NodeId id) {
        const auto [choice, total] = scored.positions[id];
        return std::pair(choice,
                         totals_matter ? Fields{recorded_field(game, metric, total)} : Fields());
      });
  // The difference may be only a rounding error.
  const double own = best.values[0] - regret.loss;
  const bool is_zero = std::abs(own) < kTie * regret.loss;
  return regret.mistakes.section(
      title, {metric.id(), is_zero ? 0 : 0 + (sign * own), 0 + (sign * best.values[0])});
}

// One seat's regret against the best response to the other. For at most two seats.
Section custom_mistakes(const CustomGame& game, const Setup& setup, const CustomPlayers& players,
                        int seat, Objective objective) {
  const std::string title = mistakes_title(setup, seat);
  const std::vector<CustomPolicy>& seats = players.seated->seats();
  const auto why = why_no_best_play(game);
  const auto in_reward = [&]() -> Section {
    if (why) return {title, fmt::format("Unknown: {}.", *why)};
    try {
      return unless_too_large(title,
                              [&] { return mistakes_in_reward(game, setup, seats, seat, title); });
    } catch (const NeverEnds& error) {
      return {title, fmt::format("Unknown, since {}.", error.what())};
    }
  };
  if (is_default_objective(objective, game)) return in_reward();

  const auto in_metric = [&] {
    std::vector<CustomPolicy> facing = policies_facing(seat, game, setup, seats);
    facing[seat] = {};
    return mistakes_in_metric(game, explore(game, facing, kMostReplays), seats[seat],
                              objective.metric, objective.sign(seat), title);
  };
  objective.is_default = false;
  return mistakes_in(objective, seat, in_metric, why ? "" : game.scores.reward_name(seat),
                     in_reward);
}

Explanation listed_sections(const CustomGame& game, const Setup& setup,
                            const CustomPlayers& players, const Objective& objective) {
  const std::vector<CustomPolicy>& seats = players.seated->seats();
  // A seat that remembers has no policy by state, and so the games have no chain of states.
  const bool remembers = game.has_secrets && std::ranges::any_of(seats, &CustomPolicy::is_solved);
  std::shared_ptr<const StateSpace> space;
  NodeOccupancy occupancy;
  if (!remembers) {
    space = game.scores.max_steps() > 0
                ? std::make_shared<StateSpace>(explore(game, seats, kMostReplays))
                : players.seated->state_space(kMostReplays);
    occupancy = node_occupancy(open_graph(*space));
    std::erase_if(occupancy,
                  [&](const auto& node) { return !space->nodes[node.first].is_choice(); });
    if (game.has_secrets) occupancy = by_observation(occupancy, *space, game);
  }
  Explanation sections;
  for (int seat = 0; seat < game.scores.seats(); ++seat) {
    const std::string title =
        fmt::format("How {} plays{}", setup.players[seat].name, seat_words(setup, seat));
    const auto by_knowledge = [&] { return strategy_by_knowledge(game, seats, seat, title); };
    sections.push_back(remembers ? unless_too_large(title, by_knowledge)
                                 : choices_table(game, *space, occupancy, seat, title));
    if (game.scores.seats() > 2) {
      if (objective.is_default) continue;
      add_sentence(sections.back(), fmt::format("No mistakes are measured in {}, since {}.",
                                                objective.metric.id(), kTooManySeats));
    } else if (game.has_secrets) {
      std::ranges::move(losses_with_secrets(game, setup, seats, seat, objective),
                        std::back_inserter(sections));
    } else {
      sections.push_back(custom_mistakes(game, setup, players, seat, objective));
    }
  }
  return sections;
}

}  // namespace

// A learned player can be explained in a game of any size.
Explanation explain(const CustomGame& game, const Setup& setup, const CustomPlayers& players,
                    const Objective& objective) {
  if (!game.definition->has_choices)
    return {{"How the players play", "Nobody chooses anything in this game."}};
  const std::vector<CustomPolicy>& seats = players.seated->seats();
  Explanation sections;
  for (int seat = 0; seat < std::ssize(seats); ++seat) {
    const auto& player = seats[seat].learned;
    if (!player) continue;
    const std::string& name = setup.players[seat].name;
    if (std::ranges::find(seats, player, &CustomPolicy::learned) == seats.begin() + seat)
      sections.push_back(learning::training_section(*player, name, game.scores.seats()));
    sections.push_back(learning::sample_section(game, seats, seat, name));
  }
  try {
    // Under the players' own habits a listing would go on for long before it gave up.
    const std::vector<CustomPolicy> open(seats.size());
    if (const auto why = sections.empty()
                             ? std::nullopt
                             : why_far_too_large(game, open, kMostListedStates, kMostReplays))
      throw TooLarge("too large to list in full: a sample of games shows that " + *why);
    // Three seats have no best play to compare with, so only a quick listing is worth making.
    if (!sections.empty() && seats.size() > 2)
      players.seated->state_space(players.seated->cheap_replays());
    std::ranges::move(listed_sections(game, setup, players, objective),
                      std::back_inserter(sections));
  } catch (const TooLarge& error) {
    if (sections.empty()) throw;
    if (seats.size() > 2) return sections;
    sections.push_back(
        {"The gap to optimal play", fmt::format("Unknown, since the game is {}.", error.what())});
  }
  return sections;
}

}  // namespace alea::exact

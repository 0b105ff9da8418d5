// The options in one situation of a user's game, ranked.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/explanation.hpp"
#include "exact/advice.hpp"
#include "exact/graph.hpp"
#include "exact/mistakes.hpp"
#include "exact/valuation.hpp"
#include "games/custom/exact/best.hpp"
#include "games/custom/exact/exact.hpp"
#include "games/custom/exact/graphs.hpp"
#include "games/custom/exact/recorded.hpp"
#include "games/custom/exact/secret_explain.hpp"
#include "games/custom/exact/situations.hpp"
#include "games/custom/learned/describe.hpp"
#include "games/custom/state_space.hpp"

namespace alea::exact {
namespace {

// The game with every seat open, and its best play if it has one.
struct OpenGame {
  explicit OpenGame(const CustomGame& game) : why_unsolved(why_no_best_play(game).value_or("")) {
    try {
      if (why_unsolved.empty()) solved = equilibrium_of(game);
    } catch (const NeverEnds& error) {
      why_unsolved = error.what();
    }
    if (solved) values = all_values(*solved, game.scores).values;
    if (!solved)
      listed = explore(game, std::vector<CustomPolicy>(game.scores.seats()), kMostReplays);
  }

  const StateSpace& space() const { return solved ? solved->space : listed; }

  std::string why_unsolved;
  std::shared_ptr<const SolvedGame> solved;
  std::vector<double> values;  // by node, if it is solved
  StateSpace listed;
};

// The objective when there is no optimal play: the seat's entry of the reward metric, or else of
// the first metric.
Objective fallback_objective(int seat, const Scores& scores) {
  const CustomMetric& own =
      scores.reward_metric() != nullptr ? *scores.reward_metric() : scores.metrics()[0];
  const std::vector<Metric> metrics = scores.measures().metrics;
  const Metric& metric = *std::ranges::find_if(metrics, [&](const Metric& each) {
    return each.name == own.name && (each.index.empty() || each.index == std::to_string(seat + 1));
  });
  return {.metric = metric, .better = own.better, .seat = metric.index.empty() ? 0 : seat};
}

// Values the edges of the first node of a graph with no open choices.
using GraphValues = std::function<std::vector<Cell>(const Graph&)>;

// The value of each option of a choice, when all seats follow their policies afterwards.
// `space` has every seat open. The policies are queried in every state that can follow an option,
// even those that their own play never reaches.
class OnPolicyValues {
 public:
  OnPolicyValues(const CustomGame& game, const StateSpace& space, std::vector<CustomPolicy> seats)
      : game_(game), space_(space), seats_(std::move(seats)) {}

  // A cell for each of the choice's options. If a strategy fails after one, its cell says so, and
  // `failure` has the first such error.
  std::vector<Cell> values(StateSpace::Id choice, const GraphValues& values_of) {
    const auto graph_unless_it_fails = [&](std::span<const StateSpace::Id> options) {
      try {
        return std::optional(graph_from(options));
      } catch (const InputError& error) {
        if (!failure_) failure_ = error;
        return std::optional<Graph>();
      }
    };
    if (const auto graph = graph_unless_it_fails(space_.edges_of(choice))) return values_of(*graph);
    std::vector<Cell> cells;
    for (const StateSpace::Id& option : space_.edges_of(choice)) {
      const auto graph = graph_unless_it_fails({&option, 1});
      cells.push_back(graph ? values_of(*graph)[0] : "a strategy fails");
    }
    return cells;
  }

  const std::optional<InputError>& failure() const { return failure_; }

 private:
  Graph graph_from(std::span<const StateSpace::Id> options) {
    constexpr StateSpace::Id kGivenChoice = ~StateSpace::Id{0};
    using Built = GraphBuilder<StateSpace::Id>;
    const auto describe = [&](StateSpace::Id id, Built& graph) {
      if (id != kGivenChoice) return describe_node(id, graph);
      for (const StateSpace::Id to : options) graph.chance(to);
    };
    return Built(kGivenChoice, describe).take();
  }

  void describe_node(StateSpace::Id id, GraphBuilder<StateSpace::Id>& graph) {
    const StateSpace::Node& node = space_.nodes[id];
    const auto edges = space_.edges_of(id);
    if (node.records()) graph.record(space_.records[node.detail]);
    if (node.is_choice() && seats_[node.seat].choose) {
      if (!taken_.contains(id))
        taken_.emplace(id, options_taken(game_, space_, id, seats_[node.seat]));
      for (const auto [option, chance] : taken_.at(id))
        graph.with_chance(edges[option], Number::floating(chance));
      return;
    }
    for (std::size_t edge = 0; edge < edges.size(); ++edge) {
      node.has_lottery()
          ? graph.with_chance(edges[edge],
                              Number::floating(space_.lotteries[node.detail].chances[edge]))
          : graph.chance(edges[edge]);
    }
  }

  const CustomGame& game_;
  const StateSpace& space_;
  std::vector<CustomPolicy> seats_;
  std::unordered_map<StateSpace::Id, OptionsTaken> taken_;
  std::optional<InputError> failure_;
};

// The table for one choice.
class OptionTable {
 public:
  OptionTable(const CustomGame& game, const Setup& setup, const CustomPlayers& players,
              const OpenGame& open, StateSpace::Id choice)
      : game_(game),
        setup_(setup),
        seats_(players.seated->seats()),
        open_(open),
        choice_(choice),
        seat_(open.space().nodes[choice].seat) {
    open.space().revisit(choice, game, [&](const Question& question) { list_options(question); });
  }

  Section for_objective(const Objective& objective, std::optional<double> recorded) {
    const bool as_usual = is_default_objective(objective, game_);
    const Objective fallback = fallback_objective(seat_, game_.scores);
    if (open_.solved) {
      add_own_play(section_, game_.scores.reward_name(seat_), [&] { return own_rewards(); });
    } else if (as_usual || fallback.metric.id() != objective.metric.id()) {
      if (as_usual)
        add_sentence(section_, fmt::format("No best play is shown, since {}.", open_.why_unsolved));
      add_own_play(section_, fallback.metric.id(), [&] { return own(fallback.metric, 0); });
    }
    if (!as_usual) {
      add_values(for_chooser(objective), recorded);
    } else if (!is_reward_metric(objective.metric, game_)) {
      add_own_play(section_, objective.metric.id(), [&] { return own(objective.metric, 0); });
    }
    if (as_usual && !open_.solved) rank_rows(section_, for_chooser(fallback), seat_);
    if (on_policy_ && on_policy_->failure()) {
      add_sentence(section_, fmt::format("Where a strategy fails, its first error is: {}.",
                                         on_policy_->failure()->what()));
    }
    return section_;
  }

 private:
  double best_value(std::size_t option) const {
    return open_.values[open_.space().edges_of(choice_)[option]];
  }

  void list_options(const Question& question) {
    const bool solitary = game_.scores.seats() == 1;
    section_ = {.title = fmt::format(
                    "At {}{}", game_.situation_text(question),
                    solitary ? "" : fmt::format(", {} chooses", game_.scores.seat_text(seat_))),
                .text = "Each option is valued by what is still to come.",
                .columns = {"option", setup_.players[seat_].name + " plays it"}};
    order_.resize(question.options.count);
    std::iota(order_.begin(), order_.end(), 0);
    if (open_.solved) {
      section_.text =
          fmt::format("Each option is valued by what is still to come with the best play{}.",
                      solitary ? "" : " of both seats");
      section_.columns.insert(section_.columns.begin() + 1, game_.scores.reward_name(seat_));
      std::ranges::stable_sort(order_, {}, [&](int option) {
        if (std::isnan(best_value(option))) return HUGE_VAL;
        return seat_ == 0 ? -best_value(option) : best_value(option);
      });
    }
    const Value::List options = question.option_values();
    std::vector<double> chances(order_.size());
    for (const auto [option, chance] : options_taken(seats_[seat_], question))
      chances[option] = chance;
    for (const int option : order_) {
      std::vector<Cell>& row = section_.rows.emplace_back(1, compact_text(options[option]));
      if (open_.solved)
        row.push_back(cell_of_value(game_.scores.for_seat(best_value(option), seat_)));
      row.emplace_back(probability_cell(chances[option]));
    }
  }

  // Seats are opponents only in a game of two.
  Objective for_chooser(Objective objective) const {
    if (game_.scores.seats() > 2) objective.seat = seat_;
    return objective;
  }

  std::vector<Cell> by_row(const std::vector<Cell>& by_option) const {
    std::vector<Cell> cells(order_.size());
    std::ranges::transform(order_, cells.begin(), [&](int option) { return by_option[option]; });
    return cells;
  }

  std::vector<Cell> played(const GraphValues& values_of) {
    if (!on_policy_)
      on_policy_.emplace(game_, open_.space(), policies_facing(seat_, game_, setup_, seats_));
    return by_row(on_policy_->values(choice_, values_of));
  }

  std::vector<Cell> own(const Metric& metric, std::uint32_t total) {
    return played([&](const Graph& graph) { return played_values(graph, metric, total); });
  }

  std::vector<Cell> own_rewards() {
    std::vector<Cell> cells;
    if (std::ranges::count(setup_.players, "optimal", &Strategy::kind) == game_.scores.seats()) {
      for (const int option : order_) cells.push_back(cell_of_value(best_value(option)));
    } else {
      cells = played([&](const Graph& graph) {
        return played_values(graph, node_rewards(graph, game_.scores));
      });
    }
    for (Cell& cell : cells) {
      if (auto* value = std::get_if<double>(&cell)) *value = game_.scores.for_seat(*value, seat_);
    }
    return cells;
  }

  void add_values(const Objective& objective, std::optional<double> given) {
    const Metric& metric = objective.metric;
    const Graph graph = open_graph(open_.space());
    std::optional<Recorded> recorded;
    const auto total = [&] {
      if (!recorded) recorded = recorded_at(game_, graph, choice_, metric, given);
      if (!recorded->sentence.empty()) add_sentence(section_, recorded->sentence);
      return recorded->total;
    };
    const OptionValues best = [&] {
      return by_row(best_values(graph, metric, objective.sign(0), {choice_, total()}));
    };
    add_objective(section_, objective, seat_,
                  game_.scores.seats() > 2 ? BestValues(kTooManySeats) : best,
                  [&] { return own(metric, total()); });
  }

  const CustomGame& game_;
  const Setup& setup_;
  const std::vector<CustomPolicy>& seats_;
  const OpenGame& open_;
  StateSpace::Id choice_;
  int seat_;
  Section section_;
  std::vector<int> order_;  // the option in each row
  std::optional<OnPolicyValues> on_policy_;
};

Explanation listed_advice(const CustomGame& game, const Setup& setup, const CustomPlayers& players,
                          const Value& at, const Objective& objective) {
  if (game.has_secrets)
    return advise_with_secrets(game, setup, players.seated->seats(), at, objective);
  Value fields = at;
  std::optional<double> recorded;
  if (const Value* given = at.find(kRecordedField);
      given != nullptr && is_chance_of_total(objective.metric)) {
    recorded = check({kRecordedField, Real{0, kAnyNumber.most}}, *given).number();
    fields.erase(kRecordedField);
  }
  const OpenGame open(game);
  Explanation sections;
  for (const StateSpace::Id choice : find_situations(game, open.space(), fields)) {
    sections.push_back(
        OptionTable(game, setup, players, open, choice).for_objective(objective, recorded));
    open.space().revisit(choice, game, [&](const Question& question) {
      if (const auto& player = players.seated->seats()[question.seat].learned)
        sections.push_back(
            learning::options_section(game, *player, question, setup.players[question.seat].name));
    });
  }
  return sections;
}

// A learned player's values in the first situation of some sample games that fits, if one does.
std::optional<Section> sampled_advice(const CustomGame& game, const Setup& setup,
                                      std::span<const CustomPolicy> seats, const Value& at) {
  const Fields wanted = wanted_fields(at);
  std::optional<Section> section;
  learning::sample_choices(game, seats, [&](const Question& question) {
    if (!has_fields(game.fields_of(question), wanted)) return true;
    section = learning::options_section(game, *seats[question.seat].learned, question,
                                        setup.players[question.seat].name);
    add_sentence(*section, "This is the first situation in some sample games that fits.");
    return false;
  });
  return section;
}

}  // namespace

Explanation advise(const CustomGame& game, const Setup& setup, const CustomPlayers& players,
                   const Value& at, const Objective& objective) {
  if (!game.definition->has_choices) throw InputError(at.place, "nobody has a choice in this game");
  const std::vector<CustomPolicy>& seats = players.seated->seats();
  const bool has_learned =
      std::ranges::any_of(seats, [](const CustomPolicy& seat) { return seat.learned != nullptr; });
  try {
    Explanation sections = listed_advice(game, setup, players, at, objective);
    if (auto own =
            has_learned && game.has_secrets ? sampled_advice(game, setup, seats, at) : std::nullopt)
      sections.push_back(std::move(*own));
    return sections;
  } catch (const TooLarge&) {
    if (!has_learned) throw;
  }
  if (auto own = sampled_advice(game, setup, seats, at)) return {std::move(*own)};
  throw InputError(at.place,
                   "the game is too large to list, and no learned player came to this "
                   "situation in some sample games; give fewer fields, or copy a situation "
                   "from `alea explain` without --at");
}

}  // namespace alea::exact

// The options in one situation of a user's game, ranked.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/own.hpp"
#include "alea/exact/games/own/best.hpp"
#include "alea/exact/games/own/play_after.hpp"
#include "alea/exact/games/own/played.hpp"
#include "alea/exact/games/own/recorded.hpp"
#include "alea/exact/games/own/situations.hpp"
#include "alea/exact/mistakes.hpp"
#include "alea/exact/valuation.hpp"

namespace alea::exact {
namespace {

// The game with every seat open, and its best play if it has one.
struct OpenGame {
  explicit OpenGame(const OwnGame& game) : why_unsolved(why_no_best_play(game).value_or("")) {
    try {
      if (why_unsolved.empty()) solved = equilibrium_of(game);
    } catch (const NeverEnds& error) {
      why_unsolved = error.what();
    }
    if (!solved) listed = unfold(game, std::vector<OwnPolicy>(game.scores.seats()), kMostReplays);
  }

  const Unfolding& all() const { return solved ? solved->all : listed; }

  std::string why_unsolved;
  std::shared_ptr<const SolvedGame> solved;
  Unfolding listed;
};

// With no best play to go by: the seat's part in the metric to play for, or else in the first.
Objective concern_of(int seat, const Scores& scores) {
  const OwnMetric& own = scores.aim() != nullptr ? *scores.aim() : scores.metrics()[0];
  const std::vector<Metric> metrics = scores.measures().metrics;
  const Metric& metric = *std::ranges::find_if(metrics, [&](const Metric& each) {
    return each.name == own.name && (each.index.empty() || each.index == std::to_string(seat + 1));
  });
  return {.metric = metric, .better = own.better, .seat = metric.index.empty() ? 0 : seat};
}

// The table for one choice.
class OptionTable {
 public:
  OptionTable(const OwnGame& game, const Setup& setup, const OwnPlayers& players,
              const OpenGame& open, Unfolding::Id choice)
      : game_(game),
        setup_(setup),
        seats_(players.seated->seats()),
        open_(open),
        choice_(choice),
        seat_(open.all().nodes[choice].seat) {
    open.all().revisit(choice, game, [&](const Question& question) { list_options(question); });
  }

  Section for_objective(const Objective& objective, std::optional<double> recorded) {
    const bool as_usual = is_as_usual(objective, game_);
    const Objective concern = concern_of(seat_, game_.scores);
    if (open_.solved) {
      add_own_play(section_, game_.scores.aim_text(seat_), [&] { return own_aim(); });
    } else if (as_usual || concern.metric.id() != objective.metric.id()) {
      if (as_usual)
        add_sentence(section_, fmt::format("No best play is shown, since {}.", open_.why_unsolved));
      add_own_play(section_, concern.metric.id(), [&] { return own(concern.metric, 0); });
    }
    if (!as_usual) {
      add_values(for_chooser(objective), recorded);
    } else if (!is_the_aim(objective.metric, game_)) {
      add_own_play(section_, objective.metric.id(), [&] { return own(objective.metric, 0); });
    }
    if (as_usual && !open_.solved) rank_rows(section_, for_chooser(concern), seat_);
    if (play_after_ && play_after_->failure()) {
      add_sentence(section_, fmt::format("Where a strategy fails, its first error is: {}.",
                                         play_after_->failure()->what()));
    }
    return section_;
  }

 private:
  double best_worth(std::size_t option) const {
    return open_.solved->best.worth[open_.all().edges_of(choice_)[option]];
  }

  void list_options(const Question& question) {
    const Fields fields = game_.fields_of(question);
    const bool solitary = game_.scores.seats() == 1;
    section_ = {
        .title = fmt::format("At {}{}", fields.empty() ? "the start of a step" : to_string(fields),
                             solitary ? "" : fmt::format(", seat {} chooses", seat_ + 1)),
        .text = "Each option is valued by what is still to come.",
        .columns = {"option", setup_.players[seat_].name + " plays it"}};
    order_.resize(question.options.count);
    std::iota(order_.begin(), order_.end(), 0);
    if (open_.solved) {
      section_.text =
          fmt::format("Each option is valued by what is still to come with the best play{}.",
                      solitary ? "" : " of both seats");
      section_.columns.insert(section_.columns.begin() + 1, game_.scores.aim_text(seat_));
      std::ranges::stable_sort(order_, {}, [&](int option) {
        return seat_ == 0 ? -best_worth(option) : best_worth(option);
      });
    }
    const Value::List options = question.option_values();
    const OwnChooser& choose = seats_[seat_].choose;
    const int taken = choose ? choose(question) : -1;
    for (const int option : order_) {
      std::vector<Cell>& row = section_.rows.emplace_back(1, compact_text(options[option]));
      if (open_.solved) row.emplace_back(game_.scores.in_own_terms(best_worth(option), seat_));
      row.emplace_back(
          how_often(choose ? int{option == taken} : 1.0 / static_cast<double>(order_.size())));
    }
  }

  // Only two seats are opposed.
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
    if (!play_after_)
      play_after_.emplace(game_, open_.all(), policies_facing(seat_, game_, setup_, seats_));
    return by_row(play_after_->values(choice_, values_of));
  }

  std::vector<Cell> own(const Metric& metric, std::uint32_t total) {
    return played([&](const Graph& graph) { return played_values(graph, metric, total); });
  }

  std::vector<Cell> own_aim() {
    std::vector<Cell> cells;
    if (std::ranges::count(setup_.players, "optimal", &Strategy::kind) == game_.scores.seats()) {
      for (const int option : order_) cells.emplace_back(best_worth(option));
    } else {
      cells = played(
          [&](const Graph& graph) { return played_values(graph, aim_gains(graph, game_.scores)); });
    }
    for (Cell& cell : cells) {
      if (auto* worth = std::get_if<double>(&cell))
        *worth = game_.scores.in_own_terms(*worth, seat_);
    }
    return cells;
  }

  void add_values(const Objective& objective, std::optional<double> given) {
    const Metric& metric = objective.metric;
    const Graph graph = open_graph(open_.all());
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

  const OwnGame& game_;
  const Setup& setup_;
  const std::vector<OwnPolicy>& seats_;
  const OpenGame& open_;
  Unfolding::Id choice_;
  int seat_;
  Section section_;
  std::vector<int> order_;  // the option in each row
  std::optional<PlayAfter> play_after_;
};

}  // namespace

Explanation advise(const OwnGame& game, const Setup& setup, const OwnPlayers& players,
                   const Value& at, const Objective& objective) {
  if (!game.definition->has_choices) throw InputError(at.place, "nobody has a choice in this game");
  Value fields = at;
  std::optional<double> recorded;
  if (const Value* given = at.find(kRecordedField);
      given != nullptr && is_chance_of_total(objective.metric)) {
    recorded = check({kRecordedField, Real{0, kAnyNumber.most}}, *given).number();
    fields.erase(kRecordedField);
  }
  const OpenGame open(game);
  Explanation sections;
  for (const Unfolding::Id choice : find_situations(game, open.all(), fields))
    sections.push_back(
        OptionTable(game, setup, players, open, choice).for_objective(objective, recorded));
  return sections;
}

}  // namespace alea::exact

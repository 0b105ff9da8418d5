// The adviser: every choice in one situation, ranked by the final score that it leads to.

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <exception>

#include "exact/advice.hpp"
#include "exact/limits.hpp"
#include "games/keeping/exact/in_words.hpp"
#include "games/keeping/keep_fields.hpp"
#include "games/yahtzee/exact/exact.hpp"
#include "games/yahtzee/exact/optimal.hpp"
#include "games/yahtzee/exact/policy_evaluation.hpp"
#include "games/yahtzee/exact/target_turn.hpp"

namespace alea::exact {
namespace yahtzee {
namespace {

void refuse_impossible_upper(const Settings& at, BoxSet filled) {
  const int upper = at.whole("upper");
  const std::vector<int> sums = upper_sums(filled);
  const auto above = std::ranges::lower_bound(sums, upper);
  if (above != sums.end() && *above == upper) return;
  if (sums.size() == 1) {
    at.refuse("upper", fmt::format("'upper' is {}, but no upper box is filled; name those that "
                                   "are, as in filled=[ones,sixes]",
                                   upper));
  }
  at.refuse("upper",
            fmt::format("the filled upper boxes cannot add up to {}; the nearest is {}{}", upper,
                        above[-1], above != sums.end() ? fmt::format(" or {}", *above) : ""));
}

BoxSet read_open(const Settings& at, const Yahtzee& game) {
  if (!at.has("open") && !at.has("filled")) return game.in_play;
  if (at.has("open") && at.has("filled")) {
    at.refuse("filled", "'open' and 'filled' say the same; give one of them");
  }
  const char* key = at.has("open") ? "open" : "filled";
  const BoxSet listed = game.read_boxes(at, key);
  if (const BoxSet foreign = listed & ~game.in_play; foreign != 0) {
    at.refuse(key, fmt::format("the rule 'boxes' leaves {} out of this game; leave it out here too",
                               game.boxes[std::countr_zero(foreign)].name));
  }
  const BoxSet open = at.has("open") ? listed : game.in_play & ~listed;
  if (open == 0) at.refuse(key, "with every box filled the game is over; leave one open");
  return open;
}

Scorecard read_scorecard(const Settings& at, const Yahtzee& game) {
  const Scorecard card = {read_open(at, game), at.whole("upper"), at.flag("yahtzee_scored")};
  const BoxSet filled = game.in_play & ~card.open;
  refuse_impossible_upper(at, filled);
  if (card.yahtzee_scored && !has(filled, game.yahtzee_box)) {
    at.refuse("yahtzee_scored", fmt::format("'yahtzee_scored' is true, but the {0} box has not "
                                            "been filled; name it, as in filled=[{0}]",
                                            game.boxes[game.yahtzee_box].name));
  }
  return card;
}

int read_stage(const Settings& at, int rolls) {
  if (!at.has("rolls_left") && rolls == 1) return 0;
  if (at.has("rolls_left") && at.whole("rolls_left") < rolls) return at.whole("rolls_left");
  at.refuse("rolls_left", fmt::format("give 'rolls_left' from {}, after the first roll, down to 0, "
                                      "when a box must be chosen",
                                      rolls - 1));
}

// The points so far that can be inferred from the scorecard.
int known_points(const Scoring& scoring, const Scorecard& card) {
  const Yahtzee& game = scoring.game;
  return card.upper + (scoring.has_upper_bonus(card) ? game.upper_bonus : 0) +
         (card.yahtzee_scored ? game.most_points(game.yahtzee_box) : 0);
}

int read_score(const Settings& at, int known) {
  if (!at.has("score")) return known;
  if (at.whole("score") >= known) return at.whole("score");
  at.refuse("score", fmt::format("'score' is {}, but the other fields already make {}; give all "
                                 "the points so far, bonuses included",
                                 at.whole("score"), known));
}

struct Option {
  int number;
  double value;
};

// Each option's expected future reward, with optimal play after it.
std::vector<Option> valued_options(const Scoring& scoring, const Scorecard& card, int hand,
                                   int rolls_left, Rewards rewards) {
  const ValueFunction values = optimal_values(scoring, card, std::move(rewards));
  std::vector<Option> options;
  Backup(scoring, card.open, &values).evaluate({&card, 1}, [&](const Stage& stage) {
    if (stage.rolls_left != rolls_left) return;
    for (const int number : options_at(scoring, card.open, hand, rolls_left)) {
      options.push_back({number, stage.options[number].at[0]});
    }
  });
  return options;
}

// The best first; among equals, in the order in which the solved strategies prefer them.
std::vector<Option> ranked_options(const Scoring& scoring, const Scorecard& card, int hand,
                                   int rolls_left) {
  std::vector<Option> options =
      valued_options(scoring, card, hand, rolls_left, rewards_of(scoring, score_metric()));
  for (auto next = options.begin(); next != options.end(); ++next) {
    const double most = std::ranges::max_element(next, options.end(), {}, &Option::value)->value;
    const auto first = std::find_if(next, options.end(), [&](const Option& option) {
      return option.value >= most * (1 - kTie);
    });
    std::rotate(next, first, first + 1);
  }
  return options;
}

// The score that a metric such as score[>=250] is the chance of reaching.
std::optional<int> target_in(const Metric& metric) {
  const bool is_target = metric.kind == MetricKind::chance && metric.variable == Yahtzee::kScore &&
                         metric.to == kNoLimit;
  return is_target ? std::optional(static_cast<int>(metric.from)) : std::nullopt;
}

// A cell for each of the options, in any of the game's metrics, as `OptionValues` gives them.
struct OptionEvaluator {
  // With the policy's play after each option.
  std::vector<Cell> own(const Metric& metric) {
    if (policy.target) {
      if (target_in(metric) == scoring.game.target) return chances_in(*policy.target, metric);
      throw InputError("`target` is followed here only for the chance that it plays for");
    }
    const int earned = so_far(metric);
    if (refusal) std::rethrow_exception(refusal);
    std::vector<int> numbers(options.size());
    std::ranges::transform(options, numbers.begin(), &Option::number);
    try {
      if (!evaluation) evaluation.emplace(scoring, policy, card, rolls_left, numbers);
    } catch (const InputError&) {
      refusal = std::current_exception();
      throw;
    }
    return evaluation->values(metric, earned);
  }

  // With optimal play after each option.
  std::vector<Cell> best(const Metric& metric, double sign) const {
    if (const auto target = target_in(metric); target && sign > 0) {
      if (target == scoring.game.target) return chances_in(*policy.target, metric);
      return chances_in(TargetValues(scoring.game, card, *target - score), metric);
    }
    if (!is_additive(metric)) throw InputError(kNotAdditive);
    const int earned = so_far(metric);
    const std::vector<Option> valued =
        valued_options(scoring, card, hand, rolls_left, rewards_of(scoring, metric, sign));
    std::vector<Cell> cells(options.size());
    std::ranges::transform(options, cells.begin(), [&](Option option) {
      return earned + (sign * std::ranges::find(valued, option.number, &Option::number)->value);
    });
    return cells;
  }

  std::vector<Cell> chances_in(const TargetValues& values, const Metric& metric) const {
    const std::vector<double> chances =
        values.option_chances(card, static_cast<int>(metric.from) - score, rolls_left);
    std::vector<Cell> cells(options.size());
    std::ranges::transform(options, cells.begin(),
                           [&](Option option) { return chances[option.number]; });
    return cells;
  }

  int so_far(const Metric& metric) const {
    const int box = metric.variable - Yahtzee::kBoxPoints;
    if (box >= 0 && !has(card.open, box)) throw InputError("that box is already filled");
    return rewards_so_far(scoring, metric, card, score);
  }

  const Scoring& scoring;
  const YahtzeePolicy& policy;
  Scorecard card;
  int hand, rolls_left, score;
  std::span<const Option> options;
  std::optional<PolicyEvaluation> evaluation;
  std::exception_ptr refusal;
};

std::string basis_text(const Settings& at, int score, bool hides_points) {
  const std::string basis = "Each choice is valued by the best play after it";
  if (at.has("score") || !hides_points) {
    return fmt::format("{}, from {} so far.", basis, counted(score, "point"));
  }
  return fmt::format(
      "{}. The final scores count {} so far, and nothing for the other filled "
      "boxes; add score=N for the whole total.",
      basis, counted(score, "point"));
}

Section advice(const Yahtzee& game, const Strategy& strategy, const Settings& at,
               const Objective& objective) {
  const Scoring scoring(game);
  const Hand dice = read_dice(at, kDice, kFaces);
  const int hand = number_of(dice) - kParts;
  const int rolls_left = read_stage(at, game.rolls);
  const Scorecard card = read_scorecard(at, game);
  const int score = read_score(at, known_points(scoring, card));

  const std::vector<Option> options = ranked_options(scoring, card, hand, rolls_left);
  std::vector<Move> played = {
      {.option = static_cast<std::uint16_t>(options[0].number), .chance = 1}};
  const bool is_optimal = strategy.kind == "optimal";
  const YahtzeePolicy policy = is_optimal && objective.is_default
                                   ? YahtzeePolicy()
                                   : policy_from(card, score, game, strategy);
  if (game.target) {
    played[0].option = static_cast<std::uint16_t>(
        target_choice(*policy.target, card, *game.target - score, hand, rolls_left));
  } else if (!is_optimal) {
    played = TurnPlayer(scoring, policy).moves_at(card, hand, rolls_left);
  }

  Section section{
      .title = title_of({dice, rolls_left}),
      .text = basis_text(at, score, (game.in_play & ~card.open & ~kUpperBoxes) != 0),
      .columns = {"choice", "final score", "still to come", "behind", strategy.name + " plays it"}};
  for (const auto [number, value] : options) {
    const auto move = std::ranges::find(played, number, &Move::option);
    const double behind = options[0].value - value;
    section.rows.push_back({option_text(scoring, rolls_left, number), score + value, value,
                            behind > kTie * value ? behind : 0,
                            probability_cell(move != played.end() ? move->chance : 0)});
  }

  OptionEvaluator values{scoring, policy, card, hand, rolls_left, score, options};
  const OptionValues final_scores = [&] {
    if (!is_optimal) return values.own(score_metric());
    std::vector<Cell> same(options.size());
    std::ranges::transform(options, same.begin(),
                           [&](Option option) { return score + option.value; });
    return same;
  };
  if (!game.target) add_own_play(section, "final score", final_scores);
  if (objective.is_default && !game.target) return section;
  const Metric& metric = objective.metric;
  if (metric.variable == Yahtzee::kYahtzeeBonuses)
    add_sentence(section, "Only the Yahtzee bonuses that are still to come are counted.");
  const OptionValues best = [&] { return values.best(metric, objective.sign(0)); };
  add_objective(section, objective, 0,
                is_additive(metric) || target_in(metric) ? best : BestValues(kNotAdditive),
                [&] { return values.own(metric); });
  return section;
}

}  // namespace
}  // namespace yahtzee

Explanation advise(const Yahtzee& game, const Setup& setup, const Settings& at,
                   const Objective& objective) {
  return {yahtzee::advice(game, setup.players[0], at, objective)};
}

}  // namespace alea::exact

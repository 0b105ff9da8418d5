// A Yahtzee strategy in tables: how it fills the scorecard, and where it loses points.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/yahtzee.hpp"
#include "alea/exact/games/yahtzee/best.hpp"
#include "alea/exact/games/yahtzee/course.hpp"
#include "alea/exact/games/yahtzee/words.hpp"
#include "alea/exact/limits.hpp"
#include "alea/exact/mistakes.hpp"

namespace alea::exact {
namespace yahtzee {
namespace {

// What the choices made on one page cost.
struct Losses {
  Mistakes mistakes;
  double by_keeps = 0;
  double by_boxes = 0;
};

class Critic {
 public:
  Critic(const Scoring& scoring, Rewards rewards)
      : scoring_(scoring),
        start_{.open = scoring.game.in_play},
        prospects_(best_prospects(scoring, start_, std::move(rewards))),
        by_page_(start_.open + 1) {}

  void judge(const Visits& visits) {
    const BoxSet open = visits.cards[0].open;
    const Weigher weigher(scoring_, open, &prospects_);
    in_lanes(visits.cards, [&](std::span<const Scorecard> cards, std::size_t first) {
      weigher.weigh(cards, [&](const Stage& stage) {
        for (std::size_t lane = 0; lane < cards.size(); ++lane) {
          judge(visits, first + lane, stage, by_page_[open]);
        }
      });
    });
  }

  Losses in_turn(std::size_t turn) const {
    Losses all;
    for (const BoxSet open : prospects_.cards.turns()[turn]) {
      all.mistakes.add(by_page_[open].mistakes);
      all.by_keeps += by_page_[open].by_keeps;
      all.by_boxes += by_page_[open].by_boxes;
    }
    return all;
  }

  double best_rewards() const { return prospects_.of(start_); }

 private:
  void judge(const Visits& visits, std::size_t visit, const Stage& stage, Losses& losses) const {
    const std::size_t lane = visit % kLanes;
    const Scorecard& card = visits.cards[visit];
    const Move* made = nullptr;
    const std::function<Mistakes::Words()> words = [&] {
      const std::vector<int> options =
          options_at(scoring_, card.open, made->hand, stage.rolls_left);
      const int best =
          std::ranges::max(options, {}, [&](int o) { return stage.options[o].at[lane]; });
      return Mistakes::Words{situation_text(scoring_.game, made->hand, stage.rolls_left, card),
                             option_text(scoring_, stage.rolls_left, made->option),
                             option_text(scoring_, stage.rolls_left, best)};
    };
    for (const Move& move : (*visits.moves[visit])[stage.rolls_left]) {
      const double best = stage.best[kParts + move.hand].at[lane];
      const double cost = best - stage.options[move.option].at[lane];
      if (cost <= kTie * std::abs(best)) continue;
      const double times = visits.chances[visit] * move.chance;
      (stage.rolls_left > 0 ? losses.by_keeps : losses.by_boxes) += times * cost;
      made = &move;
      losses.mistakes.add(times, cost, words);
    }
  }

  const Scoring& scoring_;
  Scorecard start_;
  Prospects prospects_;
  std::vector<Losses> by_page_;
};

Section boxes_section(const Scoring& scoring, const Course& course, const std::string& title) {
  Section section{.title = title,
                  .columns = {"box", "mean points", "chance of a zero", "mean turn",
                              "chance it is first", "chance it is last"}};
  for (int box = 0; box < scoring.game.box_count(); ++box) {
    if (!has(scoring.game.in_play, box)) continue;
    double points = 0;
    double zero = 0;
    double mean_turn = 0;
    std::vector<double> filled(course.entries.size());
    for (std::size_t turn = 0; turn < filled.size(); ++turn) {
      for (int e = scoring.first_entry(box); e < scoring.first_entry(box + 1); ++e) {
        const double chance = course.entries[turn][e];
        filled[turn] += chance;
        points += chance * scoring.entries()[e].points;
        zero += scoring.entries()[e].points == 0 ? chance : 0;
      }
      mean_turn += filled[turn] * static_cast<double>(turn + 1);
    }
    section.rows.push_back(
        {scoring.game.boxes[box].name, points, zero, mean_turn, filled.front(), filled.back()});
  }
  return section;
}

double points_in_turn(const Scoring& scoring, const std::vector<double>& chances) {
  double points = 0;
  for (std::size_t e = 0; e < chances.size(); ++e)
    points += chances[e] * scoring.entries()[e].points;
  return points;
}

// The mean of the rewards that a game earns.
double rewards_earned(const Rewards& rewards, const Course& course, bool starts_with_bonus) {
  double sum = (rewards.upper_bonus * (starts_with_bonus ? 0 : course.upper_bonus.mean())) +
               (rewards.yahtzee_bonus * course.yahtzee_bonuses.mean());
  for (const std::vector<double>& chances : course.entries)
    sum += std::inner_product(chances.begin(), chances.end(), rewards.entries.begin(), 0.0);
  return sum;
}

// The metric is additive, and `sign` says which way it is played.
Explanation account_of(const Scoring& scoring, const Setup& setup, const YahtzeePolicy& policy,
                       const Metric& metric, double sign) {
  const Strategy& strategy = setup.players[0];
  Critic critic(scoring, rewards_of(scoring, metric).times(sign));
  const Course course = follow(
      scoring, policy, {.scores = false, .watch = [&](const Visits& page) { critic.judge(page); }});

  Section turns{.title = "Turn by turn",
                .text = fmt::format("What a choice loses{} is counted to the end of the game.",
                                    metric.id() == "score" ? "" : " in " + metric.id()),
                .columns = {"turn", "points in the box", "lost by keeps", "lost by boxes"}};
  Mistakes mistakes;
  for (std::size_t turn = 0; turn < course.entries.size(); ++turn) {
    const Losses losses = critic.in_turn(turn);
    const double points = points_in_turn(scoring, course.entries[turn]);
    turns.rows.push_back({std::to_string(turn + 1), points, losses.by_keeps, losses.by_boxes});
    mistakes.add(losses.mistakes);
  }
  const int at_start = rewards_so_far(scoring, metric, {}, scoring.points_at_start());
  const double own =
      rewards_earned(rewards_of(scoring, metric), course, scoring.has_upper_bonus({}));
  return {boxes_section(scoring, course, fmt::format("How {} fills the scorecard", strategy.name)),
          turns,
          mistakes.section(mistakes_title(setup), {metric.id(), at_start + own,
                                                   at_start + (sign * critic.best_rewards())})};
}

Explanation account_for(const Objective& objective, const Scoring& scoring, const Setup& setup,
                        const YahtzeePolicy& policy) {
  std::string why_the_score;
  try {
    if (!is_additive(objective.metric)) throw InputError(kNotAdditive);
    require_direction(objective);
  } catch (const InputError& why) {
    why_the_score = other_metric_sentence("score", objective, why);
  }
  if (why_the_score.empty())
    return account_of(scoring, setup, policy, objective.metric, objective.sign(0));
  Explanation sections = account_of(scoring, setup, policy, score_metric(), 1);
  for (Section& costs : std::span(sections).last(2)) add_sentence(costs, why_the_score);
  return sections;
}

// The keep after the game's first roll, for one hand of each kind.
Section opening(const Scoring& scoring, const Strategy& strategy, const YahtzeePolicy& policy) {
  const std::array<Hand, 12> examples = {{{1, 2, 3, 5, 6},
                                          {1, 2, 3, 4, 6},
                                          {1, 1, 3, 5, 6},
                                          {1, 2, 5, 6, 6},
                                          {2, 3, 4, 4, 5},
                                          {1, 2, 3, 3, 4},
                                          {1, 1, 2, 2, 6},
                                          {2, 2, 5, 5, 6},
                                          {1, 1, 1, 5, 6},
                                          {1, 1, 1, 6, 6},
                                          {2, 2, 6, 6, 6},
                                          {2, 2, 2, 2, 6}}};
  Section section{
      .title = fmt::format("How {} opens", strategy.name),
      .text = fmt::format("It {}. Give --at any situation to rank its choices.", strategy.help),
      .columns = {"first roll", "it plays"}};
  if (strategy.kind == "script") section.text = "Give --at any situation to rank its choices.";
  const TurnPlayer player(scoring, policy);
  const int rolls_left = scoring.game.rolls - 1;
  for (const Hand& dice : examples) {
    const std::vector<Move> moves =
        player.moves_at({.open = scoring.game.in_play}, number_of(dice) - kParts, rolls_left);
    if (moves.size() > 1) return {section.title, section.text};
    section.rows.push_back({to_string(dice), option_text(scoring, rolls_left, moves[0].option)});
  }
  return section;
}

}  // namespace
}  // namespace yahtzee

Explanation explain(const Yahtzee& game, const Setup& setup, const YahtzeePolicy& policy,
                    const Objective& objective) {
  const yahtzee::Scoring scoring(game);
  const Strategy& strategy = setup.players[0];
  Explanation sections = {yahtzee::opening(scoring, strategy, policy)};
  try {
    std::ranges::copy(yahtzee::account_for(objective, scoring, setup, policy),
                      std::back_inserter(sections));
  } catch (const TooLarge& error) {
    sections.push_back(too_large_section(mistakes_title(setup), error));
  }
  return sections;
}

}  // namespace alea::exact

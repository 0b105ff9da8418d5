#include "games/yahtzee/exact/forward.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/parallel.hpp"
#include "exact/limits.hpp"

namespace alea::exact::yahtzee {
namespace {

constexpr double kStepsForACard = 50;
constexpr double kStepsForAScore = 4;
// After this many turns, the share of states that the policy reaches can be extrapolated.
constexpr int kTurnsBeforeEstimate = 3;
constexpr double kMostScoresAtOnce = 1.5e8;  // eight bytes each, in each of two turns

// The range of integers that a sum of shifted mass functions covers.
class Support {
 public:
  void include(const Pmf& pmf, int shift) {
    if (pmf.chances.empty()) return;
    least_ = end_ == 0 ? pmf.least + shift : std::min(least_, pmf.least + shift);
    end_ = std::max(end_, pmf.end() + shift);
  }

  Pmf zeros() const { return {least_, std::vector<double>(end_ - least_)}; }

 private:
  int least_ = 0;
  int end_ = 0;
};

// A state, and the distributions of the games that reach it.
struct ReachedState {
  Scorecard card;
  Pmf bonuses;  // by twice the Yahtzee bonuses earned so far, plus 1 for the upper bonus
  Pmf scores;   // by the points so far
  std::size_t play = 0;
};

struct Block {
  std::vector<ReachedState> reached;
  std::vector<std::vector<Ending>> plays;  // the distinct distributions of a turn's entry
  std::vector<double> entries;
};

int bonus_step(const Effect& effect) {
  return (2 * int{effect.yahtzee_bonus}) + int{effect.upper_bonus};
}

void add_bonuses(const Pmf& bonuses, Outcomes& outcomes) {
  outcomes.upper_bonus.chances.resize(2);
  outcomes.yahtzee_bonuses.chances.resize((bonuses.end() + 1) / 2);
  for (int both = bonuses.least; both < bonuses.end(); ++both) {
    outcomes.upper_bonus.chances[both % 2] += bonuses.chances[both - bonuses.least];
    outcomes.yahtzee_bonuses.chances[both / 2] += bonuses.chances[both - bonuses.least];
  }
}

std::string cure_for(const YahtzeePolicy& policy) {
  std::string cure = "name fewer 'boxes', or simulate it with `alea run`";
  if (!policy.callback.boxes_see.upper) return cure;
  return "the script reads s.upper, and so must be asked about every upper total: leave that "
         "out, " +
         cure;
}

class ForwardPass {
 public:
  ForwardPass(const Scoring& scoring, const YahtzeePolicy& policy, const ForwardOptions& options)
      : scoring_(scoring),
        options_(options),
        player_(scoring, policy),
        start_(options.first_turn ? options.first_turn->card
                                  : Scorecard{.open = scoring.game.in_play}),
        states_(scoring.game, start_, abstraction_for(scoring.game, policy)),
        blocks_(start_.open + 1),
        with_scores_(options.scores),
        cure_(cure_for(policy)) {}

  Outcomes run() {
    Outcomes outcomes;
    blocks_[start_.open].reached = {
        {start_,
         {int{scoring_.has_upper_bonus(start_)}, {1}},
         {options_.total ? options_.total->at_start : scoring_.points_at_start(), {1}}}};
    const auto& turns = states_.turns();
    for (int turn = 0; turn + 1 < std::ssize(turns); ++turn) {
      check_effort(turn);
      in_parallel(turns[turn].size(), [&](std::size_t i) { play(blocks_[turns[turn][i]]); });
      in_parallel(turns[turn + 1].size(), [&](std::size_t i) { gather(turns[turn + 1][i]); });
      std::vector<double>& entries = outcomes.entries.emplace_back(scoring_.entries().size());
      for (const BoxSet open : turns[turn]) {
        const Block block = std::exchange(blocks_[open], {});
        for (std::size_t e = 0; e < block.entries.size(); ++e) entries[e] += block.entries[e];
      }
    }
    add_bonuses(at_the_end(&ReachedState::bonuses), outcomes);
    if (with_scores_) outcomes.scores = at_the_end(&ReachedState::scores);
    outcomes.steps = std::max(steps_, score_steps_);
    return outcomes;
  }

 private:
  double steps_to_play(const std::vector<Scorecard>& block) const {
    std::vector<std::uint32_t> keys;
    keys.reserve(block.size());
    for (const Scorecard& card : block) keys.push_back(player_.key(card));
    std::ranges::sort(keys);
    const auto plays = std::ranges::unique(keys).begin() - keys.begin();
    return (kStepsForACard * static_cast<double>(block.size())) +
           (player_.steps() * static_cast<double>(plays));
  }

  // The work of all the turns from this one on, divided by this turn's, if every state were
  // reached.
  double remaining_work_ratio(int turn) {
    for (std::size_t t = steps_of_all_.size(); t < states_.turns().size(); ++t) {
      steps_of_all_.push_back(0);
      for (const BoxSet open : states_.turns()[t])
        steps_of_all_[t] += steps_to_play(states_.block(open));
    }
    return std::reduce(steps_of_all_.begin() + turn, steps_of_all_.end()) / steps_of_all_[turn];
  }

  // Estimates the remaining work, so that TooLarge is thrown early. If only the distribution of the
  // score is too costly, it is dropped.
  void check_effort(int turn) {
    double steps = 0;
    double scores = 0;
    for (const BoxSet open : states_.turns()[turn]) {
      std::vector<Scorecard> block;
      for (const ReachedState& state : blocks_[open].reached) {
        block.push_back(state.card);
        scores += static_cast<double>(state.scores.chances.size());
      }
      steps += steps_to_play(block);
    }
    const double ahead = turn >= kTurnsBeforeEstimate ? remaining_work_ratio(turn) : 1;
    require_steps(steps_ + (steps * ahead), options_.effort, cure_);
    steps_ += steps;
    const double score_steps = kStepsForAScore * scores;
    with_scores_ = with_scores_ && scores <= kMostScoresAtOnce &&
                   score_steps_ + (score_steps * ahead) <= options_.effort.most_steps;
    score_steps_ += score_steps;
    if (options_.total && !with_scores_) StepBudget().refuse_size();
  }

  void play(Block& block) const {
    if (block.reached.empty()) return;
    block.entries.resize(scoring_.entries().size());
    std::map<std::uint32_t, std::pair<std::size_t, Moves>> played;
    Occupancy occupancy;
    for (ReachedState& state : block.reached) {
      const auto [found, is_new] = played.try_emplace(player_.key(state.card));
      auto& [number, moves] = found->second;
      if (is_new) {
        number = block.plays.size();
        const bool is_given = options_.first_turn && state.card.open == start_.open;
        moves = is_given ? options_.first_turn->moves : player_.play(state.card);
        block.plays.push_back(endings_of(moves, block.entries.size()));
      }
      state.play = number;
      if (!with_scores_) state.scores = {};
      const double chance = state.bonuses.total();
      for (const auto [entry, share] : block.plays[number]) block.entries[entry] += chance * share;
      occupancy.cards.push_back(state.card);
      occupancy.chances.push_back(chance);
      occupancy.moves.push_back(&moves);
    }
    if (options_.watch) options_.watch(occupancy);
  }

  template <class Each>
  void for_each_arrival(BoxSet open, Each each) const {
    for (int box = 0; box < scoring_.game.box_count(); ++box) {
      if (!has(start_.open & ~open, box)) continue;
      const Block& before = blocks_[open | only(box)];
      for (const ReachedState& from : before.reached) {
        const std::vector<Ending>& endings = before.plays[from.play];
        auto ending =
            std::ranges::lower_bound(endings, scoring_.first_entry(box), {}, &Ending::entry);
        for (; ending != endings.end() && ending->entry < scoring_.first_entry(box + 1); ++ending) {
          const Entry& entry = scoring_.entries()[ending->entry];
          const Effect effect = scoring_.effect(from.card, entry);
          const int points = options_.total ? options_.total->step(entry, effect)
                                            : entry.points + effect.bonus_points;
          each(from, effect, points, ending->chance);
        }
      }
    }
  }

  // A block sums over its predecessors in a fixed order, so the result does not depend on threads.
  void gather(BoxSet open) {
    const std::vector<Scorecard> cards = states_.block(open);
    std::vector<std::pair<Support, Support>> supports(cards.size());
    for_each_arrival(open, [&](const ReachedState& from, const Effect& effect, int points, double) {
      auto& [bonuses, scores] = supports[states_.place_in_block(effect.next)];
      bonuses.include(from.bonuses, bonus_step(effect));
      scores.include(from.scores, points);
    });

    std::vector<ReachedState>& reached = blocks_[open].reached;
    for (std::size_t i = 0; i < cards.size(); ++i) {
      reached.push_back({cards[i], supports[i].first.zeros(), supports[i].second.zeros()});
    }
    for_each_arrival(open,
                     [&](const ReachedState& from, const Effect& effect, int points, double share) {
                       ReachedState& to = reached[states_.place_in_block(effect.next)];
                       to.bonuses.add(from.bonuses, share, bonus_step(effect));
                       if (with_scores_) to.scores.add(from.scores, share, points);
                     });
    std::erase_if(reached, [](const ReachedState& state) { return state.bonuses.chances.empty(); });
  }

  Pmf at_the_end(Pmf ReachedState::* pmf) const {
    Support support;
    for (const ReachedState& state : blocks_[0].reached) support.include(state.*pmf, 0);
    Pmf all = support.zeros();
    for (const ReachedState& state : blocks_[0].reached) all.add(state.*pmf, 1, 0);
    return all;
  }

  const Scoring& scoring_;
  const ForwardOptions& options_;
  TurnPlayer player_;
  Scorecard start_;
  StateSpace states_;
  std::vector<Block> blocks_;  // by the open boxes; only two turns are held at a time
  bool with_scores_;
  std::string cure_;
  std::vector<double> steps_of_all_;  // by turn
  double steps_ = 0;
  double score_steps_ = 0;
};

}  // namespace

Pmf points_in_box(int box, const Scoring& scoring, const Outcomes& outcomes) {
  Pmf points{.chances = std::vector<double>(scoring.game.most_points(box) + 1)};
  for (const std::vector<double>& chances : outcomes.entries) {
    for (int e = scoring.first_entry(box); e < scoring.first_entry(box + 1); ++e) {
      points.chances[scoring.entries()[e].points] += chances[e];
    }
  }
  return points;
}

Abstraction abstraction_for(const Yahtzee& game, const YahtzeePolicy& policy) {
  Abstraction abstraction = abstraction_for_rules(game);
  if (policy.callback.boxes_see.upper) abstraction.upper = Abstraction::Upper::total;
  abstraction.yahtzee_scored |= policy.callback.boxes_see.yahtzee_scored;
  return abstraction;
}

Outcomes forward_pass(const Scoring& scoring, const YahtzeePolicy& policy,
                      const ForwardOptions& options) {
  return ForwardPass(scoring, policy, options).run();
}

}  // namespace alea::exact::yahtzee

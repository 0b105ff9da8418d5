#include "games/yahtzee/exact/target_forward.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "exact/limits.hpp"
#include "games/yahtzee/exact/target_turn.hpp"

namespace alea::exact::yahtzee {
namespace {

constexpr double kStepsForAState = 20;
// Most states are all but never reached. One that is less likely than this is played as a decided
// one, which needs no backup of its own, and its chance is added to the tolerance.
constexpr double kNegligibleChance = 1e-11;
// Scores less likely than this are not followed at all. It is so low that no run could come upon
// an outcome which that leaves with a chance of 0.
constexpr double kNegligibleTail = 1e-17;

constexpr double kMostChancesHeld = 2e8;  // eight bytes each
constexpr double kStepsForAChance = 4;

// The chances of reaching one scorecard: by a second total, and then by the score.
using Arrivals = std::map<int, Pmf>;

void cover(Pmf& pmf, int least, int end) {
  if (pmf.chances.empty()) pmf.least = least;
  if (least < pmf.least)
    pmf.chances.insert(pmf.chances.begin(), std::exchange(pmf.least, least) - least, 0);
  if (end > pmf.end()) pmf.chances.resize(end - pmf.least);
}

void add_shifted(const Pmf& from, double share, int shift, Pmf& to) {
  if (from.chances.empty() || share == 0) return;
  cover(to, from.least + shift, from.end() + shift);
  to.add(from, share, shift);
}

// Returns the chance that it drops.
double trim_tails(Pmf& pmf) {
  const auto matters = [](double chance) { return chance >= kNegligibleTail; };
  const auto end = std::ranges::find_if(pmf.chances | std::views::reverse, matters).base();
  const auto begin = std::find_if(pmf.chances.begin(), end, matters);
  const double dropped =
      std::accumulate(pmf.chances.begin(), begin, std::accumulate(end, pmf.chances.end(), 0.0));
  pmf = {pmf.least + static_cast<int>(begin - pmf.chances.begin()), {begin, end}};
  return dropped;
}

// What the scorecards of one block add to the outcomes.
struct BlockSums {
  std::vector<double> entries;
  double upper_bonus = 0;
  double neglected = 0;
  double chances_moved = 0;
  double chances_gained = 0;  // in the arrivals of all scorecards
};

// A scorecard that is reached, and how its turn is played from each score.
struct ReachedCard {
  double& share(std::size_t successor, std::size_t way) {
    return shares[(successor * needs.size()) + way];
  }

  Scorecard card;
  Arrivals arrivals;
  Pmf scores;  // with any second total
  std::vector<TargetValues::Successor> successors;
  std::vector<int> needs = {
      0};  // a way of playing for each; the first is for all the decided scores
  std::vector<std::size_t> way_of;  // by the score
  std::vector<double> shares;       // the chance of each successor under each way
};

// Plays one turn from the states of a block.
class BlockPlayer {
 public:
  BlockPlayer(const TargetValues& values, int target, const Total& total, BoxSet open,
              std::vector<Arrivals>& arrivals)
      : values_(values),
        target_(target),
        total_(total),
        turn_(values, open),
        arrivals_(arrivals),
        sums_{std::vector<double>(values.scoring().entries().size())} {
    for (int hand = 0; hand < kHands; ++hand) first_roll_[hand].at.fill(hands().first_roll[hand]);
  }

  BlockSums play(const std::vector<Scorecard>& cards) {
    std::vector<ReachedCard> reached;
    for (const Scorecard& card : cards) {
      if (ReachedCard here = take_arrivals(card); !here.scores.chances.empty())
        reached.push_back(std::move(here));
    }
    find_shares(reached);
    for (ReachedCard& here : reached) move_on(here);
    return sums_;
  }

 private:
  struct Way {
    ReachedCard* card;
    std::size_t number;
  };

  ReachedCard take_arrivals(const Scorecard& card) {
    ReachedCard here{card, std::exchange(arrivals_[values_.states().index().number(card)], {})};
    for (auto& [total, scores] : here.arrivals) {
      sums_.chances_gained -= static_cast<double>(scores.chances.size());
      sums_.neglected += trim_tails(scores);
      sums_.chances_moved += static_cast<double>(scores.chances.size());
      add_shifted(scores, 1, 0, here.scores);
    }
    if (here.scores.chances.empty()) return here;
    here.way_of.resize(here.scores.chances.size());
    for (std::size_t i = 0; i < here.way_of.size(); ++i) {
      const int need = target_ - here.scores.least - static_cast<int>(i);
      if (!values_.row(card).is_undecided(need)) continue;
      if (here.scores.chances[i] < kNegligibleChance) {
        sums_.neglected += here.scores.chances[i];
        continue;
      }
      here.way_of[i] = here.needs.size();
      here.needs.push_back(need);
    }
    values_.list_successors(card, here.successors);
    here.shares.resize(here.successors.size() * here.needs.size());
    return here;
  }

  // A scorecard fills all the lanes while it can, and the ways that are left over share them.
  void find_shares(std::vector<ReachedCard>& reached) {
    std::vector<Way> left_over;
    for (ReachedCard& here : reached) {
      std::size_t first = 0;
      for (; first + kLanes <= here.needs.size(); first += kLanes) {
        turn_.set_lanes(here.card, here.successors,
                        std::span(here.needs).subspan(first).first<kLanes>());
        const KeepLanes& by_entry = play_turn();
        for (std::size_t s = 0; s < here.successors.size(); ++s)
          std::ranges::copy(by_entry[here.successors[s].entry].at, &here.share(s, first));
      }
      for (; first < here.needs.size(); ++first) left_over.push_back({&here, first});
    }
    for (std::size_t first = 0; first < left_over.size(); first += kLanes)
      find_shares(std::span(left_over).subspan(first, std::min(kLanes, left_over.size() - first)));
  }

  void find_shares(std::span<const Way> ways) {
    for (std::size_t lane = 0; lane < ways.size(); ++lane) {
      const auto [here, way] = ways[lane];
      turn_.set_lane(lane, here->card, here->successors, here->needs[way]);
    }
    const KeepLanes& by_entry = play_turn();
    for (std::size_t lane = 0; lane < ways.size(); ++lane) {
      const auto [here, way] = ways[lane];
      for (std::size_t s = 0; s < here->successors.size(); ++s)
        here->share(s, way) = by_entry[here->successors[s].entry].at[lane];
    }
  }

  // The chance of each entry.
  const KeepLanes& play_turn() {
    turn_.plan(plans_);
    const Lanes* showing = first_roll_.data();
    for (std::size_t rolls_left = plans_.choices.size() - 1;; --rolls_left) {
      KeepLanes& chosen = chances_[rolls_left % 2];
      std::fill_n(chosen.begin(), rolls_left > 0 ? kKeeps : sums_.entries.size(), Lanes{});
      add_by_label(plans_.choices[rolls_left], showing, chosen.data());
      if (rolls_left == 0) return chosen;
      spread(passes().drop_die, chosen.data());
      showing = &chosen[kParts];
    }
  }

  void move_on(ReachedCard& here) {
    std::vector<double> chances(here.needs.size());  // of each way
    for (std::size_t i = 0; i < here.way_of.size(); ++i)
      chances[here.way_of[i]] += here.scores.chances[i];
    Pmf by_score = here.scores;  // a successor's share of each score
    for (std::size_t s = 0; s < here.successors.size(); ++s) {
      const TargetValues::Successor& next = here.successors[s];
      const double* const shares = &here.share(s, 0);
      const double chance = std::inner_product(chances.begin(), chances.end(), shares, 0.0);
      if (chance == 0) continue;
      sums_.entries[next.entry] += chance;
      sums_.upper_bonus += next.upper_bonus ? chance : 0;
      std::ranges::transform(here.way_of, by_score.chances.begin(),
                             [&](std::size_t way) { return shares[way]; });
      push(here.arrivals, by_score, next);
    }
  }

  void push(const Arrivals& here, const Pmf& shares, const TargetValues::Successor& next) {
    Arrivals& there = arrivals_[next.card];
    const Entry& entry = values_.scoring().entries()[next.entry];
    const int step = total_.step(entry, {.upper_bonus = next.upper_bonus,
                                         .yahtzee_bonus = next.yahtzee_bonus,
                                         .bonus_points = next.points - entry.points});
    for (const auto& [total, from] : here) {
      if (from.chances.empty()) continue;
      Pmf& to = there[total + step];
      const std::size_t before = to.chances.size();
      cover(to, from.least + next.points, from.end() + next.points);
      sums_.chances_gained += static_cast<double>(to.chances.size() - before);
      double* const moved = &to.chances[from.least + next.points - to.least];
      const double* const share = &shares.chances[from.least - shares.least];
      for (std::size_t i = 0; i < from.chances.size(); ++i) moved[i] += from.chances[i] * share[i];
    }
  }

  const TargetValues& values_;
  int target_;
  const Total& total_;
  TargetTurn turn_;
  std::vector<Arrivals>& arrivals_;
  BlockSums sums_;
  std::array<Lanes, kHands> first_roll_;
  TurnPlans plans_;
  std::array<KeepLanes, 2> chances_;
};

// Two blocks of a turn share a successor only if they differ by one box for another. So those whose
// boxes have the same sum, modulo the number of boxes, can be played at once, and the sums that
// they add to do not depend on threads.
std::vector<std::vector<BoxSet>> independent_groups(const std::vector<BoxSet>& blocks) {
  std::vector<std::vector<BoxSet>> groups(kMostBoxes);
  for (const BoxSet open : blocks) {
    int sum = 0;
    for (int box = 0; box < kMostBoxes; ++box) sum += has(open, box) ? box : 0;
    groups[sum % kMostBoxes].push_back(open);
  }
  return groups;
}

}  // namespace

TargetOutcomes forward_pass(const TargetValues& values, int target, const Total& total,
                            const Effort& effort) {
  const double steps_to_play = kStepsForAState * static_cast<double>(values.size());
  require_steps(steps_to_play, effort, "name fewer 'boxes'");
  const Scoring& scoring = values.scoring();
  const StateSpace& states = values.states();
  const Scorecard start = {.open = scoring.game.in_play};
  std::vector<Arrivals> arrivals(states.index().size);
  arrivals[states.index().number(start)] = {{total.at_start, {scoring.points_at_start(), {1}}}};

  TargetOutcomes outcomes;
  StepBudget budget{effort};
  double chances_held = 0;
  double upper_bonus = scoring.has_upper_bonus(start) ? 1 : 0;
  TaskProgress progress("following the strategy", arrivals.size());
  for (const std::vector<BoxSet>& blocks :
       std::span(states.turns()).first(states.turns().size() - 1)) {
    std::vector<double>& entries = outcomes.entries.emplace_back(scoring.entries().size());
    for (const std::vector<BoxSet>& group : independent_groups(blocks)) {
      std::vector<BlockSums> sums(group.size());
      in_parallel(group.size(), [&](std::size_t i) {
        const auto player =
            std::make_unique<BlockPlayer>(values, target, total, group[i], arrivals);
        const std::vector<Scorecard> cards = states.block(group[i]);
        sums[i] = player->play(cards);
        progress.add(cards.size());
      });
      for (const BlockSums& sum : sums) {
        std::ranges::transform(entries, sum.entries, entries.begin(), std::plus());
        upper_bonus += sum.upper_bonus;
        outcomes.tolerance += sum.neglected;
        budget.spend(kStepsForAChance * sum.chances_moved);
        chances_held += sum.chances_gained;
      }
      if (chances_held > kMostChancesHeld) budget.refuse_size();
    }
  }

  outcomes.upper_bonus.chances = {std::max(0.0, 1 - upper_bonus), upper_bonus};
  outcomes.steps = steps_to_play + budget.spent;
  Pmf& all_scores = outcomes.scores.emplace();
  for (const Scorecard& card : states.block(0)) {
    for (const auto& [ended_with, scores] : arrivals[states.index().number(card)]) {
      add_shifted(scores, 1, 0, all_scores);
      add_shifted(scores, 1, 0, outcomes.scores_by_total[ended_with]);
    }
  }
  return outcomes;
}

Outcomes forward_pass(const TargetValues& values, int target, const Effort& effort) {
  const Total bonuses = {
      .step = [](const Entry&, const Effect& effect) { return int{effect.yahtzee_bonus}; }};
  TargetOutcomes outcomes = forward_pass(values, target, bonuses, effort);
  for (const auto& [count, scores] : outcomes.scores_by_total)
    add_shifted({0, {scores.total()}}, 1, count, outcomes.yahtzee_bonuses);
  return outcomes;
}

}  // namespace alea::exact::yahtzee

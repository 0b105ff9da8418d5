#include "alea/exact/games/yahtzee/own_play.hpp"

#include <cmath>
#include <map>

#include "alea/exact/games/yahtzee/rewards.hpp"
#include "alea/exact/valuation.hpp"
#include "alea/model/parallel.hpp"

namespace alea::exact::yahtzee {
namespace {

constexpr double kMostNumbersInATurn = 1e8;  // eight bytes each, in each of two turns

// What must be known of the rest of a game to give a metric. For a mean, that is the mean reward to
// come, and for a deviation the mean of its square too. For the chance of a total, it is that
// chance after each further sum of rewards, up to the one that settles it.
using Outlook = std::vector<double>;

class Outlooks {
 public:
  Outlooks(const Metric& metric, int so_far)
      : kind_(is_additive(metric) ? MetricKind::mean : metric.kind), so_far_(so_far) {
    at_the_end_.resize(kind_ == MetricKind::deviation ? 2 : 1);
    if (kind_ != MetricKind::chance) return;
    at_the_end_ = {final_value(metric, so_far)};
    for (std::int64_t total = so_far + 1; total <= settling_total(metric); ++total)
      at_the_end_.push_back(final_value(metric, total));
  }

  const Outlook& at_the_end() const { return at_the_end_; }

  // Adds a turn that earns the reward with this chance, and leads to `later`.
  void add(Outlook& sum, double chance, double reward, const Outlook& later) const {
    if (kind_ == MetricKind::chance) {
      const std::size_t step = std::min(static_cast<std::size_t>(reward), sum.size());
      const std::size_t open = sum.size() - step;
      for (std::size_t i = 0; i < open; ++i) sum[i] += chance * later[i + step];
      for (std::size_t i = open; i < sum.size(); ++i) sum[i] += chance * at_the_end_.back();
      return;
    }
    sum[0] += chance * (reward + later[0]);
    if (kind_ == MetricKind::deviation)
      sum[1] += chance * ((reward * (reward + (2 * later[0]))) + later[1]);
  }

  double value_of(const Outlook& outlook) const {
    if (kind_ == MetricKind::chance) return outlook[0];
    if (kind_ == MetricKind::mean) return so_far_ + outlook[0];
    constexpr double kRounding = 1e-13;
    const double variance = outlook[1] - (outlook[0] * outlook[0]);
    return variance > kRounding * outlook[1] ? std::sqrt(variance) : 0;
  }

 private:
  MetricKind kind_;
  int so_far_;
  Outlook at_the_end_;
};

}  // namespace

OwnPlay::OwnPlay(const Scoring& scoring, const YahtzeePolicy& policy, const Scorecard& card,
                 int rolls_left, std::span<const int> options)
    : scoring_(scoring),
      start_(card),
      cards_(scoring.game, card, detail_for(scoring.game, policy)),
      pages_(card.open + 1) {
  const TurnPlayer player(scoring, policy);
  FirstTurn any_option = {card, Moves(1)};
  for (const int option : options) {
    const Moves moves = player.play_after(card, rolls_left, option);
    options_.push_back(endings_of(moves, scoring.entries().size()));
    any_option.moves[0].insert(any_option.moves[0].end(), moves[0].begin(), moves[0].end());
  }
  follow(scoring, policy,
         {.scores = false,
          .watch = [this](const Visits& page) { note(page); },
          .first_turn = any_option});
}

void OwnPlay::note(const Visits& visits) {
  Page& page = pages_[visits.cards[0].open];
  page.cards = visits.cards;
  std::map<const Moves*, std::size_t> places;
  for (const Moves* moves : visits.moves) {
    const auto [place, is_new] = places.try_emplace(moves, page.endings.size());
    if (is_new) page.endings.push_back(endings_of(*moves, scoring_.entries().size()));
    page.plays.push_back(place->second);
  }
}

std::vector<Cell> OwnPlay::values(const Metric& metric, int so_far) const {
  const Rewards rewards = rewards_of(scoring_, metric);
  const Outlooks outlooks(metric, so_far);
  const std::size_t width = outlooks.at_the_end().size();
  for (const std::vector<BoxSet>& turn : cards_.turns()) {
    std::size_t numbers = 0;
    for (const BoxSet open : turn) numbers += width * pages_[open].cards.size();
    if (static_cast<double>(numbers) > kMostNumbersInATurn)
      throw TooLarge("too large to solve exactly; compare with a smaller total");
  }

  std::vector<Outlook> by_card(cards_.index().size);
  const auto outlook_of = [&](const Scorecard& card, std::span<const Ending> endings) {
    Outlook sum(width);
    for (const auto [entry, chance] : endings) {
      const Effect effect = scoring_.effect(card, scoring_.entries()[entry]);
      outlooks.add(sum, chance, rewards.entries[entry] + rewards.for_bonuses(effect),
                   effect.next.open == 0 ? outlooks.at_the_end()
                                         : by_card[cards_.index().number(effect.next)]);
    }
    return sum;
  };
  const auto& turns = cards_.turns();
  for (std::size_t turn = turns.size() - 1; turn-- > 1;) {
    in_parallel(turns[turn].size(), [&](std::size_t i) {
      const Page& page = pages_[turns[turn][i]];
      for (std::size_t card = 0; card < page.cards.size(); ++card) {
        by_card[cards_.index().number(page.cards[card])] =
            outlook_of(page.cards[card], page.endings[page.plays[card]]);
      }
    });
    for (const BoxSet open : turns[turn + 1]) {
      for (const Scorecard& card : pages_[open].cards)
        by_card[cards_.index().number(card)] = Outlook();
    }
  }

  std::vector<Cell> cells;
  cells.reserve(options_.size());
  for (const std::vector<Ending>& endings : options_)
    cells.emplace_back(outlooks.value_of(outlook_of(start_, endings)));
  return cells;
}

}  // namespace alea::exact::yahtzee

#include "alea/exact/games/yahtzee/weigher.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace alea::exact::yahtzee {
namespace {

using Worths = std::array<Lanes, kKeeps>;

std::vector<Lists::Item> unlabelled(std::span<const std::uint16_t> places) {
  std::vector<Lists::Item> items;
  for (const std::uint16_t place : places) items.push_back({place, 0});
  return items;
}

// Each is labelled with a subset of the hand that keeps it.
std::vector<Lists::Item> labelled_keeps(int hand) {
  std::vector<Lists::Item> items = unlabelled(hands().keeps[hand]);
  const auto& kept = hands().kept[hand];
  for (auto& [keep, subset] : items) {
    subset = static_cast<std::uint16_t>(std::ranges::find(kept, keep) - kept.begin());
  }
  return items;
}

// What is the same in every turn.
struct Passes {
  Passes() {
    const Hands& all = hands();
    for (int part = kParts - 1; part >= 0; --part)
      roll.add(part, unlabelled(all.with_one_more[part]));

    // Runs of lists of one length let the processor foresee where each ends.
    std::vector<int> order(kKeeps - 1);
    std::iota(order.begin(), order.end(), 1);
    std::ranges::stable_sort(order, {}, [&](int keep) {
      return std::pair(dice_numbered(keep).size(), all.with_one_less[keep].size());
    });
    for (const int keep : order) {
      std::vector<std::uint16_t> places = all.with_one_less[keep];
      places.push_back(static_cast<std::uint16_t>(keep));
      give_up_dice.add(keep, unlabelled(places));
    }

    for (int hand = 0; hand < kHands; ++hand) keeps.add(kParts + hand, labelled_keeps(hand));
  }

  Lists roll;          // a part is worth the mean of what one more die makes of it
  Lists give_up_dice;  // dice are worth the best of themselves and of one die fewer
  Lists keeps;
};

const Passes& passes() {
  static const Passes made;
  return made;
}

// Whether the entries differ only in points that change nothing later.
bool lead_alike(const Entry& a, const Entry& b, const Yahtzee& game) {
  return a.box == b.box && a.box >= kFaces && a.box != game.yahtzee_box &&
         a.is_extra_yahtzee == b.is_extra_yahtzee;
}

}  // namespace

Weigher::Weigher(const Scoring& scoring, BoxSet open, const Prospects* prospects)
    : scoring_(scoring), open_(open), prospects_(prospects) {
  offers_.reserve(kHands, std::popcount(open));
  for (int hand = 0; hand < kHands; ++hand) {
    const Scoring::Offers offers = scoring.offers(hand, open);
    std::array<Lists::Item, kMostBoxes> entries{};
    std::size_t count = 0;
    for (int box = kMostBoxes - 1; box >= 0; --box) {
      entries[count] = {static_cast<std::uint16_t>(offers[box]), static_cast<std::uint16_t>(box)};
      count += std::size_t{offers[box] != kBarred};
    }
    offers_.add(kParts + hand, std::span(entries).first(count));
  }
}

void Weigher::weigh_entries(std::span<const Scorecard> cards, Lanes* worth) const {
  const std::vector<Entry>& entries = scoring_.entries();
  const bool extras = !has(open_, scoring_.game.yahtzee_box);
  Lanes later{};
  for (int e = 0; e < std::ssize(entries); ++e) {
    const Entry& entry = entries[e];
    if (!has(open_, entry.box) || (entry.is_extra_yahtzee && !extras)) continue;
    if (prospects_ != nullptr && (e == 0 || !lead_alike(entry, entries[e - 1], scoring_.game))) {
      for (std::size_t lane = 0; lane < cards.size(); ++lane) {
        const Effect effect = scoring_.effect(cards[lane], entry);
        later.at[lane] = prospects_->rewards.for_bonuses(effect) + prospects_->of(effect.next);
      }
    }
    const double reward = prospects_ != nullptr ? prospects_->rewards.entries[e] : entry.points;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      worth[e].at[lane] = reward + later.at[lane];
    }
  }
}

Lanes Weigher::weigh(std::span<const Scorecard> cards,
                     const std::function<void(const Stage&)>& watch) const {
  Worths options;  // there are fewer entries than keeps
  Worths best;
  weigh_entries(cards, options.data());
  take_best(offers_, options.data(), best.data());
  if (watch) watch({0, options.data(), best.data()});
  for (int rolls_left = 1; rolls_left < scoring_.game.rolls; ++rolls_left) {
    take_mean(passes().roll, best.data(), best.data());
    if (watch) options = best;
    take_best(passes().give_up_dice, best.data(), best.data());
    if (watch) watch({rolls_left, options.data(), best.data()});
  }
  return weighted_sum(hands().first_roll, &best[kParts]);
}

Lanes Weigher::weigh_and_choose(std::span<const Scorecard> cards, const ChoiceTable& table) const {
  std::array<Labels, kHands> cells;
  return weigh(cards, [&](const Stage& stage) {
    const ChoiceTable::Field field = table.field(stage.rolls_left);
    if (field.shift == 0) cells = {};
    label_best(stage.rolls_left > 0 ? passes().keeps : offers_, stage.options, stage.best,
               field.shift, cells.data());
    const int next = stage.rolls_left + 1;
    if (next < scoring_.game.rolls && table.field(next).plane == field.plane) return;
    for (std::size_t lane = 0; lane < cards.size(); ++lane) {
      std::ranges::transform(cells, table.row(cards[lane]) + field.plane, [&](const Labels& cell) {
        return static_cast<ChoiceTable::Cell>(cell.at[lane]);
      });
    }
  });
}

}  // namespace alea::exact::yahtzee

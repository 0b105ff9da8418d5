#include "games/duel/exact/keep_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "exact/limits.hpp"
#include "games/duel/exact/odds.hpp"

namespace alea::exact {
namespace {

constexpr double kMostTableCells = 20'000;

// One column's values, by backward induction from the last roll.
class KeepColumn {
 public:
  KeepColumn(std::string heading, const Duel& game, const HandIndex& index,
             const std::function<Number(int sum)>& payoff)
      : name(std::move(heading)), game_(game), index_(index), of_keep_(index.first(game.dice + 1)) {
    for (std::uint32_t hand = index.first(game.dice); hand < of_keep_.size(); ++hand) {
      const Hand dice = index.hand(hand);
      of_keep_[hand] = payoff(std::accumulate(dice.begin(), dice.end(), 0));
    }
    best_ = of_keep_;
  }

  void add_a_roll() {
    of_keep_ = best_;  // keeping a whole hand spends the roll
    // The other dice are rolled one at a time.
    for (std::uint32_t kept = index_.first(game_.dice); kept-- > 0;) {
      Number total;
      for (int face = 1; face <= game_.sides; ++face) {
        Hand more = index_.hand(kept);
        more.add(face);
        total += of_keep_[index_.number(more)];
      }
      of_keep_[kept] = total / game_.sides;
    }
    for (std::uint32_t hand = index_.first(game_.dice); hand < best_.size(); ++hand) {
      const Hand dice = index_.hand(hand);
      for (const KeptDice& keep : all_keeps(dice)) {
        const Number& value = of_keep_[index_.number(dice.only(keep))];
        if ((value - best_[hand]).value() > 0) best_[hand] = value;
      }
    }
  }

  // The best is marked, unless every keep is as good.
  std::string cell(const Hand& dice, const KeptDice& keep) const {
    const auto is_best = [&](const KeptDice& each) {
      const Number loss = best_[index_.number(dice)] - of_keep_[index_.number(dice.only(each))];
      return loss.is_fraction() ? loss.is_zero() : loss.value() < kTie;
    };
    const Number& value = of_keep_[index_.number(dice.only(keep))];
    const std::string text =
        value.fraction().empty() ? fmt::format("{:.12g}", value.value()) : value.fraction();
    return is_best(keep) && !std::ranges::all_of(all_keeps(dice), is_best) ? text + " *" : text;
  }

  std::string name;

 private:
  const Duel& game_;
  const HandIndex& index_;
  std::vector<Number> of_keep_;  // by the hand's number
  std::vector<Number> best_;
};

std::vector<KeepColumn> keep_columns(const Duel& game, const std::vector<DuelPolicy>& policies,
                                     const HandIndex& index) {
  std::vector<KeepColumn> columns;
  if (game.seats == 1) {
    columns.emplace_back("mean sum", game, index, Number::whole);
    return columns;
  }
  Player responder(game, policies[1 - starter_of(game, 1)], {.fractions = true});
  columns.emplace_back("starting", game, index,
                       [&](int sum) { return responder.reply_to({1, 0}, sum).loss; });
  for (int target = game.dice; target < game.dice * game.sides; ++target) {
    columns.emplace_back(std::to_string(target), game, index,
                         [=](int sum) { return Number::whole(sum > target ? 1 : 0); });
  }
  return columns;
}

Section keep_table(const Duel& game, const HandIndex& index,
                   const std::vector<KeepColumn>& columns) {
  std::vector<Hand> rolls;
  for (std::uint32_t hand = index.first(game.dice); hand < index.first(game.dice + 1); ++hand)
    rolls.push_back(index.hand(hand));
  std::ranges::sort(rolls, std::ranges::lexicographical_compare);

  Section table{.columns = {"roll", "keep"}};
  for (const KeepColumn& column : columns) table.columns.push_back(column.name);
  for (const Hand& dice : rolls) {
    for (const KeptDice& keep : all_keeps(dice)) {
      table.rows.push_back({to_string(dice), to_string(dice.only(keep))});
      for (const KeepColumn& column : columns)
        table.rows.back().emplace_back(column.cell(dice, keep));
    }
  }
  return table;
}

std::string keep_table_text(const Duel& game, const Setup& setup) {
  if (game.seats == 1) return "Later rolls are played at their best. A * marks the best keep.";
  return fmt::format(
      "The columns are the responder's totals to beat, and \"starting\" is for the starter of "
      "round "
      "1 against {}. Later rolls are played to win the round. A * marks the best keep for that; a "
      "strategy that also values a draw may choose another.",
      setup.players[1 - starter_of(game, 1)].name);
}

}  // namespace

Explanation keep_tables(const Duel& game, const Setup& setup,
                        const std::vector<DuelPolicy>& policies) {
  const std::string title = game.seats == 1 ? "The mean sum with every keep"
                                            : "The chance of winning the round with every keep";
  // A row is a keep and the dice beside it, so there are as many as hands with twice the sides.
  const double cells = HandIndex::count(game.dice, 2 * game.sides) *
                       (game.seats == 1 ? 1 : (game.dice * (game.sides - 1)) + 1);
  const int tables = std::min(game.rolls - 1, static_cast<int>(kMostTableCells / cells));
  Explanation sections;
  if (tables > 0) {
    const HandIndex index(game.dice, game.sides);
    std::vector<KeepColumn> columns = keep_columns(game, policies, index);
    for (int left = 1; left <= tables; ++left) {
      for (KeepColumn& column : columns) column.add_a_roll();
      sections.push_back(keep_table(game, index, columns));
      sections.back().title = fmt::format("{}, with {} left", title, counted(left, "roll"));
    }
    sections[0].text = keep_table_text(game, setup);
  }
  if (tables < game.rolls - 1) {
    sections.push_back(
        {title,
         fmt::format("The tables for {} or more rolls left would pass the limit of {} cells. "
                     "`explain --at` gives the values for any one roll.",
                     tables + 1, with_commas(static_cast<std::uint64_t>(kMostTableCells)))});
  }
  return sections;
}

}  // namespace alea::exact

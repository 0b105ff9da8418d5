// A Yahtzee policy: a table of solved choices, a callback that makes them, or a planner of turns.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/large_array.hpp"
#include "core/policy.hpp"
#include "games/yahtzee/dice.hpp"
#include "games/yahtzee/yahtzee.hpp"

namespace alea::yahtzee {

// Maps scorecards to row numbers. Scorecards that a policy treats alike share a number. The number
// is a sum of two look-ups, so that both tables fit in the L1 cache.
struct CardIndex {
  std::uint32_t lower_part(const Scorecard& card) const {
    return lower[(2 * (card.open >> unsigned{kFaces})) + BoxSet{card.yahtzee_scored}];
  }
  std::uint32_t upper_part(const Scorecard& card) const {
    return upper[card.upper][card.open & kUpperBoxes];
  }
  std::uint32_t number(const Scorecard& card) const { return lower_part(card) + upper_part(card); }

  std::array<std::uint32_t, 2 * only(kMostBoxes - kFaces)> lower{};
  std::array<std::array<std::uint16_t, kUpperBoxes + 1>, kMostUpper + 1> upper{};
  std::size_t size = 0;
};

// Playing from the table is memory-bound, so it is packed tightly: a cell holds one hand's choices
// for three values of rolls_left. Longer turns use further planes of cells.
struct ChoiceTable {
  using Cell = std::uint16_t;
  static constexpr int kChoicesInACell = 3;
  static constexpr std::size_t kCellsInARow = 256;  // the hands, rounded up to whole cache lines

  // Locates the choices for one value of rolls_left, relative to a scorecard's row.
  struct Field {
    int choice(const Cell* row, int hand) const {
      return ((row + plane)[hand] >> shift) % kSubsets;
    }

    std::size_t plane;
    int shift;
  };

  ChoiceTable(const CardIndex& numbering, int rolls)
      : index(numbering), cells(field(rolls - 1).plane + (index.size * kCellsInARow)) {}

  Field field(int rolls_left) const {
    return {rolls_left / kChoicesInACell * index.size * kCellsInARow,
            rolls_left % kChoicesInACell * kDice};
  }
  Cell* row(const Scorecard& card) const {
    return cells.data() + (index.number(card) * kCellsInARow);
  }
  int choice(const Scorecard& card, int hand, int rolls_left) const {
    return field(rolls_left).choice(row(card), hand);
  }

  CardIndex index;
  LargeArray<Cell> cells;
};

// What a hand scores in each box, bonuses aside.
using Points = std::array<int, kMostBoxes>;
inline constexpr int kBarred = -1;  // the box is filled, or the joker rule forbids it

struct Situation {
  int hand;
  int rolls_left;
  Scorecard card;
  Points points;
};

// The parts of the scorecard that a choice can depend on.
struct Visibility {
  bool open = false;
  bool upper = false;
  bool yahtzee_scored = false;

  bool is_blind() const { return !open && !upper && !yahtzee_scored; }
  // Equal for scorecards whose visible parts are equal.
  std::uint32_t key(const Scorecard& card) const {
    const auto total = static_cast<std::uint32_t>(upper ? card.upper : 0);
    const std::uint32_t scored = yahtzee_scored && card.yahtzee_scored ? 1 : 0;
    return (((total * 2) + scored) << unsigned{kMostBoxes}) | (open ? card.open : 0);
  }
};

struct CallbackPolicy {
  Policy<Situation, int> choose;
  Visibility keeps_see;
  Visibility boxes_see;  // includes all that the keeps see
  bool is_random = false;
  bool is_a_script = false;
  // Where `choose` only looks up its keeps or its boxes, the table that it uses.
  std::shared_ptr<const ChoiceTable> keeps_from;
  std::shared_ptr<const ChoiceTable> boxes_from;
};

// A game between turns, for a policy that depends on the score.
struct Standing {
  Scorecard card;
  int score;  // without the upper bonus
};

// One turn's choices in each of several games.
struct TurnPlans {
  static constexpr std::size_t kGames = 8;

  // By the rolls left, the hand and the game: the number of the dice to keep, or at last the box.
  std::vector<std::array<std::array<std::uint16_t, kGames>, kHands>> choices;
};

// For a policy with too many states for a table. It works out a turn as the turn begins.
using Planner = std::function<void(std::span<const Standing>, TurnPlans&)>;

CallbackPolicy random_policy();

// `fallback` is called only if the script leaves keep(s) or box(s) out.
CallbackPolicy scripted_policy(const Yahtzee& game, const Strategy& strategy,
                               const std::function<ChoiceTable()>& fallback);

// "dice=[1,2,3,4,4] rolls_left=1 open=[ones,chance] upper=58", as `explain --at` takes it.
std::string situation_text(const Yahtzee& game, int hand, int rolls_left, const Scorecard& card);

}  // namespace alea::yahtzee

namespace alea {

namespace exact::yahtzee {
class TargetValues;
}

struct YahtzeePolicy {
  std::optional<yahtzee::ChoiceTable> table;
  yahtzee::CallbackPolicy callback;              // when there is no table
  std::optional<yahtzee::ChoiceTable> fallback;  // for the choices that a script leaves out
  std::optional<double> mean_score;              // set if solving for the table also computed it
  yahtzee::Planner planner;                      // in place of a table or a callback
  std::shared_ptr<const exact::yahtzee::TargetValues> target;  // what the planner plans from
};

}  // namespace alea

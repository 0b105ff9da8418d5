// A Yahtzee strategy: a table of solved choices, or a function that is asked for them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "alea/model/games/yahtzee.hpp"
#include "alea/model/hand.hpp"
#include "alea/model/large_array.hpp"
#include "alea/model/policy.hpp"

namespace alea::yahtzee {

// Dice are known by their number in a HandIndex: first the parts of a hand, and then the hands. A
// "hand" alone counts from the first of those.
inline constexpr int kParts = 210;
inline constexpr int kHands = 252;
inline constexpr int kKeeps = kParts + kHands;

const Hand& dice_numbered(int number);
int number_of(const Hand& dice);
inline const Hand& dice_of(int hand) { return dice_numbered(kParts + hand); }

// A choice fits a byte. With no rolls left it is a box; otherwise it is the part kept, or this.
inline constexpr int kKeepAll = kParts;

constexpr int choice_to_keep(int number) { return std::min(number, kKeepAll); }
constexpr int kept_by(int choice, int hand) { return choice + (choice == kKeepAll ? hand : 0); }

// Numbers the scorecards. Those that a strategy need not tell apart share a number.
struct CardIndex {
  std::uint32_t number(const Scorecard& card) const {
    return first[(2 * card.open) + BoxSet{card.yahtzee_scored}] +
           column[card.open & kUpperBoxes][card.upper];
  }

  std::vector<std::uint32_t> first;
  std::array<std::array<std::uint8_t, kMostUpper + 1>, kUpperBoxes + 1> column{};
  std::size_t size = 0;
};

struct ChoiceTable {
  ChoiceTable(CardIndex numbering, int rolls)
      : index(std::move(numbering)),
        row_size(static_cast<std::size_t>(rolls) * kHands),
        choices(index.size * row_size) {}

  // A scorecard's choices: for each hand with no rolls left, then for each with one, and so on.
  std::uint8_t* row(const Scorecard& card) const {
    return choices.data() + (index.number(card) * row_size);
  }

  CardIndex index;
  std::size_t row_size;
  LargeArray<std::uint8_t> choices;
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
struct Sight {
  bool open = false;
  bool upper = false;
  bool yahtzee_scored = false;

  bool is_blind() const { return !open && !upper && !yahtzee_scored; }
  // Equal for scorecards that look the same.
  std::uint32_t key(const Scorecard& card) const {
    const auto total = static_cast<std::uint32_t>(upper ? card.upper : 0);
    const std::uint32_t scored = yahtzee_scored && card.yahtzee_scored ? 1 : 0;
    return (((total * 2) + scored) << unsigned{kMostBoxes}) | (open ? card.open : 0);
  }
};

struct AskedPolicy {
  Policy<Situation, int> choose;
  Sight keeps_see;
  Sight boxes_see;  // never less than the keeps see
  bool is_random = false;
};

AskedPolicy random_policy();

// `stand_in` is called only if the script leaves keep(s) or box(s) out.
AskedPolicy scripted_policy(const Yahtzee& game, const Strategy& strategy,
                            const std::function<ChoiceTable()>& stand_in);

// "dice=[1,2,3,4,4] rolls_left=1 open=[ones,chance] upper=58", as `explain --at` takes it.
std::string situation_text(const Yahtzee& game, int hand, int rolls_left, const Scorecard& card);

}  // namespace alea::yahtzee

namespace alea {

struct YahtzeePolicy {
  std::optional<yahtzee::ChoiceTable> table;
  yahtzee::AskedPolicy asked;        // when there is no table
  std::optional<double> mean_score;  // when solving for the table has found it
};

}  // namespace alea

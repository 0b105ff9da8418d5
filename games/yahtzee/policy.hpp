// A Yahtzee strategy: a table of solved choices, or a function that is asked for them.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>

#include "alea/model/games/yahtzee/choice_table.hpp"
#include "alea/model/policy.hpp"

namespace alea::yahtzee {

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

// `fallback` is called only if the script leaves keep(s) or box(s) out.
AskedPolicy scripted_policy(const Yahtzee& game, const Strategy& strategy,
                            const std::function<ChoiceTable()>& fallback);

// "dice=[1,2,3,4,4] rolls_left=1 open=[ones,chance] upper=58", as `explain --at` takes it.
std::string situation_text(const Yahtzee& game, int hand, int rolls_left, const Scorecard& card);

}  // namespace alea::yahtzee

namespace alea {

struct YahtzeePolicy {
  std::optional<yahtzee::ChoiceTable> table;
  yahtzee::AskedPolicy asked;                    // when there is no table
  std::optional<yahtzee::ChoiceTable> fallback;  // for the choices that a script leaves out
  std::optional<double> mean_score;              // when solving for the table has found it
};

}  // namespace alea

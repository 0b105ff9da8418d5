// A whole solitaire game of Yahtzee, Yatzy or Yacht.
//
// A turn is up to `rolls` rolls of five dice, and any dice may be kept between rolls. It ends by
// scoring the dice in one open box. The game ends when all boxes are filled. A total of
// `upper_target` in the upper boxes (ones to sixes) earns `upper_bonus`.
//
// Five of a kind, once the Yahtzee box is filled, is an extra Yahtzee. It earns `yahtzee_bonus` if
// that box holds its points. `joker` says where it may go, and whether it is a joker, which
// qualifies for any lower box:
//   forced  in its own upper box if that is open; else in a lower box, as a joker; else anywhere
//   free    anywhere, and as a joker if its own upper box is filled
//   none    anywhere, never as a joker
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/declaration.hpp"
#include "core/measures.hpp"
#include "games/yahtzee/variants.hpp"

namespace alea {
namespace yahtzee {

// Bit b is set for box b.
using BoxSet = std::uint32_t;

inline constexpr BoxSet kUpperBoxes = (1U << unsigned{kFaces}) - 1;
inline constexpr int kMostUpper = kDice * kFaces * (kFaces + 1) / 2;

constexpr BoxSet only(int box) { return 1U << static_cast<unsigned>(box); }
constexpr bool has(BoxSet boxes, int box) { return (boxes & only(box)) != 0; }

// The state between turns: the part of a scorecard that affects the rest of the game.
struct Scorecard {
  BoxSet open = 0;
  int upper = 0;
  bool yahtzee_scored = false;
};

}  // namespace yahtzee

struct Yahtzee {
  enum class Joker : std::uint8_t { forced, free, none };

  enum Variables : std::uint8_t {
    kScore,
    kScoreSquared,
    kUpperBonus,
    kYahtzeeBonuses,
    kBoxPoints,  // and one more for each further box
  };

  static const Declaration& declaration();
  explicit Yahtzee(const Setup& setup);
  Measures measures() const;

  int box_count() const { return static_cast<int>(boxes.size()); }
  // The boxes that a setting lists by name.
  yahtzee::BoxSet read_boxes(const Settings& settings, const char* key) const;
  // No dice score more than this in the box.
  int most_points(int box) const;

  std::vector<yahtzee::Box> boxes;
  int yahtzee_box;
  yahtzee::BoxSet in_play;  // the others start filled, with zeros
  Joker joker;
  int yahtzee_bonus;
  int upper_bonus;
  int upper_target;
  int rolls;
  std::optional<int> target;  // the score that the seated strategy plays to reach, if it does
};

}  // namespace alea

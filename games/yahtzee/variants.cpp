#include "games/yahtzee/variants.hpp"

namespace alea::yahtzee {
namespace {

constexpr auto kAllDice = Box::Pays::all_dice;
constexpr auto kFixed = Box::Pays::fixed;

std::vector<Box> below_the_upper_boxes(const std::vector<Box>& lower) {
  std::vector<Box> boxes = {{"ones", 1},  {"twos", 2},  {"threes", 3},
                            {"fours", 4}, {"fives", 5}, {"sixes", 6}};
  boxes.insert(boxes.end(), lower.begin(), lower.end());
  return boxes;
}

}  // namespace

const std::vector<Variant>& variants() {
  static const std::vector<Variant> all = {
      {.name = "yahtzee",
       .boxes = below_the_upper_boxes({
           {.name = "three-of-a-kind", .groups = {3}, .pays = kAllDice},
           {.name = "four-of-a-kind", .groups = {4}, .pays = kAllDice},
           {.name = "full-house", .groups = {3, 2}, .pays = kFixed, .points = 25},
           {.name = "small-straight", .run = 4, .pays = kFixed, .points = 30},
           {.name = "large-straight", .run = 5, .pays = kFixed, .points = 40},
           {.name = "yahtzee", .groups = {5}, .pays = kFixed, .points = 50},
           {.name = "chance", .pays = kAllDice},
       }),
       .joker = "forced",
       .yahtzee_bonus = 100,
       .upper_bonus = 35,
       .upper_target = 63},
      {.name = "yatzy",
       .boxes = below_the_upper_boxes({
           {.name = "one-pair", .groups = {2}},
           {.name = "two-pairs", .groups = {2, 2}},
           {.name = "three-of-a-kind", .groups = {3}},
           {.name = "four-of-a-kind", .groups = {4}},
           {.name = "small-straight", .run = 5, .run_from = 1, .pays = kFixed, .points = 15},
           {.name = "large-straight", .run = 5, .run_from = 2, .pays = kFixed, .points = 20},
           {.name = "full-house", .groups = {3, 2}, .pays = kAllDice},
           {.name = "chance", .pays = kAllDice},
           {.name = "yatzy", .groups = {5}, .pays = kFixed, .points = 50},
       }),
       .joker = "none",
       .yahtzee_bonus = 0,
       .upper_bonus = 50,
       .upper_target = 63},
      {.name = "yacht",
       .boxes = below_the_upper_boxes({
           {.name = "full-house", .groups = {3, 2}, .pays = kAllDice},
           {.name = "four-of-a-kind", .groups = {4}},
           {.name = "small-straight", .run = 5, .run_from = 1, .pays = kFixed, .points = 30},
           {.name = "large-straight", .run = 5, .run_from = 2, .pays = kFixed, .points = 30},
           {.name = "choice", .pays = kAllDice},
           {.name = "yacht", .groups = {5}, .pays = kFixed, .points = 50},
       }),
       .joker = "none",
       .yahtzee_bonus = 0,
       .upper_bonus = 0,
       .upper_target = 63},
  };
  return all;
}

}  // namespace alea::yahtzee

// Yahtzee, Yatzy and Yacht, as data.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace alea::yahtzee {

inline constexpr int kDice = 5;
inline constexpr int kFaces = 6;
inline constexpr int kMostBoxes = 15;

// The dice that a box requires, and what it then scores.
struct Box {
  enum class Pays : std::uint8_t { matching_dice, all_dice, fixed };

  std::string name;
  int face = 0;             // of an upper box, in which every die of that face matches
  std::vector<int> groups;  // least sizes of groups of distinct faces, largest first
  int run = 0;              // the length of the straight required
  int run_from = 0;         // the face that the run must start on; 0 for any
  Pays pays = Pays::matching_dice;
  int points = 0;  // when they are fixed
};

struct Variant {
  std::string name;
  std::vector<Box> boxes;  // the six upper boxes come first, in the order of their faces
  std::string joker;
  int yahtzee_bonus;
  int upper_bonus;
  int upper_target;
};

const std::vector<Variant>& variants();

}  // namespace alea::yahtzee

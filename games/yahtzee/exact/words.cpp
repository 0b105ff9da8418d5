#include "alea/exact/games/yahtzee/words.hpp"

#include <fmt/format.h>

namespace alea::exact::yahtzee {

std::vector<int> options_at(const Scoring& scoring, BoxSet open, int hand, int rolls_left) {
  if (rolls_left > 0) return {hands().keeps[hand].rbegin(), hands().keeps[hand].rend()};
  std::vector<int> entries;
  for (const int entry : scoring.offers(hand, open)) {
    if (entry != kBarred) entries.push_back(entry);
  }
  return entries;
}

std::string option_text(const Scoring& scoring, int rolls_left, int option) {
  if (rolls_left > 0) return "keep " + to_string(dice_numbered(option));
  const Entry& entry = scoring.entries()[option];
  return fmt::format("{} in {}", entry.points, scoring.game.boxes[entry.box].name);
}

}  // namespace alea::exact::yahtzee

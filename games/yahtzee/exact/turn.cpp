#include "games/yahtzee/exact/turn.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alea::exact::yahtzee {
namespace {

// The estimated work for one situation.
constexpr double kStepsToLookUp = 2;
constexpr double kStepsToEnumerate = 100;
constexpr double kStepsToAskAScript = 1000;

}  // namespace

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

std::vector<Ending> endings_of(const Moves& moves, std::size_t entries) {
  std::vector<double> chances(entries);
  for (const Move& move : moves[0]) chances[move.option] += move.chance;
  std::vector<Ending> endings;
  for (int entry = 0; entry < std::ssize(chances); ++entry) {
    if (chances[entry] > 0) endings.push_back({entry, chances[entry]});
  }
  return endings;
}

TurnPlayer::TurnPlayer(const Scoring& scoring, const YahtzeePolicy& policy)
    : scoring_(scoring), policy_(policy) {
  if (!policy.table && policy.callback.keeps_see.is_blind()) {
    blind_keeps_ = play_keeps({.open = scoring.game.in_play}, blind_hands_);
  }
}

Moves TurnPlayer::play(const Scorecard& card) const {
  Chances chances = blind_hands_;
  Moves moves = blind_keeps_.empty() ? play_keeps(card, chances) : blind_keeps_;
  moves[0] = moves_from(card, chances, 0);
  return moves;
}

Moves TurnPlayer::play_after(const Scorecard& card, int rolls_left, int option) const {
  Moves moves(std::max(rolls_left, 1));
  if (rolls_left == 0) {
    moves[0].push_back({.option = static_cast<std::uint16_t>(option), .chance = 1});
    return moves;
  }
  Chances chances{};
  chances[option] = 1;
  roll_the_rest(chances);
  continue_keeps(card, chances, moves);
  moves[0] = moves_from(card, chances, 0);
  return moves;
}

std::vector<Move> TurnPlayer::moves_at(const Scorecard& card, int hand, int rolls_left) const {
  Chances certain{};
  certain[kParts + hand] = 1;
  return moves_from(card, certain, rolls_left);
}

std::uint32_t TurnPlayer::key(const Scorecard& card) const {
  return policy_.table ? policy_.table->index.number(card) : policy_.callback.boxes_see.key(card);
}

double TurnPlayer::steps() const {
  const int stages = blind_keeps_.empty() ? scoring_.game.rolls : 1;
  const double asking = (policy_.callback.is_random ? kStepsToEnumerate : 0) +
                        (policy_.callback.is_a_script ? kStepsToAskAScript : 0);
  return stages * kHands * (policy_.table ? kStepsToLookUp : asking);
}

Moves TurnPlayer::play_keeps(const Scorecard& card, Chances& chances) const {
  Moves moves(scoring_.game.rolls);
  std::ranges::copy(hands().first_roll, &chances[kParts]);
  continue_keeps(card, chances, moves);
  return moves;
}

void TurnPlayer::continue_keeps(const Scorecard& card, Chances& chances, Moves& moves) const {
  for (int rolls_left = static_cast<int>(moves.size()) - 1; rolls_left > 0; --rolls_left) {
    moves[rolls_left] = moves_from(card, chances, rolls_left);
    chances = {};
    for (const Move& move : moves[rolls_left]) chances[move.option] += move.chance;
    roll_the_rest(chances);
  }
}

std::vector<Move> TurnPlayer::moves_from(const Scorecard& card, const Chances& chances,
                                         int rolls_left) const {
  std::vector<Move> moves;
  moves.reserve(kHands);
  const ChoiceTable::Cell* solved = policy_.table ? policy_.table->row(card) : nullptr;
  const ChoiceTable::Field field =
      policy_.table ? policy_.table->field(rolls_left) : ChoiceTable::Field();
  const Hands& all = hands();
  EnumeratingRng rng;
  for (std::uint16_t hand = 0; hand < kHands; ++hand) {
    const double chance = chances[kParts + hand];
    if (chance == 0) continue;
    const auto option_of = [&](int choice) {
      return static_cast<std::uint16_t>(rolls_left > 0 ? all.kept[hand][choice]
                                                       : scoring_.offers(hand, card.open)[choice]);
    };
    if (solved != nullptr) {
      moves.push_back({hand, option_of(field.choice(solved, hand)), chance});
      continue;
    }
    const Situation at = {hand, rolls_left, card, scoring_.points(hand, card.open)};
    const auto own = std::ssize(moves);
    do {
      const std::uint16_t option = option_of(policy_.callback.choose(at, rng));
      auto same = std::ranges::find(moves.begin() + own, moves.end(), option, &Move::option);
      if (same == moves.end()) same = moves.insert(same, {hand, option, 0});
      same->chance += chance / rng.one_in();
    } while (rng.next());
  }
  return moves;
}

}  // namespace alea::exact::yahtzee

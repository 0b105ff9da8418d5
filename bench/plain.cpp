#include "plain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "plain_cant_stop.hpp"

namespace alea::bench {
namespace {

class Dice {
 public:
  int below(int count) { return std::uniform_int_distribution<int>(0, count - 1)(twister_); }
  int face() { return 1 + below(6); }

 private:
  std::mt19937 twister_{1};  // NOLINT(bugprone-random-generator-seed): every run does the same work
};

int turn_sum(Dice& dice) {
  int first = dice.face();
  int second = dice.face();
  for (int lowest_kept = 5; lowest_kept >= 4; --lowest_kept) {
    if (first < lowest_kept) first = dice.face();
    if (second < lowest_kept) second = dice.face();
  }
  return first + second;
}

bool gets_yahtzee(Dice& dice) {
  std::ptrdiff_t kept_face = 0;
  int kept = 0;
  for (int rolls = 3; rolls > 0 && kept < 5; --rolls) {
    std::array<int, 6> showing{};
    showing[kept_face] = kept;
    for (int loose = 5 - kept; loose > 0; --loose) ++showing[dice.below(6)];
    kept_face = std::ranges::max_element(showing) - showing.begin();
    kept = showing[kept_face];
  }
  return kept == 5;
}

constexpr int kToJail = -1;

int after_chance(int square, Dice& dice) {
  constexpr std::array kDestinations = {0, kToJail, 5, 11, 24, 39};
  const int card = dice.below(16);
  if (card > 9) return square;
  if (card < 6) return kDestinations[card];
  if (card < 8) return (((square + 5) / 10 * 10) + 5) % 40;  // the next railroad
  if (card == 8) return square == 22 ? 28 : 12;
  return square - 3;
}

int after_cards(int square, Dice& dice) {
  if (square == 7 || square == 22 || square == 36) square = after_chance(square, dice);
  if (square == 2 || square == 17 || square == 33) {
    const int card = dice.below(16);
    if (card < 2) square = card == 0 ? 0 : kToJail;
  }
  return square == 30 ? kToJail : square;
}

double share(std::int64_t part, std::int64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

}  // namespace

double plain_dice(std::int64_t rolls) {
  Dice dice;
  std::int64_t sum = 0;
  for (std::int64_t roll = 0; roll < rolls; ++roll) sum += dice.face();
  return static_cast<double>(sum) / static_cast<double>(rolls);
}

double plain_duels(std::int64_t matches) {
  Dice dice;
  std::int64_t won = 0;
  for (std::int64_t match = 0; match < matches; ++match) {
    int lead = 0;
    for (int round = 0; round < 2; ++round) {
      const int own = turn_sum(dice);
      const int other = turn_sum(dice);
      lead += int{own > other} - int{own < other};
    }
    won += lead > 0 ? 1 : 0;
  }
  return share(won, matches);
}

double plain_attempts(std::int64_t attempts) {
  Dice dice;
  std::int64_t yahtzees = 0;
  for (std::int64_t i = 0; i < attempts; ++i) yahtzees += gets_yahtzee(dice) ? 1 : 0;
  return share(yahtzees, attempts);
}

double plain_monopoly_rolls(std::int64_t rolls) {
  Dice dice;
  std::array<std::int64_t, 40> landings{};
  int square = 0;
  int doubles = 0;
  for (std::int64_t roll = 0; roll < rolls; ++roll) {
    const int first = dice.face();
    const int second = dice.face();
    doubles = first == second ? doubles + 1 : 0;
    square = doubles == 3 ? kToJail : after_cards((square + first + second) % 40, dice);
    if (square == kToJail) {
      square = 10;
      doubles = 0;
    }
    ++landings[square];
  }
  return share(landings[24], rolls);
}

double plain_cant_stop(std::int64_t games) {
  Dice dice;
  std::int64_t wins = 0;
  for (std::int64_t played = 0; played < games; ++played) {
    CantStop game;
    for (;;) {
      std::array faces = {dice.face(), dice.face(), dice.face(), dice.face()};
      std::ranges::sort(faces);
      game.list_moves(faces);
      if (game.move_count > 0) {
        game.make_move(game.best_move());
        if (!game.should_stop()) continue;
        if (game.make_camp()) break;
      }
      game.pass_the_dice();
    }
    wins += int{game.seat == 0};
  }
  return static_cast<double>(wins) / static_cast<double>(games);
}

// Scores only rise, so each pair of them is iterated alone, from the highest down.
double plain_pig_value() {
  constexpr int kGoal = 100;
  using Turns = std::array<double, kGoal + 6>;  // by the points of the turn
  std::vector<std::array<Turns, kGoal>> wins(kGoal);
  const auto sweep = [&](int own, int other) {
    Turns& turns = wins[own][other];
    const double before = turns[0];
    std::fill_n(turns.begin() + (kGoal - own), 6, 1);
    for (int turn = kGoal - own - 1; turn >= 0; --turn) {
      const double onward =
          turns[turn + 2] + turns[turn + 3] + turns[turn + 4] + turns[turn + 5] + turns[turn + 6];
      const double holding = turn == 0 ? 0 : 1 - wins[other][own + turn][0];
      turns[turn] = std::max((1 - wins[other][own][0] + onward) / 6, holding);
    }
    return std::abs(turns[0] - before);
  };
  for (int high = kGoal - 1; high >= 0; --high) {
    for (int low = high; low >= 0; --low) {
      while (sweep(high, low) + sweep(low, high) > 1e-13) continue;
    }
  }
  return wins[0][0][0];
}

}  // namespace alea::bench

// The rules and the strategy of configs/cant-stop, in C++. The plain loop and the library's game
// both use them.
#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>

namespace alea::bench {

// Up to two columns; 0 is none.
using Move = std::array<int, 2>;

struct CantStop {
  using Board = std::array<int, 13>;
  static constexpr int kEnough = 28;

  static int off_centre(int column) { return std::abs(column - 7); }
  static int top(int column) { return 13 - (2 * off_centre(column)); }

  bool can_move(int column) const {
    return taken[column] == 0 && (markers[column] > 0 ? markers[column] < top(column) : placed < 3);
  }

  // The dice are in ascending order.
  void list_moves(const auto& dice) {
    move_count = 0;
    for (int partner = 1; partner < 4; ++partner) {
      const int a = dice[0] + dice[partner];
      const int b = dice[0] + dice[1] + dice[2] + dice[3] - a;
      const bool moves_a = can_move(a);
      const bool moves_b = can_move(b);
      if (moves_a && moves_b && (placed != 2 || a == b || markers[a] > 0 || markers[b] > 0)) {
        moves[move_count++] = {a, b};
        continue;
      }
      if (moves_a) moves[move_count++] = {a, 0};
      if (moves_b) moves[move_count++] = {b, 0};
    }
  }

  int best_move() const {
    const auto appeal = [&](int column) {
      return column == 0 ? 0 : (markers[column] > 0 ? 6 : 0) - off_centre(column);
    };
    int best = 0;
    for (int i = 0, most = -100; i < move_count; ++i) {
      const int own = appeal(moves[i][0]) + appeal(moves[i][1]);
      if (own > most) best = i;
      most = std::max(most, own);
    }
    return best;
  }

  void make_move(int number) {
    for (const int column : moves[number]) {
      if (column == 0) continue;
      if (markers[column] == 0) ++placed;
      markers[column] = std::min(std::max(markers[column], camps[seat][column]) + 1, top(column));
    }
  }

  bool should_stop() const {
    int progress = 0;
    for (int column = 2; column <= 12; ++column) {
      if (markers[column] == 0) continue;
      if (markers[column] == top(column)) return true;
      progress += (markers[column] - camps[seat][column] + 1) * (off_centre(column) + 1);
    }
    return placed == 3 && progress >= kEnough;
  }

  // Returns whether the seat has won.
  bool make_camp() {
    for (int column = 2; column <= 12; ++column) {
      if (markers[column] > 0) camps[seat][column] = markers[column];
      if (markers[column] != top(column)) continue;
      taken[column] = 1;
      ++won[seat];
    }
    return won[seat] >= 3;
  }

  void pass_the_dice() {
    seat = 1 - seat;
    markers = {};
    placed = 0;
  }

  std::array<Board, 2> camps{};
  Board markers{};
  Board taken{};
  std::array<int, 2> won{};
  int seat = 0;
  int placed = 0;
  std::array<Move, 6> moves{};  // of the last roll
  int move_count = 0;
};

}  // namespace alea::bench

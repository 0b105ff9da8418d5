#include "alea/sim/games/monopoly/track.hpp"

#include <algorithm>

namespace alea::sim::monopoly {

std::vector<Stop> track_of(const Monopoly& game, int highest_roll) {
  const int size = game.board().size();
  std::vector<Stop> track;
  for (int distance = 0; distance < size + std::max(size, highest_roll); ++distance) {
    const int square = distance % size;
    const bool doubled = game.double_salary && square == 0 && distance > 0;
    track.push_back({.salary = game.salary * ((distance / size) + int{doubled}),
                     .square = square,
                     .deed = game.deeds->on_square[square],
                     .type = game.board().squares[square].type});
  }
  return track;
}

}  // namespace alea::sim::monopoly

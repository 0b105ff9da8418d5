#include "games/matrix/sim.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace alea::sim {
namespace {

// A step is one seat's move. Neither strategy sees the other's.
struct MatrixRules {
  struct State {
    int moved = 0;
    std::array<int, 2> moves{};
  };

  std::uint32_t draw_width() const {
    return std::lcm(policies.seats[0].total_weight(), policies.seats[1].total_weight());
  }
  static State start() { return {}; }
  static bool over(const State& state) { return state.moved == 2; }

  void step(State& state, auto& dice, auto& sink) const {
    const int seat = state.moved++;
    const int move = dice.roll(policies.seats[seat]) - 1;
    state.moves[seat] = move;
    sink.say([&] { return fmt::format("Seat {} plays {}.", seat + 1, game.moves[seat][move]); });
  }

  void finish(const State& state, auto& sink) const {
    const Matrix::Payoffs& cell = game.payoffs[state.moves[0]][state.moves[1]];
    for (const int seat : {0, 1}) {
      sink.add(Matrix::kFirstPayoff + seat,
               std::llround(cell[seat].value() / game.payoff_variables[seat].unit));
      sink.add(Matrix::kRow + seat, state.moves[seat]);
    }
  }

  Matrix game;
  MatrixPolicies policies;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const Matrix& game, const MatrixPolicies& policies,
                                     const Measures& measures) {
  return make_simulator(MatrixRules{game, policies}, measures);
}

}  // namespace alea::sim

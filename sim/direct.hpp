#pragma once

#include <utility>

#include "alea/sim/dice.hpp"
#include "alea/sim/engine.hpp"
#include "alea/sim/rules.hpp"

namespace alea::sim {

// Plays the rules as they are written.
template <Rules R>
class DirectEngine final : public Engine {
 public:
  DirectEngine(R rules, std::vector<Variable> variables)
      : Engine(std::move(variables)), rules_(std::move(rules)), draw_(rules_.draw_width()) {}

  Kernel kernel() const override { return Kernel::direct; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    if constexpr (kPlaysAbreast) return play_abreast(seed, games, batch);
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      RandomDice dice(seed, games.begin + lane, draw_);
      BatchSink sink{{}, batch.of_game(lane)};
      play_game(rules_, dice, sink);
    }
  }

 private:
  using State = R::State;

  // It measured slower for large states, and for games on a clock.
  static constexpr bool kPlaysAbreast =
      sizeof(State) <= 64 && !requires(R rules) { rules.clock(); };

  struct Game {
    Game(const State& start, std::uint64_t seed, std::uint64_t index, const Draw& draw,
         Batch::Game values)
        : state(start), dice(seed, index, draw), sink{{}, values} {}

    State state;
    RandomDice dice;
    BatchSink sink;
  };

  // One game's steps each wait for the last. Those of different games overlap in the processor.
  void play_abreast(std::uint64_t seed, Range range, Batch& batch) const {
    std::vector<Game> games;
    games.reserve(range.size());
    std::array<Game*, Batch::kCapacity> on{};
    for (std::size_t lane = 0; lane < range.size(); ++lane) {
      on[lane] =
          &games.emplace_back(rules_.start(), seed, range.begin + lane, draw_, batch.of_game(lane));
    }
    std::size_t count = range.size();
    for (std::int64_t steps = 0; count > 0; ++steps) {
      if (steps > kLongestGame) refuse_endless_game();
      for (Game* game : std::span(on).first(std::exchange(count, 0))) {
        if (rules_.over(game->state)) {
          rules_.finish(game->state, game->sink);
          continue;
        }
        game->dice.draw();
        rules_.step(game->state, game->dice, game->sink);
        on[count++] = game;
      }
    }
  }

  R rules_;
  Draw draw_;
};

}  // namespace alea::sim

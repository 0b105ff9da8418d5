#pragma once

#include <utility>

#include "sim/dice.hpp"
#include "sim/rules.hpp"
#include "sim/sampler.hpp"

namespace alea::sim {

// Plays by calling the rules directly, with no transition table.
template <Rules R>
class DirectSampler final : public Sampler {
 public:
  DirectSampler(R rules, std::vector<Variable> variables)
      : Sampler(std::move(variables)), rules_(std::move(rules)), draw_(rules_.draw_width()) {}

  Kernel kernel() const override { return Kernel::direct; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    if constexpr (kInterleaves) return play_interleaved(seed, games, batch);
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      RandomDice dice(seed, games.begin + lane, draw_);
      BatchSink sink{{}, batch.of_game(lane)};
      play_game(rules_, dice, sink);
    }
  }

 private:
  using State = R::State;

  // Interleaving measured slower for large states, and for games with a clock.
  static constexpr bool kInterleaves = sizeof(State) <= 64 && !requires(R rules) { rules.clock(); };

  struct Game {
    Game(const State& start, std::uint64_t seed, std::uint64_t index, const Draw& draw,
         Batch::Game values)
        : state(start), dice(seed, index, draw), sink{{}, values} {}

    State state;
    RandomDice dice;
    BatchSink sink;
  };

  // Each step of a game depends on the last, but the processor can overlap steps of different
  // games.
  void play_interleaved(std::uint64_t seed, Range range, Batch& batch) const {
    std::vector<Game> games;
    games.reserve(range.size());
    std::array<Game*, Batch::kCapacity> active{};
    for (std::size_t lane = 0; lane < range.size(); ++lane) {
      active[lane] =
          &games.emplace_back(rules_.start(), seed, range.begin + lane, draw_, batch.of_game(lane));
    }
    std::size_t count = range.size();
    for (std::int64_t steps = 0; count > 0; ++steps) {
      count_step(steps);
      for (Game* game : std::span(active).first(std::exchange(count, 0))) {
        if (rules_.over(game->state)) {
          rules_.finish(game->state, game->sink);
          continue;
        }
        game->dice.draw();
        rules_.step(game->state, game->dice, game->sink);
        active[count++] = game;
      }
    }
  }

  R rules_;
  Draw draw_;
};

}  // namespace alea::sim

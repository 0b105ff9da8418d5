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
    if constexpr (requires { rules_.prefetch(rules_.start()); }) {
      play_side_by_side(seed, games, batch);
    } else {
      for (std::size_t lane = 0; lane < games.size(); ++lane) {
        RandomDice dice(seed, games.begin + lane, draw_);
        BatchSink sink{{}, batch.of_game(lane)};
        play_game(rules_, dice, sink);
      }
    }
  }

 private:
  struct BatchSink : QuietSink {
    void add(int variable, std::int64_t amount) { values[variable] += amount; }

    Batch::Game values;
  };

  struct Lane {
    R::State state;
    RandomDice dice;
    BatchSink sink;
  };

  // The games take a step each in turn, so that one's wait for memory is the others' time to play.
  // Such rules have no clock, and their games always end.
  void play_side_by_side(std::uint64_t seed, Range games, Batch& batch) const {
    std::vector<Lane> lanes;
    lanes.reserve(games.size());
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      lanes.push_back(
          {rules_.start(), {seed, games.begin + lane, draw_}, {{}, batch.of_game(lane)}});
    }
    for (bool playing = true; playing;) {
      playing = false;
      for (auto& [state, dice, sink] : lanes) {
        if (rules_.over(state)) continue;
        dice.draw();
        rules_.step(state, dice, sink);
        rules_.prefetch(state);
        playing = true;
      }
    }
    for (Lane& lane : lanes) rules_.finish(lane.state, lane.sink);
  }

  R rules_;
  Draw draw_;
};

}  // namespace alea::sim

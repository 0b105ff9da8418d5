// Games that fit no table, but all take the same steps. A batch takes each step together, so that
// its dice are drawn in vectors, and one game's wait for memory is the others' time to play.
//
//   struct State;
//   draw_width(), start()           as in rules.hpp
//   draws()                         how many a game makes
//   play(games)                     the steps, in order. Each is a function of (state, dice, sink),
//                                   given to games.draw_and(step), or to games.each(step) if it
//                                   rolls nothing
#pragma once

#include <memory>
#include <vector>

#include "alea/sim/dice.hpp"
#include "alea/sim/simulator.hpp"
#include "alea/sim/walk.hpp"

namespace alea::sim {

template <class State>
class BatchInStep {
 public:
  BatchInStep(const State& start, std::uint64_t seed, Range games, const std::uint32_t* words,
              Batch& batch)
      : states_(games.size(), start), words_(words), values_(batch.of_game(0)) {
    luck_.reserve(games.size());
    for (std::uint64_t game = games.begin; game < games.end; ++game) luck_.emplace_back(seed, game);
  }

  template <class Step>
  void draw_and(Step step) {
    run(step, [words = words_](std::size_t lane) { return words[lane]; });
    words_ += kLanes;
  }

  template <class Step>
  void each(Step step) {
    run(step, [](std::size_t /*lane*/) { return 0U; });
  }

 private:
  struct Dice {
    std::uint32_t roll(const Handful& dice) { return peel(word, std::uint32_t{dice.outcomes}); }
    Luck& luck() const { return own_luck; }

    std::uint32_t word;
    Luck& own_luck;
  };

  // Each loop is kept apart, so that it has the registers to itself.
  template <class Step, class Word>
  [[gnu::noinline]] void run(Step step, Word word_of) {
    const std::span<State> states = states_;
    const std::span<SideStream> luck = luck_;
    std::int64_t* const values = values_.first;
    for (std::size_t lane = 0; lane < states.size(); ++lane) {
      Dice dice{word_of(lane), luck[lane]};
      BatchSink sink{{}, {values + lane}};
      step(states[lane], dice, sink);
    }
  }

  std::vector<State> states_;
  std::vector<SideStream> luck_;
  const std::uint32_t* words_;
  Batch::Game values_;
};

template <class State>
struct TracedInStep {
  void draw_and(const auto& step) {
    dice.draw();
    each(step);
  }
  void each(const auto& step) { step(state, dice, sink); }

  State state;
  TracedDice dice;
  NarratingSink sink;
};

template <class R>
class LockstepEngine final : public Engine {
 public:
  LockstepEngine(R rules, Kernel kernel, std::vector<Variable> variables)
      : Engine(std::move(variables)),
        rules_(std::move(rules)),
        kernel_(kernel),
        draw_words_(word_source_for(kernel)) {}

  Kernel kernel() const override { return kernel_; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    thread_local std::vector<std::uint32_t> words;
    words.resize(rules_.draws() * kLanes);
    draw_words_(Streams(seed, Streams::kDice), games.begin, Draw(rules_.draw_width()), words);
    BatchInStep in_step(rules_.start(), seed, games, words.data(), batch);
    rules_.play(in_step);
  }

 private:
  R rules_;
  Kernel kernel_;
  WordSource draw_words_;
};

template <class R>
class LockstepSimulator final : public Simulator {
 public:
  LockstepSimulator(R rules, std::vector<Variable> variables)
      : rules_(std::move(rules)), variables_(std::move(variables)) {}

  std::unique_ptr<Engine> engine(Kernel kernel, std::uint64_t /*games*/) const override {
    if (kernel == Kernel::automatic) kernel = available_kernels().back();
    return std::make_unique<LockstepEngine<R>>(rules_, kernel, variables_);
  }

  Trace trace(std::uint64_t seed, std::uint64_t game,
              const std::optional<GivenFaces>& given) const override {
    Trace trace{.values = std::vector<std::int64_t>(variables_.size())};
    TracedInStep<typename R::State> traced = {
        rules_.start(),
        {RandomDice(seed, game, Draw(rules_.draw_width())), given, trace},
        {{}, trace}};
    rules_.play(traced);
    refuse_unused_faces(given, trace);
    return trace;
  }

 private:
  R rules_;
  std::vector<Variable> variables_;
};

template <class R>
std::unique_ptr<Simulator> make_lockstep_simulator(R rules, const Measures& measures) {
  return std::make_unique<LockstepSimulator<R>>(std::move(rules), measures.variables);
}

}  // namespace alea::sim

// For games that fit no table, but all take the same sequence of steps. A batch takes each step
// together, so its dice are drawn with SIMD, and one game's cache miss overlaps the others' play.
//
//   struct State;
//   draw_width(), start()           as in rules.hpp
//   draws()                         how many a game makes
//   play(games)                     the steps, in order. Each is a function of (state, dice, sink),
//                                   given to games.draw_and_step(step), or to games.each(step) if
//                                   it rolls nothing. Between steps, games.states() has all the
//                                   states
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/dice.hpp"
#include "sim/simulator.hpp"
#include "sim/walk.hpp"

namespace alea::sim {

template <class State>
class LockstepBatch {
 public:
  LockstepBatch(const State& start, std::uint64_t seed, Range games, const std::uint32_t* words,
                Batch& batch)
      : states_(games.size(), start), words_(words), values_(batch.of_game(0)) {
    rng_.reserve(games.size());
    for (std::uint64_t game = games.begin; game < games.end; ++game) rng_.emplace_back(seed, game);
  }

  template <class Step>
  void draw_and_step(Step step) {
    run(step, [words = words_](std::size_t lane) { return words[lane]; });
    words_ += kLanes;
  }

  template <class Step>
  void each(Step step) {
    run(step, [](std::size_t /*lane*/) { return 0U; });
  }

  std::span<State> states() { return states_; }

 private:
  struct Dice {
    std::uint32_t roll(const Handful& dice) {
      return take_digit(word, std::uint32_t{dice.outcomes});
    }
    Rng& rng() const { return stream; }

    std::uint32_t word;
    Rng& stream;
  };

  // Not inlined, so that each loop has the registers to itself.
  template <class Step, class Word>
  [[gnu::noinline]] void run(Step step, Word word_of) {
    const std::span<State> states = states_;
    const std::span<AuxiliaryStream> rng = rng_;
    std::int64_t* const values = values_.first;
    for (std::size_t lane = 0; lane < states.size(); ++lane) {
      Dice dice{word_of(lane), rng[lane]};
      BatchSink sink{{}, {values + lane}};
      step(states[lane], dice, sink);
    }
  }

  std::vector<State> states_;
  std::vector<AuxiliaryStream> rng_;
  const std::uint32_t* words_;
  Batch::Game values_;
};

template <class State>
struct LockstepTrace {
  void draw_and_step(const auto& step) {
    dice.draw();
    each(step);
  }
  void each(const auto& step) { step(state, dice, sink); }
  std::span<State> states() { return {&state, 1}; }

  State state;
  TracedDice dice;
  NarratingSink sink;
};

template <class R>
class LockstepSampler final : public Sampler {
 public:
  LockstepSampler(R rules, Kernel kernel, std::vector<Variable> variables)
      : Sampler(std::move(variables)),
        rules_(std::move(rules)),
        kernel_(kernel),
        draw_words_(word_source_for(kernel)) {}

  Kernel kernel() const override { return kernel_; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    thread_local std::vector<std::uint32_t> words;
    words.resize(rules_.draws() * kLanes);
    draw_words_(Streams(seed, Streams::kDice), games.begin, Draw(rules_.draw_width()), words);
    LockstepBatch lockstep(rules_.start(), seed, games, words.data(), batch);
    rules_.play(lockstep);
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

  std::unique_ptr<Sampler> sampler(Kernel kernel, std::uint64_t /*games*/) const override {
    if (kernel == Kernel::automatic) kernel = available_kernels().back();
    return std::make_unique<LockstepSampler<R>>(rules_, kernel, variables_);
  }

  Trace trace(std::uint64_t seed, std::uint64_t game,
              const std::optional<GivenFaces>& given) const override {
    Trace trace{.values = std::vector<std::int64_t>(variables_.size())};
    LockstepTrace<typename R::State> traced = {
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

#include "alea/sim/games/own/as_written.hpp"

#include <fmt/format.h>

#include "alea/model/games/own/replay.hpp"
#include "alea/sim/games/own/dice.hpp"

namespace alea::sim {
namespace {

// A few seconds of Lua.
constexpr std::int64_t kMostStepsAsWritten = 1'000'000;

class SeededUmpire : public Umpire {
 public:
  SeededUmpire(const SeatedGame& seated, std::uint64_t seed, std::uint64_t game)
      : seats_(seated.seats()), dice_(seed, game, Draw(kOwnDrawWidth)) {}

  int roll(const Items& faces) override {
    for (const Die& die = covering_die(static_cast<int>(faces.count));;) {
      dice_.draw();
      if (const int face = dice_.roll(die); face <= faces.count) return face;
    }
  }

  int choose(const Question& question) override {
    const OwnPolicy& policy = seats_[question.seat];
    return policy.choose ? policy.choose(question)
                         : dice_.luck().below(static_cast<int>(question.options.count));
  }

 private:
  std::span<const OwnPolicy> seats_;
  RandomDice dice_;
};

class TracedUmpire final : public SeededUmpire {
 public:
  TracedUmpire(const SeatedGame& seated, std::uint64_t seed, std::uint64_t game,
               const std::optional<GivenFaces>& given, Trace& trace)
      : SeededUmpire(seated, seed, game), given_(given), trace_(trace) {}

  int roll(const Items& faces) override {
    return trace_.faces.emplace_back(
        given_ ? given_face(Die(static_cast<int>(faces.count)), *given_, trace_)
               : SeededUmpire::roll(faces));
  }

 private:
  const std::optional<GivenFaces>& given_;
  Trace& trace_;
};

Names happenings_in(const Step& step, const Scores& scores) {
  Names texts;
  for (const auto& [kind, value, seat] : step.events()) {
    const std::string who = scores.seats() > 1 ? fmt::format("seat {} ", seat + 1) : "";
    texts.push_back((kind == Event::Kind::choice ? who + "chooses " : "rolls ") +
                    compact_text(value));
  }
  if (step.progress().moves.size() >= kMostMovesKept) texts.emplace_back("rolls or chooses on");
  for (const std::string& text : scores.texts_of(step.recorded())) texts.push_back(text);
  if (step.over()) texts.emplace_back("the game ends");
  return texts;
}

void play_steps(const OwnGame& game, Umpire& umpire, const auto& after_each) {
  Step step(game.scores, umpire);
  std::string state;
  for (std::int64_t steps = 0; !step.over(); ++steps) {
    if (steps == kMostStepsAsWritten) {
      throw NeverEnds(
          fmt::format("the game may never end: one had gone {} steps, to {}, with no win(), lose() "
                      "or finish(); "
                      "put a limit in the rules, or change the strategies",
                      with_commas(kMostStepsAsWritten), game.state_text(state)));
    }
    step.play(*game.rulebook, state);
    after_each(step);
    state.swap(step.state);
  }
}

class EngineAsWritten final : public Engine {
 public:
  EngineAsWritten(std::shared_ptr<const SeatedGame> seated, std::vector<Variable> variables)
      : Engine(std::move(variables)), seated_(std::move(seated)) {}

  Kernel kernel() const override { return Kernel::direct; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      SeededUmpire umpire(*seated_, seed, games.begin + lane);
      play_steps(seated_->game(), umpire, [values = batch.of_game(lane)](const Step& step) {
        for (const auto& [variable, amount] : step.recorded()) values[variable] += amount;
      });
    }
  }

 private:
  std::shared_ptr<const SeatedGame> seated_;
};

}  // namespace

std::unique_ptr<Engine> engine_as_written(std::shared_ptr<const SeatedGame> seated,
                                          std::vector<Variable> variables) {
  return std::make_unique<EngineAsWritten>(std::move(seated), std::move(variables));
}

Trace trace_as_written(const SeatedGame& seated, std::size_t variables, std::uint64_t seed,
                       std::uint64_t game, const std::optional<GivenFaces>& given) {
  Trace trace{.values = std::vector<std::int64_t>(variables)};
  TracedUmpire umpire(seated, seed, game, given, trace);
  play_steps(seated.game(), umpire, [&](const Step& step) {
    for (const auto& [variable, amount] : step.recorded()) trace.values[variable] += amount;
    const Names texts = happenings_in(step, seated.game().scores);
    if (texts.empty() && step.from().empty()) return;
    trace.lines.push_back(fmt::format("At {}: {}.", seated.game().state_text(step.from()),
                                      texts.empty() ? "goes on" : join(texts, "; ")));
  });
  refuse_unused_faces(given, trace);
  return trace;
}

std::optional<Replays> replay_as_written(const SeatedGame& seated, std::uint64_t seed,
                                         std::uint64_t games) {
  constexpr std::uint64_t kMostReplayed = 100;
  std::int64_t steps_left = 10'000;
  const OwnGame& game = seated.game();
  if (!game.rulebook->unbroken()) return std::nullopt;
  Replays replays{};
  for (; replays.games < std::min(games, kMostReplayed) && steps_left > 0; ++replays.games) {
    SeededUmpire umpire(seated, seed, replays.games);
    if (const auto how = replay_unbroken(*game.rulebook, game.scores, umpire, steps_left))
      return Replays{replays.games + 1, fmt::format("in game {}, {}", replays.games, *how)};
  }
  return replays;
}

double usual_steps(const SeatedGame& seated, std::uint64_t games) {
  constexpr std::uint64_t kMostSampled = 16;
  constexpr std::uint64_t kPlayedForEachSampled = 50;
  const auto sampled = std::clamp<std::uint64_t>(games / kPlayedForEachSampled, 1, kMostSampled);
  double steps = 0;
  for (std::uint64_t game = 0; game < sampled; ++game) {
    SeededUmpire umpire(seated, 0, game);
    play_steps(seated.game(), umpire, [&](const Step& /*step*/) { ++steps; });
  }
  return steps / static_cast<double>(sampled);
}

}  // namespace alea::sim

#include "games/custom/sim/direct.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>

#include "games/custom/replay.hpp"
#include "games/custom/sample.hpp"
#include "games/custom/sim/seeded_actions.hpp"

namespace alea::sim {
namespace {

constexpr std::int64_t kStepsInACheck = 100;

class CustomDirectSampler final : public Sampler {
 public:
  CustomDirectSampler(std::shared_ptr<const SeatedGame> seated, std::vector<Variable> variables)
      : Sampler(std::move(variables)), seated_(std::move(seated)) {}

  Kernel kernel() const override { return Kernel::direct; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    const CustomGame& game = seated_->game();
    const auto stepper = game.stepper(seated_->seats());
    SeededActions actions(*seated_, seed, games.begin);
    Step step(game.scores, actions, log_for(seated_->seats()));
    std::size_t lane = 0;
    const std::function<void()> play_one = [&] {
      const Batch::Game values = batch.of_game(lane);
      for (std::size_t variable = 0; variable < variables().size(); ++variable)
        values[variable] = 0;
      actions.begin_game(games.begin + lane);
      play_steps(game, *stepper, step, [&] { add_to_game(values, step.recorded(), variables()); });
    };
    for (; lane < games.size(); ++lane) stepper->attempt(play_one);
    if (is_check_due(games.size())) check_games(*seated_, seed, games, kStepsInACheck);
  }

 private:
  // Now and then, ever more seldom, since the scripts may be compiled at any time.
  bool is_check_due(std::uint64_t more_games) const {
    const auto period = [](std::uint64_t games) {
      return games == 0 ? 0 : 1 + (std::bit_width(games >> 7U) + 2) / 3;
    };
    const std::uint64_t before = games_played_.fetch_add(more_games);
    return period(before) != period(before + more_games);
  }

  std::shared_ptr<const SeatedGame> seated_;
  mutable std::atomic<std::uint64_t> games_played_ = 0;
};

}  // namespace

void refuse_long_game(const CustomGame& game, std::string_view state) {
  throw NeverEnds(
      fmt::format("the game may never end: one had gone {} steps, to {}, with no win(), lose() "
                  "or finish(); set `max_steps` in the game, or change the strategies",
                  with_commas(kMostDirectSteps), game.state_text(state)));
}

void check_games(const SeatedGame& seated, std::uint64_t seed, Range games, std::int64_t steps) {
  const auto actions_for = [&](std::uint64_t game) {
    return std::make_unique<SeededActions>(seated, seed, game);
  };
  check_stepper(seated.game(), seated.seats(), actions_for, games.begin, games.size(), steps);
}

double steps_in_a_run(const SeatedGame& seated, std::uint64_t games) {
  constexpr std::uint64_t kMostSampled = 16;
  constexpr std::uint64_t kPlayedForEachSampled = 50;
  const auto sampled = std::clamp<std::uint64_t>(games / kPlayedForEachSampled, 1, kMostSampled);
  const auto stepper = seated.game().stepper(seated.seats());
  double steps = 0;
  for (std::uint64_t game = 0; game < sampled; ++game) {
    stepper->attempt([&, before = steps] {
      steps = before;
      SeededActions actions(seated, 0, game);
      Step step(seated.game().scores, actions, log_for(seated.seats()));
      play_steps(seated.game(), *stepper, step, [&] { ++steps; });
    });
  }
  return steps / static_cast<double>(sampled) * static_cast<double>(games);
}

std::unique_ptr<Sampler> direct_sampler(std::shared_ptr<const SeatedGame> seated,
                                        std::vector<Variable> variables, std::uint64_t games) {
  double steps = 0;
  try {
    steps = steps_in_a_run(*seated, games);
  } catch (const NotCompilable&) {
    throw;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the run's own games may have none
  }
  warm_up(seated->game(), seated->seats(), steps);
  return std::make_unique<CustomDirectSampler>(std::move(seated), std::move(variables));
}

}  // namespace alea::sim

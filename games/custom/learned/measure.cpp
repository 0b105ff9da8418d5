#include "games/custom/learned/measure.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"

namespace alea::learning {
namespace {

struct Moments {
  void add(double value) {
    ++count;
    sum += value;
    squares += value * value;
  }
  double mean() const { return sum / std::max(count, 1.0); }
  double deviation() const {
    return std::sqrt(std::max((squares / std::max(count, 1.0)) - (mean() * mean()), 0.0));
  }

  double count = 0;
  double sum = 0;
  double squares = 0;
};

class SurveyAgent final : public Agent {
 public:
  SurveyAgent(const Lookahead& lookahead, Surveyor& surveyor, std::optional<Chooser> chooser)
      : lookahead_(lookahead), surveyor_(surveyor), chooser_(std::move(chooser)) {}

  void start() override {
    totals_at_choices.clear();
    options = 0;
    options_surveyed = 0;
  }

  // In a long game, it looks at ever fewer of the choices.
  int choose(const Question& question, const Episode& so_far, TrainingRng& rng) override {
    constexpr std::int64_t kOptionsInFull = 1000;
    if (rng.below(static_cast<int>(1 + (options / kOptionsInFull))) == 0) {
      lookahead_.look(question, true, [&](const Afterstate& after) {
        if (after.position != nullptr) surveyor_.add(*after.position, after.step_number);
      });
      options_surveyed += question.options.count;
    }
    options += question.options.count;
    totals_at_choices.emplace_back(question.seat, so_far.totals[question.seat]);
    return chooser_ ? chooser_->choose(question, rng)
                    : rng.below(static_cast<int>(question.options.count));
  }

  std::vector<std::pair<int, double>> totals_at_choices;  // with the chooser's seat
  std::int64_t options = 0;
  std::int64_t options_surveyed = 0;

 private:
  const Lookahead& lookahead_;
  Surveyor& surveyor_;
  std::optional<Chooser> chooser_;
};

class TestAgent final : public Agent {
 public:
  TestAgent(Chooser tested, Chooser opponent)
      : tested_(std::move(tested)), opponent_(std::move(opponent)) {}

  int choose(const Question& question, const Episode& /*so_far*/, TrainingRng& rng) override {
    return (question.seat == seat ? tested_ : opponent_).choose(question, rng);
  }

  int seat = 0;

 private:
  Chooser tested_;
  Chooser opponent_;
};

}  // namespace

GameSample survey_games(const CustomGame& game, const Lookahead& lookahead, Surveyor& surveyor,
                        std::optional<Chooser> chooser) {
  constexpr std::int64_t kLongestGame = 20'000;
  constexpr std::int64_t kOptionsToSurvey = 30'000;
  constexpr double kMostSteps = 400'000;
  constexpr std::uint64_t kFewestGames = 8;
  const Purpose purpose = chooser ? Purpose::second_survey : Purpose::survey;
  SurveyAgent agent(lookahead, surveyor, std::move(chooser));
  EpisodePlayer player(game, lookahead.rewards(), kLongestGame);
  GameSample sample;
  Moments to_come;
  std::uint64_t games = 0;
  for (std::int64_t surveyed = 0;
       games < kFewestGames || (surveyed < kOptionsToSurvey && sample.steps < kMostSteps);) {
    throw_if_stopped();
    const Episode& episode = player.play(agent, purpose, games++);
    surveyed += agent.options_surveyed;
    sample.steps += static_cast<double>(episode.steps + 1);
    sample.choices += static_cast<double>(episode.choices);
    sample.options += static_cast<double>(agent.options);
    sample.share_cut += episode.is_cut ? 1 : 0;
    sample.reached_max_steps |= episode.reached_max_steps;
    for (const auto& [seat, total] : agent.totals_at_choices)
      to_come.add(episode.totals[seat] - total);
  }
  for (double* sum : {&sample.steps, &sample.choices, &sample.options, &sample.share_cut})
    *sum /= static_cast<double>(games);
  if (!lookahead.rewards().is_chance())
    sample.scale = {false, to_come.mean(), to_come.deviation() > 0 ? to_come.deviation() : 1};
  return sample;
}

TestResult test_games(const CustomGame& game, const Lookahead& lookahead, const Chooser& tested,
                      const Chooser& opponent, std::int64_t games, std::int64_t longest) {
  constexpr std::size_t kParts = 16;
  const int seats = game.scores.seats();
  std::vector<std::pair<double, bool>> results(games * seats);
  in_parallel(kParts, [&](std::size_t part) {
    TestAgent agent(tested, opponent);
    EpisodePlayer player(game, lookahead.rewards(), longest);
    for (std::size_t number = part; number < results.size(); number += kParts) {
      throw_if_stopped();
      agent.seat = static_cast<int>(number % seats);
      const Episode& episode = player.play(agent, Purpose::test, number);
      results[number] = {episode.totals[agent.seat], episode.is_cut};
    }
  });
  Moments rewards;
  Moments cut;
  for (const auto& [reward, is_cut] : results) {
    rewards.add(reward);
    cut.add(is_cut ? 1 : 0);
  }
  return {rewards.mean(), rewards.deviation() / std::sqrt(rewards.count), cut.mean()};
}

}  // namespace alea::learning

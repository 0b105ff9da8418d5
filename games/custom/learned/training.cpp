#include "games/custom/learned/training.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "games/custom/learned/learner.hpp"
#include "games/custom/learned/measure.hpp"
#include "games/custom/sample.hpp"

namespace alea::learning {
namespace {

constexpr int kStages = 16;
constexpr std::int64_t kGamesForEachPilotGame = 16;

// The number of games that take a fixed amount of work, to two figures. The costs are in about
// nanoseconds of compiled play, and do not depend on the machine.
std::int64_t games_for_the_usual_work(const GameSample& sample, double cost_of_a_step,
                                      std::size_t fields) {
  constexpr double kWork = 1.5e10;
  constexpr double kMostChoices = 1.2e7;
  constexpr double kFewestGames = 1000;
  constexpr double kMostGames = 1'000'000;
  const double step = 100 * cost_of_a_step;
  const double position = 50 + (3 * static_cast<double>(fields));
  const double game = (sample.steps * step) + (sample.options * (step + position)) +
                      (sample.choices * 3 * position);
  const double games = std::clamp(std::min(kWork / game, kMostChoices / (sample.choices + 1)),
                                  kFewestGames, kMostGames);
  std::int64_t unit = 1;
  while (games >= 100 * static_cast<double>(unit)) unit *= 10;
  return static_cast<std::int64_t>(games) / unit * unit;
}

std::int64_t longest_game(const GameSample& sample) {
  return static_cast<std::int64_t>(
      std::clamp(20 * std::max(sample.steps, sample.choices), 1000.0, 100'000.0));
}

// With secrets, a seat that always took its best option could be read, so it keeps mixing.
bool mixes_moves(const CustomGame& game) { return game.has_secrets && game.scores.seats() > 1; }

double temperature_for(const CustomGame& game, const OutputScale& scale, double share_done) {
  if (!mixes_moves(game)) return 0;
  constexpr double kFirst = 0.2;
  constexpr double kLast = 0.1;
  const double left = std::max(0.0, 1 - (1.25 * share_done));
  return (kLast + ((kFirst - kLast) * left * left)) * (scale.is_chance ? 0.5 : scale.spread);
}

// One network's training, in batches. A batch is played with fixed weights while the one before it
// is learned from, so the threads that share the work cannot change the result.
class Course {
 public:
  Course(const CustomGame& game, const Lookahead& lookahead, const GameSample& sample,
         Survey survey, Purpose purpose, std::int64_t games, std::vector<Row> parameters = {})
      : game_(game),
        lookahead_(lookahead),
        network_(std::move(survey), game.scores.seats(), sample.scale),
        learner_(network_, std::move(parameters), sample.choices * static_cast<double>(games)),
        weights_(learner_.weights()),
        purpose_(purpose),
        games_(games),
        longest_(longest_game(sample)) {
    constexpr double kChoicesInABatch = 4096;
    constexpr std::int64_t kFewestBatches = 256;
    batch_ = std::max<std::int64_t>(
        1, std::min(static_cast<std::int64_t>(kChoicesInABatch / (sample.choices + 1)),
                    games / kFewestBatches));
  }

  const Learner& learner() const { return learner_; }
  const std::vector<Row>& weights() const { return weights_; }
  std::int64_t longest() const { return longest_; }
  Chooser chooser(Behaviour behaviour) const { return {network_, weights_, lookahead_, behaviour}; }

  void train(std::int64_t from, std::int64_t to, const std::function<void(std::int64_t)>& played) {
    learner_.forget_moments();
    std::vector<Examples> last;
    for (std::int64_t first = from; first < to || !last.empty(); first += batch_) {
      throw_if_stopped();
      const std::int64_t count = std::clamp<std::int64_t>(to - first, 0, batch_);
      std::vector<Examples> next(std::min(count, kMostParts));
      std::vector<Row> learned;
      const double share =
          static_cast<double>(std::min(first, to - 1)) / static_cast<double>(games_);
      in_parallel(next.size() + 1, [&](std::size_t task) {
        if (task > 0) {
          const auto game_at = [&](std::size_t part) {
            return first + (count * static_cast<std::int64_t>(part) / std::ssize(next));
          };
          return play(game_at(task - 1), game_at(task), share, next[task - 1]);
        }
        learner_.learn(last, rate_at(share), first);
        learned = learner_.weights();
      });
      weights_ = std::move(learned);
      last = std::move(next);
      played(count);
    }
  }

 private:
  static constexpr std::int64_t kMostParts = 15;

  // Mixed strategies chase one another in circles until the rate is very low.
  double rate_at(double share_done) const {
    constexpr double kFirstRate = 0.003;
    const double decay = mixes_moves(game_) ? 7 : 0;
    return kFirstRate * (1 - share_done) * portable_exp(-decay * share_done);
  }

  Behaviour behaviour_at(double share_done) const {
    constexpr double kFirstExploration = 0.2;
    constexpr double kLastExploration = 0.05;
    const double left = (1 - share_done) * (1 - share_done);
    const double exploration = kLastExploration + ((kFirstExploration - kLastExploration) * left);
    return {temperature_for(game_, network_.scale(), share_done),
            mixes_moves(game_) ? exploration / 2 : exploration};
  }

  void play(std::int64_t from, std::int64_t to, double share_done, Examples& examples) const {
    SelfPlay agent(chooser(behaviour_at(share_done)), lookahead_, examples);
    EpisodePlayer player(game_, lookahead_.rewards(), longest_);
    for (std::int64_t number = from; number < to; ++number)
      agent.finish(player.play(agent, purpose_, number));
  }

  const CustomGame& game_;
  const Lookahead& lookahead_;
  Network network_;
  Learner learner_;
  std::vector<Row> weights_;
  Purpose purpose_;
  std::int64_t games_;
  std::int64_t longest_;
  std::int64_t batch_;
};

// A player that always takes its best option may go round in circles. If so, it mixes a little.
void keep_games_ending(const CustomGame& game, const Lookahead& lookahead, const Course& course,
                       std::int64_t test_size, Trained& trained) {
  const double unit = trained.scale.is_chance ? 0.5 : trained.scale.spread;
  for (const double share : {0.0, 0.002, 0.02, 0.2}) {
    const double temperature = std::max(trained.temperature, share * unit);
    const Chooser chooser = course.chooser({temperature});
    if (test_games(game, lookahead, chooser, chooser, test_size, course.longest()).share_cut > 0)
      continue;
    if (temperature > trained.temperature) {
      trained.notes.emplace_back(
          "The learned player mixes options of nearly equal value, since some of its games did not "
          "end when it always took the best.");
    }
    trained.temperature = temperature;
    return;
  }
  trained.notes.push_back(fmt::format(
      "Some of the learned player's games had not ended after {} steps or choices, and training "
      "learns little from those; set `max_steps` in the game.",
      with_commas(course.longest())));
}

}  // namespace

Trained train(const CustomGame& game, const Lookahead& lookahead, TrainingRequest request) {
  constexpr const char* kTask = "training a player";
  report_progress({.task = kTask});
  Surveyor surveyor;
  const GameSample random = survey_games(game, lookahead, surveyor, std::nullopt);
  const double cost_of_a_step = step_cost(game, {});
  const auto games_for = [&](const GameSample& sample, const Survey& survey) {
    return request.games.value_or(
        games_for_the_usual_work(sample, cost_of_a_step, survey.fields.size()));
  };

  const Survey first = surveyor.survey(random.reached_max_steps && !game.has_secrets);
  Trained trained;
  trained.pilot_games =
      std::max<std::int64_t>(games_for(random, first) / kGamesForEachPilotGame, 1);
  const auto all_games = static_cast<double>(trained.pilot_games * (kGamesForEachPilotGame + 1));
  warm_up(game, {}, all_games * random.steps);
  lookahead.warm_up(all_games * random.options);
  double share_done = 0;
  const auto progress_in = [&](double share, std::int64_t games) {
    return [&share_done, each = share / static_cast<double>(games)](std::int64_t played) {
      report_progress({.share = share_done += each * static_cast<double>(played), .task = kTask});
    };
  };
  constexpr double kPilotShare = 1.0 / (kGamesForEachPilotGame + 1);
  Course pilot(game, lookahead, random, first, Purpose::pilot, trained.pilot_games);
  pilot.train(0, trained.pilot_games, progress_in(kPilotShare, trained.pilot_games));

  constexpr double kExplorationInTheSurvey = 0.05;
  const double pilot_temperature = temperature_for(game, random.scale, 1);
  const GameSample skilled = survey_games(
      game, lookahead, surveyor, pilot.chooser({pilot_temperature, kExplorationInTheSurvey}));
  trained.survey =
      surveyor.survey(first.counts_steps || (skilled.reached_max_steps && !game.has_secrets));
  trained.scale = skilled.scale;
  trained.games = games_for(skilled, trained.survey);
  trained.temperature = temperature_for(game, trained.scale, 1);
  if (request.unfinished) {
    trained.curve = std::move(request.unfinished->curve);
    trained.parameters = std::move(request.unfinished->parameters);
  }

  Course course(game, lookahead, skilled, trained.survey, Purpose::training, trained.games,
                trained.parameters);
  const std::int64_t test_size =
      std::clamp<std::int64_t>(trained.games / (8 * kStages), 10, 4000) / game.scores.seats() + 1;
  share_done += (1 - kPilotShare) * static_cast<double>(trained.curve.size()) / kStages;
  for (std::int64_t stage = std::ssize(trained.curve); stage < kStages; ++stage) {
    const std::int64_t end = trained.games * (stage + 1) / kStages;
    course.train(trained.games * stage / kStages, end, progress_in(1 - kPilotShare, trained.games));
    const TestResult test =
        test_games(game, lookahead, course.chooser({trained.temperature}),
                   pilot.chooser({pilot_temperature}), test_size, course.longest());
    trained.curve.push_back({end, test.reward, test.error});
    trained.parameters = course.learner().parameters();
    if (stage + 1 < kStages) request.after_each_stage(trained);
  }
  keep_games_ending(game, lookahead, course, test_size, trained);
  if (trained.survey.is_partial) {
    trained.notes.emplace_back(
        "The game's state has more fields than a learned player reads, so it ignores some of them; "
        "a smaller state would give a stronger player.");
  }
  trained.weights = course.weights();
  trained.parameters.clear();
  return trained;
}

}  // namespace alea::learning

#include "games/custom/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "script/budget.hpp"

namespace alea {
namespace {

constexpr std::size_t kStepsSampled = 64;  // of each game

struct Visit {
  std::string state;
  double outcomes;  // of the step from it, if all its branches are like the one taken
};

std::vector<Visit> first_steps(const CustomGame& game, std::span<const CustomPolicy> seats,
                               Stepper& stepper, std::uint64_t number) {
  std::vector<Visit> visits;
  stepper.attempt([&] {
    SampleActions actions(seats, number);
    Step step(game.scores, actions, log_for(seats));
    visits.clear();
    stepper.go_to({});
    while (!step.over() && visits.size() < kStepsSampled) {
      std::string state(visits.empty() ? "" : stepper.state());
      stepper.play(step);
      visits.push_back({std::move(state), actions.take_outcomes()});
    }
  });
  return visits;
}

// The birthday argument: among N states, two that are drawn independently in the same way are equal
// with a chance of at least 1 / N. So few repeats among many pairs mean many states.
class Repeats {
 public:
  // Uses only the later steps, since all games start alike, and spaces them out, since neighbouring
  // steps are correlated.
  void add_game(std::span<const Visit> visits) {
    constexpr std::size_t kStepsApart = 4;
    const std::size_t before = outcomes_.size();
    std::vector<std::string_view> own;
    for (std::size_t at = visits.size() / 2; at < visits.size(); at += kStepsApart) {
      own.emplace_back(visits[at].state);
      outcomes_.push_back(visits[at].outcomes);
      repeats_ += games_with_[visits[at].state];
    }
    for (const std::string_view state : own) ++games_with_[std::string(state)];
    pairs_ += static_cast<double>(before * own.size());
  }

  std::uint64_t count() const { return repeats_; }

  // A lower bound: with so few states, 100 times as many repeats would be expected.
  double fewest_states() const { return pairs_ / (100 * static_cast<double>(repeats_ + 1)); }

  double median_outcomes() {
    const auto middle = outcomes_.begin() + ((std::ssize(outcomes_) - 1) / 2);
    std::ranges::nth_element(outcomes_, middle);
    return *middle;
  }

 private:
  std::unordered_map<std::string, std::uint64_t> games_with_;
  std::vector<double> outcomes_;
  double pairs_ = 0;
  std::uint64_t repeats_ = 0;
};

}  // namespace

// Listed faces may be the same, and are then one outcome.
int SampleActions::roll(const Items& faces) {
  if (!faces.may_repeat()) outcomes_ *= static_cast<double>(faces.count);
  if (faces_ == Faces::fair || rng_.below(3) == 0)
    return rng_.below(static_cast<int>(faces.count)) + 1;
  return rng_.below(2) == 0 ? 1 : static_cast<int>(faces.count);
}

void SampleActions::roll_dice(const Items& die, std::span<int> faces) {
  const double before = outcomes_;
  ActionSource::roll_dice(die, faces);
  outcomes_ = before * HandIndex::count(static_cast<int>(faces.size()),
                                        static_cast<int>(runs_of_equal_faces(die).size()));
}

// Extreme outcomes are rare ones here, so any that can come up is taken as often as another.
int SampleActions::pick(const Weights& weights) {
  std::vector<int> possible;
  for (int outcome = weights.next_possible(); outcome < weights.size();
       outcome = weights.next_possible(outcome))
    possible.push_back(outcome);
  outcomes_ *= static_cast<double>(possible.size());
  if (faces_ == Faces::fair || rng_.below(3) == 0) return rng_.pick_for_script(weights);
  return possible[rng_.below(static_cast<int>(possible.size()))];
}

// There are at least as many hands as kinds of card in one.
void SampleActions::draw(std::span<const double> deck, std::span<int> cards) {
  const double before = outcomes_;
  ActionSource::draw(deck, cards);
  if (cards.size() > 1)
    outcomes_ = before * static_cast<double>(std::set(cards.begin(), cards.end()).size());
}

int SampleActions::choose(const Question& question) {
  if (!seats_.empty() && seats_[question.seat].choose)
    return seats_[question.seat].choose(question, rng_);
  const auto options = static_cast<double>(question.options.count);
  outcomes_ *= options;
  if (!seats_.empty() && seats_[question.seat].kind == CustomPolicy::Kind::open)
    open_ways_ *= options;
  return rng_.below(static_cast<int>(question.options.count));
}

double step_cost(const CustomGame& game, std::span<const CustomPolicy> seats) {
  // Each takes about as long as the simplest step.
  constexpr double kInstructions = 300;
  constexpr double kBytes = 64;
  constexpr std::uint64_t kMostGames = 4;
  const std::int64_t before = lua::instructions_on_this_thread();
  std::size_t steps = 0;
  std::size_t bytes = 0;
  Stepper plain(*game.model);  // the cost may not depend on what is compiled
  for (std::uint64_t number = 0; number < kMostGames && steps < kStepsSampled; ++number) {
    for (const Visit& visit : first_steps(game, seats, plain, number)) {
      ++steps;
      bytes += visit.state.size();
    }
  }
  const auto instructions = static_cast<double>(lua::instructions_on_this_thread() - before);
  const double cost = (instructions / kInstructions) + (static_cast<double>(bytes) / kBytes);
  return std::floor(1 + (cost / static_cast<double>(steps)));
}

// Compiled code has only the branches that these games take, so they are many where the run is
// long.
void warm_up(const CustomGame& game, std::span<const CustomPolicy> seats, double steps_ahead) {
  constexpr double kFewestSteps = 300;
  constexpr double kMostSteps = 20'000;
  constexpr double kShareOfTheRun = 0.05;
  const auto stepper = game.stepper(seats);
  if (!stepper->has_its_own_rules()) return;
  const double most = scripts_mode() == Scripts::compiled
                          ? kMostSteps
                          : std::min(kMostSteps, kShareOfTheRun * steps_ahead);
  double steps = 0;
  try {
    for (std::uint64_t number = 0; steps < most; ++number) {
      if (steps >= kFewestSteps && !stepper->would_compile(steps_ahead)) break;
      stepper->attempt([&] {
        SampleActions actions(seats, number);
        Step step(game.scores, actions, log_for(seats));
        stepper->go_to({});
        const double last = steps + (most / 4);
        while (!step.over() && steps < last) {
          stepper->play(step);
          ++steps;
        }
      });
    }
  } catch (const NotCompilable&) {
    throw;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the run's own games may have none
  }
  stepper->compile_for(steps_ahead);
}

std::optional<std::string> why_far_too_large(const CustomGame& game,
                                             std::span<const CustomPolicy> seats,
                                             std::uint64_t most_states,
                                             std::uint64_t most_outcomes) {
  constexpr std::uint64_t kRepeatsToGiveUp = 5;
  constexpr std::uint64_t kGamesPerCheck = 8;
  constexpr double kOutcomesOfASplitStep = 4e6;
  constexpr double kReplaysOfASplitStep = 2000;
  const std::uint64_t most_steps = std::clamp<std::uint64_t>(most_outcomes / 10, 1000, 500'000);
  Repeats repeats;
  const auto stepper = game.stepper(seats);
  for (std::uint64_t games = 1, steps = 0; steps < most_steps; ++games) {
    const std::vector<Visit> visits = first_steps(game, seats, *stepper, games);
    steps += visits.size();
    repeats.add_game(visits);
    if (repeats.count() >= kRepeatsToGiveUp) break;
    if (games % (kGamesPerCheck * (1 + (games / 100))) != 0) continue;
    const double states = repeats.fewest_states();
    if (states > static_cast<double>(most_states))
      return fmt::format("it has far more than {} states", with_commas(most_states));
    const double outcomes = repeats.median_outcomes();
    const bool would_be_split =
        outcomes > kOutcomesOfASplitStep && game.model->with_fingerprints() != nullptr;
    if (states * (would_be_split ? kReplaysOfASplitStep : outcomes) >
        static_cast<double>(most_outcomes))
      return fmt::format("its steps have far more than {} outcomes", with_commas(most_outcomes));
  }
  return std::nullopt;
}

}  // namespace alea

#include "games/custom/learned/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/number_text.hpp"
#include "games/custom/sample.hpp"

namespace alea::learning {
namespace {

double rounded_to(double value, int decimals) {
  const double scale = std::pow(10.0, decimals);
  return (std::round(value * scale) / scale) + 0;
}

std::vector<int> best_first(const std::vector<Player::Opinion>& opinions, const Player& player,
                            int seat) {
  std::vector<int> order(opinions.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int option) {
    return player.rewards().shown(opinions[option].value, seat);
  });
  return order;
}

std::string what_values_are(const Player& player, int seat) {
  return fmt::format(
      "Each value is the player's own estimate of {} from there on, against players like itself. "
      "It has no interval, and may be wrong.",
      player.rewards().name(seat));
}

class WatchedActions final : public ActionSource {
 public:
  WatchedActions(std::span<const CustomPolicy> seats, std::uint64_t game,
                 const std::function<void(const Question&)>& watch)
      : sample_(seats, game), watch_(watch) {}

  int roll(const Items& faces) override { return sample_.roll(faces); }
  int pick(const Weights& weights) override { return sample_.pick(weights); }
  int choose(const Question& question) override {
    watch_(question);
    return sample_.choose(question);
  }

 private:
  SampleActions sample_;
  const std::function<void(const Question&)>& watch_;
};

}  // namespace

Section training_section(const Player& player, const std::string& name, int seats) {
  const Trained& trained = player.trained();
  const Rewards& rewards = player.rewards();
  Section section = {
      .title = fmt::format("How {} was trained", name),
      .text = fmt::format("It played {} against itself. ", counted(trained.games, "game")),
      .columns = {"training games", rewards.name(0), "±"}};
  if (seats == 1) {
    section.text += "Along the way it was tested on games that it did not train on.";
  } else {
    section.columns[1] = rewards.is_chance() ? "share of wins" : "mean reward";
    section.text += fmt::format(
        "Along the way it was tested, in each seat in turn, against an earlier player that had "
        "trained on {}.",
        counted(trained.pilot_games, "game"));
  }
  if (seats > 1 && rewards.is_chance())
    section.text += fmt::format(" A share of {:.2f} is no better than that player.", 1.0 / seats);
  section.text += " If the curve is still getting better at its end, raise `training_games`.";
  Plot& plot = section.plot.emplace(Plot{Plot::Kind::curve, "The learning curve of " + name,
                                         section.columns[0], section.columns[1]});
  for (const CurvePoint& point : trained.curve) {
    const int decimals = point.error > 0 ? supported_decimals(1.96 * point.error) : 6;
    const auto games = static_cast<double>(point.games);
    const double reward =
        rounded_to(seats == 1 ? rewards.shown(point.reward, 0) : point.reward, decimals);
    const double half_width = rounded_to(1.96 * point.error, decimals);
    section.rows.push_back({games, reward, half_width});
    plot.points.push_back({.x = games, .y = reward, .error = half_width});
  }
  return section;
}

double rounded_value(const Player& player, double value) {
  constexpr double kShareWorthReading = 0.005;
  return rounded_to(value, supported_decimals(kShareWorthReading * player.trained().scale.spread));
}

std::string values_text(const Player& player, const Question& question) {
  constexpr std::size_t kMostShown = 6;
  const std::vector<Player::Opinion> opinions = player.opinions(question);
  Names parts;
  for (const int option : best_first(opinions, player, question.seat)) {
    const auto [value, chance] = opinions[option];
    std::string text = fmt::format("{} at {}", compact_text(question.options.value(option)),
                                   rounded_value(player, value));
    if (chance > 0 && chance < 1) text += fmt::format(" ({:.0f}% of the time)", 100 * chance);
    if (std::ranges::count(parts, text) == 0) parts.push_back(std::move(text));
  }
  if (parts.size() <= kMostShown) return join(parts);
  const std::size_t others = parts.size() - kMostShown;
  parts.resize(kMostShown);
  return fmt::format("{} and {} more", join(parts), others);
}

void sample_choices(const CustomGame& game, std::span<const CustomPolicy> seats,
                    const std::function<bool(const Question&)>& look) {
  constexpr std::int64_t kMostSteps = 30'000;
  constexpr std::int64_t kMostStepsInAGame = 3000;
  bool goes_on = true;
  const std::function<void(const Question&)> watch = [&](const Question& question) {
    if (goes_on && seats[question.seat].learned && question.options.count > 1)
      goes_on = look(question);
  };
  Stepper stepper(*game.model);
  for (std::int64_t number = 0, steps = 0; goes_on && steps < kMostSteps; ++number) {
    WatchedActions actions(seats, number, watch);
    Step step(game.scores, actions);
    stepper.go_to({});
    for (const std::int64_t end = steps + kMostStepsInAGame; goes_on && !step.over() && steps < end;
         ++steps)
      stepper.play(step);
  }
}

// Neighbouring choices are alike, so it takes every seventh.
Section sample_section(const CustomGame& game, std::span<const CustomPolicy> seats, int seat,
                       const std::string& name) {
  constexpr std::size_t kSituations = 12;
  constexpr int kChoicesApart = 7;
  const Player& player = *seats[seat].learned;
  Section section = {
      .title = fmt::format("How {} values its options{}", name,
                           seats.size() > 1 ? " as " + game.scores.seat_text(seat) : ""),
      .text = "These situations are from sample games. " + what_values_are(player, seat)};
  std::set<std::string> seen;
  int choices = 0;
  sample_choices(game, seats, [&](const Question& question) {
    if (question.seat != seat || choices++ % kChoicesApart != 0) return true;
    if (const std::string situation = game.situation_text(question);
        seen.insert(situation).second) {
      section.rows.push_back({"At " + situation + ":"});
      section.rows.push_back({"  " + values_text(player, question)});
    }
    return seen.size() < kSituations && choices < 1000;
  });
  if (seen.empty()) section.text = "It had no choice in the sample games.";
  return section;
}

Section options_section(const CustomGame& game, const Player& player, const Question& question,
                        const std::string& name) {
  Section section = {
      .title = fmt::format("How {} values the options at {}", name, game.situation_text(question)),
      .text = what_values_are(player, question.seat),
      .columns = {"option", "its value", "it plays it"}};
  const std::vector<Player::Opinion> opinions = player.opinions(question);
  for (const int option : best_first(opinions, player, question.seat)) {
    const std::vector<Cell> row = {compact_text(question.options.value(option)),
                                   rounded_value(player, opinions[option].value),
                                   rounded_to(opinions[option].chance, 3)};
    const bool is_a_repeat =
        opinions[option].chance == 0 &&
        std::ranges::count(section.rows, row[0], [](const auto& other) { return other[0]; }) > 0;
    if (!is_a_repeat) section.rows.push_back(row);
  }
  return section;
}

}  // namespace alea::learning

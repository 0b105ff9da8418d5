#include <fmt/format.h>

#include <cmath>

#include "core/number_text.hpp"
#include "core/parallel.hpp"
#include "core/stopwatch.hpp"
#include "engine/engine.hpp"
#include "engine/summary.hpp"
#include "script/usage.hpp"
#include "sim/runner.hpp"
#include "sim/simulator.hpp"
#include "validate/stopping.hpp"

namespace alea {
namespace {

constexpr double kTrialSeconds = 0.1;
constexpr int kTrials = 3;

double seconds_of(const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

double round_to_digits(double number, int digits) {
  return std::stod(fmt::format("{:.{}g}", number, digits));
}

// Times a scenario, and tallies all the games played in order to estimate its variance.
class TimedTrials {
 public:
  explicit TimedTrials(Scenario& scenario)
      : scenario_(scenario), tally_(scenario.measures().variables) {}

  void time_kernel(sim::Kernel kernel, int most_threads) {
    std::unique_ptr<sim::Sampler> sampler;
    const double set_up =
        seconds_of([&] { sampler = scenario_.simulator()->sampler(kernel, kMostGames); });
    if (sampler->kernel() != kernel && !rows_.empty()) return;  // fell back to another kernel
    double one_thread_rate = 0;
    for (const int threads : thread_counts(most_threads)) {
      double rate = 0;
      with_threads(threads, [&] { rate = current_threads() == threads ? best_rate(*sampler) : 0; });
      if (rate == 0) break;  // over the process's limit on threads
      if (threads == 1) one_thread_rate = rate;
      best_ = std::max(best_, rate);
      rows_.push_back({to_string(sampler->kernel()), static_cast<double>(threads),
                       round_to_digits(rate, 3), round_to_digits(rate / one_thread_rate, 3),
                       round_to_digits(set_up, 2)});
    }
  }

  Section speeds() const {
    return {
        .title = "Games a second",
        .text = fmt::format("Each is the best of {} trials, with every metric tallied.", kTrials),
        .columns = {"kernel", "threads", "games a second", "times one thread", "seconds to set up"},
        .rows = rows_};
  }

  Section precisions() const {
    const Metric& headline = scenario_.headline();
    Section section{
        .title = fmt::format("The time to know {}, at the best of those rates", headline.id())};
    const auto variance = solve_if_cheap(scenario_).variance_of(headline.id());
    const auto seen = validate::estimate(headline, scenario_.measures(), tally_, variance);
    if (!seen || seen->standard_error == 0 ||
        !validate::has_enough_hits(headline, scenario_.measures(), tally_)) {
      section.text =
          fmt::format("It did not vary enough in {} to tell; choose another with --metric.",
                      counted(tally_.games, "game"));
      return section;
    }
    section.text = "--precision asks about any other half-width of the 95% interval.";
    section.columns = {"precision", "games", "seconds", "that is"};
    for (const double precision : precisions_for(*seen)) {
      const double games = std::ceil(validate::games_to_reach(precision, *seen, tally_.games));
      section.rows.push_back({precision, round_to_digits(games, 2),
                              round_to_digits(games / best_, 2), rounded_duration(games / best_)});
    }
    return section;
  }

  // On one thread, with the rules called directly.
  double direct_rate() {
    const auto sampler = scenario_.simulator()->sampler(sim::Kernel::direct, kMostGames);
    double rate = 0;
    with_threads(1, [&] { rate = best_rate(*sampler); });
    return rate;
  }

  std::vector<lua::LineTime> profile(double rate) {
    constexpr double kSeconds = 0.5;
    const auto sampler = scenario_.simulator()->sampler(sim::Kernel::direct, kMostGames);
    const auto games = static_cast<std::uint64_t>(std::ceil(kSeconds * rate));
    std::vector<lua::LineTime> lines;
    with_threads(1, [&] { lines = lua::profile_lines([&] { rate_of(*sampler, games); }); });
    return lines;
  }

 private:
  double rate_of(const sim::Sampler& sampler, std::uint64_t games) {
    const sim::Range fresh = {tally_.games, tally_.games + games};
    return static_cast<double>(games) /
           seconds_of([&] { tally_ += sim::run(sampler, scenario_.seed().value_or(0), fresh); });
  }

  double best_rate(const sim::Sampler& sampler) {
    auto games = 2 * static_cast<std::uint64_t>(current_threads());
    double best = rate_of(sampler, games);
    while (static_cast<double>(games) < best * kTrialSeconds) {
      games *= 2;
      best = rate_of(sampler, games);
    }
    for (int trial = 1; trial < kTrials; ++trial) best = std::max(best, rate_of(sampler, games));
    return best;
  }

  // The requested precision, or else four powers of ten, from about a hundredth of the standard
  // deviation down.
  std::vector<double> precisions_for(const validate::Estimate& seen) const {
    if (const auto asked = scenario_.precision()) return {*asked};
    const double deviation = seen.standard_error * std::sqrt(static_cast<double>(tally_.games));
    std::vector<double> precisions;
    for (const int place : {2, 3, 4, 5})
      precisions.push_back(std::pow(10, std::round(std::log10(deviation)) - place));
    return precisions;
  }

  Scenario& scenario_;
  Tally tally_;
  double best_ = 0;
  std::vector<std::vector<Cell>> rows_;
};

std::string name_of(Scripts way) { return scripts_names()[static_cast<std::size_t>(way)]; }

Section lines_section(std::vector<lua::LineTime> lines, const std::string& way) {
  constexpr std::size_t kMostLines = 12;
  double in_lua = 0;
  for (const lua::LineTime& line : lines) in_lua += line.share;
  Section section = {.title = "Where the time goes",
                     .text = fmt::format("With the Lua {}, its lines take {:.0f}% of the time, the "
                                         "dice and library functions that they call included.",
                                         way, 100 * in_lua)};
  if (Context::shared<lua::Usage>()->mostly_falls_back)
    section.text += " The rest goes on falling back to Lua's own interpreter.";
  std::erase_if(lines, [](const lua::LineTime& line) { return line.share < 0.005; });
  lines.resize(std::min(lines.size(), kMostLines));
  if (!lines.empty()) section.columns = {"script", "line", "% of the time", "text"};
  for (const auto& [subject, line, text, share] : lines)
    section.rows.push_back(
        {subject, static_cast<double>(line), std::round(1000 * share) / 10, text});
  return section;
}

// Each way needs a scenario of its own, since a script keeps the way that it was loaded with.
Explanation script_sections(const Value& config, Context& context) {
  Section speeds = {.title = "Games a second, by how the Lua is run",
                    .text = "These are on one thread, with no transition table.",
                    .columns = {"scripts", "games a second"}};
  Scripts fastest = Scripts::interpreted;
  double rate = 0;
  for (const Scripts way : {Scripts::interpreted, Scripts::compiled}) {
    context.scripts = way;
    try {
      Scenario scenario = single_scenario(config);
      rate = TimedTrials(scenario).direct_rate();
      fastest = way;
      speeds.rows.push_back({name_of(way), round_to_digits(rate, 3)});
    } catch (const NotCompilable& error) {
      speeds.text += fmt::format(" There is no compiled figure: {}.", split(error.what(), '\n')[0]);
    }
  }
  context.scripts = fastest;
  Context::shared<lua::Usage>()->is_for_a_profile = true;
  Scenario scenario = single_scenario(config);
  return {speeds, lines_section(TimedTrials(scenario).profile(rate), name_of(fastest))};
}

}  // namespace

Result Engine::bench(const Study& study) {
  return timed("bench", [&](Result& result) {
    Scenario scenario = single_scenario(study.configs.at(0));
    const double solving = seconds_of([&] { scenario.simulator(); });
    TimedTrials trials(scenario);
    const bool all_kernels = options_.kernel == sim::Kernel::automatic;
    for (const sim::Kernel kernel :
         all_kernels ? sim::available_kernels() : std::vector{options_.kernel}) {
      trials.time_kernel(kernel, current_threads());
    }
    result = result_with_sections(scenario, {trials.speeds(), trials.precisions()});
    result.sections[0].text +=
        fmt::format(" Solving the strategies first took {}.", rounded_duration(solving));
    if (!Context::shared<lua::Usage>()->has_scripts) return;
    Context own;  // so that the result's timing is that of the first table
    own.stop = context_.stop;
    own.added_games = context_.added_games;
    const Context::Scope scope(&own);
    std::ranges::copy(script_sections(study.configs[0], own), std::back_inserter(result.sections));
  });
}

}  // namespace alea

#include <fmt/format.h>

#include <cmath>

#include "alea/app/commands/commands.hpp"
#include "alea/app/render/text.hpp"
#include "alea/app/results.hpp"
#include "alea/app/stopwatch.hpp"
#include "alea/app/study/load.hpp"
#include "alea/model/parallel.hpp"
#include "alea/sim/runner.hpp"
#include "alea/sim/simulator.hpp"
#include "alea/validate/stopping.hpp"

namespace alea::app {
namespace {

constexpr double kSecondsOfATrial = 0.1;
constexpr int kTrials = 3;

double seconds_of(const std::function<void()>& work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds();
}

// To so many significant digits.
double roughly(double number, int digits) {
  return std::stod(fmt::format("{:.{}g}", number, digits));
}

// Times trials of a study, and keeps all their games to judge its variance by.
class Trials {
 public:
  explicit Trials(Study& study) : study_(study), tally_(study.measures().variables) {}

  void time_kernel(sim::Kernel kernel, int most_threads) {
    std::unique_ptr<sim::Engine> engine;
    const double set_up =
        seconds_of([&] { engine = study_.simulator()->engine(kernel, kMostGames); });
    if (engine->kernel() != kernel && !rows_.empty()) return;  // it fits no table
    double on_one = 0;
    for (const int threads : thread_counts(most_threads)) {
      double rate = 0;
      with_threads(threads, [&] { rate = threads_at_hand() == threads ? best_rate(*engine) : 0; });
      if (rate == 0) break;  // the process may not have that many
      if (threads == 1) on_one = rate;
      best_ = std::max(best_, rate);
      rows_.push_back({to_string(engine->kernel()), static_cast<double>(threads), roughly(rate, 3),
                       roughly(rate / on_one, 3), roughly(set_up, 2)});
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
    const Metric& headline = study_.headline();
    Section section{
        .title = fmt::format("The time to know {}, at the best of those rates", headline.id())};
    const auto variance = solve_if_cheap(study_).variance_of(headline.id());
    const auto seen = validate::estimate(headline, study_.measures(), tally_, variance);
    if (!seen || seen->standard_error == 0 ||
        !validate::has_come_up(headline, study_.measures(), tally_)) {
      section.text =
          fmt::format("It did not vary enough in {} to tell; choose another with --metric.",
                      counted(tally_.games, "game"));
      return section;
    }
    section.text = "--precision asks about any other half-width of the 95% interval.";
    section.columns = {"precision", "games", "seconds", "that is"};
    for (const double precision : precisions_for(*seen)) {
      const double games = std::ceil(validate::games_to_reach(precision, *seen, tally_.games));
      section.rows.push_back({precision, roughly(games, 2), roughly(games / best_, 2),
                              rounded_duration(games / best_)});
    }
    return section;
  }

 private:
  double rate_of(const sim::Engine& engine, std::uint64_t games) {
    const sim::Range fresh = {tally_.games, tally_.games + games};
    return static_cast<double>(games) /
           seconds_of([&] { tally_ += sim::run(engine, study_.seed().value_or(0), fresh); });
  }

  double best_rate(const sim::Engine& engine) {
    auto games = 2 * static_cast<std::uint64_t>(threads_at_hand());
    double best = rate_of(engine, games);
    while (static_cast<double>(games) < best * kSecondsOfATrial) {
      games *= 2;
      best = rate_of(engine, games);
    }
    for (int trial = 1; trial < kTrials; ++trial) best = std::max(best, rate_of(engine, games));
    return best;
  }

  // The one asked for, or else four that start near a hundredth of one game's spread.
  std::vector<double> precisions_for(const validate::Estimate& seen) const {
    if (const auto asked = study_.precision()) return {*asked};
    const double spread = seen.standard_error * std::sqrt(static_cast<double>(tally_.games));
    std::vector<double> precisions;
    for (const int place : {2, 3, 4, 5})
      precisions.push_back(std::pow(10, std::round(std::log10(spread)) - place));
    return precisions;
  }

  Study& study_;
  Tally tally_;
  double best_ = 0;
  std::vector<std::vector<Cell>> rows_;
};

}  // namespace

Report bench_command(const Options& options) {
  Study study = single_study(load_config(options.inputs[0], options));
  const double solving = seconds_of([&] { study.simulator(); });
  Trials trials(study);
  const bool all_kernels = options.kernel == sim::Kernel::automatic;
  for (const sim::Kernel kernel :
       all_kernels ? sim::available_kernels() : std::vector{options.kernel}) {
    trials.time_kernel(kernel, options.threads);
  }
  Report report = empty_report(study);
  report.results = {empty_result(study)};
  report.sections = {trials.speeds(), trials.precisions()};
  report.sections[0].text +=
      fmt::format(" Solving the strategies first took {}.", rounded_duration(solving));
  return report;
}

}  // namespace alea::app

// The commands, for a program that links the library.
#include <unistd.h>

#include <iostream>

#include "alea/alea.hpp"
#include "alea/app/cluster/launcher.hpp"
#include "alea/app/program.hpp"
#include "alea/app/render/render.hpp"
#include "alea/app/study/sweep.hpp"
#include "alea/model/parallel.hpp"

namespace alea {
namespace {

Results::Row row_of(const app::Result& result) {
  Results::Row row{.players = result.players, .games = result.games};
  for (const Value& label : result.sweep.entries()) row.sweep[label.key] = app::label_text(label);
  for (const app::MetricResult& metric : result.metrics) {
    Figure& figure = row.metrics[metric.metric.id()];
    if (const auto& seen = metric.estimate)
      figure = {seen->value, seen->standard_error, seen->low, seen->high};
    if (metric.exact) figure.exact = metric.exact->value;
  }
  return row;
}

}  // namespace

const Figure& Results::operator[](const std::string& metric) const {
  Names known;
  for (const auto& [name, figure] : rows.at(0).metrics) {
    if (same_name(name, metric)) return figure;
    known.push_back(name);
  }
  throw Error(unknown_name("metric", metric, known));
}

Simulation& Simulation::set(std::string setting) {
  settings_.push_back(std::move(setting));
  return *this;
}

Simulation& Simulation::threads(int count) {
  if (count < 0 || count > kMostThreads)
    throw Error("threads() takes up to " + with_commas(kMostThreads) +
                ", or 0 for one on each core");
  threads_ = count;
  return *this;
}

Results Simulation::carry_out(const char* command) const {
  const app::Options options = {
      .command = command,
      .inputs = {"config"},
      .config_text = config_,
      .settings = settings_,
      .threads = threads_ > 0 ? threads_ : hardware_threads(),
      .tell = [](const std::string& line) { std::clog << printable(line) << '\n'; }};
  try {
    const app::Report report = app::run_for_report(options);
    Results results{.table = app::render_table(report, /*all_rows=*/false),
                    .json = app::render_json(report)};
    for (const app::Result& result : report.results) results.rows.push_back(row_of(result));
    if (const auto& verdict = report.verdict) {
      results.agrees = verdict->agrees;
      results.too_few_games = verdict->has_too_few_games;
    }
    return results;
  } catch (const InputError& error) {
    const std::string place = to_string(error.place());
    throw Error((place.empty() ? "" : place + ": ") + error.what());
  }
}

int run_command_line(int argc, const char* const* argv) {
  if (app::is_one_of_several_ranks()) {
    std::cerr
        << "alea: error: the library has no MPI, so every rank would play the same games; use "
           "--shard with ALEA_MPI=off\n";
    return app::kFailed;
  }
  app::set_up_process();
  return app::run_program({argv + 1, argv + argc}, std::cout, std::cerr,
                          {.shows_progress = isatty(STDERR_FILENO) == 1});
}

}  // namespace alea

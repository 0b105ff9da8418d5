#include "alea/app/play.hpp"

#include <chrono>

#include "alea/app/config.hpp"
#include "alea/app/each_game.hpp"
#include "alea/app/progress.hpp"
#include "alea/sim/runner.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::app {

Study load_study(const std::string& path, const Options& options) {
  Value config = read_config(path);
  for (const std::string& setting : options.settings) apply_setting(config, setting, {"--set"});
  const auto change = [&](const std::string& key, const std::optional<std::string>& text) {
    if (!text) return;
    Value value = *text;
    value.place = {"--" + key};
    config.set(key, value);
  };
  change("games", options.games);
  change("seed", options.seed);
  change("metric", options.metric);
  return Study(config);
}

Tally play(Study& study, const Options& options, Timing& timing) {
  std::optional<OutputFile> each;
  if (options.each) each.emplace(*options.each, "--each");
  const auto engine = study.simulator()->engine(options.kernel, study.games());
  const std::uint64_t seed = study.seed();

  ProgressBar bar(study.games());
  std::uint64_t written = 0;
  const auto observe = [&](const Tally& so_far) {
    if (each) write_each_game(*engine, seed, {written, so_far.games}, study.measures(), *each);
    written = so_far.games;
    if (options.progress) bar.show(so_far.games);
  };
  const auto started = std::chrono::steady_clock::now();
  Tally tally = sim::run(*engine, seed, {0, study.games()}, options.threads, observe);
  timing.playing_seconds +=
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  timing.games += tally.games;
  timing.threads = options.threads;
  const std::string& kernel = to_string(engine->kernel());
  if (!find_name(kernel, timing.kernels)) timing.kernels.push_back(kernel);
  if (each) each->commit();
  return tally;
}

Result result_for(const Study& study) {
  return {.source = study.source(),
          .config = study.resolved(),
          .players = names_of(study.setup().players),
          .headline = study.measures().headline};
}

Result result_of(const Study& study, const std::optional<Tally>& tally, const Solution& exact) {
  const Measures& measures = study.measures();
  Result result = result_for(study);
  result.games = tally ? tally->games : 0;
  result.variables = measures.variables;
  result.tally = tally;
  result.notes = exact.notes;
  for (const Metric& metric : measures.metrics) {
    MetricResult row{.metric = metric, .games = result.games};
    if (tally) row.estimate = validate::estimate(metric, measures, *tally);
    const auto found = exact.metrics.find(metric.id());
    if (found != exact.metrics.end()) row.exact = found->second;
    if (row.estimate || row.exact) result.metrics.push_back(row);
  }
  return result;
}

}  // namespace alea::app

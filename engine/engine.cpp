#include "engine/engine.hpp"

#include <ctime>

#include "core/parallel.hpp"
#include "core/partly_solved.hpp"
#include "core/stopwatch.hpp"
#include "engine/jobs/result_parts.hpp"
#include "engine/summary.hpp"
#include "script/usage.hpp"

namespace alea {
namespace {

// To `train`, a config that sets `learned` up and seats nobody can mean only that player.
Value seating_learned(Value config) {
  const Value* const strategies = config.find("strategies");
  if (strategies == nullptr || strategies->as<Value::Table>() == nullptr) return config;
  if (strategies->find("learned") != nullptr && config.find("players") == nullptr &&
      config.find("compare") == nullptr)
    config.set("players", "learned");
  return config;
}

}  // namespace

bool Engine::execute(const std::function<void()>& work) {
  const Context::Scope scope(&context_);
  bool is_whole = true;
  try {
    with_threads(options_.threads > 0 ? options_.threads : hardware_threads(), work);
  } catch (const Interrupted&) {
    is_whole = false;
  } catch (...) {
    report_progress({.is_last = true});
    throw;
  }
  report_progress({.share = is_whole ? 1.0 : 0.0, .is_last = true});
  return is_whole;
}

Result Engine::timed(const std::string& command, const std::function<void(Result&)>& work) {
  const Stopwatch wall;
  const std::clock_t cpu = std::clock();
  Result result;
  const Context::Scope scope(&context_);
  const auto scripts = Context::shared<lua::Usage>();
  scripts->forget();
  if (!execute([&] { work(result); })) result.partial = true;
  if (const auto way = scripts->played())
    result.timing.scripts = scripts_names()[static_cast<std::size_t>(*way)];
  result.study.command = command;
  result.timing.seconds = wall.seconds();
  result.timing.cpu_seconds = static_cast<double>(std::clock() - cpu) / CLOCKS_PER_SEC;
  return result;
}

Result Engine::solve(Study study) {
  return timed("solve", [&](Result& result) {
    const Plan plan(std::move(study));
    result = collect(plan, [&](ResultParts& parts) {
      plan.for_each([&](std::size_t job, Scenario& scenario) {
        try {
          const Solution exact = scenario.solve({.fractions = true, .solved_metrics = true});
          parts[job] = Result{.summaries = {summary_of(scenario, std::nullopt, exact)}};
        } catch (const PartlySolved& stop) {
          parts[job] = Result{.summaries = {summary_of(scenario, std::nullopt, *stop.so_far)}};
          parts[job]->partial = true;
          throw;
        }
      });
    });
  });
}

Result Engine::explain(const Study& study, const std::optional<Value>& at) {
  return timed("explain", [&](Result& result) {
    Scenario scenario = single_scenario(study.configs.at(0));
    result = result_with_sections(scenario, at ? scenario.advise(*at, study.metric_is_chosen)
                                               : scenario.explain(study.metric_is_chosen));
  });
}

Result Engine::train(const Study& study, std::string& player_file) {
  return timed("train", [&](Result& result) {
    Scenario scenario = single_scenario(seating_learned(study.configs.at(0)));
    if (!find_name("learned", names_of(scenario.declaration().strategies))) {
      scenario.keys().refuse("game",
                             "only a game in Lua has a learned player; name its file, or "
                             "improve a strategy's settings with `alea tune`");
    }
    std::vector<Strategy> strategies = scenario.setup().players;
    std::ranges::copy(scenario.candidates(), std::back_inserter(strategies));
    auto learned = std::ranges::find(strategies, "learned", &Strategy::kind);
    if (learned == strategies.end()) {
      Value config = scenario.resolved();
      config.place = study.configs[0].place;
      config.set("players", "learned");
      scenario = Scenario(config);
      strategies = scenario.setup().players;
      learned = strategies.begin();
    }
    TrainedPlayer player = scenario.train(*learned);
    player_file = std::move(player.file);
    result = result_with_sections(scenario, std::move(player.sections));
  });
}

Result unless_stopped(const std::string& command, const std::function<Result()>& work) {
  try {
    Result result = work();
    if (result.study.command.empty()) result.study.command = command;
    return result;
  } catch (const Interrupted&) {
    return {.study = {command}, .partial = true};
  }
}

}  // namespace alea

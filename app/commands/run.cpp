#include "alea/app/commands/commands.hpp"
#include "alea/app/play.hpp"

namespace alea::app {
namespace {

// About a tenth of a second.
constexpr double kCheapSteps = 3e7;

Solution solve_if_cheap(Study& study) {
  try {
    return study.solve({.solved_metrics = study.headline_is_solved(), .most_steps = kCheapSteps});
  } catch (const TooLarge&) {
    return {.notes = {"The exact values take longer to find; `alea solve` gives them if it can."}};
  }
}

}  // namespace

Report run_command(const Options& options) {
  Study study = load_study(options.inputs[0], options);
  Report report;
  const Tally tally = play(study, options, report.timing);
  report.results.push_back(result_of(study, tally, solve_if_cheap(study)));
  return report;
}

}  // namespace alea::app

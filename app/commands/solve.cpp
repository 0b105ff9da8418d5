#include "alea/app/commands/commands.hpp"
#include "alea/app/play.hpp"

namespace alea::app {

Report solve_command(const Options& options) {
  Study study = load_study(options.inputs[0], options);
  const Solution exact = study.solve({.fractions = true, .solved_metrics = true});
  return {.results = {result_of(study, std::nullopt, exact)}};
}

}  // namespace alea::app

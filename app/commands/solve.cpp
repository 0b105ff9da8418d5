#include "alea/app/commands/commands.hpp"
#include "alea/app/results.hpp"
#include "alea/app/study/load.hpp"

namespace alea::app {

Report solve_command(const Options& options) {
  const Sweep sweep(load_config(options.inputs[0], options));
  Report report = report_on(sweep);
  report.results = results_over(sweep, [](std::size_t /*point*/, Study& study) {
    return result_of(study, std::nullopt, study.solve({.fractions = true, .solved_metrics = true}));
  });
  return report;
}

}  // namespace alea::app

#include "alea/app/commands/commands.hpp"
#include "alea/app/play/job_runner.hpp"
#include "alea/app/results.hpp"
#include "alea/app/study/load.hpp"

namespace alea::app {

Report run_command(const Options& options) {
  const Sweep sweep(with_seed(load_config(options.inputs[0], options)));
  JobRunner runner(options, sweep.size());
  Report report = report_on(sweep);
  report.results = results_over(sweep, [&](std::size_t point, Study& study) {
    const Played played = runner.play(job_of(study, point));
    return result_of(study, played, solve_if_cheap(study));
  });
  report.timing = runner.timing();
  return report;
}

}  // namespace alea::app

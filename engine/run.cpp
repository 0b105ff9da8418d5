#include "alea/app/commands/commands.hpp"
#include "alea/app/results.hpp"

namespace alea::app {

void run_jobs(const Plan& plan, Runner& runner) {
  const auto play = [&](std::size_t number, Study& study) {
    const Solution exact = runner.reports() ? solve_if_cheap(study) : Solution();
    runner.play(job_of(study, number, exact,
                       [&](const Played& played) { return result_of(study, played, exact); }));
  };
  plan.for_each(play, runner.order());
}

}  // namespace alea::app

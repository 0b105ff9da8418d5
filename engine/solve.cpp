#include "alea/app/commands/commands.hpp"
#include "alea/app/results.hpp"
#include "alea/app/study/load.hpp"

namespace alea::app {

void solve_command(const Options& options, Findings& findings) {
  const Plan& plan = findings.open({.configs = {load_config(options.inputs[0], options)}});
  plan.for_each([&](std::size_t job, Study& study) {
    const Solution exact = study.solve({.fractions = true, .solved_metrics = true});
    findings.post(job, {.results = {result_of(study, std::nullopt, exact)}});
  });
}

}  // namespace alea::app

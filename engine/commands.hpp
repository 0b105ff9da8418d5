// How each command that plays games turns a plan into jobs.
#pragma once

#include "engine/jobs/job.hpp"

namespace alea {

// Builds the jobs of the plan's command, and passes each to the runner.
void submit_jobs(const Plan& plan, Runner& runner);
void validate_jobs(const Plan& plan, Runner& runner);
void compare_jobs(const Plan& plan, Runner& runner);

// The job of one scenario: as it is seated, or with its first player in each seat in turn.
void submit_run_job(Scenario& scenario, std::size_t number, Runner& runner);
void submit_rotated_job(Scenario& scenario, std::size_t number, Runner& runner);

// `tune` plays whichever of those two the config asks for.
void submit_tuned_job(Scenario& scenario, std::size_t number, Runner& runner);

void draw_missing_seeds(Study& study);

}  // namespace alea

// How each command that plays games turns a plan into jobs.
#pragma once

#include "engine/jobs/job.hpp"

namespace alea {

// Builds the jobs of the plan's command, and passes each to the runner.
void submit_jobs(const Plan& plan, Runner& runner);
void validate_jobs(const Plan& plan, Runner& runner);
void compare_jobs(const Plan& plan, Runner& runner);

}  // namespace alea

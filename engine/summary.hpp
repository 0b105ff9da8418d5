// The steps from a scenario to its summary that several commands share.
#pragma once

#include <optional>

#include "engine/jobs/job.hpp"

namespace alea {

// The exact values if they take about 0.1 s or less; otherwise only a note. Variances are included
// where a heavy tail is most likely or would matter most.
Solution solve_if_cheap(Scenario& scenario);

Summary empty_summary(const Scenario& scenario);

// Has a row for each metric with an estimate or an exact value.
Summary summary_of(const Scenario& scenario, const std::optional<PlayedGames>& played,
                   const Solution& exact);

// Adds a note for each kind of caution that the summary's intervals have.
void explain_cautions(Summary& summary);

Result empty_result(const Scenario& scenario);
Result result_with_sections(const Scenario& scenario, Explanation sections);

}  // namespace alea

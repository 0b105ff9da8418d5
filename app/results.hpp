// The steps from a study to its result that several commands share.
#pragma once

#include <optional>

#include "alea/app/report.hpp"
#include "alea/app/study/sweep.hpp"

namespace alea::app {

// The study's own games, stopped on its `precision` if it has one.
Job job_of(Study& study, std::size_t number);

// Whether the metric is known to within +-precision.
Outlook precision_outlook(const Metric& metric, const Measures& measures, const Tally& tally,
                          const Study& study);

// The exact values if they take about a tenth of a second or less; otherwise only a note.
Solution solve_if_cheap(Study& study);

// A result with no metrics yet.
Result result_for(const Study& study);

// The metrics that either side has a value for.
Result result_of(const Study& study, const std::optional<Played>& played, const Solution& exact);

// A report of one study or sweep, with no results yet.
Report report_on(const Study& study);
Report report_on(const Sweep& sweep);

// A result for each point, with the best of them marked.
std::vector<Result> results_over(const Sweep& sweep,
                                 const std::function<Result(std::size_t point, Study&)>& result_at);

// By the exact values if all have one, and else by the estimates.
void mark_best(std::vector<Result>& results);

}  // namespace alea::app

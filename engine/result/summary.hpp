// The steps from a study to its result that several commands share.
#pragma once

#include <optional>

#include "alea/app/play/job.hpp"

namespace alea::app {

// The exact values if they take about a tenth of a second or less; otherwise only a note. They
// have variances where a heavy tail is most likely or would matter most.
Solution solve_if_cheap(Study& study);

Result empty_result(const Study& study);

// The metrics that either side has a value for.
Result result_of(const Study& study, const std::optional<Played>& played, const Solution& exact);

// Adds a note for each kind of caution that the result's intervals have.
void explain_cautions(Result& result);

Report empty_report(const Study& study);

}  // namespace alea::app

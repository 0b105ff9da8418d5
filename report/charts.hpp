// Which charts a result gets. They follow from the shapes of its metrics, and never from its game.
#pragma once

#include <span>

#include "alea/app/page/chart.hpp"

namespace alea::app {

// The headline's course, and each family of metrics.
Blocks study_charts(const Result& result);
Blocks contest_charts(const Report& report);
Blocks sweep_charts(std::span<const Result> results);

}  // namespace alea::app

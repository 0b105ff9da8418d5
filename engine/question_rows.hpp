// What a summary shows of questions, besides their own rows.
#pragma once

#include "engine/result/result.hpp"

namespace alea {

// Lists the distributions that were asked for, and the percentiles of each series. `tally` is null
// if no games were played.
void add_distributions(const Measures& measures, const Tally* tally, const Solution& exact,
                       Summary& summary);

// How many games met each condition, and why a question has no estimate.
Names notes_on_conditions(const Measures& measures, const Tally& tally);

}  // namespace alea

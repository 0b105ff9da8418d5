// A metric's exact value, from the outcomes of its variables.
#pragma once

#include <optional>

#include "engine/questions/outcomes.hpp"

namespace alea {

// For a deviation, the outcomes are those of the variable that it is of. There must be some.
// Nothing for a ratio to 0, or the correlation of a constant.
std::optional<ExactValue> exact_value(const Metric& metric, const CountedOutcomes& outcomes);

enum class Relation : std::uint8_t { exactly, at_least, at_most };
ValueChances value_chances(const CountedOutcomes& outcomes, Relation relation = Relation::exactly);

// Whether the outcomes that were too rare to follow may matter to it: it may then be infinite.
bool depends_on_the_rarest(const Metric& metric, const CountedOutcomes& outcomes);

}  // namespace alea

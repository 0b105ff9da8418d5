// Assembles one result from the parts that a plan's jobs produce.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "engine/result/result.hpp"
#include "engine/study/plan.hpp"

namespace alea {

// By job. Different jobs may fill in theirs concurrently.
using ResultParts = std::vector<std::optional<Result>>;

// The result of all the parts that `work` adds before it ends or is interrupted. It is partial
// unless every job finished.
Result collect(const Plan& plan, const std::function<void(ResultParts&)>& work);

}  // namespace alea

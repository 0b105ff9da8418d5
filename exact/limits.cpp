#include "exact/limits.hpp"

#include <fmt/format.h>

#include "core/context.hpp"
#include "core/error.hpp"
#include "core/words.hpp"

namespace alea::exact {
namespace {

constexpr double kMostNodes = 1e7;
constexpr double kMostEdges = 1.2e8;

std::string amount(double count) {
  return count < 1e15 ? with_commas(static_cast<std::uint64_t>(count))
                      : fmt::format("{:.1e}", count);
}

}  // namespace

void require_steps(double steps, const Effort& effort, const std::string& cure) {
  throw_if_stopped();
  if (steps <= effort.most_steps) return;
  throw TooLarge(
      fmt::format("too large to solve exactly: it takes {} steps or more, and the limit "
                  "is {}; {}",
                  amount(steps), amount(effort.most_steps), cure));
}

void StepBudget::refuse_size() const {
  throw TooLarge("too large to solve exactly: the metrics have too many combinations of values; " +
                 cure);
}

void require_room(double nodes, double edges, const std::string& subject, const std::string& cure) {
  if (nodes <= kMostNodes && edges <= kMostEdges) return;
  throw TooLarge(fmt::format(
      "too large to solve exactly: {} has {} states and {} moves, and the "
      "limits are {} and {}; {}",
      subject, amount(nodes), amount(edges), amount(kMostNodes), amount(kMostEdges), cure));
}

}  // namespace alea::exact

#include "games/yahtzee/exact/lanes.hpp"

#include <hwy/targets.h>

#include "testing/catch.hpp"

namespace alea::exact::yahtzee {
namespace {

TEST_CASE("no instruction set fuses the solver's products with its sums", "[digits]") {
  // The second product rounds to 1. Fused with the sum, it would leave -2^-60.
  const std::array weights = {1.0, 1 + 0x1p-30};
  std::array<Lanes, 2> values{};
  values[0].at.fill(-1);
  values[1].at.fill(1 - 0x1p-30);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    CHECK(weighted_sum(weights, values.data()).at == Lanes{}.at);
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace
}  // namespace alea::exact::yahtzee

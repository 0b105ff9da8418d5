#include "core/tally.hpp"

#include "testing/catch.hpp"
#include "validate/estimate.hpp"

namespace alea {
namespace {

TEST_CASE("sums hold 10^15 games of the largest values") {
  constexpr std::int64_t kLargest = (std::int64_t{1} << 38) - 1;
  const Measures measures = {.variables = {{.name = "x", .most = kLargest}}};
  Tally tally(measures.variables);
  tally.add(measures.variables, {{0, kLargest}}, kMostGames / 2);
  Tally other(measures.variables);
  other.add(measures.variables, {{0, kLargest - 2}}, kMostGames / 2);
  tally += other;

  CHECK(tally.games == 1'000'000'000'000'000);
  CHECK(to_decimal(tally.sums[0].values) == "274877906942000000000000000");
  CHECK(to_decimal(tally.sums[0].squares) == "75557863724814811791365000000000000000");
  // A variance of 1 is still found beside a mean of 2.7e11.
  const auto estimate = validate::estimate({}, measures, tally).value_or(validate::Estimate());
  CHECK_THAT(estimate.standard_error * std::sqrt(1e15), Near(1));
}

TEST_CASE("a batch adds up to what its games do one by one") {
  const std::int64_t scale = GENERATE(1, 1 << 20, -3, std::int64_t{1} << 30);
  const std::vector<Variable> variables = {
      {.bins = 5}, {.per = 0}, {.bins = 1}, {.per = 2}, {.bins = 2}};
  Batch batch(variables.size());
  batch.reset(100);
  Tally one_by_one(variables);
  for (std::int64_t game = 0; game < 100; ++game) {
    const Record record = {
        {0, game % 7}, {1, game * scale}, {2, (game % 3) * scale}, {3, game}, {4, game % 3 / 2}};
    for (const auto& [variable, amount] : record) batch.column(variable)[game] = amount;
    one_by_one.add(variables, record, 1);
  }
  Tally together(variables);
  together.add(variables, batch);
  CHECK(together == one_by_one);
  CHECK(together.sums[0].histogram == std::vector<std::uint64_t>{15, 15, 14, 14, 14, 28});
}

}  // namespace
}  // namespace alea

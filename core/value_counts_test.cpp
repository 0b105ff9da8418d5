#include "core/value_counts.hpp"

#include <algorithm>
#include <random>

#include "testing/catch.hpp"

namespace alea {
namespace {

TEST_CASE("a few values are counted exactly") {
  ValueCounts counts(3);
  for (const std::int64_t value : {7, -2, 7, 0}) counts.add(value);
  CHECK(counts.bins() == std::vector<ValueCounts::Bin>{{-2, -2, 1}, {0, 0, 1}, {7, 7, 2}});
}

TEST_CASE("many values stay within the limit, and give the same bins however they are merged") {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): any values will do
  std::vector<std::int64_t> values(20'000);
  std::ranges::generate(
      values, [&] { return static_cast<std::int64_t>(random()) >> (8 + (random() % 40)); });
  ValueCounts whole(500);
  for (const std::int64_t value : values) whole.add(value);
  const std::vector<ValueCounts::Bin> bins = whole.bins();
  CHECK(bins.size() <= 500);
  CHECK(bins.size() > 200);

  std::ranges::sort(values);
  auto value = values.begin();
  for (const ValueCounts::Bin& bin : bins) {
    CHECK(*value >= bin.least);
    value += static_cast<std::ptrdiff_t>(bin.count);
    CHECK(value[-1] <= bin.most);
  }
  std::vector<ValueCounts> parts(40, ValueCounts(500));
  for (std::size_t i = 0; i < values.size(); ++i) parts[i * i / 10'000'000].add(values[i]);
  ValueCounts merged(500);
  for (const ValueCounts& part : parts) merged += part;
  CHECK(merged == whole);
}

}  // namespace
}  // namespace alea

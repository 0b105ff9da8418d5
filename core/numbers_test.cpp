#include "core/numbers.hpp"

#include "testing/catch.hpp"

namespace alea {
namespace {

TEST_CASE("counts are read as people type them") {
  const char* text = GENERATE("100000000", "1e8", "100_000_000", "100M", "100 m", "100,000,000",
                              "0.1B", "100,000k", " +1E8 ", "0100000000");
  CAPTURE(text);
  CHECK(parse_whole(text) == 100'000'000);
}

TEST_CASE("a count loses no digit") {
  CHECK(parse_whole("9223372036854775807") == 9'223'372'036'854'775'807);
  CHECK(parse_whole("1.1M") == 1'100'000);
  CHECK_FALSE(parse_whole("9223372036854775808"));
  CHECK_FALSE(parse_whole("1e18"));
  CHECK_FALSE(parse_whole("1.5"));
}

TEST_CASE("a point before three digits may group thousands, so it is in no whole number") {
  for (const char* text : {"10.000", " +1.000 ", "-250.000", "1.000.000"})
    CHECK_FALSE(parse_whole(text));
  for (const char* text : {"10.0", "10.00", "10.0000", "1.000e1", "0.010k"})
    CHECK(parse_whole(text) == 10);
  CHECK(parse_whole("1000.000") == 1000);
  CHECK(parse_real("10.000") == 10);
}

TEST_CASE("what is ambiguous or no number is refused") {
  const char* text = GENERATE("1,5", "0,500", "1,0000", ",100", "1.000,5", "", "M", "ten", "nan",
                              "inf", "1e999", "0x10", "5 5");
  CAPTURE(text);
  CHECK_FALSE(parse_real(text));
}

}  // namespace
}  // namespace alea

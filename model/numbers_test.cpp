#include "alea/model/numbers.hpp"

#include "alea/testing/catch.hpp"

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

TEST_CASE("what is ambiguous or no number is refused") {
  const char* text = GENERATE("1,5", "0,500", "1,0000", ",100", "1.000,5", "", "M", "ten", "nan",
                              "inf", "1e999", "0x10", "5 5");
  CAPTURE(text);
  CHECK_FALSE(parse_real(text));
}

}  // namespace
}  // namespace alea

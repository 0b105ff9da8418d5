#include "exact/number.hpp"

#include "testing/catch.hpp"

namespace alea::exact {
namespace {

TEST_CASE("a decimal is the fraction that was typed") {
  CHECK(Number::decimal(0.9).fraction() == "9/10");
  CHECK(Number::decimal(-2.5e-7).fraction() == "-1/4000000");
  CHECK(Number::decimal(1e20).fraction() == "100000000000000000000");
  CHECK((Number::decimal(0.1) + Number::decimal(0.2)).value() == 0.3);
}

TEST_CASE("floating point spreads, except through an exact zero") {
  const Number third = Number::whole(1) / 3;
  CHECK((third * 3 - Number::whole(1)).fraction() == "0");
  CHECK_FALSE((third + Number::floating(1)).is_fraction());
  CHECK((Number() * Number::floating(2)).fraction() == "0");
}

TEST_CASE("a fraction that grows too long carries on in floating point") {
  Number power = Number::whole(1);
  for (int i = 0; i < 300; ++i) {
    power = power / 6;
    CHECK(power.fraction().empty() == (i >= 82));
  }
  CHECK_FALSE(power.is_fraction());
  CHECK_THAT(power.value() / std::pow(6.0, -300), Near(1));
}

}  // namespace
}  // namespace alea::exact

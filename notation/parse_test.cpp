#include <rapidcheck.h>

#include "notation/notation.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/readers.hpp"

namespace alea::notation::parse_test {
namespace {

std::string refusal_of(const std::string& text) {
  return testing::refusal([&] { parse(text); });
}
std::string mean_of(const std::string& text) {
  return testing::solved("dice", {"rules.roll='" + text + "'"}).metrics.at("total").fraction;
}

TEST_CASE("notation: an error points at its column, and says what to write") {
  const auto [text, column, cure] = GENERATE(table<std::string, int, std::string>({
      {"", 1, "expected a number"},
      {"2d", 3, "give the faces"},
      {"2d6 +", 6, "expected a number"},
      {"(2d6", 5, "or )"},
      {"2d6)", 4, "closes nothing"},
      {"3d6 2", 5, "expected + - * /"},
      {"4d6d1", 4, "dl1"},
      {"3d6x10", 4, "write *"},
      {"2d6*1.5", 6, "whole numbers"},
      {"(2d20)kh1", 7, "straight after dice"},
      {"1<d6<3", 5, "first comparison"},
      {"d{1,,2}", 5, "between the braces"},
      {"5d6cs", 6, "which faces"},
      {"5d6df1", 4, "after cs"},
      {"max(d6)", 7, "two values"},
      {"d6!!!", 5, "one way only"},
      {"d6r1ro2", 5, "one of them"},
      {"2 × d6 ? 1", 8, "expected"},
      {"d0", 2, "from 1 to 1,000,000"},
      {"d1000001", 2, "from 1 to 1,000,000"},
      {"99999999999999999999", 1, "over 10^15"},
      {"100001d6", 7, "over 100,000 dice"},
      {"(1000d1000)d6", 12, "over 100,000 dice"},
      {"d1000000r<1000000", 1, "over 100,000 dice"},
      {"d1000000*d1000000*d1000000", 18, "over 10^15"},
      {"d6/0", 3, "divide by 0"},
      {"(0-1)d6", 6, "below 0"},
      {"d1!", 1, "never ends"},
      {"3d6r<=6", 2, "never ends"},
      {"1 + d6r<6!!", 5, "never ends"},
      {"d{2,2}!", 1, "never ends"},
      {std::string(101, '(') + "1" + std::string(101, ')'), 101, "nested 100 deep"},
  }));
  CAPTURE(text);
  CHECK_THAT(refusal_of(text), Says("at column " + std::to_string(column) + ":") && Says(cure));
}

TEST_CASE("notation: long text is refused, and the deepest allowed is read") {
  CHECK_THAT(refusal_of(std::string(2001, '1')), Says("the limit is 2,000"));
  CHECK(mean_of(std::string(100, '(') + "d3" + std::string(100, ')')) == "2");
  CHECK(mean_of(std::string(1998, '-') + "d3") == "2");
}

TEST_CASE("notation: other ways of writing a roll mean the same") {
  const auto [one, other] = GENERATE(table<std::string, std::string>({
      {" 4 D6 K H 3 ", "4d6k3"},
      {"4d6dl", "4d6kh3"},
      {"2d20kh", "max(d20, d20)"},
      {"d%", "1d100"},
      {"4dF+8", "4d3"},
      {"2d6\u00a0−\u00a01 ≥ 7", "2d6>7"},
      {"4d6kh3r1", "4d6r<2kh3"},
      {"d6r1r2", "d4+2"},
      {"1+2*3-4/2", "5"},
      {"-7/2", "0-4"},
      {"8-2-1", "5"},
      {"2d6==7", "d6=1"},
      {"0d6+2d6kh5", "2d6"},
      {"min(d6,d6,d6)", "3d6kl1"},
      {"5d6dh1dl1", "5d6kh4kl3"},
      {"4dFcs=-1", "4d3cs1"},
  }));
  CAPTURE(one, other);
  CHECK(mean_of(one) == mean_of(other));
}

TEST_CASE("notation: a sign after ! compares totals if dice follow it, and a minus subtracts") {
  CHECK(parse("d6! > 2d8").operations.back().op == Operator::greater);
  CHECK(parse("d6!-1").operations.back().op == Operator::subtract);
  CHECK(parse("4d6!>=5dl1").operations.back().pool.exploding.least == 5);
}

TEST_CASE("notation: what other tools read another way gets a note") {
  CHECK_THAT(join(parse("10d10>=8").notes), Says("write cs>=8"));
  CHECK_THAT(join(parse("3d6! >= 10").notes), Says("none does"));
  CHECK_THAT(join(parse("d20 != 3").notes), Says("which faces explode"));
  CHECK_THAT(join(parse("2d6r7").notes), Says("matches no face"));
  for (const char* plain :
       {"10d10>=30", "(10d10)>=8", "d20>=8", "2d20kh1>=8", "10d10cs>=8>=3", "3d6+1>=5", "d10!>=9"})
    CHECK(parse(plain).notes.empty());
}

TEST_CASE("notation: a file's name is not taken for a roll") {
  for (const char* roll : {"4d6kh3", "D20", "dF", "d%", "(1d4)d6", "max(d4, d6)", "2d6*1.5", "4d"})
    CHECK(looks_like_notation(roll));
  for (const char* name :
       {"duel", "dice", "2d6.toml", "d20.lua", "matrix", "dfa", "minimal", "./4d6"})
    CHECK_FALSE(looks_like_notation(name));
}

TEST_CASE("notation: any text is read or refused, and never breaks the parser or the solver") {
  CHECK(rc::check([] {
    const auto piece = rc::gen::element<std::string>(
        "d6", "2d4", "d", "3", "0", "1000", "dF", "d{1,-2}", "!", "!!", "kh", "dl2", "r1", "ro<=2",
        "cs>=", "df1", "+", "-", "*", "/", "(", ")", "max(", ",", "<", "=", " ", "\xFF", "≥");
    for (int text = 0; text < 50; ++text) {
      const std::string roll = join(*rc::gen::resize(7, rc::gen::container<Names>(piece)), "");
      RC_LOG() << roll << '\n';
      testing::refusal([&] { testing::read_notation(roll); });
    }
  }));
}

}  // namespace
}  // namespace alea::notation::parse_test

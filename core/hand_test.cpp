#include "core/hand.hpp"

#include "testing/catch.hpp"

namespace alea {
namespace {

TEST_CASE("a hand stays ascending, and equals any hand of the same faces") {
  const Hand hand = {5, 1, 4, 1, 6};
  CHECK(to_string(hand) == "1-1-4-5-6");
  CHECK(hand.only(hand.where([](int face) { return face % 2 == 1; })) == Hand{5, 1, 1});
  CHECK(hand.only({}) == Hand());
}

TEST_CASE("dice past the 64th are kept like any other") {
  Hand hand;
  for (int face = 1; face <= kMostDice; ++face) hand.add(face);
  CHECK(hand.only(hand.where([](int face) { return face == 2 || face > 98; })) == Hand{2, 99, 100});
}

TEST_CASE("every hand has its own number") {
  const auto [dice, sides, full_hands] =
      GENERATE(table<int, int, unsigned>({{5, 6, 252}, {2, 20, 210}, {7, 1, 1}, {12, 2, 13}}));
  const HandIndex index(dice, sides);
  CHECK(index.first(dice + 1) - index.first(dice) == full_hands);
  for (std::uint32_t number = 0; number < index.first(dice + 1); ++number) {
    REQUIRE(index.number(index.hand(number)) == number);
  }
}

}  // namespace
}  // namespace alea

// Raising money and going bankrupt, with chosen dice on the US board.

#include "testing/catch.hpp"
#include "testing/monopoly_fixture.hpp"

namespace alea {
namespace {

using testing::MonopolyFixture;

TEST_CASE("monopoly: a debtor mortgages before it sells a house") {
  MonopolyFixture game("{square=35, cash=10, owns=[5], houses={brown=1}}, {owns='dark-blue'}");
  game.turn({1, 3});
  CHECK(game.mortgaged(5));
  CHECK(game.levels({1, 3}) == std::vector{1, 1});
  CHECK(game.cash(1) == 10);
  CHECK(game.cash(2) == 1600);
}

TEST_CASE("monopoly: a debtor sells houses evenly, at half their cost") {
  MonopolyFixture game("{square=35, cash=0, houses={orange=3}}, {houses={dark-blue=1}}");
  game.turn({1, 3});
  const std::vector<int> levels = game.levels({16, 18, 19});
  CHECK(std::ranges::is_permutation(levels, std::vector{1, 2, 2}));
  CHECK(game.cash(1) == 0);
  CHECK(game.at().houses == 32 - 5 - 2);
}

TEST_CASE("monopoly: nobody is bankrupt while selling and mortgaging would meet the debt") {
  // Its hotels sell for 250 and its deeds mortgage for 60; the rent is 600.
  const int cash = GENERATE(289, 290);
  MonopolyFixture game(fmt::format(
      "{{square=35, cash={}, houses={{brown=5}}}}, {{houses={{dark-blue=2}}}}, {{}}", cash));
  game.turn({1, 3});
  CHECK(game.plays(1) == (cash == 290));
  CHECK(game.levels({1, 3}) == std::vector{0, 0});
  CHECK(game.at().hotels == 12);
  CHECK(game.owner(1) == (cash == 290 ? 1 : 2));
  CHECK(game.mortgaged(1) == (cash == 290));
  CHECK(game.cash(2) == 1500 + (cash == 290 ? 600 : 289 + 250));
}

TEST_CASE("monopoly: with too few houses to break up a hotel, its whole colour comes down") {
  MonopolyFixture game("{square=1, cash=199, houses={orange=5}}, {houses={brown=1}}",
                       {"rules.houses=4"});
  game.turn({1, 2});
  CHECK(game.levels({16, 18, 19}) == std::vector{0, 1, 1});
  CHECK(game.cash(1) == 199 + (13 * 50) - 200);
  CHECK(game.at().houses == 0);
  CHECK(game.at().hotels == 12);
}

TEST_CASE("monopoly: bankruptcy on a double is recorded, and ends the turn") {
  MonopolyFixture game("{square=35, cash=10}, {owns=[39]}, {}");
  game.turn({2, 2});
  CHECK_FALSE(game.plays(1));
  CHECK(game.cash(2) == 1510);
  game.turn({1, 2});
  game.turn({1, 2});
  CHECK(game.next() == 2);

  const Names two = {"players=passive",
                     testing::seats_setting("{square=35, cash=10}, {owns=[39]}")};
  CHECK(testing::traced("monopoly", two, {2, 2}).values[monopoly::Counts::kWinner] == 2);
}

TEST_CASE("monopoly: an heir gets cards and deeds, pays the interest, and may lift at once") {
  const std::string debtor = "{square=35, cash=5, jail_cards=1, mortgaged=[5, 12]}";
  MonopolyFixture poor(debtor + ", {cash=20, owns=[39]}, {}");
  poor.turn({1, 3});
  CHECK(poor.owner(5) == 2);
  CHECK(poor.mortgaged(5));
  CHECK(poor.cash(2) == 25 - 10 - 8);
  CHECK(poor.seat(2).all_jail_cards() == 1);

  MonopolyFixture rich(debtor + ", {owns=[39]}, {}");
  rich.turn({1, 3});
  CHECK_FALSE(rich.mortgaged(5));
  CHECK(rich.cash(2) == 1505 - 110 - 83);
}

TEST_CASE("monopoly: an heir that cannot pay the interest is bankrupt too, unless it has won") {
  const std::string seats = "{square=14, cash=0, mortgaged=[39]}, {cash=0, mortgaged=[37]}";
  MonopolyFixture three(seats + ", {}");
  three.turn({1, 2, 12});
  CHECK_FALSE(three.plays(1));
  CHECK_FALSE(three.plays(2));
  CHECK(three.cash(3) == 1500);
  CHECK(three.over());

  MonopolyFixture two(seats);
  two.turn({1, 2, 12});
  CHECK(two.plays(1));
  CHECK(two.over());
}

TEST_CASE("monopoly: the bank auctions a bankrupt's deeds free of mortgages, and takes its cards") {
  const bool auctions = GENERATE(true, false);
  MonopolyFixture game(
      "{square=1, cash=0, jail_cards=2, mortgaged=[39]}, {}, {}",
      {"players=[passive,passive,balanced]", fmt::format("rules.auctions={}", auctions)});
  game.turn({1, 2});
  CHECK_FALSE(game.plays(1));
  CHECK(game.owner(39) == (auctions ? 3 : 0));
  CHECK_FALSE(game.mortgaged(39));
  CHECK(game.deck(monopoly::kChance).size() == 16);
  CHECK(game.deck(monopoly::kChest).size() == 16);
}

TEST_CASE("monopoly: the first set is one that is completed while the game goes on") {
  const auto any_set = [](const std::string& seats, const std::vector<int>& faces) {
    const Names settings = {"players=passive", "rules.max_rounds=1", testing::seats_setting(seats)};
    return testing::traced("monopoly", settings, faces).values[monopoly::Counts::kAnySet];
  };
  const std::string half = "{square=35, cash=0, mortgaged=[1]}, {owns=[3, 39], square=10}";
  const std::string whole = "{square=35, cash=0, mortgaged=[1, 3]}, {owns=[39], square=10}";
  CHECK(any_set(half + ", {square=10}", {1, 3, 1, 2, 1, 2}) == 1);
  CHECK(any_set(whole + ", {square=10}", {1, 3, 1, 2, 1, 2}) == 0);
  CHECK(any_set(half, {1, 3}) == 0);
}

TEST_CASE("monopoly: a mortgage is lifted at 110%, rounded up") {
  const int cash = GENERATE(82, 83);
  MonopolyFixture game(fmt::format("{{square=7, cash={}, mortgaged=[12]}}, {{}}", cash));
  game.turn({1, 2});
  CHECK(game.mortgaged(12) == (cash == 82));
  CHECK(game.cash(1) == (cash == 82 ? 82 : 0));
}

}  // namespace
}  // namespace alea

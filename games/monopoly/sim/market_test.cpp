// Buying, auctions, building and trades, with chosen dice on the US board.

#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "testing/monopoly_fixture.hpp"

namespace alea {
namespace {

using testing::MonopolyFixture;

// Seat 1 is balanced and has this estate. Its turn takes it to Just Visiting.
MonopolyFixture after_a_quiet_turn(const std::string& own, const std::string& rivals,
                                   Names settings = {}) {
  settings.insert(settings.begin(), "players=balanced");
  return {fmt::format("{{square=7, {}}}, {}", own, rivals), settings, {1, 2}};
}

TEST_CASE("monopoly: a property is bought at its price, or else auctioned") {
  const auto sale = [](const std::string& seats, Names settings = {}) {
    settings.insert(settings.begin(), "players=balanced");
    const MonopolyFixture game(seats, settings, {2, 3});
    const int owner = game.owner(5);
    return std::pair(owner, owner == 0 ? 0 : game.cash(owner));
  };
  using Sale = std::pair<int, Money>;
  CHECK(sale("{cash=300}, {}, {}") == Sale(1, 100));
  // Each bids the price, as far as its cash above the reserve of 100 goes.
  CHECK(sale("{cash=150}, {cash=220}, {cash=1000}") == Sale(3, 1000 - 121));
  CHECK(sale("{cash=299}, {cash=0}, {cash=0}") == Sale(1, 298));
  CHECK(sale("{cash=0}, {cash=1000}, {cash=1000}") == Sale(2, 800));
  CHECK(sale("{cash=100}, {cash=100}") == Sale(0, 0));
  CHECK(sale("{cash=150}, {}", {"rules.auctions=false"}) == Sale(0, 0));
  CHECK(sale("{}, {}", {"strategies.balanced.colours=[red,utility]"}) == Sale(0, 0));
}

TEST_CASE("monopoly: nobody buys or bids beyond what it could raise") {
  const std::string script = testing::script_setting(
      "script", "function buy(s) return true end function bid(s) return 1e6 end");
  const MonopolyFixture bought("{cash=0, owns=[39]}, {cash=0}", {"players=script", script}, {2, 3});
  CHECK(bought.owner(5) == 1);
  CHECK(bought.mortgaged(39));

  const MonopolyFixture outbid("{cash=150}, {cash=170}", {"players=script", script}, {2, 3});
  CHECK(outbid.owner(5) == 2);
  CHECK(outbid.cash(2) == 170 - 151);
}

TEST_CASE("monopoly: building is even, and stops at the reserve or at build_to") {
  const MonopolyFixture some = after_a_quiet_turn("cash=599, owns='orange'", "{}");
  CHECK(std::ranges::is_permutation(some.levels({16, 18, 19}), std::vector{1, 1, 2}));
  CHECK(some.cash(1) == 199);

  const MonopolyFixture all = after_a_quiet_turn("cash=5000, owns='orange'", "{}");
  CHECK(all.levels({16, 18, 19}) == std::vector{5, 5, 5});
  CHECK(all.cash(1) == 3500);
  CHECK(std::pair(all.at().houses, all.at().hotels) == std::pair(32, 9));

  const MonopolyFixture hoarder =
      after_a_quiet_turn("cash=5000, owns='orange'", "{}", {"players=hoarder"});
  CHECK(hoarder.levels({16, 18, 19}) == std::vector{4, 4, 4});
}

TEST_CASE("monopoly: an expert mortgages its other deeds to build, but only for a whole house") {
  const Names expert = {"players=expert", "strategies.expert={ reserve = 0, mortgage_to = 3 }"};
  const MonopolyFixture builds =
      after_a_quiet_turn("cash=50, owns=['orange', 5, 15]", "{}", expert);
  CHECK(std::ranges::is_permutation(builds.levels({16, 18, 19}), std::vector{0, 1, 1}));
  CHECK((builds.mortgaged(5) && builds.mortgaged(15) && builds.cash(1) == 50));

  CHECK(!after_a_quiet_turn("cash=10, owns=['orange', 12]", "{}", expert).mortgaged(12));
}

TEST_CASE("monopoly: an expert beats three of any other strategy, and finishes its games",
          "[heavy]") {
  const auto wins_against = [](const std::string& others) {
    return testing::json_of(
               {"compare", "monopoly", "--games", "4000", "--seed", "1", "--set",
                "players=" + others, "--set",
                "compare=[expert, passive]"})["results"][0]["metrics"]["win[candidate]"]["low"]
        .get<double>();
  };
  CHECK(wins_against("balanced") > 0.38);
  for (const char* others : {"bold", "cautious", "hoarder"}) CHECK(wins_against(others) > 0.3);
  CHECK(wins_against("expert") > 0.24);
}

TEST_CASE("monopoly: nothing is built on railroads, utilities or part of a colour") {
  const std::string always = testing::script_setting("script", "function build(s) return true end");
  const MonopolyFixture game = after_a_quiet_turn("cash=9000, owns=['railroad', 'utility', 16, 18]",
                                                  "{}", {"players=script", always});
  CHECK(game.at().built() == 0);
  CHECK(game.cash(1) == 9000);
}

TEST_CASE("monopoly: a colour is built on only when it is free of mortgages") {
  const MonopolyFixture poor = after_a_quiet_turn("cash=209, owns='orange', mortgaged=19", "{}");
  CHECK(poor.at().built() == 0);
  const MonopolyFixture rich = after_a_quiet_turn("cash=310, owns='orange', mortgaged=19", "{}");
  CHECK(monopoly::size_of(rich.at().built()) == 1);
  CHECK(rich.cash(1) == 100);
}

TEST_CASE("monopoly: building stops when the bank runs out, and a hotel needs its four houses") {
  const std::string own = "cash=5000, owns='orange'";
  CHECK(std::ranges::is_permutation(
      after_a_quiet_turn(own, "{}", {"rules.houses=11"}).levels({16, 18, 19}),
      std::vector{3, 4, 4}));
  CHECK(std::ranges::is_permutation(
      after_a_quiet_turn(own, "{}", {"rules.hotels=1"}).levels({16, 18, 19}),
      std::vector{4, 4, 5}));
}

TEST_CASE("monopoly: the last house is auctioned when a rival wants it too") {
  // Each bids up to twice the cost of its own house.
  const MonopolyFixture game =
      after_a_quiet_turn("owns='brown'", "{owns='red'}", {"rules.houses=1"});
  CHECK(game.levels({1, 3}) == std::vector{0, 0});
  CHECK(game.at().houses == 0);
  CHECK(game.cash(2) == 1500 - 150);

  const MonopolyFixture close =
      after_a_quiet_turn("owns='pink'", "{owns='red'}", {"rules.houses=1"});
  CHECK(close.cash(2) == 1500 - 201);
}

TEST_CASE("monopoly: a trade completes a colour, and splits its gain by bargaining power") {
  const auto price = [](double power) {
    const MonopolyFixture game =
        after_a_quiet_turn("cash=9000, owns=[16, 18]", "{cash=0, owns=[19]}",
                           {"players=[mine,balanced]", "strategies.mine.kind=balanced",
                            fmt::format("strategies.mine.power={}", power), "rules.houses=0"});
    CHECK(game.owner(19) == 1);
    CHECK(game.cash(1) + game.cash(2) == 9000);
    return static_cast<double>(game.cash(2));
  };
  // With no power it pays all that the street is worth to it. The seller asks the price, and half
  // of the rest, for the harm that the set will do it.
  const double whole = price(0);
  const double least = 200 + ((whole - 200) / 2);
  CHECK(whole > 400);
  CHECK_THAT(price(0.5), Near((whole + least) / 2, 1));
  CHECK_THAT(price(1), Near(whole - ((whole - least) * 2 / 3), 1));
}

TEST_CASE("monopoly: two seats swap to complete a colour each") {
  const MonopolyFixture game =
      after_a_quiet_turn("cash=600, owns=[16, 18, 11]", "{owns=[19, 13, 14]}", {"rules.houses=0"});
  CHECK(game.owner(19) == 1);
  CHECK(game.owner(11) == 2);
  CHECK(game.cash(1) + game.cash(2) == 2100);
}

TEST_CASE("monopoly: a trade needs the rule, both sides' consent, and the cash") {
  const auto traded = [](int cash, const Names& settings) {
    const std::string own = fmt::format("cash={}, owns=[16, 18]", cash);
    return after_a_quiet_turn(own, "{owns=[19]}", settings).owner(19) == 1;
  };
  CHECK(traded(5000, {}));
  CHECK_FALSE(traded(300, {}));
  CHECK_FALSE(traded(5000, {"rules.trading=false"}));
  CHECK_FALSE(traded(5000, {"players=[balanced,passive]"}));
  CHECK_FALSE(
      traded(5000, {"players=[balanced,script]",
                    testing::script_setting("script", "function trade(s) return false end")}));
}

TEST_CASE("monopoly: a mortgaged deed that is traded costs its new owner the interest") {
  const MonopolyFixture game = after_a_quiet_turn("cash=5000, owns=[16, 18]",
                                                  "{cash=0, mortgaged=[19]}", {"rules.houses=0"});
  CHECK(game.owner(19) == 1);
  CHECK_FALSE(game.mortgaged(19));
  CHECK(game.cash(1) + game.cash(2) == 5000 - 110);
}

}  // namespace
}  // namespace alea

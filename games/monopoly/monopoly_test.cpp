// Positions, boards and scripts as users write them.

#include "testing/catch.hpp"
#include "testing/monopoly_fixture.hpp"

namespace alea {
namespace {

using testing::seats_setting;

std::string refusal_of_game(const Names& settings) {
  return testing::refusal([&] {
    Scenario scenario = testing::scenario_of("monopoly", settings);
    testing::played(scenario, 20);
  });
}

TEST_CASE("monopoly: a position names properties by number, colour or the start of a name") {
  const testing::MonopolyFixture game(
      "{square='free parking', owns=[5, 'b&o', 'St James'], houses={Boardwalk='hotel', "
      "dark_blue=4}}, {mortgaged='Utility'}, {}");
  CHECK(game.square(1) == 20);
  CHECK(std::vector{game.owner(5), game.owner(25), game.owner(16)} == std::vector{1, 1, 1});
  CHECK(game.levels({37, 39}) == std::vector{4, 5});
  CHECK(std::pair(game.at().houses, game.at().hotels) == std::pair(28, 11));
  CHECK((game.owner(28) == 2 && game.mortgaged(28)));
  CHECK(game.plays(3));
  CHECK_FALSE(game.plays(4));
}

TEST_CASE("monopoly: a key of one seat of a position can be set") {
  const testing::MonopolyFixture game(
      "{cash=5}, {cash=6}",
      {"rules.position.seats[2].cash=70", "rules.position.seats[3].square=jail"});
  CHECK(std::pair(game.cash(1), game.cash(2)) == std::pair<Money, Money>(5, 70));
  CHECK(game.square(3) == 40);
}

TEST_CASE("monopoly: a position that no game could reach is refused with its cure") {
  const auto [seats, cure] = GENERATE(table<std::string, std::string>({
      {"{owns=5}, {owns='Reading'}", "give it to one seat"},
      {"{owns=4}, {}", "nobody can own"},
      {"{owns='Pennsylvania'}, {}", "could be Pennsylvania Railroad or Pennsylvania Avenue"},
      {"{owns='Bordwalk'}, {}", "Boardwalk"},
      {"{square=41}, {}", "from 0 to 40"},
      {"{square='Chance'}, {}", "3 squares are called"},
      {"{square=30}, {}", "no token rests"},
      {"{tries=1}, {}", "In Jail"},
      {"{jail_cards=2}, {jail_cards=1}", "give fewer"},
      {"{houses={railroad=1}}, {}", "only streets take houses"},
      {"{houses={Boardwalk=1}}, {}", "need all of 'dark-blue'"},
      {"{houses={red=1, Illinois=3}}, {}", "spread them evenly"},
      {"{houses={Illinois=1}, owns='red', mortgaged=21}, {}", "free of mortgages"},
      {"{houses={red=4, pink=4}}, {houses={green=3}}", "more houses than the bank has"},
      {"{money=5}, {}", "money"},
  }));
  CHECK_THAT(refusal_of_game({seats_setting(seats)}), Says(cure));
}

TEST_CASE("monopoly: a position and the other keys must agree") {
  CHECK_THAT(refusal_of_game({seats_setting("{}, {}"), "seats=3"}),
             Says("the position has 2 seats"));
  CHECK_THAT(refusal_of_game({seats_setting("{}, {}"), "rules.position.next=3"}),
             Says("from 1 to 2"));
  CHECK_THAT(refusal_of_game({seats_setting("{}, {}"), "rules.position.pot=9"}),
             Says("jackpot = true"));
}

TEST_CASE("monopoly: a board that lacks its money is refused at the square") {
  const auto [square, cure] = GENERATE(table<std::string, std::string>({
      {"{name='A'}", "needs a 'price' for 'A'"},
      {"{name='A', price=9, house_cost=5, rent=[1,2,3,4,5,6]}", "needs a 'colour'"},
      {"{name='A', price=9, house_cost=5, colour='red', rent=[1,2]}", "give 6"},
      {"{name='A', type='tax'}", "tax = 200"},
      {"{name='A', type='railroad', price=9, rent=1, mortgage=10}", "lower it"},
      {"{name='A', type='go'}", "and no other"},
  }));
  const testing::Scratch folder;
  const std::string board = folder.write(
      "b.toml",
      fmt::format("squares = [{{name='Go', type='go'}}, {{name='J', type='jail'}},\n{}]", square));
  CHECK_THAT(refusal_of_game({"rules.board=" + board}), Says("b.toml:2:") && Says(cure));
}

TEST_CASE("monopoly: a script that gives the usual answers plays as `balanced` does") {
  const std::string answer = GENERATE("nil", "s.usual");
  std::string source;
  for (const char* name : {"buy", "bid", "build", "lift", "trade", "leave_jail"}) {
    source += fmt::format("function {}(s) return {} end\n", name, answer);
  }
  Scenario scripted = testing::scenario_of(
      "monopoly", {"players=script", testing::script_setting("script", source)});
  Scenario balanced = testing::scenario_of("monopoly");
  CHECK(testing::played(scripted, 300) == testing::played(balanced, 300));
}

TEST_CASE("monopoly: a script is told the position") {
  const std::string source = R"(function buy(s)
    assert(s.property == "Tennessee Avenue" and s.colour == "orange" and s.price == 180)
    assert(s.size == 3 and s.held == 1 and s.rival_held == 1 and s.houses == 0)
    assert(s.seat == 1 and s.round == 1 and s.players == 3 and s.cash == 700 and s.usual)
    assert(#s.owns == 3 and s.owns["Baltic Avenue"] and s.sets[1] == "brown" and s.rival_sets.red)
    assert(s.rival_houses == 6 and s.bank_houses == 26 and s.unsold == 21 and s.jail_cards == 1)
    return false
  end)";
  const testing::MonopolyFixture game(
      "{cash=700, square=15, jail_cards=1, owns=['brown', 16]}, {owns=19}, {houses={red=2}}",
      {"players=[script,passive,passive]", "rules.auctions=false",
       testing::script_setting("script", source)},
      {1, 2});
  CHECK(game.owner(18) == 0);
}

TEST_CASE("monopoly: a script's wrong answer is refused with what to return") {
  const auto refused = [](const std::string& source) {
    return refusal_of_game({"players=script", testing::script_setting("script", source)});
  };
  CHECK_THAT(refused("function buy(s) end function leavejail(s) end"), Says("mean leave_jail(s)"));
  CHECK_THAT(refused("function buy(s) return 1 end"), Says("return true, false, or nil"));
  CHECK_THAT(refused("function buy(s) return false end function bid(s) return -1 end"),
             Says("0 to pass"));
}

}  // namespace
}  // namespace alea

// Moving, jail, rents and cards, with chosen dice on the US board.

#include "testing/catch.hpp"
#include "testing/monopoly_fixture.hpp"

namespace alea {
namespace {

using testing::MonopolyFixture;

constexpr int kInJail = 40;

// Places in the fresh decks.
constexpr int kToGo = 1;
constexpr int kToRailroad = 6;
constexpr int kToUtility = 8;
constexpr int kBackThree = 9;
constexpr int kChanceJail = 10;
constexpr int kChanceJailCard = 11;
constexpr int kChairman = 15;
constexpr int kBankError = 4;
constexpr int kBirthday = 12;
constexpr int kDoctor = 13;
constexpr int kRepairs = 16;

// What seat 1 pays seat 2, who has this estate, after rolling these faces from this square.
Money rent_for(const std::string& estate, int from, const std::vector<int>& faces,
               const Names& settings = {}) {
  MonopolyFixture game(fmt::format("{{cash=5000, square={}}}, {{cash=0, {}}}", from, estate),
                       settings);
  game.turn(faces);
  CHECK(game.cash(1) + game.cash(2) == 5000);
  return game.cash(2);
}

TEST_CASE("monopoly: the salary is paid on passing or reaching Go, and twice by the house rule") {
  const auto cash_after = [](const std::vector<int>& faces, const Names& settings) {
    MonopolyFixture game("{square=35}, {}", settings);
    game.turn(faces);
    return game.cash(1);
  };
  CHECK(cash_after({1, 3}, {}) == 1500);
  CHECK(cash_after({2, 3}, {}) == 1700);
  CHECK(cash_after({2, 4}, {}) == 1700);
  CHECK(cash_after({2, 3}, {"rules.double_salary=true"}) == 1900);
  CHECK(cash_after({2, 4}, {"rules.double_salary=true"}) == 1700);
  CHECK(cash_after({2, 4}, {"rules.salary=7", "rules.starting_cash=100"}) == 107);
}

TEST_CASE("monopoly: a street's rent doubles in a bare set, and follows its buildings") {
  CHECK(rent_for("owns=[19]", 16, {1, 2}) == 16);
  CHECK(rent_for("owns=[18, 19]", 16, {1, 2}) == 16);
  CHECK(rent_for("owns='orange'", 16, {1, 2}) == 32);
  CHECK(rent_for("owns='orange', mortgaged=18", 16, {1, 2}) == 32);
  CHECK(rent_for("owns='orange', mortgaged=19", 16, {1, 2}) == 0);
  CHECK(rent_for("owns='orange', houses={18=1}", 16, {1, 2}) == 32);
  CHECK(rent_for("houses={orange=1}", 16, {1, 2}) == 80);
  CHECK(rent_for("houses={orange=4}", 16, {1, 2}) == 800);
  CHECK(rent_for("houses={orange='hotel'}", 16, {1, 2}) == 1000);
}

TEST_CASE("monopoly: railroads and utilities charge by how many are held") {
  CHECK(rent_for("owns=[15]", 12, {1, 2}) == 25);
  CHECK(rent_for("owns=[15], mortgaged=[5]", 12, {1, 2}) == 50);
  CHECK(rent_for("owns=[5, 15, 25]", 12, {1, 2}) == 100);
  CHECK(rent_for("owns='railroad'", 12, {1, 2}) == 200);
  CHECK(rent_for("owns=[12]", 5, {3, 4}) == 4 * 7);
  CHECK(rent_for("owns='utility'", 1, {5, 6}) == 10 * 11);
}

TEST_CASE("monopoly: cards set the rent at the nearest railroad and utility") {
  CHECK(rent_for("owns=[5, 15]", 4, {1, 2, kToRailroad}) == 2 * 50);
  CHECK(rent_for("owns=[12]", 4, {1, 2, kToUtility, 6, 5}) == 10 * 11);
  CHECK(rent_for("mortgaged=[12]", 4, {1, 2, kToUtility}) == 0);
}

TEST_CASE("monopoly: an owner in jail collects rent, unless the house rule stops it") {
  const std::string jailed = "owns=[19], square='In Jail'";
  CHECK(rent_for(jailed, 16, {1, 2}) == 16);
  CHECK(rent_for(jailed, 16, {1, 2}, {"rules.rent_in_jail=false"}) == 0);
  CHECK(rent_for("owns=[19], square=10", 16, {1, 2}, {"rules.rent_in_jail=false"}) == 16);
}

TEST_CASE("monopoly: doubles roll again, and the third goes to jail unmoved") {
  MonopolyFixture game("{square=6}, {owns=[26]}");
  game.turn({2, 2, 5, 5, 3, 3});
  CHECK(game.square(1) == kInJail);
  CHECK(game.cash(1) == 1500);
  CHECK(game.next() == 2);
}

TEST_CASE("monopoly: being jailed on a double ends the turn, with no salary") {
  const auto [from, faces] =
      GENERATE(table<int, std::vector<int>>({{26, {2, 2}}, {32, {2, 2, kChanceJail}}}));
  MonopolyFixture game(fmt::format("{{square={}}}, {{}}", from));
  game.turn(faces);
  CHECK(game.square(1) == kInJail);
  CHECK(game.cash(1) == 1500);
}

TEST_CASE(
    "monopoly: the double that frees a token does not roll again, and one after a fine does") {
  MonopolyFixture stays("{square=40}, {}", {"strategies.passive.jail_early=stay"});
  stays.turn({2, 2});
  CHECK(stays.square(1) == 14);
  CHECK(stays.cash(1) == 1500);

  MonopolyFixture leaves("{square=40}, {}");
  leaves.turn({2, 2, 1, 4});
  CHECK(leaves.square(1) == 19);
  CHECK(leaves.cash(1) == 1450);
}

TEST_CASE("monopoly: the third failure in jail pays and moves by that roll") {
  MonopolyFixture game("{square=40}, {square=10}", {"strategies.passive.jail_early=stay"});
  for (int tries = 1; tries <= 2; ++tries) {
    game.turn({1, 2});
    CHECK(game.square(1) == kInJail);
    CHECK(game.seat(1).tries == tries);
    game.turn({1, 2});
  }
  game.turn({1, 4});
  CHECK(game.square(1) == 15);
  CHECK(game.cash(1) == 1450);
  CHECK(game.seat(1).tries == 0);
}

TEST_CASE("monopoly: a seat that cannot pay the third failure's fine is bankrupt where it sits") {
  MonopolyFixture game("{square=40, tries=2, cash=49}, {owns=[15]}, {}");
  game.turn({1, 4});
  CHECK_FALSE(game.plays(1));
  CHECK(game.cash(2) == 1500);
}

TEST_CASE("monopoly: a jail card is out of its deck from when it is drawn until it is used") {
  MonopolyFixture game("{square=19}, {square=10}");
  game.turn({1, 2, kChanceJailCard});
  CHECK(game.seat(1).all_jail_cards() == 1);
  CHECK(game.deck(monopoly::kChance).size() == 15);
  game.turn({1, 2});
  game.turn({3, 5});
  game.turn({1, 2});
  game.turn({1, 2});
  CHECK(game.square(1) == 13);
  CHECK(game.cash(1) == 1500);
  CHECK(game.seat(1).all_jail_cards() == 0);
  CHECK(game.deck(monopoly::kChance).size() == 16);
}

TEST_CASE("monopoly: a deck shows every card once, and then repeats that order") {
  sim::monopoly::Deck deck(std::vector<Card>(5), 0);
  std::vector<int> drawn;
  for (const int place : {3, 0, 2, 1, 0, 0, 0, 0, 0, 0}) drawn.push_back(deck.draw(place));
  CHECK(drawn == std::vector{3, 0, 4, 2, 1, 3, 0, 4, 2, 1});

  deck.withhold_last();
  CHECK(deck.draw(0) == 3);
  deck.take_back_jail_card();
  drawn.clear();
  for (int draws = 0; draws < 5; ++draws) drawn.push_back(deck.draw(0));
  CHECK(drawn == std::vector{0, 4, 2, 3, 1});
}

TEST_CASE("monopoly: a drawn card does not come up next, unless cards are replaced") {
  const bool replaced = GENERATE(false, true);
  MonopolyFixture game("{square=14}, {square=14}",
                       {fmt::format("rules.replace_cards={}", replaced)});
  game.turn({1, 2, kBankError});
  game.turn({1, 2, kBankError});
  CHECK(game.cash(1) == 1700);
  CHECK(game.cash(2) == (replaced ? 1700 : 1550));
}

TEST_CASE("monopoly: a card that moves the token onto a card square draws again") {
  MonopolyFixture game("{square=33}, {}");
  game.turn({1, 2, kBackThree, kToGo});
  CHECK(game.square(1) == 0);
  CHECK(game.cash(1) == 1700);
}

TEST_CASE("monopoly: cards charge for buildings, and settle with each player") {
  MonopolyFixture repairs("{square=14, houses={brown=5, pink=2}}, {}");
  repairs.turn({1, 2, kRepairs});
  CHECK(repairs.cash(1) == 1500 - (2 * 115) - (6 * 40));

  MonopolyFixture birthday("{square=14}, {cash=3}, {}");
  birthday.turn({1, 2, kBirthday});
  CHECK(birthday.cash(1) == 1513);
  CHECK_FALSE(birthday.plays(2));
  CHECK(birthday.cash(3) == 1490);

  MonopolyFixture chairman("{square=4, cash=70}, {}, {}, {}");
  chairman.turn({1, 2, kChairman});
  CHECK_FALSE(chairman.plays(1));
  CHECK(std::vector{chairman.cash(2), chairman.cash(3), chairman.cash(4)} ==
        std::vector<Money>{1550, 1520, 1500});
}

TEST_CASE("monopoly: taxes and fines go to Free Parking only under the jackpot") {
  const bool jackpot = GENERATE(false, true);
  MonopolyFixture game("{square=1}, {square=14}, {square=40}",
                       {fmt::format("rules.jackpot={}", jackpot), "rules.jackpot_seed=500"});
  game.turn({1, 2});
  game.turn({1, 2, kDoctor});
  game.turn({4, 6});
  CHECK(game.cash(1) == 1300);
  CHECK(game.cash(2) == 1450);
  CHECK(game.cash(3) == 1450 + (jackpot ? 500 + 200 + 50 + 50 : 0));
  CHECK(game.at().pot == (jackpot ? 500 : 0));
}

TEST_CASE("monopoly: the jackpot gets the cash of a seat that a tax bankrupts") {
  const MonopolyFixture game("{square=1, cash=30}, {}, {}", {"rules.jackpot=true"}, {1, 2});
  CHECK(game.at().pot == 30);
}

TEST_CASE("monopoly: a game that reaches its last round is unfinished, and nobody wins it") {
  const Names settings = {"rules.max_rounds=1", "rules.position.next=2", "players=passive",
                          testing::seats_setting("{cash=1}, {}")};
  const sim::Trace trace = testing::traced("monopoly", settings, {1, 2, 1, 2});
  CHECK(trace.values[monopoly::Counts::kWinner] == 0);
  CHECK(trace.values[monopoly::Counts::kTurns] == 2);
  CHECK_THAT(trace.lines.front(), Says("seat 2"));
  CHECK_THAT(trace.lines.back(), Says("unfinished"));
}

}  // namespace
}  // namespace alea

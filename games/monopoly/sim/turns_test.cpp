// What must hold after every turn of any game.

#include <rapidcheck.h>

#include <set>

#include "games/monopoly/trades.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/monopoly_fixture.hpp"

namespace alea::sim::monopoly {
namespace {

struct IdleSink : QuietSink {
  static void add(int /*variable*/, std::int64_t /*amount*/) {}
};

Money all_money(const Table& table) {
  Money sum = table.bank + table.at.pot;
  for (const Seat& seat : table.at.seats) sum += seat.cash;
  return sum;
}

DeedSet deeds_where(const Table& table, const auto& holds) {
  DeedSet set = 0;
  for (int deed = 0; deed < table.deeds.size(); ++deed) set |= holds(deed) ? only(deed) : 0;
  return set;
}

void check_buildings(const Table& table, const Position& start) {
  const auto stock = [&](const Position& at) {
    std::pair all(at.houses, at.hotels);
    for (const int level : at.level)
      (level == kHotel ? all.second : all.first) += level == kHotel ? 1 : level;
    return all;
  };
  const Position& at = table.at;
  RC_ASSERT(at.houses >= 0 && at.hotels >= 0 && stock(at) == stock(start));
  for (const int street :
       Members(deeds_where(table, [&](int deed) { return at.level[deed] != 0; }))) {
    RC_ASSERT(table.deed(street).type == SquareType::street && at.owner[street] != kBank);
    for (const int peer : Members(table.deed(street).peers)) {
      RC_ASSERT(at.owner[peer] == at.owner[street] && !has(at.mortgaged, peer));
      RC_ASSERT(std::abs(at.level[peer] - at.level[street]) <= 1);
    }
  }
}

void check_cards(const Table& table) {
  if (table.game.replace_cards) return;
  for (const int deck : {kChance, kChest}) {
    int cards = table.decks[deck].size();
    for (const Seat& seat : table.at.seats) cards += seat.jail_cards[deck];
    RC_ASSERT(cards == std::ssize(cards_of(table.deeds.board, deck)));
  }
}

void check_seats(const Table& table, std::uint64_t playing_before) {
  const Position& at = table.at;
  RC_ASSERT(at.playing != 0 && (at.playing & ~playing_before) == 0);
  RC_ASSERT(table.decided() || table.plays(at.mover));
  for (int number = 0; number < table.game.seats(); ++number) {
    const Seat& seat = at.seats[number];
    RC_ASSERT(seat.cash >= 0);
    RC_ASSERT(seat.deeds == deeds_where(table, [&](int deed) { return at.owner[deed] == number; }));
    RC_ASSERT(table.plays(number) ||
              (seat.cash == 0 && seat.deeds == 0 && seat.all_jail_cards() == 0));
  }
  RC_ASSERT(
      (at.mortgaged & deeds_where(table, [&](int deed) { return at.owner[deed] == kBank; })) == 0U);
}

// The game keeps rents, sets and thresholds up to date as it goes, and must get what a fresh look
// does.
void check_deed_afresh(const Table& table, int number) {
  const Position& at = table.at;
  const Deed& deed = table.deed(number);
  std::set<int> owners;
  int held = 0;
  int lowest = kHotel;
  int highest = 0;
  for (const int peer : Members(deed.peers)) {
    owners.insert(at.owner[peer]);
    held += int{at.owner[peer] == at.owner[number]};
    lowest = std::min<int>(lowest, at.level[peer]);
    highest = std::max<int>(highest, at.level[peer]);
  }
  const bool is_street = deed.type == SquareType::street;
  const int level = int{at.level[number]};
  RC_ASSERT(has(at.lowest, number) == (level == lowest) &&
            has(at.highest, number) == (level == highest));
  RC_ASSERT(has(at.split, number) == (is_street && owners.size() == 2 && !owners.contains(kBank)));
  if (at.owner[number] == kBank) return;
  const bool in_a_set = is_street && owners.size() == 1;
  RC_ASSERT(has(at.seats[at.owner[number]].in_sets, number) == in_a_set);
  Money rent = deed.rents[is_street ? level : held - 1];
  if (in_a_set && level == 0) rent *= 2;
  RC_ASSERT(table.rent_of(number, 5) == (deed.type == SquareType::utility ? 5 * rent : rent));
}

void check_thresholds_afresh(const Table& table) {
  for (const int seat : Members(table.at.playing)) {
    const Money cash = table.at.seats[seat].cash;
    Threshold unused;
    if (cash < table.thresholds.to_spend[seat]) {
      RC_ASSERT(table.players[seat].next_outlay(table.at, unused) == Deeds::kNone);
    }
    if (table.game.trading && cash < table.thresholds.to_trade[seat]) {
      RC_ASSERT_FALSE(best_trade(table.at, seat, table.players, table.deeds, unused).has_value());
    }
  }
}

void check_game(const Turns& turns, std::uint64_t seed) {
  RandomDice dice(seed, 0, Draw(Turns::draw_width()));
  IdleSink sink;
  Table table = turns.start();
  const Position start = table.at;
  const Money money = all_money(table);
  while (!turns.over(table)) {
    const std::uint64_t playing = table.at.playing;
    dice.draw();
    turns.step(table, dice, sink);
    RC_ASSERT(all_money(table) == money);
    check_buildings(table, start);
    check_cards(table);
    check_seats(table, playing);
    for (int deed = 0; deed < table.deeds.size(); ++deed) check_deed_afresh(table, deed);
    check_thresholds_afresh(table);
  }
}

Names any_settings() {
  const auto any_of = [](const Names& choices) { return *rc::gen::elementOf(choices); };
  Names players(*rc::gen::element(2, 3, 4, 8));
  for (std::string& player : players) {
    player = any_of(
        {"balanced", "balanced", "bold", "cautious", "hoarder", "expert", "passive", "script"});
  }
  const std::string village = testing::source_path("configs/monopoly-turns/boards/village.toml");
  Names settings = {fmt::format("players=[{}]", join(players)),
                    testing::script_setting("script", R"(
        function buy(s) return s.price > 150 end
        function bid(s) return s.held * 400 end
        function build(s) return s.houses < 2 or s.price < 150 end
        function lift(s) return s.price > 90 end
        function leave_jail(s) return s.round % 2 == 0 end)"),
                    "rules.max_rounds=120",
                    "rules.board=" + any_of({"us", "uk", village}),
                    "rules.starting_cash=" + any_of({"1500", "200", "4000"}),
                    "rules.salary=" + any_of({"200", "0"}),
                    "rules.houses=" + any_of({"32", "13", "5"}),
                    "rules.hotels=" + any_of({"12", "2"})};
  for (const char* rule :
       {"trading", "auctions", "jackpot", "double_salary", "rent_in_jail", "replace_cards"}) {
    settings.push_back(fmt::format("rules.{}={}", rule, any_of({"true", "false"})));
  }
  return settings;
}

TEST_CASE("monopoly: money, buildings and cards are conserved, and the bankrupt stay out",
          "[heavy]") {
  CHECK(rc::check([] {
    const Names settings = any_settings();
    RC_LOG() << join(settings, "\n");
    const testing::MonopolyFixture game(testing::scenario_of("monopoly", settings).setup());
    const auto seed = *rc::gen::arbitrary<std::uint32_t>();
    for (const std::uint64_t more : {0, 1, 2, 3}) check_game(game.turns(), seed + more);
  }));
}

TEST_CASE("monopoly: a trace declares each loser bankrupt once, and never names it again") {
  Scenario scenario = testing::scenario_of("monopoly", {"seats=6"});
  const auto simulator = scenario.simulator();
  for (std::uint64_t game = 0; game < 20; ++game) {
    const Trace trace = simulator->trace(3, game, std::nullopt);
    Names gone;
    for (const std::string& line : trace.lines) {
      const auto is_named = [&](const std::string& seat) {
        return line.find(seat) != std::string::npos;
      };
      CAPTURE(line);
      REQUIRE(std::ranges::none_of(gone, is_named));
      if (is_named("is bankrupt")) gone.push_back(line.substr(line.find("eat "), 5));
    }
    CHECK(gone.size() == 5);
  }
}

}  // namespace
}  // namespace alea::sim::monopoly

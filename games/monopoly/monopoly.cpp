#include "games/monopoly/monopoly.hpp"

#include "games/monopoly/stand_in.hpp"

namespace alea {
namespace {

std::vector<Parameter> whole_game_rules() {
  const Whole amount{0, kMostAmount};
  return {
      {"max_rounds", Whole{1, 1'000'000}, 1000, "a game is stopped unfinished after these rounds"},
      board_parameter(),
      {"trading", Flag{}, true, "players trade to complete colours"},
      {"auctions", Flag{}, true, "a property that is not bought is auctioned"},
      {"jackpot", Flag{}, false, "taxes and fines go to whoever next lands on Free Parking"},
      {"jackpot_seed", amount, 0, "what the bank puts into each new jackpot"},
      {"double_salary", Flag{}, false, "landing on Go pays the salary twice"},
      {"rent_in_jail", Flag{}, true, "a player in jail collects rent"},
      {"replace_cards", Flag{}, false, "cards are drawn with replacement"},
      {"starting_cash", Whole{0, monopoly::kMostCash}, 1500, "each player's cash at the start"},
      {"salary", amount, 200, "paid on passing Go"},
      {"jail_fine", amount, 50, "the price of leaving jail"},
      {"houses", Whole{0, 1000}, 32, "the houses in the box"},
      {"hotels", Whole{0, 1000}, 12, "the hotels in the box"},
      {"position", Nested{}, {}, "where the game starts: `seats`, and the seat that is `next`"},
  };
}

std::vector<MetricFamily> whole_game_metrics() {
  return {
      {"win", "seat", "the chance of being the last one left", Better::higher},
      {"unfinished", "", "the chance that a game is stopped at `max_rounds`, with no winner"},
      {"turns", "", "all players' turns in a game, finished or not; turns[=k] is the distribution"},
      {"turns_to_finish", "", "the mean of `turns` over the finished games"},
      {"rounds", "", "the rounds begun"},
      {"rolls", "", "all players' rolls"},
      {"trades", "", "the trades made"},
      {"worth", "seat", "its cash, deeds and buildings at the end, at cost", Better::higher},
      {"first_set_wins", "", "the chance that the first seat to complete a colour goes on to win"},
      {"first_set", "colour", "the chance that this colour is the first to be completed"},
      {"wins_with", "colour", "`first_set_wins` in the games where this colour was the first"},
      {"colour_rent", "group",
       "the rent collected in a game on a colour, the railroads or utilities"},
      {"colour_return", "group",
       "that rent over what the bank was paid for the deeds and buildings"},
      {"rent", "s", "the rent collected in a game on square s"},
      {"return", "s", "that rent over what the bank was paid for the deed and its buildings"},
      {"share", "s", "the share of all rolls that land on square s"},
      {"long_run", "s", "that share in endless play (solve only)"},
      {"turn_rent", "s:stage", "the mean rent of square s in one turn of a rival (solve only)"},
      {"payback", "s:stage", "the rivals' turns in which that rent repays its cost (solve only)"},
      {"colour_payback", "group:stage", "the same for a whole group (solve only)"},
  };
}

}  // namespace

const Declaration& Monopoly::declaration() {
  static const Declaration declared = {
      .name = "monopoly",
      .summary = "the whole game, with money, auctions, houses and trades",
      .seats = {.fewest = 2,
                .usual = 4,
                .most = monopoly::kMostSeats,
                .have_roles = [](const Settings& rules) { return rules.has("position"); },
                .implied = monopoly::seats_in_position},
      .rules = whole_game_rules(),
      .strategies = monopoly::strategy_kinds(),
      .metrics = whole_game_metrics(),
      .situation =
          {{"seat", Whole{1, monopoly::kMostSeats}, {}, "who decides; else the next to move"},
           {"cash", Whole{0, monopoly::kMostCash}, {}, "in place of its starting cash"},
           {"property", Label{}, {}, "one that the bank has for sale"}},
      .stand_in = monopoly::stand_in};
  return declared;
}

Monopoly::Monopoly(const Setup& setup)
    : deeds(std::make_shared<monopoly::Deeds>(read_board(setup.rules.at("board")))),
      start(starting_position(setup.rules, static_cast<int>(setup.players.size()), *deeds)),
      max_rounds(setup.rules.whole("max_rounds")),
      salary(setup.rules.whole("salary")),
      jail_fine(setup.rules.whole("jail_fine")),
      jackpot_seed(setup.rules.whole("jackpot_seed")),
      trading(setup.rules.flag("trading")),
      auctions(setup.rules.flag("auctions")),
      jackpot(setup.rules.flag("jackpot")),
      double_salary(setup.rules.flag("double_salary")),
      rent_in_jail(setup.rules.flag("rent_in_jail")),
      replace_cards(setup.rules.flag("replace_cards")) {
  for (const Strategy& player : setup.players) styles.push_back(style_of(player, *deeds));
}

}  // namespace alea

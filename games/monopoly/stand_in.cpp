#include "games/monopoly/stand_in.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alea::monopoly {
namespace {

// About as long as a real game, so that the check takes about as long as a run.
constexpr int kStandInRounds = 50;

// The most that a seat with no buildings can lose in a round, with three rolls for everyone.
Money worst_round(const Monopoly& game) {
  const int rivals = game.seats() - 1;
  Money own_roll = 0;
  Money rivals_roll = 0;
  for (const Square& square : game.board().squares) {
    own_roll = std::max(own_roll, square.tax.value_or(0));
  }
  for (const int deck : {kChance, kChest}) {
    for (const Card& card : cards_of(game.board(), deck)) {
      using enum Card::Effect;
      if (card.effect == pay) own_roll = std::max(own_roll, card.amount);
      if (card.effect == pay_each) own_roll = std::max(own_roll, rivals * card.amount);
      if (card.effect == collect_from_each) rivals_roll = std::max(rivals_roll, card.amount);
    }
  }
  return game.jail_fine + (3 * (own_roll + (rivals * rivals_roll)));
}

// Passive seats keep their jail setting. The others alternate between leaving and staying, to check
// both.
void seat_passive_players(const Setup& setup, Value& config) {
  Value::List players;
  Value strategies;
  for (const Strategy& player : setup.players) {
    const bool passive = player.kind == "passive";
    const bool stays = passive ? player.settings.is("jail_early", "stay") : players.size() % 2 == 1;
    const std::string name = stays ? "passive-stay" : "passive";
    Value& strategy = strategies.set(name, Value());
    strategy.set("kind", "passive");
    strategy.set("jail_early", stays ? "stay" : "leave");
    players.emplace_back(name);
  }
  config.set("seats", static_cast<int>(players.size()));
  config.set("players", players);
  config.set("strategies", strategies);
}

}  // namespace

bool only_moves(const Monopoly& game) {
  for (int seat = 0; seat < game.seats(); ++seat) {
    const Style& style = game.styles[seat];
    const Seat& start = game.start.seats[seat];
    if (style.wanted != 0 || !style.script.empty() || start.deeds != 0) return false;
    if (start.square != 0 || start.cash < game.max_rounds * worst_round(game)) return false;
  }
  return game.replace_cards;
}

StandIn stand_in(const Setup& setup) {
  const Monopoly game(setup);
  const auto is_passive = [](const Strategy& player) { return player.kind == "passive"; };
  const Money loss = std::max<Money>(1, worst_round(game));
  const Money longest =
      std::ranges::all_of(setup.players, is_passive) ? kMostCash / loss : kStandInRounds;
  const Money rounds = std::min<Money>(game.max_rounds, longest);

  Value rules;
  for (const Value& rule : setup.rules.values().entries()) {
    if (rule.key != "position") rules.set(rule.key, rule);
  }
  rules.set("max_rounds", rounds);
  rules.set("replace_cards", true);
  rules.set("starting_cash", rounds * loss);

  Value config;
  config.set("game", Monopoly::declaration().name);
  config.set("metric", fmt::format("share[{}]", game.board().in_jail()));
  config.set("rules", rules);
  seat_passive_players(setup, config);
  return {config,
          fmt::format("No exact solver exists for whole games, so this checks how the tokens move, "
                      "and nothing else. Passive players went round this board for {} from Go, "
                      "with cards replaced and too much cash to go bankrupt. Buying, rents, "
                      "building, trades and who wins are not checked.",
                      counted(rounds, "round"))};
}

}  // namespace alea::monopoly

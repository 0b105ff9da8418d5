// What a Monopoly strategy would do in the starting position.

#include <fmt/format.h>

#include "alea/exact/games/monopoly.hpp"
#include "alea/exact/games/monopoly/words.hpp"
#include "alea/model/games/monopoly/naming.hpp"
#include "alea/model/games/monopoly/trades.hpp"

namespace alea::exact {
namespace {

int deed_for_sale(const Monopoly& game, const Settings& at) {
  const auto named =
      monopoly::deeds_named(at.text("property"), at.at("property").place, *game.deeds);
  const int deed = monopoly::first_of(named);
  if (monopoly::size_of(named) > 1 || game.start.owner[deed] != monopoly::kBank) {
    at.refuse("property", "'property' must be a single one that nobody owns at the start");
  }
  return deed;
}

std::string trade_words(const std::optional<monopoly::Trade>& trade, const monopoly::Deeds& deeds) {
  if (!trade) return "offers none";
  Names given = deeds.names_in(trade->gives);
  given.push_back(with_commas(trade->price));
  return fmt::format("gives seat {} {} for {}", trade->partner + 1, join_last(given, "and"),
                     join_last(deeds.names_in(trade->gets), "and"));
}

std::string outlay_words(int deed, const monopoly::Position& at, const monopoly::Deeds& deeds) {
  if (deed == monopoly::Deeds::kNone) return "does neither";
  const bool lifts = monopoly::has(at.mortgaged, deed);
  return (lifts ? "lifts the mortgage on " : "builds on ") + deeds[deed].name;
}

}  // namespace

Explanation advise(const Monopoly& game, const Setup& setup, const monopoly::Players& players,
                   const Settings& at, const Objective& objective) {
  const int seat = at.has("seat") ? at.whole("seat") - 1 : game.start.mover;
  if (seat >= game.seats()) {
    at.refuse("seat", fmt::format("'seat' must be from 1 to {}; found {}", game.seats(), seat + 1));
  }
  monopoly::Position position = game.start;
  Money& cash = position.seats[seat].cash;
  if (at.has("cash")) cash = at.get<Money>("cash");
  const monopoly::Player& player = players[seat];
  const monopoly::Deeds& deeds = *game.deeds;

  Section section{
      .title = fmt::format("What {} would do in seat {} of the starting position, with {}",
                           setup.players[seat].name, seat + 1, with_commas(cash)),
      .text = unranked_text(game, objective),
      .columns = {"decision", "it"}};
  if (at.has("property")) {
    const int deed = deed_for_sale(game, at);
    section.rows.push_back(
        {"on " + deeds[deed].name, player.buys(position, deed) ? "buys it" : "does not buy it"});
    section.rows.push_back(
        {"at its auction", "bids up to " + with_commas(player.bid(position, deed))});
  }
  monopoly::Threshold unused;
  if (game.trading) {
    section.rows.push_back(
        {"trade", trade_words(best_trade(position, seat, players, deeds, unused), deeds)});
  }
  section.rows.push_back(
      {"build or lift", outlay_words(player.next_outlay(position, unused), position, deeds)});
  section.rows.push_back({"jail", jail_words(player.leaves_jail(position, game.jail_fine))});
  return {section};
}

}  // namespace alea::exact

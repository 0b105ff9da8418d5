// A Monopoly strategy in words, and what it would do in the starting position. With no exact
// solver, nothing here ranks its choices.

#include <fmt/format.h>

#include <random>

#include "exact/advice.hpp"
#include "games/monopoly/exact/exact.hpp"
#include "games/monopoly/naming.hpp"
#include "games/monopoly/trades.hpp"

namespace alea::exact {
namespace {

using monopoly::Decision;

constexpr const char* kChoicesUnranked =
    "No exact solver can price these choices; `alea compare` measures what a change is worth.";

std::string unranked_text(const Monopoly& game, const Objective& objective) {
  const std::string id = objective.metric.id();
  if (id == game.measures().settled().headline) return kChoicesUnranked;
  return kChoicesUnranked + (" So nothing here is valued in " + id + " or in any other metric.");
}

std::string jail_words(bool leaves) { return leaves ? "leaves at once" : "tries for doubles"; }

std::string building_words(int level) {
  return level == monopoly::kHotel ? "hotels" : counted(level, "house") + " a street";
}

Section decisions_section(const monopoly::Style& style, const std::string& name,
                          const std::string& text) {
  Section section{
      .title = fmt::format("How {} plays", name), .text = text, .columns = {"decision", "it"}};
  const auto add = [&](Decision decision, const char* what, bool ever, const std::string& how) {
    const char* lead = style.script.covers(decision) ? "asks its script, and on nil " : "";
    section.rows.push_back({what, lead + (ever ? how : "never does")});
  };
  const std::string reserve = with_commas(style.reserve);
  add(Decision::buy, "buy", style.wanted != 0,
      fmt::format("buys if {} is left, or with its last cash to complete or spoil a set", reserve));
  add(Decision::bid, "bid", style.wanted != 0 && style.bid_limit > 0,
      fmt::format("bids up to {:g} times the value: the price, plus the premium to complete a set "
                  "or half of it to spoil one",
                  style.bid_limit));
  add(Decision::trade, "trade", style.trades,
      fmt::format("buys, sells or swaps the rest of a colour, with a power of {:g}", style.power));
  add(Decision::build, "build", style.build_to > 0,
      fmt::format("builds up to {} if {} is left, where the rent rises most for the cost",
                  building_words(style.build_to), reserve));
  add(Decision::lift, "lift a mortgage", true,
      fmt::format("lifts it if {} is left, once its complete sets are served{}", reserve,
                  style.lift_reserve > 0
                      ? fmt::format(" and it has {}", with_commas(style.lift_reserve))
                      : ""));
  if (style.mortgage_to > 0) {
    section.rows.push_back(
        {"mortgage", fmt::format("mortgages deeds outside its sets to build up to {}",
                                 building_words(style.mortgage_to))});
  }
  if (style.credit > 0) {
    section.rows.push_back(
        {"borrow",
         fmt::format(
             "counts {:g}% of the mortgage value of deeds outside its sets as cash, to buy or bid",
             100 * style.credit)});
  }
  add(Decision::leave_jail, "jail", true,
      fmt::format("{} until a rival has built, and then {}", jail_words(style.leaves_early),
                  jail_words(style.leaves_late)));
  return section;
}

Section values_of(const monopoly::Player& player, const monopoly::Deeds& deeds) {
  Section section{
      .title = "What it thinks each group is worth",
      .text = "The premium is what a complete colour adds to the prices of its streets.",
      .columns = {"group", "wanted", "prices", "premium"}};
  for (int group = 0; group < std::ssize(deeds.groups); ++group) {
    const monopoly::DeedSet all = deeds.groups[group].deeds;
    Money prices = 0;
    for (const int deed : monopoly::Members(all)) prices += deeds[deed].price;
    const int wanted = monopoly::size_of(all & player.style().wanted);
    section.rows.push_back(
        {deeds.groups[group].name, fmt::format("{} of {}", wanted, monopoly::size_of(all)),
         static_cast<double>(prices), static_cast<double>(player.premium(group))});
  }
  return section;
}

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

// NOLINTNEXTLINE(cert-msc*,bugprone-random-generator-seed): it is one sample
struct SampleRng final : Rng {
  int below(int count) override {
    is_used = true;
    return static_cast<int>(generator() % count);
  }

  std::mt19937_64 generator;
  bool is_used = false;
};

}  // namespace

Explanation explain(const Monopoly& game, const Setup& setup, const monopoly::Players& players,
                    const Objective& objective) {
  return {
      decisions_section(players[0].style(), setup.players[0].name, unranked_text(game, objective)),
      values_of(players[0], *game.deeds)};
}

Explanation advise(const Monopoly& game, const Setup& setup, const monopoly::Players& players,
                   const Settings& at, const Objective& objective) {
  const int seat = at.has("seat") ? at.whole("seat") - 1 : game.start.mover;
  if (seat >= game.seats()) {
    at.refuse("seat", fmt::format("'seat' must be from 1 to {}; found {}", game.seats(), seat + 1));
  }
  monopoly::Position position = game.start;
  SampleRng rng;
  position.rng = &rng;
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
  if (rng.is_used)
    add_sentence(section, "Its script mixes its moves, and this is one way that they can fall.");
  return {section};
}

}  // namespace alea::exact

// A Monopoly strategy in words. With no exact solver, nothing here ranks its choices.
#include <fmt/format.h>

#include "alea/exact/games/monopoly.hpp"
#include "alea/exact/games/monopoly/words.hpp"

namespace alea::exact {
namespace {

using monopoly::Decision;

std::string building_words(int level) {
  return level == monopoly::kHotel ? "hotels" : counted(level, "house") + " a street";
}

Section habits_of(const monopoly::Style& style, const std::string& name, const std::string& text) {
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
      fmt::format("lifts it if {} is left, once its complete sets are served", reserve));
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

}  // namespace

Explanation explain(const Monopoly& game, const Setup& setup, const monopoly::Players& players,
                    const Objective& objective) {
  return {habits_of(players[0].style(), setup.players[0].name, unranked_text(game, objective)),
          values_of(players[0], *game.deeds)};
}

}  // namespace alea::exact

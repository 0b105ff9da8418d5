// The one choice in this game: whether to pay to leave jail.

#include <fmt/format.h>

#include "alea/exact/games/monopoly/movement.hpp"
#include "alea/exact/games/monopoly_turns.hpp"

namespace alea::exact {
namespace {

std::string choice_words(bool pays) { return pays ? "pay and roll" : "try for doubles"; }

}  // namespace

Explanation explain(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy) {
  Section section{
      .title = fmt::format("How {} plays a turn that starts in jail", setup.players[0].name),
      .columns = {"failed tries", "choice", "mean rolls", "ends the turn in jail"}};
  for (int tries = 0; tries < 3; ++tries) {
    const bool pays = leaves(policy, tries);
    const JailTurn turn = jail_turn(game, tries, pays);
    section.rows.push_back(
        {static_cast<double>(tries), choice_words(pays), turn.rolls, turn.ends_in_jail});
    if (pays) break;
  }
  return {section};
}

Explanation advise(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy,
                   const Settings& at) {
  const int tries = at.whole("tries");
  Section section{
      .title = fmt::format("In jail, after {} failed {}", tries, tries == 1 ? "try" : "tries"),
      .text =
          "With no money in this game neither choice is better; this is what each "
          "does to the turn.",
      .columns = {"choice", "mean rolls", "ends the turn in jail",
                  setup.players[0].name + " plays it"}};
  for (const bool pays : {true, false}) {
    const JailTurn turn = jail_turn(game, tries, pays);
    section.rows.push_back({choice_words(pays), turn.rolls, turn.ends_in_jail,
                            leaves(policy, tries) == pays ? "yes" : ""});
  }
  return {section};
}

}  // namespace alea::exact

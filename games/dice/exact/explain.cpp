// A roll's pools in words, so that its writer can check what the notation says.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "games/dice/exact/exact.hpp"

namespace alea::exact {
namespace {

std::string words_for(const notation::Match& match) {
  if (match.least == match.most) return std::to_string(match.least);
  return match.most == notation::Match().most ? fmt::format("{} or more", match.least)
                                              : fmt::format("{} or less", match.most);
}

std::string words_for(const notation::Pool& pool) {
  Names steps = {pool.listed.empty()
                     ? fmt::format("rolls dice numbered 1 to {}", pool.sides)
                     : fmt::format("rolls dice with the faces {}", fmt::join(pool.listed, ", "))};
  for (const notation::Match& match : pool.rerolled)
    steps.push_back(fmt::format("rolls again on {}{}", words_for(match),
                                pool.rerolls_once ? ", once only" : ", as often as it takes"));
  if (pool.explosion != notation::Explosion::none) {
    steps.push_back(fmt::format("on {}, rolls one more {}", words_for(pool.exploding),
                                pool.explosion == notation::Explosion::compounds
                                    ? "and adds it to that die"
                                    : "die for the pool"));
  }
  for (const auto [keeps, highest, count] : pool.selections)
    steps.push_back(fmt::format("{} the {} {}", keeps ? "keeps" : "drops",
                                highest ? "highest" : "lowest", count));
  steps.push_back(pool.successes ? "counts the dice that show " + words_for(*pool.successes)
                                 : "adds them up");
  if (pool.failures)
    steps.push_back("takes one away for each that shows " + words_for(*pool.failures));
  return join(steps, "; ");
}

}  // namespace

Explanation explain(const DiceRoll& game, const Setup& /*setup*/, const SolvedRoll& /*solved*/,
                    const Objective& /*objective*/) {
  Section section{.title = fmt::format("What {} means", trim(game.roll.text)),
                  .text = "Nobody chooses anything in a roll. `alea solve` gives its distribution.",
                  .columns = {"pool", "it"}};
  for (const notation::Operation& operation : game.roll.operations) {
    if (operation.op == notation::Operator::pool)
      section.rows.push_back({operation.text, words_for(operation.pool)});
  }
  return {section};
}

Explanation advise(const DiceRoll& /*game*/, const Setup& /*setup*/, const SolvedRoll& /*solved*/,
                   const Settings& at, const Objective& /*objective*/) {
  throw InputError(at.values().place, "nobody has a choice in a roll; leave out --at");
}

}  // namespace alea::exact

#include "games/dice/dice.hpp"

namespace alea {
namespace {

notation::Notation parsed(const Value& text) {
  return notation::parse(std::get<std::string>(text.data), text.place);
}

// `compare = ["3d6", "4d6kh3"]` needs no tables.
std::optional<Value> roll_named(const Value& name) {
  if (!notation::looks_like_notation(std::get<std::string>(name.data))) return std::nullopt;
  parsed(name);
  Value table;
  table.set("kind", "roll");
  table.set("roll", name);
  table.place = name.place;
  return table;
}

}  // namespace

const Declaration& DiceRoll::declaration() {
  static const Declaration declared = {
      .name = "dice",
      .summary = "one roll in dice notation, such as 4d6kh3",
      .rules = {{"roll", Label{}, "3d6", "the dice and arithmetic, such as \"2d20kh1 + 5\""}},
      .strategies =
          {{"chance", "makes the game's `roll`"},
           {"roll",
            "makes another roll, to compare; notation in place of a strategy's name means this",
            {{"roll", Label{}, "d20", "its dice notation"}}}},
      .metrics = {{"total", "", "the roll's value, with its spread and distribution",
                   Better::higher}},
      .strategy_named = roll_named};
  return declared;
}

DiceRoll::DiceRoll(const Setup& setup) : roll(parsed(setup.rules.at("roll"))) {
  if (const Strategy& seated = setup.players[0]; seated.kind == "roll")
    roll = parsed(seated.settings.at("roll"));
}

// The same for every roll, so that rolls can be compared.
Measures DiceRoll::measures() {
  Measures measures = {.variables = {{.name = "total",
                                      .least = -notation::kLargestValue,
                                      .most = notation::kLargestValue,
                                      .unbounded = true}},
                       .metrics = {{.name = "total", .variable = kTotal}},
                       .lists_cumulative = true};
  measures.request_in_full("total", {});
  return measures;
}

}  // namespace alea

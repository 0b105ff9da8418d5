#include "games/keeping/keep_fields.hpp"

#include <fmt/format.h>

namespace alea {

KeptDice read_kept_dice(const Script::Answer& answer, const Hand& dice) {
  const auto* faces = answer ? answer->as<Value::List>() : nullptr;
  if (faces == nullptr) {
    refuse_answer(answer, "return a list of the faces to keep, such as {6, 6}, or {} for none");
  }
  KeptDice kept;
  for (const Value& face : *faces) {
    const KeptDice showing = dice.where([&](int each) { return number_in(face) == each; });
    int die = dice.size() - 1;
    while (die >= 0 && (kept[die] || !showing[die])) --die;
    if (die < 0) {
      refuse_answer(answer, fmt::format("no {}die shows {}, so return only faces from s.dice",
                                        showing.any() ? "other " : "", describe(face)));
    }
    kept.set(die);
  }
  return kept;
}

lua::Field script_dice(const Hand& dice) {
  return {.name = "dice", .value = lua::Field::Numbers(dice.begin(), dice.end()), .always = true};
}

lua::Field script_rolls_left(int rolls_left) {
  if (rolls_left == kUnlimited) return {"rolls_left"};
  return {"rolls_left", rolls_left};
}

Parameter dice_field() {
  return {.name = "dice",
          .type = Whole{1, kMostSides},
          .help = "the faces showing",
          .list = ListSize{1, kMostDice},
          .required = true};
}

Parameter rolls_left_field() {
  return {.name = "rolls_left",
          .type = Whole{1, kMostRollsInATurn},
          .help = "rolls still to come in this turn"};
}

std::string situation_text(const KeepSituation& at) {
  const std::array fields = {script_dice(at.dice), script_rolls_left(at.rolls_left)};
  return lua::Situation(fields).text();
}

Hand read_dice(const Settings& at, int dice, int sides) {
  Hand hand;
  for (const int face : at.wholes("dice")) hand.add(face);
  if (hand.size() != dice || hand[dice - 1] > sides) {
    at.refuse("dice", fmt::format("'dice' must be {} from 1 to {}; found {}", counted(dice, "face"),
                                  sides, to_string(at.at("dice"))));
  }
  return hand;
}

int read_rolls_left(const Settings& at, int rolls) {
  const bool given = at.has("rolls_left");
  if (rolls == kUnlimited) {
    if (given) at.refuse("rolls_left", "the rolls are unlimited; leave 'rolls_left' out");
    return kUnlimited;
  }
  if (rolls == 1) at.refuse("rolls_left", "a turn of one roll has no choice in it; raise 'rolls'");
  if (!given && rolls == 2) return 1;
  if (!given || at.whole("rolls_left") >= rolls) {
    at.refuse("rolls_left", fmt::format("give 'rolls_left' from 1 to {}, which it is after the "
                                        "first of {} rolls",
                                        rolls - 1, rolls));
  }
  return at.whole("rolls_left");
}

}  // namespace alea

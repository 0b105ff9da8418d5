// A keep's situation as scripts see it, and as `explain --at` takes it.
#pragma once

#include "core/parameter.hpp"
#include "games/keeping/keep.hpp"
#include "script/script.hpp"

namespace alea {

// The dice that match the faces returned by a script's keep(s).
KeptDice read_kept_dice(const Script::Answer& answer, const Hand& dice);

// What a script sees as s.dice and s.rolls_left.
lua::Field script_dice(const Hand& dice);
lua::Field script_rolls_left(int rolls_left);

// The `dice` and `rolls_left` that name a situation.
Parameter dice_field();
Parameter rolls_left_field();

// "dice=[4,4] rolls_left=1"
std::string situation_text(const KeepSituation& at);

// Read those fields, and check them against the rules.
Hand read_dice(const Settings& at, int dice, int sides);
int read_rolls_left(const Settings& at, int rolls);

}  // namespace alea

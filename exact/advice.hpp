// The values that `explain --at` gives for the options in a situation, as columns of a table.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"

namespace alea::exact {

// A cell for each row. Where there are no values, it throws an InputError whose message can follow
// the word "since". The rest of the table is then kept, and its text gives the reason.
using OptionValues = std::function<std::vector<Cell>()>;

void add_sentence(Section& section, const std::string& sentence);
std::string reason_of(const InputError& error);

// Refuses an objective that cannot be optimised.
void require_direction(const Objective& objective);

// "Seat 2 plays to make win[1] low."
std::string direction_sentence(const Objective& objective, int seat);

// These add "QUANTITY (own play)" and "QUANTITY (best play)", unless the table has that column.
void add_own_play(Section& section, const std::string& quantity, const OptionValues& values);
void add_best_play(Section& section, const std::string& quantity, const OptionValues& values);

// Sorts the rows, best first for this seat, by the objective's best-play column or else its
// own-play column. Add the columns first.
void rank_rows(Section& section, const Objective& objective, int seat);

// The values under optimal play, or the reason why there are none, whichever the direction.
using BestValues = std::variant<OptionValues, std::string>;

// Adds both columns for the objective, and ranks the rows.
void add_objective(Section& section, const Objective& objective, int seat, const BestValues& best,
                   const OptionValues& own);

}  // namespace alea::exact

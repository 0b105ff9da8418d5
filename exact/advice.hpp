// The values that `explain --at` gives for the options in a situation, as columns of a table.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "alea/model/error.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

// A cell for each row. Where there are no values, it throws an InputError whose message can follow
// the word "since". The rest of the table is then kept, and its text gives the reason.
using OptionValues = std::function<std::vector<Cell>()>;

void add_sentence(Section& section, const std::string& sentence);
std::string reason_of(const InputError& error);

// Refuses an objective that no play can be the best for.
void require_direction(const Objective& objective);

// "Seat 2 plays to make win[1] low."
std::string direction_sentence(const Objective& objective, int seat);

// These add "QUANTITY (own play)" and "QUANTITY (best play)", unless the table has that column.
void add_own_play(Section& section, const std::string& quantity, const OptionValues& values);
void add_best_play(Section& section, const std::string& quantity, const OptionValues& values);

// As the seat that chooses would, by the objective's best play or else its own. Add columns first.
void rank_rows(Section& section, const Objective& objective, int seat);

// The values with the best play, or why there are none in either direction.
using BestValues = std::variant<OptionValues, std::string>;

// Adds both columns for the objective, and ranks the rows.
void add_objective(Section& section, const Objective& objective, int seat, const BestValues& best,
                   const OptionValues& own);

}  // namespace alea::exact

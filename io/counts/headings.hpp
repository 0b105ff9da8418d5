// The words that people, spreadsheets, R and pandas put in tables of counts.
#pragma once

#include <optional>
#include <string>

namespace alea {

// "count", "Freq", "Count of sum"
bool heads_counts(const std::string& heading);
// "proportion", "%"
bool heads_proportions(const std::string& heading);
// "sum" for "Count of sum"
std::optional<std::string> counted_field(const std::string& heading);

// "game", "trial"
bool heads_game_numbers(const std::string& heading);
// "", "index": these may number the rows, or be the outcomes.
bool heads_row_labels(const std::string& heading);
// "Var1", "Row Labels": what a program calls a column that has no name.
bool is_placeholder(const std::string& heading);

// "Grand Total"
bool labels_total(const std::string& label);
// "(blank)", "NA"
bool labels_missing(const std::string& label);
// "0.25", "25%"
bool is_proportion(std::string cell);
// "1", "TRUE", "no"
std::optional<bool> truth_of(const std::string& label);

}  // namespace alea

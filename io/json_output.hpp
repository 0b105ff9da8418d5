#pragma once

#include "engine/result/result.hpp"
#include "io/stored_result.hpp"

namespace alea {

std::string result_json(const Result& result);

// A JSON result on one line, with the tallies but nothing computed from them. `readings` is a list
// of what a search has measured.
std::string games_json(const Study& study, const GamesByJob& games,
                       const Value& readings = Value::List());

}  // namespace alea

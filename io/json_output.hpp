// The parts of a JSON result that are read back: the request, and the games.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "alea/app/store/stored_result.hpp"

namespace alea::app {

using OrderedJson = nlohmann::ordered_json;

// For a key that is known to be new: ordered_json searches all its keys on each insertion.
void append(OrderedJson& object, const std::string& key, OrderedJson value);

OrderedJson value_json(const Value& value);
OrderedJson request_json(const Request& request);
void add_games(const Played& played, OrderedJson& json);

// Bytes that are not UTF-8 are escaped, and parse_json gives them back.
std::string dumped(OrderedJson json, int indent);

// A JSON result on one line, with the games' tallies and nothing that follows from them.
std::string games_json(const Request& request, const GamesByJob& games);

}  // namespace alea::app

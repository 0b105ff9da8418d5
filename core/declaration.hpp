// A game's declaration (seats, rules, strategies, metrics), and a setup that fills it in.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "core/parameter.hpp"

namespace alea {

struct StrategyKind {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  std::string example;  // of a script's source
  Names functions;      // that a script may define
};

enum class Better : std::uint8_t { neither, higher, lower };

// Metrics that differ only in their index, such as share[s].
struct MetricFamily {
  std::string name;
  std::string index;  // how the help refers to the index; empty for a lone metric
  std::string help;
  Better better = Better::neither;
};

struct Seats {
  int fewest = 1;
  int usual = 1;
  int most = 1;
  // Whether seats differ in more than the order of play, so that `compare` should not rotate them.
  bool (*have_roles)(const Settings& rules) = [](const Settings&) { return false; };
  // How many seats these rules are written for; 0 if they suit any number.
  int (*implied)(const Settings& rules) = [](const Settings&) { return 0; };
  Names names;  // empty unless the game names them
};

struct Setup;

// For a game with no exact solution: the most similar study that has one.
struct StandIn {
  Value config;
  std::string note;  // what it checks, and what it leaves unchecked
};

struct Declaration {
  std::string name;
  std::string summary;
  Seats seats;
  std::vector<Parameter> rules;
  std::vector<StrategyKind> strategies;  // the first is the default
  std::vector<MetricFamily> metrics;
  std::vector<Parameter> situation;  // the fields that identify a decision point
  StandIn (*stand_in)(const Setup& setup) = nullptr;
  std::string unchecked;  // what `validate` cannot vouch for, if there is anything
  // The table of a strategy whose name says all about it; nothing for any other name.
  std::optional<Value> (*strategy_named)(const Value& name) = nullptr;
};

inline bool is_by_seat(const std::string& family, const Declaration& game) {
  return std::ranges::any_of(game.metrics, [&](const MetricFamily& declared) {
    return declared.name == family && declared.index == "seat";
  });
}

struct Strategy {
  std::string name;  // as the user calls it
  std::string kind;
  std::string help;  // from its StrategyKind
  Settings settings;
  Place place;  // where it is seated
};

struct Setup {
  Settings rules;
  std::vector<Strategy> players;  // one for each seat
  Names seat_names;               // may be empty
};

// "seat 2", or its name. Seats count from 0 here.
inline std::string seat_text(const Names& names, int seat) {
  return names.empty() ? "seat " + std::to_string(seat + 1) : names[seat];
}

// Refuses two `best_response` seats facing each other. `instead` names the equilibrium strategy.
inline void refuse_mutual_response(const Setup& setup, const std::string& instead) {
  if (std::ranges::count(setup.players, "best_response", &Strategy::kind) < 2) return;
  throw InputError(setup.players[0].place,
                   "'best_response' needs another strategy to respond to; name one for "
                   "the other seat, or use '" +
                       instead + "' for both");
}

}  // namespace alea

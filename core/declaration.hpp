// What a game says about itself, and one way of setting it up.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "alea/model/parameter.hpp"

namespace alea {

struct StrategyKind {
  std::string name;
  std::string help;
  std::vector<Parameter> parameters;
  std::string example;  // of a script's source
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
};

struct Setup;

// The nearest study that has exact values, for a game that has none.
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
  std::vector<Parameter> situation;  // the fields that name a moment of choice
  StandIn (*stand_in)(const Setup& setup) = nullptr;
  std::string unchecked;  // what `validate` cannot vouch for, if there is anything
};

struct Strategy {
  std::string name;  // as the user calls it
  std::string kind;
  std::string help;  // its kind's
  Settings settings;
  Place place;  // where it is seated
};

struct Setup {
  Settings rules;
  std::vector<Strategy> players;  // one for each seat
};

// Refuses a table with nobody for `best_response` to respond to. `instead` names the equilibrium.
void refuse_mutual_response(const Setup& setup, const std::string& instead);

}  // namespace alea

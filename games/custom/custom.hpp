// A game of the user's own, written in Lua or in C++.
//
// Its rules are one function, which takes a state a step further. A step may roll dice, ask a seat
// to choose, record metrics and end the game. Both `sim` and `exact` call that same function.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/games/own/fields.hpp"
#include "alea/model/games/own/scores.hpp"
#include "alea/model/games/own/step.hpp"
#include "alea/model/measures.hpp"

namespace alea {

// The position of the option that is taken.
using OwnChooser = std::function<int(const Question&)>;

struct OwnPolicy {
  enum class Kind : std::uint8_t {
    open,  // left to a solver
    random,
    decided,
  };

  Kind kind = Kind::open;
  OwnChooser choose;  // when it is decided
};

// What the game's author wrote.
struct OwnDefinition {
  struct NamedStrategy {
    std::string name;
    std::string help;
    OwnChooser choose;
  };

  std::string name;
  std::string summary;
  Seats seats;
  std::vector<Parameter> rules;
  std::vector<OwnMetric> metrics;
  std::vector<NamedStrategy> strategies;
  bool has_choices = true;
  std::string identity;  // the same only for the same game
  std::function<std::shared_ptr<const Rulebook>(const Value& rules, int seats)> rulebook;
  Names texts;  // that stand in its rules, and that a strategy may compare with
  Names warnings;
};

Declaration declaration_of(const OwnDefinition& definition);

struct OwnGame {
  OwnGame(std::shared_ptr<const OwnDefinition> written, const Setup& setup);

  Measures measures() const { return scores.measures(); }

  // The strategy's policy, unless it takes a solver to find.
  std::optional<OwnPolicy> ready_policy(const Strategy& strategy) const;

  // "score=[20,0] seat=2 turn=7", as `explain --at` takes it.
  std::string state_text(std::string_view state) const;
  Fields fields_of(const Question& question) const;

  std::shared_ptr<const OwnDefinition> definition;
  Value rules;
  Scores scores;
  std::shared_ptr<const Rulebook> rulebook;
};

}  // namespace alea

// A game of the user's own, written in Lua or in C++.
//
// Its rules are one function, which advances a state by one step. A step may roll dice, ask a seat
// to choose, record metrics and end the game. Both `sim` and `exact` call that same function.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/declaration.hpp"
#include "core/measures.hpp"
#include "games/custom/fields.hpp"
#include "games/custom/scores.hpp"
#include "games/custom/step.hpp"
#include "games/custom/stepper.hpp"

namespace alea {

// Returns the index of the chosen option. A script may draw from the generator to mix its moves.
using CustomChooser = std::function<int(const Question&, Rng&)>;

class BehaviouralStrategy;
namespace learning {
class Player;
}  // namespace learning

struct CustomPolicy {
  enum class Kind : std::uint8_t {
    open,  // left to a solver
    random,
    decided,
  };

  Kind kind = Kind::open;
  CustomChooser choose;      // when it is decided
  bool is_a_script = false;  // it may read a question's events
  bool is_solved = false;    // it finds a question by its `from` and its moves
  bool sees_moves = false;   // it reads `rolled` and `chosen`
  // A solved strategy in a game with secrets. It goes by what the seat remembers, which is no part
  // of the state, so to a listing the seat is open.
  std::shared_ptr<const BehaviouralStrategy> strategy;
  std::shared_ptr<const learning::Player> learned;
  bool counts_steps = false;  // a learned player that goes by the number of the step

  // Whether it needs a question's `from` and its moves.
  bool needs_path() const { return is_solved || (learned && sees_moves); }
};

// The least that these policies need.
Step::Log log_for(std::span<const CustomPolicy> seats);

// What the game's author wrote.
struct CustomDefinition {
  struct NamedStrategy {
    std::string name;
    std::string help;
    CustomChooser choose;
  };

  std::string name;
  std::string summary;
  Seats seats;
  std::vector<Parameter> rules;
  std::vector<CustomMetric> metrics;
  std::vector<NamedStrategy> strategies;
  bool has_choices = true;
  bool may_have_secrets = false;  // its rules may decide that
  std::string identity;           // equal only for identical games
  std::string code_digest;        // of a game in Lua; comments and spacing do not change it
  std::function<std::shared_ptr<const GameModel>(const Value& rules, int seats)> model;
  Names texts;  // string literals in its rules, which a strategy may compare with
  Names warnings;
  // For a game whose `max_steps`, or the length of a series, may follow from its rules.
  std::function<Scorekeeping(const Value& rules, int seats)> scorekeeping;
  bool has_max_steps = false;
  bool is_legacy = false;  // it is listed as version 0.1 did it, to find that digest
};

Declaration declaration_of(const CustomDefinition& definition);

struct CustomGame {
  CustomGame(std::shared_ptr<const CustomDefinition> written, const Setup& setup);

  Measures measures() const { return scores.measures(); }

  // The strategy's policy, or nothing if it must be solved for or learned.
  std::optional<CustomPolicy> ready_policy(const Strategy& strategy) const;

  // The fastest that serves these policies.
  std::unique_ptr<Stepper> stepper(std::span<const CustomPolicy> seats,
                                   bool is_listing = false) const;

  // "score=[20,0] seat=2 turn=7", as `explain --at` takes it.
  std::string state_text(std::string_view state) const;
  // For a game with secrets: the list of a seat's view and its options, which is all that it is
  // shown. A whole number is always an integer there, so that its type tells nothing.
  Value::List shown_at(const Question& question) const;
  // With secrets, these have only the seat's view.
  Fields fields_of(const Question& question) const;
  std::string situation_text(const Question& question) const;

  std::shared_ptr<const CustomDefinition> definition;
  Value rules;
  Scores scores;
  std::shared_ptr<const GameModel> model;
  bool has_secrets;
};

}  // namespace alea

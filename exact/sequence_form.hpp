// A zero-sum game of two players with perfect recall, in the sequence form (von Stengel, 1996).
//
// A sequence is an information set and one of its options, and stands for all of that player's
// choices so far. Sequence 0 is the empty one.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace alea::exact {

struct InformationSet {
  std::uint32_t end() const { return first + options; }

  std::uint32_t parent;  // the sequence that leads to it
  std::uint32_t first;   // the sequence of its first option
  std::uint32_t options;
};

// One player's sets. Each comes after the one that leads to it.
struct Treeplex {
  std::uint32_t add(std::uint32_t parent, std::uint32_t options) {
    sets.push_back({parent, sequences, options});
    sequences += options;
    return static_cast<std::uint32_t>(sets.size() - 1);
  }

  std::vector<InformationSet> sets;
  std::uint32_t sequences = 1;
};

struct SequenceForm {
  // What the first player gains once both have played these sequences, times the chance of that.
  struct Payoff {
    std::array<std::uint32_t, 2> sequences;
    double amount;
  };

  std::array<Treeplex, 2> players;
  std::vector<Payoff> payoffs;
};

// These two are by sequence. A behaviour has the chance of the option within its set, and a
// realisation plan the product of those along the sequence.
using Behaviour = std::vector<double>;
using RealisationPlan = std::vector<double>;

RealisationPlan plan_of(const Treeplex& player, const Behaviour& behaviour);
// A set that the plan never reaches gets its first option.
Behaviour behaviour_of(const Treeplex& player, const RealisationPlan& plan);
// Drops the options whose chance is below `least`, unless they are the likeliest.
Behaviour without_rare_options(const Treeplex& player, Behaviour behaviour, double least);

// All values are the first player's.
struct Response {
  Behaviour behaviour;         // it is pure, and takes the first of equal options
  std::vector<double> values;  // counterfactual values by sequence; the first is the game's
};

Response best_response(const SequenceForm& game, int player, const Behaviour& other);

// The value that a best response holds this player's behaviour to.
double guarantee_of(const SequenceForm& game, int player, const Behaviour& own);

// A strategy for each player, with what each guarantees. The game's value lies between the two.
struct Profile {
  double gap() const { return guarantees[1] - guarantees[0]; }
  // Takes the behaviour unless it guarantees less by more than `slack`, and says whether it did.
  bool improve(const SequenceForm& game, int player, Behaviour behaviour, double slack = 0);

  std::array<Behaviour, 2> behaviours;
  std::array<double, 2> guarantees{};
};

}  // namespace alea::exact

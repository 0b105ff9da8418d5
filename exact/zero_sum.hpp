// An equilibrium of a game in the sequence form, by whichever method is quickest for its size.
#pragma once

#include <cstdint>
#include <functional>

#include "exact/sequence_form.hpp"

namespace alea::exact {

// Regret minimisation stops at whichever of these comes first.
struct StoppingRule {
  double gap;
  int iterations;
};

struct ZeroSumSolution {
  enum class Method : std::uint8_t { best_response, linear_program, regret_minimisation };

  Profile profile;
  Method method;
  int iterations = 0;
};

// `report` is told of the best profile so far, now and then. If the job is asked to stop, that
// profile is returned.
using ReportProfile = std::function<void(const ZeroSumSolution&)>;
ZeroSumSolution solve_zero_sum(const SequenceForm& game, StoppingRule rule,
                               const ReportProfile& report = {});
ZeroSumSolution minimise_regret(const SequenceForm& game, StoppingRule rule,
                                const ReportProfile& report = {});

}  // namespace alea::exact

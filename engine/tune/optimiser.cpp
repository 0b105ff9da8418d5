#include "engine/tune/optimiser.hpp"

#include <nlopt.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <memory>

namespace alea {
namespace {

struct NloptCall {
  const LocalSearch& search;
  nlopt_opt optimiser;
  std::exception_ptr failure;  // no exception may pass through C
};

double nlopt_utility(unsigned size, const double* at, double* /*gradient*/, void* data) {
  constexpr double kWorst = -1e100;
  NloptCall& call = *static_cast<NloptCall*>(data);
  try {
    if (!call.failure && !call.search.is_spent())
      return std::max(call.search.utility({at, size}), kWorst);
  } catch (...) {
    call.failure = std::current_exception();
  }
  nlopt_force_stop(call.optimiser);
  return kWorst;
}

}  // namespace

void maximise(const LocalSearch& search) {
  constexpr int kMostCallsForEachDimension = 200;
  const auto size = static_cast<unsigned>(search.start.size());
  const std::unique_ptr<nlopt_opt_s, void (*)(nlopt_opt)> optimiser(
      nlopt_create(NLOPT_LN_SBPLX, size), nlopt_destroy);
  if (!optimiser) throw std::bad_alloc();
  NloptCall call = {search, optimiser.get()};
  std::vector<double> tolerances(size);
  std::ranges::transform(search.steps, tolerances.begin(),
                         [](double step) { return std::abs(step) / 10; });
  nlopt_set_max_objective(optimiser.get(), nlopt_utility, &call);
  nlopt_set_lower_bounds1(optimiser.get(), 0);
  nlopt_set_upper_bounds1(optimiser.get(), 1);
  nlopt_set_initial_step(optimiser.get(), search.steps.data());
  nlopt_set_xtol_abs(optimiser.get(), tolerances.data());
  nlopt_set_maxeval(optimiser.get(), kMostCallsForEachDimension * static_cast<int>(size));

  std::vector<double> best = search.start;
  double utility = 0;
  nlopt_optimize(optimiser.get(), best.data(), &utility);
  if (call.failure) std::rethrow_exception(call.failure);
}

}  // namespace alea

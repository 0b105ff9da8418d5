#include "exact/sequence_lp.hpp"

#include <Clp_C_Interface.h>
#include <dlfcn.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <memory>
#include <span>

#include "core/error.hpp"

namespace alea::exact {
namespace {

// Clp is loaded when it is first needed. It brings the system's BLAS, which may start threads as it
// loads; threads that start before main() would take Ctrl-C away from alea.
void* clp_symbol(const char* name) {
  static void* const library = dlopen("libClpSolver.so.1", RTLD_NOW);
  if (library == nullptr)
    throw InputError("solving this game needs libClpSolver.so.1; install coinor-libclp1");
  return dlsym(library, name);
}

#define ALEA_CLP(name) reinterpret_cast<decltype(&Clp_##name)>(clp_symbol("Clp_" #name))

// Minimises the objective. The matrix is by column.
struct LinearProgram {
  std::vector<std::map<int, double>> columns;
  std::vector<double> objective, column_low, row_low, row_high;
};

// The columns are the first player's plan, the game's value, and the value of each of the second
// player's sets. There is a row for each sequence of the second player, which says that it does no
// better than its set's value; then rows that make the plan one.
LinearProgram program_of(const SequenceForm& game) {
  constexpr double kUnbounded = std::numeric_limits<double>::max();
  const auto& [first, second] = game.players;
  const std::size_t value = first.sequences;
  const std::size_t columns = value + 1 + second.sets.size();
  LinearProgram program = {std::vector<std::map<int, double>>(columns),
                           std::vector<double>(columns), std::vector<double>(value),
                           std::vector<double>(second.sequences, -kUnbounded)};
  program.column_low.resize(columns, -kUnbounded);
  program.objective[value] = -1;
  const auto add = [&](std::size_t row, std::size_t column, double amount) {
    program.columns[column][static_cast<int>(row)] += amount;
  };

  for (const auto& [sequences, amount] : game.payoffs) add(sequences[1], sequences[0], -amount);
  add(0, value, 1);
  for (std::size_t column = value + 1; const InformationSet& set : second.sets) {
    for (std::uint32_t row = set.first; row < set.end(); ++row) add(row, column, 1);
    add(set.parent, column++, -1);
  }

  std::size_t row = second.sequences;
  add(row, 0, 1);
  for (const InformationSet& set : first.sets) {
    add(++row, set.parent, -1);
    for (std::uint32_t column = set.first; column < set.end(); ++column) add(row, column, 1);
  }
  program.row_low.resize(row + 1);
  program.row_high.resize(row + 1);
  program.row_low[second.sequences] = program.row_high[second.sequences] = 1;
  return program;
}

// The second player's plan is the dual solution.
std::array<RealisationPlan, 2> optimal_plans(const SequenceForm& game) {
  constexpr double kTolerance = 1e-10;
  const LinearProgram program = program_of(game);
  std::vector<CoinBigIndex> starts = {0};
  std::vector<int> rows;
  std::vector<double> amounts;
  for (const std::map<int, double>& column : program.columns) {
    for (const auto& [row, amount] : column) {
      rows.push_back(row);
      amounts.push_back(amount);
    }
    starts.push_back(static_cast<CoinBigIndex>(rows.size()));
  }

  const std::unique_ptr<Clp_Simplex, void (*)(Clp_Simplex*)> owned(ALEA_CLP(newModel)(),
                                                                   ALEA_CLP(deleteModel));
  Clp_Simplex* const model = owned.get();
  ALEA_CLP(setLogLevel)(model, 0);
  const auto load = ALEA_CLP(loadProblem);
  load(model, static_cast<int>(program.columns.size()), static_cast<int>(program.row_low.size()),
       starts.data(), rows.data(), amounts.data(), program.column_low.data(), nullptr,
       program.objective.data(), program.row_low.data(), program.row_high.data());
  // Payoffs that cancel leave entries of 1e-17, which mislead its scaling into a wrong answer.
  ALEA_CLP(scaling)(model, 0);
  ALEA_CLP(setPrimalTolerance)(model, kTolerance);
  ALEA_CLP(setDualTolerance)(model, kTolerance);
  ALEA_CLP(primal)(model, 0);

  const double* primal = ALEA_CLP(getColSolution)(model);
  const double* dual = ALEA_CLP(getRowPrice)(model);
  std::array plans = {RealisationPlan(primal, primal + game.players[0].sequences),
                      RealisationPlan(dual, dual + game.players[1].sequences)};
  for (double& chance : plans[1]) chance = -chance;
  return plans;
}

#undef ALEA_CLP

// Chances that are simple fractions but for rounding become those, so that values are fractions
// too.
void round_to_fractions(std::span<double> chances) {
  constexpr int kLargestDenominator = 1000;
  constexpr double kRoundingOfAChance = 1e-9;
  for (int below = 1; below <= kLargestDenominator; ++below) {
    const auto rounded = [&](double chance) { return std::round(chance * below) / below; };
    const auto is_near = [&](double chance) {
      return std::abs(rounded(chance) - chance) < kRoundingOfAChance;
    };
    if (!std::ranges::all_of(chances, is_near)) continue;
    std::ranges::transform(chances, chances.begin(), rounded);
    return;
  }
}

}  // namespace

// The solver's tolerance leaves options with chances such as 1e-11, and games would seem to go
// where they never do. Those are dropped, unless they turn out to matter.
Profile solve_linear_program(const SequenceForm& game) {
  constexpr double kNoChance = 1e-8;
  constexpr double kNoDifference = 1e-9;
  const auto plans = optimal_plans(game);
  Profile profile;
  for (const int player : {0, 1}) {
    const Treeplex& own = game.players[player];
    profile.improve(game, player, behaviour_of(own, plans[player]));
    const double slack = kNoDifference * (1 + std::abs(profile.guarantees[player]));
    profile.improve(game, player, without_rare_options(own, profile.behaviours[player], kNoChance),
                    slack);
    Behaviour rounded = profile.behaviours[player];
    for (const InformationSet& set : own.sets)
      round_to_fractions(std::span(rounded).subspan(set.first, set.options));
    profile.improve(game, player, std::move(rounded), slack);
  }
  return profile;
}

}  // namespace alea::exact

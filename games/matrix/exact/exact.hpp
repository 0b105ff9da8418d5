#pragma once

#include <memory>

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/matrix/matrix.hpp"

namespace alea::exact {

struct MatrixAnalysis;

struct MatrixProfile : MatrixPolicies {
  std::shared_ptr<MatrixAnalysis> analysis;
  Names notes;
};

MatrixProfile policies(const Matrix& game, const Setup& setup);
Digest digest_of(const MatrixProfile& profile);

Solution solve(const Matrix& game, const MatrixProfile& profile, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const Matrix& game, const MatrixProfile& profile,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const Matrix& game, const Setup& setup, const MatrixProfile& profile,
                    const Objective& objective);
Explanation advise(const Matrix& game, const Setup& setup, const MatrixProfile& profile,
                   const Settings& at, const Objective& objective);

}  // namespace alea::exact

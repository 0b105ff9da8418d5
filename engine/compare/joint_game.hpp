// A comparison as one game: its variables are each entrant's metrics, and the products that pair
// the entrants' headlines.
#pragma once

#include <vector>

#include "engine/compare/entrants.hpp"
#include "sim/joint_sampler.hpp"
#include "validate/paired.hpp"

namespace alea {

class JointGame {
 public:
  // Adds the metrics that the entrants need to the scenario.
  JointGame(Scenario& scenario, const Entrants& entrants);

  const Measures& measures() const { return measures_; }
  const std::vector<std::vector<sim::Contribution>>& readings() const { return readings_; }

  // An entrant's metrics, the headline first, and its range of the variables.
  struct Part {
    std::vector<Metric> metrics;
    std::ptrdiff_t begin = 0;
    std::ptrdiff_t end = 0;
    std::optional<int> counted;  // the placements that meet the headline's condition, if it has one
  };
  const Part& part(std::size_t entrant) const { return parts_[entrant]; }

  // In the order of Entrants::pairs.
  const std::vector<validate::Pairing>& pairings() const { return pairings_; }

 private:
  Metric add_metric(const std::string& id, const Entrant& entrant, Scenario& scenario);
  std::optional<int> add_counted(const std::string& id, const Entrant& entrant, Scenario& scenario);
  int add_copy(const Metric& metric, std::size_t lineup, const std::vector<Variable>& variables);
  int add_variable(Variable variable, std::vector<sim::Contribution> readings);
  validate::Pairing add_pairing(const Metric& a, const Metric& b, std::size_t number);

  Measures measures_;
  std::vector<std::vector<sim::Contribution>> readings_;
  std::vector<Part> parts_;
  std::vector<validate::Pairing> pairings_;
};

}  // namespace alea

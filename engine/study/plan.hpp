// All the scenarios of a study. Each is one job, and jobs are numbered across all the configs.
#pragma once

#include <span>

#include "engine/study/study.hpp"
#include "engine/study/sweep.hpp"

namespace alea {

class Plan {
 public:
  // Checks every scenario.
  explicit Plan(Study study);

  // The study with every default filled in and every file inlined.
  const Study& resolved() const { return resolved_; }

  std::size_t jobs() const { return first_jobs_.back(); }
  std::size_t config_of(std::size_t job) const;
  bool is_swept(std::size_t config) const { return !sweeps_[config].axes().empty(); }
  Scenario scenario(std::size_t job) const;
  Value labels(std::size_t job) const;

  // The same plan, whose for_each() does only these jobs. They are in ascending order.
  Plan only(std::span<const std::size_t> jobs) const;

  using Work = std::function<void(std::size_t job, Scenario& scenario)>;
  void for_each(const Work& work, Order order = Order::parallel) const;

  // The key of a stopping rule that any job has; empty if none has one.
  std::string stopping_rule() const;

  // How many games each job has, where there is no stopping rule.
  std::vector<std::uint64_t> games() const;

 private:
  Study resolved_;
  std::vector<Sweep> sweeps_;
  std::vector<std::size_t> first_jobs_ = {0};  // each config's first job, then the total
  std::vector<std::size_t> chosen_;
};

}  // namespace alea

// All the studies of a request. Each is one job, and they are numbered through all the configs.
#pragma once

#include "alea/app/study/request.hpp"
#include "alea/app/study/sweep.hpp"

namespace alea::app {

class Plan {
 public:
  // Checks every study.
  explicit Plan(Request request);

  // With nothing left to a default or to another file.
  const Request& resolved() const { return resolved_; }

  std::size_t jobs() const { return first_jobs_.back(); }
  std::size_t config_of(std::size_t job) const;
  bool is_swept(std::size_t config) const { return !sweeps_[config].axes().empty(); }
  Study study(std::size_t job) const;
  Value labels(std::size_t job) const;

  using Work = std::function<void(std::size_t job, Study& study)>;
  void for_each(const Work& work, Order order = Order::parallel) const;

  // The key of a stopping rule that any job has; empty if none has one.
  std::string stopping_rule() const;

  // How many games each job has, where there is no stopping rule.
  std::vector<std::uint64_t> games() const;

 private:
  Request resolved_;
  std::vector<Sweep> sweeps_;
  std::vector<std::size_t> first_jobs_ = {0};  // of each config, and then the number of jobs
};

}  // namespace alea::app

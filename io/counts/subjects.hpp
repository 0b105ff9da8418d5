#pragma once

#include "core/measures.hpp"

namespace alea {

// What a column's heading may name: a metric, or a distribution by its first outcome.
class Subjects {
 public:
  explicit Subjects(const Measures& measures);

  static std::string name_of(const Metric& metric) {
    return metric.is_outcome ? metric.name : metric.id();
  }

  const Measures& measures() const { return measures_; }
  const std::vector<Metric>& all() const { return all_; }
  std::optional<Metric> find(const std::string& heading) const;

  // The outcome of the subject's distribution that a cell gives by its index or its label.
  const Metric* outcome(const Metric& subject, const std::string& cell) const;

  // Whether games can be counted by its value, which rules out ratios and real numbers.
  bool is_countable(const Metric& subject) const;

 private:
  Measures measures_;
  std::vector<Metric> all_;
};

}  // namespace alea

#pragma once

#include <map>

#include "alea/app/observed/columns.hpp"
#include "alea/app/observed/observed.hpp"

namespace alea::app {

// The games of one column, by their outcome.
class ColumnCounts {
 public:
  ColumnCounts(OutcomeColumn column, const Subjects& subjects, Study& study)
      : column_(std::move(column)), subjects_(subjects), study_(study) {}

  std::string label_in(const CsvRow& row) const { return row.at(column_.number); }
  std::uint64_t counted() const { return counted_; }
  std::uint64_t missing() const { return missing_; }
  bool is_yes_or_no() const;

  // A game may have an outcome or a metric called "all", "sum" or "NA".
  bool is_outcome(const std::string& label) const;

  // Null if the games have no outcome.
  Observed::Count* add(const std::string& label, const std::string& index, std::uint64_t games,
                       const Place& place);

  // In the order of the file, and then any outcomes that never came up.
  std::vector<Observed::Count> counts() const;

 private:
  Metric metric_for(const std::string& label, const std::string& index, const Place& place);
  std::string indexed(const std::string& name, const std::string& index, const Place& place) const;
  Metric counted_metric(const std::string& name, const Place& place);

  OutcomeColumn column_;
  const Subjects& subjects_;
  Study& study_;
  std::map<std::string, Observed::Count> counts_;  // by metric
  std::map<std::pair<std::string, std::string>, Observed::Count*> by_label_;
  std::uint64_t counted_ = 0;
  std::uint64_t missing_ = 0;
};

}  // namespace alea::app

#include "core/measures.hpp"

#include <algorithm>

namespace alea {

std::int64_t amount_of(const Record& record, int variable) {
  const auto found = std::ranges::find(record, variable, &Amount::variable);
  return found == record.end() ? 0 : found->amount;
}

void add_to_record(Record& record, int variable, std::int64_t amount) {
  if (variable < 0) {
    record.insert(std::ranges::upper_bound(record, variable, {}, &Amount::variable),
                  {variable, amount});
    return;
  }
  if (amount == 0) return;
  const auto at = std::ranges::lower_bound(record, variable, {}, &Amount::variable);
  if (at != record.end() && at->variable == variable) {
    at->amount += amount;
  } else {
    record.insert(at, {variable, amount});
  }
}

std::string Metric::id() const { return index.empty() ? name : name + "[" + index + "]"; }

bool Metric::counts(std::size_t bin) const {
  const auto value = static_cast<std::int64_t>(bin);
  return value >= from && value <= to;
}

bool Metric::same_family(const Metric& other) const {
  return name == other.name && kind == other.kind && is_outcome == other.is_outcome;
}

std::string plain_index(const std::string& index) {
  return index.starts_with('=') ? index.substr(1) : index;
}

Metric chance_metric(std::string name, std::string index, int variable, std::int64_t from,
                     std::int64_t to) {
  return {.name = std::move(name),
          .index = std::move(index),
          .kind = MetricKind::chance,
          .variable = variable,
          .from = from,
          .to = to};
}

Metric outcome_metric(std::string name, std::string index, int variable, std::int64_t value) {
  Metric metric = chance_metric(std::move(name), std::move(index), variable, value, value);
  metric.is_outcome = true;
  return metric;
}

int Measures::add_variable(Variable variable) {
  variables.push_back(std::move(variable));
  return static_cast<int>(variables.size() - 1);
}

}  // namespace alea

#include "alea/app/observed/column_counts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alea/app/observed/headings.hpp"
#include "alea/model/numbers.hpp"

namespace alea::app {

bool ColumnCounts::is_yes_or_no() const {
  return column_.subject && column_.subject->kind == MetricKind::chance &&
         !column_.subject->is_outcome;
}

bool ColumnCounts::is_outcome(const std::string& label) const {
  if (!column_.subject) return !find_name(label, {"games", "total"}) && subjects_.find(label);
  return subjects_.outcome(*column_.subject, label) != nullptr;
}

Observed::Count* ColumnCounts::add(const std::string& label, const std::string& index,
                                   std::uint64_t games, const Place& place) {
  auto known = by_label_.find({label, index});
  if (known == by_label_.end()) {
    if (labels_missing(label) && !is_outcome(label)) {
      missing_ += games;
      return nullptr;
    }
    const Metric metric = metric_for(label, index, place);
    Observed::Count& count =
        counts_.try_emplace(metric.id(), Observed::Count{metric, 0, {}, place}).first->second;
    known = by_label_.emplace(std::pair(label, index), &count).first;
  }
  counted_ += games;
  if (!is_yes_or_no() || truth_of(label) == true) known->second->hits += games;
  return known->second;
}

std::vector<Observed::Count> ColumnCounts::counts() const {
  std::vector<Observed::Count> counts;
  counts.reserve(counts_.size());
  for (const auto& [id, count] : counts_) counts.push_back(count);
  std::ranges::sort(counts, {}, [](const Observed::Count& count) { return count.place.line; });
  if (!column_.subject || counts.empty()) return counts;
  for (const Metric& metric : subjects_.measures().metrics) {
    if (metric.is_outcome && metric.variable == column_.subject->variable &&
        !counts_.contains(metric.id()))
      counts.push_back({metric, 0, counts[0].games, counts[0].place});
  }
  return counts;
}

Metric ColumnCounts::metric_for(const std::string& label, const std::string& index,
                                const Place& place) {
  if (!column_.subject)
    return counted_metric(index.empty() ? label : indexed(label, index, place), place);
  const Metric& subject = *column_.subject;
  if (is_yes_or_no()) {
    if (truth_of(label)) return subject;
    throw InputError(
        place,
        fmt::format("{} happens or does not, so it must be 1 or 0, or true or false; found {}",
                    subject.id(), in_quotes(label)));
  }
  if (const Metric* outcome = subjects_.outcome(subject, label)) return *outcome;
  return counted_metric(indexed(Subjects::name_of(subject), label, place), place);
}

// The index of a count such as `sum` is the value that it had.
std::string ColumnCounts::indexed(const std::string& name, const std::string& index,
                                  const Place& place) const {
  const auto number = parse_real(index);
  if (!number) return fmt::format("{}[{}]", name, index);
  const auto& metrics = subjects_.measures().metrics;
  const auto mean = std::ranges::find_if(metrics, [&](const Metric& metric) {
    return metric.kind != MetricKind::chance && same_name(metric.id(), name);
  });
  if (mean == metrics.end()) return fmt::format("{}[{}]", name, *number);
  const auto most = static_cast<double>(subjects_.measures().variables[mean->variable].most);
  if (point_may_group_thousands(index) && mean->scale == 1 && 1000 * *number <= most) {
    throw InputError(place, fmt::format("{} could be {} or {}; write it without the point",
                                        in_quotes(index), *number, 1000 * *number));
  }
  return fmt::format("{}[={}]", name, *number);
}

Metric ColumnCounts::counted_metric(const std::string& name, const Place& place) {
  Metric metric = study_.request(name, place);
  if (metric.kind != MetricKind::chance) {
    throw InputError(place, fmt::format("{} is not something that a game either does or does not, "
                                        "so a count cannot test it; count games by an outcome that "
                                        "`alea list {}` calls a chance",
                                        metric.id(), study_.declaration().name));
  }
  return metric;
}

}  // namespace alea::app

#include "io/counts/subjects.hpp"

#include <algorithm>

#include "core/numbers.hpp"
#include "core/words.hpp"

namespace alea {

// A distribution takes the place of the mean that has its name.
Subjects::Subjects(const Measures& measures) : measures_(measures) {
  const Metric* previous = nullptr;
  for (const Metric& metric : measures.metrics) {
    if (!metric.is_outcome) {
      all_.push_back(metric);
    } else if (previous == nullptr || !metric.same_family(*previous)) {
      const auto mean = std::ranges::find(all_, metric.name, name_of);
      (mean != all_.end() ? *mean : all_.emplace_back()) = metric;
      previous = &metric;
    }
  }
}

std::optional<Metric> Subjects::find(const std::string& heading) const {
  for (const Metric& subject : all_) {
    if (same_name(name_of(subject), heading)) return subject;
  }
  return std::nullopt;
}

const Metric* Subjects::outcome(const Metric& subject, const std::string& cell) const {
  const auto whole = parse_whole(cell);
  const std::string index = whole ? std::to_string(*whole) : cell;
  for (const Metric& metric : measures_.metrics) {
    if (!metric.is_outcome || !metric.same_family(subject)) continue;
    const bool is_the_rest = metric.to == kNoLimit && whole >= metric.from;
    if (is_the_rest || same_name(plain_index(metric.index), index) ||
        (!metric.label.empty() && same_name(metric.label, cell))) {
      return &metric;
    }
  }
  return nullptr;
}

bool Subjects::is_countable(const Metric& subject) const {
  if (subject.kind != MetricKind::mean) return subject.kind == MetricKind::chance;
  const Variable& variable = measures_.variables[subject.variable];
  const bool is_listed = std::ranges::count(measures_.distributions, subject.id(), &Metric::id) > 0;
  return is_listed || (variable.unit == 1 && variable.least >= 0);
}

}  // namespace alea

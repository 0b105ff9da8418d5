// Resolves the metric names that users type.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/measures.hpp"
#include "core/numbers.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

constexpr std::int64_t kMostBins = 100'000;

std::optional<std::size_t> find_metric(const std::vector<Metric>& metrics, const std::string& id) {
  const auto is_named = [&](std::string name) {
    std::erase(name, ' ');
    return same_name(name, id);
  };
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    const Metric& metric = metrics[i];
    if (is_named(metric.id()) ||
        (!metric.label.empty() && is_named(metric.name + "[" + metric.label + "]")))
      return i;
  }
  return std::nullopt;
}

[[noreturn]] void refuse_unknown(const std::vector<Metric>& metrics, const std::string& name,
                                 const Place& place) {
  Names ids;
  Names shown;  // a long family by its first and last member
  for (std::size_t i = 0; i < metrics.size(); ++i) {
    ids.push_back(metrics[i].id());
    const auto continues = [&](std::size_t j) {
      return j > 0 && j < metrics.size() && metrics[j].same_family(metrics[j - 1]);
    };
    if (!continues(i)) {
      shown.push_back(ids.back());
    } else if (!continues(i + 1)) {
      shown.back() += (continues(i - 1) ? " to " : ", ") + ids.back();
    }
  }
  throw InputError(place, unknown_name("metric", name, ids, shown));
}

struct Comparison {
  std::string subject;
  std::string relation;
  double bound;
};

std::optional<Comparison> parse_comparison(const std::string& name) {
  const auto parts = split_index(name);
  for (const std::string relation : {"=", ">=", "<="}) {
    if (!parts || !parts->index.starts_with(relation)) continue;
    const auto bound = parse_real(parts->index.substr(relation.size()));
    if (bound) return Comparison{parts->name, relation, *bound};
  }
  return std::nullopt;
}

// The chance that a mean's variable satisfies the comparison.
Metric chance_of(const Comparison& comparison, const Metric& mean, const Variable& variable) {
  double value =
      std::clamp((comparison.bound - mean.offset) / mean.scale, -1.0, 0x1p53);  // in its own units
  if (std::abs(value - std::round(value)) < 1e-9) value = std::round(value);    // 0.07 / 0.01 is 7
  const bool at_least = comparison.relation != (mean.scale > 0 ? "<=" : ">=");
  const bool at_most = comparison.relation != (mean.scale > 0 ? ">=" : "<=");
  std::int64_t from = at_least ? std::max<std::int64_t>(0, std::llround(std::ceil(value))) : 0;
  std::int64_t to = at_most ? std::llround(std::floor(value)) : kNoLimit;
  if (to > variable.most) to = kNoLimit;
  if (from > variable.most || from > to) {
    from = 0;
    to = -1;
  }
  return chance_metric(mean.id(), fmt::format("{}{}", comparison.relation, comparison.bound),
                       mean.variable, from, to);
}

std::int64_t bins_for(const Metric& chance) {
  return std::max<std::int64_t>(1, chance.to == kNoLimit ? chance.from : chance.to + 1);
}

}  // namespace

Metric Measures::request(const std::string& name, const Place& place) {
  std::string id = name;
  std::erase(id, ' ');
  if (const auto found = find_metric(metrics, id)) {
    for (Metric& metric : metrics) metric.on_request &= !metric.same_family(metrics[*found]);
    return metrics[*found];
  }

  const auto comparison = parse_comparison(id);
  const auto subject = comparison ? find_metric(metrics, comparison->subject) : std::nullopt;
  if (!comparison && id.find_first_of("<=>") != std::string::npos) {
    throw InputError(place, fmt::format("unknown metric {}; write a chance as NAME[=k], NAME[>=k] "
                                        "or NAME[<=k], with the brackets",
                                        in_quotes(name)));
  }
  if (!comparison || !subject) refuse_unknown(metrics, name, place);
  const Metric& mean = metrics[*subject];
  if (mean.kind != MetricKind::mean || variables[mean.variable].unit != 1 ||
      variables[mean.variable].least < 0) {
    throw InputError(place, fmt::format("{} is not a count made in each game, so {} has no chance; "
                                        "use {} itself",
                                        mean.id(), in_quotes(name), mean.id()));
  }
  const Metric chance = chance_of(*comparison, mean, variables[mean.variable]);
  if (const auto found = find_metric(metrics, chance.id())) return metrics[*found];
  if (bins_for(chance) > kMostBins) {
    throw InputError(place, fmt::format("{} compares with too large a count; the limit is {}",
                                        in_quotes(name), with_commas(kMostBins - 1)));
  }
  return metrics.emplace_back(chance);
}

Measures Measures::settled() const {
  Measures measures = *this;
  if (headline.empty()) measures.headline = metrics[0].id();
  std::erase_if(measures.metrics, [](const Metric& metric) { return metric.on_request; });
  for (const Metric& metric : measures.metrics) {
    if (metric.kind != MetricKind::chance) continue;
    std::size_t& bins = measures.variables[metric.variable].bins;
    bins = std::max(bins, static_cast<std::size_t>(bins_for(metric)));
  }
  return measures;
}

}  // namespace alea

#include "alea/app/render/quantiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "alea/app/render/condense.hpp"
#include "alea/app/render/text.hpp"
#include "alea/app/render/wording.hpp"

namespace alea::app {
namespace {

constexpr std::array kShares = {0.001, 0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 0.999};
// A simulated tail is left blank until this many games fall in it.
constexpr double kFewestGamesInATail = 10;
constexpr double kRoundingOfASum = 1e-12;

// The least value that this share of the games do not exceed.
template <class Chance>
std::string quantile(std::span<const MetricResult> family, double share, const Chance& chance_of) {
  double reached = 0;
  for (const MetricResult& row : family) {
    reached += chance_of(row);
    if (reached >= share - kRoundingOfASum) return plain_index(row.metric.index);
  }
  return {};
}

Names simulated_quantiles(std::span<const MetricResult> family) {
  const auto chance_of = [](auto& row) { return row.estimate ? row.estimate->value : 0; };
  Names cells = {"  simulated"};
  for (const double share : kShares) {
    const double in_tail = std::min(share, 1 - share) * static_cast<double>(family[0].games);
    const bool enough = share == 0.5 || in_tail >= kFewestGamesInATail;
    cells.push_back(enough ? quantile(family, share, chance_of) : "");
  }
  return cells;
}

Names exact_quantiles(std::span<const MetricResult> family) {
  const auto chance_of = [](auto& row) { return row.exact ? row.exact->value : 0; };
  Names cells = {"  exact"};
  for (const double share : kShares) cells.push_back(quantile(family, share, chance_of));
  return cells;
}

}  // namespace

bool has_quantiles(std::span<const MetricResult> family) {
  const Metric& first = family[0].metric;
  return family.size() > kLongestFamilyShown && first.is_outcome && first.index.starts_with('=');
}

Blocks quantiles_text(std::span<const MetricResult> family, bool all_rows) {
  std::vector<Names> rows = {{"  percentile"}};
  for (const double share : kShares) {
    rows[0].push_back(share == 0.5 ? "median" : fmt::format("{:g}%", 100 * share));
  }
  if (family[0].estimate) rows.push_back(simulated_quantiles(family));
  if (family[0].exact) rows.push_back(exact_quantiles(family));
  const std::string& name = family[0].metric.name;
  return paragraph(fmt::format("The distribution of {}{}", name,
                               all_rows ? "" : fmt::format(" (--all shows each {}[=k])", name)),
                   Block::Kind::heading) +
         table_of(rows);
}

}  // namespace alea::app

#include "games/custom/exact/recorded.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exact/valuation.hpp"

namespace alea::exact {
namespace {

int decimals_of(const CustomGame& game, const Metric& metric) {
  return game.scores.find(unindexed(metric.name))->decimals;
}

// One situation is often reached in several ways, which may have recorded different amounts.
std::vector<NodeId> choices_like(const Graph& graph, NodeId choice) {
  std::vector<NodeId> alike;
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (graph.nodes[id].choice &&
        std::ranges::equal(graph.edges_of(id), graph.edges_of(choice), {}, &Edge::to, &Edge::to))
      alike.push_back(id);
  }
  return alike;
}

}  // namespace

bool is_chance_of_total(const Metric& metric) {
  return metric.index.find('=') != std::string::npos;
}

FieldText recorded_field(const CustomGame& game, const Metric& metric, std::uint32_t total) {
  const int decimals = decimals_of(game, metric);
  return {kRecordedField, fmt::format("{:.{}f}", total / std::pow(10.0, decimals), decimals)};
}

Recorded recorded_at(const CustomGame& game, const Graph& graph, NodeId choice,
                     const Metric& metric, std::optional<double> given) {
  if (!is_chance_of_total(metric)) return {};
  const std::uint32_t settling = deciding_total(metric);
  const auto text = [&](std::uint32_t total) {
    return recorded_field(game, metric, total).value + (total == settling ? " or more" : "");
  };
  const auto counting = [&](std::uint32_t total) {
    return fmt::format("{} counts {} as recorded before this step", metric.id(), text(total));
  };
  if (given) {
    const double units = std::round(*given * std::pow(10.0, decimals_of(game, metric)));
    const auto total = static_cast<std::uint32_t>(std::min<double>(units, settling));
    return {total, counting(total) + "."};
  }
  const auto [least, most] = totals_at(graph, metric, choices_like(graph, choice));
  if (least == most) return {least, least == 0 ? "" : counting(least) + "."};
  return {least, fmt::format("{}, but it may be up to {}; add {}=N to say how much.",
                             counting(least), text(most), kRecordedField)};
}

}  // namespace alea::exact

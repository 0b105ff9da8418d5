#include "alea/app/page/charts.hpp"
#include "alea/app/render/contest.hpp"
#include "alea/app/render/wording.hpp"

namespace alea::app {
namespace {

void add_row(Chart& chart, const MetricResult& row, std::string label) {
  chart.add(row, static_cast<double>(chart.labels.size()));
  chart.labels.push_back(std::move(label));
}

Chart differences_chart(const Report& report) {
  Chart chart = {.type = Chart::Type::forest,
                 .title = "The differences in " + report.results[0].headline,
                 .note =
                     "The intervals hold all at once with a chance of 95%. One that crosses 0 is "
                     "too close to call.",
                 .from_zero = true};
  for (const Comparison& pair : report.comparisons)
    add_row(chart, pair.as_row(), pair_name(pair, report));
  return chart;
}

Chart ranking_chart(const Report& report) {
  Chart chart = {.type = Chart::Type::forest,
                 .title = report.results[0].headline,
                 .note = "With 95% intervals."};
  for (const Result* result : by_rank(report)) {
    if (const MetricResult* row = result->headline_row()) add_row(chart, *row, result->candidate);
  }
  return chart;
}

Chart matrix_chart(const Report& report) {
  Chart chart = {.type = Chart::Type::grid,
                 .title = report.results[0].headline + " of each row against each column",
                 .across = "against"};
  const std::vector<const Result*> ranked = by_rank(report);
  for (int own = 0; own < std::ssize(ranked); ++own) {
    chart.labels.push_back(ranked[own]->candidate);
    for (int other = 0; other < std::ssize(ranked); ++other) {
      const MetricResult* row = meeting_of(*ranked[own], *ranked[other], report);
      chart.cells.push_back({other, own,
                             ranked[own]->candidate + " against " + ranked[other]->candidate,
                             value_of(row), row != nullptr ? value_text(*row) : ""});
    }
  }
  chart.row_labels = chart.labels;
  return chart;
}

}  // namespace

Blocks contest_charts(const Report& report) {
  const bool round_robin = report.contest && report.contest->round_robin;
  return chart_block(round_robin ? matrix_chart(report) : ranking_chart(report)) +
         chart_block(differences_chart(report));
}

}  // namespace alea::app

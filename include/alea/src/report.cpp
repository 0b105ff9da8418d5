#include "include/alea/src/report.hpp"

#include "engine/engine.hpp"
#include "engine/study/sweep.hpp"
#include "include/alea/src/added_games.hpp"
#include "io/output_file.hpp"
#include "report/format.hpp"

namespace alea {

struct detail::Found {
  Result result;
  int threads;
};

namespace {

Figure figure_of(const MetricResult& metric) {
  Figure figure;
  if (const auto& seen = metric.estimate)
    figure = {seen->value, seen->standard_error, seen->low, seen->high};
  if (metric.exact) figure.exact = metric.exact->value;
  return figure;
}

Results::Row row_of(const Summary& summary) {
  Results::Row row{.players = summary.players, .games = summary.games};
  for (const Value& label : summary.sweep.entries()) row.sweep[label.key] = label_text(label);
  for (const MetricResult& metric : summary.metrics)
    row.metrics[metric.metric.id()] = figure_of(metric);
  return row;
}

std::string rendered(const Report& report, Format format) {
  if (!report.found) throw Error("this report is empty; take one from an Experiment");
  if (format != Format::html) return render(report.found->result, format);
  Result result = report.found->result;
  Context context;
  context.added_games = added_games();
  with_public_errors(
      [&] { Engine(context, {.threads = report.found->threads}).add_page_data(result); });
  return render(result, format);
}

}  // namespace

Report report_of(Result result, int threads) {
  Report report;
  report.table = render(result, Format::table);
  report.json = render(result, Format::json);
  for (const Summary& summary : result.summaries) {
    report.rows.push_back(row_of(summary));
    if (result.design) report.candidates.push_back(summary.candidate);
  }
  for (const Comparison& pair : result.comparisons)
    report.differences.push_back({pair.a, pair.b, figure_of(pair.as_row()), pair.decided});
  if (const auto& verdict = result.verdict) {
    report.agrees = verdict->agrees;
    report.too_few_games = verdict->has_too_few_games;
  }
  report.partial = result.partial;
  report.failures = result.failures;
  report.found = std::make_shared<detail::Found>(detail::Found{std::move(result), threads});
  return report;
}

const Figure& Results::operator[](const std::string& metric) const {
  if (rows.empty()) throw Error("there are no figures here; see the table");
  Names known;
  for (const auto& [name, figure] : rows[0].metrics) {
    if (same_name(name, metric)) return figure;
    known.push_back(name);
  }
  throw Error(unknown_name("metric", metric, known));
}

std::string Report::csv() const { return rendered(*this, Format::csv); }
std::string Report::html() const { return rendered(*this, Format::html); }

void Report::save(const std::string& path) const {
  const auto format = format_of_path(path);
  if (!format) {
    throw Error("the format of " + in_quotes(path) +
                " is unclear; end it in .json, .csv, .html or .txt");
  }
  with_public_errors([&] {
    OutputFile file(path, "save()");
    file.write(rendered(*this, *format));
    file.commit();
  });
}

}  // namespace alea

#include <nlohmann/json.hpp>

#include "alea/app/render/contest.hpp"
#include "alea/app/render/render.hpp"
#include "alea/app/store/json_output.hpp"

namespace alea::app {
namespace {

using Json = OrderedJson;

void add_interval(const validate::Estimate& estimate, Json& json) {
  json["stderr"] = estimate.standard_error;
  json["low"] = estimate.low;
  json["high"] = estimate.high;
  if (estimate.caution != validate::Caution::none)
    json["caution"] = validate::caution_names()[static_cast<std::size_t>(estimate.caution)];
}

Json json_of(const MetricResult& row, const Result& result, bool with_arithmetic) {
  Json json = Json::object();
  if (!row.metric.label.empty()) json["label"] = row.metric.label;
  if (row.games != result.games) json["games"] = row.games;
  if (const auto& estimate = row.estimate) {
    json["estimate"] = estimate->value;
    add_interval(*estimate, json);
  }
  if (const auto& exact = row.exact) {
    json["exact"] = exact->value;
    if (with_arithmetic) json["arithmetic"] = exact->fraction.empty() ? "floating" : "rational";
    if (!exact->fraction.empty()) json["fraction"] = exact->fraction;
    if (exact->tolerance > 0) json["tolerance"] = exact->tolerance;
  }
  if (row.p_value) json["p_value"] = *row.p_value;
  if (row.detectable) json["detectable"] = *row.detectable;
  return json;
}

Json json_of(const std::vector<validate::Test>& tests, const validate::Verdict& verdict) {
  const Names kinds = validate::test_kind_names();
  Json list = Json::array();
  for (const validate::Test& test : tests) {
    list.push_back({{"kind", kinds[static_cast<std::size_t>(test.kind)]},
                    {"subject", test.subject},
                    {"p_value", test.p_value},
                    {"failed", verdict.fails(test)}});
    if (test.certain && verdict.fails(test)) list.back()["impossible"] = true;
    if (test.games_needed) list.back()["games_needed"] = *test.games_needed;
  }
  return list;
}

Json json_of(const Result& result, const Report& report) {
  Json json = {{"players", result.players}, {"sweep", value_json(result.sweep)}};
  if (report.configs().size() > 1) json["source"] = report.source_of(result);
  if (!result.candidate.empty()) json["candidate"] = result.candidate;
  if (!result.opponent.empty()) json["opponent"] = result.opponent;
  if (result.rank > 0) json["rank"] = result.rank;
  if (result.best) json["best"] = true;
  json["headline"] = result.headline;
  if (result.games > 0) json["games"] = result.games;
  if (const auto& played = result.played) {
    json["stopped"] = stopped_names()[static_cast<std::size_t>(played->stopped)];
    add_games(*played, json);
  }
  Json metrics = Json::object();
  for (const MetricResult& row : result.metrics) {
    append(metrics, row.metric.id(), json_of(row, result, result.games == 0));
  }
  json["metrics"] = std::move(metrics);
  if (report.verdict) json["tests"] = json_of(result.tests, *report.verdict);
  if (result.stand_in) json["stand_in"] = value_json(*result.stand_in);
  if (!result.notes.empty()) json["notes"] = result.notes;
  return json;
}

Json json_of(const Comparison& pair, const Report& report) {
  const Result& a = report.results[pair.a];
  Json json = {{"a", a.candidate},
               {"b", report.results[pair.b].candidate},
               {"metric", a.headline},
               {"sweep", value_json(a.sweep)},
               {"difference", pair.difference.value}};
  add_interval(pair.difference, json);
  if (pair.exact) json["exact"] = *pair.exact;
  json["decided"] = pair.decided;
  if (const Result* better = better_of(pair, report)) json["better"] = better->candidate;
  if (pair.equal) json["equal"] = true;
  if (pair.unpaired_factor) json["unpaired_factor"] = *pair.unpaired_factor;
  if (pair.games_to_decide) json["games_to_decide"] = std::ceil(*pair.games_to_decide);
  return json;
}

Json json_of(const Section& section) {
  Json json = {{"title", section.title}};
  if (!section.text.empty()) json["text"] = section.text;
  if (!section.columns.empty()) json["columns"] = section.columns;
  for (const std::vector<Cell>& row : section.rows) {
    Json cells = Json::array();
    for (const Cell& cell : row)
      std::visit([&](const auto& value) { cells.push_back(value); }, cell);
    json["rows"].push_back(cells);
  }
  return json;
}

Json json_of(const Timing& timing) {
  Json json = {{"seconds", timing.seconds}, {"cpu_seconds", timing.cpu_seconds}};
  if (timing.games > 0) {
    json["threads"] = timing.threads;
    if (timing.ranks > 1) json["ranks"] = timing.ranks;
    json["kernel"] = join(timing.kernels);
    json["games_per_second"] = static_cast<double>(timing.games) / timing.playing_seconds;
  }
  return json;
}

}  // namespace

std::string render_json(const Report& report) {
  Json json = request_json(report.request);
  if (report.partial) json["partial"] = true;
  if (report.sections.empty()) json["results"] = Json::array();
  for (const Result& result : report.results) {
    if (report.sections.empty()) json["results"].push_back(json_of(result, report));
  }
  if (report.contest) json["comparisons"] = Json::array();
  for (const Comparison& pair : report.comparisons)
    json["comparisons"].push_back(json_of(pair, report));
  for (const Section& section : report.sections) json["sections"].push_back(json_of(section));
  if (const auto& verdict = report.verdict) {
    json["verdict"] = verdict->word();
    json["alpha_per_test"] = verdict->level;
  }
  json["timing"] = json_of(report.timing);
  return dumped(std::move(json), 2);
}

}  // namespace alea::app

#include "io/json_output.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "core/raw_bytes.hpp"
#include "engine/result/conclusions.hpp"
#include "io/stored_sums.hpp"
#include "sim/streams.hpp"

namespace alea {
namespace {

using OrderedJson = nlohmann::ordered_json;

// For a key that is known to be new: ordered_json searches all its keys on each insertion.
void append(OrderedJson& object, const std::string& key, OrderedJson value) {
  object.get_ref<OrderedJson::object_t&>().emplace_back(key, std::move(value));
}

void escape_texts(OrderedJson& json) {
  if (json.is_string()) json = escape_raw_bytes(json.get_ref<const std::string&>());
  if (!json.is_structured()) return;
  for (OrderedJson& part : json) escape_texts(part);
  if (!json.is_object()) return;
  auto& entries = json.get_ref<OrderedJson::object_t&>();
  const auto is_plain = [](const auto& entry) {
    return escape_raw_bytes(entry.first) == entry.first;
  };
  if (std::ranges::all_of(entries, is_plain)) return;
  OrderedJson escaped = OrderedJson::object();
  for (auto& [key, part] : entries) append(escaped, escape_raw_bytes(key), std::move(part));
  json = std::move(escaped);
}

OrderedJson value_json(const Value& value) {
  if (const auto* flag = value.as<bool>()) return *flag;
  if (const auto* whole = value.as<std::int64_t>()) return *whole;
  if (const auto* real = value.as<double>()) return *real;
  if (const auto* text = value.as<std::string>()) return *text;
  if (const auto* items = value.as<Value::List>()) {
    OrderedJson list = OrderedJson::array();
    for (const Value& item : *items) list.push_back(value_json(item));
    return list;
  }
  OrderedJson table = OrderedJson::object();
  for (const Value& entry : value.entries()) append(table, entry.key, value_json(entry));
  return table;
}

OrderedJson tallies_of(const PlayedGames& played) {
  OrderedJson variables = OrderedJson::array();
  for (std::size_t v = 0; v < played.variables.size(); ++v)
    variables.push_back(value_json(stored_sums(played.variables[v], played.tally.sums[v])));
  OrderedJson neighbours = OrderedJson::array();
  for (const auto& row : played.tally.neighbours) {
    OrderedJson& counts = neighbours.emplace_back();
    for (const std::uint64_t count : row) counts.push_back(std::to_string(count));
  }
  return {{"variables", std::move(variables)},
          {"neighbours", std::move(neighbours)},
          {"check", checksum_of(played)}};
}

void add_games(const PlayedGames& played, OrderedJson& json) {
  json["job"] = played.job;
  json["policy"] = played.policy;
  json["ranges"] = OrderedJson::array();
  for (const auto [begin, end] : played.ranges) json["ranges"].push_back({begin, end});
  json["tallies"] = tallies_of(played);
  for (std::size_t v = 0; v < played.variables.size(); ++v) {
    const Extremes& extremes = played.tally.sums[v].extremes;
    if (extremes.is_known()) json["extremes"].push_back({v, extremes.least, extremes.most});
  }
}

OrderedJson study_json(const Study& study) {
  const auto sourced = [](const Value& config) {
    return OrderedJson{{"source", config.place.source}, {"config", value_json(config)}};
  };
  OrderedJson json = {{"format", kResultFormat},
                      {"version", ALEA_VERSION},
                      {"stream", sim::kStreamVersion},
                      {"command", study.command}};
  if (!study.configs.empty()) json["config"] = value_json(study.configs[0]);
  for (const Value& config : study.configs) {
    if (study.configs.size() > 1) json["configs"].push_back(sourced(config));
  }
  if (study.against) json["against"] = sourced(*study.against);
  if (study.alpha) json["alpha"] = *study.alpha;
  if (study.shard) json["shard"] = to_string(*study.shard);
  return json;
}

// Bytes that are not UTF-8 are escaped, and parse_json gives them back.
std::string dump_json(OrderedJson json, int indent) {
  escape_texts(json);
  return json.dump(indent) + '\n';
}

void add_interval(const validate::Estimate& estimate, OrderedJson& json) {
  json["stderr"] = estimate.standard_error;
  json["low"] = estimate.low;
  json["high"] = estimate.high;
  if (estimate.caution != validate::Caution::none)
    json["caution"] = validate::caution_names()[static_cast<std::size_t>(estimate.caution)];
  if (estimate.resolution > 0) json["resolution"] = estimate.resolution;
}

OrderedJson json_of(const MetricResult& row, const Summary& summary, bool with_arithmetic) {
  OrderedJson json = OrderedJson::object();
  if (!row.metric.label.empty()) json["label"] = row.metric.label;
  if (row.games != summary.games) json["games"] = row.games;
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

OrderedJson json_of(const std::vector<validate::Test>& tests, const validate::Verdict& verdict) {
  const Names kinds = validate::test_kind_names();
  OrderedJson list = OrderedJson::array();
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

OrderedJson json_of(const Plot& plot) {
  OrderedJson json = {{"kind", Plot::kind_names()[static_cast<std::size_t>(plot.kind)]},
                      {"title", plot.title},
                      {"across", plot.across},
                      {"up", plot.up}};
  for (const auto& [row, column, x, y, error] : plot.points)
    json["points"].push_back(OrderedJson::array({row, column, x, y, error}));
  return json;
}

OrderedJson json_of(const Section& section) {
  OrderedJson json = {{"title", section.title}};
  if (!section.text.empty()) json["text"] = section.text;
  if (!section.columns.empty()) json["columns"] = section.columns;
  for (const std::vector<Cell>& row : section.rows) {
    OrderedJson cells = OrderedJson::array();
    for (const Cell& cell : row)
      std::visit([&](const auto& value) { cells.push_back(value); }, cell);
    json["rows"].push_back(cells);
  }
  if (section.plot) json["plot"] = json_of(*section.plot);
  return json;
}

OrderedJson json_of(const SeriesBands& series) {
  OrderedJson json = {{"name", series.name}, {"percentiles", SeriesBands::kPercentiles}};
  if (!series.simulated.empty()) json["estimate"] = series.simulated;
  if (series.resolution > 0) json["resolution"] = series.resolution;
  if (!series.exact.empty()) json["exact"] = series.exact;
  return json;
}

OrderedJson json_of(const Summary& summary, const Result& result) {
  OrderedJson json = {{"players", summary.players}, {"sweep", value_json(summary.sweep)}};
  if (result.configs().size() > 1) json["source"] = result.source_of(summary);
  if (!summary.candidate.empty()) json["candidate"] = summary.candidate;
  if (!summary.opponent.empty()) json["opponent"] = summary.opponent;
  if (summary.rank > 0) json["rank"] = summary.rank;
  if (summary.best) json["best"] = true;
  json["headline"] = summary.headline;
  if (summary.games > 0) json["games"] = summary.games;
  if (const auto& played = summary.played) {
    json["stopped"] = stopped_names()[static_cast<std::size_t>(played->stopped)];
    add_games(*played, json);
  }
  OrderedJson metrics = OrderedJson::object();
  for (const MetricResult& row : summary.metrics) {
    append(metrics, row.metric.id(), json_of(row, summary, summary.games == 0));
  }
  json["metrics"] = std::move(metrics);
  for (const SeriesBands& series : summary.series) json["series"].push_back(json_of(series));
  if (!summary.seats.empty()) json["seats"] = summary.seats;
  if (result.verdict) json["tests"] = json_of(summary.tests, *result.verdict);
  if (summary.stand_in) json["stand_in"] = value_json(*summary.stand_in);
  if (!summary.notes.empty()) json["notes"] = summary.notes;
  for (const Section& section : summary.sections) json["sections"].push_back(json_of(section));
  return json;
}

OrderedJson json_of(const Comparison& pair, const Result& result) {
  const Summary& a = result.summaries[pair.a];
  OrderedJson json = {{"a", a.candidate},
                      {"b", result.summaries[pair.b].candidate},
                      {"metric", a.headline},
                      {"sweep", value_json(a.sweep)},
                      {"difference", pair.difference.value}};
  add_interval(pair.difference, json);
  if (pair.exact) json["exact"] = *pair.exact;
  json["decided"] = pair.decided;
  if (const Summary* better = better_of(pair, result)) json["better"] = better->candidate;
  if (pair.equal) json["equal"] = true;
  if (pair.unpaired_factor) json["unpaired_factor"] = *pair.unpaired_factor;
  if (pair.games_to_decide) json["games_to_decide"] = std::ceil(*pair.games_to_decide);
  return json;
}

OrderedJson json_of(const Timing& timing) {
  OrderedJson json = {{"seconds", timing.seconds}, {"cpu_seconds", timing.cpu_seconds}};
  if (!timing.scripts.empty()) json["scripts"] = timing.scripts;
  if (timing.games > 0) {
    json["threads"] = timing.threads;
    if (timing.ranks > 1) json["ranks"] = timing.ranks;
    json["kernel"] = join(timing.kernels);
    json["games_per_second"] = static_cast<double>(timing.games) / timing.playing_seconds;
  }
  return json;
}

}  // namespace

std::string result_json(const Result& result) {
  OrderedJson json = study_json(result.study);
  if (result.partial) json["partial"] = true;
  if (result.tuned) json["tuned"] = value_json(*result.tuned);
  if (result.sections.empty()) json["results"] = OrderedJson::array();
  for (const Summary& summary : result.summaries) {
    if (result.sections.empty()) json["results"].push_back(json_of(summary, result));
  }
  if (result.design) json["comparisons"] = OrderedJson::array();
  for (const Comparison& pair : result.comparisons)
    json["comparisons"].push_back(json_of(pair, result));
  for (const Section& section : result.sections) json["sections"].push_back(json_of(section));
  if (const auto& verdict = result.verdict) {
    json["verdict"] = verdict->word();
    json["alpha_per_test"] = verdict->level;
  }
  json["timing"] = json_of(result.timing);
  return dump_json(std::move(json), 2);
}

std::string games_json(const Study& study, const GamesByJob& games, const Value& readings) {
  OrderedJson results = OrderedJson::array();
  for (const auto& [job, played] : games)
    add_games(played, results.emplace_back(OrderedJson::object()));
  OrderedJson json = study_json(study);
  json["results"] = std::move(results);
  if (study.command == "tune") json["readings"] = value_json(readings);
  return dump_json(std::move(json), -1);
}

}  // namespace alea

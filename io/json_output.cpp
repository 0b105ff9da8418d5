#include "alea/app/store/json_output.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "alea/model/raw_bytes.hpp"
#include "alea/sim/streams.hpp"

namespace alea::app {
namespace {

// Sums can pass 2^53, where many JSON readers lose digits, so they are written as text.
OrderedJson decimals(std::span<const std::uint64_t> counts) {
  OrderedJson list = OrderedJson::array();
  for (const std::uint64_t count : counts) list.push_back(std::to_string(count));
  return list;
}

OrderedJson tallies_of(const Played& played) {
  OrderedJson variables = OrderedJson::array();
  for (std::size_t v = 0; v < played.variables.size(); ++v) {
    const Sums& sums = played.tally.sums[v];
    OrderedJson json = {{"name", played.variables[v]},
                        {"sum", to_decimal(sums.values)},
                        {"squares", to_decimal(sums.squares)}};
    if (sums.products != 0) json["products"] = to_decimal(sums.products);
    if (!sums.histogram.empty()) json["histogram"] = decimals(sums.histogram);
    variables.push_back(std::move(json));
  }
  OrderedJson neighbours = OrderedJson::array();
  for (const auto& row : played.tally.neighbours) neighbours.push_back(decimals(row));
  return {{"variables", std::move(variables)},
          {"neighbours", std::move(neighbours)},
          {"check", check_of(played)}};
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

}  // namespace

void append(OrderedJson& object, const std::string& key, OrderedJson value) {
  object.get_ref<OrderedJson::object_t&>().emplace_back(key, std::move(value));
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

void add_games(const Played& played, OrderedJson& json) {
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

OrderedJson request_json(const Request& request) {
  const auto sourced = [](const Value& config) {
    return OrderedJson{{"source", config.place.source}, {"config", value_json(config)}};
  };
  OrderedJson json = {{"format", kResultFormat},
                      {"version", ALEA_VERSION},
                      {"stream", sim::kStreamVersion},
                      {"command", request.command}};
  if (!request.configs.empty()) json["config"] = value_json(request.configs[0]);
  for (const Value& config : request.configs) {
    if (request.configs.size() > 1) json["configs"].push_back(sourced(config));
  }
  if (request.against) json["against"] = sourced(*request.against);
  if (request.alpha) json["alpha"] = *request.alpha;
  if (request.shard) json["shard"] = to_string(*request.shard);
  return json;
}

std::string dumped(OrderedJson json, int indent) {
  escape_texts(json);
  return json.dump(indent) + '\n';
}

std::string games_json(const Request& request, const GamesByJob& games) {
  OrderedJson results = OrderedJson::array();
  for (const auto& [job, played] : games)
    add_games(played, results.emplace_back(OrderedJson::object()));
  OrderedJson json = request_json(request);
  json["results"] = std::move(results);
  return dumped(std::move(json), -1);
}

}  // namespace alea::app

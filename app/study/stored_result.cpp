#include "alea/app/study/stored_result.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "alea/sim/streams.hpp"

namespace alea::app {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kDeepest = 32;

Json parse(const std::string& text, const std::string& source) {
  const auto refuse_depth = [&](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > kDeepest) throw InputError({source}, "this is nested too deeply to be a result");
    return true;
  };
  try {
    return Json::parse(text, refuse_depth);
  } catch (const Json::parse_error& error) {
    const std::string_view read = std::string_view(text).substr(0, error.byte - 1);
    const auto line = static_cast<int>(std::ranges::count(read, '\n') + 1);
    const auto column = static_cast<int>(read.size() - (read.rfind('\n') + 1) + 1);
    throw InputError({source, line, column},
                     "the JSON is damaged or cut short here; use a whole result or a TOML config");
  } catch (const Json::exception& error) {
    throw InputError({source}, fmt::format("the JSON cannot be read: {}", error.what()));
  }
}

Value convert(const Json& json, const Place& place) {
  Value value;
  if (json.is_object()) {
    for (const auto& entry : json.items()) value.set(entry.key(), convert(entry.value(), place));
  } else if (json.is_array()) {
    auto& items = value.data.emplace<Value::List>();
    for (const Json& item : json) items.push_back(convert(item, place));
  } else if (json.is_boolean()) {
    value.data = json.get<bool>();
  } else if (json.is_number_float() ||
             (json.is_number_unsigned() && json.get<std::int64_t>() < 0)) {
    value.data = json.get<double>();
  } else if (json.is_number()) {
    value.data = json.get<std::int64_t>();
  } else {
    value.data = json.is_string() ? json.get<std::string>() : json.dump();
  }
  value.place = value.key_place = place;
  return value;
}

}  // namespace

Value config_in_result(const std::string& json, const std::string& source) {
  const Json result = parse(json, source);
  const auto field = [&](const char* name) { return result.value(name, Json()); };
  if (!field("format").is_number_integer()) {
    throw InputError({source},
                     "this JSON is not a result of alea; write a config in TOML, as "
                     "`alea init GAME` does");
  }
  if (field("format") > kResultFormat) {
    throw InputError({source}, fmt::format("this result has format {}, and this alea reads up to "
                                           "format {}; use a newer alea",
                                           field("format").dump(), kResultFormat));
  }
  if (!field("config").is_object()) {
    throw InputError({source}, "this result holds no config; use one from run, solve or validate");
  }
  if (field("stream") != sim::kStreamVersion) {
    throw InputError({source}, fmt::format("this result used dice stream {}, and this alea has "
                                           "stream {}; use the alea that made it",
                                           field("stream").dump(), sim::kStreamVersion));
  }
  return convert(field("config"), {source});
}

}  // namespace alea::app

#pragma once

#include <nlohmann/json.hpp>

#include <stdexcept>

#include "testing/helpers.hpp"

namespace alea::testing {

using Json = nlohmann::ordered_json;

inline Json json_of(const Names& arguments) {
  const Outcome outcome = run_alea(with(arguments, {"--format", "json"}));
  if (outcome.out.empty()) throw std::runtime_error(outcome.errors);
  return Json::parse(outcome.out);
}

inline Json without_timing(Json result) {
  result.erase("timing");
  return result;
}

// A command on a config with this text.
inline Outcome run_on(const std::string& config, Names arguments) {
  const Scratch folder;
  arguments.insert(arguments.begin() + 1, folder.write("c.toml", config));
  return run_alea(arguments);
}

inline Json json_on(const std::string& config, Names arguments) {
  const Scratch folder;
  arguments.insert(arguments.begin() + 1, folder.write("c.toml", config));
  return json_of(arguments);
}

}  // namespace alea::testing

// What a command is asked to do, whether by the command line or by a stored result.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "alea/model/value.hpp"
#include "alea/sim/engine.hpp"

namespace alea::app {

// One of `count` nearly equal runs of a study's games.
struct Shard {
  std::uint64_t number;  // from 1
  std::uint64_t count;

  sim::Range of(std::uint64_t games) const {
    const auto edge = [&](std::uint64_t shards) {
      return static_cast<std::uint64_t>(Int128{games} * shards / count);
    };
    return {edge(number - 1), edge(number)};
  }

  bool operator==(const Shard&) const = default;
};

// "2/8"
std::string to_string(const Shard& shard);
Shard parse_shard(const std::string& text, const Place& place);

// The place of each config is the file that it came from.
struct Request {
  std::string command;
  std::vector<Value> configs;
  std::optional<Value> against;  // these two are `validate`'s
  std::optional<double> alpha;
  std::optional<Shard> shard;
};

// The first way in which the games that two resolved requests ask for differ, such as
// "rules.rounds is 3, not 2"; nothing if they are the same.
std::optional<std::string> difference(const Request& found, const Request& wanted);

}  // namespace alea::app

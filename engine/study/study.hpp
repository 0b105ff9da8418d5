// What the engine is asked to do. A config stands for one scenario, or with a sweep for several.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/parameter.hpp"
#include "core/value.hpp"
#include "sim/sampler.hpp"

namespace alea {

// One of `count` nearly equal ranges of a scenario's games.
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

// The chance of a false alarm in `validate`.
inline constexpr double kDefaultAlpha = 0.001;
inline constexpr Real kAlphaRange = {1e-12, 0.5};

// The place of each config is the file that it came from.
struct Study {
  std::string command;
  std::vector<Value> configs;
  std::optional<Value> against;  // this and `alpha` are for `validate`
  std::optional<double> alpha;
  std::optional<Shard> shard;
  bool metric_is_chosen = false;  // by the caller; a config may only be spelling out the default
};

// The first difference between the games of two resolved studies, such as
// "rules.rounds is 3, not 2"; nothing if there is none.
std::optional<std::string> difference(const Study& found, const Study& wanted);

}  // namespace alea

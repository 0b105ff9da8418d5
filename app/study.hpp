// A config with every key checked and every default filled in.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alea/app/game.hpp"

namespace alea::app {

// The keys at the top of a config.
const std::vector<Parameter>& config_keys();

class Study {
 public:
  explicit Study(const Value& config);

  const Declaration& declaration() const { return game_->declaration; }
  const std::string& source() const { return keys_.values().place.source; }
  const Setup& setup() const { return setup_; }
  std::uint64_t games() const { return keys_.get<std::int64_t>("games"); }

  // The config's seed, or one drawn from the operating system when it is first asked for.
  std::uint64_t seed();
  bool has_seed() const { return seed_.has_value(); }

  // The metric that a name means. It is measured from now on.
  Metric request(const std::string& name, const Place& place);
  // Requests those of the metrics that this study can have, and says how many that is.
  std::size_t request_known(const Names& ids);
  const Measures& measures() const { return measures_; }
  bool headline_is_solved() const;

  std::unique_ptr<sim::Simulator> simulator();
  Solution solve(const Effort& effort);
  Explanation explain();
  Explanation advise(const Value& situation);

  // The config that repeats this study, with nothing left to a default or to another file.
  Value resolved() const;

 private:
  const Game* game_;
  Settings keys_;
  std::vector<Strategy> defined_;
  Setup setup_;
  std::unique_ptr<Match> match_;
  Measures requested_;
  Measures measures_;  // `requested_`, settled
  std::optional<std::uint64_t> seed_;
};

}  // namespace alea::app

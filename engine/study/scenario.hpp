// A config with every key checked and every default filled in; with a sweep, one point of it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/game.hpp"
#include "engine/study/direction.hpp"

namespace alea {

// In a metric's name, the placeholder for the seat of the strategy being compared.
inline constexpr std::string_view kCandidate = "candidate";

// Replaces the placeholder: for_seat("win[candidate]", 1) is "win[2]".
std::string for_seat(std::string metric, int seat);

// Puts another seat in a metric that has one: with_seat("win[1]", "2") is "win[2]".
std::string with_seat(const std::string& id, std::string_view seat);

class Scenario {
 public:
  explicit Scenario(const Value& config);

  // The same rules and metrics with other players.
  Scenario reseated(std::vector<Strategy> players) const;

  // The scenario that `validate` tests: this one, or the game's stand-in if it has no exact values.
  Scenario checkable() const;

  // What a stand-in checks; empty for any other scenario.
  const std::string& stand_in_note() const { return stand_in_note_; }

  const Declaration& declaration() const { return *declaration_; }
  const std::string& source() const { return keys_.values().place.source; }
  const Settings& keys() const { return keys_; }
  const Setup& setup() const { return setup_; }
  const std::vector<Strategy>& candidates() const { return candidates_; }

  // The seat, from 0, that candidates take; nothing when they take each in turn.
  std::optional<int> candidate_seat() const;

  std::optional<std::uint64_t> seed() const;
  std::optional<double> precision() const;
  bool is_on(std::string_view flag) const { return keys_.has(flag) && keys_.flag(flag); }
  // The number of games to play; under a stopping rule, the cap.
  std::uint64_t games() const;

  // A metric's name, with [candidate] added if the config defines it for the candidate's seat.
  std::string as_written(const Value& metric) const;
  // Looks a metric up by name, and adds it to those measured.
  Metric request(const std::string& name, const Place& place);
  // Requests each of these metrics that the scenario supports, and returns how many there are.
  std::size_t request_known(const Names& ids);
  const Measures& measures() const { return measures_; }
  const Metric& headline() const;
  std::optional<Direction> direction() const {
    return direction_of(headline(), declaration(), keys_);
  }

  std::unique_ptr<sim::Simulator> simulator();
  // A digest of the solved strategies. Tallies can be merged only if their digests match.
  Digest policy_digest();
  Digest legacy_policy_digest() { return instance_->legacy_policy_digest(); }
  Names notes() const;

  Solution solve(const Effort& effort);
  Explanation explain(bool metric_is_chosen = false);
  Explanation advise(const Value& situation, bool metric_is_chosen = false);

  TrainedPlayer train(const Strategy& strategy) const;

  // The config that repeats this scenario, with every default filled in and every file inlined.
  Value resolved() const;

 private:
  void add_families(const std::vector<MetricFamily>& families);
  void request_each_seat();
  bool asks_questions() const;
  std::string question() const;
  Explanation judged(bool metric_is_chosen,
                     const std::function<Explanation(const Objective&)>& judge) const;

  std::shared_ptr<const GameType> game_;
  std::shared_ptr<const Declaration> declaration_;  // the game's, with the config's own metrics
  Settings keys_;
  std::vector<Strategy> defined_;
  std::vector<Strategy> candidates_;
  Setup setup_;
  std::shared_ptr<GameInstance> instance_;
  Measures requested_;
  Measures measures_;  // `requested_`, settled
  std::string stand_in_note_;
};

}  // namespace alea

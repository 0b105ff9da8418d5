// A config with every key checked and every default filled in; with a sweep, one point of it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "alea/app/game.hpp"
#include "alea/app/study/aim.hpp"

namespace alea::app {

// What stands in a metric's name for the seat of the strategy being compared.
inline constexpr std::string_view kCandidate = "candidate";

// "win[2]" for "win[candidate]" and the seat 1, which counts from 0.
std::string for_seat(std::string metric, int seat);

class Study {
 public:
  explicit Study(const Value& config);

  // The same rules and metrics with other players.
  Study reseated(std::vector<Strategy> players) const;

  // This study, or if its game has no exact values, the game's stand-in for it.
  Study checkable() const;

  // What a stand-in checks; empty for any other study.
  const std::string& stand_in_note() const { return stand_in_note_; }

  const Declaration& declaration() const { return game_->declaration; }
  const std::string& source() const { return keys_.values().place.source; }
  const Settings& keys() const { return keys_; }
  const Setup& setup() const { return setup_; }
  const std::vector<Strategy>& candidates() const { return candidates_; }

  // The seat, from 0, that candidates take; nothing when they take each in turn.
  std::optional<int> candidate_seat() const;

  std::optional<std::uint64_t> seed() const;
  std::optional<double> precision() const;
  bool says(std::string_view flag) const { return keys_.has(flag) && keys_.flag(flag); }
  // The games to play, or under a stopping rule the most.
  std::uint64_t games() const;

  // The metric that a name means. It is measured from now on.
  Metric request(const std::string& name, const Place& place);
  // Requests those of the metrics that this study can have, and says how many that is.
  std::size_t request_known(const Names& ids);
  const Measures& measures() const { return measures_; }
  const Metric& headline() const;
  std::optional<Aim> aim() const { return aim_of(headline(), declaration(), keys_); }

  std::unique_ptr<sim::Simulator> simulator();
  // Of the strategies as solved. Games can be added up only if it is the same for them all.
  Digest policy_digest();
  Digest legacy_policy_digest() { return match_->legacy_policy_digest(); }
  Names notes() const { return match_->notes(); }

  Solution solve(const Effort& effort);
  Explanation explain();
  Explanation advise(const Value& situation);

  // The config that repeats this study, with nothing left to a default or to another file.
  Value resolved() const;

 private:
  Objective objective() const;

  std::shared_ptr<const Game> game_;
  Settings keys_;
  std::vector<Strategy> defined_;
  std::vector<Strategy> candidates_;
  Setup setup_;
  std::shared_ptr<Match> match_;
  Measures requested_;
  Measures measures_;  // `requested_`, settled
  std::string stand_in_note_;
};

}  // namespace alea::app

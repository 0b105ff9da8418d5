// The games that a search plays at its points, and what they gave.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "engine/jobs/job.hpp"
#include "engine/tune/reading.hpp"
#include "engine/tune/search_space.hpp"

namespace alea {

// All points get the same dice for one purpose. Neither is the dice of the config's own seed.
enum class TrialDice : std::uint8_t { search, sensitivity };

class Trials {
 public:
  using SubmitJob = void (*)(Scenario& scenario, std::size_t number, Runner& runner);

  Trials(const SearchSpace& space, SubmitJob submit, std::uint64_t copies, sim::Kernel kernel,
         SearchLog& log);

  const Direction& direction() const { return direction_; }
  // Whether the point at the start was solved cheaply. Then each point is, where it can be.
  bool is_exact() const { return is_exact_; }
  // Where the seats rotate, a game is played once in each seat.
  std::uint64_t copies() const { return copies_; }
  std::uint64_t games_played() const { return games_played_; }
  std::size_t points_tried() const { return points_.size(); }
  // Those at which some game never ends.
  const std::set<SearchPoint>& endless() const { return endless_; }

  // Plays the blocks of games in order, until `is_enough` says so. Each is played only once.
  using IsEnough = std::function<bool(std::span<const Reading> so_far)>;
  std::vector<Reading> play(const SearchPoint& point, TrialDice dice,
                            std::span<const sim::Range> blocks, const IsEnough& is_enough = {});

 private:
  class BlockRunner;

  void with_job(const SearchPoint& point, const std::function<void(const Job&)>& use) const;

  const SearchSpace& space_;
  SubmitJob submit_;
  std::uint64_t copies_;
  sim::Kernel kernel_;
  SearchLog& log_;
  Direction direction_;
  std::uint64_t seed_ = 0;
  bool is_exact_ = true;
  std::uint64_t games_played_ = 0;
  std::set<std::string> counted_;
  std::set<SearchPoint> points_;
  std::set<SearchPoint> endless_;
};

}  // namespace alea

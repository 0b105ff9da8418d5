// Finds the best point within a budget of games.
//
// It tries points all over the space, improves the best of them with a local optimiser, tries those
// that a fit to the results points to, and then races the leaders. Each stage plays more games at a
// point than the one before, and drops a point as soon as it is clearly behind. A small space is
// simply raced whole.
#pragma once

#include <map>
#include <optional>
#include <random>

#include "engine/tune/trials.hpp"

namespace alea {

class Search {
 public:
  // `on_progress` is told the share of the search that is done.
  Search(const SearchSpace& space, Trials& trials, std::uint64_t budget,
         std::function<void(double)> on_progress);

  void run();

  // Among the points that have had the most games. Nothing until a point has had a value.
  std::optional<SearchPoint> best() const;

 private:
  std::vector<sim::Range> blocks_up_to(int level) const;
  int level_for(double games) const;
  double utility_at(const SearchPoint& point, int level) const;
  std::vector<SearchPoint> leaders(std::size_t count) const;
  double spent() const;
  bool can_afford(int level, double share) const;

  void measure(const SearchPoint& point, int level, const Trials::IsEnough& is_enough = {});
  double challenge(const SearchPoint& point, int level);
  void race(std::vector<SearchPoint> points, double share);
  void improve(double share, double step);
  void follow_predictions(double share);
  std::vector<SearchPoint> promising_points();
  void optimise_from(const SearchPoint& start, double step,
                     const std::function<double(const SearchPoint&)>& utility,
                     const std::function<bool()>& is_spent);

  std::vector<SearchPoint> all_points() const;
  std::vector<SearchPoint> spread_points(std::size_t count);
  SearchPoint point_at(std::span<const double> coordinates) const;

  const SearchSpace& space_;
  Trials& trials_;
  double budget_;
  std::function<void(double)> on_progress_;
  std::uint64_t first_block_;  // level n is 2^n times as many games
  std::map<SearchPoint, std::vector<Reading>> readings_;
  SearchPoint leader_;         // of the stage
  std::mt19937_64 generator_;  // the same search has the same points
};

}  // namespace alea

// The metrics that a user's game declares, and the variables that they are counted in.
#pragma once

#include <string>
#include <vector>

#include "core/declaration.hpp"
#include "core/measures.hpp"

namespace alea {

// The metric that win() and lose() record.
inline constexpr std::string_view kWinMetric = "win";

// The chance that a game is stopped by its `max_steps`.
inline constexpr std::string_view kUnfinishedMetric = "unfinished";

// Of one game's total, in its smallest units. It keeps a tally's sums from overflowing.
inline constexpr std::int64_t kLargestTotal = 100'000'000'000;

inline constexpr int kLongestSeries = 2000;
inline constexpr int kMostCustomSeats = 100;
inline constexpr int kMostDecimals = 6;
inline constexpr int kLongestDistribution = 10'000;

struct CustomMetric {
  std::string name;
  std::string help;
  Better better = Better::neither;
  bool by_seat = false;
  bool negative = false;  // amounts below zero may be recorded
  int decimals = 0;
  int up_to = 0;   // if above 0, the chance of each total below this is a metric too
  int series = 0;  // if above 0, it is tracked and not recorded, and has so many points
};

// What a game measures, and for how long.
struct Scorekeeping {
  std::vector<CustomMetric> metrics;
  int max_steps = 0;  // 0 for no limit
};

// Refuses metrics whose names are unusable or repeated, or whose settings do not go together.
void check_metrics(const std::vector<CustomMetric>& metrics, const Place& place);

std::vector<MetricFamily> families_of(const std::vector<CustomMetric>& metrics, int most_seats);

class Scores {
 public:
  Scores(Scorekeeping kept, int seats, Names seat_names = {});

  int seats() const { return seats_; }
  std::string seat_text(int seat) const { return alea::seat_text(seat_names_, seat); }
  int max_steps() const { return max_steps_; }
  int unfinished_variable() const;
  const std::vector<CustomMetric>& metrics() const { return metrics_; }
  Measures measures() const;

  // Null if there is none of that name.
  const CustomMetric* find(std::string_view name) const;
  // `win` has one variable, which holds the winning seat from 1, or 0. A series has a
  // variable that counts its points, and then one for each point.
  int variable(const CustomMetric& metric, int seat = 0) const;

  // What the solved strategies optimise: the first metric with a direction. Null if none has one.
  const CustomMetric* reward_metric() const;
  // The reward for a record. The first seat maximises it, and the second minimises it.
  double reward(const Record& record, bool ends) const;
  // A value from one seat's side, and its name, such as "win[2] + draw/2".
  double for_seat(double value, int seat) const;
  std::string reward_name(int seat) const;

  // "records turns +1", "seat 2 wins"
  Names texts_of(const Record& record) const;

 private:
  int seats_of(const CustomMetric& metric) const { return metric.by_seat ? seats_ : 1; }
  // The metric of one seat, with neither a kind nor a variable.
  Metric named(const CustomMetric& metric, int seat) const;
  void add_totals(const CustomMetric& metric, Measures& measures) const;
  void add_series(const CustomMetric& metric, int seat, Measures& measures) const;
  void add_wins(Measures& measures) const;

  std::vector<CustomMetric> metrics_;
  int seats_;
  Names seat_names_;
  int max_steps_;
};

// Guaranteed bounds on the optimal value: bound[low] and bound[high].
inline constexpr std::string_view kBoundMetric = "bound";

}  // namespace alea

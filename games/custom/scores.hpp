// The metrics that a user's game declares, and the variables that they are counted in.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/measures.hpp"

namespace alea {

// The metric that win() and lose() record.
inline constexpr std::string_view kWinMetric = "win";

inline constexpr int kMostOwnSeats = 100;
inline constexpr int kMostDecimals = 6;
inline constexpr int kLongestDistribution = 10'000;

struct OwnMetric {
  std::string name;
  std::string help;
  Better better = Better::neither;
  bool by_seat = false;
  bool negative = false;  // amounts below zero may be recorded
  int decimals = 0;
  int up_to = 0;  // if above 0, the chance of each total below this is a metric too
};

// Refuses metrics whose names are unusable or repeated, or whose settings do not go together.
void refuse_unfit_metrics(const std::vector<OwnMetric>& metrics, const Place& place);

std::vector<MetricFamily> families_of(const std::vector<OwnMetric>& metrics, int most_seats);

class Scores {
 public:
  Scores(std::vector<OwnMetric> metrics, int seats);

  int seats() const { return seats_; }
  const std::vector<OwnMetric>& metrics() const { return metrics_; }
  Measures measures() const;

  // Null if there is none of that name.
  const OwnMetric* find(std::string_view name) const;
  // `win` has one variable, which holds the winning seat from 1, or 0.
  int variable(const OwnMetric& metric, int seat = 0) const;

  // What the solved strategies play for: the first metric with a direction. Null if none has one.
  const OwnMetric* aim() const;
  // What a record adds to the aim, which the first seat wants high and the second low.
  double worth(const Record& record, bool ends) const;
  // A worth as a seat would put it, and the name of that: "win[2] + draw/2".
  double in_own_terms(double worth, int seat) const;
  std::string aim_text(int seat) const;

  // "records turns +1", "seat 2 wins"
  Names texts_of(const Record& record) const;

 private:
  int variables_of(const OwnMetric& metric) const;
  void add_wins(Measures& measures) const;

  std::vector<OwnMetric> metrics_;
  int seats_;
};

// Where the best play's worth is guaranteed to lie: bound[low] and bound[high].
inline constexpr std::string_view kBoundMetric = "bound";

}  // namespace alea

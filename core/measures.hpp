// Variables and metrics. A game adds to integer variables as it is played. A metric is a
// probability, a function of those variables' means, or a value that only a solver gives.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/error.hpp"

namespace alea {

inline constexpr std::int64_t kNoLimit = std::numeric_limits<std::int64_t>::max();

// A game that takes more steps than this is taken to go on for ever.
inline constexpr std::int64_t kLongestGame = 100'000'000;

// Real quantities are counted in this unit, so that sums of them are exact too.
inline constexpr double kFixedPointUnit = 0x1p-32;

class Formula;

struct Variable {
  std::string name;
  std::int64_t least = 0;  // no game can fall outside least..most
  std::int64_t most = 0;
  // When above zero, a histogram has a bin for each of the values 0..bins-1 and one for the rest.
  std::size_t bins = 0;
  std::optional<int> per;  // its partner: the second variable of a ratio or a deviation
  double unit = 1;
  bool unbounded = false;  // a game past `least` or `most` is then refused, as sums might overflow

  // The rest are for questions.
  std::shared_ptr<const Formula> formula;  // derives it from other variables once a game is over
  bool is_rounded = false;                 // the formula may give more decimals than it keeps
  std::optional<int> given;   // it is counted only in games in which this variable is 1, not 0
  std::optional<int> series;  // for a point: the variable that counts the points, and precedes them
  std::size_t most_values = 0;  // when above zero, how often each value comes up is counted too
  bool grouped = false;         // it is also summed by group of games, for the jackknife

  std::size_t bin(std::int64_t value) const {
    const auto own = static_cast<std::size_t>(value);
    return own < bins ? own : bins;
  }
};

// A Record lists what one transition adds to the variables, sorted by variable. The next point of a
// series is an amount of the variable ~counter. Points keep their order, and are not added up.
struct Amount {
  bool is_point() const { return variable < 0; }
  int counter() const { return ~variable; }

  int variable;
  std::int64_t amount;
  auto operator<=>(const Amount&) const = default;
};
using Record = std::vector<Amount>;

std::int64_t amount_of(const Record& record, int variable);
void add_to_record(Record& record, int variable, std::int64_t amount);

// A point on its way into one game's values. Those past the series' length are dropped.
struct SeriesPoint {
  SeriesPoint() = default;
  SeriesPoint(const Amount& point, std::span<const Variable> variables)
      : counter(point.counter()), length(variables[counter].most), value(point.amount) {}

  void add_to(auto&& values) const {
    // Without a branch: if there is no room, the counter is written twice.
    const std::int64_t tracked = values[counter];
    const std::int64_t room = tracked < length ? 1 : 0;
    values[counter + (room * (tracked + 1))] = value;
    values[counter] = tracked + room;
  }
  auto operator<=>(const SeriesPoint&) const = default;

  int counter = 0;
  std::int64_t length = -kNoLimit;
  std::int64_t value = 0;
};

void add_to_game(auto&& values, const Record& record, std::span<const Variable> variables) {
  for (const Amount& amount : record) {
    if (amount.is_point()) {
      SeriesPoint(amount, variables).add_to(values);
    } else {
      values[amount.variable] += amount.amount;
    }
  }
}

enum class MetricKind : std::uint8_t {
  chance,       // that the variable is in from..to
  mean,         // of offset + scale * the variable
  ratio,        // offset + scale * (mean of the variable / mean of its partner)
  deviation,    // the standard deviation of the variable's partner, whose square the variable is
  solved,       // only an exact solver gives it
  sd,           // the standard deviation of scale * the variable
  percentile,   // of scale * the variable
  correlation,  // of the variable with its partner
};

struct Metric {
  std::string name;
  std::string index;  // "24" in share[24], "=7" in sum[=7]
  std::string label;  // "Illinois Avenue"
  MetricKind kind = MetricKind::mean;
  int variable = 0;
  std::int64_t from = 0;
  std::int64_t to = 0;
  double scale = 1;
  double offset = 0;
  // Set for a ratio whose numerator is not a part of its denominator, so that it may be any size.
  bool open_ended = false;
  bool is_outcome = false;  // one member of a distribution: exactly one of its family comes true
  bool on_request = false;  // costly, so measured only when a member of its family is named
  bool on_board = false;    // its index is a position in Measures::board

  // The user asked for it, and it is solved from the joint distribution of the game's variables.
  bool is_question = false;
  double share = 0;  // of a percentile: 0.95 for p95
  // Of a chance with a variable of its own: the values of another variable that it stands for.
  struct Range {
    int variable;
    std::int64_t from, to;
  };
  std::optional<Range> threshold;
  // In a comparison, for the last three kinds: the variables of the seats that a candidate takes.
  std::vector<int> pooled;

  std::vector<int> variables() const { return pooled.empty() ? std::vector{variable} : pooled; }
  // Whether it is more than a sum over the games, or a ratio of sums.
  bool is_statistic() const { return kind >= MetricKind::sd; }
  std::string id() const;
  // Whether this bin of the variable's histogram counts towards the probability.
  bool counts(std::size_t bin) const;
  bool same_family(const Metric& other) const;
};

// The index of a metric in a family that makes a grid, such as "24:hotel".
inline constexpr char kGridSeparator = ':';
inline std::string grid_index(const std::string& row, const std::string& column) {
  return row + kGridSeparator + column;
}

// "7" for the "=7" of sum[=7].
std::string plain_index(const std::string& index);

Metric chance_metric(std::string name, std::string index, int variable, std::int64_t from,
                     std::int64_t to);
Metric outcome_metric(std::string name, std::string index, int variable, std::int64_t value);

// A square of a circular board.
struct Spot {
  std::string name;
  std::string colour;
  std::optional<int> beside;  // for one that is off the track: the square that it is next to
};

struct Measures {
  // The first variable should vary well between games: the independence test uses it.
  std::vector<Variable> variables;
  std::vector<Metric> metrics;
  std::string headline;  // the id of a metric; the first by default
  std::vector<Spot> board;

  std::optional<int> given;           // the condition of every variable that has none of its own
  std::vector<Metric> distributions;  // the means whose whole distributions are listed
  bool lists_cumulative = false;      // with the chances of at least and at most each value

  // The metric of that name or label. It may be a number that is not listed, such as `group` where
  // the metrics are group[1] to group[5].
  std::optional<Metric> find(std::string name) const;
  [[noreturn]] void refuse_unknown(const std::string& name, const Place& place) const;

  // Asks for the metric that `name` means, which is added if it is a question such as NAME[>=k],
  // NAME[sd] or NAME[p95].
  Metric request(const std::string& name, const Place& place);
  // The same, and for a number also its standard deviation, median and distribution.
  void request_in_full(const std::string& name, const Place& place);

  int add_variable(Variable variable);

  // The final measures: drops on-request metrics that nobody asked for, sizes the histograms
  // that the probabilities need, and applies the condition.
  Measures settled() const;
};

}  // namespace alea

#include "games/custom/scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace alea {
namespace {

// Of one game's total, in its smallest units. It keeps a tally's sums from overflowing.
constexpr std::int64_t kLargestTotal = 100'000'000'000;

constexpr const char* kWinnerVariable = "winner";

bool is_win(const CustomMetric& metric) { return metric.name == kWinMetric; }

double unit_of(const CustomMetric& metric) { return 1 / std::pow(10.0, metric.decimals); }

bool is_plain_name(const std::string& name) {
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter > 127;
  };
  return !name.empty() && std::ranges::all_of(name, is_allowed);
}

void add_distribution(const Metric& mean, int up_to, Measures& measures) {
  for (int total = 0; total < up_to; ++total) {
    measures.metrics.push_back(
        outcome_metric(mean.id(), fmt::format("={}", total), mean.variable, total));
  }
  Metric rest = outcome_metric(mean.id(), fmt::format(">={}", up_to), mean.variable, up_to);
  rest.to = kNoLimit;
  measures.metrics.push_back(rest);
}

}  // namespace

void check_metrics(const std::vector<CustomMetric>& metrics, const Place& place) {
  if (metrics.empty())
    throw InputError(place, "the game has no metrics; list one, such as \"win\"");
  Names taken = {std::string(kBoundMetric)};
  if (std::ranges::any_of(metrics, is_win)) taken.insert(taken.end(), {"draw", kWinnerVariable});
  for (const CustomMetric& metric : metrics) {
    const auto refuse = [&](const char* why) {
      throw InputError(place, fmt::format("the metric {} {}", in_quotes(metric.name), why));
    };
    if (!is_plain_name(metric.name)) refuse("needs a name of letters, digits, _ and - only");
    if (find_name(metric.name, taken)) refuse("has a name that is taken; give it another");
    if (metric.up_to > 0 && (metric.negative || metric.decimals > 0))
      refuse("is not a count, so it has no distribution; leave out `up_to`");
    const bool has_settings = metric.negative || metric.decimals > 0 || metric.up_to > 0 ||
                              metric.better == Better::lower;
    if (is_win(metric) && has_settings) refuse("is set by win() and lose(); list it by name alone");
    taken.push_back(metric.name);
  }
}

std::vector<MetricFamily> families_of(const std::vector<CustomMetric>& metrics, int most_seats) {
  const std::string seat = most_seats > 1 ? "seat" : "";
  std::vector<MetricFamily> families;
  for (const CustomMetric& metric : metrics) {
    if (is_win(metric)) {
      families.push_back({metric.name, seat, "the chance of winning", Better::higher});
      if (most_seats > 1) families.push_back({"draw", "", "the chance that nobody wins"});
      continue;
    }
    families.push_back({metric.name, metric.by_seat ? seat : "",
                        metric.help.empty() ? "the mean of what a game records" : metric.help,
                        metric.better});
  }
  families.push_back(
      {std::string(kBoundMetric), "low|high",
       "from `solve`: the best play's worth to seat 1 is sure to lie between these"});
  return families;
}

Scores::Scores(std::vector<CustomMetric> metrics, int seats)
    : metrics_(std::move(metrics)), seats_(seats) {
  for (CustomMetric& metric : metrics_) {
    if (!is_win(metric)) continue;
    metric.better = Better::higher;
    metric.by_seat = false;
  }
}

int Scores::variables_of(const CustomMetric& metric) const { return metric.by_seat ? seats_ : 1; }

int Scores::variable(const CustomMetric& metric, int seat) const {
  int first = 0;
  for (const CustomMetric* before = metrics_.data(); before != &metric; ++before)
    first += variables_of(*before);
  return first + seat;
}

void Scores::add_wins(Measures& measures) const {
  const auto winner = static_cast<int>(measures.variables.size());
  measures.variables.push_back({.name = kWinnerVariable, .most = seats_});
  for (int seat = 1; seat <= seats_; ++seat) {
    measures.metrics.push_back(chance_metric(
        std::string(kWinMetric), seats_ > 1 ? std::to_string(seat) : "", winner, seat, seat));
  }
  if (seats_ > 1) measures.metrics.push_back(chance_metric("draw", "", winner, 0, 0));
}

Measures Scores::measures() const {
  Measures measures;
  for (const CustomMetric& own : metrics_) {
    if (is_win(own)) {
      add_wins(measures);
      continue;
    }
    std::vector<Metric> means;
    for (int seat = 0; seat < variables_of(own); ++seat) {
      means.push_back({.name = own.name,
                       .index = variables_of(own) > 1 ? std::to_string(seat + 1) : "",
                       .variable = variable(own, seat),
                       .scale = unit_of(own)});
      measures.variables.push_back({.name = means.back().id(),
                                    .least = own.negative ? -kLargestTotal : 0,
                                    .most = kLargestTotal,
                                    .unbounded = true});
      measures.metrics.push_back(means.back());
    }
    for (const Metric& mean : means) {
      if (own.up_to > 0) add_distribution(mean, own.up_to, measures);
    }
  }
  for (const char* end : {"low", "high"}) {
    measures.metrics.push_back(
        {.name = std::string(kBoundMetric), .index = end, .kind = MetricKind::solved});
  }
  return measures;
}

const CustomMetric* Scores::find(std::string_view name) const {
  const auto found = std::ranges::find(metrics_, name, &CustomMetric::name);
  return found != metrics_.end() ? &*found : nullptr;
}

const CustomMetric* Scores::reward_metric() const {
  const auto found = std::ranges::find_if(
      metrics_, [](const CustomMetric& metric) { return metric.better != Better::neither; });
  return found != metrics_.end() ? &*found : nullptr;
}

double Scores::reward(const Record& record, bool ends) const {
  const CustomMetric& metric = *reward_metric();
  std::int64_t amount = amount_of(record, variable(metric));
  if (is_win(metric)) {
    if (ends && amount == 0 && seats_ > 1) return 0.5;
    return amount == 1 ? 1 : 0;
  }
  if (variables_of(metric) > 1) amount -= amount_of(record, variable(metric, 1));
  return static_cast<double>(metric.better == Better::lower ? -amount : amount) * unit_of(metric);
}

double Scores::for_seat(double value, int seat) const {
  const CustomMetric& metric = *reward_metric();
  if (is_win(metric)) return seat == 0 ? value : 1 - value;
  const bool reversed = (metric.better == Better::lower) != (metric.by_seat && seat == 1);
  return reversed ? 0 - value : value;
}

std::string Scores::reward_name(int seat) const {
  const CustomMetric& metric = *reward_metric();
  if (seats_ > 1 && is_win(metric)) return fmt::format("win[{}] + draw/2", seat + 1);
  if (variables_of(metric) == 1) return metric.name;
  return fmt::format("{0}[{1}] - {0}[{2}]", metric.name, seat + 1, 2 - seat);
}

Names Scores::texts_of(const Record& record) const {
  Names texts;
  Names wins;
  for (const CustomMetric& metric : metrics_) {
    for (int seat = 0; seat < variables_of(metric); ++seat) {
      const std::int64_t amount = amount_of(record, variable(metric, seat));
      if (amount == 0) continue;
      if (is_win(metric)) {
        wins.push_back(seats_ > 1 ? fmt::format("seat {} wins", amount) : "wins");
        continue;
      }
      texts.push_back(fmt::format("{}{} {:+.{}f}", metric.name,
                                  variables_of(metric) > 1 ? fmt::format("[{}]", seat + 1) : "",
                                  static_cast<double>(amount) * unit_of(metric), metric.decimals));
    }
  }
  if (!texts.empty()) texts = {"records " + join(texts)};
  texts.insert(texts.end(), wins.begin(), wins.end());
  return texts;
}

}  // namespace alea

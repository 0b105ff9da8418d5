#include "games/custom/scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

namespace alea {
namespace {

// Enough for a chart's bands. A percentile that is asked for by name has more.
constexpr std::size_t kValuesOfAPoint = 1000;

constexpr const char* kWinnerVariable = "winner";

bool is_win(const CustomMetric& metric) { return metric.name == kWinMetric; }

double unit_of(const CustomMetric& metric) { return 1 / std::pow(10.0, metric.decimals); }

Variable variable_of(const CustomMetric& metric, std::string name) {
  return {.name = std::move(name),
          .least = metric.negative ? -kLargestTotal : 0,
          .most = kLargestTotal,
          .unbounded = true};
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
    if (metric.up_to > 0 && metric.series > 0)
      refuse("is a series, so it has no `up_to`; leave that out");
    const bool has_settings = metric.series > 0 || metric.negative || metric.decimals > 0 ||
                              metric.up_to > 0 || metric.better == Better::lower;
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
    const char* usual = metric.series > 0 ? "the mean of what a game tracks, at each point"
                                          : "the mean of what a game records";
    const std::string index = metric.by_seat ? seat : "";
    families.push_back({metric.name, index.empty() && metric.series > 0 ? "t" : index,
                        metric.help.empty() ? usual : metric.help, metric.better});
  }
  families.push_back(
      {std::string(kBoundMetric), "low|high",
       "from `solve`: the best play's worth to seat 1 is sure to lie between these"});
  return families;
}

Scores::Scores(Scorekeeping kept, int seats, Names seat_names)
    : metrics_(std::move(kept.metrics)),
      seats_(seats),
      seat_names_(std::move(seat_names)),
      max_steps_(kept.max_steps) {
  for (CustomMetric& metric : metrics_) {
    if (!is_win(metric)) continue;
    metric.better = Better::higher;
    metric.by_seat = false;
  }
}

int Scores::variable(const CustomMetric& metric, int seat) const {
  int first = 0;
  for (const CustomMetric* before = metrics_.data(); before != &metric; ++before)
    first += seats_of(*before) * (1 + before->series);
  return first + (seat * (1 + metric.series));
}

int Scores::unfinished_variable() const {
  return variable(metrics_.back(), seats_of(metrics_.back()));
}

Metric Scores::named(const CustomMetric& metric, int seat) const {
  if (seats_of(metric) == 1) return {.name = metric.name};
  return {.name = metric.name,
          .index = std::to_string(seat + 1),
          .label = seat_names_.empty() ? "" : seat_names_[seat]};
}

void Scores::add_totals(const CustomMetric& metric, Measures& measures) const {
  std::vector<Metric> means;
  for (int seat = 0; seat < seats_of(metric); ++seat) {
    Metric& mean = means.emplace_back(named(metric, seat));
    mean.variable = measures.add_variable(variable_of(metric, mean.id()));
    mean.scale = unit_of(metric);
    measures.metrics.push_back(mean);
  }
  for (const Metric& mean : means) {
    if (metric.up_to > 0) add_distribution(mean, metric.up_to, measures);
  }
}

void Scores::add_series(const CustomMetric& metric, int seat, Measures& measures) const {
  const std::string name = named(metric, seat).id();
  const int counter = measures.add_variable({.name = name + " points", .most = metric.series});
  for (int t = 1; t <= metric.series; ++t) {
    Metric point = {
        .name = name, .index = std::to_string(t), .scale = unit_of(metric), .is_question = true};
    Variable variable = variable_of(metric, point.id());
    variable.series = counter;
    variable.most_values = kValuesOfAPoint;
    point.variable = measures.add_variable(variable);
    measures.metrics.push_back(point);
  }
  if (counter == 0) measures.headline = measures.metrics.back().id();
}

void Scores::add_wins(Measures& measures) const {
  const auto winner = static_cast<int>(measures.variables.size());
  measures.variables.push_back({.name = kWinnerVariable, .most = seats_});
  for (int seat = 1; seat <= seats_; ++seat) {
    measures.metrics.push_back(chance_metric(
        std::string(kWinMetric), seats_ > 1 ? std::to_string(seat) : "", winner, seat, seat));
    if (seats_ > 1 && !seat_names_.empty()) measures.metrics.back().label = seat_names_[seat - 1];
  }
  if (seats_ > 1) measures.metrics.push_back(chance_metric("draw", "", winner, 0, 0));
}

Measures Scores::measures() const {
  Measures measures;
  for (const CustomMetric& own : metrics_) {
    if (is_win(own)) {
      add_wins(measures);
    } else if (own.series == 0) {
      add_totals(own, measures);
    } else {
      for (int seat = 0; seat < seats_of(own); ++seat) add_series(own, seat, measures);
    }
  }
  if (max_steps_ > 0) {
    const std::string name(kUnfinishedMetric);
    measures.metrics.push_back(
        chance_metric(name, "", measures.add_variable({.name = name, .most = 1}), 1, 1));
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
  const auto found = std::ranges::find_if(metrics_, [](const CustomMetric& metric) {
    return metric.better != Better::neither && metric.series == 0;
  });
  return found != metrics_.end() ? &*found : nullptr;
}

double Scores::reward(const Record& record, bool ends) const {
  const CustomMetric& metric = *reward_metric();
  std::int64_t amount = amount_of(record, variable(metric));
  if (is_win(metric)) {
    if (ends && amount == 0 && seats_ > 1) return 0.5;
    return amount == 1 ? 1 : 0;
  }
  if (seats_of(metric) > 1) amount -= amount_of(record, variable(metric, 1));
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
  if (seats_of(metric) == 1) return metric.name;
  return fmt::format("{0}[{1}] - {0}[{2}]", metric.name, seat + 1, 2 - seat);
}

Names Scores::texts_of(const Record& record) const {
  Names totals;
  Names others;
  for (const CustomMetric& metric : metrics_) {
    for (int seat = 0; seat < seats_of(metric); ++seat) {
      const std::string name = seats_of(metric) > 1 && !seat_names_.empty()
                                   ? fmt::format("{}[{}]", metric.name, seat_names_[seat])
                                   : named(metric, seat).id();
      const int own = variable(metric, seat);
      for (const Amount& amount : record) {
        const double real = static_cast<double>(amount.amount) * unit_of(metric);
        if (amount.counter() == own)
          others.push_back(fmt::format("tracks {} = {:.{}f}", name, real, metric.decimals));
        if (amount.variable == own && amount.amount != 0 && !is_win(metric))
          totals.push_back(fmt::format("{} {:+.{}f}", name, real, metric.decimals));
      }
    }
  }
  if (!totals.empty()) others.insert(others.begin(), "records " + join(totals));
  const CustomMetric* win = find(kWinMetric);
  if (const auto winner = static_cast<int>(win != nullptr ? amount_of(record, variable(*win)) : 0))
    others.push_back(seats_ > 1 ? seat_text(winner - 1) + " wins" : "wins");
  if (max_steps_ > 0 && amount_of(record, unfinished_variable()) != 0)
    others.emplace_back("max_steps is reached");
  return others;
}

}  // namespace alea

#include "engine/tune/search.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/tune/optimiser.hpp"
#include "engine/tune/surrogate.hpp"

namespace alea {
namespace {

// How many points one local search needs, roughly.
double points_in_a_stage(const SearchSpace& space) {
  return 20 + (20 * static_cast<double>(space.dimensions().size()));
}

// Exact values cost no games, so their search is limited to so many stages' worth of points.
constexpr double kExactStages = 5;

}  // namespace

Search::Search(const SearchSpace& space, Trials& trials, std::uint64_t budget,
               std::function<void(double)> on_progress)
    : space_(space),
      trials_(trials),
      budget_(static_cast<double>(budget)),
      on_progress_(std::move(on_progress)),
      generator_(space.dimensions().size()) {
  constexpr double kShareOfTheFirstBlocks = 0.03;
  first_block_ = static_cast<std::uint64_t>(
      std::max(1.0, kShareOfTheFirstBlocks * budget_ / static_cast<double>(trials.copies()) /
                        points_in_a_stage(space)));
}

// Each stage is given the share of the budget that is spent by its end.
void Search::run() {
  const double stage = points_in_a_stage(space_);
  if (space_.points() <= (trials_.is_exact() ? kExactStages : 1) * stage)
    return race(all_points(), 1);
  race(spread_points(static_cast<std::size_t>(stage / 2)), 0.1);
  improve(0.25, 0.25);
  follow_predictions(0.8);
  if (trials_.is_exact()) return improve(1, 0.02);
  constexpr std::size_t kFinalists = 8;
  race(leaders(kFinalists), 1);
}

std::optional<SearchPoint> Search::best() const {
  const std::vector<SearchPoint> first = leaders(1);
  return first.empty() ? std::nullopt : std::optional(first[0]);
}

std::vector<sim::Range> Search::blocks_up_to(int level) const {
  std::vector<sim::Range> blocks = {{0, first_block_}};
  while (std::ssize(blocks) <= level) blocks.push_back({blocks.back().end, 2 * blocks.back().end});
  return blocks;
}

// The highest at which a point costs no more than this.
int Search::level_for(double games) const {
  const auto first = static_cast<double>(first_block_ * trials_.copies());
  return trials_.is_exact() ? 0 : std::max(0, std::ilogb(std::max(games / first, 1.0)));
}

double Search::utility_at(const SearchPoint& point, int level) const {
  const std::span<const Reading> blocks = readings_.at(point);
  return utility_of(pooled(blocks.first(std::min<std::size_t>(blocks.size(), level + 1))),
                    trials_.direction());
}

std::vector<SearchPoint> Search::leaders(std::size_t count) const {
  std::vector<std::tuple<std::size_t, double, SearchPoint>> ranked;
  for (const auto& [point, blocks] : readings_) {
    const double utility = utility_of(pooled(blocks), trials_.direction());
    if (std::isfinite(utility)) ranked.emplace_back(blocks.size(), utility, point);
  }
  // Among equals, the config's own values stay.
  std::ranges::stable_sort(ranked, std::greater(), [start = space_.start()](const auto& entry) {
    return std::tuple(std::get<0>(entry), std::get<1>(entry), std::get<2>(entry) == start);
  });
  std::vector<SearchPoint> points(std::min(count, ranked.size()));
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = std::get<2>(ranked[i]);
  return points;
}

double Search::spent() const {
  const double games = static_cast<double>(trials_.games_played()) / budget_;
  if (!trials_.is_exact()) return games;
  return std::max(games, static_cast<double>(trials_.points_tried()) /
                             (kExactStages * points_in_a_stage(space_)));
}

bool Search::can_afford(int level, double share) const {
  const double games = std::ldexp(static_cast<double>(first_block_ * trials_.copies()), level);
  return spent() + (games / budget_) <= share;
}

void Search::measure(const SearchPoint& point, int level, const Trials::IsEnough& is_enough) {
  std::vector<sim::Range> blocks = blocks_up_to(level);
  if (trials_.is_exact()) blocks = {{0, 8 * first_block_}};  // for a point that cannot be solved
  std::vector<Reading> fresh = trials_.play(point, TrialDice::search, blocks, is_enough);
  std::vector<Reading>& known = readings_[point];
  if (fresh.size() > known.size()) known = std::move(fresh);
  on_progress_(spent());
}

// The point's utility at this level. One that is clearly behind the leader on fewer games is
// dropped, and gets the leader's utility less its deficit on those games.
double Search::challenge(const SearchPoint& point, int level) {
  constexpr double kStandardErrors = 2.5;
  const auto deficit = [&](std::span<const Reading> blocks) {
    return utility_at(leader_, static_cast<int>(blocks.size()) - 1) -
           utility_of(pooled(blocks), trials_.direction());
  };
  measure(point, level, [&](std::span<const Reading> blocks) {
    return deficit(blocks) > kStandardErrors * pooled(blocks).error;
  });
  const std::span<const Reading> blocks = readings_.at(point);
  const double behind = deficit(blocks.first(std::min<std::size_t>(blocks.size(), level + 1)));
  const double utility = utility_at(leader_, level) - behind;
  if (behind < 0) leader_ = point;
  return utility;
}

// Successive halving: the better half get twice the games.
void Search::race(std::vector<SearchPoint> points, double share) {
  const auto games_left = [&] { return (share - spent()) * budget_; };
  const auto cost_of = [&](int level) {
    double games = 0;
    for (const SearchPoint& point : points) {
      const auto known = readings_.find(point);
      const std::size_t blocks = known != readings_.end() ? known->second.size() : 0;
      const double had = blocks > 0 ? std::ldexp(1.0, static_cast<int>(blocks) - 1) : 0;
      games += std::max(0.0, std::ldexp(1.0, level) - had);
    }
    return games * static_cast<double>(first_block_ * trials_.copies());
  };
  for (int level = 0; !points.empty();) {
    const double rounds = std::max(1.0, std::ceil(std::log2(static_cast<double>(points.size()))));
    while (!trials_.is_exact() && cost_of(level + 1) <= games_left() / rounds) ++level;
    for (const SearchPoint& point : points) measure(point, level);
    if (points.size() <= 2 || trials_.is_exact()) return;
    std::ranges::stable_sort(points, std::greater(),
                             [&](const SearchPoint& point) { return utility_at(point, level); });
    points.resize((points.size() + 1) / 2);
  }
}

// Runs the optimiser from the leader, again and again with other first moves.
void Search::improve(double share, double step) {
  constexpr int kMostIdleRuns = 8;
  const int level = level_for(2 * (share - spent()) * budget_ / points_in_a_stage(space_));
  const auto is_spent = [&] { return !can_afford(level, share); };
  leader_ = best().value_or(SearchPoint());
  if (leader_.empty() || is_spent()) return;
  measure(leader_, level);
  for (int idle = 0; idle < kMostIdleRuns && !is_spent();) {
    const std::size_t tried = trials_.points_tried();
    optimise_from(
        leader_, step, [&](const SearchPoint& point) { return challenge(point, level); }, is_spent);
    idle = trials_.points_tried() > tried ? 0 : idle + 1;
  }
}

// Tries the points that a fit to all the readings expects most of, and fits again.
void Search::follow_predictions(double share) {
  constexpr int kFits = 12;
  const double first = spent();
  // Most points are dropped early, so those that last can have more than an even share.
  const int level = level_for(4 * (share - first) * budget_ / points_in_a_stage(space_));
  leader_ = best().value_or(SearchPoint());
  if (leader_.empty() || !can_afford(level, share)) return;
  measure(leader_, level);
  for (int fit = 1; fit <= kFits; ++fit) {
    const double goal = first + ((share - first) * fit / kFits);
    if (!can_afford(level, goal)) continue;
    std::vector<SearchPoint> points = promising_points();
    points.resize(std::min(points.size(), static_cast<std::size_t>(points_in_a_stage(space_) / 4)));
    for (const SearchPoint& point : points) {
      if (can_afford(level, goal)) challenge(point, level);
    }
  }
}

// Best first. They are the peaks of the fit near points that have done well.
std::vector<SearchPoint> Search::promising_points() {
  constexpr std::size_t kMostFitted = 400;
  constexpr std::size_t kStarts = 60;
  constexpr double kStep = 0.15;
  std::vector<std::pair<SearchPoint, Reading>> known;
  for (const SearchPoint& point : leaders(kMostFitted))
    known.emplace_back(point, pooled(readings_[point]));
  const Surrogate surrogate(space_, known);
  std::map<SearchPoint, double> peaks;
  for (std::size_t start = 0; start < kStarts; ++start) {
    throw_if_stopped();
    std::pair<double, SearchPoint> peak = {-HUGE_VAL, {}};
    const auto predicted = [&](const SearchPoint& point) {
      const double utility = trials_.direction().utility(surrogate.predict(point));
      if (utility > peak.first) peak = {utility, point};
      return utility;
    };
    optimise_from(known[generator_() % (1 + (start * known.size() / kStarts))].first, kStep,
                  predicted, [] { return false; });
    if (!peak.second.empty()) peaks[peak.second] = peak.first;
  }
  std::vector<SearchPoint> points(peaks.size());
  std::ranges::copy(peaks | std::views::keys, points.begin());
  std::ranges::stable_sort(points, std::greater(),
                           [&](const SearchPoint& point) { return peaks[point]; });
  return points;
}

void Search::optimise_from(const SearchPoint& start, double step,
                           const std::function<double(const SearchPoint&)>& utility,
                           const std::function<bool()>& is_spent) {
  LocalSearch search = {
      .utility = [&](std::span<const double> at) { return utility(point_at(at)); },
      .is_spent = is_spent};
  for (std::size_t d = 0; d < start.size(); ++d) {
    const Dimension& dimension = space_.dimensions()[d];
    const auto size = static_cast<double>(dimension.size());
    const double scale = 0.5 + (static_cast<double>(generator_() % 100) / 100);
    const double move =
        std::min(0.49, std::max(1 / size, scale * (dimension.is_ordered() ? step : 0.4)));
    const double from = (static_cast<double>(start[d]) + 0.5) / size;
    const bool goes_up = from < move || (from + move <= 1 && generator_() % 2 == 0);
    search.start.push_back(from);
    search.steps.push_back(goes_up ? move : -move);
  }
  maximise(search);
}

std::vector<SearchPoint> Search::all_points() const {
  std::vector<SearchPoint> points(static_cast<std::size_t>(space_.points()));
  for (std::int64_t number = 0; number < std::ssize(points); ++number) {
    for (std::int64_t rest = number; const Dimension& dimension : space_.dimensions()) {
      points[number].push_back(rest % dimension.size());
      rest /= dimension.size();
    }
  }
  return points;
}

// The start, and a Latin hypercube.
std::vector<SearchPoint> Search::spread_points(std::size_t count) {
  std::vector<std::vector<double>> coordinates(count);
  for (std::size_t d = 0; d < space_.dimensions().size(); ++d) {
    for (std::size_t i = 0; i < count; ++i) {
      coordinates[i].push_back((static_cast<double>(i) + 0.5) / static_cast<double>(count));
      std::swap(coordinates[i][d], coordinates[generator_() % (i + 1)][d]);
    }
  }
  std::vector<SearchPoint> points = {space_.start()};
  for (const std::vector<double>& at : coordinates) {
    if (SearchPoint point = point_at(at); std::ranges::count(points, point) == 0)
      points.push_back(std::move(point));
  }
  return points;
}

SearchPoint Search::point_at(std::span<const double> coordinates) const {
  SearchPoint point(coordinates.size());
  for (std::size_t d = 0; d < point.size(); ++d) {
    const std::int64_t size = space_.dimensions()[d].size();
    point[d] = std::clamp<std::int64_t>(
        static_cast<std::int64_t>(coordinates[d] * static_cast<double>(size)), 0, size - 1);
  }
  return point;
}

}  // namespace alea

#include "games/custom/step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/context.hpp"
#include "games/custom/position.hpp"
#include "games/custom/sorted_roll.hpp"
#include "games/custom/stepper.hpp"

namespace alea {
namespace {

constexpr double kLargestAmount = 1e9;  // in a metric's smallest units

constexpr std::array<double, kMostDecimals + 1> kPowersOfTen = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};

// `setting` is the one that would allow the amount, if any does.
[[noreturn]] void refuse_amount(const CustomMetric& metric, double amount, const char* setting) {
  throw RuleError(fmt::format(
      "{} cannot be recorded as {}; {}", amount, in_quotes(metric.name),
      setting == nullptr
          ? "count it in larger units, up to a billion"
          : fmt::format(R"(list the metric as {{ name = "{}", {} }})", metric.name, setting)));
}

std::int64_t in_units(const CustomMetric& metric, double amount) {
  const double units = amount * kPowersOfTen[metric.decimals];
  if (std::isnan(units) || std::abs(units) > kLargestAmount) refuse_amount(metric, amount, nullptr);
  if (units < 0 && !metric.negative) refuse_amount(metric, amount, "negative = true");
  if (const auto whole = static_cast<std::int64_t>(units); static_cast<double>(whole) == units)
    return whole;
  if (metric.decimals == 0) refuse_amount(metric, amount, "decimals = 2");
  return std::llround(units);
}

// Whether rounding loses more than floating-point noise, and enough for a long run to detect.
bool loses_digits(const CustomMetric& metric, double amount, std::int64_t units) {
  constexpr double kNoise = 1e-6;  // in units
  constexpr double kShare = 1e-5;
  const double exact = amount * kPowersOfTen[metric.decimals];
  return std::abs(exact - static_cast<double>(units)) > kNoise + (kShare * std::abs(exact));
}

struct TrueOrFalse final : Items {
  TrueOrFalse() : Items(2) {}
  Value value(int position) const override { return position == 0; }
};

struct Totals final : Items {
  explicit Totals(std::span<const std::int64_t> given) : Items(std::ssize(given)), totals(given) {}
  Value value(int position) const override { return totals[position]; }

  std::span<const std::int64_t> totals;
};

}  // namespace

std::vector<int> runs_of_equal_faces(const Items& die) {
  std::vector<int> firsts;
  for (int face = 1; face <= die.count; ++face) {
    if (face == 1 || !die.may_repeat() || !die.same(face - 2, face - 1)) firsts.push_back(face);
  }
  return firsts;
}

Value::List rolled_in(std::span<const Event> events) {
  Value::List faces;
  for (const Event& event : events) {
    if (event.kind == Event::Kind::die) faces.push_back(event.value);
    if (event.kind != Event::Kind::dice && event.kind != Event::Kind::cards) continue;
    std::ranges::copy(std::get<Value::List>(event.value.data), std::back_inserter(faces));
  }
  return faces;
}

Value::List chosen_in(std::span<const Event> events) {
  Value::List options;
  for (const Event& event : events) {
    if (event.kind == Event::Kind::choice) options.push_back(event.value);
  }
  return options;
}

Value::List Question::option_values() const {
  Value::List all;
  all.reserve(options.count);
  for (int option = 0; option < options.count; ++option) all.push_back(options.value(option));
  return all;
}

void ActionSource::roll_dice(const Items& die, std::span<int> faces) {
  roll_in_order(faces, [&] { return roll(Items(die.count)); });
}

void ActionSource::draw(std::span<const double> deck, std::span<int> cards) {
  thread_local std::vector<double> left;
  thread_local Weights weights;
  left.assign(deck.begin(), deck.end());
  for (int& card : cards) {
    weights.assign(left);
    --left[card = pick(weights)];
  }
  std::ranges::sort(cards);
}

std::unique_ptr<Stepper> GameModel::stepper(bool /*keeps_path*/) const {
  return std::make_unique<Stepper>(*this);
}

LuaPosition GameModel::position_at(std::string_view /*state*/) const {
  throw std::logic_error("only a Lua game has positions");
}

LuaPosition GameModel::position_in(const Step& step) const { return position_at(step.from()); }

void Step::begin(const GameModel& rules, std::string_view from) {
  throw_if_stopped();
  begin_without_events(rules, from, log_ != Log::nothing);
  keeps_events_ = log_ == Log::events;
  progress_.events.clear();
  state.clear();
}

void Step::play(const GameModel& rules, std::string_view from) {
  begin(rules, from);
  rules.play(*this);
}

std::unique_ptr<PausedStep> Step::pause(const GameModel& rules, std::string_view from,
                                        std::size_t moves) {
  begin(rules, from);
  return rules.pause(*this, moves);
}

void Step::refuse_count(std::int64_t count, int most, const char* what) {
  throw RuleError(fmt::format("the number of {} must be from 1 to {}; found {}", what,
                              with_commas(most), count));
}

void Step::refuse_late_call(const char* call) {
  throw RuleError(fmt::format(
      "{}() is called after the game has ended; return where it ends, as in `return win(1)`",
      call));
}

void Step::refuse_seat(std::optional<std::int64_t> seat, const char* call) const {
  const int seats = scores_.seats();
  if (!seat) throw RuleError(fmt::format("{}() needs a seat here, from 1 to {}", call, seats));
  throw RuleError(
      fmt::format("{}() names seat {}, and the game has {}; seats count from 1, and "
                  "`seats` says how many there are",
                  call, *seat, counted(seats, "seat")));
}

void Step::log_move(Event::Kind kind, const Items& items, int position, int seat) {
  progress_.moves.push_back(position);
  if (keeps_events_) progress_.events.push_back({kind, items.value(position), seat});
}

void Step::log_hand(Event::Kind kind, std::span<const int> hand, const Items& items, int first) {
  for (const int item : hand) progress_.moves.push_back(item - first);
  if (!keeps_events_) return;
  Value::List values;
  values.reserve(hand.size());
  for (const int item : hand) values.push_back(items.value(item - first));
  progress_.events.push_back({kind, std::move(values)});
}

void Step::roll_wide_dice(const Items& die, std::span<int> faces) {
  for (int& face : faces) face = actions_.roll(Items(die.count));
  std::ranges::sort(faces);
}

std::span<const int> Step::draw(std::span<const double> deck, std::int64_t count,
                                const Items& cards) {
  refuse_if_over("draw");
  if (count == 0) return {};
  const std::span<int> hand =
      std::span(hand_).first(checked_count(count, kMostCardsInAHand, "cards in a hand"));
  actions_.draw(deck, hand);
  if (keeps_moves()) log_hand(Event::Kind::cards, hand, cards, 0);
  return hand;
}

bool Step::chance(const Weights& weights) { return pick(weights, TrueOrFalse(), "chance") == 0; }

std::int64_t Step::roll(const lua::WeightedRoll& notation) {
  if (!notation.notes.empty() && std::exchange(noted_, &notation) != &notation) {
    for (const std::string& note : notation.notes)
      rules_->warnings.add("in a roll of the game, " + note.substr(0, note.size() - 1));
  }
  return notation.totals[pick(notation.weights, Totals(notation.totals), "roll")];
}

void Step::refuse_record(std::string_view name) const {
  if (name == kWinMetric) throw RuleError("a win is not recorded; end the game with win(seat)");
  if (scores_.find(name) == nullptr) {
    throw RuleError(unknown_name("metric", name, names_of(scores_.metrics())) +
                    ". A game lists its own in `metrics`");
  }
  throw RuleError(
      fmt::format(R"({} is not kept for each seat; list it as {{ name = "{}", by_seat = true }})",
                  in_quotes(name), name));
}

const CustomMetric& Step::metric_named(std::string_view name) const {
  const CustomMetric* metric = scores_.find(name);
  if (name == kWinMetric || metric == nullptr) refuse_record(name);
  return *metric;
}

inline Amount Step::amount_for(const CustomMetric& metric, double amount,
                               std::optional<std::int64_t> seat, const char* call) {
  if (seat && !metric.by_seat) refuse_record(metric.name);
  const int variable = scores_.variable(metric, metric.by_seat ? seat_number(seat, call) : 0);
  const std::int64_t units = in_units(metric, amount);
  if (metric.decimals > 0 && loses_digits(metric, amount, units)) warn_of_rounding(metric);
  return {variable, units};
}

void Step::record(const CustomMetric& metric, double amount, std::optional<std::int64_t> seat) {
  if (metric.series > 0)
    throw RuleError(
        fmt::format("{} is a series; give it its next point with track()", in_quotes(metric.name)));
  const auto [variable, units] = amount_for(metric, amount, seat, "record");
  if (progress_.recorded.empty() && units != 0)
    return progress_.recorded.push_back({variable, units});
  add_to_record(progress_.recorded, variable, units);
}

void Step::track(const CustomMetric& metric, double value, std::optional<std::int64_t> seat) {
  if (metric.series == 0) {
    throw RuleError(fmt::format(
        R"({} is not a series; list it as {{ name = "{}", series = 100 }}, or use record())",
        in_quotes(metric.name), metric.name));
  }
  const auto [counter, units] = amount_for(metric, value, seat, "track");
  const auto in_this_step =
      std::ranges::equal_range(progress_.recorded, ~counter, {}, &Amount::variable);
  if (std::ssize(in_this_step) < metric.series) add_to_record(progress_.recorded, ~counter, units);
}

void Step::stop_unfinished() {
  add_to_record(progress_.recorded, scores_.unfinished_variable(), 1);
  progress_.over = true;
}

void Step::warn_of_rounding(const CustomMetric& metric) {
  if (std::ranges::count(rounded_, &metric) > 0) return;
  rounded_.push_back(&metric);
  rules_->warnings.add(fmt::format(
      "the game records amounts of {} with more decimals than the {} that it keeps. Each amount is "
      "rounded, so that {:.{}f} counts as 0 however often it is recorded; {}",
      in_quotes(metric.name), metric.decimals, 0.4 / kPowersOfTen[metric.decimals],
      metric.decimals + 1,
      metric.decimals < kMostDecimals ? "raise the metric's `decimals`"
                                      : "count it in smaller units"));
}

void Step::end_with_winner(int winner, const char* call) {
  refuse_if_over(call);
  const CustomMetric* metric = scores_.find(kWinMetric);
  if (metric == nullptr) {
    throw RuleError(
        fmt::format(R"({}() needs "win" among the game's `metrics`; add it there, or end )"
                    "the game with finish()",
                    call));
  }
  add_to_record(progress_.recorded, scores_.variable(*metric), winner);
  progress_.over = true;
}

void Step::win(std::optional<std::int64_t> seat) {
  end_with_winner(seat_number(seat, "win") + 1, "win");
}

void Step::lose(std::optional<std::int64_t> seat) {
  if (scores_.seats() > 2)
    throw RuleError(
        "lose() leaves it open who wins among three or more; use win(seat) or finish()");
  const int loser = seat_number(seat, "lose");
  end_with_winner(scores_.seats() == 1 ? 0 : 2 - loser, "lose");
}

void Step::finish() {
  refuse_if_over("finish");
  progress_.over = true;
}

}  // namespace alea

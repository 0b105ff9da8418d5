#include "games/custom/step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/context.hpp"

namespace alea {
namespace {

constexpr double kLargestAmount = 1e9;  // in a metric's smallest units

int checked_count(std::int64_t count, int most, const char* what) {
  if (count < 1 || count > most) {
    throw RuleError(fmt::format("the number of {} must be from 1 to {}; found {}", what,
                                with_commas(most), count));
  }
  return static_cast<int>(count);
}

std::int64_t in_units(const CustomMetric& metric, double amount) {
  const double units = metric.decimals == 0 ? amount : amount * std::pow(10.0, metric.decimals);
  const auto refuse = [&](const std::string& remedy) {
    throw RuleError(
        fmt::format("{} cannot be recorded as {}; {}", amount, in_quotes(metric.name), remedy));
  };
  if (std::isnan(units) || std::abs(units) > kLargestAmount)
    refuse("count it in larger units, up to a billion");
  if (units < 0 && !metric.negative)
    refuse(fmt::format(R"(list the metric as {{ name = "{}", negative = true }})", metric.name));
  if (metric.decimals == 0 && units != std::round(units))
    refuse(fmt::format(R"(list the metric as {{ name = "{}", decimals = 2 }})", metric.name));
  return std::llround(units);
}

// Whether rounding loses more than floating-point noise, and enough for a long run to detect.
bool loses_digits(const CustomMetric& metric, double amount, std::int64_t units) {
  constexpr double kNoise = 1e-6;  // in units
  constexpr double kShare = 1e-5;
  const double exact = amount * std::pow(10.0, metric.decimals);
  return std::abs(exact - static_cast<double>(units)) > kNoise + (kShare * std::abs(exact));
}

}  // namespace

Value::List rolled_in(std::span<const Event> events) {
  Value::List faces;
  for (const Event& event : events) {
    if (event.kind == Event::Kind::die) faces.push_back(event.value);
    if (event.kind != Event::Kind::dice) continue;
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

Hand ActionSource::roll_dice(int count, int sides) {
  Hand hand;
  while (hand.size() < count) hand.add(roll({sides}));
  return hand;
}

void Step::begin(const GameModel& rules, std::string_view from) {
  throw_if_stopped();
  rules_ = &rules;
  from_ = from;
  progress_.moves.clear();
  progress_.events.clear();
  progress_.recorded.clear();
  progress_.over = false;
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

void Step::refuse_if_over(const char* call) const {
  if (!over()) return;
  throw RuleError(fmt::format(
      "{}() is called after the game has ended; return where it ends, as in `return win(1)`",
      call));
}

int Step::seat_number(std::optional<std::int64_t> seat, const char* call) const {
  const int seats = scores_.seats();
  if (!seat && seats == 1) return 0;
  if (!seat) throw RuleError(fmt::format("{}() needs a seat here, from 1 to {}", call, seats));
  if (*seat < 1 || *seat > seats) {
    throw RuleError(
        fmt::format("{}() names seat {}, and the game has {}; seats count from 1, and "
                    "`seats` says how many there are",
                    call, *seat, counted(seats, "seat")));
  }
  return static_cast<int>(*seat - 1);
}

Value Step::note_face(int face, const Items& faces) {
  progress_.moves.push_back(face - 1);
  return faces.value ? faces.value(face - 1) : Value(face);
}

int Step::roll(const Items& faces) {
  refuse_if_over("roll");
  checked_count(faces.count, kMostSides, "sides");
  const int face = actions_.roll(faces);
  if (keeps_moves()) progress_.events.push_back({Event::Kind::die, note_face(face, faces)});
  return face;
}

Hand Step::roll_dice(std::int64_t count, const Items& faces) {
  refuse_if_over("roll_dice");
  if (count == 0) return {};
  const Hand hand = actions_.roll_dice(checked_count(count, kMostDice, "dice"),
                                       checked_count(faces.count, kMostSides, "sides"));
  if (!keeps_moves()) return hand;
  Value::List values;
  values.reserve(hand.size());
  for (const int face : hand) values.push_back(note_face(face, faces));
  progress_.events.push_back({Event::Kind::dice, std::move(values)});
  return hand;
}

int Step::choose(std::int64_t seat, const Items& options,
                 const std::function<std::string()>& state_now,
                 const std::function<std::string()>& arguments) {
  refuse_if_over("choose");
  const int chooser = seat_number(seat, "choose");
  if (checked_count(options.count, kMostOptions, "options") == 1) return 0;
  const int taken =
      actions_.choose({chooser, options, from_, progress_.moves, events(), state_now, arguments});
  if (!keeps_moves()) return taken;
  progress_.events.push_back({Event::Kind::choice, options.value(taken), chooser});
  return progress_.moves.emplace_back(taken);
}

void Step::record(std::string_view name, double amount, std::optional<std::int64_t> seat) {
  if (name == kWinMetric) throw RuleError("a win is not recorded; end the game with win(seat)");
  const CustomMetric* metric = scores_.find(name);
  if (metric == nullptr) {
    throw RuleError(unknown_name("metric", name, names_of(scores_.metrics())) +
                    ". A game lists its own in `metrics`");
  }
  if (seat && !metric->by_seat) {
    throw RuleError(
        fmt::format(R"({} is not kept for each seat; list it as {{ name = "{}", by_seat = true }})",
                    in_quotes(name), name));
  }
  const int variable = scores_.variable(*metric, metric->by_seat ? seat_number(seat, "record") : 0);
  const std::int64_t units = in_units(*metric, amount);
  if (metric->decimals > 0 && loses_digits(*metric, amount, units)) warn_of_rounding(*metric);
  add_to_record(progress_.recorded, variable, units);
}

void Step::warn_of_rounding(const CustomMetric& metric) {
  if (std::ranges::count(rounded_, &metric) > 0) return;
  rounded_.push_back(&metric);
  rules_->warnings.add(fmt::format(
      "the game records amounts of {} with more decimals than the {} that it keeps. Each amount is "
      "rounded, so that {:.{}f} counts as 0 however often it is recorded; {}",
      in_quotes(metric.name), metric.decimals, 0.4 / std::pow(10.0, metric.decimals),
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

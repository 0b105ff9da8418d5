// Fills a table by replaying the rules' step with every outcome of the dice, and of the strategies'
// draws, in turn.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "core/context.hpp"
#include "core/die.hpp"
#include "core/interner.hpp"
#include "core/policy.hpp"
#include "sim/dice.hpp"
#include "sim/rules.hpp"
#include "sim/table.hpp"

namespace alea::sim {

// The dice for one value of a draw. span() is how many consecutive values, from a multiple of it,
// give the same faces. A strategy's first draws are `given`.
class EnumeratedDice final : public Rng {
 public:
  EnumeratedDice(std::uint32_t value, std::uint32_t draw_width, std::span<const int> given)
      : rest_(value), span_(draw_width), given_(given) {}

  int roll(const Die& die) { return face_of(die, digit(die.total_weight())); }
  std::uint32_t roll(const Handful& dice) { return digit(dice.outcomes); }
  int roll_fair(int sides) { return static_cast<int>(digit(sides)) + 1; }
  std::uint32_t span() const { return span_; }

  // A table cannot represent a second draw of the dice in a step.
  void draw() { fits_ = false; }
  Rng& rng() { return *this; }
  // Past those that are given, values are arbitrary. They vary, so that a loop of draws ends.
  int below(int count) override {
    if (draws_++ < given_.size()) return given_[draws_ - 1];
    if (next_count_ == 0) next_count_ = count;
    return static_cast<int>(mix(draws_ * kGolden) % count);
  }
  int pick_for_script(const Weights& weights) override {
    double chance = 1;
    for (Weights level = weights; chance >= kRareInATable; level = level.rest()) {
      const bool is_next = draws_ == given_.size();
      const int outcome = level.outcome(below(level.slots()));
      if (is_next) next_weights_ = level;
      if (outcome != Weights::kUndecided) return outcome;
      chance *= level.undecided();
    }
    is_left_out_ |= next_count_ == 0;
    return weights.next_possible();
  }

  // The number of values of the first draw that was not given; 0 if there was none.
  int next_count() const { return next_count_; }
  // Whether this value of it means the same as the one before.
  bool repeats_at(int value) const {
    return next_weights_ && value > 0 &&
           next_weights_->outcome(value) == next_weights_->outcome(value - 1);
  }
  bool is_left_out() const { return is_left_out_; }
  bool fits_a_table() const { return fits_; }

 private:
  std::uint32_t digit(std::uint32_t radix) {
    if (!fits_) return 0;
    if (span_ % radix != 0)
      throw std::logic_error("a step rolled dice that its draw does not cover");
    span_ /= radix;
    const std::uint32_t leading = rest_ / span_;
    rest_ %= span_;
    return leading;
  }

  std::uint32_t rest_;
  std::uint32_t span_;
  std::span<const int> given_;
  std::size_t draws_ = 0;
  int next_count_ = 0;
  std::optional<Weights> next_weights_;
  bool is_left_out_ = false;
  bool fits_ = true;
};

struct RecordingSink : QuietSink {
  void add(int variable, std::int64_t amount) { add_to_record(record, variable, amount); }
  void track(const SeriesPoint& point) { points.push_back(point); }
  void clear() {
    record.clear();
    points.clear();
    ticks = 0;
  }

  Record record;
  TrackedPoints points;
};

template <Rules R>
class Tabulator {
 public:
  Tabulator(const R& rules, std::size_t most_entries)
      : rules_(rules),
        most_entries_(most_entries),
        rows_{.events = std::vector<Record>(1),
              .draw_width = rules.draw_width(),
              .clock = clock_of(rules)} {}

  std::optional<Table> run() {
    if (rules_.over(rules_.start())) return std::nullopt;
    states_.number(rules_.start());
    for (std::size_t state = 0; state < states_.size(); ++state) {
      throw_if_stopped();
      if (!add_row(states_[state])) return std::nullopt;
    }
    return pack(merged(std::move(rows_)));
  }

 private:
  using State = R::State;

  // Bounds the memory that the states take while the table is made.
  static constexpr std::size_t kBytesPerEntry = 32;
  // A game with more endings than this is assumed to have an unbounded state space.
  static constexpr std::size_t kMostEndings = 1U << 16U;
  static constexpr std::size_t kMostDrawsInAStep = 64;

  struct Run {
    Transition transition;
    std::uint32_t span;
  };

  bool add_row(const State from) {
    const std::uint32_t draw_width = rules_.draw_width();
    for (std::uint32_t value = 0; value < draw_width;) {
      const std::optional<Run> run = run_from(from, value);
      if (!run) return false;
      value += row_.emplace_back(*run).span;
    }
    if (rows_.clock > 0) rows_.timed_endings.push_back(ending_of(from));
    return end_row();
  }

  // What this value of the dice leads to, and for how many values. Nothing if it fits no table.
  std::optional<Run> run_from(const State& from, std::uint32_t value) {
    State state = from;
    EnumeratedDice dice(value, rows_.draw_width, draws_);
    sink_.clear();
    rules_.step(state, dice, sink_);
    const bool too_large = rows_.draw_width / dice.span() > most_entries_ ||
                           states_.size() * sizeof(State) > most_entries_ * kBytesPerEntry;
    if (!dice.fits_a_table() || too_large) return std::nullopt;
    if (dice.next_count() > 0 && !dice.is_left_out()) return mix_from(from, value, dice);
    const std::uint32_t span = dice.span() - (value % dice.span());
    if (dice.is_left_out() || is_rare(state)) {
      const std::uint32_t ending = ending_numbers_.place({{0, kLeftOut}}, rows_.endings);
      return Run{{.next = ending, .to = Transition::To::ending}, span};
    }
    // Past kMostEvents the number is of no use, and end_row() gives up.
    const auto event = static_cast<std::uint16_t>(event_numbers_.place(sink_.record, rows_.events));
    const bool ends = rules_.over(state);
    Transition transition{.event = event,
                          .to = ends ? Transition::To::ending : Transition::To::state,
                          .ticks = sink_.ticks > 0,
                          .points = number_of(sink_.points)};
    transition.next = ends ? ending_of(state) : states_.number(state);
    return Run{transition, span};
  }

  bool is_rare(const State& state) const {
    if constexpr (requires { rules_.is_rare(state); }) return rules_.is_rare(state);
    return false;
  }

  // The dice come first in a table even where the strategy does in the rules. That changes nothing,
  // since the two have separate streams.
  std::optional<Run> mix_from(const State& from, std::uint32_t value, const EnumeratedDice& dice) {
    const int count = dice.next_count();
    mixed_ += count;
    if (mixed_ > most_entries_ || draws_.size() == kMostDrawsInAStep) return std::nullopt;
    throw_if_stopped();
    Mix mix;
    std::uint32_t span = rows_.draw_width;
    for (draws_.push_back(0); draws_.back() < count; ++draws_.back()) {
      if (dice.repeats_at(draws_.back())) {
        mix.push_back(mix.back());
        continue;
      }

      const std::optional<Run> run = run_from(from, value);
      if (!run) return std::nullopt;
      mix.push_back(run->transition);
      span = std::min(span, run->span);
    }
    draws_.pop_back();
    return Run{
        {.next = mix_numbers_.number(std::move(mix), rows_.mixes), .to = Transition::To::mix},
        span};
  }

  // Makes the row as narrow as it can be; false if the table would be too large.
  bool end_row() {
    std::uint32_t finest = rows_.draw_width;
    for (const Run& each : row_) finest = std::gcd(finest, each.span);
    const std::uint32_t width = rows_.draw_width / finest;
    if (rows_.transitions.size() + mixed_ + width > most_entries_ ||
        rows_.endings.size() > kMostEndings || rows_.events.size() > kMostEvents)
      return false;
    rows_.widths.push_back(width);
    for (const Run& each : row_)
      rows_.transitions.insert(rows_.transitions.end(), each.span / finest, each.transition);
    row_.clear();
    return true;
  }

  std::uint32_t number_of(const TrackedPoints& points) {
    if (points.empty()) return 0;
    const auto [found, is_new] = point_numbers_.try_emplace(points, rows_.points.size());
    if (is_new) rows_.points.push_back(points);
    return found->second;
  }

  std::uint32_t ending_of(const State& state) {
    sink_.clear();
    rules_.finish(state, sink_);
    return ending_numbers_.place(sink_.record, rows_.endings);
  }

  const R& rules_;
  std::size_t most_entries_;
  Interner<State> states_;
  Rows rows_;
  std::vector<Run> row_;
  RecordNumbers event_numbers_{Record()};
  RecordNumbers ending_numbers_;
  std::map<TrackedPoints, std::uint32_t> point_numbers_;
  MixNumbers mix_numbers_;
  std::vector<int> draws_;  // of the strategies, so far in this step
  std::size_t mixed_ = 0;   // the entries of mixes, counting repeats
  RecordingSink sink_;
};

// Nothing if the game needs more entries than this, or cannot be put in a table at all.
template <Rules R>
std::optional<Table> tabulate(const R& rules, std::size_t most_entries) {
  return Tabulator<R>(rules, most_entries).run();
}

}  // namespace alea::sim

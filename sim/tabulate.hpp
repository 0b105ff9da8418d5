// Fills a table by replaying the rules' step with every outcome of the dice in turn.
#pragma once

#include <cstdint>
#include <numeric>
#include <optional>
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

// The dice for one value of a draw. span() is how many consecutive values, starting with this one,
// give the same faces.
class EnumeratedDice final : public Rng {
 public:
  EnumeratedDice(std::uint32_t value, std::uint32_t draw_width) : rest_(value), span_(draw_width) {}

  int roll(const Die& die) { return face_of(die, digit(die.total_weight())); }
  std::uint32_t roll(const Handful& dice) { return digit(dice.outcomes); }
  std::uint32_t span() const { return span_; }

  // A table cannot represent a second draw in a step, or a randomised strategy.
  void draw() { fits_ = false; }
  Rng& rng() { return *this; }
  int below(int /*count*/) override {
    fits_ = false;
    return 0;
  }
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
  bool fits_ = true;
};

struct RecordingSink : QuietSink {
  void add(int variable, std::int64_t amount) { add_to_record(record, variable, amount); }
  void clear() {
    record.clear();
    ticks = 0;
  }

  Record record;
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

  struct Run {
    Transition transition;
    std::uint32_t span;
  };

  bool add_row(const State from) {
    const std::uint32_t draw_width = rules_.draw_width();
    for (std::uint32_t value = 0; value < draw_width;) {
      State state = from;
      EnumeratedDice dice(value, draw_width);
      sink_.clear();
      rules_.step(state, dice, sink_);
      const bool too_large = draw_width / dice.span() > most_entries_ ||
                             states_.size() * sizeof(State) > most_entries_ * kBytesPerEntry;
      if (!dice.fits_a_table() || too_large) return false;
      // Past kMostEvents the number is of no use, and end_row() gives up.
      const auto event =
          static_cast<std::uint16_t>(event_numbers_.place(sink_.record, rows_.events));
      Transition transition{.event = event, .ends = rules_.over(state), .ticks = sink_.ticks > 0};
      transition.next = transition.ends ? ending_of(state) : states_.number(state);
      row_.push_back({transition, dice.span()});
      value += dice.span();
    }
    if (rows_.clock > 0) rows_.timed_endings.push_back(ending_of(from));
    return end_row();
  }

  // Makes the row as narrow as it can be; false if the table would be too large.
  bool end_row() {
    std::uint32_t finest = rows_.draw_width;
    for (const Run& each : row_) finest = std::gcd(finest, each.span);
    const std::uint32_t width = rows_.draw_width / finest;
    if (rows_.transitions.size() + width > most_entries_ || rows_.endings.size() > kMostEndings ||
        rows_.events.size() > kMostEvents)
      return false;
    rows_.widths.push_back(width);
    for (const Run& each : row_)
      rows_.transitions.insert(rows_.transitions.end(), each.span / finest, each.transition);
    row_.clear();
    return true;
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
  RecordingSink sink_;
};

// Nothing if the game needs more entries than this, or cannot be put in a table at all.
template <Rules R>
std::optional<Table> tabulate(const R& rules, std::size_t most_entries) {
  return Tabulator<R>(rules, most_entries).run();
}

}  // namespace alea::sim

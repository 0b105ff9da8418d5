// Fills a table by replaying the rules' step with every outcome of the dice in turn.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "alea/model/die.hpp"
#include "alea/model/interner.hpp"
#include "alea/model/policy.hpp"
#include "alea/model/record_numbers.hpp"
#include "alea/sim/merge_rows.hpp"
#include "alea/sim/rules.hpp"
#include "alea/sim/table.hpp"

namespace alea::sim {

// The dice of one value of a draw. They tell how many values, from this one on, would have given
// the same faces.
class EnumeratedDice final : public Luck {
 public:
  EnumeratedDice(std::uint32_t value, std::uint32_t draw_width) : rest_(value), span_(draw_width) {}

  int roll(const Die& die) { return face_of(die, digit(die.total_weight())); }
  std::uint32_t roll(const Handful& dice) { return digit(dice.outcomes); }
  std::uint32_t span() const { return span_; }

  // A table has no place for a second draw in a step, or for a strategy's own luck.
  void draw() { fits_ = false; }
  Luck& luck() { return *this; }
  int below(int /*count*/) override {
    fits_ = false;
    return 0;
  }
  bool fits_a_table() const { return fits_; }

 private:
  std::uint32_t digit(std::uint32_t radix);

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

// Collects the moves of one state after another.
class RowBuilder {
 public:
  RowBuilder(std::uint32_t draw_width, std::uint32_t clock);

  std::uint16_t event(const Record& record);
  std::uint32_t ending(const Record& record);
  void add(const Move& move, std::uint32_t span) { row_.push_back({move, span}); }
  void add_timed_ending(std::uint32_t ending) { rows_.timed_endings.push_back(ending); }
  // Makes the row as narrow as its moves allow; false if the table would pass `most_entries`.
  bool end_row(std::size_t most_entries);

  Rows take() { return std::move(rows_); }

 private:
  struct Run {
    Move move;
    std::uint32_t span;
  };

  Rows rows_;
  std::vector<Run> row_;
  RecordNumbers event_numbers_;
  RecordNumbers ending_numbers_;
};

template <Rules R>
class Tabulator {
 public:
  Tabulator(const R& rules, std::size_t most_entries)
      : rules_(rules), most_entries_(most_entries), rows_(rules.draw_width(), clock_of(rules)) {}

  std::optional<Table> run() {
    if (rules_.over(rules_.start())) return std::nullopt;
    states_.number(rules_.start());
    for (std::size_t state = 0; state < states_.size(); ++state) {
      if (!add_row(states_[state])) return std::nullopt;
    }
    return pack(merged(rows_.take()));
  }

 private:
  using State = R::State;

  // Bounds the memory that the states take while the table is made.
  static constexpr std::size_t kBytesPerEntry = 32;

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
      Move move{
          .event = rows_.event(sink_.record), .ends = rules_.over(state), .ticks = sink_.ticks > 0};
      move.next = move.ends ? ending_of(state) : states_.number(state);
      rows_.add(move, dice.span());
      value += dice.span();
    }
    if (clock_of(rules_) > 0) rows_.add_timed_ending(ending_of(from));
    return rows_.end_row(most_entries_);
  }

  std::uint32_t ending_of(const State& state) {
    sink_.clear();
    rules_.finish(state, sink_);
    return rows_.ending(sink_.record);
  }

  const R& rules_;
  std::size_t most_entries_;
  Interner<State> states_;
  RowBuilder rows_;
  RecordingSink sink_;
};

// Nothing if the game needs more entries than this, or cannot be put in a table at all.
template <Rules R>
std::optional<Table> tabulate(const R& rules, std::size_t most_entries) {
  return Tabulator<R>(rules, most_entries).run();
}

}  // namespace alea::sim

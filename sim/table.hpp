// A game's rules and strategies as a transition table: state x outcome -> (next state, event).
//
// A state is a row with an entry for each outcome of the dice that it uses. An entry names the
// next state by the offset and the width of its row, so one load makes one step. The first rows
// are the endings: each has no width, is its own only entry, and has its number as its offset.
// In a game with a clock, one more entry after a row's outcomes leads to the ending that the state
// has if time runs out there.
//
// Where a strategy mixes its moves, an entry leads to a row for one of its random draws, with an
// entry for each value. The step goes on through such rows until it reaches a state or an ending.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/measures.hpp"
#include "sim/streams.hpp"

namespace alea::sim {

// One outcome of one state, before the table is packed.
struct Transition {
  enum class To : std::uint8_t { state, ending, mix };

  std::uint32_t next;   // the number of that state, ending or mix
  std::uint16_t event;  // the number of what it records; 0 records nothing
  To to;
  bool ticks;
  std::uint32_t points;  // the number of those that it tracks; 0 tracks none

  bool operator==(const Transition&) const = default;
};

using TrackedPoints = std::vector<SeriesPoint>;

// By the value of a strategy's draw.
using Mix = std::vector<Transition>;

// Gives equal mixes one number.
class MixNumbers {
 public:
  std::uint32_t number(Mix mix, std::vector<Mix>& mixes);

 private:
  std::unordered_multimap<std::uint64_t, std::uint32_t> by_hash_;
};

// Every game in flight has a count for each event, which has to stay in the cache.
inline constexpr std::size_t kMostEvents = 2048;

// A table may leave out what a game is less likely than this to come to.
inline constexpr double kRareInATable = 1e-5;
// A game that does come there ends with this as its first variable, and has to be played again.
inline constexpr std::int64_t kLeftOut = -kNoLimit / 2;

struct Rows {
  std::vector<Transition> transitions;       // row after row, the starting state first
  std::vector<std::uint32_t> widths;         // by state
  std::vector<std::uint32_t> timed_endings;  // by state, when there is a clock
  std::vector<Mix> mixes;
  std::vector<Record> events;
  std::vector<Record> endings;
  std::vector<TrackedPoints> points = std::vector<TrackedPoints>(1);
  std::uint32_t draw_width = 1;
  std::uint32_t clock = 0;
};

// A run of bits in an entry.
struct Field {
  int shift = 0;
  std::uint32_t mask = 0;

  std::uint32_t of(std::uint32_t entry) const { return (entry >> shift) & mask; }
};

// When the vector loop looks for games that have ended. This affects speed only.
struct Schedule {
  // After the first step, this many more seldom end all of a vector's games, and run out no clock.
  std::uint32_t steps_before_ends = 0;
  // Most games go on until their clock runs out, so it is worth waiting for that.
  bool runs_out_clock = false;
  // If games differ much in length, new ones replace the ended each time so many words are used up.
  std::uint32_t words_between_refills = 0;
};

// From a small sample of games.
Schedule schedule_for(const Rows& rows);

struct TablePoint {
  SeriesPoint point;
  bool is_last;  // of those that its entry tracks
};

struct Table {
  // From the low bits up: offset, tick, mix and event, each as wide as this table needs. The width
  // has the top bits, so that one shift gets it.
  std::vector<std::uint32_t> entries;
  // Holds the offsets instead, when an entry has no room for them.
  std::vector<std::uint32_t> wide_offsets;
  Field offset, width, tick, mix, event;

  std::vector<Record> events;
  std::vector<Record> endings;
  std::vector<TablePoint> points;           // the first is of a series that has no room
  std::vector<std::uint32_t> first_points;  // by entry; empty unless a series is tracked
  Draw draw{1};
  std::uint32_t clock = 0;
  Schedule schedule;

  // The last entry leads to the starting state, whose offset is the endings' count.
  std::uint32_t start() const { return entries.back(); }
  bool wide() const { return !wide_offsets.empty(); }
  bool tracks() const { return !first_points.empty(); }
  bool mixes() const { return mix.mask != 0; }
  // Whether games need a clock or event counts; if not, a game's ending determines all its values.
  bool counts() const { return clock > 0 || events.size() > 1; }
};

// Shrinks the table, so that it fits a faster cache. States with identical transitions are merged,
// and a row spans only the dice that matter to it.
Rows merged(Rows rows);

// Nothing if an entry has no room for both a width and an event.
std::optional<Table> pack(Rows rows);

}  // namespace alea::sim

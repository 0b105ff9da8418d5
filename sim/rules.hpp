// What the engine asks of a game's rules, and the plain loop that plays them.
//
//   struct State;                   for a table: small, with no padding
//   draw_width()                    the rolls of one step have a product that divides this
//   start(), over(state)
//   step(state, dice, sink)         one draw's worth of play
//   finish(state, sink)             records what is known only at the end
//   clock()                         optional: the game also ends after this many ticks
//   is_rare(state)                  optional: a table leaves it out, and such games are replayed
//
// The dice have roll(die), roll_fair(sides), draw() for a roll too large for one draw, and rng()
// for strategies.
// The sink has add(variable, amount), track(point), tick(), and say(words), where words() gives a
// line of trace. Rules that are too long to be templates write their lines to the sink's story(),
// if it has one. Rules that declare kFitsNoTable may also roll_aside(sides), which moves none of
// the draws. With real dice the rules play a game; with every outcome in turn they fill a table.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <vector>

#include "core/tally.hpp"

namespace alea::sim {

template <class R>
concept Rules = requires(const R& rules, const R::State& state) {
  { rules.draw_width() } -> std::same_as<std::uint32_t>;
  { rules.start() } -> std::same_as<typename R::State>;
  { rules.over(state) } -> std::same_as<bool>;
};

// 0 for a game that has no clock.
template <Rules R>
std::uint32_t clock_of(const R& rules) {
  if constexpr (requires { rules.clock(); }) return rules.clock();
  return 0;
}

[[noreturn]] void refuse_endless_game();

// count_step() is called at every step of a game. Every 4,096 steps it calls this, which refuses a
// game that is too long and checks for cancellation.
[[gnu::cold]] void check_long_game(std::int64_t steps);
inline bool is_time_to_check(std::uint64_t steps) { return (steps + 1) % 4096 == 0; }
inline void count_step(std::int64_t steps) {
  if (is_time_to_check(steps)) check_long_game(steps);
}

// A base for sinks: it counts ticks and discards trace lines.
struct QuietSink {
  void tick() { ++ticks; }
  template <class Words>
  void say(const Words& /*words*/) {}

  static std::vector<std::string>* story() { return nullptr; }

  std::uint32_t ticks = 0;
};

struct BatchSink : QuietSink {
  void add(int variable, std::int64_t amount) const { values[variable] += amount; }
  void track(const SeriesPoint& point) const { point.add_to(values); }

  Batch::Game values;
};

template <Rules R, class Dice, class Sink>
void play_game(const R& rules, Dice& dice, Sink& sink) {
  const std::uint32_t clock = clock_of(rules);
  auto state = rules.start();
  for (std::int64_t steps = 0; !rules.over(state) && (clock == 0 || sink.ticks < clock); ++steps) {
    count_step(steps);
    dice.draw();
    rules.step(state, dice, sink);
  }
  rules.finish(state, sink);
}

}  // namespace alea::sim

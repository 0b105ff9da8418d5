// Traces one game, by playing the rules with a sink that collects their lines of text.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/dice.hpp"
#include "sim/rules.hpp"

namespace alea::sim {

// Faces that the user gave, in the order in which they are rolled.
struct GivenFaces {
  std::vector<int> faces;
  Place place;
};

struct Trace {
  std::vector<std::string> lines;
  std::vector<int> faces;            // all that were rolled: given again, they replay the game
  std::vector<std::int64_t> values;  // by variable
};

// The next of the given faces. Refuses one that the die lacks, or that is missing.
int given_face(const Die& die, const GivenFaces& given, const Trace& trace);
void refuse_unused_faces(const std::optional<GivenFaces>& given, const Trace& trace);

// The dice of a seeded game, or given faces. Either way they are noted in the trace.
class TracedDice {
 public:
  TracedDice(RandomDice random, const std::optional<GivenFaces>& given, Trace& trace)
      : random_(std::move(random)), given_(given), trace_(trace) {}

  void draw() { random_.draw(); }
  int roll(const Die& die);
  std::uint32_t roll(const Handful& dice);
  int roll_fair(int sides) { return roll(Die(sides)); }
  int roll_aside(int sides);
  Rng& rng() { return random_.rng(); }

 private:
  RandomDice random_;
  const std::optional<GivenFaces>& given_;
  Trace& trace_;
};

struct NarratingSink : QuietSink {
  void add(int variable, std::int64_t amount) { trace.values[variable] += amount; }
  void track(const SeriesPoint& point) { point.add_to(trace.values); }
  template <class Words>
  void say(const Words& words) {
    trace.lines.push_back(words());
  }

  std::vector<std::string>* story() const { return &trace.lines; }

  Trace& trace;
};

template <Rules R>
Trace trace_game(const R& rules, std::size_t variables, std::uint64_t seed, std::uint64_t game,
                 const std::optional<GivenFaces>& given) {
  Trace trace{.values = std::vector<std::int64_t>(variables)};
  TracedDice dice(RandomDice(seed, game, Draw(rules.draw_width())), given, trace);
  NarratingSink sink{{}, trace};
  play_game(rules, dice, sink);
  refuse_unused_faces(given, trace);
  return trace;
}

}  // namespace alea::sim

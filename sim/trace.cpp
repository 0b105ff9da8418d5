#include "sim/trace.hpp"

#include <fmt/format.h>

#include "core/words.hpp"

namespace alea::sim {
namespace {

std::string last_lines(const Trace& trace) {
  constexpr std::size_t kLinesShown = 6;
  std::string story = trace.lines.empty() ? "" : ". The game so far ends:";
  for (std::size_t i = trace.lines.size() - std::min(trace.lines.size(), kLinesShown);
       i < trace.lines.size(); ++i) {
    story += "\n  " + trace.lines[i];
  }
  return story;
}

}  // namespace

int given_face(const Die& die, const GivenFaces& given, const Trace& trace) {
  const std::size_t next = trace.faces.size();
  if (next == given.faces.size()) {
    throw InputError(given.place,
                     fmt::format("the game needs more than the {} given; add one from 1 to {}{}",
                                 counted(next, "face"), die.sides(), last_lines(trace)));
  }
  const int face = given.faces[next];
  if (face > die.sides() || die.weight(face) == 0) {
    throw InputError(given.place,
                     fmt::format("face number {} is {}, which cannot come up there; give one that "
                                 "can, from 1 to {}{}",
                                 next + 1, face, die.sides(), last_lines(trace)));
  }
  return face;
}

int TracedDice::roll(const Die& die) {
  return trace_.faces.emplace_back(given_ ? given_face(die, *given_, trace_) : random_.roll(die));
}

std::uint32_t TracedDice::roll(const Handful& dice) {
  const Die die(dice.sides);
  std::uint32_t outcome = 0;
  for (int i = 0; i < dice.count; ++i) outcome = (outcome * dice.sides) + roll(die) - 1;
  return outcome;
}

int TracedDice::roll_aside(int sides) {
  return given_ ? roll(Die(sides)) : trace_.faces.emplace_back(random_.roll_aside(sides));
}

void refuse_unused_faces(const std::optional<GivenFaces>& given, const Trace& trace) {
  if (!given || given->faces.size() == trace.faces.size()) return;
  throw InputError(given->place,
                   fmt::format("the game was over after {} of the {} faces; leave out the rest{}",
                               trace.faces.size(), given->faces.size(), last_lines(trace)));
}

}  // namespace alea::sim

// What a state of a state space stands for: where in a game a replay starts from.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace alea {

// How a state space keeps to a game's `max_steps`.
enum class StepLimit : std::uint8_t {
  none,
  in_state,  // each state also holds the number of its step, as a solved strategy needs
  on_clock,  // whoever walks it counts the steps, so that there are no more states than without
};

// What the bytes of a space's states hold besides the game's own state.
struct Listing {
  StepLimit limit = StepLimit::none;
  // A step that loops, or rolls many dice one by one, is split into parts, each with a state.
  bool splits_steps = false;
};

struct StepStart {
  static StepStart of(std::string_view bytes, Listing listing);
  // For the start of a step. The state before the start of the game stays empty.
  std::string bytes(Listing listing) const;
  // For a later part of a step. Many moves may lead to one fingerprint, and any will do to get
  // there.
  std::string bytes_of_part(std::string_view fingerprint) const;
  // Of those bytes, the ones that identify it. Empty for the start of a step.
  static std::string_view key_of_part(std::string_view bytes, Listing listing);

  std::string_view state;
  int number = 0;
  std::vector<int> moves;  // so far in the step
};

}  // namespace alea

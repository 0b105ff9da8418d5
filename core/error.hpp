#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace alea {

// Where a piece of input came from: a position in a file, or a flag such as "--games".
struct Place {
  std::string source;
  int line = 0;  // from 1; 0 when the source has no lines
  int column = 0;
};

// "file:line:col", with as much as is known.
inline std::string to_string(const Place& place) {
  if (place.line == 0) return place.source;
  return place.source + ":" + std::to_string(place.line) + ":" + std::to_string(place.column);
}

// An error that the user can fix. The message gives the cause and the fix.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  InputError(Place place, const std::string& message)
      : std::runtime_error(message), place_(std::move(place)) {}

  const Place& place() const { return place_; }
  // Sets the place, unless the thrower already gave one.
  void default_to(const Place& place) {
    if (place_.source.empty()) place_ = place;
  }

 private:
  Place place_;
};

// A well-formed scenario whose exact solution needs more time or memory than the limits allow.
class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

// A scenario in which some games go on for ever.
class NeverEnds : public InputError {
 public:
  using InputError::InputError;
};

// A script that was asked to be compiled, and cannot be.
class NotCompilable : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace alea

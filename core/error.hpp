#pragma once

#include <stdexcept>
#include <string>

namespace alea {

// Where a piece of input came from: a position in a file, or a flag such as "--games".
struct Place {
  std::string source;
  int line = 0;  // from 1; 0 when the source has no lines
  int column = 0;
};

// "file:line:col", with as much as is known.
std::string to_string(const Place& place);

// Something the user can mend. The message names the cause and the cure.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  InputError(Place place, const std::string& message);

  const Place& place() const { return place_; }
  // For a caller that knows where the trouble is, when the thrower did not.
  void default_to(const Place& place);

 private:
  Place place_;
};

// A well-formed study whose exact solution needs more time or memory than the limits allow.
class TooLarge : public InputError {
 public:
  using InputError::InputError;
};

// A study in which some games go on for ever.
class NeverEnds : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace alea

#include "alea/model/error.hpp"

#include <fmt/format.h>

#include <utility>

namespace alea {

std::string to_string(const Place& place) {
  if (place.line == 0) return place.source;
  return fmt::format("{}:{}:{}", place.source, place.line, place.column);
}

InputError::InputError(Place place, const std::string& message)
    : std::runtime_error(message), place_(std::move(place)) {}

void InputError::default_to(const Place& place) {
  if (place_.source.empty()) place_ = place;
}

}  // namespace alea

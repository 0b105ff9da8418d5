#include "games/custom/observations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/digest.hpp"
#include "core/parallel.hpp"

namespace alea {
namespace {

// Each text follows its length, so that no two values give the same bytes.
void append_contents(const Value& value, std::string& bytes) {
  const auto out = std::back_inserter(bytes);
  if (const auto* text = value.as<std::string>()) {
    fmt::format_to(out, "'{}:{}", text->size(), *text);
  } else if (const auto* items = value.as<Value::List>()) {
    bytes += '[';
    for (const Value& item : *items) append_contents(item, bytes);
    bytes += ']';
  } else if (value.as<Value::Table>() != nullptr) {
    bytes += '{';
    for (const Value& entry : value.entries()) {
      fmt::format_to(out, "{}:{}", entry.key.size(), entry.key);
      append_contents(entry, bytes);
    }
    bytes += '}';
  } else {
    bytes += to_string(value) + ",";
  }
}

}  // namespace

Observation observation_at(const Question& question, const CustomGame& game) {
  std::string bytes;
  append_contents(game.shown_at(question), bytes);
  return Digest().add_all(bytes).value();
}

void ObservedSpace::observe(const CustomGame& game) {
  constexpr std::size_t kStatesInAPart = 64;
  observations.resize(space.nodes.size());
  const std::size_t states = space.states.size();
  in_parallel((states + kStatesInAPart - 1) / kStatesInAPart, [&](std::size_t part) {
    const std::size_t first = part * kStatesInAPart;
    for (std::size_t state = first; state < std::min(states, first + kStatesInAPart); ++state) {
      space.revisit_open_choices(state, game, [&](StateSpace::Id id, const Question& question) {
        observations[id] = observation_at(question, game);
      });
    }
  });
}

}  // namespace alea

#include "testing/tiers.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "script/usage.hpp"
#include "sim/simulator.hpp"
#include "testing/helpers.hpp"

namespace alea::testing {

GamesPlayed played_as(Scripts way, const std::string& game, const Names& settings,
                      std::uint64_t games) {
  const ScriptsAre mode(way);
  const auto usage = Context::shared<lua::Usage>();
  Scenario scenario = scenario_of(game, settings);
  const auto sampler = scenario.simulator()->sampler(sim::Kernel::direct, games);
  const std::size_t variables = sampler->variables().size();
  Batch batch(variables);
  GamesPlayed played;
  usage->given_up = 0;
  for (std::uint64_t index = 0; index < games; ++index) {
    std::string& outcome = played.outcomes.emplace_back();
    try {
      sampler->play(1, {index, index + 1}, batch);
    } catch (const NotCompilable&) {
      throw;  // it refuses the run, and is no outcome of this game
    } catch (const InputError& error) {
      outcome = fmt::format("{}: {}", to_string(error.place()), error.what());
      continue;
    }
    for (std::size_t i = 0; i < variables; ++i) outcome += fmt::format("{} ", batch.column(i)[0]);
  }
  played.notes = scenario.notes();
  played.given_up = usage->given_up;
  played.was_compiled = usage->has_compiled;
  return played;
}

std::string first_difference(const GamesPlayed& a, const GamesPlayed& b) {
  const auto [in_a, in_b] = std::ranges::mismatch(a.outcomes, b.outcomes);
  if (in_a == a.outcomes.end()) return {};
  return fmt::format("game {}: {}\nagainst {}", in_a - a.outcomes.begin(), *in_a, *in_b);
}

}  // namespace alea::testing

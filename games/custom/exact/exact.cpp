#include "games/custom/exact/exact.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/number_text.hpp"
#include "exact/evaluate.hpp"
#include "games/custom/exact/best.hpp"
#include "games/custom/exact/graphs.hpp"
#include "games/custom/exact/secret_play.hpp"
#include "games/custom/learned/learned.hpp"

namespace alea::exact {
namespace {

ValueBound bound_of(const SolvedGame& solved, const Scores& scores) {
  const double value = scores.for_seat(solved.value, 0);
  const double error = solved.error;
  return {std::nextafter(value - error, -HUGE_VAL), std::nextafter(value + error, HUGE_VAL)};
}

std::string unsolved_hint(const CustomGame& game) {
  std::string text =
      "It can still be simulated under a strategy that needs no solving. For a first look, add "
      "--set players=random --games 1000. For a strategy of your own, `alea init` writes a config "
      "for the game with a script to change.";
  if (!game.definition->code_digest.empty())
    text += "\nFor a strong player, --set players=learned trains one from the rules alone.";
  if (game.scores.max_steps() > 0 && game.has_secrets)
    text += "\nA lower `max_steps` may help, since each step multiplies the histories.";
  if (game.scores.max_steps() > 0 && !game.has_secrets)
    text +=
        "\nThe best play depends on the steps left, so `max_steps` multiplies the states; lower "
        "it, or leave it out.";
  if (game.definition->rules.empty()) return text;
  return fmt::format("{}\nA smaller game may be solved: --set rules.NAME=VALUE changes {}.", text,
                     join_last(names_of(game.definition->rules), "or"));
}

// Runs `solve`, and says in its refusals which strategy needed it.
auto solved_for(const Strategy& strategy, const CustomGame& game, const auto& solve) {
  const bool can_learn =
      !game.definition->code_digest.empty() && game.scores.reward_metric() != nullptr;
  const auto cannot_play = [&](std::string_view why, const char* others) {
    return InputError(strategy.place, fmt::format("{} cannot play here: {}; seat {}{} instead",
                                                  in_quotes(strategy.name), why,
                                                  can_learn ? R"("learned", )" : "", others));
  };
  if (const auto why = why_no_best_play(game)) throw cannot_play(*why, R"("random" or a script)");
  try {
    return solve();
  } catch (const NotOpposed& error) {
    throw cannot_play(error.what(), R"("random", a script or "best_response")");
  } catch (const TooLarge& error) {
    throw InputError(strategy.place,
                     fmt::format("{} has to be solved, and the game is {}.\n{}",
                                 in_quotes(strategy.name), error.what(), unsolved_hint(game)));
  }
}

// Solves for one seat after another.
struct Seating {
  // An equilibrium knows nothing of a seat that plays otherwise.
  bool covers_all(const Strategy& strategy) const {
    return strategy.kind == "best_response" ||
           std::ranges::count(setup.players, "optimal", &Strategy::kind) == std::ssize(seats);
  }

  void seat_learned(int seat) {
    seats[seat] = learning::learned_policy(setup.players[seat], game);
    const learning::Player& player = *seats[seat].learned;
    players.digest.add(player.digest().value());
    for (const std::string& note : player.trained().notes) add_note(note);
  }

  void add_note(const std::string& note) {
    if (!note.empty() && std::ranges::count(players.notes, note) == 0)
      players.notes.push_back(note);
  }

  void solve_in_the_open(int seat) {
    const Strategy& strategy = setup.players[seat];
    const auto solved = solved_for(strategy, game, [&] {
      return strategy.kind == "optimal" ? equilibrium_of(game) : best_response(game, seats, seat);
    });
    seats[seat] = policy_of(solved);
    players.digest.add_all(solved->choices);
    add_note(solved->note);
    players.bound = bound_of(*solved, game.scores);
    if (!covers_all(strategy)) return;
    players.solved_space = {solved, &solved->space};
    players.solved_choices = solved->choices;
  }

  void solve_with_secrets(int seat) {
    const Strategy& strategy = setup.players[seat];
    const auto solved = solved_for(strategy, game, [&] {
      return strategy.kind == "optimal"
                 ? secret_equilibrium(game, stopping_rule_of(strategy))
                 : std::make_shared<const SecretPlay>(secret_response(game, seats, seat));
    });
    seats[seat] = solved->policies[seat];
    players.digest.add(solved->digest.value());
    add_note(solved->note);
    if (!players.bound) players.bound = solved->bound(game.scores);
    if (covers_all(strategy)) observed = solved->observed;
  }

  const CustomGame& game;
  const Setup& setup;
  std::vector<CustomPolicy> seats;
  CustomPlayers players;
  std::shared_ptr<const ObservedSpace> observed;
};

Graph chain_of(const CustomPlayers& players, const Effort& effort) {
  const bool is_whole_effort = effort.most_steps >= Effort().most_steps;
  const SeatedGame& seated = *players.seated;
  const Scores& scores = seated.game().scores;
  if (is_whole_effort && players.solved_space)
    return induced_chain(*players.solved_space, scores, players.solved_choices);
  return induced_chain(*seated.state_space(is_whole_effort ? kMostReplays : seated.cheap_replays()),
                       scores);
}

Solution solved_but_for_the_rarest(const Graph& graph, const Measures& measures, Effort effort) {
  effort.fractions = false;
  Distributions distributions = evaluate(graph, measures.variables, effort);
  distributions.tolerance += graph.missing * static_cast<double>(kLargestTotal);
  Solution solution = solution_of(measures, distributions, effort);
  // The games that are cut short would otherwise show as draws.
  for (auto& [id, exact] : solution.metrics) {
    if (std::abs(exact.value) <= graph.missing) exact.value = 0;
  }
  solution.notes.push_back(
      fmt::format("The exact values leave out the rarest games, whose chance is below {} in all.",
                  power_of_ten_above(graph.missing)));
  return solution;
}

}  // namespace

// A best response is solved last, once the other seat's policy is known.
CustomPlayers policies(const CustomGame& game, const Setup& setup) {
  Seating seating = {game, setup};
  std::vector<CustomPolicy>& seats = seating.seats;
  seats.reserve(setup.players.size());
  for (const Strategy& strategy : setup.players)
    seats.push_back(game.ready_policy(strategy).value_or(CustomPolicy()));
  if (game.definition->has_choices) refuse_mutual_response(setup, "optimal");

  for (const std::string_view kind : {"learned", "optimal", "best_response"}) {
    for (int seat = 0; seat < std::ssize(seats); ++seat) {
      if (seats[seat].kind != CustomPolicy::Kind::open || setup.players[seat].kind != kind)
        continue;
      if (kind == "learned") {
        seating.seat_learned(seat);
      } else {
        game.has_secrets ? seating.solve_with_secrets(seat) : seating.solve_in_the_open(seat);
      }
    }
  }
  seating.players.seated = std::make_shared<SeatedGame>(game, std::move(seats), seating.observed);
  return seating.players;
}

Digest legacy_digest(const CustomGame& game, const Setup& setup) {
  if (game.has_secrets) return {};
  CustomGame legacy = game;
  if (auto model = game.model->with_legacy_states()) {
    legacy.model = std::move(model);
    const auto definition = std::make_shared<CustomDefinition>(*game.definition);
    definition->identity += " with legacy states";
    definition->is_legacy = true;
    legacy.definition = definition;
  }
  try {
    return policies(legacy, setup).digest;
  } catch (const InputError&) {
    return {};  // that version could not have solved it
  }
}

Names notes_on(const CustomGame& game, const Setup& setup) {
  Names notes = game.model->warnings.all();
  const auto solved = std::ranges::find_if(setup.players, [](const Strategy& player) {
    return player.kind == "optimal" || player.kind == "best_response" || player.kind == "learned";
  });
  if (solved != setup.players.end() && game.definition->has_choices && !game.has_secrets) {
    notes.push_back(
        fmt::format("Nothing is secret from {}: it sees the whole state, and everything that was "
                    "rolled or chosen, even what is kept in a local variable, unless the game "
                    "defines seen_by().",
                    solved->name));
  }
  return notes;
}

Solution solve(const CustomGame& game, const CustomPlayers& players, const Measures& measures,
               const Effort& effort) {
  const Graph graph = chain_of(players, effort);
  Solution solution =
      graph.missing > 0
          ? solved_but_for_the_rarest(graph, measures, effort)
          : solution_of(measures, evaluate(graph, measures.variables, effort), effort);
  if (players.bound && effort.solved_metrics) add_bound(*players.bound, game.scores, solution);
  const std::string& headline = measures.headline;
  const CustomMetric* reward_metric = players.bound ? game.scores.reward_metric() : nullptr;
  const bool is_a_chance_of_it = headline.find('=') != std::string::npos;
  if (reward_metric != nullptr && !headline.empty() &&
      (unindexed(headline) != reward_metric->name || is_a_chance_of_it)) {
    solution.notes.push_back(
        fmt::format("The solved strategies play for {}, and not for the headline; the game's "
                    "`metrics` decide that.",
                    reward_metric->name));
  }
  return solution;
}

std::unique_ptr<JointSolver> joint_solver(const CustomGame& /*game*/, const CustomPlayers& players,
                                          const Measures& measures, const Effort& effort) {
  return joint_solver(chain_of(players, effort), measures.variables, effort);
}

}  // namespace alea::exact

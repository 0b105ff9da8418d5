#include "games/custom/exact/secret_play.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/partly_solved.hpp"
#include "core/stopwatch.hpp"
#include "games/custom/exact/last_solved.hpp"

namespace alea::exact {
namespace {

std::array<double, 2> sure_guarantees(const Profile& profile, const GameTree& tree) {
  return {profile.guarantees[0] - tree.error, profile.guarantees[1] + tree.error};
}

ValueBound from_the_first_seat(std::array<double, 2> guarantees, const Scores& scores) {
  const auto [low, high] =
      std::minmax({scores.for_seat(guarantees[0], 0), scores.for_seat(guarantees[1], 0)});
  return {low, high};
}

SecretPlay play_in(const GameTree& tree, const Profile& profile) {
  SecretPlay play = {.observed = tree.observed,
                     .guarantees = sure_guarantees(profile, tree),
                     .payoff = tree.payoff};
  for (const int seat : {0, 1})
    play.policies[seat] = policy_in(tree, seat, profile.behaviours[seat], play.digest);
  return play;
}

std::string method_note(const ZeroSumSolution& found, const SequenceForm& form, StoppingRule rule) {
  const std::string sets =
      counted(form.players[0].sets.size() + form.players[1].sets.size(), "information set");
  if (found.method == ZeroSumSolution::Method::best_response) return "";
  if (found.method == ZeroSumSolution::Method::linear_program)
    return fmt::format("The equilibrium was found by linear programming, over {}.", sets);
  const double gap = found.profile.gap();
  return fmt::format(
      "The equilibrium is approximate: after {} of discounted CFR over {}, no strategy gains more "
      "than {:.2g} against it.{}",
      counted(found.iterations, "iteration"), sets, gap,
      gap > rule.gap ? " That is more than its `gap`; raise the strategy's `iterations`." : "");
}

SecretPlay solved_equilibrium(const CustomGame& game, StoppingRule rule) {
  constexpr double kSecondsBetweenLines = 8;
  const GameTree tree = game_tree(game, std::vector<CustomPolicy>(game.scores.seats()));
  const auto bound_in = [&](const ZeroSumSolution& found) {
    return from_the_first_seat(sure_guarantees(found.profile, tree), game.scores);
  };
  const auto tell = [&](const ZeroSumSolution& found) {
    const auto [low, high] = bound_in(found);
    notify(fmt::format("Solving {}: after {}, {} is between {:.8g} and {:.8g}.",
                       game.definition->name, counted(found.iterations, "iteration"),
                       game.scores.reward_name(0), low, high));
  };
  Stopwatch since_told;
  const ZeroSumSolution found = solve_zero_sum(tree.form, rule, [&](const ZeroSumSolution& so_far) {
    if (since_told.seconds() < kSecondsBetweenLines) return;
    since_told = {};
    tell(so_far);
  });
  if (is_stop_requested()) {
    tell(found);
    Solution so_far;
    add_bound(bound_in(found), game.scores, so_far);
    throw PartlySolved(std::move(so_far));
  }
  SecretPlay play = play_in(tree, found.profile);
  play.note = method_note(found, tree.form, rule);
  return play;
}

}  // namespace

// It leaves out the states that the seat's own play never leads to.
CustomPolicy policy_in(const GameTree& tree, int seat, const Behaviour& behaviour, Digest& digest) {
  const Treeplex& player = tree.form.players[seat];
  const RealisationPlan plan = plan_of(player, behaviour);
  const auto strategy = std::make_shared<BehaviouralStrategy>(tree.observed);
  for (std::size_t number = 0; number < player.sets.size(); ++number) {
    const InformationSet& set = player.sets[number];
    if (plan[set.parent] == 0) continue;
    const auto chances = std::span(behaviour).subspan(set.first, set.options);
    strategy->add(tree.state_of(seat, number), set.first, chances);
    for (const double chance : chances) digest.add_real(chance);
  }
  return {.is_solved = true, .strategy = strategy};
}

std::optional<ValueBound> SecretPlay::bound(const Scores& scores) const {
  return payoff.only_seat ? std::nullopt : std::optional(from_the_first_seat(guarantees, scores));
}

StoppingRule stopping_rule_of(const Strategy& optimal) {
  return {optimal.settings.real("gap"), optimal.settings.whole("iterations")};
}

std::shared_ptr<const SecretPlay> secret_equilibrium(const CustomGame& game, StoppingRule rule) {
  return last_solved<SecretPlay>(game, fmt::format("{} {}", rule.gap, rule.iterations), [&] {
    return std::make_shared<SecretPlay>(solved_equilibrium(game, rule));
  });
}

SecretPlay secret_response(const CustomGame& game, std::vector<CustomPolicy> seats, int seat) {
  seats[seat] = {};
  const GameTree tree = game_tree(game, seats);
  return play_in(tree, solve_zero_sum(tree.form, {}).profile);
}

void add_bound(const ValueBound& bound, const Scores& scores, Solution& solution) {
  const std::string name(kBoundMetric);
  solution.metrics[name + "[low]"] = {bound.low};
  solution.metrics[name + "[high]"] = {bound.high};
  solution.notes.push_back(fmt::format(
      "What the best play is worth, in {}, is sure to lie between bound[low] and bound[high].",
      scores.reward_name(0)));
}

}  // namespace alea::exact

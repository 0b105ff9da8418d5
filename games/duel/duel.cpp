#include "games/duel/duel.hpp"

#include <fmt/format.h>

#include "games/keeping/keep_fields.hpp"

namespace alea {
namespace {

constexpr int kMostRounds = 1'000'000;

std::vector<Parameter> rules() {
  return {
      {"dice", Whole{1, kMostDice}, 2, "dice in a turn"},
      {"sides", Whole{1, kMostSides}, 6, "sides of each die"},
      {"rolls", Whole{1, kMostRollsInATurn}, 3, "rolls in a turn"},
      {"rounds", Whole{1, kMostRounds}, 2, "rounds in a match of two seats"},
      {"last_responder", Whole{1, 2}, {}, "the seat that plays last; otherwise seat 1 starts"},
  };
}

constexpr const char* kDuelScript = R"(function keep(s)
  local kept, sum = {}, 0
  for _, face in ipairs(s.dice) do
    sum = sum + face
    if face >= 3 + s.rolls_left then kept[#kept + 1] = face end
  end
  if s.target and sum > s.target then return s.dice end
  return kept
end
)";

std::vector<StrategyKind> strategies() {
  const Parameter keep_from = {
      .name = "keep_from",
      .type = Whole{1, kMostSides + 1},
      .help = "the lowest face kept after each roll but the last; by default, above average",
      .list = ListSize{0, kMostRollsInATurn}};
  return {
      {"optimal", "the equilibrium of the whole match, a drawn match being worth half"},
      {"solo", "plays for the highest mean sum, blind to the opponent"},
      {"cautious", "the equilibrium of this round alone, a draw being as good as a win"},
      {"normal", "the equilibrium of this round alone, a draw being worth half"},
      {"bold", "the equilibrium of this round alone, a draw being as bad as a loss"},
      {"threshold", "after roll k, keeps each die showing at least keep_from[k]", {keep_from}},
      {"best_response", "plays for the highest score against the other seat's strategy"},
      {"random", "keeps each die on the toss of a coin"},
      script_kind("keep(s) returns the faces to keep", kDuelScript),
  };
}

std::vector<MetricFamily> metrics() {
  return {
      {"score", "seat", "the chance of winning plus half that of a draw", Better::higher},
      {"win", "seat", "the chance of winning the match", Better::higher},
      {"draw", "", "the chance of a drawn match"},
      {"sum", "", "with one seat: the mean final sum", Better::higher},
      {"sum", "=k", "with one seat: the chance of each final sum"},
  };
}

std::vector<Parameter> situation() {
  return {
      dice_field(),
      rolls_left_field(),
      {"round", Whole{1, kMostRounds}, 1, "the round being played"},
      {"rounds", Whole{1, kMostRounds}, {}, "the rounds in the match, as the rules have them"},
      {"lead", Whole{-kMostRounds, kMostRounds}, 0, "rounds won minus rounds lost"},
      {"target", Whole{1, kMostDice * kMostSides}, {}, "the starter's sum; absent for the starter"},
  };
}

std::vector<int> read_thresholds(const Duel& duel, const Settings& settings) {
  const auto needed = static_cast<std::size_t>(duel.rolls - 1);
  std::vector<int> keep_from(needed, ((duel.sides + 1) / 2) + 1);
  if (settings.has("keep_from")) keep_from = settings.wholes("keep_from");
  const bool on_the_die =
      std::ranges::all_of(keep_from, [&](int f) { return f <= duel.sides + 1; });
  if (keep_from.size() != needed || !on_the_die) {
    settings.refuse(
        "keep_from",
        fmt::format("'keep_from' must be {}, one for each roll but the last, from 1 to "
                    "{} (which keeps nothing); found {}",
                    counted(needed, "face"), duel.sides + 1, to_string(settings.at("keep_from"))));
  }
  return keep_from;
}

DuelPolicy scripted(const Strategy& strategy, int rounds) {
  const Script script(strategy, {"keep"});
  const auto keep = [script, rounds](const DuelSituation& at, Rng& rng) {
    return Keep{
        script.ask("keep",
                   {script_dice(at.turn.dice),
                    script_rolls_left(at.turn.rolls_left),
                    {"round", at.round},
                    {"rounds", rounds},
                    {"lead", at.lead},
                    at.target == 0 ? lua::Field{"target"} : lua::Field{"target", at.target}},
                   rng, [&](const auto& answer) { return read_kept_dice(answer, at.turn.dice); })};
  };
  // Leads in round r run from 1 - r to r - 1, so r^2 + lead is unique.
  const auto policy_id = [by_round = script.sees("round"), by_lead = script.sees("lead")](
                             int round, int lead) {
    return (by_round ? std::int64_t{round} * round : 0) + (by_lead ? lead : 0);
  };
  return {.keep = keep, .policy_id = policy_id, .uses_target = script.sees("target")};
}

Keep keep_at_random(const DuelSituation& at, Rng& rng) {
  return {at.turn.dice.where([&](int /*face*/) { return rng.below(2) == 1; })};
}

}  // namespace

const Declaration& Duel::declaration() {
  static const Declaration declared = {
      .name = "duel",
      .summary = "two players roll and keep dice for the higher sum, round after round",
      .seats = {.fewest = 1, .usual = 2, .most = 2},
      .rules = rules(),
      .strategies = strategies(),
      .metrics = metrics(),
      .situation = situation()};
  return declared;
}

Duel::Duel(const Setup& setup)
    : seats(static_cast<int>(setup.players.size())),
      dice(setup.rules.whole("dice")),
      sides(setup.rules.whole("sides")),
      rolls(setup.rules.whole("rolls")),
      rounds(setup.rules.whole("rounds")) {
  if (setup.rules.has("last_responder")) last_responder = setup.rules.whole("last_responder") - 1;
}

Measures Duel::measures() const {
  if (seats == 2) {
    return {.variables = {{.name = "outcome", .most = kFirstSeatWins}},
            .metrics = {{.name = "score", .index = "1", .scale = 0.5},
                        {.name = "score", .index = "2", .scale = -0.5, .offset = 1},
                        chance_metric("win", "1", kResult, kFirstSeatWins, kFirstSeatWins),
                        chance_metric("win", "2", kResult, kSecondSeatWins, kSecondSeatWins),
                        chance_metric("draw", "", kResult, kDrawn, kDrawn)}};
  }
  const int highest = dice * sides;
  Measures measures = {.variables = {{.name = "sum", .least = dice, .most = highest}},
                       .metrics = {{.name = "sum"}}};
  for (int sum = dice; sum <= highest; ++sum) {
    measures.metrics.push_back(outcome_metric("sum", fmt::format("={}", sum), kResult, sum));
  }
  return measures;
}

std::optional<DuelPolicy> Duel::ready_policy(const Strategy& strategy) const {
  if (strategy.kind == "script") return scripted(strategy, rounds);
  if (strategy.kind == "random") return DuelPolicy{keep_at_random};
  if (strategy.kind != "threshold") return std::nullopt;
  return threshold_policy(read_thresholds(*this, strategy.settings));
}

DuelPolicy threshold_policy(std::vector<int> keep_from) {
  return {[keep_from = std::move(keep_from)](const DuelSituation& at, Rng& /*rng*/) -> Keep {
    const int lowest = keep_from[keep_from.size() - at.turn.rolls_left];
    return {at.turn.dice.where([&](int face) { return face >= lowest; })};
  }};
}

}  // namespace alea

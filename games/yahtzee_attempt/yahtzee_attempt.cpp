#include "games/yahtzee_attempt/yahtzee_attempt.hpp"

#include <fmt/format.h>

#include <array>

#include "games/keeping/keep_fields.hpp"

namespace alea {
namespace {

// With unlimited rolls, success_by[r] goes this far.
constexpr int kRollsListed = 100;

// In the order of Attempt::Goal.
const Names& goal_names() {
  static const Names names = {"yahtzee",    "four-of-a-kind", "three-of-a-kind",
                              "full-house", "small-straight", "large-straight"};
  return names;
}

std::vector<Parameter> rules() {
  return {
      {"dice", Whole{1, Attempt::kMostAttemptDice}, 5, "dice rolled"},
      {"sides", Whole{1, kMostSides}, 6, "sides of each die"},
      {"rolls", Whole{1, kMostRollsInATurn}, 3, "rolls allowed", {"unlimited"}},
      {"goal", Word{}, "yahtzee", "what ends the attempt", goal_names()},
      {.name = "weights",
       .type = Whole{0, 1'000'000},
       .help = "loads the dice: each face shows in proportion to its weight",
       .list = ListSize{1, kMostSides}},
  };
}

constexpr const char* kAttemptScript = R"(function keep(s)
  local kept = {}
  for _, face in ipairs(s.dice) do
    if face == s.dice[(#s.dice + 1) // 2] then kept[#kept + 1] = face end
  end
  return kept
end
)";

std::vector<StrategyKind> strategies() {
  return {
      {"optimal", "plays for the best chance of the goal, then for the fewest rolls"},
      {"commonest", "keeps the commonest face, the higher on a tie, and switches when overtaken"},
      {"stubborn", "keeps the commonest face of the first roll and never switches"},
      {"face",
       "keeps only the dice that show one face",
       {{"face", Whole{1, kMostSides}, {}, "the face to keep; by default the highest"}}},
      {"reroll", "keeps nothing"},
      script_kind("keep(s) returns the faces to keep", kAttemptScript),
  };
}

std::vector<MetricFamily> metrics() {
  return {
      {"success", "", "the chance of reaching the goal", Better::higher},
      {"rolls", "", "the mean number of rolls used", Better::lower},
      {"success_by", "r", "the chance of reaching the goal within r rolls", Better::higher},
      {"group", "k", "the chance that the largest group in the final dice is k alike"},
      {"pattern", "3+2", "the chance that the final dice fall into groups of these sizes"},
  };
}

Die read_die(const Settings& rules) {
  const int sides = rules.whole("sides");
  if (!rules.has("weights")) return Die(sides);
  const std::vector<int> weights = rules.wholes("weights");
  if (std::ssize(weights) != sides || std::ranges::max(weights) == 0) {
    rules.refuse("weights", fmt::format("'weights' must have one weight for each of the {} sides, "
                                        "not all of them zero; found {}",
                                        sides, to_string(rules.at("weights"))));
  }
  return Die(std::vector<std::uint32_t>(weights.begin(), weights.end()));
}

// A product of primes is the same for the same sizes in any order.
std::uint64_t pattern_key(std::span<const int> sizes) {
  static constexpr std::array<std::uint64_t, Attempt::kMostAttemptDice> kPrimes = {
      2,  3,  5,  7,  11, 13, 17, 19, 23, 29, 31,  37,  41,  43,  47,
      53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 101, 103, 107, 109, 113};
  std::uint64_t key = 1;
  for (const int size : sizes) key *= kPrimes[size - 1];
  return key;
}

// The dice that show the commonest face.
struct Alike {
  int count;
  int last;  // its place in the hand
};

Alike commonest(const Hand& dice) {
  int best = 0;  // the longest run so far and its end, packed so that a tie goes to the higher face
  int run = 1;
  for (int i = 1; i < dice.size(); ++i) {
    run = (run * int{dice[i] == dice[i - 1]}) + 1;
    best = std::max(best, (run << 16) | i);
  }
  return {std::max(1, best >> 16), best & 0xFFFF};
}

KeptDice showing(const Hand& dice, int wanted) {
  return dice.where([&](int face) { return face == wanted; });
}

Keep keep_commonest(const KeepSituation& at, Rng& /*rng*/) {
  const auto [count, last] = commonest(at.dice);
  return {((std::uint64_t{1} << count) - 1) << (last + 1 - count)};
}

Keep keep_first_choice(const KeepSituation& at, Rng& /*rng*/) {
  const int face = at.note != 0 ? at.note : at.dice[commonest(at.dice).last];
  return {showing(at.dice, face), face};
}

KeepPolicy scripted(const Strategy& strategy) {
  return [script = Script(strategy, {"keep"})](const KeepSituation& at, Rng& rng) {
    return Keep{script.ask("keep", {script_dice(at.dice), script_rolls_left(at.rolls_left)}, rng,
                           [&](const auto& answer) { return read_kept_dice(answer, at.dice); })};
  };
}

KeepPolicy face_policy(const Settings& settings, int sides) {
  const int face = settings.has("face") ? settings.whole("face") : sides;
  if (face > sides) {
    settings.refuse("face", fmt::format("'face' must be from 1 to {}; found {}", sides, face));
  }
  return [face](const KeepSituation& at, Rng& /*rng*/) { return Keep{showing(at.dice, face)}; };
}

}  // namespace

Patterns::Patterns(int dice, int sides) {
  std::vector<int> sizes;
  list(sizes, dice, sides);
}

int Patterns::number(std::span<const int> sizes) const { return numbers_.at(pattern_key(sizes)); }

void Patterns::list(std::vector<int>& sizes, int dice_left, int groups_left) {
  if (dice_left == 0) {
    Names parts;
    for (const int size : sizes) parts.push_back(std::to_string(size));
    numbers_[pattern_key(sizes)] = static_cast<int>(names_.size());
    names_.push_back(join(parts, "+"));
    return;
  }
  const int largest = sizes.empty() ? dice_left : std::min(dice_left, sizes.back());
  for (int size = 1; size <= largest && groups_left > 0; ++size) {
    sizes.push_back(size);
    list(sizes, dice_left - size, groups_left - 1);
    sizes.pop_back();
  }
}

const Declaration& Attempt::declaration() {
  static const Declaration declared = {
      .name = "yahtzee-attempt",
      .summary = "one turn spent chasing a Yahtzee, a straight or another goal",
      .rules = rules(),
      .strategies = strategies(),
      .metrics = metrics(),
      .situation = {dice_field(), rolls_left_field()}};
  return declared;
}

Attempt::Attempt(const Setup& setup)
    : dice(setup.rules.whole("dice")),
      die(read_die(setup.rules)),
      rolls(setup.rules.is("rolls", "unlimited") ? kUnlimited : setup.rules.whole("rolls")),
      goal(setup.rules.choice<Goal>("goal", goal_names())),
      patterns(dice, die.sides()) {}

Measures Attempt::measures() const {
  const bool limited = rolls != kUnlimited;
  Measures measures;
  measures.variables = {{.name = "pattern", .most = std::ssize(patterns.names()) - 1},
                        {.name = "group", .least = 1, .most = dice},
                        {.name = "rolls", .least = 1, .most = limited ? rolls : kLongestGame}};
  if (limited) measures.variables.push_back({.name = "success_roll", .most = rolls});

  // Without a limit every attempt succeeds, and does so on its last roll.
  const int success_roll = limited ? kSuccessRoll : kRolls;
  std::vector<Metric>& all = measures.metrics;
  all = {chance_metric("success", "", success_roll, 1, kNoLimit),
         {.name = "rolls", .variable = kRolls}};
  measures.headline = limited ? "success" : "rolls";
  for (int roll = 1; roll <= (limited ? rolls : kRollsListed); ++roll) {
    all.push_back(chance_metric("success_by", std::to_string(roll), success_roll, 1, roll));
  }
  for (int size = 1; size <= dice; ++size) {
    all.push_back(outcome_metric("group", std::to_string(size), kGroup, size));
  }
  for (int i = 0; i < std::ssize(patterns.names()); ++i) {
    all.push_back(outcome_metric("pattern", patterns.names()[i], kPattern, i));
  }
  return measures;
}

std::optional<KeepPolicy> Attempt::ready_policy(const Strategy& strategy) const {
  if (strategy.kind == "script") return scripted(strategy);
  if (strategy.kind == "commonest") return keep_commonest;
  if (strategy.kind == "stubborn") return keep_first_choice;
  if (strategy.kind == "face") return face_policy(strategy.settings, die.sides());
  if (strategy.kind == "reroll") return [](const KeepSituation&, Rng&) { return Keep{}; };
  return std::nullopt;
}

}  // namespace alea

#include "games/yahtzee/yahtzee.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "games/keeping/keep_fields.hpp"
#include "script/script.hpp"

namespace alea {
namespace {

using yahtzee::Box;
using yahtzee::Variant;

constexpr int kMostRolls = 20;
constexpr int kMostBonus = 1000;

// In the order of Yahtzee::Joker.
const Names& joker_names() {
  static const Names names = {"forced", "free", "none"};
  return names;
}

const Variant& variant_of(const Settings& rules) {
  return *std::ranges::find(yahtzee::variants(), rules.text("variant"), &Variant::name);
}

template <auto field>
Parameter set_by_variant(Parameter rule) {
  rule.help += "; the variant sets it";
  rule.implied = [](const Settings& rules) { return Value(variant_of(rules).*field); };
  return rule;
}

Parameter box_list(const char* name, const char* help) {
  return {.name = name, .type = Text{}, .help = help, .list = ListSize{0, yahtzee::kMostBoxes}};
}

std::vector<Parameter> rules() {
  return {
      {"variant", Word{}, "yahtzee", "whose scorecard is used", names_of(yahtzee::variants())},
      set_by_variant<&Variant::joker>(
          {"joker", Word{}, {}, "how an extra Yahtzee may be scored", joker_names()}),
      set_by_variant<&Variant::yahtzee_bonus>(
          {"yahtzee_bonus", Whole{0, kMostBonus}, {}, "points for an extra Yahtzee"}),
      set_by_variant<&Variant::upper_bonus>(
          {"upper_bonus", Whole{0, kMostBonus}, {}, "points for reaching the upper target"}),
      set_by_variant<&Variant::upper_target>(
          {"upper_target", Whole{0, 1000}, {}, "the upper total that earns the bonus"}),
      {"rolls", Whole{1, kMostRolls}, 3, "rolls in a turn"},
      box_list("boxes", "a shorter game of these boxes alone; the rest start filled with zeros"),
  };
}

constexpr const char* kYahtzeeScript = R"(function keep(s)
  local kept = {}
  for _, face in ipairs(s.dice) do
    if face == s.dice[3] then kept[#kept + 1] = face end
  end
  return kept
end
function box(s)
  local best
  for _, name in ipairs(s.open) do
    if s.points[name] and (not best or s.points[name] > s.points[best]) then best = name end
  end
  return best
end
)";

std::vector<StrategyKind> strategies() {
  return {
      {"optimal", "plays for the highest mean score"},
      {"greedy", "plays for the most points in a box this turn, blind to the bonuses"},
      {"random", "keeps each die with chance 1/2, and fills any allowed box with equal chance"},
      script_kind("keep(s) returns the faces to keep, and box(s) the name of a box; greedy stands "
                  "in for either",
                  kYahtzeeScript),
      {"target",
       "plays for the best chance of reaching a score",
       {{"score", Whole{1, 100'000}, 250, "the least final score that it wants"}}},
  };
}

std::vector<MetricFamily> metrics() {
  return {
      {"score", "", "the mean final score; score[=n] is its distribution", Better::higher},
      {"score_sd", "", "the standard deviation of the final score"},
      {"upper_bonus", "", "the chance of earning the upper bonus", Better::higher},
      {"yahtzee_bonuses", "", "the mean number of Yahtzee bonuses earned", Better::higher},
      {"box", "name", "the mean points in a box", Better::higher},
      {"zero", "name", "the chance of a zero in a box", Better::lower},
  };
}

std::vector<Parameter> situation() {
  return {
      dice_field(),
      {"rolls_left", Whole{0, kMostRolls}, {}, "rolls still to come; at 0 a box is chosen"},
      box_list("open", "the unfilled boxes; by default all"),
      box_list("filled", "the filled boxes, in place of `open`"),
      {"upper", Whole{0, yahtzee::kMostUpper}, 0, "the total of the upper boxes"},
      {"yahtzee_scored", Flag{}, false, "whether the Yahtzee box holds its points"},
      {"score", Whole{0, 100'000}, {}, "all the points so far, bonuses included"},
  };
}

int most_score(const Yahtzee& game) {
  int most = game.upper_bonus + ((std::popcount(game.in_play) - 1) * game.yahtzee_bonus);
  for (int box = 0; box < game.box_count(); ++box) {
    if (yahtzee::has(game.in_play, box)) most += game.most_points(box);
  }
  return most;
}

}  // namespace

const Declaration& Yahtzee::declaration() {
  static const Declaration declared = {.name = "yahtzee",
                                       .summary = "a whole game of Yahtzee, Yatzy or Yacht",
                                       .rules = rules(),
                                       .strategies = strategies(),
                                       .metrics = metrics(),
                                       .situation = situation()};
  return declared;
}

Yahtzee::Yahtzee(const Setup& setup)
    : boxes(variant_of(setup.rules).boxes),
      yahtzee_box(static_cast<int>(
          std::ranges::find(boxes, std::vector{yahtzee::kDice}, &Box::groups) - boxes.begin())),
      in_play(setup.rules.has("boxes") ? read_boxes(setup.rules, "boxes")
                                       : yahtzee::only(box_count()) - 1),
      joker(setup.rules.choice<Joker>("joker", joker_names())),
      yahtzee_bonus(setup.rules.whole("yahtzee_bonus")),
      upper_bonus(setup.rules.whole("upper_bonus")),
      upper_target(setup.rules.whole("upper_target")),
      rolls(setup.rules.whole("rolls")) {
  if (in_play == 0) setup.rules.refuse("boxes", "'boxes' is empty; name a box, or leave it out");
  if (setup.players[0].kind == "target") target = setup.players[0].settings.whole("score");
}

Measures Yahtzee::measures() const {
  const std::int64_t most = most_score(*this);
  Measures measures = {
      .variables = {{.name = "score", .most = most},
                    {.name = "score_squared", .most = most * most, .per = kScore},
                    {.name = "upper_bonus", .most = 1},
                    {.name = "yahtzee_bonuses", .most = std::popcount(in_play) - 1}},
      .metrics = {{.name = "score", .variable = kScore},
                  {.name = "score_sd", .kind = MetricKind::deviation, .variable = kScoreSquared},
                  chance_metric("upper_bonus", "", kUpperBonus, 1, kNoLimit),
                  {.name = "yahtzee_bonuses", .variable = kYahtzeeBonuses}}};
  std::vector<Metric> zeros;
  for (int box = 0; box < box_count(); ++box) {
    const std::string& name = boxes[box].name;
    measures.variables.push_back({.name = fmt::format("box[{}]", name), .most = most_points(box)});
    if (!yahtzee::has(in_play, box)) continue;
    measures.metrics.push_back({.name = "box", .index = name, .variable = kBoxPoints + box});
    zeros.push_back(chance_metric("zero", name, kBoxPoints + box, 0, 0));
  }
  measures.metrics.insert(measures.metrics.end(), zeros.begin(), zeros.end());
  for (std::int64_t score = 0; score <= most; ++score) {
    measures.metrics.push_back(outcome_metric("score", fmt::format("={}", score), kScore, score));
  }
  if (target) measures.headline = measures.request(fmt::format("score[>={}]", *target), {}).id();
  return measures;
}

yahtzee::BoxSet Yahtzee::read_boxes(const Settings& settings, const char* key) const {
  yahtzee::BoxSet listed = 0;
  for (const Value& item : settings.items(key)) {
    const auto& name = std::get<std::string>(item.data);
    const auto box = find_name(trim(name), names_of(boxes));
    if (!box) throw InputError(item.place, unknown_name("box", name, names_of(boxes)));
    if (yahtzee::has(listed, static_cast<int>(*box))) {
      throw InputError(item.place, fmt::format("{} is listed twice; keep one", in_quotes(name)));
    }
    listed |= yahtzee::only(static_cast<int>(*box));
  }
  return listed;
}

int Yahtzee::most_points(int box) const {
  const Box& rule = boxes[box];
  if (rule.face > 0) return yahtzee::kDice * rule.face;
  if (rule.pays == Box::Pays::fixed) return rule.points;
  if (rule.pays == Box::Pays::all_dice) return yahtzee::kDice * yahtzee::kFaces;
  return std::reduce(rule.groups.begin(), rule.groups.end()) * yahtzee::kFaces;
}

}  // namespace alea

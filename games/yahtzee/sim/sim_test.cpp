// The rules of Yahtzee, on given dice. Each side's scoring is held to the same examples.

#include <fmt/format.h>

#include "games/yahtzee/exact/scoring.hpp"
#include "games/yahtzee/sim/scorer.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::sim::yahtzee {
namespace {

Yahtzee rules_of(const Names& settings) {
  return Yahtzee(testing::scenario_of("yahtzee", settings).setup());
}

BoxSet boxes_named(const Yahtzee& game, const Names& names) {
  BoxSet boxes = 0;
  for (const std::string& name : names) {
    boxes |= only(static_cast<int>(find_name(name, names_of(game.boxes)).value_or(kMostBoxes)));
  }
  return boxes;
}

// "fours=20 chance=20": the boxes allowed, and their points.
std::string offered(const Yahtzee& game, const Hand& dice, const Names& open) {
  const int hand = number_of(dice) - kParts;
  const Points points = Scorer(game).all_points(hand, boxes_named(game, open));
  REQUIRE(exact::yahtzee::Scoring(game).points(hand, boxes_named(game, open)) == points);
  Names allowed;
  for (int box = 0; box < game.box_count(); ++box) {
    if (points[box] != kBarred)
      allowed.push_back(fmt::format("{}={}", game.boxes[box].name, points[box]));
  }
  return join(allowed, " ");
}

TEST_CASE("each variant scores the hands that programs get wrong") {
  const auto [variant, dice, box, points] = GENERATE(table<std::string, Hand, std::string, int>({
      {"yahtzee", {1, 2, 3, 4, 6}, "small-straight", 30},
      {"yahtzee", {2, 3, 3, 4, 5}, "small-straight", 30},
      {"yahtzee", {1, 3, 4, 5, 6}, "small-straight", 30},
      {"yahtzee", {1, 2, 3, 5, 6}, "small-straight", 0},
      {"yahtzee", {1, 3, 4, 5, 6}, "large-straight", 0},
      {"yahtzee", {2, 3, 4, 5, 6}, "large-straight", 40},
      {"yahtzee", {2, 2, 2, 2, 5}, "full-house", 0},
      {"yahtzee", {2, 2, 2, 2, 2}, "full-house", 0},
      {"yahtzee", {2, 2, 5, 5, 5}, "full-house", 25},
      {"yahtzee", {2, 2, 2, 2, 5}, "three-of-a-kind", 13},
      {"yahtzee", {2, 2, 2, 3, 5}, "four-of-a-kind", 0},
      {"yatzy", {2, 3, 3, 4, 5}, "small-straight", 0},
      {"yatzy", {2, 3, 4, 5, 6}, "small-straight", 0},
      {"yatzy", {1, 2, 3, 4, 5}, "small-straight", 15},
      {"yatzy", {1, 2, 3, 4, 5}, "large-straight", 0},
      {"yatzy", {2, 3, 4, 5, 6}, "large-straight", 20},
      {"yatzy", {3, 3, 3, 5, 5}, "one-pair", 10},
      {"yatzy", {3, 3, 3, 5, 5}, "two-pairs", 16},
      {"yatzy", {4, 4, 4, 4, 6}, "two-pairs", 0},
      {"yatzy", {4, 4, 4, 4, 6}, "three-of-a-kind", 12},
      {"yatzy", {3, 3, 3, 5, 5}, "full-house", 19},
      {"yacht", {3, 3, 3, 3, 3}, "four-of-a-kind", 12},
      {"yacht", {3, 3, 3, 3, 3}, "full-house", 0},
      {"yacht", {1, 2, 3, 4, 5}, "small-straight", 30},
      {"yacht", {1, 2, 4, 6, 6}, "choice", 19},
  }));
  CAPTURE(variant, to_string(dice));
  const Yahtzee game = rules_of({"rules.variant=" + variant});
  CHECK_THAT(offered(game, dice, {box, game.boxes[game.yahtzee_box].name}) + " ",
             Says(fmt::format("{}={} ", box, points)));
}

TEST_CASE("an extra Yahtzee follows each joker rule") {
  const auto offers = [](const std::string& joker, const Names& open) {
    return offered(rules_of({"rules.joker=" + joker}), {4, 4, 4, 4, 4}, open);
  };
  const Names own_open = {"ones", "fours", "large-straight"};
  CHECK(offers("forced", own_open) == "fours=20");
  CHECK(offers("free", own_open) == "ones=0 fours=20 large-straight=0");
  CHECK(offers("none", own_open) == "ones=0 fours=20 large-straight=0");

  const Names own_filled = {"ones", "full-house", "small-straight", "chance"};
  CHECK(offers("forced", own_filled) == "full-house=25 small-straight=30 chance=20");
  CHECK(offers("free", own_filled) == "ones=0 full-house=25 small-straight=30 chance=20");
  CHECK(offers("none", own_filled) == "ones=0 full-house=0 small-straight=0 chance=20");

  CHECK(offers("forced", {"ones", "twos"}) == "ones=0 twos=0");
  CHECK(offers("forced", {"ones", "fours", "full-house", "yahtzee"}) ==
        "ones=0 fours=20 full-house=0 yahtzee=50");
}

TEST_CASE("the simulator and the solver score every hand alike") {
  const std::string variant = GENERATE("yahtzee", "yatzy", "yacht");
  const std::string joker = GENERATE("forced", "free", "none");
  const Yahtzee game = rules_of({"rules.variant=" + variant, "rules.joker=" + joker});
  const Scorer scorer(game);
  const exact::yahtzee::Scoring scoring(game);
  int differences = 0;
  for (int hand = 0; hand < kHands; ++hand) {
    // Only five alike score differently as the boxes fill.
    for (BoxSet open = scorer.is_five_alike(hand) ? 1 : game.in_play; open <= game.in_play;
         ++open) {
      differences += int{scorer.all_points(hand, open) != scoring.points(hand, open)};
    }
  }
  CHECK(differences == 0);
}

// A game of single rolls, which fills the boxes in the order given.
Trace filled_in_order(const Names& order, const std::vector<int>& faces, Names settings = {}) {
  settings.insert(settings.end(),
                  {"rules.rolls=1", fmt::format("rules.boxes=[{}]", join(order)), "players=script",
                   fmt::format("strategies.script.params.order=[{}]", join(order)),
                   testing::script_setting("script", R"(function box(s)
                     for _, name in ipairs(params.order) do
                       if s.open[name] then return name end
                     end
                   end)")});
  return testing::traced("yahtzee", settings, faces);
}

TEST_CASE("an extra Yahtzee earns its bonus only after a scored one") {
  const Names order = {"yahtzee", "large-straight"};
  const Trace scored = filled_in_order(order, {3, 3, 3, 3, 3, 5, 5, 5, 5, 5});
  CHECK(scored.values[Yahtzee::kScore] == 50 + 40 + 100);
  CHECK(scored.values[Yahtzee::kYahtzeeBonuses] == 1);
  CHECK(filled_in_order(order, {3, 3, 3, 3, 2, 5, 5, 5, 5, 5}).values[Yahtzee::kScore] == 40);
  CHECK(filled_in_order(order, {3, 3, 3, 3, 3, 5, 5, 5, 5, 5}, {"rules.joker=none"})
            .values[Yahtzee::kScore] == 50 + 100);
}

TEST_CASE("the upper bonus comes at its target and not before") {
  const auto score_with = [](const std::string& target) {
    return filled_in_order({"fives", "sixes", "chance"},
                           {5, 5, 5, 1, 1, 6, 6, 6, 2, 2, 1, 1, 1, 1, 2},
                           {"rules.upper_target=" + target})
        .values[Yahtzee::kScore];
  };
  CHECK(score_with("33") == 33 + 6 + 35);
  CHECK(score_with("34") == 33 + 6);
}

TEST_CASE("a script that fills a forbidden box is told which it may fill") {
  const std::string message = testing::refusal(
      [] { filled_in_order({"yahtzee", "chance", "fives"}, {3, 3, 3, 3, 3, 5, 5, 5, 5, 5}); });
  CHECK_THAT(message, Says("the joker rule forbids that box") && Says("\"fives\"") &&
                          Says("dice=[5,5,5,5,5] rolls_left=0 open=[fives,chance]"));
}

}  // namespace
}  // namespace alea::sim::yahtzee

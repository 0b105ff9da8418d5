#include <gmpxx.h>

#include <cmath>
#include <map>

#include "games/dice/sim/roller.hpp"
#include "notation/exact/distribution.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/json.hpp"

namespace alea::dice_test {
namespace {

Names rolling(const std::string& roll, const Names& more = {}) {
  return testing::with({"rules.roll='" + roll + "'"}, more);
}

ExactValue value_of(const std::string& roll, const std::string& metric = "total") {
  return testing::solved("dice", rolling(roll, {"metric=" + metric})).metrics.at(metric);
}

// Follows every way in which the simulator's dice can fall.
std::map<std::int64_t, double> by_rolling(const notation::Notation& roll) {
  std::map<std::int64_t, double> totals;
  for (std::map<sim::Roller, double> now = {{sim::Roller(roll), 1}}; !now.empty();) {
    for (const auto& [roller, chance] : std::exchange(now, {})) {
      if (roller.is_done()) totals[roller.total()] += chance;
      if (roller.is_done() || chance < 1e-17) continue;
      const int sides = roller.operation().pool.sides;
      for (int side = 0; side < sides; ++side) {
        sim::Roller next = roller;
        next.take(side);
        now[next] += chance / sides;
      }
    }
  }
  return totals;
}

void check_counting(const std::string& dice) {
  for (const char* rest :
       {"", "kh2", "kl1", "dl1", "dh2", "dh1dl1", "kh0", "cs>=3", "kh2cs>=4df1", "dl1cs<=2"}) {
    const notation::Notation roll = notation::parse(dice + rest);
    CAPTURE(roll.text);
    notation::Work work(1e10);
    const notation::Counts counts = notation::distribution_of(roll, work);
    std::map<std::int64_t, double> gaps = by_rolling(roll);
    for (const auto& [total, ways] : counts.terms) gaps[total] -= counts.rough_chance(ways);
    double gap = 0;
    for (const auto& [total, own] : gaps) gap += std::abs(own);
    CHECK(gap < 1e-11);
    CHECK(counts.missing() < notation::kExplodingTail);
  }
}

TEST_CASE("dice: counting gives what following every roll does") {
  const std::string dice = GENERATE("3d4", "4d{-2,1,1,5}", "(d3-1)d5");
  check_counting(dice + GENERATE("", "r1", "ro<=2"));
}

std::string exploding(const std::string& dice) {
  return dice + GENERATE("!", "!!", "r2!=4", "ro1!!>=4");
}

TEST_CASE("dice: an exploding die or two are counted as they are rolled") {
  check_counting(exploding("(d2)d4"));
}

TEST_CASE("dice: larger exploding pools are counted as they are rolled", "[heavy]") {
  check_counting(exploding(GENERATE("3d4", "4d{-2,1,1,5}", "(d3-1)d5")));
}

TEST_CASE("dice: arithmetic on rolls is counted as it is rolled") {
  const std::string sign = GENERATE("+", "-", "*", "/", "<", "<=", "=", ">=", ">", ",");
  for (const char* name : {"min", "max"}) {
    const std::string both = "(2d6 - 7)" + sign + "d{-3,-1,2,2,60}";
    const notation::Notation roll = notation::parse(sign == "," ? name + ("(" + both + ")") : both);
    notation::Work work(1e10);
    const notation::Counts counts = notation::distribution_of(roll, work);
    const std::map<std::int64_t, double> rolled = by_rolling(roll);
    REQUIRE(counts.terms.size() == rolled.size());
    for (const auto& [total, ways] : counts.terms)
      CHECK_THAT(counts.rough_chance(ways), Near(rolled.at(total)));
  }
}

TEST_CASE("dice: known values") {
  CHECK(value_of("4d6kh3").fraction == "15869/1296");
  CHECK(value_of("4d6kh3", "total[>=15]").fraction == "25/108");
  CHECK(value_of("2d6ro<=2 + 5").fraction == "40/3");
  CHECK(value_of("1000d6").fraction == "3500");
  CHECK(value_of("d1000000").fraction == "1000001/2");
  CHECK_THAT(value_of("1000d6", "total[sd]").value, Near(std::sqrt(35'000.0 / 12), 1e-9));
  CHECK_THAT(value_of("6d10!!k3").value, Near(26.5418219551667, 1e-9));
  CHECK_THAT(value_of("7d10!cs>=8", "total[>=5]").value, Near(0.0753031101, 1e-10));
  CHECK_THAT(value_of("max(d4!!, d6!!)").value, Near(5.29190910406716, 1e-11));
  CHECK_THAT(value_of("1000d6!").value, Near(4200, 1e-8));
  CHECK_THAT(value_of("(d6!)d6").value, Near(4.2 * 3.5));
  CHECK_THAT(value_of("2000d100", "total[sd]").value, Near(std::sqrt(2000 * 9999.0 / 12), 1e-8));
}

// The highest ten of a hundred dice are all 20s unless fewer than ten dice are.
TEST_CASE("dice: a large pool has its fractions in full") {
  mpq_class fewer;
  for (unsigned long twenties = 0; twenties < 10; ++twenties) {
    mpz_class orders;
    mpz_bin_uiui(orders.get_mpz_t(), 100, twenties);
    fewer += mpq_class(orders * notation::power(19, static_cast<std::int64_t>(100 - twenties))) /
             notation::power(20, 100);
  }
  CHECK(value_of("100d20kh10", "total[<=199]").fraction == fewer.get_str());
  CHECK_THAT(value_of("100d20kh10").value, Near(193.690200698507, 1e-10));
  CHECK_THAT(value_of("100d20dl10").value + value_of("100d20kl10").value, Near(1050, 1e-10));
}

TEST_CASE("dice: an exploding roll reports what it leaves out, and gives no fraction") {
  const Solution solved = testing::solved("dice", rolling("d6!"));
  CHECK(solved.metrics.at("total").fraction.empty());
  CHECK(solved.metrics.at("total").tolerance > 0);
  CHECK_THAT(join(solved.notes), Says("below 1e-30"));
}

TEST_CASE("dice: the simulator agrees with the solver, in the same digits on every kernel") {
  const std::string roll =
      GENERATE("4d6kh3", "3d6!r1", "d2!! * d4", "40d10kh35 - 40d6dl33", "9d4dl2dh1cs>2",
               "36d4!dh2dl2", "(d4)d6ro1cs>=4df1", "7", "d99991 / 1000 + d99989 / 999");
  CAPTURE(roll);
  Scenario scenario = testing::scenario_of("dice", rolling(roll));
  const Tally direct = testing::played(scenario, 100'001, 3, sim::Kernel::direct, 1);
  CHECK(testing::failures(
            validate::test_games(scenario.measures(), direct, scenario.solve({.variances = true})),
            1e-6) == Names());
  CHECK(testing::played(scenario, 100'001, 3) == direct);
}

// A run of so many explosions is not in the table, and comes up in so many games.
TEST_CASE("dice: the rolls that a table leaves out are played again") {
  Scenario scenario = testing::scenario_of("dice", rolling("d2!", {"metric=total[>=40]"}));
  CHECK(scenario.simulator()->sampler(sim::Kernel::scalar, 1)->kernel() == sim::Kernel::scalar);
  const Tally tally = testing::played(scenario, 6'000'000, 1, sim::Kernel::automatic);
  CHECK(tally.hits(scenario.headline()) > 0);
  CHECK(tally == testing::played(scenario, 6'000'000, 1, sim::Kernel::direct));
}

TEST_CASE("dice: what can go wrong as the dice fall is refused by both sides") {
  const auto [roll, why] = GENERATE(table<std::string, std::string>(
      {{"d6 / (d3 - 1)", "divide by 0"}, {"(d3 - 2)d6", "below 0"}}));
  Scenario scenario = testing::scenario_of("dice", rolling(roll));
  CHECK_THAT(testing::refusal([&] { scenario.solve({}); }), Says(why));
  CHECK_THAT(testing::refusal([&] { testing::played(scenario, 100, 1, sim::Kernel::direct); }),
             Says(why));
  CHECK(value_of("6 / (2 * d2 - 3)").fraction == "0");
}

TEST_CASE("dice: a roll that is too large to count can still be simulated") {
  CHECK_THAT(testing::run_alea({"solve", "5000d1000kh2500"}).errors, Says("too large to solve"));
  CHECK(testing::run_alea({"run", "5000d1000kh2500", "--games", "10"}).status == 0);
}

TEST_CASE("dice: solve shows bars, and the chances of at least and at most") {
  CHECK_THAT(testing::run_alea({"solve", "2d4"}).out,
             Says("total  exactly  at least  at most") &&
                 Says("  7      12.50%   18.75%    93.75%   ████████████████████\n"));
  const testing::Json metrics =
      testing::json_of({"run", "2d4", "--games", "1000"})["results"][0]["metrics"];
  CHECK(metrics["total[<=3]"]["exact"] == 3.0 / 16);
  CHECK_THAT(metrics["total[>=7]"]["estimate"].get<double>(),
             Near(metrics["total[=7]"]["estimate"].get<double>() +
                  metrics["total[=8]"]["estimate"].get<double>()));
}

TEST_CASE("dice: several rolls are compared, and the result repeats") {
  const testing::Outcome first =
      testing::run_alea({"compare", "2d6", "d12 + 1", "--games", "1000", "--format", "json"});
  const testing::Json result = testing::Json::parse(first.out);
  CHECK(result["comparisons"][0]["exact"] == -0.5);
  const testing::Scratch folder;
  CHECK(testing::without_timing(testing::json_of({"run", folder.write("r.json", first.out)})) ==
        testing::without_timing(result));
  CHECK_THAT(testing::run_alea({"compare", "2d6", "duel"}).errors, Says("'duel' is not a roll"));
  CHECK_THAT(testing::run_alea({"solve", "2d6", "+", "3"}).errors, Says("in quotes"));
}

TEST_CASE("dice: counts of real rolls are tested as one distribution") {
  const testing::Scratch folder;
  const auto verdict = [&](const std::string& counts) {
    return testing::Json::parse(
        testing::run_alea(
            {"validate", "d3 - 2", "--observed", folder.write("o.csv", counts), "--format", "json"})
            .out);
  };
  for (const std::string header : {"total,count", "Var1,Freq"}) {
    const testing::Json fair = verdict(header + "\n-1,100\n0,95\n1,105\n");
    CHECK(fair["results"][0]["games"] == 300);
    CHECK(fair["results"][0]["tests"].size() == 4);
    CHECK(fair["verdict"] == "agree");
  }
  CHECK(verdict("total,count\n-1,100\n0,100\n")["verdict"] == "disagree");
}

TEST_CASE("dice: an error in a config's roll has its line and column") {
  const testing::Scratch folder;
  CHECK_THAT(
      testing::run_alea({"run", folder.write("c.toml", "game = 'dice'\nrules.roll = '2d6 + x'\n")})
          .errors,
      Says("c.toml:2:21:"));
}

}  // namespace
}  // namespace alea::dice_test

// What must hold for every game in the list, with every strategy.

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "core/text_file.hpp"
#include "core/toml.hpp"
#include "engine/study/keys.hpp"
#include "engine/study/sweep.hpp"
#include "games/games.hpp"
#include "io/config_file.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

// Each of these suites makes some thousands of statistical tests.
constexpr double kAlpha = 1e-6;

const Declaration& each_game() {
  return all_games()[GENERATE(range(std::size_t{0}, all_games().size()))].declaration;
}

// Where the usual game takes seconds, a short one stands in. Its own tests play it whole.
Names shortened(const Declaration& game) {
  if (game.name == "monopoly") return {"rules.max_rounds=20"};
  if (game.name != "yahtzee") return {};
  return {"rules.boxes=[fives,sixes,large-straight,yahtzee]", "rules.upper_target=33"};
}

// The strategy in seat 1, against the game's default.
Names seating(const Declaration& game, const StrategyKind& kind) {
  Names players(game.seats.usual, game.strategies[0].name);
  players[0] = kind.name;
  Names settings = shortened(game);
  settings.push_back(fmt::format("players=[{}]", join(players)));
  if (!kind.example.empty()) settings.push_back(testing::script_setting(kind.name, kind.example));
  return settings;
}

void check_agreement(const Scenario& given, std::uint64_t games) {
  Scenario scenario = given.checkable();
  const Tally tally = testing::played(scenario, games);
  const auto tests =
      validate::test_games(scenario.measures(), tally, scenario.solve({.variances = true}));
  CHECK(tests.size() > 2);
  CHECK(testing::failures(tests, kAlpha) == Names());
}

void check_same_digits(Scenario scenario) {
  const Tally direct = testing::played(scenario, 1501, 9, sim::Kernel::direct, 1);
  for (const sim::Kernel kernel : sim::available_kernels()) {
    CAPTURE(to_string(kernel));
    CHECK(testing::played(scenario, 1501, 9, kernel, 3) == direct);
  }
}

TEST_CASE("every strategy agrees with its exact values, in the same digits on every kernel") {
  const Declaration& game = each_game();
  for (const StrategyKind& kind : game.strategies) {
    CAPTURE(game.name, kind.name);
    // A stand-in seats players of its own, so it would be the same check for each strategy.
    if (game.stand_in == nullptr || kind.name == game.strategies[0].name)
      check_agreement(testing::scenario_of(game.name, seating(game, kind)), 20'000);
    check_same_digits(testing::scenario_of(game.name, seating(game, kind)));
  }
}

TEST_CASE("unusual rules agree too", "[heavy]") {
  const auto [game, settings] = GENERATE(table<std::string, Names>({
      {"duel", {"rules.rounds=7", "rules.last_responder=1", "players=[optimal,bold]"}},
      {"duel", {"rules.dice=11", "rules.rolls=2", "players=[solo,threshold]"}},  // two draws a roll
      {"duel", {"rules.dice=1", "rules.sides=100", "rules.rolls=5", "seats=1"}},
      {"duel", {"rules.sides=1"}},
      {"duel", {"rules.rolls=1", "rules.dice=3"}},
      {"yahtzee-attempt", {"rules.dice=7", "rules.goal=full-house"}},
      {"yahtzee-attempt",
       {"rules.weights=[3,0,1,1,2,5]", "rules.goal=small-straight", "rules.rolls=unlimited"}},
      {"yahtzee-attempt", {"rules.weights=[1000000,999999]", "rules.sides=2", "rules.dice=8"}},
      {"yahtzee-attempt", {"rules.dice=1"}},
      {"yahtzee", {"rules.variant=yacht", "rules.rolls=1"}},
      {"yahtzee",
       {"rules.variant=yatzy", "rules.boxes=[ones,fours,two-pairs,full-house,small-straight,yatzy]",
        "rules.joker=forced", "rules.yahtzee_bonus=77", "rules.upper_target=15", "rules.rolls=7"}},
      {"yahtzee", {"rules.joker=free", "rules.rolls=20", "rules.upper_target=0", "players=greedy"}},
      {"yahtzee", {"players=random", "rules.upper_target=20", "metric=box[sixes][>=12]"}},
      {"yahtzee",
       {"players=target", "strategies.target.score=180", "rules.rolls=6", "rules.upper_target=20",
        "rules.boxes=[ones,sixes,full-house,small-straight,yahtzee]"}},
      {"yahtzee",
       {"players=target", "strategies.target.score=60", "rules.variant=yatzy", "rules.rolls=1",
        "rules.upper_target=0", "rules.boxes=[fours,two-pairs,yatzy]"}},
      {"monopoly-turns",
       {"rules.board=uk", "rules.start=40", "players=stay", "rules.turns=5", "metric=visited[1]"}},
      {"monopoly-turns", {"rules.sides=1", "players=stay", "rules.jail_doubles_roll_again=true"}},
      {"monopoly-turns", {"rules.sides=45", "rules.turns=9", "metric=rolls[>=10]"}},
      {"monopoly-turns",
       {"rules.doubles=false", "players=stay", "rules.jail_doubles_roll_again=true",
        "rules.turns=700"}},
      {"monopoly-turns",
       {"rules.cards=false", "rules.go_to_jail=false", "rules.start=30", "rules.turns=3"}},
      {"monopoly", {"seats=3", "rules.board=uk", "rules.max_rounds=6", "rules.jackpot=true"}},
      {"bargaining",
       {"rules.order=random", "rules.utility_exponent=[0.5,2]", "rules.range=[-5,5]"}},
      {"bargaining",
       {"players=noisy", "rules.may_quit=[true,true]", "rules.outside=[0.2,0.6]",
        "rules.rounds=4"}},
      {"bargaining",
       {"players=[conceder,fixed]", "rules.breakdown=0.125", "rules.order=random",
        "metric=rounds[>=3]"}},
      {"bargaining",
       {"players=fixed", "strategies.fixed.demand=1", "rules.breakdown=0.333333333",
        "rules.outside=[0.1,0.2]"}},
      {"bargaining",
       {"players=noisy", "rules.discount=[1,0.8]", "rules.delay_cost=[0.3,2]",
        "rules.utility=['100 * math.log(1 + x)', '1 - math.exp(-3 * x)']"}},
      {"matrix", {"rules.payoffs=[[[0.1,-3],[-2.5,4],[7,0.25]], [[1,1],[0,-1e4],[-3,2]]]"}},
      {"matrix",
       {"rules.payoffs=[[[99991,0],[0,99989]], [[0,99971],[99961,0]]]", "metric=payoff[1][>=1]"}},
  }));
  CAPTURE(game, settings);
  check_agreement(testing::scenario_of(game, settings), 300'000);
  check_same_digits(testing::scenario_of(game, settings));
}

TEST_CASE("every shipped config validates", "[heavy]") {
  int configs = 0;
  for (const auto& folder : std::filesystem::directory_iterator(testing::source_path("configs"))) {
    // These are too large to solve. script/tiers_test.cpp holds their digits.
    if (find_name(folder.path().filename().string(),
                  {"blackjack", "cant-stop", "farkle", "labouchere", "skirmish"}))
      continue;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() != ".toml") continue;
      CAPTURE(file.path().string());
      Value config = read_config(file.path());
      // Pig to 100 takes most of a minute, and its own test solves it.
      if (folder.path().filename() == "pig") apply_setting(config, "rules.goal=40", {"test"});
      const Sweep sweep(config);
      for (const std::size_t point : std::set{std::size_t{0}, sweep.size() - 1}) {
        const Scenario scenario = sweep.scenario(point);
        CHECK(scenario.declaration().name == folder.path().filename());
        check_agreement(scenario, std::min<std::uint64_t>(scenario.games() / 10, 2'000'000));
      }
      ++configs;
    }
  }
  CHECK(configs >= std::ssize(all_games()));
}

TEST_CASE("a trace is the very game that the run played, and its faces replay it") {
  const Declaration& game = each_game();
  Scenario scenario = testing::scenario_of(game.name, shortened(game));
  const auto simulator = scenario.simulator();
  Batch batch(scenario.measures().variables.size());
  simulator->sampler(sim::Kernel::automatic, 1'000'000)->play(4, {1000, 1050}, batch);
  for (std::size_t lane = 0; lane < batch.games(); ++lane) {
    const sim::Trace trace = simulator->trace(4, 1000 + lane, std::nullopt);
    for (std::size_t v = 0; v < trace.values.size(); ++v)
      REQUIRE(trace.values[v] == batch.column(v)[lane]);
    REQUIRE(simulator->trace(0, 0, sim::GivenFaces{trace.faces, {}}).lines == trace.lines);
  }
}

// The file's first line holds the flags, and the rest is what they print. A change here changes
// what a seed means, so it must raise the version of the dice stream.
TEST_CASE("each game's seeded playthrough is unchanged", "[digits]") {
  const Declaration& game = each_game();
  const std::string recorded = read_text_file(
      testing::source_path("games/" + join(split(game.name, '-'), "_") + "/playthrough.txt"));
  const std::size_t first_line = recorded.find('\n');
  const testing::Scratch folder;
  Names arguments = split(recorded.substr(0, first_line), ' ');
  arguments.insert(arguments.begin(),
                   {"trace", folder.write("c.toml", "game = '" + game.name + "'")});
  CHECK(testing::run_alea(arguments).out == recorded.substr(first_line + 1));
}

std::string signature_of(const Declaration& game, const std::string& name, const Names& settings) {
  Scenario scenario = testing::scenario_of(game.name, settings);
  const Tally tally = testing::played(scenario, 3000, 1, sim::Kernel::direct);
  for (const sim::Kernel kernel : sim::available_kernels()) {
    if (kernel == sim::Kernel::direct) continue;
    CAPTURE(game.name, name, to_string(kernel));
    CHECK(testing::played(scenario, 3000, 1, kernel) == tally);
  }
  Digest digest;
  for (const Sums& sums : tally.sums) {
    for (const Int128 sum : {sums.values, sums.squares, sums.products})
      digest.add_all(to_decimal(sum));
    digest.add_all(sums.histogram);
  }
  return fmt::format("{} {} {} {}\n", digest.add_all(tally.neighbours).text(),
                     scenario.policy_digest().text(), game.name, name);
}

// Tuning must leave these alone. A released seed's games and a released checkpoint depend on them.
TEST_CASE("each game's tallies and policies have their signatures, on every kernel",
          "[heavy][digits]") {
  std::string signatures;
  for (const GameType& game : all_games()) {
    signatures += signature_of(game.declaration, "(the usual study)", {});
    for (const StrategyKind& kind : game.declaration.strategies) {
      signatures += signature_of(game.declaration, kind.name, seating(game.declaration, kind));
    }
  }
  if (signatures != read_text_file(testing::source_path("games/signatures.txt"))) FAIL(signatures);
}

TEST_CASE("every metric is declared, and every strategy can be explained") {
  const Declaration& game = each_game();
  for (int seats = game.seats.fewest; seats <= game.seats.most; ++seats) {
    const Scenario scenario = testing::scenario_of(game.name, {fmt::format("seats={}", seats)});
    for (const Metric& metric : scenario.measures().metrics)
      REQUIRE(find_name(metric.name, names_of(game.metrics)));
  }
  for (const StrategyKind& kind : game.strategies) {
    CAPTURE(game.name, kind.name);
    const Explanation sections = testing::scenario_of(game.name, seating(game, kind)).explain();
    CHECK_FALSE(sections.empty());
    for (const Section& section : sections) {
      for (const auto& row : section.rows) REQUIRE(row.size() == section.columns.size());
    }
  }
}

TEST_CASE("init gives the default study, and list names everything in it") {
  const Declaration& game = each_game();
  const Scenario starter(parse_toml(testing::run_alea({"init", game.name}).out, "init"));
  CHECK(to_string(starter.resolved()) ==
        to_string(testing::scenario_of(game.name, {"seed=1"}).resolved()));
  const std::string listed = testing::run_alea({"list", game.name}).out;
  for (const Names& names :
       {names_of(game.rules), names_of(game.strategies), names_of(game.metrics)}) {
    for (const std::string& name : names) CHECK_THAT(listed, Says("  " + name));
  }
}

}  // namespace
}  // namespace alea

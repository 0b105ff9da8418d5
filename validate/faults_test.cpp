// Validation can fail: each test plants a fault on the simulator's side only.

#include "core/text_file.hpp"
#include "games/yahtzee_attempt/sim.hpp"
#include "sim/runner.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::validate {
namespace {

constexpr double kAlpha = 0.001;

Names failures_of(const sim::Sampler& sampler, std::uint64_t games, Scenario& truth) {
  const Tally tally = sim::run(sampler, 1, {0, games});
  return testing::failures(test_games(truth.measures(), tally, truth.solve({.variances = true})),
                           kAlpha);
}

Names failures_of(const sim::Simulator& simulator, std::uint64_t games, Scenario& truth) {
  return failures_of(*simulator.sampler(sim::Kernel::automatic, games), games, truth);
}

bool has(const Names& failed, const std::string& subject) {
  return find_name(subject, failed).has_value();
}

// The duel's turn with one die and one roll.
struct OneDie {
  struct State {
    int face = 0;
  };

  std::uint32_t draw_width() const { return die.total_weight(); }
  static State start() { return {}; }
  static bool over(const State& state) { return state.face > 0; }
  void step(State& state, auto& dice, auto& /*sink*/) const { state.face = dice.roll(die); }
  static void finish(const State& state, auto& sink) { sink.add(0, state.face); }

  Die die;
};

TEST_CASE("a die whose six is 0.1% too likely is caught", "[heavy]") {
  auto truth = testing::scenario_of("duel", {"seats=1", "rules.dice=1", "rules.rolls=1"});
  const auto failed = [&](std::uint32_t six) {
    const OneDie rules = {Die({1000, 1000, 1000, 1000, 1000, six})};
    return failures_of(*sim::make_simulator(rules, truth.measures()), 600'000'000, truth);
  };
  CHECK(failed(1000).empty());
  CHECK(has(failed(1001), "sum[=6]"));
}

TEST_CASE("a missing card is caught, even one that moves nothing", "[heavy]") {
  const std::string card =
      GENERATE("{ name = \"Boardwalk\", move_to = 39 },", "{ name = \"Dividend\", collect = 50 },");
  std::string board = read_text_file(testing::source_path("games/board/us.toml"));
  board.erase(board.find(card), card.size());
  const testing::Scratch folder;
  auto truth = testing::scenario_of("monopoly-turns");
  auto faulty =
      testing::scenario_of("monopoly-turns", {"rules.board=" + folder.write("short.toml", board)});
  CHECK(failures_of(*truth.simulator(), 300'000, truth).empty());
  CHECK(has(failures_of(*faulty.simulator(), 300'000, truth), "share[7]"));
}

TEST_CASE("the missed switch from a pair to three of another face is caught", "[heavy]") {
  auto truth = testing::scenario_of("yahtzee-attempt", {"players=commonest"});
  const Attempt game(truth.setup());
  const KeepPolicy commonest = game.ready_policy(truth.setup().players[0]).value_or(nullptr);
  const KeepPolicy clings_to_pairs = [&](const KeepSituation& at, Rng& rng) -> Keep {
    if (at.note != 0) return {at.dice.where([&](int face) { return face == at.note; }), at.note};
    const KeptDice kept = commonest(at, rng).dice;
    return {kept, kept.count() == 2 ? at.dice.only(kept)[0] : 0};
  };
  CHECK(failures_of(*truth.simulator(), 30'000'000, truth).empty());
  CHECK(
      has(failures_of(*sim::simulator(game, clings_to_pairs, truth.measures()), 30'000'000, truth),
          "success"));
}

// One game in a hundred repeats the game before it. Every mean and every chance is still right.
class Echoing final : public sim::Sampler {
 public:
  explicit Echoing(const Sampler& honest) : Sampler(honest.variables()), honest_(honest) {}

  sim::Kernel kernel() const override { return honest_.kernel(); }
  void play(std::uint64_t seed, sim::Range games, Batch& batch) const override {
    honest_.play(seed, games, batch);
    Batch echoed(variables().size());
    for (std::uint64_t game = games.begin; game < games.end; ++game) {
      if (game % 100 != 1) continue;
      honest_.play(seed, {game - 1, game}, echoed);
      for (std::size_t v = 0; v < variables().size(); ++v)
        batch.column(v)[game - games.begin] = echoed.column(v)[0];
    }
  }

 private:
  const Sampler& honest_;
};

TEST_CASE("correlated neighbouring games are caught, though every mean is right", "[heavy]") {
  const auto [game, variable] = GENERATE(table<std::string, std::string>(
      {{"duel", "outcome"}, {"yahtzee-attempt", "pattern"}, {"monopoly-turns", "position"}}));
  auto truth = testing::scenario_of(game);
  const auto honest = truth.simulator()->sampler(sim::Kernel::automatic, 1'000'000);
  CHECK(failures_of(Echoing(*honest), 1'000'000, truth) == Names{"neighbours in " + variable});
}

TEST_CASE("one landing on a square that cannot be landed on is caught") {
  auto truth = testing::scenario_of("monopoly-turns");
  Tally tally = testing::played(truth, 1000);
  const auto square = find_name("landings[30]", names_of(truth.measures().variables)).value_or(0);
  tally.sums[square] = {.values = 1, .squares = 1, .products = 100};
  const auto tests = test_games(truth.measures(), tally, truth.solve({.variances = true}));
  CHECK(testing::failures(tests, 1e-12) == Names{"share[30]"});
}

}  // namespace
}  // namespace alea::validate

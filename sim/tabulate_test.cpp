#include "sim/tabulate.hpp"

#include "sim/runner.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"

namespace alea::sim {
namespace {

// A walk round a ring, which can use every feature of a table: rows of two widths, counts with
// amounts, an end, a clock, and a draw that rejects many words.
struct Ring {
  struct State {
    int at = 1;
  };

  int size = 7;
  std::uint32_t ticks = 0;
  bool counts = false;
  Die start_die{6};
  std::uint32_t spare_width = 1;
  bool tosses_coins = false;

  std::uint32_t draw_width() const { return start_die.total_weight() * 6 * spare_width; }
  std::uint32_t clock() const { return ticks; }
  static State start() { return {}; }
  static bool over(const State& state) { return state.at == 0; }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    static const Die six(6);
    // A strategy may also choose before the roll, and so decide how many dice are rolled.
    const bool skips = tosses_coins && state.at == 2 && dice.rng().below(3) == 0;
    const int face = skips ? 5 : dice.roll(state.at == 1 ? start_die : six);
    const int extra =
        face == 6 && state.at != 1 ? dice.roll(start_die.sides() > 6 ? Die(1) : six) : 0;
    state.at = face == 3 ? 0 : 2 + ((state.at * face + extra) % size);
    if (tosses_coins && face < 3 && dice.rng().below(2) == 0)
      state.at *= dice.rng().below(face + 1) % 2;
    if (counts) sink.add(1 + (face % 2), face % 5 - 1);
    if (face % 2 == 1) sink.tick();
  }

  template <class Sink>
  void finish(const State& state, Sink& sink) const {
    sink.add(0, state.at % 50);
    sink.add(2, 10);
  }
};

// Counts each face of one die. Its first face is so likely that its count reaches every high bit.
struct Tosses {
  struct State {
    bool lucky = false;
  };

  Die die;
  std::uint32_t turns;

  std::uint32_t draw_width() const { return 100 * die.total_weight(); }
  std::uint32_t clock() const { return turns; }
  static State start() { return {}; }
  static bool over(const State& /*state*/) { return false; }
  static void finish(const State& /*state*/, auto& /*sink*/) {}

  void step(State& /*state*/, auto& dice, auto& sink) const {
    sink.add(dice.roll(handful(1, 100)) < 10 ? dice.roll(die) : 1, 1);
    sink.tick();
  }
};

const Measures& ring_measures() {
  static const Measures measures = {.variables = {{.bins = 6}, {.per = 2}, {.bins = 20}}};
  return measures;
}

// Whether or not refills would pay for these rules.
void check_refills_match(const auto& rules, const Measures& measures, Range games,
                         const Tally& direct) {
  Table table = tabulate(rules, 1U << 20U).value_or(Table());
  for (const Kernel kernel : available_kernels()) {
    for (const std::uint32_t words : {1, 3, 40}) {
      if (kernel == Kernel::direct) continue;
      CAPTURE(to_string(kernel), words);
      table.schedule.words_between_refills = words;
      Tally refilled(measures.variables);
      table_sampler(table, kernel,
                    SimulatorOf(rules, measures.variables).sampler(Kernel::direct, 1))
          ->tally(5, games, refilled);
      CHECK(refilled == direct);
    }
  }
}

void check_kernels_match(const Ring& ring) {
  const auto simulator = make_simulator(ring, ring_measures());
  const Range games = {4'294'967'000, 4'294'970'001};  // across 2^32, and in no whole batches
  const Tally direct = run(*simulator->sampler(Kernel::direct, 1), 5, games);
  for (const Kernel kernel : available_kernels()) {
    CAPTURE(to_string(kernel));
    const auto sampler = simulator->sampler(kernel, 1);
    CHECK(sampler->kernel() == kernel);
    CHECK(run(*sampler, 5, games) == direct);
  }
  check_refills_match(ring, ring_measures(), games, direct);
}

TEST_CASE("every kernel walks a table to the digits of direct play", "[digits]") {
  const std::uint32_t ticks = GENERATE(0, 1, 3);
  const bool counts = GENERATE(false, true);
  const std::uint32_t spare_width = GENERATE(1, 80'000'000);
  CAPTURE(ticks, counts, spare_width);
  check_kernels_match({.ticks = ticks, .counts = counts, .spare_width = spare_width});
}

TEST_CASE("a table too large for one word to an entry gives the same digits", "[digits]") {
  const bool counts = GENERATE(false, true);
  const Ring ring = {
      .size = 500, .ticks = counts ? 2U : 0U, .counts = counts, .start_die = Die(66'000)};
  CHECK(tabulate(ring, 1U << 20U).value_or(Table()).wide());
  check_kernels_match(ring);
}

TEST_CASE("every way of counting events gives the digits of direct play, however long the game",
          "[digits]") {
  // Up to 32 events fill one vector of bits and up to 64 two; more are counted one by one.
  const auto sides = GENERATE(30, 60, 70);
  const int turns = GENERATE(1, 15, 16, 17, 32, 255, 256, 1030);
  CAPTURE(sides, turns);
  const auto simulator = make_simulator(Tosses{Die(sides), static_cast<std::uint32_t>(turns)},
                                        {.variables = std::vector<Variable>(sides + 1)});
  const Tally direct = run(*simulator->sampler(Kernel::direct, 1), 5, {3, 150});
  for (const Kernel kernel : available_kernels())
    CHECK(run(*simulator->sampler(kernel, 1), 5, {3, 150}) == direct);
}

// Stops at each toss with a chance of one in a hundred.
struct TossesUntilLuck : Tosses {
  static bool over(const State& state) { return state.lucky; }

  void step(State& state, auto& dice, auto& sink) const {
    const int face = dice.roll(handful(1, 100));
    sink.add(face < 10 ? dice.roll(die) : 1, 1);
    sink.tick();
    state.lucky = face == 99;
  }
};

TEST_CASE("games of very different lengths refill the lanes, and keep their counts", "[digits]") {
  const auto sides = GENERATE(3, 60, 70);
  const std::uint32_t turns = GENERATE(0, 600);
  CAPTURE(sides, turns);
  const TossesUntilLuck rules = {{Die(sides), turns}};
  const Measures measures = {.variables = std::vector<Variable>(sides + 1)};
  const Range games = {3, 5000};
  check_refills_match(rules, measures, games,
                      run(*make_simulator(rules, measures)->sampler(Kernel::direct, 1), 5, games));
  CHECK(tabulate(rules, 1U << 20U).value_or(Table()).schedule.words_between_refills > 0);
}

TEST_CASE("games of one length refill no lanes") {
  CHECK(tabulate(Tosses{Die(3), 100}, 1U << 20U).value_or(Table()).schedule.words_between_refills ==
        0);
}

TEST_CASE("states that play alike share a row, which spans only the dice that matter") {
  const Transition lose = {.next = 0, .to = Transition::To::ending};
  const Transition win = {.next = 1, .to = Transition::To::ending};
  const Rows rows =
      merged({.transitions = {{1}, {2}, {3}, lose, lose, win, win, lose, win, win, lose},
              .widths = {3, 4, 2, 2}});
  CHECK(rows.widths == std::vector<std::uint32_t>{3, 2, 2});
  CHECK(rows.transitions == std::vector<Transition>{{1}, {1}, {2}, lose, win, win, lose});
}

TEST_CASE("a row spans only the dice that its state uses") {
  const Table table = tabulate(Ring{.size = 2}, 1000).value_or(Table());
  CHECK(table.width.of(table.start()) == 6);
  // The ending, the start, the other states, and the entry that leads to the start.
  CHECK(table.entries.size() == 1 + 6 + (2 * 36) + 1);
}

// It may draw for ever without rolling.
struct Dithering : Ring {
  static void step(State& state, auto& dice, auto& /*sink*/) {
    while (dice.rng().below(2) == 0) state.at = 1;
    state.at = 0;
  }
};

TEST_CASE("a game that fits no table is played directly") {
  CHECK_FALSE(tabulate(Ring{.size = 1000}, 1000));
  CHECK(make_simulator(Dithering(), ring_measures())->sampler(Kernel::scalar, 1)->kernel() ==
        Kernel::direct);
}

TEST_CASE("a strategy that mixes its moves is played from a table, in the same digits") {
  check_kernels_match({.tosses_coins = true});
  check_kernels_match({.ticks = 5, .counts = true, .tosses_coins = true});
}

// About one word in 4,500 is rejected for so many values.
struct Lottery : Ring {
  static void step(State& state, auto& dice, auto& sink) {
    sink.add(1, dice.rng().below(1'000'003) % 7);
    state.at = 0;
  }
};

TEST_CASE("a strategy's rejected words are drawn again on every kernel") {
  const auto simulator = make_simulator(Lottery(), ring_measures());
  const Tally direct = run(*simulator->sampler(Kernel::direct, 1), 5, {0, 100'000});
  for (const Kernel kernel : available_kernels()) {
    const auto sampler = simulator->sampler(kernel, 1);
    CHECK(sampler->kernel() == kernel);
    CHECK(run(*sampler, 5, {0, 100'000}) == direct);
  }
}

TEST_CASE("rules that roll more than their draw covers are caught") {
  struct Greedy : Ring {
    static std::uint32_t draw_width() { return 6; }
  };
  CHECK_THROWS_WITH(tabulate(Greedy(), 1000), Says("does not cover"));
}

}  // namespace
}  // namespace alea::sim

#include "sim/dice.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include "games/keeping/sim/cup.hpp"
#include "sim/walk.hpp"
#include "testing/catch.hpp"
#include "validate/tests.hpp"

namespace alea::sim {
namespace {

// How often each sequence of digits comes from the accepted words.
template <class Word>
std::vector<int> digit_counts(Word width, const std::vector<Word>& radices) {
  std::size_t sequences = 1;
  for (const Word radix : radices) sequences *= radix;
  std::vector<int> counts(sequences);
  const DrawOf<Word> draw(width);
  for (unsigned bits = 0; bits <= std::numeric_limits<Word>::max(); ++bits) {
    auto word = static_cast<Word>(bits);
    if (!draw.accepts(word)) continue;
    std::size_t sequence = 0;
    for (const Word radix : radices) sequence = (sequence * radix) + take_digit(word, radix);
    ++counts[sequence];
  }
  return counts;
}

TEST_CASE("every width of draw is exactly uniform, over all 8-bit words") {
  for (int width = 1; width < 256; ++width) {
    const auto word = static_cast<std::uint8_t>(width);
    REQUIRE(digit_counts<std::uint8_t>(word, {word}) == std::vector(width, 256 / width));
  }
}

TEST_CASE("leading digits are exactly uniform and independent, over all 16-bit words") {
  CHECK(digit_counts<std::uint16_t>(7776, {6, 6, 6, 6, 6}) == std::vector(7776, 8));
  CHECK(digit_counts<std::uint16_t>(7776, {6, 6}) == std::vector(36, 8 * 216));
  CHECK(digit_counts<std::uint16_t>(144, {6, 6}) == std::vector(36, 455 * 4));
  CHECK(digit_counts<std::uint16_t>(144, {16}) == std::vector(16, 455 * 9));
}

TEST_CASE("a word serves as many steps as leave it seldom rejected") {
  CHECK(Draw(36).steps == 5);
  CHECK(Draw(144).steps == 3);  // four would reject a tenth of the words
  CHECK(Draw(7776).steps == 2);
  CHECK(Draw(46'656).steps == 1);
  CHECK(Draw(2).whole.width == 1U << 31U);
}

TEST_CASE("a loaded die has as many digits for a face as its weight") {
  const Die die({2, 0, 6, 4});
  std::array<int, 5> counts{};
  for (std::uint32_t digit = 0; digit < die.total_weight(); ++digit) ++counts[face_of(die, digit)];
  CHECK(counts == std::array{0, 1, 0, 3, 2});
}

TEST_CASE("each vector lane draws the words of the PCG library's own engine", "[digits]") {
  const std::uint32_t width = GENERATE(1U, 36U, 7776U, 3'000'000'000U);  // the last rejects 30%
  const std::uint64_t first_game = GENERATE(0ULL, 4'294'967'290ULL, 999'999'999'999'000ULL);
  constexpr std::size_t kSteps = 50;
  const Streams streams(7, Streams::kDice);
  const Draw draw(width);
  std::vector<std::uint32_t> expected(kSteps * kLanes);
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    pcg32 sampler = generator_of(streams, first_game + lane);
    for (std::size_t step = 0; step < kSteps; ++step) {
      const std::size_t at = (step * kLanes) + lane;
      expected[at] = step % draw.steps == 0 ? accepted_word(sampler, draw.whole)
                                            : expected[at - kLanes] * width;
    }
  }
  for (const Kernel kernel : available_kernels()) {
    std::vector<std::uint32_t> words(expected.size());
    word_source_for(kernel)(streams, first_game, draw, words);
    CHECK(words == expected);
  }
}

// The p-value for the 36 pairs of first dice that two generators give, over many games.
template <class First, class Second>
double pairs_p_value(First first, Second second) {
  std::vector<std::uint64_t> counts(36);
  for (std::uint64_t game = 0; game < 2'000'000; game += 2) {
    std::uint32_t a = first(game)();
    std::uint32_t b = second(game)();
    ++counts[(6 * take_digit(a, 6U)) + take_digit(b, 6U)];
  }
  return validate::test_fit(counts, std::vector(36, 1.0 / 36)).value_or(-1);
}

TEST_CASE("neighbouring games, neighbouring seeds and a game's two streams are unrelated") {
  const auto of = [](std::uint64_t seed, Streams::Purpose purpose, std::uint64_t ahead) {
    return [=](std::uint64_t game) { return generator_of(Streams(seed, purpose), game + ahead); };
  };
  const auto dice = of(1, Streams::kDice, 0);
  CHECK(pairs_p_value(dice, of(1, Streams::kDice, 1)) > 1e-5);
  CHECK(pairs_p_value(dice, of(1, Streams::kDice, 1U << 20U)) > 1e-5);
  CHECK(pairs_p_value(dice, of(2, Streams::kDice, 0)) > 1e-5);
  CHECK(pairs_p_value(dice, of(1, Streams::kStrategies, 0)) > 1e-5);
  // The same test rejects the tempting way, which is why the streams are hashed.
  const auto jumped = [](std::uint64_t ahead) {
    return [=](std::uint64_t game) {
      pcg32 sampler(1);
      sampler.advance((game + ahead) << 40U);
      return sampler;
    };
  };
  CHECK(pairs_p_value(jumped(0), jumped(1)) < 1e-5);
}

TEST_CASE("the two cups give the same hands") {
  const auto [count, sides] = GENERATE(table<int, int>({{1, 255}, {2, 6}, {5, 6}, {6, 2}}));
  const Die die(sides);
  const GeneralCup loose(count, die);
  const NumberedCup numbered(count, die);
  REQUIRE(loose.draw_width() == numbered.draw_width());
  RandomDice first(1, 0, Draw(loose.draw_width()));
  RandomDice second = first;
  Hand hand;
  NumberedCup::Held held = 0;
  for (std::uint64_t roll = 0; roll < 500; ++roll) {
    first.draw();
    second.draw();
    loose.roll(hand, first);
    numbered.roll(held, second);
    REQUIRE(numbered.hand(held) == hand);
    GeneralCup::keep(hand, mix(roll));
    numbered.keep(held, mix(roll));
  }
}

TEST_CASE("seeds 1 and 2 share no games") {
  std::set<std::uint64_t> states;
  for (const std::uint64_t seed : {1, 2}) {
    for (std::uint64_t game = 0; game < 100'000; ++game)
      states.insert(Streams(seed, Streams::kDice).state(game));
  }
  CHECK(states.size() == 200'000);
}

}  // namespace
}  // namespace alea::sim

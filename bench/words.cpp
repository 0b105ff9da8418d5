// Writes random words without end, in an order that puts related streams side by side, for a test
// such as `alea-words games | dieharder -g 200 -a`.

#include <array>
#include <cstdio>
#include <string_view>

#include "sim/dice.hpp"

namespace {

using alea::sim::generator_of;
using alea::sim::Streams;

struct Order {
  std::string_view name;
  std::size_t words_each;
  pcg32 (*generator)(std::uint64_t number);
};

pcg32 by_game(std::uint64_t game) { return generator_of(Streams(1, Streams::kDice), game); }
pcg32 by_seed(std::uint64_t seed) { return generator_of(Streams(seed, Streams::kDice), 0); }

constexpr std::array kOrders = {Order{"games", 1, by_game}, Order{"steps", 4, by_game},
                                Order{"seeds", 2, by_seed}};

void write_words(const Order& order) {
  std::array<std::uint32_t, 4096> words{};
  std::uint64_t number = 0;
  do {
    for (std::size_t at = 0; at < words.size();) {
      pcg32 generator = order.generator(number++);
      for (std::size_t word = 0; word < order.words_each; ++word) words[at++] = generator();
    }
  } while (std::fwrite(words.data(), sizeof words, 1, stdout) == 1);
}

}  // namespace

int main(int argc, char** argv) {
  for (const Order& order : kOrders) {
    if (argc != 2 || order.name != argv[1]) continue;
    write_words(order);
    return 0;
  }
  static_cast<void>(std::fputs("usage: alea-words games|steps|seeds\n", stderr));
  return 2;
}

#include "exact/zero_sum.hpp"

#include <random>
#include <stop_token>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "exact/sequence_lp.hpp"
#include "testing/catch.hpp"

namespace alea::exact::zero_sum_test {
namespace {

SequenceForm matrix_game(const std::vector<std::vector<double>>& rows) {
  SequenceForm game;
  game.players[0].add(0, static_cast<std::uint32_t>(rows.size()));
  game.players[1].add(0, static_cast<std::uint32_t>(rows[0].size()));
  for (std::uint32_t row = 0; row < rows.size(); ++row) {
    for (std::uint32_t column = 0; column < rows[row].size(); ++column)
      game.payoffs.push_back({{row + 1, column + 1}, rows[row][column]});
  }
  return game;
}

// Any two treeplexes with any payoffs between their sequences are a game.
SequenceForm random_game(unsigned seed, std::uint32_t sets, std::uint32_t payoffs) {
  std::mt19937 random(seed);
  const auto below = [&](std::uint32_t count) {
    return static_cast<std::uint32_t>(random() % count);
  };
  SequenceForm game;
  for (Treeplex& player : game.players) {
    while (player.sets.size() < sets) {
      const std::uint32_t parent = below(4) == 0 ? 0 : below(player.sequences);
      player.add(parent, 1 + below(4));
    }
  }
  while (game.payoffs.size() < payoffs) {
    game.payoffs.push_back({{below(game.players[0].sequences), below(game.players[1].sequences)},
                            (below(201) - 100.0) / payoffs});
  }
  return game;
}

TEST_CASE("zero sum: a matrix game has its textbook equilibrium") {
  const ZeroSumSolution found = solve_zero_sum(matrix_game({{2, -1}, {-1, 1}}), {1e-9, 1});
  CHECK(found.method == ZeroSumSolution::Method::linear_program);
  CHECK(found.profile.behaviours[0] == Behaviour{1, 0.4, 0.6});
  CHECK(found.profile.behaviours[1] == Behaviour{1, 0.4, 0.6});
  for (const double guarantee : found.profile.guarantees) CHECK(std::abs(guarantee - 0.2) < 1e-15);
}

TEST_CASE("zero sum: a guarantee is what the best response leaves") {
  const SequenceForm game = matrix_game({{2, -1}, {-1, 1}});
  CHECK(guarantee_of(game, 0, {1, 0.75, 0.25}) == -0.5);
  CHECK(guarantee_of(game, 1, {1, 0.75, 0.25}) == 1.25);
}

TEST_CASE("zero sum: regret minimisation closes in on the linear program's value") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const SequenceForm game = random_game(seed, 1 + seed, 300);
    const Profile exact = solve_linear_program(game);
    const Profile near = minimise_regret(game, {1e-4, 1'000'000}).profile;
    CHECK(std::abs(exact.gap()) < 1e-9);
    CHECK(near.gap() <= 1e-4);
    CHECK(near.guarantees[0] <= exact.guarantees[1] + 1e-12);
    CHECK(near.guarantees[1] >= exact.guarantees[0] - 1e-12);
  }
}

TEST_CASE("zero sum: any number of threads finds the same strategies") {
  const SequenceForm game = random_game(1, 4000, 80'000);
  const auto on = [&](int threads) {
    Profile profile;
    with_threads(threads, [&] { profile = minimise_regret(game, {0, 40}).profile; });
    return profile.behaviours;
  };
  CHECK(on(1) == on(3));
}

TEST_CASE("zero sum: a stop gives the bounds so far") {
  const SequenceForm game = random_game(2, 30, 300);
  const Profile exact = solve_linear_program(game);
  std::stop_source stop;
  Context context;
  context.stop = stop.get_token();
  const Context::Scope scope(&context);
  const ZeroSumSolution found =
      minimise_regret(game, {0, 1'000'000}, [&](const ZeroSumSolution&) { stop.request_stop(); });
  CHECK(found.iterations == 20);
  CHECK(found.profile.guarantees[0] < exact.guarantees[0]);
  CHECK(found.profile.guarantees[1] > exact.guarantees[1]);
}

}  // namespace
}  // namespace alea::exact::zero_sum_test

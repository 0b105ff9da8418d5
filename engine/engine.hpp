// The engine: a study goes in, and a result comes out. It reads no flags and prints nothing.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/context.hpp"
#include "engine/jobs/cluster.hpp"
#include "engine/jobs/job.hpp"
#include "engine/observed.hpp"
#include "engine/result/game_table.hpp"
#include "engine/tune/reading.hpp"

namespace alea {

// Bad input is thrown as InputError. When the context asks it to stop, a call returns what it has,
// marked as partial.
class Engine {
 public:
  struct Options {
    int threads = 0;  // 0 for one on each core
    sim::Kernel kernel = sim::Kernel::automatic;
    Cluster* cluster = nullptr;  // the other ranks under MPI
  };

  Engine(Context& context, const Options& options) : context_(context), options_(options) {}

  // For a study whose command is run, validate or compare.
  Result simulate(Study study, RunObserver* observer = nullptr);
  // On any rank but the first: plays the games that rank 0's simulate() assigns to it.
  void serve();

  Result solve(Study study);

  // The values of each game of one scenario. Nothing if it was stopped.
  std::optional<GameTable> each(Study study);

  // Searches the keys of one config's [tune] table, and plays the best point.
  Result tune(Study study, SearchLog& log);

  // Builds the result of games that were played elsewhere. `check` may refuse the plan, and
  // `games_of` returns nothing for a job that has no games.
  Result merge(Study study, const std::function<void(const Plan&)>& check,
               const std::function<std::optional<PlayedGames>(const Job&)>& games_of);

  // The next five take a study of one scenario.

  // `read` gives counts that came from elsewhere, and adds their metrics to the scenario.
  Result test_counts(const Study& study, const std::function<Observed(Scenario&)>& read);
  // With `at`, which holds the fields of a state, it values each action there.
  Result explain(const Study& study, const std::optional<Value>& at = std::nullopt);
  // Describes one game move by move: the game at `index`, or the one played with `faces`, or
  // else the first that meets the config's `given`.
  Result trace(const Study& study, std::optional<std::uint64_t> index,
               const std::optional<std::vector<int>>& faces = std::nullopt);
  // Trains the first learned player of the config, or else the usual one, and gives its file.
  Result train(const Study& study, std::string& player_file);
  Result bench(const Study& study);

  // Adds the data that only the HTML page shows. This replays the first games, and can be stopped.
  void add_page_data(Result& result);

 private:
  // Runs the work on the engine's threads. Returns false if it was stopped.
  bool execute(const std::function<void()>& work);
  // Like execute(), and also records the command and the timing in the result.
  Result timed(const std::string& command, const std::function<void(Result&)>& work);

  Context& context_;
  Options options_;
};

// Returns the result of `work`, or an empty partial result if it is stopped outside the engine,
// such as while it loads a game.
Result unless_stopped(const std::string& command, const std::function<Result()>& work);

}  // namespace alea

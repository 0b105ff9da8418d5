// The whole public interface of the alea library. Nothing else is installed or promised.
//
// Add a game with add_game(). Then ask about it, or about any other game, with a Simulation, or
// hand the command line to run_command_line().
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#define ALEA_PUBLIC __attribute__((visibility("default")))

namespace alea {

// Bad input, or a call that a game should not have made. It names the place and the cure.
struct ALEA_PUBLIC Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

namespace detail {
struct Playing;
}

// What a game's start and step may do. Seats and faces count from 1.
class ALEA_PUBLIC Play {
 public:
  explicit Play(detail::Playing& playing) : playing_(playing) {}

  std::int64_t rule(std::string_view name) const;
  int seats() const;

  int roll(int sides);
  // In ascending order.
  std::vector<int> roll_dice(int count, int sides);
  // The position of the option that the seat takes, from 0.
  std::size_t choose(int seat, const std::vector<std::string>& options);
  // Adds to a metric. `seat` is for one that is kept by seat.
  void record(std::string_view metric, double amount = 1, std::optional<int> seat = {});

  // Each ends the game once the step returns. The first two need the metric "win", and a seat if
  // there are several.
  void win(std::optional<int> seat = {});
  void lose(std::optional<int> seat = {});
  void finish();

 private:
  detail::Playing& playing_;
};

// A whole number that a config may set under [rules].
struct GameRule {
  std::string name;
  std::int64_t usual = 0;
  std::int64_t least = 0;
  std::int64_t most = 1'000'000'000;
  std::string help = "a rule of the game";
};

struct GameMetric {
  enum Direction : std::uint8_t { neither, higher, lower };

  std::string name;
  Direction better = neither;
  std::string help = "the mean of what a game records";
  bool by_seat = false;
  bool negative = false;  // amounts below zero may be recorded
  int decimals = 0;
  int up_to = 0;  // if above 0, the chance of each total below this is a metric too
};

struct GameTerms {
  std::string name;
  std::string summary = "a game of your own";
  int seats = 1;
  bool has_choices = false;
  std::vector<GameRule> rules = std::vector<GameRule>(0);
  // The first is the headline. `optimal` plays for the first that is "win" or has a direction.
  std::vector<GameMetric> metrics = std::vector<GameMetric>(1, {"win"});
};

using StateFields = std::vector<std::pair<std::string, std::int64_t>>;

// The functions are called on several threads at once, and many times for one state. They must
// depend on their arguments alone.
template <class State>
struct Game {
  struct Strategy {
    std::string name;
    std::string help;
    std::function<std::size_t(const State&, int seat, const std::vector<std::string>& options)>
        choose;
  };

  GameTerms terms;
  std::function<State(Play&)> start;
  std::function<void(State&, Play&)> step;
  // For traces, `explain` and Lua strategies.
  std::function<StateFields(const State&)> describe;
  std::vector<Strategy> strategies = std::vector<Strategy>(0);
};

namespace detail {
// With the address of the state's bytes in place of the state.
ALEA_PUBLIC void add_game(const Game<void*>& game, std::size_t state_size,
                          std::function<void(void*, Play&)> start);
}  // namespace detail

// From now on a config may name it. Call this before any Simulation runs.
template <class State>
void add_game(const Game<State>& game) {
  static_assert(std::has_unique_object_representations_v<State> &&
                    alignof(State) <= alignof(std::max_align_t),
                "states are compared as bytes: use whole numbers, with no padding between them");
  if (!game.start || !game.step || !game.describe)
    throw Error("a game needs its start, step and describe functions");

  Game<void*> any{game.terms, {}, {}, {}};
  any.step = [step = game.step](void* state, Play& play) {
    step(*static_cast<State*>(state), play);
  };
  any.describe = [describe = game.describe](void* state) {
    return describe(*static_cast<State*>(state));
  };
  for (const auto& strategy : game.strategies) {
    if (!strategy.choose)
      throw Error("the strategy " + strategy.name + " needs its choose function");
    any.strategies.push_back(
        {strategy.name, strategy.help,
         [choose = strategy.choose](void* state, int seat, const auto& options) {
           return choose(*static_cast<State*>(state), seat, options);
         }});
  }
  detail::add_game(any, sizeof(State), [start = game.start](void* state, Play& play) {
    *static_cast<State*>(state) = start(play);
  });
}

// What a command did not compute is empty.
struct Figure {
  std::optional<double> estimate, standard_error, low, high, exact;
};

struct ALEA_PUBLIC Results {
  // One study, one point of a sweep, or one candidate of a comparison.
  struct Row {
    std::vector<std::string> players;
    std::map<std::string, std::string> sweep;
    std::uint64_t games = 0;
    std::map<std::string, Figure> metrics;
  };

  // Of the first row. Throws Error if it has no such metric.
  const Figure& operator[](const std::string& metric) const;

  std::vector<Row> rows;
  std::optional<bool> agrees;  // from validate(): whether every test passed
  std::string table;           // these two are all of it, as the program would print it
  std::string json;
  bool too_few_games = false;  // from validate(): even a large error could have been missed
};

// A config, and the commands of those names. They throw Error.
class ALEA_PUBLIC Simulation {
 public:
  // The text of a TOML config. Its files are relative to the working folder.
  explicit Simulation(std::string config) : config_(std::move(config)) {}

  // As --set takes it: "rules.rounds=3".
  Simulation& set(std::string setting);
  // By default, one for each core.
  Simulation& threads(int count);

  Results run() const { return carry_out("run"); }
  Results solve() const { return carry_out("solve"); }
  Results validate() const { return carry_out("validate"); }
  Results compare() const { return carry_out("compare"); }

 private:
  Results carry_out(const char* command) const;

  std::string config_;
  std::vector<std::string> settings_;
  int threads_ = 0;
};

// The whole alea program, with the games that were added. Returns its exit status. It takes over
// Ctrl-C, so call it from main() before starting any thread.
ALEA_PUBLIC int run_command_line(int argc, const char* const* argv);

}  // namespace alea

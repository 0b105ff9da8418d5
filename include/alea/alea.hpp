// The whole public interface of the alea library. Nothing else is installed or promised.
//
// Add a game with add_game(). Then ask about it, or about any other game, with an Experiment, or
// hand the command line to run_command_line().
//
// Programs are compiled with the layout of these types, so a type that was released gains no
// member.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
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
struct Found;
}  // namespace detail

// What a game's start and step may do. Seats and faces count from 1.
class ALEA_PUBLIC Play {
 public:
  explicit Play(detail::Playing& playing) : playing_(playing) {}

  std::int64_t rule(std::string_view name) const;
  int seats() const;

  int roll(int sides);
  // In ascending order.
  std::vector<int> roll_dice(int count, int sides);
  // The same with no allocation: it rolls as many dice as `faces` has room for.
  void roll_into(std::span<int> faces, int sides);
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

// From now on a config may name it.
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
  // One scenario, one point of a sweep, or one candidate of a comparison.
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
};

// All that a command found.
struct ALEA_PUBLIC Report : Results {
  // From compare(): the headline of one row minus that of another.
  struct Difference {
    std::size_t a = 0, b = 0;  // places in `rows`
    Figure figure;
    bool decided = false;  // the games show which is better
  };

  std::string csv() const;
  // A page with charts, for which the first games are played again.
  std::string html() const;
  // In the format of its extension: .json, .csv, .html or .txt.
  void save(const std::string& path) const;

  std::vector<std::string> candidates;  // from compare(): the strategy of each row
  std::vector<Difference> differences;
  bool partial = false;               // it was stopped, or shards are missing
  bool too_few_games = false;         // from validate(): even a large error could have been missed
  std::vector<std::string> failures;  // files that could not be written; the figures are sound
  std::shared_ptr<const detail::Found> found;
};

// A study and how to run it. The members are the program's flags, and the functions its commands,
// which throw Error. Any number can run at once, and none prints anything.
struct ALEA_PUBLIC Experiment {
  // NOLINTBEGIN(readability-redundant-member-init): so a compiler lets callers leave these out

  // Configs, games, Lua files or stored results, as the program takes them.
  std::vector<std::string> files = {};
  // In their place, the text of a TOML config. Its files are relative to the working folder.
  std::optional<std::string> config = {};
  std::vector<std::string> settings = {};  // as --set takes them: "rules.rounds=3"
  std::optional<std::string> metric = {};

  int threads = 0;  // 0 for one on each core
  std::string kernel = "auto";
  std::string scripts = "auto";
  std::optional<std::string> checkpoint = {}, each = {}, against = {};  // paths
  std::optional<std::string> shard = {};                                // "2/8"
  std::optional<double> alpha = {};
  bool allows_partial = false;  // merges what there is, though shards are missing

  // When this asks it to stop, a command returns what it has.
  std::stop_token stop = {};
  // These two are called from any of the threads, one call at a time.
  std::function<void(double share_done)> on_progress = {};
  std::function<void(const std::string& line)> on_message = {};  // notes and warnings

  // NOLINTEND(readability-redundant-member-init)

  Report run() const;
  Report solve() const;
  Report validate() const;
  // Tests the counts in a CSV file. `games` is their total, if the file does not tell.
  Report validate_counts(const std::string& path, std::optional<std::uint64_t> games = {}) const;
  Report compare() const;
  // `at` is a state, as --at takes it: "dice=[4,4] rolls_left=1".
  Report explain(const std::optional<std::string>& at = {}) const;
  Report trace(std::uint64_t index = 0) const;
  // The first game that meets the config's `given`.
  Report trace_first() const;
  Report trace_dice(const std::vector<int>& faces) const;
  Report bench() const;
  // These two take stored results as `files`.
  Report merge() const;
  Report report() const;
  // The games, or with one in `files` its rules, strategies and metrics.
  Report list() const;
  // A commented config for the game in `files`.
  std::string init() const;
};

// A short form of Experiment, which writes notes and warnings to std::clog.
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

// One step of a user's game: what its rules may do, whichever language they are in.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "core/context.hpp"
#include "core/hand.hpp"
#include "core/value.hpp"
#include "core/words.hpp"
#include "games/custom/scores.hpp"

namespace alea {

inline constexpr int kMostOptions = 10'000;
// The most rolls and choices logged in one step. Later ones are played, but not shown to traces or
// scripts.
inline constexpr std::size_t kMostMovesKept = 100'000;

// The faces of a die, or the options of a choice, by their positions from 0.
struct Items {
  std::int64_t count;
  std::function<Value(int)> value;     // empty for a die with plain numbers
  std::function<bool(int, int)> same;  // empty if all items differ
};

// A roll or a choice made during a step.
struct Event {
  enum class Kind : std::uint8_t { die, dice, choice };

  Kind kind;
  Value value;  // a list, for Kind::dice
  int seat = 0;
};

// The faces, and the options taken.
Value::List rolled_in(std::span<const Event> events);
Value::List chosen_in(std::span<const Event> events);

// A seat is to choose among two options or more. Seats count from 0.
struct Question {
  Value::List option_values() const;

  int seat;
  const Items& options;
  std::string_view from;       // the state at the start of the step
  std::span<const int> moves;  // the position of each face and option since then
  std::span<const Event> events;
  const std::function<std::string()>& state;  // as it is now
  // In a Lua game, the packed list of s, options, rolled and chosen; otherwise empty.
  const std::function<std::string()>& arguments;
};

// Supplies the outcomes of chance nodes and the players' actions.
class ActionSource {
 public:
  virtual ~ActionSource() = default;
  // Returns a face, counted from 1.
  virtual int roll(const Items& faces) = 0;
  virtual Hand roll_dice(int count, int sides);
  virtual int choose(const Question& question) = 0;
};

// An invalid call by the rules. The GameModel adds where the call was made.
struct RuleError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// For the author of a game that still runs. Thread-safe. Each warning is reported at once, and kept
// for the results.
class Warnings {
 public:
  void add(const std::string& text) {
    constexpr std::size_t kMostKept = 20;
    const std::scoped_lock lock(mutex_);
    const std::string line = "Warning: " + text + (text.ends_with('?') ? "" : ".");
    if (kept_.size() < kMostKept && kept_.insert(line).second) notify_once(line);
  }

  Names all() const {
    const std::scoped_lock lock(mutex_);
    return {kept_.begin(), kept_.end()};
  }

 private:
  mutable std::mutex mutex_;
  std::set<std::string> kept_;
};

class Step;

// A step that has been played up to a choice, and can go on from there any number of times.
class PausedStep {
 public:
  virtual ~PausedStep() = default;
  // False if it could not; the step must then be played from its start.
  virtual bool resume(Step& step) = 0;
};

// A state is a string of bytes, equal for equal states. The one before the start is empty.
class GameModel {
 public:
  virtual ~GameModel() = default;
  // Plays a step from step.from(), and leaves the next state in step.state. Thread-safe.
  virtual void play(Step& step) const = 0;
  virtual Value value_of(std::string_view state) const = 0;
  // Whether a sandbox guarantees that a step depends only on its inputs.
  virtual bool is_sandboxed() const = 0;

  // A model for one episode, which keeps its own state between steps and ignores the packed bytes.
  // Null if the bytes are the state itself.
  virtual std::unique_ptr<GameModel> unbroken() const { return nullptr; }
  // The same rules with their states packed as version 0.1 did it. Null where that is no different.
  virtual std::shared_ptr<const GameModel> with_legacy_states() const { return nullptr; }
  // Plays a step up to the choice that follows `moves` moves. Null if it cannot stop there.
  virtual std::unique_ptr<PausedStep> pause(Step& /*step*/, std::size_t /*moves*/) const {
    return nullptr;
  }

  mutable Warnings warnings;
};

class Step {
 public:
  struct Progress {
    std::vector<int> moves;  // the position of each face and option
    std::vector<Event> events;
    Record recorded;
    bool over = false;
  };

  Step(const Scores& scores, ActionSource& actions) : scores_(scores), actions_(actions) {}

  void play(const GameModel& rules, std::string_view from);
  std::unique_ptr<PausedStep> pause(const GameModel& rules, std::string_view from,
                                    std::size_t moves);

  const Scores& scores() const { return scores_; }
  std::string_view from() const { return from_; }
  bool over() const { return progress_.over; }
  std::span<const Event> events() const { return progress_.events; }
  const Record& recorded() const { return progress_.recorded; }
  const Progress& progress() const { return progress_; }
  void go_back_to(const Progress& earlier) { progress_ = earlier; }

  // The calls that rules make, with seats from 1 as their authors count them. They throw RuleError.
  // Faces count from 1 too, and options from 0.
  int roll(const Items& faces);
  Hand roll_dice(std::int64_t count, const Items& faces);
  int choose(std::int64_t seat, const Items& options, const std::function<std::string()>& state_now,
             const std::function<std::string()>& arguments = {});
  void record(std::string_view name, double amount, std::optional<std::int64_t> seat);
  void win(std::optional<std::int64_t> seat);
  void lose(std::optional<std::int64_t> seat);
  void finish();

  std::string state;

 private:
  void begin(const GameModel& rules, std::string_view from);
  bool keeps_moves() const { return progress_.moves.size() < kMostMovesKept; }
  void warn_of_rounding(const CustomMetric& metric);
  void refuse_if_over(const char* call) const;
  int seat_number(std::optional<std::int64_t> seat, const char* call) const;
  Value note_face(int face, const Items& faces);
  void end_with_winner(int winner, const char* call);

  const Scores& scores_;
  ActionSource& actions_;
  const GameModel* rules_ = nullptr;
  std::string_view from_;
  Progress progress_;
  std::vector<const CustomMetric*> rounded_;  // metrics already warned about
};

}  // namespace alea

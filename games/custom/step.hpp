// One step of a user's game: what its rules may do, whichever language they are in.
#pragma once

#include <array>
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
#include "core/policy.hpp"
#include "core/value.hpp"
#include "core/words.hpp"
#include "games/custom/scores.hpp"
#include "script/chance.hpp"

namespace alea {

// In one game: a few seconds of Lua's own interpreter.
inline constexpr std::int64_t kMostDirectSteps = 1'000'000;

inline constexpr int kMostOptions = 10'000;
inline constexpr int kMostCardsInAHand = 1000;
// The most rolls and choices logged in one step. Later ones are played, but not shown to traces or
// scripts.
inline constexpr std::size_t kMostMovesKept = 100'000;

class Script;
struct LuaPosition;

// The faces of a die, or the options of a choice, by their positions from 0. This class itself is a
// die with plain numbers.
class Items {
 public:
  explicit Items(std::int64_t how_many) : count(how_many) {}
  virtual ~Items() = default;

  virtual Value value(int position) const { return position + 1; }
  virtual bool may_repeat() const { return false; }
  virtual bool same(int a, int b) const { return a == b; }

  std::int64_t count;
};

// The first face, from 1, of each run of equal faces. Dice that are rolled together come sorted by
// position, so the rules cannot tell the faces of one run apart.
std::vector<int> runs_of_equal_faces(const Items& die);

// The options of a choice, and what else the rules can show to a strategy.
class Options : public Items {
 public:
  using Items::Items;

  // The state as it is now.
  virtual std::string state() const = 0;
  // In the sandbox, the packed list of s, options, rolled and chosen; otherwise empty.
  virtual std::string arguments() const { return {}; }
  // Rules that run on a machine ask the script there. Any others give kNotAsked.
  virtual int ask(const Script& /*script*/, int /*seat*/, Rng& /*rng*/) const { return kNotAsked; }
  // Rules that run on a machine, and have secrets, show the seat's view there, with the options in
  // place of `rolled`. Any others return false.
  virtual bool show_view(int /*seat*/,
                         const std::function<void(const LuaPosition&)>& /*look*/) const {
    return false;
  }

  static constexpr int kNotAsked = -1;

  // In a game with secrets, a seat learns something even from a choice that has one option.
  bool has_secrets = false;
};

// A roll or a choice made during a step.
struct Event {
  enum class Kind : std::uint8_t { die, dice, cards, choice };

  Kind kind;
  Value value;  // a list, for dice and cards
  int seat = 0;
};

// The faces, and the options taken.
Value::List rolled_in(std::span<const Event> events);
Value::List chosen_in(std::span<const Event> events);

// What a step has done.
struct StepProgress {
  std::vector<int> moves;  // the position of each face and option
  std::vector<Event> events;
  Record recorded;
  bool over = false;
  int number = 0;  // of the step in its game; start() is 0
};

// A seat is to choose among two options or more, or in a game with secrets one or more. Seats count
// from 0.
struct Question {
  Value::List option_values() const;

  int seat;
  const Options& options;
  std::string_view from;       // the state at the start of the step
  const StepProgress& so_far;  // since then
};

// Supplies the outcomes of chance nodes and the players' actions.
class ActionSource {
 public:
  virtual ~ActionSource() = default;
  // Returns a face, counted from 1.
  virtual int roll(const Items& faces) = 0;
  // Fills `faces`, in ascending order.
  virtual void roll_dice(const Items& die, std::span<int> faces);
  // Returns an outcome, counted from 0.
  virtual int pick(const Weights& weights) = 0;
  // Fills `cards` with positions in the deck, in ascending order.
  virtual void draw(std::span<const double> deck, std::span<int> cards);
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
class Stepper;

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

  // In a game with secrets, a seat is shown its view of the state, and nothing else. Thread-safe.
  virtual bool has_secrets() const { return false; }
  virtual Value view_of(std::string_view state, int /*seat*/) const { return value_of(state); }

  // For a Lua game: the position between steps, and the one in a step that this thread is playing.
  virtual LuaPosition position_at(std::string_view state) const;
  virtual LuaPosition position_in(const Step& step) const;

  // The fastest way to play these rules. With `keeps_path`, a question has its `from` and its
  // moves.
  virtual std::unique_ptr<Stepper> stepper(bool keeps_path) const;

  // A model for one episode, which keeps its own state between steps and ignores the packed bytes.
  // Null if the bytes are the state itself.
  virtual std::unique_ptr<GameModel> unbroken() const { return nullptr; }
  // The same rules with their states packed as version 0.1 did it. Null where that is no different.
  virtual std::shared_ptr<const GameModel> with_legacy_states() const { return nullptr; }
  // Plays a step up to the choice that follows `moves` moves. Null if it cannot stop there.
  virtual std::unique_ptr<PausedStep> pause(Step& /*step*/, std::size_t /*moves*/) const {
    return nullptr;
  }

  // The same rules, played slowly by a model that has fingerprints. Null if there is none.
  virtual const GameModel* with_fingerprints() const { return nullptr; }
  // During a roll: bytes that are equal only where the rest of the step must go alike.
  virtual std::optional<std::string> fingerprint() const { return std::nullopt; }

  mutable Warnings warnings;
};

class Step {
 public:
  // What a step keeps of its rolls and choices. Each is slower than the one before.
  enum class Log : std::uint8_t {
    nothing,
    moves,   // for listing, and for a solved policy
    events,  // those too, for a trace or a script in the sandbox
  };

  Step(const Scores& scores, ActionSource& actions, Log log = Log::events)
      : scores_(scores), actions_(actions), log_(log) {}

  // For rules that make the calls below by themselves, and have no events.
  void begin_without_events(const GameModel& rules, std::string_view from, bool keeps_moves) {
    rules_ = &rules;
    most_moves_ = keeps_moves ? kMostMovesKept : 0;
    keeps_events_ = false;
    from_ = from;
    progress_.moves.clear();
    progress_.recorded.clear();
    progress_.over = false;
  }
  void play(const GameModel& rules, std::string_view from);
  std::unique_ptr<PausedStep> pause(const GameModel& rules, std::string_view from,
                                    std::size_t moves);

  const Scores& scores() const { return scores_; }
  std::string_view from() const { return from_; }
  bool over() const { return progress_.over; }
  std::span<const Event> events() const { return progress_.events; }
  const Record& recorded() const { return progress_.recorded; }
  const StepProgress& progress() const { return progress_; }
  // Whoever plays a step gives it its number before, and applies the game's limit after.
  void set_number(int number) { progress_.number = number; }
  void apply_max_steps() {
    if (progress_.number == scores_.max_steps() && progress_.number > 0 && !over())
      stop_unfinished();
  }
  void go_back_to(const StepProgress& earlier) { progress_ = earlier; }
  void forget_records() { progress_.recorded.clear(); }

  // The calls that rules make, with seats from 1 as their authors count them. They throw RuleError.
  // Faces count from 1 too, and options from 0.
  int roll(const Items& faces) {
    refuse_if_over("roll");
    checked_count(faces.count, lua::kMostRolledSides, "sides");
    const int face = actions_.roll(faces);
    if (keeps_moves()) log_move(Event::Kind::die, faces, face - 1);
    return face;
  }

  // In ascending order. They last until the next call.
  std::span<const int> roll_dice(std::int64_t count, const Items& faces) {
    refuse_if_over("roll_dice");
    if (count == 0) return {};
    const std::span<int> hand = std::span(hand_).first(checked_count(count, kMostDice, "dice"));
    if (checked_count(faces.count, lua::kMostRolledSides, "sides") <= kMostSides) {
      actions_.roll_dice(faces, hand);
    } else {
      roll_wide_dice(faces, hand);
    }
    if (keeps_moves()) log_hand(Event::Kind::dice, hand, faces, 1);
    return hand;
  }

  // Outcomes and cards count from 0.
  int pick(const Weights& weights, const Items& outcomes, const char* call) {
    refuse_if_over(call);
    const int outcome = actions_.pick(weights);
    if (keeps_moves()) log_move(Event::Kind::die, outcomes, outcome);
    return outcome;
  }
  // In ascending order, until the next call. The deck must have so many.
  std::span<const int> draw(std::span<const double> deck, std::int64_t count, const Items& cards);

  bool chance(const Weights& weights);
  std::int64_t roll(const lua::WeightedRoll& notation);

  int choose(std::int64_t seat, const Options& options) {
    refuse_if_over("choose");
    const int chooser = seat_number(seat, "choose");
    if (checked_count(options.count, kMostOptions, "options") == 1 && !options.has_secrets)
      return 0;
    const int taken = actions_.choose({chooser, options, from_, progress_});
    if (keeps_moves()) log_move(Event::Kind::choice, options, taken, chooser);
    return taken;
  }

  // A metric that may be recorded.
  const CustomMetric& metric_named(std::string_view name) const;
  void record(const CustomMetric& metric, double amount, std::optional<std::int64_t> seat);
  void track(const CustomMetric& metric, double value, std::optional<std::int64_t> seat);
  void win(std::optional<std::int64_t> seat);
  void lose(std::optional<std::int64_t> seat);
  void finish();

  std::string state;

 private:
  void begin(const GameModel& rules, std::string_view from);
  bool keeps_moves() const { return progress_.moves.size() < most_moves_; }
  void log_move(Event::Kind kind, const Items& items, int position, int seat = 0);
  void log_hand(Event::Kind kind, std::span<const int> hand, const Items& items, int first);
  void roll_wide_dice(const Items& die, std::span<int> faces);
  Amount amount_for(const CustomMetric& metric, double amount, std::optional<std::int64_t> seat,
                    const char* call);
  void stop_unfinished();
  void warn_of_rounding(const CustomMetric& metric);
  [[noreturn]] static void refuse_late_call(const char* call);
  [[noreturn]] static void refuse_count(std::int64_t count, int most, const char* what);

  void refuse_if_over(const char* call) const {
    if (over()) refuse_late_call(call);
  }

  static int checked_count(std::int64_t count, int most, const char* what) {
    if (count < 1 || count > most) refuse_count(count, most, what);
    return static_cast<int>(count);
  }

  int seat_number(std::optional<std::int64_t> seat, const char* call) const {
    if (!seat && scores_.seats() == 1) return 0;
    if (!seat || *seat < 1 || *seat > scores_.seats()) refuse_seat(seat, call);
    return static_cast<int>(*seat - 1);
  }

  [[noreturn]] void refuse_seat(std::optional<std::int64_t> seat, const char* call) const;
  [[noreturn]] void refuse_record(std::string_view name) const;
  void end_with_winner(int winner, const char* call);

  const Scores& scores_;
  ActionSource& actions_;
  Log log_;
  std::size_t most_moves_ = 0;  // these two are for this step
  bool keeps_events_ = false;
  const GameModel* rules_ = nullptr;
  std::string_view from_;
  StepProgress progress_;
  std::array<int, kMostCardsInAHand> hand_;
  const lua::WeightedRoll* noted_ = nullptr;  // the last whose notes were passed on
  std::vector<const CustomMetric*> rounded_;  // metrics already warned about
};

}  // namespace alea

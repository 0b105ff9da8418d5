// One step of a user's game: what its rules may do, whichever language they are in.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "alea/model/games/own/scores.hpp"
#include "alea/model/hand.hpp"
#include "alea/model/value.hpp"

namespace alea {

inline constexpr int kMostOptions = 10'000;

// A seat is to choose. Seats and options count from 0.
struct Question {
  int seat;
  int count;                           // of the options; at least 2
  std::string_view from;               // the state at the start of the step
  std::span<const int> moves;          // each die's face and each option taken since then, from 0
  std::span<const int> rolled;         // those faces alone, from 1
  std::function<std::string()> state;  // as it is now
  std::function<Value::List()> options;
};

// Settles what the rules leave to the dice and to the players.
class Umpire {
 public:
  virtual ~Umpire() = default;
  virtual int roll(int sides) = 0;
  virtual Hand roll_dice(int count, int sides) = 0;
  virtual int choose(const Question& question) = 0;
};

// A call that the rules should not have made. The rulebook adds where they made it.
struct Misuse : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Step;

// A state is a string of bytes, equal for equal states. The one before the start is empty.
class Rulebook {
 public:
  virtual ~Rulebook() = default;
  // Plays a step from step.from(), and leaves the next state in step.state. For any thread.
  virtual void play(Step& step) const = 0;
  virtual Value value_of(std::string_view state) const = 0;
};

class Step {
 public:
  Step(const Scores& scores, Umpire& umpire) : scores_(scores), umpire_(umpire) {}

  void play(const Rulebook& rules, std::string_view from);

  std::string_view from() const { return from_; }
  bool over() const { return over_; }
  const Record& recorded() const { return recorded_; }

  // The calls that rules make, with seats from 1 as their authors count them. They throw Misuse.
  int roll(std::int64_t sides);
  Hand roll_dice(std::int64_t count, std::int64_t sides);
  int choose(std::int64_t seat, std::int64_t count, std::function<std::string()> state_now,
             std::function<Value::List()> options);
  void record(std::string_view name, double amount, std::optional<std::int64_t> seat);
  void win(std::optional<std::int64_t> seat);
  void lose(std::optional<std::int64_t> seat);
  void finish();

  std::string state;

 private:
  void refuse_if_over(const char* call) const;
  int seat_number(std::optional<std::int64_t> seat, const char* call) const;
  void note_face(int face);
  void end_with_winner(int winner, const char* call);

  const Scores& scores_;
  Umpire& umpire_;
  std::string_view from_;
  std::vector<int> moves_;
  std::vector<int> rolled_;
  Record recorded_;
  bool over_ = false;
};

}  // namespace alea

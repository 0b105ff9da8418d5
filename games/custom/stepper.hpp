// Plays a game's steps on one thread, and holds the state between them.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "games/custom/position.hpp"
#include "games/custom/step.hpp"

namespace alea {

// This class itself holds the state as bytes, and gives each step to GameModel::play.
class Stepper {
 public:
  explicit Stepper(const GameModel& rules) : rules_(rules) {}
  virtual ~Stepper() = default;

  // The next five functions are for `work`. A faster stepper may give up part of the way through,
  // and then runs `work` again, which must therefore start afresh.
  virtual void attempt(const std::function<void()>& work) { work(); }

  // `number` is that of the step from there.
  void go_to(std::string_view state, int number = 0) {
    next_number_ = number;
    set_state(state);
  }
  void play(Step& step) {
    step.set_number(next_number_++);
    play_rules(step);
    step.apply_max_steps();
  }
  // It lasts until the next call. There is none once the game is over.
  virtual std::string_view state() { return state_; }

  // After a step, and from within a roll or a choice of one. The step must log its events.
  virtual LuaPosition position() { return rules_.position_at(state_); }
  virtual LuaPosition position_in(const Step& step) { return rules_.position_in(step); }
  // Without this, a position may lack what was rolled and chosen.
  virtual void log_moves() {}

  // Whether it does anything but call GameModel::play.
  virtual bool has_its_own_rules() const { return false; }
  // Whether compile_for() would compile anything, going by the steps so far.
  virtual bool would_compile(double /*steps_ahead*/) { return false; }
  virtual void compile_for(double /*steps_ahead*/) {}

 protected:
  const GameModel& rules() const { return rules_; }
  virtual void set_state(std::string_view state) { state_ = state; }
  virtual void play_rules(Step& step) {
    step.play(rules_, state_);
    state_.swap(step.state);
  }

 private:
  const GameModel& rules_;
  std::string state_;
  int next_number_ = 0;
};

}  // namespace alea

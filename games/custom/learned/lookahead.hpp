// Where each option of a choice leads before anything more is rolled or chosen: its afterstate.
//
// The step is played again from its start, in a copy of the game that has no dice of its own, so
// nothing that is not yet rolled can be seen. In a game with secrets that replay would use the
// secrets, so there an afterstate is only the seat's view, its options, and the one that it takes.
#pragma once

#include <functional>
#include <memory>

#include "games/custom/custom.hpp"
#include "games/custom/learned/rewards.hpp"

namespace alea::learning {

// A network has separate outputs for so many kinds of afterstate.
inline constexpr int kKindsOfStop = 16;

struct Afterstate {
  int option;
  const LuaPosition* position;  // null if the game is over
  int stop;                     // below kKindsOfStop; 0 with secrets
  int step_number;
  double reward;  // the chooser's, for all that the step has recorded; 0 with secrets
};

class Lookahead {
 public:
  explicit Lookahead(const CustomGame& game);
  ~Lookahead();

  const Rewards& rewards() const { return rewards_; }
  bool has_secrets() const { return game_.has_secrets; }

  // Compiles the copy of the game, if that will pay over so many steps.
  void warm_up(double steps_ahead) const;

  // Shows the options in order, and may start again from the first. Unless `counts_steps`, the
  // question need not know the number of its step, and `max_steps` is ignored.
  using Look = std::function<void(const Afterstate&)>;
  void look(const Question& question, bool counts_steps, const Look& look) const;

 private:
  class Replay;
  struct Replays;

  void look_at_view(const Question& question, const Look& look) const;

  CustomGame game_;
  Rewards rewards_;
  std::unique_ptr<Replays> replays_;
};

}  // namespace alea::learning

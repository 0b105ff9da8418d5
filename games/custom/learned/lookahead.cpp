#include "games/custom/learned/lookahead.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/per_thread.hpp"
#include "games/custom/sample.hpp"
#include "script/vm_values.hpp"

namespace alea::learning {

// Gives a step the moves that it has made, then an option, and looks at the next roll or choice.
// The step is then finished with any moves, which is quicker than unwinding it.
class Lookahead::Replay final : public ActionSource {
 public:
  Replay(const CustomGame& game, const Rewards& rewards)
      : rewards_(rewards), stepper_(game.model->stepper(false)), step_(game.scores, *this) {
    stepper_->log_moves();
  }

  void look(const Question& question, int step_number, const Look& look) {
    question_ = &question;
    look_ = &look;
    stepper_->attempt([this, step_number] {
      for (option_ = 0; option_ < question_->options.count; ++option_) play(step_number);
    });
  }

  int roll(const Items& faces) override {
    return 1 + (is_replaying() ? next_move() : spare_move(kRoll) % static_cast<int>(faces.count));
  }

  void roll_dice(const Items& die, std::span<int> faces) override {
    if (is_replaying()) {
      std::ranges::generate(faces, [&] { return next_move() + 1; });
      return;
    }
    std::ranges::fill(faces, roll(die));
  }

  int pick(const Weights& weights) override {
    if (is_replaying()) return next_move();
    const int later = weights.next_possible((spare_move(kRoll) % weights.size()) - 1);
    return later < weights.size() ? later : weights.next_possible();
  }

  void draw(std::span<const double> deck, std::span<int> cards) override {
    if (is_replaying()) {
      std::ranges::generate(cards, [&] { return next_move(); });
      return;
    }
    spare_move(kRoll);
    int card = 0;
    int taken = 0;
    for (int& drawn : cards) {
      while (taken >= deck[card]) {
        ++card;
        taken = 0;
      }
      drawn = card;
      ++taken;
    }
  }

  int choose(const Question& question) override {
    if (choices_ > 0 && moves_ > question_->so_far.moves.size())
      return spare_move(question.seat == question_->seat ? kOwnChoice : kOtherChoice) %
             static_cast<int>(question.options.count);
    ++choices_;
    if (is_replaying()) return next_move();
    ++moves_;
    return option_;
  }

 private:
  // The end of a step is 0. The others are told apart by the number of choices in the step too.
  enum Stop : std::uint8_t { kRoll = 1, kOwnChoice = 6, kOtherChoice = 11 };
  static constexpr int kChoicesToldApart = 5;
  static constexpr int kMostSpareMoves = 64;
  struct GoesOn {};

  void play(int step_number) {
    moves_ = 0;
    choices_ = 0;
    spare_moves_ = 0;
    stepper_->go_to(question_->from, step_number);
    try {
      stepper_->play(step_);
    } catch (const GoesOn&) {
      return;
    }
    if (spare_moves_ > 0) return;
    if (step_.over()) return show(nullptr, 0);
    const LuaPosition position = stepper_->position();
    show(&position, 0);
  }

  bool is_replaying() const { return moves_ < question_->so_far.moves.size(); }
  int next_move() { return question_->so_far.moves[moves_++]; }

  // They vary, so that a loop which waits for some face ends.
  int spare_move(Stop stop) {
    if (spare_moves_ == 0) {
      const LuaPosition position = stepper_->position_in(step_);
      show(&position, stop + std::min(choices_, kChoicesToldApart) - 1);
    }
    if (spare_moves_ == kMostSpareMoves) throw GoesOn();
    return spare_moves_++;
  }

  void show(const LuaPosition* position, int stop) const {
    (*look_)({option_, position, stop, step_.progress().number,
              rewards_.of(step_.recorded(), position == nullptr, question_->seat)});
  }

  const Rewards& rewards_;
  std::unique_ptr<Stepper> stepper_;
  Step step_;
  const Question* question_ = nullptr;
  const Look* look_ = nullptr;
  int option_ = 0;
  std::size_t moves_ = 0;
  int choices_ = 0;
  int spare_moves_ = 0;
};

struct Lookahead::Replays : PerThread<std::shared_ptr<Replay>> {};

// A thread has one machine for each model, and the game's own is in the middle of the step.
Lookahead::Lookahead(const CustomGame& game)
    : game_(game), rewards_(game), replays_(std::make_unique<Replays>()) {
  if (!game.has_secrets) game_.model = game.definition->model(game.rules, game.scores.seats());
}

Lookahead::~Lookahead() = default;

void Lookahead::warm_up(double steps_ahead) const { alea::warm_up(game_, {}, steps_ahead); }

void Lookahead::look(const Question& question, bool counts_steps, const Look& look) const {
  if (game_.has_secrets) return look_at_view(question, look);
  if (question.so_far.moves.size() >= kMostMovesKept) {
    throw InputError(fmt::format(
        "a learned player cannot follow a step of more than {} rolls and choices; return from "
        "step() after each turn",
        with_commas(kMostMovesKept)));
  }
  std::shared_ptr<Replay>& replay = replays_->local();
  if (!replay) replay = std::make_shared<Replay>(game_, rewards_);
  replay->look(question, counts_steps ? question.so_far.number : 0, look);
}

void Lookahead::look_at_view(const Question& question, const Look& look) const {
  constexpr std::size_t kOptionsSeen = 8;
  const auto show_options = [&](const LuaPosition& view) {
    const std::span<const vm::TValue> options = view.rolled;
    for (int option = 0; option < std::ssize(options); ++option) {
      const LuaPosition position = {view.machine, view.state,
                                    options.first(std::min(options.size(), kOptionsSeen)),
                                    options.subspan(option, 1)};
      look({option, &position, 0, 0, 0});
    }
  };
  if (question.options.show_view(question.seat, show_options)) return;
  const Value shown = game_.shown_at(question);
  show_options(
      copied_position([&](vm::Machine& machine) { return lua::to_machine(machine, shown); }));
}

}  // namespace alea::learning

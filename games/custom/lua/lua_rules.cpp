#include "alea/model/games/own/lua_rules.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>

#include <atomic>
#include <mutex>

#include "alea/model/games/own/lua_interpreter.hpp"
#include "alea/model/games/own/replay.hpp"
#include "alea/model/games/own/sample.hpp"

namespace alea {
namespace {

using SandboxKind = lua::Sandbox::Kind;

// Rules that one interpreter plays, on one thread.
class LoneRulebook final : public Rulebook {
 public:
  LoneRulebook(const LuaGame& game, SandboxKind kind, const Rulebook& main)
      : game_(game), main_(main), interpreter_(game, kind) {}

  void play(Step& step) const override {
    try {
      interpreter_.play(step);
    } catch (const InputError&) {
      note_doubt();
      throw;
    }
    note_doubt();
  }

  Value value_of(std::string_view state) const override { return main_.value_of(state); }
  bool is_sandboxed() const override { return true; }

  std::unique_ptr<Rulebook> unbroken() const override {
    return std::make_unique<LoneRulebook>(game_, SandboxKind::unbroken, main_);
  }

  // The latest sign that an unbroken interpreter might do something else.
  const std::optional<lua::Warning>& last_doubt() const { return last_doubt_; }

 private:
  void note_doubt() const {
    for (const lua::Warning& warning : interpreter_.sandbox().warnings()) {
      if (warning.may_differ_from_lua()) last_doubt_ = warning;
    }
  }

  const LuaGame& game_;
  const Rulebook& main_;
  mutable LuaInterpreter interpreter_;
  mutable std::optional<lua::Warning> last_doubt_;
};

// A global that reads nil, or the length of a list with holes, is harmless in many scripts. So the
// game is refused only if some way of playing it comes out differently in an unbroken interpreter.
std::optional<InputError> proof_of_a_difference(const LuaGame& game, const Rulebook& main,
                                                const Scores& scores) {
  constexpr std::uint64_t kMostGames = 200;
  std::int64_t steps_left = 10'000;
  const LoneRulebook packed(game, SandboxKind::pure, main);
  for (std::uint64_t number = 0; number < kMostGames && steps_left > 0; ++number) {
    SampleUmpire umpire({}, number, number % 2 == 0 ? Faces::fair : Faces::often_extreme);
    const auto difference = replay_unbroken(packed, scores, umpire, steps_left);
    const auto& doubt = packed.last_doubt();
    if (!difference || !doubt) continue;
    return step_error(
        game,
        lua::Fault(fmt::format("the game does not go as it would in Lua, because this line {}",
                               doubt->text()),
                   doubt->line),
        {});
  }
  return std::nullopt;
}

class LuaRulebook final : public Rulebook {
 public:
  explicit LuaRulebook(LuaGame game) : game_(std::move(game)) {}

  void play(Step& step) const override {
    if (is_refused_) refuse_if_it_differs(step.scores());
    LuaInterpreter& interpreter = local(players_);
    interpreter.play(step);
    report_warnings(interpreter, step);
  }

  Value value_of(std::string_view state) const override { return local(viewers_).value_of(state); }
  bool is_sandboxed() const override { return true; }

  std::unique_ptr<Rulebook> unbroken() const override {
    return std::make_unique<LoneRulebook>(game_, SandboxKind::unbroken, *this);
  }

  std::shared_ptr<const Rulebook> with_legacy_states() const override {
    return std::make_shared<LuaRulebook>(
        LuaGame{game_.source, game_.globals, lua::Packing::legacy});
  }

  std::unique_ptr<PausedStep> pause(Step& step, std::size_t moves) const override {
    try {
      auto paused = std::make_unique<Paused>(*this);
      return paused->reach_choice(step, moves) ? std::move(paused) : nullptr;
    } catch (const InputError&) {
      return nullptr;  // with no garbage collected, the top level may not fit
    }
  }

 private:
  using Interpreters = tbb::enumerable_thread_specific<std::optional<LuaInterpreter>>;

  class Paused final : public PausedStep {
   public:
    explicit Paused(const LuaRulebook& rules)
        : rules_(rules), interpreter_(rules.game_, SandboxKind::rewindable) {}

    bool reach_choice(Step& step, std::size_t moves) {
      const bool has_paused = interpreter_.pause(step, moves);
      progress_ = step.progress();
      return has_paused;
    }

    bool resume(Step& step) override {
      step.go_back_to(progress_);
      if (!interpreter_.resume(step)) return false;
      rules_.report_warnings(interpreter_, step);
      return true;
    }

   private:
    const LuaRulebook& rules_;
    LuaInterpreter interpreter_;
    Step::Progress progress_;
  };

  LuaInterpreter& local(Interpreters& all) const {
    std::optional<LuaInterpreter>& own = all.local();
    return own ? *own : own.emplace(game_, SandboxKind::pure);
  }

  void report_warnings(LuaInterpreter& interpreter, const Step& step) const {
    for (const lua::Warning& warning : interpreter.sandbox().new_warnings()) {
      if (warning.may_differ_from_lua()) refuse_if_it_differs(step.scores());
      warnings.add(fmt::format("line {} of the game {}", warning.line, warning.text()));
    }
  }

  void refuse_if_it_differs(const Scores& scores) const {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(is_compared_, true)) refusal_ = proof_of_a_difference(game_, *this, scores);
    is_refused_ = refusal_.has_value();
    if (refusal_) throw InputError(*refusal_);
  }

  LuaGame game_;
  mutable Interpreters players_;
  mutable Interpreters viewers_;  // a state is often wanted as a value in the middle of a step

  mutable std::mutex mutex_;
  mutable bool is_compared_ = false;
  mutable std::optional<InputError> refusal_;
  mutable std::atomic<bool> is_refused_ = false;
};

}  // namespace

std::shared_ptr<const Rulebook> lua_rulebook(const lua::Source& source, const Value& rules,
                                             int seats) {
  LuaGame game{source, {.functions = game_functions()}};
  game.globals.pinned.set("rules", rules);
  game.globals.pinned.set("seats", seats);
  return std::make_shared<LuaRulebook>(std::move(game));
}

}  // namespace alea

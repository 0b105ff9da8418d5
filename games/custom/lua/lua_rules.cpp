#include "games/custom/lua/lua_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>

#include "games/custom/lua/lua_calls.hpp"
#include "games/custom/lua/lua_interpreter.hpp"
#include "games/custom/lua/machine_calls.hpp"
#include "games/custom/lua/machine_stepper.hpp"
#include "games/custom/replay.hpp"
#include "games/custom/sample.hpp"
#include "script/source.hpp"
#include "script/vm/packed_format.hpp"

namespace alea {
namespace {

// A model for use on one thread.
class SingleInterpreterModel final : public GameModel {
 public:
  SingleInterpreterModel(const LuaGame& game, SandboxKind kind, const GameModel& main)
      : game_(game), main_(main), interpreter_(game, kind) {}

  void play(Step& step) const override {
    try {
      interpreter_.play(step);
    } catch (const InputError&) {
      note_warning();
      throw;
    }
    note_warning();
  }

  Value value_of(std::string_view state) const override { return main_.value_of(state); }
  bool is_sandboxed() const override { return true; }

  std::unique_ptr<GameModel> unbroken() const override {
    return std::make_unique<SingleInterpreterModel>(game_, SandboxKind::unbroken, main_);
  }

  // The latest sign that an unbroken interpreter might do something else.
  const std::optional<lua::Warning>& last_warning() const { return last_warning_; }

 private:
  void note_warning() const {
    for (const lua::Warning& warning : interpreter_.sandbox().warnings()) {
      if (warning.may_differ_from_lua()) last_warning_ = warning;
    }
  }

  const LuaGame& game_;
  const GameModel& main_;
  mutable LuaInterpreter interpreter_;
  mutable std::optional<lua::Warning> last_warning_;
};

// A global that reads nil, or the length of a list with holes, is harmless in many scripts. So the
// game is refused only if some way of playing it comes out differently in an unbroken interpreter.
std::optional<InputError> find_difference(const LuaGame& game, const GameModel& main,
                                          const Scores& scores) {
  constexpr std::uint64_t kMostGames = 200;
  std::int64_t steps_left = 10'000;
  const SingleInterpreterModel packed(game, SandboxKind::pure, main);
  for (std::uint64_t number = 0; number < kMostGames && steps_left > 0; ++number) {
    SampleActions actions({}, number, number % 2 == 0 ? Faces::fair : Faces::often_extreme);
    const auto difference = replay_unbroken(packed, scores, actions, steps_left);
    const auto& warning = packed.last_warning();
    if (!difference || !warning) continue;
    return step_error(
        game,
        lua::Fault(fmt::format("the game does not go as it would in Lua, because this line {}",
                               warning->text()),
                   warning->line),
        {});
  }
  return std::nullopt;
}

// Its lines are not the user's, so it gives no warnings, and its errors are not to be shown.
class SpreadOutModel final : public GameModel {
 public:
  SpreadOutModel(const LuaGame& game, const GameModel& main)
      : game_{lua::Source(game.source.spread_out()), game.globals}, main_(main) {}

  void play(Step& step) const override { interpreter().play(step); }
  Value value_of(std::string_view state) const override { return main_.value_of(state); }
  bool is_sandboxed() const override { return true; }
  std::optional<std::string> fingerprint() const override { return interpreter().fingerprint(); }

 private:
  LuaInterpreter& interpreter() const { return local(interpreters_, game_); }

  LuaGame game_;
  const GameModel& main_;
  mutable Interpreters interpreters_;
};

class LuaModel final : public GameModel {
 public:
  explicit LuaModel(LuaGame game) : game_(std::move(game)) {}

  std::unique_ptr<Stepper> stepper(bool keeps_path) const override {
    std::call_once(is_translated_, [&] {
      if (game_.packing != lua::Packing::state) return;
      auto script = lua::TieredScript::of(local(players_, game_).sandbox(), game_.source,
                                          "the game", game_natives());
      if (script) on_machine_.emplace(std::move(script), game_.globals.names);
    });
    return on_machine_ && !is_refused_ ? on_machine_->stepper(*this, keeps_path)
                                       : GameModel::stepper(keeps_path);
  }

  void play(Step& step) const override {
    if (is_refused_) refuse_if_it_differs(step.scores());
    LuaInterpreter& interpreter = local(players_, game_);
    interpreter.play(step);
    report_warnings(interpreter, step);
  }

  Value value_of(std::string_view state) const override {
    return local(viewers_, game_).value_of(state);
  }
  bool is_sandboxed() const override { return true; }

  bool has_secrets() const override { return local(viewers_, game_).has_secrets(); }
  Value view_of(std::string_view state, int seat) const override {
    LuaInterpreter& viewer = local(viewers_, game_);
    Value view = viewer.view_of(state, seat);
    for (const lua::Warning& warning : viewer.sandbox().new_warnings()) warn(warning);
    return view;
  }

  LuaPosition position_at(std::string_view state) const override {
    return local(viewers_, game_).position_at(state);
  }
  LuaPosition position_in(const Step& step) const override {
    return local(players_, game_).position_in(step);
  }

  std::unique_ptr<GameModel> unbroken() const override {
    return std::make_unique<SingleInterpreterModel>(game_, SandboxKind::unbroken, *this);
  }

  std::shared_ptr<const GameModel> with_legacy_states() const override {
    return std::make_shared<LuaModel>(LuaGame{game_.source, game_.globals, lua::Packing::legacy});
  }

  const GameModel* with_fingerprints() const override {
    if (game_.packing != lua::Packing::state) return nullptr;
    std::call_once(is_spread_out_,
                   [&] { spread_out_ = std::make_unique<SpreadOutModel>(game_, *this); });
    return spread_out_.get();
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
  class Paused final : public PausedStep {
   public:
    explicit Paused(const LuaModel& rules)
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
    const LuaModel& rules_;
    LuaInterpreter interpreter_;
    StepProgress progress_;
  };

  void report_warnings(LuaInterpreter& interpreter, const Step& step) const {
    for (const lua::Warning& warning : interpreter.sandbox().new_warnings()) {
      if (warning.may_differ_from_lua()) refuse_if_it_differs(step.scores());
      warn(warning);
    }
  }

  void warn(const lua::Warning& warning) const {
    warnings.add(fmt::format("line {} of the game {}", warning.line, warning.text()));
  }

  void refuse_if_it_differs(const Scores& scores) const {
    const std::scoped_lock lock(mutex_);
    if (!std::exchange(is_compared_, true)) refusal_ = find_difference(game_, *this, scores);
    is_refused_ = refusal_.has_value();
    if (refusal_) throw InputError(*refusal_);
  }

  LuaGame game_;
  mutable Interpreters players_;
  mutable Interpreters viewers_;  // a state is often wanted as a value in the middle of a step

  mutable std::once_flag is_translated_;
  mutable std::optional<MachineGame> on_machine_;

  mutable std::once_flag is_spread_out_;
  mutable std::unique_ptr<SpreadOutModel> spread_out_;

  mutable std::mutex mutex_;
  mutable bool is_compared_ = false;
  mutable std::optional<InputError> refusal_;
  mutable std::atomic<bool> is_refused_ = false;
};

// The fields and strings that a state is likely to hold. Packing any other only takes more bytes.
Names likely_names(const lua::Source& source) {
  const std::vector<lua::Token> tokens = source.tokens();
  Names names;
  for (std::size_t i = 1;
       i < tokens.size() && names.size() <= std::numeric_limits<packed::NameNumber>::max(); ++i) {
    const bool is_a_field = tokens[i].kind == lua::Token::Kind::word && tokens[i - 1].is(".");
    if ((is_a_field || tokens[i].kind == lua::Token::Kind::text) &&
        std::ranges::count(names, tokens[i].text) == 0)
      names.emplace_back(tokens[i].text);
  }
  return names;
}

}  // namespace

std::shared_ptr<const GameModel> lua_model(const lua::Source& source, const Value& rules,
                                           int seats) {
  LuaGame game{source, {.functions = game_functions(source), .names = likely_names(source)}};
  game.globals.pinned.set("rules", rules);
  game.globals.pinned.set("seats", seats);
  return std::make_shared<LuaModel>(std::move(game));
}

}  // namespace alea

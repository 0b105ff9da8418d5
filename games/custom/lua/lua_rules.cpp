#include "games/custom/lua/lua_rules.hpp"

#include <fmt/format.h>
#include <lua.hpp>
#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>

#include "games/custom/fields.hpp"
#include "games/custom/lua/lua_calls.hpp"
#include "games/custom/lua/machine_calls.hpp"
#include "games/custom/lua/machine_stepper.hpp"
#include "games/custom/replay.hpp"
#include "games/custom/sample.hpp"
#include "script/packed.hpp"
#include "script/source.hpp"
#include "script/values.hpp"
#include "script/vm/packed_format.hpp"

namespace alea {
namespace {

using SandboxKind = lua::Sandbox::Kind;

struct LuaGame {
  lua::Source source;
  lua::Globals globals;
  lua::Packing packing = lua::Packing::state;
};

lua::Sandbox loaded(const LuaGame& game, SandboxKind kind) {
  try {
    return {game.source.text(), game.globals, kind};
  } catch (const lua::Fault& fault) {
    throw game.source.error("the game", fault);
  }
}

const char* function_for(const Step& step) { return step.from().empty() ? "start" : "step"; }

// "the game, line 3, in the step from n=2: ..."
InputError step_error(const LuaGame& game, const lua::Fault& fault, const Value& from) {
  const std::string state = to_string(flattened(from));
  std::string why = fault.what();
  if (why.find("nil value (global '") != std::string::npos &&
      why.find("to call") == std::string::npos)
    why += "; a global does not last from one step to the next, so keep what must last in s";
  return game.source.error("the game", lua::Fault(why, fault.line),
                           state.empty() ? "" : ", in the step from " + state);
}

// One sandbox with a Lua game loaded, for one thread at a time. A fault in the script is thrown as
// an InputError.
class LuaInterpreter {
 public:
  LuaInterpreter(const LuaGame& game, SandboxKind kind)
      : game_(game), is_unbroken_(kind == SandboxKind::unbroken), sandbox_(loaded(game, kind)) {}

  void play(Step& step) {
    LuaStep playing{step, is_unbroken_};
    try {
      sandbox_.run([this, &playing](lua_State* lua) {
        push_call(lua, playing);
        sandbox_.call(1);
        take_state(lua, playing);
      });
    } catch (const lua::Fault& fault) {
      if (playing.thrown) std::rethrow_exception(playing.thrown);
      throw step_error(game_, fault, is_unbroken_ ? Value() : value_of(step.from()));
    }
  }

  // For a rewindable sandbox. pause() plays up to the choice that follows `moves` moves, and
  // resume() plays the rest. Both return false on any failure.
  bool pause(Step& step, std::size_t moves) {
    LuaStep playing{.step = step, .pause_at = moves};
    int status = LUA_ERRRUN;
    sandbox_.try_to_run([&](lua_State* lua) {
      push_call(lua, playing);
      paused_ = sandbox_.coroutine_for_call(1);
      int results = 0;
      status = lua_resume(paused_, lua, 2, &results);
    });
    if (status == LUA_YIELD) sandbox_.save();
    return status == LUA_YIELD;
  }

  bool resume(Step& step) {
    LuaStep playing{step};
    sandbox_.rewind();
    return sandbox_.try_to_run([&](lua_State* lua) {
      begin_step(lua, playing);
      int results = 0;
      if (lua_resume(paused_, lua, 0, &results) != LUA_OK) throw lua::Fault("the step failed");
      lua_xmove(paused_, lua, 1);
      take_state(lua, playing);
    });
  }

  // Must not be called while this interpreter is playing a step.
  Value value_of(std::string_view state) {
    Value value;
    if (state.empty()) return value;
    sandbox_.run([&](lua_State* lua) {
      lua::push_as_seen(lua, state);
      value = lua::top_for_display(lua);
    });
    return value;
  }

  lua::Sandbox& sandbox() { return sandbox_; }

 private:
  // Pushes the function and its one argument.
  void push_call(lua_State* lua, LuaStep& playing) {
    begin_step(lua, playing);
    if (!is_unbroken_) {
      lua::push_packed(lua, playing.step.from());
      set_present_state(lua);
    }
    sandbox_.push_global(function_for(playing.step));
    push_present_state(lua);
  }

  // What the function returned is on top of the stack.
  void take_state(lua_State* lua, LuaStep& playing) {
    Step& step = playing.step;
    if (step.over()) return;
    if (lua_isnil(lua, -1)) push_present_state(lua);
    try {
      if (!lua_istable(lua, -1)) {
        throw lua::Fault(step.from().empty()
                             ? "start() must return the state, as a table: return { score = 0 }"
                             : "step(s) must return nothing, or the next state as a table; to end "
                               "the game, call win(seat), lose(seat) or finish()");
      }
      is_unbroken_ ? set_present_state(lua) : lua::pack(lua, game_.packing, step.state);
    } catch (lua::Fault& fault) {
      // With no line, the sandbox would play the step again to find one.
      lua_Debug function{};
      luaL_checkstack(lua, 3, nullptr);
      sandbox_.push_global(function_for(step));
      lua_getinfo(lua, ">S", &function);
      fault.line = function.linedefined;
      throw;
    }
  }

  const LuaGame& game_;
  bool is_unbroken_;
  lua::Sandbox sandbox_;
  lua_State* paused_ = nullptr;
};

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

class LuaModel final : public GameModel {
 public:
  explicit LuaModel(LuaGame game) : game_(std::move(game)) {}

  std::unique_ptr<Stepper> stepper(bool keeps_path) const override {
    std::call_once(is_translated_, [&] {
      if (game_.packing != lua::Packing::state) return;
      auto script = lua::TieredScript::of(local(players_).sandbox(), game_.source, "the game",
                                          game_natives());
      if (script) on_machine_.emplace(std::move(script), game_.globals.names);
    });
    return on_machine_ && !is_refused_ ? on_machine_->stepper(*this, keeps_path)
                                       : GameModel::stepper(keeps_path);
  }

  void play(Step& step) const override {
    if (is_refused_) refuse_if_it_differs(step.scores());
    LuaInterpreter& interpreter = local(players_);
    interpreter.play(step);
    report_warnings(interpreter, step);
  }

  Value value_of(std::string_view state) const override { return local(viewers_).value_of(state); }
  bool is_sandboxed() const override { return true; }

  std::unique_ptr<GameModel> unbroken() const override {
    return std::make_unique<SingleInterpreterModel>(game_, SandboxKind::unbroken, *this);
  }

  std::shared_ptr<const GameModel> with_legacy_states() const override {
    return std::make_shared<LuaModel>(LuaGame{game_.source, game_.globals, lua::Packing::legacy});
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
    if (!std::exchange(is_compared_, true)) refusal_ = find_difference(game_, *this, scores);
    is_refused_ = refusal_.has_value();
    if (refusal_) throw InputError(*refusal_);
  }

  LuaGame game_;
  mutable Interpreters players_;
  mutable Interpreters viewers_;  // a state is often wanted as a value in the middle of a step

  mutable std::once_flag is_translated_;
  mutable std::optional<MachineGame> on_machine_;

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

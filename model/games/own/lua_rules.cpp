#include "alea/model/games/own/lua_rules.hpp"

#include <fmt/format.h>
#include <lua.hpp>
#include <tbb/enumerable_thread_specific.h>

#include <array>
#include <exception>

#include "alea/model/games/own/fields.hpp"
#include "alea/model/lua/budget.hpp"
#include "alea/model/lua/packed.hpp"
#include "alea/model/lua/values.hpp"

namespace alea {
namespace {

constexpr char kPresentState = 0;  // its address is a key in Lua's registry

// What the game's functions work on while a step is played.
struct Playing {
  Step& step;
  std::exception_ptr thrown;  // by the umpire
};

Playing*& playing_in(lua_State* lua) { return *static_cast<Playing**>(lua_getextraspace(lua)); }

// Lua would swallow a C++ exception, so each becomes an error that no pcall catches.
template <int (*work)(lua_State*, Step&)>
int guarded(lua_State* lua) {
  std::string why = "dice are rolled and metrics recorded only inside start() and step(s)";
  try {
    if (playing_in(lua) != nullptr) return work(lua, playing_in(lua)->step);
  } catch (const Misuse& misuse) {
    why = misuse.what();
  } catch (const lua::Fault& fault) {
    why = fault.what();
  } catch (const std::exception&) {
    playing_in(lua)->thrown = std::current_exception();
  }
  return lua::Budget::of(lua).stop(lua, lua::Fault(why));
}

[[noreturn]] void refuse_argument(lua_State* lua, int place, const char* usage) {
  const std::string found = lua_type(lua, place) == LUA_TNUMBER
                                ? fmt::format("{}", lua_tonumber(lua, place))
                                : luaL_typename(lua, place);
  throw Misuse(fmt::format("argument {} is {}; write the call as {}", place,
                           lua_isnone(lua, place) ? "missing" : found, usage));
}

std::int64_t whole_at(lua_State* lua, int place, const char* usage) {
  int is_whole = 0;
  const lua_Integer whole = lua_tointegerx(lua, place, &is_whole);
  if (is_whole == 0) refuse_argument(lua, place, usage);
  return whole;
}

std::optional<std::int64_t> seat_at(lua_State* lua, int place, const char* usage) {
  return lua_isnone(lua, place) ? std::nullopt : std::optional(whole_at(lua, place, usage));
}

// The argument is a list, with no other keys and no holes: those would silently be left out.
Items items_at(lua_State* lua, int place) {
  lua_pushvalue(lua, place);
  lua::see_through(lua);
  const bool is_a_list = lua::top_is_a_list(lua);
  lua_replace(lua, place);
  if (!is_a_list) {
    throw Misuse(
        fmt::format("argument {} must be a plain list, as table.insert makes; to weight a "
                    "face, repeat it",
                    place));
  }
  const auto value = [lua, place](int position) {
    lua_rawgeti(lua, place, position + 1);
    Value item = lua::top_value(lua).value_or(Value());
    lua_pop(lua, 1);
    return item;
  };
  const auto same = [lua, place](int a, int b) {
    lua_rawgeti(lua, place, a + 1);
    lua_rawgeti(lua, place, b + 1);
    const bool equal = lua_rawequal(lua, -1, -2) != 0;
    lua_pop(lua, 2);
    return equal;
  };
  return {static_cast<std::int64_t>(lua_rawlen(lua, place)), value, same};
}

Items faces_at(lua_State* lua, int place, const char* usage) {
  return lua_istable(lua, place) ? items_at(lua, place) : Items{whole_at(lua, place, usage)};
}

void push_face(lua_State* lua, int place, int face) {
  if (lua_istable(lua, place)) {
    lua_rawgeti(lua, place, face);
  } else {
    lua_pushinteger(lua, face);
  }
}

int call_roll(lua_State* lua, Step& step) {
  if (lua_gettop(lua) > 1) throw Misuse("roll() rolls one die; for several, use roll_dice(2, 6)");
  push_face(lua, 1, step.roll(faces_at(lua, 1, R"(roll(6) or roll({ "hit", "miss", "miss" }))")));
  return 1;
}

int call_roll_dice(lua_State* lua, Step& step) {
  constexpr const char* kUsage = "roll_dice(count, sides)";
  const std::int64_t count = whole_at(lua, 1, kUsage);
  const Hand hand = step.roll_dice(count, faces_at(lua, 2, kUsage));
  lua_createtable(lua, hand.size(), 0);
  for (int i = 0; i < hand.size(); ++i) {
    push_face(lua, 2, hand[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

int call_choose(lua_State* lua, Step& step) {
  constexpr const char* kUsage = R"(choose(seat, { "roll", "hold" }))";
  const std::int64_t seat = whole_at(lua, 1, kUsage);
  if (!lua_istable(lua, 2)) refuse_argument(lua, 2, kUsage);
  const auto state_now = [lua] {
    std::string state;
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &kPresentState) != LUA_TNIL) lua::pack_top(lua, state);
    return state;
  };
  lua_rawgeti(lua, 2, step.choose(seat, items_at(lua, 2), state_now) + 1);
  return 1;
}

int call_record(lua_State* lua, Step& step) {
  constexpr const char* kUsage =
      R"(record("turns"), record("points", 5) or record("points", 5, seat))";
  if (lua_type(lua, 1) != LUA_TSTRING) refuse_argument(lua, 1, kUsage);
  if (!lua_isnone(lua, 2) && lua_type(lua, 2) != LUA_TNUMBER) refuse_argument(lua, 2, kUsage);
  step.record(lua_tostring(lua, 1), luaL_optnumber(lua, 2, 1), seat_at(lua, 3, kUsage));
  return 0;
}

int call_win(lua_State* lua, Step& step) {
  step.win(seat_at(lua, 1, "win(seat)"));
  return 0;
}

int call_lose(lua_State* lua, Step& step) {
  step.lose(seat_at(lua, 1, "lose(seat)"));
  return 0;
}

int call_finish(lua_State* lua, Step& step) {
  if (lua_gettop(lua) > 0) throw Misuse("finish() takes nothing; use win(seat) or record() first");
  step.finish();
  return 0;
}

class LuaRulebook final : public Rulebook {
 public:
  LuaRulebook(lua::Source source, const Value& rules, int seats)
      : source_(std::move(source)), globals_{.functions = game_functions()} {
    globals_.pinned.set("rules", rules);
    globals_.pinned.set("seats", seats);
  }

  void play(Step& step) const override {
    Playing playing{step};
    try {
      std::optional<lua::Sandbox>& own = sandboxes_.local();
      lua::Sandbox& sandbox = own ? *own : own.emplace(source_.text(), globals_);
      sandbox.run([&sandbox, &playing](lua_State* lua) { play_in(sandbox, lua, playing); });
    } catch (const lua::Fault& fault) {
      if (playing.thrown) std::rethrow_exception(playing.thrown);
      const std::string from = to_string(flattened(value_of(step.from())));
      std::string why = fault.what();
      if (why.find("nil value (global '") != std::string::npos &&
          why.find("to call") == std::string::npos)
        why += "; a global does not last from one step to the next, so keep what must last in s";
      throw source_.error("the game", lua::Fault(why, fault.line),
                          from.empty() ? "" : ", in the step from " + from);
    }
  }

  Value value_of(std::string_view state) const override { return lua::unpacked(state); }
  bool is_sandboxed() const override { return true; }

 private:
  static void play_in(lua::Sandbox& sandbox, lua_State* lua, Playing& playing) {
    Step& step = playing.step;
    const bool starts = step.from().empty();
    playing_in(lua) = &playing;
    starts ? lua_pushnil(lua) : lua::push_packed(lua, step.from());
    lua_pushvalue(lua, 1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &kPresentState);
    sandbox.push_global(starts ? "start" : "step");
    lua_pushvalue(lua, 1);
    sandbox.call(1);
    if (step.over()) return;

    if (lua_isnil(lua, -1)) lua_pop(lua, 1);
    try {
      if (!lua_istable(lua, -1)) {
        throw lua::Fault(starts
                             ? "start() must return the state, as a table: return { score = 0 }"
                             : "step(s) must return nothing, or the next state as a table; to end "
                               "the game, call win(seat), lose(seat) or finish()");
      }
      lua::pack_top(lua, step.state);
    } catch (lua::Fault& fault) {
      // With no line, the sandbox would play the step again to find one.
      lua_Debug function{};
      sandbox.push_global(starts ? "start" : "step");
      lua_getinfo(lua, ">S", &function);
      fault.line = function.linedefined;
      throw;
    }
  }

  lua::Source source_;
  lua::Globals globals_;
  mutable tbb::enumerable_thread_specific<std::optional<lua::Sandbox>> sandboxes_;
};

}  // namespace

std::span<const lua::HostFunction> game_functions() {
  static constexpr std::array<lua::HostFunction, 7> kFunctions = {{
      {"roll", guarded<call_roll>},
      {"roll_dice", guarded<call_roll_dice>},
      {"choose", guarded<call_choose>},
      {"record", guarded<call_record>},
      {"win", guarded<call_win>},
      {"lose", guarded<call_lose>},
      {"finish", guarded<call_finish>},
  }};
  return kFunctions;
}

std::shared_ptr<const Rulebook> lua_rulebook(const lua::Source& source, const Value& rules,
                                             int seats) {
  return std::make_shared<LuaRulebook>(source, rules, seats);
}

}  // namespace alea

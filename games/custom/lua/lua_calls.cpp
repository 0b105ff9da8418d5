#include "games/custom/lua/lua_calls.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <array>

#include "script/chance_arguments.hpp"
#include "script/host_state.hpp"
#include "script/packed.hpp"
#include "script/tables.hpp"
#include "script/values.hpp"

namespace alea {
namespace {

// Their addresses are keys in Lua's registry.
constexpr char kPresentState = 0;
constexpr char kTablesTaken = 0;  // the faces and options of this step that are tables, by move

LuaStep* playing_in(lua_State* lua) { return static_cast<LuaStep*>(lua::HostState::of(lua).host); }

// Lua would swallow a C++ exception, so each becomes an error that no pcall catches.
template <int (*work)(lua_State*, LuaStep&)>
int guarded(lua_State* lua) {
  std::string why = "a game rolls, chooses, records and ends only inside start() and step(s)";
  try {
    if (playing_in(lua) != nullptr) return work(lua, *playing_in(lua));
  } catch (const RuleError& misuse) {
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
  throw RuleError(fmt::format("argument {} is {}; write the call as {}", place,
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

// Pushes the entries of an argument. It is a list, with no other keys and no holes: those would
// silently be left out.
int push_list(lua_State* lua, int place) {
  lua_pushvalue(lua, place);
  lua::unwrap_proxy(lua);
  if (lua::top_is_a_list(lua)) return lua_gettop(lua);
  throw RuleError(fmt::format(
      "argument {} must be a plain list, as table.insert makes; only roll() takes weights", place));
}

// A list on the stack, as a die's faces or as options.
template <class Base>
class Listed : public Base {
 public:
  Listed(lua_State* lua, int list)
      : Base(static_cast<std::int64_t>(lua_rawlen(lua, list))), lua_(lua), list_(list) {}

  Value value(int position) const override {
    lua_rawgeti(lua_, list_, position + 1);
    Value item = lua::top_for_display(lua_);
    lua_pop(lua_, 1);
    return item;
  }

  bool may_repeat() const override { return true; }

  bool same(int a, int b) const override {
    lua_rawgeti(lua_, list_, a + 1);
    lua_rawgeti(lua_, list_, b + 1);
    const bool equal = lua::are_identical(lua_, -1, -2);
    lua_pop(lua_, 2);
    return equal;
  }

 private:
  lua_State* lua_;
  int list_;
};

// Pushes an item, and remembers it if it is a table, so that strategies see the same table.
void push_taken(lua_State* lua, int list, int position, std::size_t move) {
  if (lua_rawgeti(lua, list, position + 1) != LUA_TTABLE || move >= kMostMovesKept) return;
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, &kTablesTaken) == LUA_TNIL) {
    lua_pop(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &kTablesTaken);
  }
  lua_pushvalue(lua, -2);
  lua_rawseti(lua, -2, static_cast<lua_Integer>(move) + 1);
  lua_pop(lua, 1);
}

// The argument that gives a die: its number of sides, or a list of its faces.
class DieArgument {
 public:
  DieArgument(lua_State* lua, int place, const char* usage)
      : lua_(lua),
        list_(lua_istable(lua, place) ? push_list(lua, place) : 0),
        numbers_(list_ != 0 ? 0 : whole_at(lua, place, usage)) {
    if (list_ != 0) listed_.emplace(lua, list_);
  }

  const Items& faces() const { return listed_ ? *listed_ : numbers_; }

  void push_face(int face, std::size_t move) const {
    list_ != 0 ? push_taken(lua_, list_, face - 1, move) : lua_pushinteger(lua_, face);
  }

 private:
  lua_State* lua_;
  int list_;
  Items numbers_;
  std::optional<Listed<Items>> listed_;
};

std::size_t moves_made(const LuaStep& playing) { return playing.step.progress().moves.size(); }

int call_roll(lua_State* lua, LuaStep& playing) {
  if (lua_gettop(lua) > 1)
    throw RuleError("roll() rolls one die; for several, use roll_dice(2, 6)");
  const std::size_t move = moves_made(playing);
  if (lua::is_notation(lua, 1)) {
    lua_pushinteger(lua, playing.step.roll(lua::roll_in(lua, 1)));
  } else if (lua::has_weights(lua, 1)) {
    std::vector<double> weights;
    lua::push_keys(lua, 1, lua::kWeightsUsage, weights);
    push_taken(lua, 2,
               playing.step.pick(lua::weights_of_table(weights), Listed<Items>(lua, 2), "roll"),
               move);
  } else {
    const DieArgument die(lua, 1, R"(roll(6), roll("2d6+1") or roll({ "hit", "miss", "miss" }))");
    die.push_face(playing.step.roll(die.faces()), move);
  }
  return 1;
}

int call_chance(lua_State* lua, LuaStep& playing) {
  lua_pushboolean(lua, int{playing.step.chance(lua::chance_in(lua))});
  return 1;
}

// Adds to the number under the key that is on top of the stack.
void add_to_count(lua_State* lua, int table, lua_Integer amount) {
  lua_pushvalue(lua, -1);
  lua_pushvalue(lua, -1);
  lua_gettable(lua, table);
  lua_pushinteger(lua, amount);
  lua_arith(lua, LUA_OPADD);
  lua_settable(lua, table);
}

int call_draw(lua_State* lua, LuaStep& playing) {
  constexpr const char* kUsage =
      "draw(s.deck) or draw(s.deck, 7), with a deck such as { land = 24, spell = 36 }";
  if (!lua_istable(lua, 1)) refuse_argument(lua, 1, kUsage);
  if (lua_gettop(lua) > 2) refuse_argument(lua, 3, kUsage);
  const bool gives_a_hand = lua_gettop(lua) == 2;
  const std::int64_t count = gives_a_hand ? whole_at(lua, 2, kUsage) : 1;
  std::vector<double> deck;
  lua::push_keys(lua, 1,
                 "a deck says how many it has of each card, as in { land = 24, spell = 36 }; to "
                 "draw from a list of cards, use table.remove(cards, roll(#cards))",
                 deck);
  lua::check_deck(deck, count);
  const int keys = lua_gettop(lua);
  std::size_t move = moves_made(playing);
  const std::span<const int> cards = playing.step.draw(deck, count, Listed<Items>(lua, keys));

  lua_newtable(lua);
  for (int key = 1; gives_a_hand && key <= std::ssize(deck); ++key) {
    lua_rawgeti(lua, keys, key);
    lua_pushinteger(lua, 0);
    lua_rawset(lua, keys + 1);
  }
  for (const int card : cards) {
    push_taken(lua, keys, card, move++);
    add_to_count(lua, 1, -1);
    if (!gives_a_hand) break;
    add_to_count(lua, keys + 1, 1);
    lua_pop(lua, 1);
  }
  return 1;
}

int call_roll_dice(lua_State* lua, LuaStep& playing) {
  constexpr const char* kUsage = "roll_dice(count, sides)";
  const std::int64_t count = whole_at(lua, 1, kUsage);
  const DieArgument die(lua, 2, kUsage);
  const std::size_t first = moves_made(playing);
  const std::span<const int> hand = playing.step.roll_dice(count, die.faces());
  lua_createtable(lua, static_cast<int>(hand.size()), 0);
  for (int i = 0; i < std::ssize(hand); ++i) {
    die.push_face(hand[i], first + i);
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

// They are packed together, so that a table which is in several of them stays one table.
std::string packed_arguments(lua_State* lua, int options, const Step& step) {
  constexpr int kArguments = 4;
  lua_createtable(lua, kArguments, 0);
  const int list = lua_gettop(lua);
  step.from().empty() ? lua_newtable(lua) : push_present_state(lua);
  lua_pushvalue(lua, options);
  push_moves(lua, step.events());
  for (int i = kArguments; i > 0; --i) lua_rawseti(lua, list, i);
  std::string bytes;
  lua::pack(lua, lua::Packing::copy, bytes);
  return bytes;
}

class SandboxOptions final : public Listed<Options> {
 public:
  SandboxOptions(lua_State* lua, int list, const LuaStep& playing)
      : Listed(lua, list), state_(lua), playing_(playing) {
    has_secrets = playing.has_secrets;
  }

  std::string state() const override {
    std::string bytes;
    if (playing_.step.from().empty()) return bytes;
    push_present_state(state_);
    lua::pack(state_, playing_.is_unbroken ? lua::Packing::copy : lua::Packing::state, bytes);
    return bytes;
  }

  std::string arguments() const override { return packed_arguments(state_, 2, playing_.step); }

 private:
  lua_State* state_;
  const LuaStep& playing_;
};

// The stack has choose()'s arguments, and on top the options' entries.
int ask_for_a_choice(lua_State* lua, LuaStep& playing) {
  const int list = lua_gettop(lua);
  const std::size_t move = moves_made(playing);
  const int taken = playing.step.choose(lua_tointeger(lua, 1), SandboxOptions(lua, list, playing));
  push_taken(lua, list, taken, move);
  return 1;
}

int call_choose(lua_State* lua, LuaStep& playing) {
  constexpr const char* kUsage = R"(choose(seat, { "roll", "hold" }))";
  whole_at(lua, 1, kUsage);
  if (!lua_istable(lua, 2)) refuse_argument(lua, 2, kUsage);
  const int list = push_list(lua, 2);
  const bool pauses = playing.pause_at == moves_made(playing) && lua_rawlen(lua, list) > 1 &&
                      lua_isyieldable(lua) != 0;
  if (!pauses) return ask_for_a_choice(lua, playing);
  return lua_yieldk(lua, 0, 0, [](lua_State* resumed, int /*status*/, lua_KContext /*host*/) {
    return guarded<ask_for_a_choice>(resumed);
  });
}

int call_record(lua_State* lua, LuaStep& playing) {
  constexpr const char* kUsage =
      R"(record("turns"), record("points", 5) or record("points", 5, seat))";
  if (lua_type(lua, 1) != LUA_TSTRING) refuse_argument(lua, 1, kUsage);
  if (!lua_isnone(lua, 2) && lua_type(lua, 2) != LUA_TNUMBER) refuse_argument(lua, 2, kUsage);
  const auto seat = seat_at(lua, 3, kUsage);
  playing.step.record(playing.step.metric_named(lua_tostring(lua, 1)), luaL_optnumber(lua, 2, 1),
                      seat);
  return 0;
}

int call_track(lua_State* lua, LuaStep& playing) {
  constexpr const char* kUsage = R"(track("bank", s.bank) or track("bank", s.bank[seat], seat))";
  if (lua_type(lua, 1) != LUA_TSTRING) refuse_argument(lua, 1, kUsage);
  if (lua_type(lua, 2) != LUA_TNUMBER) refuse_argument(lua, 2, kUsage);
  const auto seat = seat_at(lua, 3, kUsage);
  playing.step.track(playing.step.metric_named(lua_tostring(lua, 1)), lua_tonumber(lua, 2), seat);
  return 0;
}

int call_win(lua_State* lua, LuaStep& playing) {
  playing.step.win(seat_at(lua, 1, "win(seat)"));
  return 0;
}

int call_lose(lua_State* lua, LuaStep& playing) {
  playing.step.lose(seat_at(lua, 1, "lose(seat)"));
  return 0;
}

int call_finish(lua_State* lua, LuaStep& playing) {
  if (lua_gettop(lua) > 0)
    throw RuleError("finish() takes nothing; use win(seat) or record() first");
  playing.step.finish();
  return 0;
}

}  // namespace

std::vector<lua::HostFunction> game_functions(const lua::Source& source) {
  std::vector<lua::HostFunction> functions = {
      {"roll", guarded<call_roll>},     {"roll_dice", guarded<call_roll_dice>},
      {"choose", guarded<call_choose>}, {"record", guarded<call_record>},
      {"win", guarded<call_win>},       {"lose", guarded<call_lose>},
      {"finish", guarded<call_finish>},
  };
  // Older games may use these names for variables, and count on their being nil at first.
  if (source.calls("track")) functions.push_back({"track", guarded<call_track>});
  if (source.needs("chance")) functions.push_back({"chance", guarded<call_chance>});
  if (source.needs("draw")) functions.push_back({"draw", guarded<call_draw>});
  return functions;
}

void begin_step(lua_State* lua, LuaStep& playing) { lua::HostState::of(lua).host = &playing; }

void push_moves(lua_State* lua, std::span<const Event> events) {
  const int rolled = lua_gettop(lua) + 1;
  lua_newtable(lua);
  lua_newtable(lua);
  lua_rawgetp(lua, LUA_REGISTRYINDEX, &kTablesTaken);
  lua_Integer move = 0;
  const auto append = [&](int list, const Value& value) {
    ++move;
    if (value.as<Value::List>() != nullptr || value.as<Value::Table>() != nullptr) {
      lua_rawgeti(lua, -1, move);
    } else {
      lua::push_value(lua, value);
    }
    lua_rawseti(lua, list, static_cast<lua_Integer>(lua_rawlen(lua, list)) + 1);
  };
  for (const auto& [kind, value, seat] : events) {
    if (kind == Event::Kind::die || kind == Event::Kind::choice) {
      append(kind == Event::Kind::choice ? rolled + 1 : rolled, value);
      continue;
    }
    for (const Value& face : std::get<Value::List>(value.data)) append(rolled, face);
  }
  lua_pop(lua, 1);
}

void set_present_state(lua_State* lua) { lua_rawsetp(lua, LUA_REGISTRYINDEX, &kPresentState); }
void push_present_state(lua_State* lua) { lua_rawgetp(lua, LUA_REGISTRYINDEX, &kPresentState); }

}  // namespace alea

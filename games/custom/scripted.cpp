#include "alea/model/games/own/scripted.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>

#include "alea/model/lua/packed.hpp"
#include "alea/model/lua/tables.hpp"
#include "alea/model/lua/values.hpp"
#include "alea/model/script.hpp"

namespace alea {
namespace {

constexpr int kChooseArguments = 5;  // s, options, seat, rolled and chosen

// An answer that is not itself one of the options may be written like one.
int read_option(const Script::Answer& answer, const Value::List& options) {
  Names texts;
  for (const Value& option : options) texts.push_back(to_string(option));
  if (answer) {
    const std::string given = to_string(*answer);
    const auto same = std::ranges::find(texts, given);
    if (same != texts.end()) return static_cast<int>(same - texts.begin());
    if (const auto alike = find_name(given, texts)) return static_cast<int>(*alike);
  }
  constexpr std::size_t kMostListed = 12;
  if (texts.size() > kMostListed) {
    texts.resize(kMostListed);
    texts.emplace_back("another of `options`");
  }
  std::string cure = "return " + join_last(texts, "or");
  std::ranges::replace(cure, '[', '{');  // as Lua writes a list
  std::ranges::replace(cure, ']', '}');
  refuse_answer(answer, cure);
}

// Leaves a copy of the options at the bottom of the stack, since the script may reorder its own.
int push_arguments(lua_State* lua, const Question& question, const OwnGame& game) {
  if (question.moves.size() >= kMostMovesKept) {
    throw lua::Fault(fmt::format(
        "the step has rolled or chosen {} times, which is more than a script is shown; make its "
        "steps shorter",
        with_commas(kMostMovesKept)));
  }
  if (question.arguments) {
    lua::push_packed(lua, question.arguments());
  } else {
    lua::push_value(lua,
                    Value::List{game.rulebook->value_of(question.state()), question.option_values(),
                                rolled_in(question.events), chosen_in(question.events)});
  }
  const int list = lua_gettop(lua);
  lua_rawgeti(lua, list, 1);
  lua_rawgeti(lua, list, 2);
  lua::push_copy(lua, list + 2);
  lua_insert(lua, 1);
  lua_pushinteger(lua, question.seat + 1);
  lua_rawgeti(lua, list + 1, 3);
  lua_rawgeti(lua, list + 1, 4);
  lua_remove(lua, list + 1);
  return kChooseArguments;
}

int option_on_top(lua_State* lua, const Question& question) {
  for (int option = 0; option < question.options.count; ++option) {
    lua_rawgeti(lua, 1, option + 1);
    const bool is_this = lua::are_identical(lua, -1, -2);
    lua_pop(lua, 1);
    if (is_this) return option;
  }
  return read_option(lua::top_value(lua), question.option_values());
}

}  // namespace

OwnChooser scripted_chooser(const Strategy& strategy, const OwnGame& game) {
  Value globals;
  globals.set("rules", game.rules);
  globals.set("seats", game.scores.seats());
  const Script script(strategy, {"choose"}, Script::Shown::if_it_could_be_read, globals);
  script.warn_of_misspelt({.what = "text in the game", .names = game.definition->texts});
  return [script, game](const Question& question) {
    return script.ask_on_the_stack(
        "choose", [&](lua_State* lua) { return push_arguments(lua, question, game); },
        [&] { return to_string(game.fields_of(question)); },
        [&](lua_State* lua) { return option_on_top(lua, question); });
  };
}

}  // namespace alea

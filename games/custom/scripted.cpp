#include "games/custom/scripted.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>
#include <array>

#include "script/packed.hpp"
#include "script/tables.hpp"
#include "script/tiers.hpp"
#include "script/values.hpp"
#include "script/vm_values.hpp"

namespace alea {
namespace {

constexpr int kChooseArguments = 5;  // s, options, seat, rolled and chosen

// For a game in C++, or one with secrets: s, options, rolled and chosen.
Value::List plain_arguments(const Question& question, const CustomGame& game) {
  if (game.has_secrets) {
    Value::List arguments = game.shown_at(question);
    arguments.insert(arguments.end(), 2, Value(Value::List()));
    return arguments;
  }
  return {game.model->value_of(question.options.state()), question.option_values(),
          rolled_in(question.so_far.events), chosen_in(question.so_far.events)};
}

// Leaves a copy of the options at the bottom of the stack, since the script may reorder its own.
int push_arguments(lua_State* lua, const Question& question, const CustomGame& game) {
  if (question.so_far.moves.size() >= kMostMovesKept && !game.has_secrets) {
    throw lua::Fault(fmt::format(
        "the step has rolled or chosen {} times, which is more than a script is shown; make its "
        "steps shorter",
        with_commas(kMostMovesKept)));
  }
  const std::string packed = game.has_secrets ? "" : question.options.arguments();
  packed.empty() ? lua::push_value(lua, plain_arguments(question, game))
                 : lua::push_packed(lua, packed);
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

int ask_in_the_sandbox(const Script& script, const Question& question, const CustomGame& game,
                       lua::Draws& draws) {
  return script.ask_on_the_stack(
      "choose", draws, [&](lua_State* lua) { return push_arguments(lua, question, game); },
      [&] { return game.situation_text(question); },
      [&](lua_State* lua) { return option_on_top(lua, question); });
}

// For a game in C++, which has no machine of its own. Its options are all strings.
std::optional<int> ask_on_own_machine(const Script& script, const Question& question,
                                      const CustomGame& game, lua::Draws& draws) {
  if (!script.tiered() || question.so_far.moves.size() >= kMostMovesKept) return std::nullopt;
  lua::Runner& runner = script.runner();
  vm::Machine& machine = runner.machine;
  vm::Instance& instance = runner.instance_of(script.tiered());
  if (instance.fuel_interpreted == 0) script.tiered()->compile_for(instance, 0);
  const Value::List plain = plain_arguments(question, game);
  const auto& options = std::get<Value::List>(plain[1].data);
  Value answer;
  const bool has_answered = runner.attempt([&] {
    machine.clear();
    machine.draws = draws.rewound();
    const auto value = [&](int i) { return lua::to_machine(machine, plain[i]); };
    const std::array arguments = {value(0), value(1), vm::integer(question.seat + 1), value(2),
                                  value(3)};
    lua::from_machine(machine, machine.run(instance, instance.global(machine, "choose"), arguments),
                      answer);
  });
  const auto* text = has_answered ? answer.as<std::string>() : nullptr;
  for (int i = 0; text != nullptr && i < std::ssize(options); ++i) {
    if (*text == std::get<std::string>(options[i].data)) return i;
  }
  return std::nullopt;
}

[[gnu::noinline]] int ask_elsewhere(const Script& script, const Question& question,
                                    const CustomGame& game, Rng& rng) {
  lua::Draws draws(rng);
  const auto taken =
      game.model->is_sandboxed() ? std::nullopt : ask_on_own_machine(script, question, game, draws);
  return taken ? *taken : ask_in_the_sandbox(script, question, game, draws);
}

}  // namespace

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
  std::string remedy = "return " + join_last(texts, "or");
  std::ranges::replace(remedy, '[', '{');  // as Lua writes a list
  std::ranges::replace(remedy, ']', '}');
  refuse_answer(answer, remedy);
}

CustomPolicy scripted_policy(const Strategy& strategy, const CustomGame& game) {
  Value globals;
  globals.set("rules", game.rules);
  globals.set("seats", game.scores.seats());
  const Script script(strategy, {"choose"}, Script::Shown::if_it_could_be_read, globals);
  script.warn_of_misspelt({.what = "text in the game", .names = game.definition->texts});
  const auto choose = [script, game](const Question& question, Rng& rng) {
    if (question.options.count == 1) return 0;
    const int taken = question.options.ask(script, question.seat, rng);
    return taken != Options::kNotAsked ? taken : ask_elsewhere(script, question, game, rng);
  };
  return {.kind = CustomPolicy::Kind::decided,
          .choose = choose,
          .is_a_script = true,
          .sees_moves = script.takes_more_than("choose", 3) && !game.has_secrets};
}

}  // namespace alea

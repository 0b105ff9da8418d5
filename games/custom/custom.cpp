#include "games/custom/custom.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>

#include "script/packed.hpp"
#include "script/script.hpp"
#include "script/tables.hpp"
#include "script/values.hpp"

namespace alea {
namespace {

constexpr const char* kOwnScript = R"(function choose(s, options)
  return options[#options]
end
)";

std::vector<StrategyKind> own_strategies(const CustomDefinition& definition) {
  std::vector<StrategyKind> kinds = {
      {"optimal",
       "plays for the first metric that has a better direction; with two seats, against the best "
       "play"},
      {"random", "takes each option with the same chance"},
      {"best_response", "plays for that metric against the strategy in the other seat"},
      script_kind("choose(s, options, seat, rolled, chosen) returns one of the options",
                  kOwnScript)};
  // The first is the default, and nothing is solved for three seats.
  if (definition.seats.usual > 2) {
    std::ranges::stable_partition(kinds, [](const StrategyKind& kind) {
      return kind.name == "random" || kind.name == "script";
    });
  }
  if (!definition.has_choices)
    kinds.insert(kinds.begin(),
                 {"chance", "nobody chooses in this game, so all strategies are alike"});
  for (const auto& own : definition.strategies) kinds.push_back({own.name, own.help});
  return kinds;
}

constexpr int kChooseArguments = 5;  // s, options, seat, rolled and chosen

// Matches by text an answer that is not identical to any option.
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

// Leaves a copy of the options at the bottom of the stack, since the script may reorder its own.
int push_arguments(lua_State* lua, const Question& question, const CustomGame& game) {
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
                    Value::List{game.model->value_of(question.state()), question.option_values(),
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

CustomChooser scripted_chooser(const Strategy& strategy, const CustomGame& game) {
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

}  // namespace

Declaration declaration_of(const CustomDefinition& definition) {
  return {.name = definition.name,
          .summary = definition.summary,
          .seats = definition.seats,
          .rules = definition.rules,
          .strategies = own_strategies(definition),
          .metrics = families_of(definition.metrics, definition.seats.most),
          .unchecked =
              "The simulator and the solver read the same rules here, so this checks the engine, "
              "and not that the rules are the ones you meant. `alea trace` shows what they do."};
}

CustomGame::CustomGame(std::shared_ptr<const CustomDefinition> written, const Setup& setup)
    : definition(std::move(written)),
      rules(setup.rules.values()),
      scores(definition->metrics, static_cast<int>(setup.players.size())),
      model(definition->model(rules, scores.seats())) {
  for (const std::string& warning : definition->warnings) model->warnings.add(warning);
}

std::optional<CustomPolicy> CustomGame::ready_policy(const Strategy& strategy) const {
  using Kind = CustomPolicy::Kind;
  if (strategy.kind == "script")
    return CustomPolicy{Kind::decided, scripted_chooser(strategy, *this)};
  for (const auto& own : definition->strategies) {
    if (own.name == strategy.kind) return CustomPolicy{Kind::decided, own.choose};
  }
  if (strategy.kind == "random" || !definition->has_choices) return CustomPolicy{Kind::random};
  return std::nullopt;
}

std::string CustomGame::state_text(std::string_view state) const {
  if (state.empty()) return "the start";
  const std::string text = to_string(flattened(model->value_of(state)));
  return text.empty() ? "the empty state" : text;
}

Fields CustomGame::fields_of(const Question& question) const {
  Fields fields = flattened(model->value_of(question.state()));
  for (const auto& [name, values] : {std::pair("chosen", chosen_in(question.events)),
                                     std::pair("rolled", rolled_in(question.events))}) {
    if (!values.empty()) fields.push_back({name, compact_text(values)});
  }
  return fields;
}

}  // namespace alea

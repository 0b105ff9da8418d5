#include "engine/study/config_keys.hpp"

#include <fmt/format.h>

#include "core/tally.hpp"
#include "games/games.hpp"

namespace alea {
namespace {

// Games with rules of these names are older than the keys, and keep working.
bool may_name_a_rule(const std::string& key) {
  return find_name(key, {"show", "given", "metrics", "tune", "budget"}).has_value();
}

// Refuses a rule at the top level, and a top-level key inside a table. Both are common, since TOML
// puts every key after a [table] line into that table.
void refuse_misplaced_keys(const Value& config, const Declaration& game) {
  Names top = names_of(config_keys());
  std::erase_if(top, [&](const std::string& key) {
    return find_name(key, names_of(game.rules)).has_value();
  });
  const auto refuse_top_keys_in = [&](const Value& table, const std::string& name) {
    if (table.as<Value::Table>() == nullptr) return;
    for (const Value& entry : table.entries()) {
      if (!find_name(entry.key, top)) continue;
      throw InputError(entry.key_place, fmt::format("{} does not belong in [{}]; move it above the "
                                                    "first [table] line",
                                                    in_quotes(entry.key), name));
    }
  };
  for (const Value& entry : config.entries()) {
    if (find_name(entry.key, names_of(game.rules)) && !may_name_a_rule(entry.key)) {
      throw InputError(entry.key_place, fmt::format("{0} is a rule; put it under a [rules] line, "
                                                    "or write it as rules.{1}",
                                                    in_quotes(entry.key), entry.key));
    }
    for (const StrategyKind& kind : game.strategies) {
      if (find_name(entry.key, names_of(config_keys())) ||
          !find_name(entry.key, names_of(kind.parameters)))
        continue;
      throw InputError(entry.key_place,
                       fmt::format("{0} is a setting of a strategy; put it in the strategy's "
                                   "table, or write it as strategies.{1}.{2}",
                                   in_quotes(entry.key), kind.name, entry.key));
    }
    if (same_name(entry.key, "rules")) refuse_top_keys_in(entry, "rules");
    if (!same_name(entry.key, "strategies") || entry.as<Value::Table>() == nullptr) continue;
    for (const Value& table : entry.entries()) refuse_top_keys_in(table, "strategies." + table.key);
  }
}

}  // namespace

const std::vector<Parameter>& config_keys() {
  static const std::vector<Parameter> keys = {
      {.name = "game", .type = Text{}, .help = "the game to play, or a Lua file", .required = true},
      {"games", Whole{1, kMostGames}, {}, "how many games to play; when absent, a million"},
      {"seed", Whole{0, kNoLimit}, {}, "fixes the dice; when absent, one is drawn and reported"},
      {.name = "players",
       .type = Text{},
       .help = "a strategy for each seat; a single one fills every seat",
       .list = ListSize{1, 100}},
      {"seats", Whole{1, 100}, {}, "the number of players"},
      {"metric", Text{}, {}, "the main metric (the headline), which is shown first"},
      {.name = "show",
       .type = Text{},
       .help = "more metrics to show; a number gets its spread, median and distribution",
       .list = ListSize{0, 200}},
      {"given", Text{}, {}, "counts only the games in which this Lua expression is true"},
      {"better",
       Nested{},
       {},
       "which way the headline is better, or { near = 0.5 }; \"even\" for the least gap between "
       "seats",
       {"higher", "lower", "even"}},
      {"precision",
       Real{1e-12, 1e15},
       {},
       "stops once the headline is known this well; `games` is then a cap"},
      {.name = "compare",
       .type = Text{},
       .help = "the strategies that `alea compare` ranks",
       .list = ListSize{2, 32}},
      {"seat", Whole{1, 100}, {}, "where those candidates sit; \"all\" rotates the table", {"all"}},
      {"round_robin", Flag{}, {}, "`compare` plays the candidates against one another"},
      {"until_decided", Flag{}, {}, "`compare` stops once the ranking is settled"},
      {"sweep", Nested{}, {}, "keys to vary, and the values of each"},
      {"tune", Nested{}, {}, "keys that `alea tune` searches, and the range or the values of each"},
      {"budget",
       Whole{1, kMostGames},
       {},
       "the most games that the search plays; when absent, a million"},
      {"metrics", Nested{}, {}, "a table for each metric of your own"},
      {"rules", Nested{}, Value(), "the game's rules"},
      {"strategies", Nested{}, Value(), "a table for each strategy of your own"},
  };
  return keys;
}

GameType game_of(const Value& config) {
  const Names known = names_of(config_keys());
  if (const Value* key = config.find("game")) {
    GameType game = find_game(*key);
    for (const Parameter& rule : game.declaration.rules) {
      if (!find_name(rule.name, known) || may_name_a_rule(rule.name)) continue;
      throw InputError(
          rule.fallback.value_or(game.key).place,
          fmt::format("the rule {} has the name of a config's own key; give it another",
                      in_quotes(rule.name)));
    }
    return game;
  }
  for (const Value& entry : config.entries()) {
    if (!find_name(entry.key, known) && nearest_name(entry.key, known) == "game") {
      throw InputError(entry.key_place, unknown_name("key", entry.key, known));
    }
  }
  const Names names = game_names();
  throw InputError(config.place,
                   fmt::format("the config names no game; start it with a line like game = \"{}\". "
                               "Allowed: {}",
                               names[0], join(names)));
}

Settings checked_keys(const Value& config, const Declaration& game) {
  refuse_misplaced_keys(config, game);
  if (const Value* players = config.find("players"); players != nullptr && players->number()) {
    throw InputError(
        players->place,
        fmt::format("'players' names their strategies; for how many play, write seats = {}",
                    to_string(*players)));
  }
  Value named = config;
  named.find("game")->data = game.name;  // it may have held a whole Lua file
  return {config_keys(), named, "key"};
}

}  // namespace alea

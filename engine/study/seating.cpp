#include "engine/study/seating.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/context.hpp"
#include "games/games.hpp"

namespace alea {
namespace {

// The first kind that has all of the table's settings.
std::string likely_kind(const Value& table, const Declaration& game) {
  const auto fits = std::ranges::find_if(game.strategies, [&](const StrategyKind& kind) {
    return std::ranges::all_of(table.entries(), [&](const Value& setting) {
      return find_name(setting.key, names_of(kind.parameters)).has_value();
    });
  });
  return (fits != game.strategies.end() ? *fits : game.strategies[0]).name;
}

// A table that is named after a built-in strategy needs no `kind`.
Strategy define(const std::string& name, const Value& table, const Declaration& game) {
  const Names kinds = names_of(game.strategies);
  Parameter kind_key = {.name = "kind", .type = Word{}, .words = kinds, .required = true};
  if (find_name(name, kinds)) kind_key.fallback = name;

  const Value* given = table.find("kind");
  if (given == nullptr && !kind_key.fallback) {
    throw InputError(table.place,
                     fmt::format("the strategy {} needs a line like kind = \"{}\". "
                                 "Allowed: {}",
                                 in_quotes(name), likely_kind(table, game), join(kinds)));
  }
  const auto kind = std::get<std::string>(check(kind_key, given != nullptr ? *given : name).data);
  const StrategyKind& declared = *std::ranges::find(game.strategies, kind, &StrategyKind::name);
  std::vector<Parameter> keys = declared.parameters;
  keys.insert(keys.begin(), kind_key);
  return {name, kind, declared.help, Settings(keys, table, "setting")};
}

Strategy named(const Value& player, const std::vector<Strategy>& defined, const Declaration& game) {
  const std::string name(trim(std::get<std::string>(player.data)));
  Names known = names_of(defined);
  for (const StrategyKind& kind : game.strategies) known.push_back(kind.name);
  const auto found = find_name(name, known);
  if (!found && is_lua_path(name)) {
    throw InputError(player.place,
                     fmt::format("a script plays under a name; write \"mine\" here, and add a "
                                 "table [strategies.mine] with kind = \"script\" and file = \"{}\"",
                                 name));
  }
  const auto table =
      found || game.strategy_named == nullptr ? std::nullopt : game.strategy_named(player);
  if (!found && !table) throw InputError(player.place, unknown_name("strategy", name, known));

  Value no_settings;
  no_settings.place = player.place;
  Strategy strategy = found && *found < defined.size()
                          ? defined[*found]
                          : define(found ? known[*found] : name, table.value_or(no_settings), game);
  strategy.place = player.place;
  return strategy;
}

int count_seats(const Settings& config, const Settings& rules, int players,
                const Declaration& game) {
  const auto [fewest, fallback, most, roles, implied, names] = game.seats;
  const bool given = config.has("seats");
  int seats = implied(rules) > 0 ? implied(rules) : fallback;
  if (players > 1) seats = players;
  if (given) seats = config.whole("seats");
  if (seats < fewest || seats > most) {
    const std::string range =
        fewest == most ? counted(most, "seat") : fmt::format("{} to {} seats", fewest, most);
    config.refuse(given ? "seats" : "players",
                  fmt::format("{} has {}; found {} in '{}'", game.name, range, seats,
                              given ? "seats" : "players"));
  }
  if (players != 1 && players != seats) {
    config.refuse("players", fmt::format("'players' names {} strategies for {}; name one for each "
                                         "seat, or one for all",
                                         players, counted(seats, "seat")));
  }
  return seats;
}

}  // namespace

std::vector<Strategy> define_strategies(const Value& tables, const Declaration& game) {
  refuse_repeated_keys(tables);
  std::vector<Strategy> defined;
  for (const Value& table : tables.entries()) {
    if (table.as<Value::Table>() == nullptr) {
      throw InputError(table.key_place,
                       fmt::format("{} must be inside a strategy's own table; start one with a "
                                   "line like [strategies.mine]",
                                   in_quotes(table.key)));
    }
    defined.push_back(define(table.key, table, game));
  }
  return defined;
}

std::vector<Strategy> seat_players(const Settings& config, const Settings& rules,
                                   const std::vector<Strategy>& defined, const Declaration& game) {
  Value fallback = game.strategies[0].name;
  fallback.place = config.values().place;
  const Value::List names =
      config.has("players") ? config.items("players") : Value::List(1, fallback);
  std::vector<Strategy> players;
  for (const Value& name : names) players.push_back(named(name, defined, game));
  const Strategy first = players[0];
  players.resize(count_seats(config, rules, static_cast<int>(names.size()), game), first);
  const bool names_nobody = !config.has("players") && !config.has("compare");
  if (names_nobody && !defined.empty() && !find_name(first.name, names_of(defined))) {
    notify_once(fmt::format("Note: {} plays in every seat; to seat {}, name it in 'players'.",
                            in_quotes(first.name), in_quotes(defined[0].name)));
  }
  return players;
}

std::vector<Strategy> name_candidates(const Settings& config, const std::vector<Strategy>& defined,
                                      const Declaration& game) {
  std::vector<Strategy> candidates;
  if (!config.has("compare")) return candidates;
  for (const Value& name : config.items("compare"))
    candidates.push_back(named(name, defined, game));
  return candidates;
}

}  // namespace alea

#include "games/custom/lua/lua_file.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <set>
#include <string>

#include "core/digest.hpp"
#include "core/numbers.hpp"
#include "core/toml.hpp"
#include "games/custom/lua/headers.hpp"
#include "games/custom/lua/lua_calls.hpp"
#include "games/custom/lua/lua_rules.hpp"
#include "script/source.hpp"
#include "script/values.hpp"

namespace alea {
namespace {

class TopLevel {
 public:
  TopLevel(const lua::Source& source, Place file, Value pinned = {})
      : source_(source),
        file_(std::move(file)),
        sandbox_(source.text(),
                 {.pinned = std::move(pinned), .functions = game_functions(source)}) {}

  void require_function(const char* name, const char* call) {
    sandbox_.run([&](lua_State* lua) {
      sandbox_.push_global(name);
      if (lua_isfunction(lua, -1)) return;
      throw lua::Fault(
          fmt::format("it defines no function {0}; start one with `function {0}`, not "
                      "`local`. `alea init NAME.lua` writes a game to start from",
                      call));
    });
  }

  bool has_data(const std::string& name) {
    bool has = false;
    sandbox_.run([&](lua_State* lua) {
      sandbox_.push_global(name.c_str());
      has = !lua_isnil(lua, -1) && !lua_isfunction(lua, -1);
    });
    return has;
  }

  // The value's source position is the first line that starts with the name.
  Value global(const char* name, Value fallback) {
    sandbox_.run([&](lua_State* lua) {
      sandbox_.push_global(name);
      fallback = lua::top_value(lua).value_or(fallback);
    });
    const Names lines = split(source_.text(), '\n');
    const auto line = std::ranges::find_if(
        lines, [&](const std::string& each) { return each.starts_with(name); });
    Place place = file_;
    if (place.line > 0 && line != lines.end()) place.line += static_cast<int>(line - lines.begin());
    move_to(fallback, place);
    return fallback;
  }

 private:
  const lua::Source& source_;
  Place file_;
  lua::Sandbox sandbox_;
};

Seats named_seats(const Value& given) {
  Names names;
  const Value list =
      check({.name = "seats", .type = Text{}, .list = ListSize{1, kMostCustomSeats}}, given);
  for (const Value& item : std::get<Value::List>(list.data)) {
    const std::string name(trim(std::get<std::string>(item.data)));
    if (name.empty() || parse_real(name) || name.find_first_of("[]") != std::string::npos ||
        find_name(name, names) || same_name(name, "candidate")) {
      throw InputError(
          given.place,
          fmt::format("a seat cannot be called {}; give each its own name, which is not a number "
                      "or 'candidate' and has no square brackets",
                      in_quotes(name)));
    }
    names.push_back(name);
  }
  const auto count = static_cast<int>(names.size());
  return {.fewest = count, .usual = count, .most = count, .names = names};
}

// 2, or { 2, 4 } for a range, or { "Knight", "Mage" }
Seats read_seats(const Value& given) {
  const auto is_a_name = [](const Value& item) {
    return item.as<std::string>() != nullptr && !parse_real(*item.as<std::string>());
  };
  if (const auto* items = given.as<Value::List>();
      items != nullptr && std::ranges::any_of(*items, is_a_name))
    return named_seats(given);
  const Value::List range = std::get<Value::List>(
      check({.name = "seats", .type = Whole{1, kMostCustomSeats}, .list = ListSize{1, 2}}, given)
          .data);
  const auto [fewest, most] = std::minmax(
      {std::get<std::int64_t>(range.front().data), std::get<std::int64_t>(range.back().data)});
  return {static_cast<int>(fewest), static_cast<int>(fewest), static_cast<int>(most)};
}

// A rule takes values of the type of its default.
Parameter rule_like(const Value& usual, Real range, const std::string& name) {
  Parameter rule = {.name = name, .type = Text{}};
  if (const auto* items = usual.as<Value::List>()) {
    const auto real = std::ranges::find_if(
        *items, [](auto& item) { return item.template as<double>() != nullptr; });
    Value item = items->empty() ? Value(0) : *(real != items->end() ? real : items->begin());
    item.place = usual.place;
    if (item.as<Value::List>() != nullptr) item.data = Value::Table();
    rule = rule_like(item, range, name);
    rule.list = ListSize{0, kMostValues};
  } else if (usual.as<Value::Table>() != nullptr) {
    throw InputError(usual.place,
                     fmt::format("the rule {} must be a number, text, true, false or a list of "
                                 "these; keep anything larger in a `local` table",
                                 in_quotes(name)));
  }
  if (usual.as<bool>() != nullptr) rule.type = Flag{};
  if (usual.as<double>() != nullptr) rule.type = range;
  if (usual.as<std::int64_t>() != nullptr)
    rule.type = Whole{std::llround(std::ceil(range.least)), std::llround(std::floor(range.most))};
  return rule;
}

// goal = 100, or goal = { default = 100, least = 1, help = "points to win" }
Parameter read_rule(Value entry) {
  static const std::array<Parameter, 4> keys = {
      {{"least", kAnyNumber, kAnyNumber.least},
       {"most", kAnyNumber, kAnyNumber.most},
       {"help", Text{}, "a rule of the game"},
       {.name = "one_of", .type = Text{}, .list = ListSize{1, kMostKeys}}}};
  const Value* given = entry.as<Value::Table>() != nullptr ? entry.find("default") : nullptr;
  const Value usual = given != nullptr ? *given : entry;
  if (given == nullptr) entry.data = Value::Table();
  entry.erase("default");
  const Settings details(keys, entry, "detail of a rule");

  Parameter rule = rule_like(usual, {details.real("least"), details.real("most")}, entry.key);
  rule.help = details.text("help");
  if (details.has("one_of")) {
    rule.type = Word{};
    for (const Value& word : details.items("one_of"))
      rule.words.push_back(std::get<std::string>(word.data));
  }
  rule.fallback = check(rule, usual);
  return rule;
}

std::vector<Parameter> read_rules(const Value& given) {
  const auto* items = given.as<Value::List>();
  if (items != nullptr && items->empty()) return {};
  if (given.as<Value::Table>() == nullptr) {
    throw InputError(given.place,
                     "`rules` must give each rule a name and a default: rules = { goal = 100 }");
  }
  refuse_repeated_keys(given);
  std::vector<Parameter> rules;
  for (const Value& entry : given.entries()) rules.push_back(read_rule(entry));
  return rules;
}

// "turns", or { name = "points", better = "higher" }
CustomMetric read_metric(const Value& entry) {
  static const Names directions = {"neither", "higher", "lower"};
  static const std::array<Parameter, 8> keys = {{{.name = "name", .type = Text{}, .required = true},
                                                 {"help", Text{}, ""},
                                                 {"better", Word{}, "neither", "", directions},
                                                 {"by_seat", Flag{}, false},
                                                 {"negative", Flag{}, false},
                                                 {"decimals", Whole{0, kMostDecimals}, 0},
                                                 {"up_to", Whole{0, kLongestDistribution}, 0},
                                                 {"series", Whole{0, kLongestSeries}, 0}}};
  Value table = entry;
  if (entry.as<Value::Table>() == nullptr) {
    table.data = Value::Table();
    table.set("name", entry);
  } else if (Value* first = table.find("[1]")) {
    first->key = "name";  // as in { "points", better = "higher" }
  }
  const Settings details(keys, table, "detail of a metric");
  return {details.text("name"),
          details.text("help"),
          details.choice<Better>("better", directions),
          details.flag("by_seat"),
          details.flag("negative"),
          details.whole("decimals"),
          details.whole("up_to"),
          details.whole("series")};
}

std::vector<CustomMetric> read_metrics(const Value& given) {
  const auto* items = given.as<Value::List>();
  if (items == nullptr) {
    throw InputError(given.place,
                     R"(`metrics` must be a list: metrics = { "win", "turns", { name = "points", )"
                     R"(better = "higher" } })");
  }
  std::vector<CustomMetric> metrics;
  for (const Value& item : *items) metrics.push_back(read_metric(item));
  check_metrics(metrics, given.place);
  return metrics;
}

// The comment on the first line, if there is one.
std::string summary_of(std::string_view text) {
  std::string_view line = trim(text.substr(0, text.find('\n')));
  if (!line.starts_with("--") || line.starts_with("--[[")) return "a game of your own";
  line = trim(line.substr(2));
  return std::string(line.substr(0, line.find_last_not_of('.') + 1));
}

Names texts_in(const lua::Source& source) {
  std::set<std::string> texts;
  for (const lua::Token& token : source.tokens()) {
    if (token.kind == lua::Token::Kind::text) texts.emplace(token.text);
  }
  return {texts.begin(), texts.end()};
}

std::string digest_of_tokens(const lua::Source& source) {
  Digest digest;
  for (const lua::Token& token : source.tokens()) {
    std::string text(token.text);
    std::erase(text, '\r');
    digest.add(static_cast<std::uint64_t>(token.kind)).add_all(text);
  }
  return digest.text();
}

int read_max_steps(const Value& given, const std::vector<CustomMetric>& metrics) {
  if (find_name(kUnfinishedMetric, names_of(metrics)))
    throw InputError(
        given.place,
        "`max_steps` adds the metric 'unfinished' by itself; take it out of `metrics`");
  return static_cast<int>(
      std::get<std::int64_t>(check({"max_steps", Whole{1, kMostDirectSteps}}, given).data));
}

Value listed_metrics(TopLevel& top) {
  return top.global("metrics", Value::List{std::string(kWinMetric)});
}

// Runs the top level again, with one scenario's rules.
Scorekeeping scorekeeping_of(const lua::Source& source, const Place& file, const Value& rules,
                             int seats) {
  Value pinned;
  pinned.set("rules", rules);
  pinned.set("seats", seats);
  try {
    TopLevel top(source, file, pinned);
    Scorekeeping kept = {read_metrics(listed_metrics(top))};
    if (sets_max_steps(source) && top.has_data("max_steps"))
      kept.max_steps = read_max_steps(top.global("max_steps", 0), kept.metrics);
    return kept;
  } catch (const lua::Fault& fault) {
    throw source.error("the game", fault);
  }
}

}  // namespace

CustomDefinition read_lua_game(const Value& file) {
  const lua::Source source(file);
  const auto& path = std::get<std::string>(file.find("name")->data);
  try {
    TopLevel top(source, file.find("text")->place);
    top.require_function("start", "start()");
    top.require_function("step", "step(s)");
    CustomDefinition game = {
        .name = std::filesystem::path(path).stem(),
        .summary = summary_of(source.text()),
        .seats = read_seats(top.global("seats", 1)),
        .rules = read_rules(top.global("rules", {})),
        .has_choices = source.uses("choose") || source.uses("_G") || source.uses("_ENV"),
        .may_have_secrets = source.words().contains("seen_by"),
        .identity = source.text(),
        .code_digest = digest_of_tokens(source),
        .model = [source](const Value& rules,
                          int seats) { return lua_model(source, rules, seats); },
        .texts = texts_in(source),
        .warnings =
            misspelt_headers(source, [&](const std::string& name) { return top.has_data(name); }),
        .has_max_steps = sets_max_steps(source)};
    if (auto warning = misspelt_seen_by(source)) game.warnings.push_back(std::move(*warning));
    if (!game.has_max_steps && !source.calls("track")) {
      game.metrics = read_metrics(listed_metrics(top));
      return game;
    }
    game.scorekeeping = [source, place = file.find("text")->place](const Value& rules, int seats) {
      return scorekeeping_of(source, place, rules, seats);
    };
    game.metrics =
        game.scorekeeping(Settings(game.rules, Value(), "rule").values(), game.seats.usual).metrics;
    return game;
  } catch (const lua::Fault& fault) {
    throw source.error("the game", fault);
  }
}

}  // namespace alea

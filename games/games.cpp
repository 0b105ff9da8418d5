// The list of games.

#include <fmt/format.h>

#include <filesystem>
#include <optional>

#include "alea/app/game.hpp"
#include "alea/app/study/config_keys.hpp"
#include "alea/model/games/own/lua_file.hpp"
#include "game_headers.hpp"  // all of sim/games and exact/games, listed by the build

namespace alea::app {
namespace {

template <class G>
class MatchOf final : public Match {
 public:
  MatchOf(Setup setup, G game) : setup_(std::move(setup)), game_(std::move(game)) {}

  Measures measures() const override { return game_.measures(); }
  std::unique_ptr<sim::Simulator> simulator(const Measures& measures) override {
    return sim::simulator(game_, policies(), measures);
  }
  Digest policy_digest() override { return exact::digest_of(policies()); }
  Digest legacy_policy_digest() override {
    if constexpr (requires { exact::legacy_digest(game_, setup_); }) {
      return exact::legacy_digest(game_, setup_);
    } else {
      return policy_digest();
    }
  }
  Names notes() const override {
    if constexpr (requires { exact::notes_on(game_, setup_); }) {
      return exact::notes_on(game_, setup_);
    } else {
      return {};
    }
  }

  Solution solve(const Measures& measures, const Effort& effort) override {
    return exact::solve(game_, policies(), measures, effort);
  }
  Explanation explain(const Objective& objective) override {
    return exact::explain(game_, setup_, policies(), objective);
  }
  Explanation advise(const Value& situation, const Objective& objective) override {
    if constexpr (requires { G::declaration(); }) {
      return advise_at(Settings(G::declaration().situation, situation, "field"), objective);
    } else {
      return advise_at(situation, objective);  // only play tells what fields a user's game has
    }
  }

 private:
  using Policies = decltype(exact::policies(std::declval<G>(), Setup()));

  Explanation advise_at(const auto& situation, const Objective& objective) {
    if constexpr (requires { exact::advise(game_, setup_, situation, objective); }) {
      return exact::advise(game_, setup_, situation, objective);
    } else {
      return exact::advise(game_, setup_, policies(), situation, objective);
    }
  }

  const Policies& policies() {
    if (!policies_) policies_ = exact::policies(game_, setup_);
    return *policies_;
  }

  Setup setup_;
  G game_;
  std::optional<Policies> policies_;
};

template <class G>
Game entry() {
  return {G::declaration(),
          [](const Setup& setup) { return std::make_unique<MatchOf<G>>(setup, G(setup)); },
          G::declaration().name};
}

std::vector<Game>& all_games() {
  static std::vector<Game> all = {
      entry<Duel>(),          entry<Attempt>(),  entry<Yahtzee>(),
      entry<MonopolyTurns>(), entry<Monopoly>(), entry<Bargaining>(),
  };
  return all;
}

Game own_entry(OwnDefinition given, const Value& key) {
  for (const Parameter& rule : given.rules) {
    if (!find_name(rule.name, names_of(config_keys()))) continue;
    throw InputError(rule.fallback.value_or(key).place,
                     fmt::format("the rule {} has the name of a config's own key; give it another",
                                 in_quotes(rule.name)));
  }
  const auto declaration = std::make_shared<const Declaration>(declaration_of(given));
  const auto definition = std::make_shared<const OwnDefinition>(std::move(given));
  return {*declaration,
          [declaration, definition](const Setup& setup) {
            return std::make_unique<MatchOf<OwnGame>>(setup, OwnGame(definition, setup));
          },
          key};
}

}  // namespace

const std::vector<Game>& games() { return all_games(); }

Names game_names() {
  Names names;
  for (const Game& game : games()) names.push_back(game.declaration.name);
  return names;
}

void add_game(OwnDefinition definition) {
  const std::string name = definition.name;
  if (name.empty() || is_lua_path(name) || find_name(name, game_names())) {
    throw InputError(
        fmt::format("a game cannot be called {}; give it a name of its own", in_quotes(name)));
  }
  all_games().push_back(own_entry(std::move(definition), name));
}

bool is_lua_path(std::string_view path) {
  return same_name(std::filesystem::path(trim(path)).extension().string(), ".lua");
}

Game find_game(const Value& key) {
  const auto* text = key.as<std::string>();
  if (text != nullptr ? is_lua_path(*text) : key.as<Value::Table>() != nullptr) {
    const Value file = check({"game", TextFile{}}, key);
    return own_entry(read_lua_game(file), file);
  }
  const auto name = std::get<std::string>(check({"game", Text{}}, key).data);
  if (const auto found = find_name(trim(name), game_names())) return games()[*found];
  throw InputError(key.place, unknown_name("game", name, game_names()) +
                                  ", or a Lua file, whose name ends in .lua");
}

}  // namespace alea::app

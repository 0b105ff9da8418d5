#include "games/games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "core/context.hpp"
#include "exact/joint.hpp"
#include "game_headers.hpp"  // each game's sim.hpp and exact.hpp, listed by the build
#include "games/custom/learned/learned.hpp"
#include "games/custom/lua/lua_file.hpp"
#include "lua_texts.hpp"

namespace alea {
namespace {

template <class G>
class InstanceOf final : public GameInstance {
 public:
  InstanceOf(Setup setup, G game) : setup_(std::move(setup)), game_(std::move(game)) {}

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
    Names all;
    if constexpr (requires { exact::notes_on(game_, setup_); })
      all = exact::notes_on(game_, setup_);
    if constexpr (requires { policies_->notes; }) {
      if (policies_) all.insert(all.end(), policies_->notes.begin(), policies_->notes.end());
    }
    return all;
  }

  Solution solve(const Measures& measures, const Effort& effort) override {
    return exact::solve(game_, policies(), measures, effort);
  }
  std::unique_ptr<exact::JointSolver> joint_solver(const Measures& measures,
                                                   const Effort& effort) override {
    if constexpr (requires(const G& game, const Policies& solved) {
                    exact::joint_solver(game, solved, measures, effort);
                  }) {
      return exact::joint_solver(game_, policies(), measures, effort);
    } else {
      return nullptr;
    }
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
  TrainedPlayer train(const Strategy& strategy) const override {
    if constexpr (std::is_same_v<G, CustomGame>) return learning::trained_player(strategy, game_);
    throw std::logic_error("only a user's game has learned players");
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
GameType entry() {
  return {G::declaration(),
          [](const Setup& setup) { return std::make_unique<InstanceOf<G>>(setup, G(setup)); },
          G::declaration().name};
}

const std::vector<GameType>& built_in_games() {
  static const std::vector<GameType> games = {
      entry<Duel>(),     entry<Attempt>(),    entry<Yahtzee>(), entry<MonopolyTurns>(),
      entry<Monopoly>(), entry<Bargaining>(), entry<Matrix>(),  entry<DiceRoll>(),
  };
  return games;
}

std::string_view lua_text(std::string_view name) {
  return std::ranges::find(kLuaTexts, name, [](const auto& file) { return file.first; })->second;
}

}  // namespace

std::vector<GameType> all_games() {
  std::vector<GameType> games = built_in_games();
  if (const Context* context = Context::current()) {
    for (const GameType* game : context->added_games) games.push_back(*game);
  }
  return games;
}

Names game_names() {
  Names names;
  for (const GameType& game : all_games()) names.push_back(game.declaration.name);
  return names;
}

GameType custom_game(CustomDefinition definition, const Value& key) {
  const auto declaration = std::make_shared<const Declaration>(declaration_of(definition));
  const auto shared = std::make_shared<const CustomDefinition>(std::move(definition));
  return {*declaration,
          [declaration, shared](const Setup& setup) {
            return std::make_unique<InstanceOf<CustomGame>>(setup, CustomGame(shared, setup));
          },
          key};
}

std::string_view starter_game(Starter starter) {
  return lua_text(starter == Starter::with_secrets ? "starter_with_secrets.lua" : "starter.lua");
}

std::string lua_annotations() { return std::string(lua_text("annotations.lua")); }

bool is_lua_path(std::string_view path) {
  return same_name(std::filesystem::path(trim(path)).extension().string(), ".lua");
}

GameType find_game(const Value& key) {
  const auto* text = key.as<std::string>();
  if (text != nullptr ? is_lua_path(*text) : key.as<Value::Table>() != nullptr) {
    const Value file = check({"game", TextFile{}}, key);
    return custom_game(read_lua_game(file), file);
  }
  const auto name = std::get<std::string>(check({"game", Text{}}, key).data);
  if (const auto found = find_name(trim(name), game_names())) return all_games()[*found];
  throw InputError(key.place, unknown_name("game", name, game_names()) +
                                  ", or a Lua file, whose name ends in .lua");
}

}  // namespace alea

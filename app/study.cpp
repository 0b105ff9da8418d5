#include "alea/app/study.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <set>

#include "alea/app/seating.hpp"
#include "alea/model/tally.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::app {
namespace {

const Game& game_of(const Value& config) {
  const Value* name = config.find("game");
  if (name != nullptr) {
    return find_game(std::get<std::string>(check(config_keys()[0], *name).data), name->place);
  }
  const Names known = names_of(config_keys());
  for (const Value& entry : config.entries()) {
    if (!find_name(entry.key, known) && nearest_name(entry.key, known) == "game") {
      throw InputError(entry.key_place, unknown_name("key", entry.key, known));
    }
  }
  Names names;
  for (const Game& game : games()) names.push_back(game.declaration.name);
  throw InputError(config.place,
                   fmt::format("the config names no game; start it with a line like game = \"{}\". "
                               "Allowed: {}",
                               names[0], join(names)));
}

// TOML puts every key after a [table] line into that table, which makes both slips common.
void refuse_misplaced_keys(const Value& config, const Declaration& game) {
  const Names top = names_of(config_keys());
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
    if (find_name(entry.key, names_of(game.rules))) {
      throw InputError(entry.key_place, fmt::format("{0} is a rule; put it under a [rules] line, "
                                                    "or write it as rules.{1}",
                                                    in_quotes(entry.key), entry.key));
    }
    if (same_name(entry.key, "rules")) refuse_top_keys_in(entry, "rules");
    if (!same_name(entry.key, "strategies") || entry.as<Value::Table>() == nullptr) continue;
    for (const Value& table : entry.entries()) refuse_top_keys_in(table, "strategies." + table.key);
  }
}

Settings checked_keys(const Value& config, const Declaration& game) {
  refuse_misplaced_keys(config, game);
  return {config_keys(), config, "key"};
}

// Gives an error that names no place the place of the whole config.
template <class Work>
auto placed_in(const std::string& source, Work work) {
  try {
    return work();
  } catch (InputError& error) {
    error.default_to({source});
    throw;
  }
}

}  // namespace

const std::vector<Parameter>& config_keys() {
  static const std::vector<Parameter> keys = {
      {.name = "game", .type = Text{}, .help = "the game to play", .required = true},
      {"games", Whole{1, kMostGames}, 1'000'000, "how many games to play"},
      {"seed", Whole{0, kNoLimit}, {}, "fixes the dice; when absent, one is drawn and reported"},
      {.name = "players",
       .type = Text{},
       .help = "a strategy for each seat; a single one fills every seat",
       .list = ListSize{1, 100}},
      {"seats", Whole{1, 100}, {}, "the number of players"},
      {"metric", Text{}, {}, "the headline, which is shown first"},
      {"rules", Nested{}, Value(), "the game's rules"},
      {"strategies", Nested{}, Value(), "a table for each strategy of your own"},
  };
  return keys;
}

Study::Study(const Value& config)
    : game_(&game_of(config)),
      keys_(checked_keys(config, declaration())),
      defined_(define_strategies(keys_.at("strategies"), declaration())),
      setup_{Settings(declaration().rules, keys_.at("rules"), "rule"),
             seat_players(keys_, defined_, declaration())},
      match_(game_->set_up(setup_)),
      requested_(match_->measures()) {
  if (keys_.has("seed")) seed_ = keys_.get<std::int64_t>("seed");
  if (keys_.has("metric")) {
    requested_.headline = requested_.request(keys_.text("metric"), keys_.at("metric").place).id();
  }
  measures_ = requested_.settled();
}

std::uint64_t Study::seed() {
  if (!seed_) {
    // Below 2^53, so that any JSON reader keeps every digit.
    std::random_device source;
    seed_ = std::uniform_int_distribution<std::uint64_t>(0, (std::uint64_t{1} << 53U) - 1)(source);
  }
  return *seed_;
}

Metric Study::request(const std::string& name, const Place& place) {
  Metric metric = requested_.request(name, place);
  measures_ = requested_.settled();
  return metric;
}

std::size_t Study::request_known(const Names& ids) {
  std::set<std::string> measured;
  for (const Metric& metric : measures_.metrics) measured.insert(metric.id());
  const auto known = std::ranges::count_if(ids, [&](const std::string& id) {
    try {
      if (!measured.contains(id)) requested_.request(id, {});
      return true;
    } catch (const InputError&) {
      return false;
    }
  });
  measures_ = requested_.settled();
  return static_cast<std::size_t>(known);
}

bool Study::headline_is_solved() const {
  return std::ranges::find(measures_.metrics, measures_.headline, &Metric::id)->kind ==
         MetricKind::solved;
}

std::unique_ptr<sim::Simulator> Study::simulator() {
  return placed_in(source(), [&] { return match_->simulator(measures_); });
}

Solution Study::solve(const Effort& effort) {
  return placed_in(source(), [&] { return match_->solve(measures_, effort); });
}

Explanation Study::explain() {
  return placed_in(source(), [&] { return match_->explain(); });
}

Explanation Study::advise(const Value& situation) {
  const Settings fields(declaration().situation, situation, "field");
  return placed_in(source(), [&] { return match_->advise(fields); });
}

Value Study::resolved() const {
  Value config;
  config.set("game", declaration().name);
  config.set("games", keys_.at("games"));
  if (seed_) config.set("seed", static_cast<std::int64_t>(*seed_));
  const Names players = names_of(setup_.players);
  config.set("players", Value::List(players.begin(), players.end()));
  config.set("seats", static_cast<int>(players.size()));
  config.set("metric", measures_.headline);
  config.set("rules", setup_.rules.values());
  Value strategies;
  for (const auto* list : {&defined_, &setup_.players}) {
    for (const Strategy& strategy : *list)
      strategies.set(strategy.name, strategy.settings.values());
  }
  config.set("strategies", strategies);
  return config;
}

}  // namespace alea::app

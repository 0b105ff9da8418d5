#include "engine/study/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/objective.hpp"
#include "core/tally.hpp"
#include "engine/study/config_keys.hpp"
#include "engine/study/seating.hpp"
#include "sim/simulator.hpp"

namespace alea {
namespace {

// Runs the work. An InputError that has no place is given the config's.
template <class Work>
auto with_default_place(const std::string& source, Work work) {
  try {
    return work();
  } catch (InputError& error) {
    error.default_to({source});
    throw;
  }
}

Setup setup_of(const Settings& keys, const std::vector<Strategy>& defined,
               const Declaration& game) {
  Settings rules(game.rules, keys.at("rules"), "rule");
  std::vector<Strategy> players = seat_players(keys, rules, defined, game);
  return {std::move(rules), std::move(players)};
}

}  // namespace

std::string for_seat(std::string metric, int seat) {
  const std::size_t open = metric.find('[');
  const std::size_t close = metric.find(']', open);
  if (close != std::string::npos &&
      same_name(trim(metric.substr(open + 1, close - open - 1)), kCandidate)) {
    metric.replace(open + 1, close - open - 1, std::to_string(seat + 1));
  }
  return metric;
}

Scenario::Scenario(const Value& config)
    : game_(std::make_shared<GameType>(game_of(config))),
      keys_(checked_keys(config, declaration())),
      defined_(define_strategies(keys_.at("strategies"), declaration())),
      candidates_(name_candidates(keys_, defined_, declaration())),
      setup_(setup_of(keys_, defined_, declaration())),
      instance_(game_->set_up(setup_)),
      requested_(instance_->measures()) {
  const int seat = candidate_seat().value_or(0);
  if (seat >= std::ssize(setup_.players)) {
    keys_.refuse("seat", fmt::format("'seat' must be from 1 to {}, or \"all\"; found {}",
                                     setup_.players.size(), seat + 1));
  }
  if (keys_.has("metric")) {
    requested_.headline =
        requested_.request(for_seat(keys_.text("metric"), seat), keys_.at("metric").place).id();
  }
  measures_ = requested_.settled();
  static_cast<void>(direction());  // refuses a faulty `better`
}

Scenario Scenario::reseated(std::vector<Strategy> players) const {
  Scenario other = *this;
  other.setup_.players = std::move(players);
  other.instance_ = game_->set_up(other.setup_);
  return other;
}

Scenario Scenario::checkable() const {
  if (declaration().stand_in == nullptr) return *this;
  auto [config, note] = declaration().stand_in(setup_);
  config.place = keys_.values().place;
  for (const char* key : {"games", "seed", "precision"}) {
    if (keys_.has(key)) config.set(key, keys_.at(key));
  }
  Scenario other(config);
  other.stand_in_note_ = note;
  return other;
}

std::optional<int> Scenario::candidate_seat() const {
  if (keys_.is("seat", "all")) return std::nullopt;
  if (keys_.has("seat")) return keys_.whole("seat") - 1;
  return declaration().seats.have_roles(setup_.rules) ? std::optional(0) : std::nullopt;
}

std::optional<std::uint64_t> Scenario::seed() const {
  if (!keys_.has("seed")) return std::nullopt;
  return keys_.get<std::int64_t>("seed");
}

std::optional<double> Scenario::precision() const {
  return keys_.has("precision") ? std::optional(keys_.real("precision")) : std::nullopt;
}

std::uint64_t Scenario::games() const {
  if (keys_.has("games")) return keys_.get<std::int64_t>("games");
  return precision() ? kMostGames : kDefaultGames;
}

Metric Scenario::request(const std::string& name, const Place& place) {
  Metric metric = requested_.request(name, place);
  measures_ = requested_.settled();
  return metric;
}

std::size_t Scenario::request_known(const Names& ids) {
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

const Metric& Scenario::headline() const {
  return *std::ranges::find(measures_.metrics, measures_.headline, &Metric::id);
}

std::unique_ptr<sim::Simulator> Scenario::simulator() {
  return with_default_place(source(), [&] { return instance_->simulator(measures_); });
}

Digest Scenario::policy_digest() {
  return with_default_place(source(), [&] { return instance_->policy_digest(); });
}

Solution Scenario::solve(const Effort& effort) {
  return with_default_place(source(), [&] { return instance_->solve(measures_, effort); });
}

Objective Scenario::objective(bool metric_is_chosen) const {
  const bool is_default_metric = measures_.headline == instance_->measures().settled().headline;
  Objective found = objective_of(headline(), is_default_metric, declaration(), keys_);
  found.is_explicit |= metric_is_chosen;
  return found;
}

Explanation Scenario::explain(bool metric_is_chosen) {
  return with_default_place(source(),
                            [&] { return instance_->explain(objective(metric_is_chosen)); });
}

Explanation Scenario::advise(const Value& situation, bool metric_is_chosen) {
  return with_default_place(
      source(), [&] { return instance_->advise(situation, objective(metric_is_chosen)); });
}

Value Scenario::resolved() const {
  Value config;
  const auto copy = [&](std::initializer_list<const char*> keys) {
    for (const char* key : keys) {
      if (keys_.has(key)) config.set(key, keys_.at(key));
    }
  };
  const auto list_of = [](const std::vector<Strategy>& strategies) {
    const Names names = names_of(strategies);
    return Value::List(names.begin(), names.end());
  };
  config.set("game", game_->key);
  if (keys_.has("games") || !(precision() || is_on("until_decided"))) {
    config.set("games", static_cast<std::int64_t>(games()));
  }
  copy({"seed"});
  config.set("players", list_of(setup_.players));
  config.set("seats", static_cast<int>(setup_.players.size()));
  // `compare` treats the headline according to how it was written, so that is kept.
  if (candidates_.empty()) {
    config.set("metric", measures_.headline);
  } else {
    config.set("compare", list_of(candidates_));
    copy({"metric"});
  }
  copy({"better", "precision", "seat", "round_robin", "until_decided"});
  config.set("rules", setup_.rules.values());
  Value strategies;
  for (const auto* list : {&defined_, &setup_.players, &candidates_}) {
    for (const Strategy& strategy : *list)
      strategies.set(strategy.name, strategy.settings.values());
  }
  config.set("strategies", strategies);
  return config;
}

}  // namespace alea

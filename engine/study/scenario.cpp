#include "engine/study/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/objective.hpp"
#include "core/tally.hpp"
#include "engine/questions/definitions.hpp"
#include "engine/questions/solve_questions.hpp"
#include "engine/study/config_keys.hpp"
#include "engine/study/seating.hpp"
#include "sim/finishing.hpp"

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
  return {std::move(rules), std::move(players), game.seats.names};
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

std::string with_seat(const std::string& id, std::string_view seat) {
  const std::size_t close = id.find(']');
  return close == std::string::npos ? id
                                    : fmt::format("{}[{}{}", unindexed(id), seat, id.substr(close));
}

Scenario::Scenario(const Value& config)
    : game_(std::make_shared<GameType>(game_of(config))),
      declaration_(game_, &game_->declaration),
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
  add_families(define_questions(keys_, setup_, seat, requested_));
  if (keys_.is("better", "even")) {
    request_each_seat();
  } else if (keys_.has("metric")) {
    const Value& name = keys_.at("metric");
    requested_.headline = requested_.request(for_seat(as_written(name), seat), name.place).id();
  }
  for (const Value& name : keys_.has("show") ? keys_.items("show") : Value::List())
    requested_.request_in_full(for_seat(as_written(name), seat), name.place);
  measures_ = requested_.settled();
  static_cast<void>(direction());  // refuses a faulty `better`
}

// The first seat's is the headline.
void Scenario::request_each_seat() {
  const Value metric =
      keys_.has("metric") ? keys_.at("metric") : Value(requested_.settled().headline);
  std::string name = as_written(metric);
  if (!is_by_seat(unindexed(name), declaration()) || setup_.players.size() == 1) {
    Names families;
    for (const MetricFamily& family : declaration().metrics) {
      if (family.index == "seat" && setup_.players.size() > 1) families.push_back(family.name);
    }
    keys_.refuse("better", fmt::format("\"even\" needs two seats or more, and a 'metric' that each "
                                       "seat has; {} is not one{}",
                                       in_quotes(name),
                                       families.empty() ? "" : ". Allowed: " + join(families)));
  }
  if (name.find('[') == std::string::npos) name += "[1]";
  for (std::size_t seat = setup_.players.size(); seat > 0; --seat)
    requested_.headline =
        requested_.request(with_seat(name, std::to_string(seat)), metric.place).id();
}

void Scenario::add_families(const std::vector<MetricFamily>& families) {
  if (families.empty()) return;
  const auto extended = std::make_shared<Declaration>(declaration());
  extended->metrics.insert(extended->metrics.end(), families.begin(), families.end());
  declaration_ = extended;
}

std::string Scenario::as_written(const Value& metric) const {
  const auto& name = std::get<std::string>(metric.data);
  const std::string family = unindexed(name);
  const auto own = std::span(declaration().metrics).subspan(game_->declaration.metrics.size());
  const bool is_by_seat = std::ranges::any_of(own, [&](const MetricFamily& each) {
    return each.index == "seat" && same_name(each.name, family);
  });
  if (!is_by_seat || requested_.find(for_seat(name.substr(0, name.find(']') + 1), 0))) return name;
  return fmt::format("{}[{}]{}", family, kCandidate, name.substr(family.size()));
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
  if (asks_questions()) other.stand_in_note_ += " The config's questions are not checked.";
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
  return with_default_place(source(), [&] {
    return sim::finishing(instance_->simulator(measures_), measures_.variables);
  });
}

Digest Scenario::policy_digest() {
  return with_default_place(source(), [&] { return instance_->policy_digest(); });
}

Solution Scenario::solve(const Effort& effort) {
  return with_default_place(source(),
                            [&] { return solve_with_questions(*instance_, measures_, effort); });
}

bool Scenario::asks_questions() const {
  return std::ranges::any_of(measures_.metrics, &Metric::is_question);
}

Names Scenario::notes() const {
  Names notes = instance_->notes();
  const auto solved = std::ranges::find_if(setup_.players, [](const Strategy& player) {
    return find_name(player.kind, {"optimal", "best_response", "equilibrium", "target"})
        .has_value();
  });
  if (solved != setup_.players.end() && (headline().is_question || measures_.given)) {
    notes.push_back(
        fmt::format("{} is not optimised for {}: it plays as it would without the question.",
                    solved->name, question()));
  }
  return notes;
}

std::string Scenario::question() const {
  return headline().id() + (measures_.given ? " given " + in_quotes(keys_.text("given")) : "");
}

// Play is judged by a mean or a chance of the game's own, over all games.
Explanation Scenario::judged(bool metric_is_chosen,
                             const std::function<Explanation(const Objective&)>& judge) const {
  const Measures own = instance_->measures().settled();
  const bool is_question = headline().is_question;
  const Metric metric = is_question ? own.find(own.headline).value_or(Metric()) : headline();
  if (is_question && metric_is_chosen) {
    keys_.refuse(
        "metric",
        fmt::format("a strategy cannot be optimised for {}, so `explain` cannot judge play by "
                    "it; rank strategies on it with `alea compare`, or name a metric such as {}",
                    headline().id(), metric.id()));
  }
  Objective objective = objective_of(metric, metric.id() == own.headline, declaration(),
                                     is_question ? Settings() : keys_);
  objective.is_explicit |= metric_is_chosen;
  Explanation sections = with_default_place(source(), [&] { return judge(objective); });
  if (!is_question && !measures_.given) return sections;
  sections.insert(
      sections.begin(),
      {"The config's question",
       fmt::format("A strategy cannot be optimised for {}, so play is judged by {} over all games.",
                   question(), metric.id())});
  return sections;
}

Explanation Scenario::explain(bool metric_is_chosen) {
  return judged(metric_is_chosen,
                [&](const Objective& objective) { return instance_->explain(objective); });
}

Explanation Scenario::advise(const Value& situation, bool metric_is_chosen) {
  return judged(metric_is_chosen, [&](const Objective& objective) {
    return instance_->advise(situation, objective);
  });
}

TrainedPlayer Scenario::train(const Strategy& strategy) const {
  return with_default_place(source(), [&] { return instance_->train(strategy); });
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
  // `compare` and `tune` treat the headline according to how it was written, so that is kept.
  if (!candidates_.empty()) config.set("compare", list_of(candidates_));
  if (candidates_.empty() && !keys_.has("tune")) {
    config.set("metric", measures_.headline);
  } else {
    copy({"metric"});
  }
  copy({"show", "given", "better", "precision", "seat", "round_robin", "until_decided"});
  copy({"budget", "tune", "metrics"});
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

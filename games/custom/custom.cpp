#include "games/custom/custom.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "games/custom/scripted.hpp"
#include "script/script.hpp"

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
  if (!definition.code_digest.empty()) {
    kinds.push_back(
        {"learned",
         "trains by playing against itself, for a game of any size, and plays for the same metric "
         "as `optimal`",
         {{"training_games",
           Whole{1, 2'000'000'000},
           std::string("auto"),
           "how many games it trains on; \"auto\" is about half a minute's worth at most",
           {"auto"}},
          {"file", TextFile{}, {}, "a player that `alea train` has saved, in place of training"}}});
  }
  if (definition.may_have_secrets) {
    kinds[0].parameters = {
        {"gap", Real{1e-10, kAnyNumber.most}, 1e-5,
         "with secrets, solving stops once bound[high] - bound[low] is this small"},
        {"iterations", Whole{1, 1'000'000'000}, 20'000, "or after this many iterations"}};
  }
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

void make_integers(Value& value) {
  if (const auto* real = value.as<double>();
      real != nullptr && *real >= -0x1p63 && *real < 0x1p63 && std::floor(*real) == *real) {
    value.data = static_cast<std::int64_t>(*real);
  } else if (auto* items = std::get_if<Value::List>(&value.data)) {
    for (Value& item : *items) make_integers(item);
  } else if (auto* table = std::get_if<Value::Table>(&value.data)) {
    for (Value& entry : table->entries) make_integers(entry);
  }
}

Scores scores_for(const CustomDefinition& definition, const Setup& setup) {
  const auto seats = static_cast<int>(setup.players.size());
  return {definition.scorekeeping ? definition.scorekeeping(setup.rules.values(), seats)
                                  : Scorekeeping{definition.metrics},
          seats, setup.seat_names};
}

}  // namespace

Step::Log log_for(std::span<const CustomPolicy> seats) {
  const auto reads_events = [](const CustomPolicy& seat) {
    return seat.is_a_script || seat.sees_moves;
  };
  if (std::ranges::any_of(seats, reads_events)) return Step::Log::events;
  return std::ranges::any_of(seats, &CustomPolicy::needs_path) ? Step::Log::moves
                                                               : Step::Log::nothing;
}

std::unique_ptr<Stepper> CustomGame::stepper(std::span<const CustomPolicy> seats,
                                             bool is_listing) const {
  return model->stepper(is_listing || std::ranges::any_of(seats, &CustomPolicy::needs_path));
}

Declaration declaration_of(const CustomDefinition& definition) {
  std::vector<MetricFamily> families = families_of(definition.metrics, definition.seats.most);
  if (definition.has_max_steps)
    families.push_back(
        {std::string(kUnfinishedMetric), "", "the chance that `max_steps` stops a game"});
  return {.name = definition.name,
          .summary = definition.summary,
          .seats = definition.seats,
          .rules = definition.rules,
          .strategies = own_strategies(definition),
          .metrics = std::move(families),
          .unchecked =
              "The simulator and the solver read the same rules here, so this checks the engine, "
              "and not that the rules are the ones you meant. `alea trace` shows what they do."};
}

CustomGame::CustomGame(std::shared_ptr<const CustomDefinition> written, const Setup& setup)
    : definition(std::move(written)),
      rules(setup.rules.values()),
      scores(scores_for(*definition, setup)),
      model(definition->model(rules, scores.seats())),
      has_secrets(definition->may_have_secrets && model->has_secrets()) {
  for (const std::string& warning : definition->warnings) model->warnings.add(warning);
}

std::optional<CustomPolicy> CustomGame::ready_policy(const Strategy& strategy) const {
  using Kind = CustomPolicy::Kind;
  if (strategy.kind == "script") return scripted_policy(strategy, *this);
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

Value::List CustomGame::shown_at(const Question& question) const {
  Value::List shown = {model->view_of(question.options.state(), question.seat),
                       question.option_values()};
  for (Value& value : shown) make_integers(value);
  return shown;
}

Fields CustomGame::fields_of(const Question& question) const {
  if (has_secrets) return flattened(shown_at(question)[0]);
  Fields fields = flattened(model->value_of(question.options.state()));
  for (const auto& [name, values] : {std::pair("chosen", chosen_in(question.so_far.events)),
                                     std::pair("rolled", rolled_in(question.so_far.events))}) {
    if (!values.empty()) fields.push_back({name, compact_text(values)});
  }
  if (scores.max_steps() > 0) fields.push_back({"step", std::to_string(question.so_far.number)});
  return fields;
}

std::string CustomGame::situation_text(const Question& question) const {
  const Fields fields = fields_of(question);
  if (!fields.empty()) return to_string(fields);
  return has_secrets ? "an empty view" : "the start of a step";
}

}  // namespace alea

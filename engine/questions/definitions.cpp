#include "engine/questions/definitions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/numeric_metrics.hpp"
#include "engine/questions/lua_formula.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostDefinitions = 200;

const Names& directions() {
  static const Names names = {"neither", "higher", "lower"};
  return names;
}

class Definer {
 public:
  Definer(const Settings& config, const Setup& setup, Measures& measures)
      : setup_(setup), measures_(measures) {
    if (!config.has("metrics")) return;
    refuse_repeated_keys(config.at("metrics"));
    waiting_ = config.at("metrics").entries();
    if (waiting_.size() > kMostDefinitions)
      config.refuse("metrics",
                    fmt::format("a config may define at most {} metrics", kMostDefinitions));
    for (const Value& table : waiting_) check_name(table);
  }

  // It comes first, so that no other expression is evaluated in the games that it leaves out.
  void define_condition(const Value& expression, int candidate) {
    measures_.given =
        add_condition(expression, std::string(kConfigCondition), "'given'", candidate);
  }

  std::vector<MetricFamily> define_the_rest() {
    while (!waiting_.empty()) prepare(std::string(waiting_[0].key));
    if (conditions_.empty()) return std::move(families_);
    measures_.metrics.insert(measures_.metrics.end(), conditions_.begin(), conditions_.end());
    families_.push_back(
        {std::string(kMetMetric), "condition", "the chance that a game meets a `given`"});
    return std::move(families_);
  }

 private:
  void check_name(const Value& table) const {
    const auto refuse = [&](const char* why) {
      throw InputError(table.key_place, fmt::format("the metric {} {}", in_quotes(table.key), why));
    };
    if (!is_plain_name(table.key)) refuse("needs a name of letters, digits, _ and - only");
    const auto has_name = [&](const auto& other) {
      return same_name(unindexed(other.name), table.key);
    };
    if (same_name(table.key, kMetMetric) || same_name(table.key, kConfigCondition) ||
        std::ranges::any_of(measures_.metrics, has_name) ||
        std::ranges::any_of(measures_.variables, has_name))
      refuse("has a name that is taken; give it another");
  }

  void prepare(const std::string& name) {
    const auto is_named = [&](const Value& table) { return same_name(table.key, name); };
    if (const auto open = std::ranges::find_if(open_, is_named); open != open_.end())
      throw InputError(
          open->key_place,
          fmt::format("the metric {} is defined by way of itself; write it in other metrics",
                      in_quotes(open->key)));
    const auto found = std::ranges::find_if(waiting_, is_named);
    if (found == waiting_.end()) return;
    const Value table = std::move(*found);
    waiting_.erase(found);
    open_.push_back(table);
    define(table);
    open_.pop_back();
  }

  // NAME = "expression" stands for a table with only `of`.
  static Settings settings_of(const Value& given) {
    Value table = given;
    if (given.as<Value::Table>() == nullptr) {
      table.data = Value::Table();
      table.set("of", given);
    }
    Settings keys(definition_keys(), table, "key of a metric");
    if (keys.has("per") && keys.has("correlated_with"))
      keys.refuse("per",
                  "a metric has 'per' or 'correlated_with', and not both; define two metrics");
    return keys;
  }

  // A metric that reads [candidate] has a member for each seat.
  void define(const Value& table) {
    const Settings keys = settings_of(table);
    const bool by_seat = std::ranges::any_of(
        Names{"of", "given", "per", "correlated_with"},
        [&](const std::string& key) { return keys.has(key) && follows_candidate(keys.at(key)); });
    std::vector<Metric> members;
    for (int seat = 0; seat < (by_seat ? std::ssize(setup_.players) : 1); ++seat) {
      members.push_back(member(
          {.name = table.key, .index = by_seat ? std::to_string(seat + 1) : ""}, keys, seat));
      if (by_seat && !setup_.seat_names.empty()) members.back().label = setup_.seat_names[seat];
    }
    measures_.metrics.insert(measures_.metrics.end(), members.begin(), members.end());
    families_.push_back({table.key, by_seat ? "seat" : "",
                         keys.has("help") ? keys.text("help") : help_for(keys, members[0]),
                         keys.choice<Better>("better", directions())});
  }

  static std::string help_for(const Settings& keys, const Metric& metric) {
    std::string help =
        (metric.kind == MetricKind::chance ? "the chance of " : "the mean of ") + keys.text("of");
    if (keys.has("per")) help += " over the mean of " + keys.text("per");
    if (keys.has("correlated_with"))
      help = fmt::format("the correlation of {} with {}", keys.text("of"),
                         keys.text("correlated_with"));
    return keys.has("given") ? help + ", given " + keys.text("given") : help;
  }

  Metric member(Metric metric, const Settings& keys, int seat) {
    const std::string id = metric.id();
    const auto subject = [&](const char* key) {
      return fmt::format("'{}' of {}", key, metric.name);
    };
    const auto given = keys.has("given")
                           ? add_condition(keys.at("given"), id, subject("given"), seat)
                           : measures_.given;
    const auto decimals =
        keys.has("decimals") ? std::optional(keys.whole("decimals")) : std::nullopt;
    const auto variable = [&](const char* key, std::string name) {
      Variable made =
          variable_for(keys.at(key), std::move(name), subject(key), scope(seat), decimals);
      made.given = given;
      made.grouped = keys.has("correlated_with");
      return made;
    };
    Variable own = variable("of", id);
    metric.is_question = true;
    if (keys.has("per")) {
      own.per = measures_.add_variable(variable("per", id + " per"));
      own.least = -kLargestDerived;  // the ratio may be any size, whatever is divided
      own.most = kLargestDerived;
      own.unbounded = true;
      metric.kind = MetricKind::ratio;
      metric.open_ended = true;
      metric.scale = std::round(1 / measures_.variables[*own.per].unit);
    } else if (keys.has("correlated_with")) {
      own.per = measures_.add_variable(variable("correlated_with", id + " with"));
      metric.kind = MetricKind::correlation;
    } else if (is_boolean(own)) {
      metric.kind = MetricKind::chance;
      metric.from = metric.to = 1;
    }
    metric.variable = measures_.add_variable(std::move(own));
    return metric;
  }

  int add_condition(const Value& expression, const std::string& owner, const std::string& subject,
                    int seat) {
    const auto& text = std::get<std::string>(expression.data);
    Metric met = chance_metric(std::string(kMetMetric), owner, 0, 1, 1);
    if (const auto parts = split_index(owner)) met.index = grid_index(parts->name, parts->index);
    Variable condition = variable_for(expression, met.id(), subject, scope(seat));
    if (!is_boolean(condition)) {
      throw InputError(expression.place,
                       fmt::format("{}, {}, gives a number, and must give true or false; "
                                   "compare it with something, as in \"turns > 0\"",
                                   subject, in_quotes(text)));
    }
    condition.given = measures_.given;
    met.variable = measures_.add_variable(std::move(condition));
    met.label = trim(text);
    met.is_question = true;
    return conditions_.emplace_back(std::move(met)).variable;
  }

  ExpressionScope scope(int seat) {
    return {measures_, setup_.rules.values(), seat,
            [this](const std::string& name) { prepare(name); }};
  }

  const Setup& setup_;
  Measures& measures_;
  std::vector<Value> waiting_;  // the tables that are not yet defined
  std::vector<Value> open_;     // and those that are being defined
  std::vector<Metric> conditions_;
  std::vector<MetricFamily> families_;
};

}  // namespace

const std::vector<Parameter>& definition_keys() {
  static const std::vector<Parameter> keys = {
      {.name = "of",
       .type = Text{},
       .help = "a Lua expression over one game's metrics",
       .required = true},
      {"given", Text{}, {}, "counts only the games in which this is true"},
      {"per", Text{}, {}, "divides the mean of `of` by the mean of this"},
      {"correlated_with", Text{}, {}, "gives the correlation of `of` with this"},
      {"better", Word{}, "neither", "which way it is better", directions()},
      {"help", Text{}, {}, "what it means"},
      {"decimals",
       Whole{0, 12},
       {},
       "kept of each game's value; when absent, 6 unless it is whole"},
  };
  return keys;
}

std::vector<MetricFamily> define_questions(const Settings& config, const Setup& setup,
                                           int candidate, Measures& measures) {
  Definer definer(config, setup, measures);
  if (config.has("given")) definer.define_condition(config.at("given"), candidate);
  return definer.define_the_rest();
}

}  // namespace alea

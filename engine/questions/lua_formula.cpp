#include "engine/questions/lua_formula.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/formula.hpp"
#include "core/interner.hpp"
#include "core/numeric_metrics.hpp"
#include "core/words.hpp"
#include "script/expression.hpp"

namespace alea {
namespace {

using Scalar = lua::Function::Scalar;

constexpr int kUsualDecimals = 6;
// What is left of 0.1 + 0.2 - 0.3, with room for larger terms.
constexpr double kNoiseOfDecimals = 1e-10;

std::string text_of(const Scalar& value) {
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  return "nil";
}

// Lua is asked once for each combination of the inputs, so most games cost only a look-up.
class LuaFormula final : public Formula {
 public:
  LuaFormula(Value expression, std::string subject, const ExpressionScope& scope,
             std::optional<int> given_decimals)
      : expression_(std::move(expression)), subject_(std::move(subject)) {
    const RewrittenExpression code = rewritten(expression_, scope);
    is_linear_ = code.is_linear;
    decimals = code.has_fractions ? kUsualDecimals : 0;
    for (const Metric& metric : code.metrics) add_argument(metric, scope.measures);
    is_rounded = code.has_fractions || (tolerance_ > 0 && !is_linear_) ||
                 given_decimals.value_or(decimals) < decimals;
    decimals = given_decimals.value_or(decimals);
    load(code.text, scope.rules);
    gives_booleans = std::holds_alternative<bool>(any_result());
  }

  void evaluate(const Batch& batch, std::span<const std::int64_t> counted,
                std::span<double> values) const override {
    constexpr std::size_t kMostRemembered = 1U << 20U;  // inputs in all
    std::optional<Known>& known = known_.local();
    if (!known || known->inputs.size() * inputs.size() > kMostRemembered)
      known = Known{TupleNumbers(inputs.size())};
    std::vector<std::int64_t> game(inputs.size());
    for (std::size_t lane = 0; lane < values.size(); ++lane) {
      if (!counted.empty() && counted[lane] == 0) continue;
      for (std::size_t i = 0; i < game.size(); ++i) game[i] = batch.column(inputs[i])[lane];
      const std::uint32_t number = known->inputs.number(game);
      if (number == known->values.size()) known->values.push_back(NAN);
      double& value = known->values[number];
      if (std::isnan(value)) value = value_in(game);
      values[lane] = value;
    }
  }

  std::optional<double> mean(const MeanOf& mean_of) const override {
    std::vector<Scalar> means;
    for (const Argument& argument : arguments_) {
      const auto own = mean_of(argument.metric.id());
      if (!own || argument.defined_by) return std::nullopt;
      means.emplace_back(*own);
    }
    if (!is_linear_ || gives_booleans) return std::nullopt;
    const double mean = std::get<double>(call(means));
    return std::isfinite(mean) ? std::optional(mean) : std::nullopt;
  }

  bool gives_booleans = false;
  int decimals = 0;
  bool is_rounded = false;

 private:
  struct Argument {
    Metric metric;
    GameValue value;
    std::size_t input;  // these two are places among the inputs
    std::optional<std::size_t> defined_by;
  };

  struct Known {
    TupleNumbers inputs;
    std::vector<double> values;
  };

  std::size_t input_for(int variable) {
    const std::size_t place = std::ranges::find(inputs, variable) - inputs.begin();
    if (place == inputs.size()) inputs.push_back(variable);
    return place;
  }

  void add_argument(const Metric& metric, const Measures& measures) {
    Argument argument = {metric, GameValue(metric, measures.variables[metric.variable]),
                         input_for(metric.variable)};
    if (const auto condition = defined_by(metric, measures))
      argument.defined_by = input_for(*condition);
    // A product has the decimals of both its factors.
    if (argument.value.decimals() > 0) {
      decimals = std::max({decimals, argument.value.decimals(), is_linear_ ? 0 : kUsualDecimals});
      tolerance_ = kNoiseOfDecimals;
    }
    arguments_.push_back(std::move(argument));
  }

  void load(const std::string& text, const Value& rules) {
    Names parameters;
    for (std::size_t i = 1; i <= arguments_.size(); ++i)
      parameters.push_back(fmt::format("_{}", i));
    parameters.emplace_back("_0");
    Value globals;
    globals.set("rules", rules);
    try {
      function_ = std::make_unique<lua::Function>(text, join(parameters), globals);
    } catch (const lua::Fault&) {
      refuse(
          "is not a Lua expression; write one such as \"win and turns > 3\". Lua compares with "
          "== and ~=, and has and, or and not");
    }
  }

  Scalar call(std::vector<Scalar> values) const {
    values.emplace_back(lua::Function::Comparer{tolerance_});
    return (*function_)(values);
  }

  // Only the type matters, so the metrics are given any values that work.
  Scalar any_result() const {
    std::optional<std::string> first_fault;
    for (const double number : {1, 0, 2}) {
      std::vector<Scalar> values;
      values.reserve(arguments_.size());
      for (const Argument& argument : arguments_)
        values.push_back(argument.metric.kind == MetricKind::chance ? Scalar(number != 0)
                                                                    : Scalar(number));
      try {
        return call(values);
      } catch (const lua::Fault& fault) {
        if (!first_fault) first_fault = explained(fault);
      }
    }
    refuse("fails: " + first_fault.value_or(""));
  }

  double value_in(std::span<const std::int64_t> game) const {
    std::vector<Scalar> values(arguments_.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
      const auto& [metric, value, input, condition] = arguments_[i];
      if (condition && game[*condition] == 0) continue;
      const bool is_inside = game[input] >= metric.from && game[input] <= metric.to;
      values[i] =
          metric.kind == MetricKind::chance ? Scalar(is_inside) : Scalar(value(game[input]));
    }
    try {
      return checked(call(values));
    } catch (const lua::Fault& fault) {
      Names fields;
      for (std::size_t i = 0; i < values.size(); ++i)
        fields.push_back(fmt::format("{} = {}", arguments_[i].metric.id(), text_of(values[i])));
      refuse(fmt::format("fails in a game{}{}: {}", fields.empty() ? "" : " with ", join(fields),
                         explained(fault)));
    }
  }

  double checked(const Scalar& result) const {
    if (std::holds_alternative<bool>(result) != gives_booleans) {
      throw lua::Fault(
          fmt::format("it gives {} there, and {} elsewhere; to count only some games use "
                      "`given`, and to count the rest as 0 write `A and B or 0`",
                      text_of(result), gives_booleans ? "true or false" : "a number"));
    }
    if (gives_booleans) return std::get<bool>(result) ? 1 : 0;
    const double number = std::get<double>(result);
    if (!std::isfinite(number)) {
      throw lua::Fault(
          fmt::format("it is {}; leave such games out with `given`, or divide the means with `per`",
                      std::isnan(number) ? "NaN" : "infinite"));
    }
    if (decimals == 0 && std::abs(number - std::round(number)) > kNoiseOfDecimals)
      throw lua::Fault(
          fmt::format("{} is not whole; give the metric `decimals = {}`", number, kUsualDecimals));
    return is_rounded && decimals > 0 ? number : std::round(number * power()) / power();
  }

  double power() const { return std::pow(10.0, decimals); }

  // Lua's message, with the metrics' names back in it.
  std::string explained(const lua::Fault& fault) const {
    std::string text = fault.what();
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const std::string parameter = fmt::format("local '_{}'", i + 1);
      if (const std::size_t at = text.find(parameter); at != std::string::npos)
        text.replace(at, parameter.size(), arguments_[i].metric.id());
    }
    if (text.find("boolean") != std::string::npos)
      return text + "; a chance is true or false here, so write (A and 1 or 0) for a number";
    if (text.find("nil") != std::string::npos)
      return text + "; leave out the games that have no value with `given`";
    return text;
  }

  [[noreturn]] void refuse(const std::string& what) const {
    throw InputError(expression_.place,
                     fmt::format("{}, {}, {}", subject_,
                                 in_quotes(std::get<std::string>(expression_.data)), what));
  }

  Value expression_;
  std::string subject_;
  std::vector<Argument> arguments_;
  bool is_linear_ = false;
  double tolerance_ = 0;
  std::unique_ptr<lua::Function> function_;
  mutable PerThread<std::optional<Known>> known_;
};

}  // namespace

Variable variable_for(const Value& expression, std::string name, const std::string& subject,
                      const ExpressionScope& scope, std::optional<int> decimals) {
  const auto formula = std::make_shared<LuaFormula>(expression, subject, scope, decimals);
  if (formula->gives_booleans) return {.name = std::move(name), .most = 1, .formula = formula};
  Variable variable = derived_variable(std::move(name), formula, formula->decimals);
  variable.is_rounded = formula->is_rounded && formula->decimals > 0;
  return variable;
}

}  // namespace alea

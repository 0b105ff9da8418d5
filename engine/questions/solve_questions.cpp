#include "engine/questions/solve_questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "engine/questions/exact_values.hpp"
#include "engine/questions/linearity.hpp"

namespace alea {
namespace {

// What a game's own solver can be asked. Derived variables come after all of the game's.
Measures without_questions(Measures measures) {
  const auto headline = std::ranges::find(measures.metrics, measures.headline, &Metric::id);
  if (headline != measures.metrics.end() && headline->is_question) measures.headline.clear();
  std::erase_if(measures.metrics, [](const Metric& metric) { return metric.is_question; });
  std::erase_if(measures.variables,
                [](const Variable& variable) { return variable.formula != nullptr; });
  return measures;
}

// "a, b and c", with each family named once.
std::string listed(const std::vector<const Metric*>& metrics) {
  constexpr std::size_t kMostNamed = 6;
  Names names;
  for (const Metric* metric : metrics) {
    const bool is_alone = std::ranges::count(metrics, metric->name, &Metric::name) == 1;
    const std::string name = is_alone ? metric->id() : metric->name + "[...]";
    if (!find_name(name, names)) names.push_back(name);
    if (names.size() <= kMostNamed) continue;
    names.back() = "others";
    break;
  }
  return join_last(names, "and");
}

// Has a small effort of its own, and is set up only if it is needed.
class CheapSolver final : public exact::JointSolver {
 public:
  CheapSolver(GameInstance& game, const Measures& measures, const Effort& effort)
      : game_(game), measures_(measures), effort_(effort) {
    constexpr double kMostSteps = 1e8;
    effort_.most_steps = std::min(effort.most_steps, kMostSteps);
  }

  exact::JointDistribution of(std::span<const int> variables) override {
    if (!solver_) solver_ = game_.joint_solver(measures_, effort_);
    return solver_->of(variables);
  }

 private:
  GameInstance& game_;
  const Measures& measures_;
  Effort effort_;
  std::unique_ptr<exact::JointSolver> solver_;
};

class QuestionSolver {
 public:
  QuestionSolver(const Measures& measures, exact::JointSolver& solver, exact::JointSolver& cheap,
                 const Effort& effort, Solution& solution)
      : measures_(measures),
        finder_(measures.variables, solver),
        cheap_finder_(measures.variables, cheap),
        effort_(effort),
        solution_(solution) {}

  // The effort may not last for them all.
  void run(const Solution& own, std::vector<const Metric*> metrics) {
    const auto urgency = [&](const Metric* metric) {
      return std::tuple(metric->id() != measures_.headline,
                        measures_.variables[metric->variable].series.has_value(),
                        !metric->is_question, metric->variable);
    };
    std::ranges::stable_sort(metrics, {}, urgency);
    for (const Metric* metric : metrics) {
      try {
        if (!is_linear(*metric, measures_) || !add_linear(*metric, own)) add(*metric, finder_);
      } catch (const TooLarge& error) {
        if (too_large_.empty()) why_ = error.what();
        too_large_.push_back(metric);
      }
    }
    add_notes();
  }

 private:
  // Its outcomes would add only a fraction and a variance, which are worth little effort.
  bool add_linear(const Metric& metric, const Solution& own) {
    try {
      add(metric, cheap_finder_);
      return true;
    } catch (const TooLarge&) {
      const auto value = by_linearity(metric, measures_, own, finder_);
      if (value) solution_.metrics[metric.id()] = *value;
      return value.has_value();
    }
  }

  void add(const Metric& metric, OutcomeFinder& finder) {
    const Variable& variable = measures_.variables[metric.variable];
    const bool has_partner =
        metric.kind == MetricKind::ratio || metric.kind == MetricKind::correlation;
    const int first =
        metric.kind == MetricKind::deviation ? variable.per.value_or(0) : metric.variable;
    const CountedOutcomes& outcomes = finder.of(first, has_partner ? variable.per : std::nullopt);
    if (outcomes.all.empty())
      return (outcomes.missing > 0 ? unsure_ : impossible_).push_back(&metric);
    if (depends_on_the_rarest(metric, outcomes)) return unsure_.push_back(&metric);
    auto value = exact_value(metric, outcomes);
    if (!value) return undefined_.push_back(&metric);
    if (!effort_.fractions) value->fraction.clear();
    solution_.metrics[metric.id()] = *value;
    if (first == metric.variable) add_distribution(variable, outcomes);
  }

  void add_distribution(const Variable& variable, const CountedOutcomes& outcomes) {
    if (variable.most_values > 0 && !solution_.values.contains(variable.name)) {
      solution_.values[variable.name] = value_chances(outcomes);
      if (measures_.lists_cumulative) {
        solution_.at_least[variable.name] = value_chances(outcomes, Relation::at_least);
        solution_.at_most[variable.name] = value_chances(outcomes, Relation::at_most);
      }
    }
    if (variable.bins == 0 || solution_.histograms.contains(variable.name)) return;
    std::vector<double>& histogram = solution_.histograms[variable.name];
    histogram.resize(variable.bins + 1);
    for (const auto& outcome : outcomes.all)
      histogram[variable.bin(outcome.units)] += outcome.chance.value();
  }

  void add_notes() {
    const auto note = [&](const std::vector<const Metric*>& metrics, const char* text) {
      if (!metrics.empty())
        solution_.notes.push_back(fmt::format(fmt::runtime(text), listed(metrics)));
    };
    note(impossible_, "No game can meet the condition, so there is no {}.");
    note(undefined_,
         "There is no {}: a ratio needs a denominator that is not 0, and a correlation two things "
         "that vary.");
    note(unsure_,
         "No exact value is given for {}: games too rare to follow could change it, or make it "
         "infinite.");
    if (too_large_.empty()) return;
    const std::size_t cause = why_.find(": ");
    solution_.left_out +=
        fmt::format("{}{} ({})", solution_.left_out.empty() ? "" : "; ", listed(too_large_),
                    why_.substr(cause == std::string::npos ? 0 : cause + 2));
  }

  const Measures& measures_;
  OutcomeFinder finder_;
  OutcomeFinder cheap_finder_;
  const Effort& effort_;
  Solution& solution_;
  std::vector<const Metric*> impossible_, undefined_, unsure_, too_large_;
  std::string why_;
};

}  // namespace

Solution solve_with_questions(GameInstance& game, const Measures& measures, const Effort& effort) {
  const auto needs_outcomes = [&](const Metric& metric) {
    return metric.is_question || (measures.given && metric.kind != MetricKind::solved);
  };
  if (std::ranges::none_of(measures.metrics, needs_outcomes)) return game.solve(measures, effort);

  const Measures plain = without_questions(measures);
  const Solution own = game.solve(plain, effort);
  Solution solution = own;
  if (measures.given) solution.histograms.clear();
  std::vector<const Metric*> wanted;
  for (const Metric& metric : measures.metrics) {
    if (!needs_outcomes(metric)) continue;
    wanted.push_back(&metric);
    solution.metrics.erase(metric.id());
  }
  if (const auto solver = game.joint_solver(plain, effort)) {
    CheapSolver cheap(game, plain, effort);
    QuestionSolver(measures, *solver, cheap, effort, solution).run(own, wanted);
  } else if (effort.solved_metrics) {
    solution.notes.push_back(fmt::format(
        "This game has no exact solution, so {} can only be simulated.", listed(wanted)));
  }
  return solution;
}

}  // namespace alea

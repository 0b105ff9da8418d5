#include "exact/joint.hpp"

#include <map>

#include "exact/evaluate.hpp"
#include "exact/totals_pass.hpp"

namespace alea::exact {
namespace {

class ListedOutcomes final : public JointSolver {
 public:
  explicit ListedOutcomes(JointDistribution all) : all_(std::move(all)) {}

  JointDistribution of(std::span<const int> variables) override {
    return marginal(all_, variables);
  }

 private:
  JointDistribution all_;
};

class GraphOutcomes final : public JointSolver {
 public:
  GraphOutcomes(Graph graph, std::vector<Variable> variables, const Effort& effort)
      : graph_(std::move(graph)), variables_(std::move(variables)), budget_{effort} {}

  JointDistribution of(std::span<const int> variables) override {
    JointDistribution joint = in_graph(variables);
    joint.missing += graph_.missing;
    return joint;
  }

  JointDistribution in_graph(std::span<const int> variables) {
    const auto counter = variables.size() == 1 ? variables_[variables[0]].series : std::nullopt;
    if (!counter) return joint_of_totals(graph_, RunningTotals(variables_, variables), budget_);
    std::vector<JointDistribution>& points = series_[*counter];
    if (points.empty()) points = points_of(*counter);
    return points[variables[0] - *counter - 1];
  }

  // Each mean follows from the variable's covariance with one that is 1 in the event.
  std::optional<ConditionalMeans> means_given(std::span<const int> variables,
                                              const Event& event) override {
    constexpr double kRounding = 1e-14;
    const auto marked = with_event(variables, event);
    if (!marked) return std::nullopt;
    std::vector<Variable> all(variables_.size() + 1, {.per = static_cast<int>(variables_.size())});
    const Distributions found =
        evaluate(*marked, all, {.variances = true, .most_steps = budget_.effort.most_steps});
    ConditionalMeans given = {.chance = found.of.back().mean.value()};
    given.tolerance = (kRounding + found.tolerance) / given.chance;
    for (const Distribution& own : found.of)
      given.means.push_back(own.mean.value() + (own.covariance / given.chance));
    return given;
  }

 private:
  // The graph with one more variable, which each ending sets to 1 if it is in the event.
  std::optional<Graph> with_event(std::span<const int> variables, const Event& event) const {
    const RunningTotals read(variables_, variables);
    const auto is_running = [&](const Node& node) {
      return node.records_visits() && read.changes_with(graph_.records[node.record]);
    };
    if (std::ranges::any_of(graph_.nodes, is_running) ||
        std::ranges::any_of(variables, [&](int v) { return variables_[v].series.has_value(); }))
      return std::nullopt;
    Graph marked = graph_;
    std::map<std::uint32_t, std::uint32_t> new_records;
    std::vector<std::int64_t> outcome(variables.size());
    for (Node& node : marked.nodes) {
      if (!node.ends() && !node.tick) continue;
      const auto [known, is_new] = new_records.try_emplace(node.record, marked.records.size());
      if (is_new) {
        Record& record = marked.records.emplace_back(graph_.records[node.record]);
        std::ranges::transform(variables, outcome.begin(),
                               [&](int v) { return amount_of(record, v); });
        add_to_record(record, static_cast<int>(variables_.size()), event(outcome) ? 1 : 0);
      }
      node.record = known->second;
    }
    return marked;
  }

  // One pass gives every point of a series. A game that ends early keeps its last value.
  std::vector<JointDistribution> points_of(int counter) {
    const auto length = static_cast<int>(variables_[counter].most);
    std::vector<std::map<std::int64_t, Number>> tracked(length + 1);
    std::vector<std::map<std::int64_t, Number>> ended(length + 1);
    const RunningTotals last_point(variables_, std::array{counter + length, counter});
    const JointDistribution last = joint_of_totals(
        graph_, last_point, budget_,
        [&](std::span<const std::int64_t> before, const Record& record, const Number& chance) {
          std::int64_t points = before[1];
          for (const Amount& amount : record) {
            if (amount.counter() == counter && points < length)
              tracked[++points][amount.amount] += chance;
          }
        });
    for (std::size_t i = 0; i < last.chances.size(); ++i)
      ended[last.outcome(i)[1]][last.outcome(i)[0]] += last.chances[i];

    std::vector<JointDistribution> points;
    std::map<std::int64_t, Number> ended_earlier;
    for (int point = 1; point <= length; ++point) {
      for (const auto& [value, chance] : ended[point - 1]) ended_earlier[value] += chance;
      JointDistribution& own = points.emplace_back(JointDistribution{.missing = last.missing});
      for (const auto* part : {&ended_earlier, &tracked[point]}) {
        for (const auto& [value, chance] : *part) own.add({&value, 1}, chance);
      }
    }
    return points;
  }

  Graph graph_;
  std::vector<Variable> variables_;
  StepBudget budget_;
  std::map<int, std::vector<JointDistribution>> series_;  // by counter
};

}  // namespace

JointDistribution marginal(const JointDistribution& joint, std::span<const int> columns) {
  JointDistribution part{.missing = joint.missing, .tolerance = joint.tolerance};
  std::vector<std::int64_t> outcome(columns.size());
  for (std::size_t i = 0; i < joint.chances.size(); ++i) {
    std::ranges::transform(columns, outcome.begin(),
                           [&](int column) { return joint.outcome(i)[column]; });
    part.add(outcome, joint.chances[i]);
  }
  return part;
}

std::unique_ptr<JointSolver> joint_solver(JointDistribution all) {
  return std::make_unique<ListedOutcomes>(std::move(all));
}

std::unique_ptr<JointSolver> joint_solver(Graph graph, std::vector<Variable> variables,
                                          const Effort& effort) {
  return std::make_unique<GraphOutcomes>(std::move(graph), std::move(variables), effort);
}

}  // namespace alea::exact

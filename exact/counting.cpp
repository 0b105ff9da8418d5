#include <algorithm>
#include <map>
#include <utility>

#include "core/context.hpp"
#include "exact/evaluate.hpp"
#include "exact/flow.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

// Less probability than this is no longer followed; it would not show in any double near 1.
constexpr double kNegligible = 1e-40;

// Probability waiting to move on, by the count so far.
using Waiting = std::map<std::int64_t, std::vector<std::pair<NodeId, Number>>>;

// Absorbs probability at the nodes where the count rises, and restarts it one count at a time. What
// passes the last bin need not be followed, since counts never fall.
class HistogramBuilder {
 public:
  HistogramBuilder(const Graph& graph, int index, const Variable& variable, const Number& one)
      : graph_(graph),
        index_(index),
        variable_(variable),
        flow_(graph, absorbing_nodes(), one),
        histogram_(variable.bins + 1) {
    wait(now_, graph.nodes[0].records_visits() ? amount_at(0) : 0, 0, one);
  }

  std::vector<Number> run(const Effort& effort) {
    double steps = 0;
    for (std::uint32_t left = std::max(graph_.clock, 1U); left > 0 && !now_.empty(); --left) {
      while (!now_.empty()) {
        throw_if_stopped();
        steps += static_cast<double>(graph_.edges.size() + graph_.nodes.size());
        require_steps(steps, effort, "make the game shorter, or the count in the metric smaller");
        move_lowest(left == 1);
      }
      std::swap(now_, next_period_);
    }
    return std::move(histogram_);
  }

 private:
  std::int64_t amount_at(NodeId id) const {
    return amount_of(graph_.records[graph_.nodes[id].record], index_);
  }

  std::vector<bool> absorbing_nodes() const {
    std::vector<bool> absorbing;
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      const Node& node = graph_.nodes[id];
      absorbing.push_back(node.tick || node.ends() || amount_at(id) != 0);
    }
    return absorbing;
  }

  void wait(Waiting& waiting, std::int64_t count, NodeId id, const Number& mass) {
    if (variable_.bin(count) == variable_.bins) {
      histogram_.back() += mass;
    } else if (mass.value() < kNegligible && !mass.is_fraction()) {
      histogram_[variable_.bin(count)] += mass;
    } else {
      waiting[count].emplace_back(id, mass);
    }
  }

  void move_lowest(bool last_period) {
    const auto lowest = now_.extract(now_.begin());
    const std::int64_t count = lowest.key();
    ByNode starting(graph_.nodes.size());
    for (const auto& [id, mass] : lowest.mapped()) starting[id] += mass;
    const ByNode absorbed = flow_.forward(std::move(starting)).absorbed;
    for (NodeId id = 0; id < absorbed.size(); ++id) {
      if (absorbed[id].is_zero()) continue;
      const Node& node = graph_.nodes[id];
      if (node.ends() || (node.tick && last_period)) {
        histogram_[variable_.bin(count + amount_at(id))] += absorbed[id];
      } else if (node.tick) {
        wait(next_period_, count, id, absorbed[id]);
      } else {
        wait(now_, count + amount_at(id), id, absorbed[id]);
      }
    }
  }

  const Graph& graph_;
  int index_;
  const Variable& variable_;
  Flow flow_;
  std::vector<Number> histogram_;
  Waiting now_;
  Waiting next_period_;
};

}  // namespace

std::vector<Number> count_histogram(const Graph& graph, int index, const Variable& variable,
                                    const Number& one, const Effort& effort) {
  return HistogramBuilder(graph, index, variable, one).run(effort);
}

}  // namespace alea::exact
